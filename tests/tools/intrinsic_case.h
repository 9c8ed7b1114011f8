/* Part of intrinsics.py: what its generated cases share with intrinsic_driver.c. */
enum { VECTOR_SIZE = 64, MOST_ARGUMENTS = 64, MEMORY_SIZE = 512, BUILD_COUNT = 3 };

typedef struct Operands {
    _Alignas(VECTOR_SIZE) unsigned char result[VECTOR_SIZE];
    unsigned char memory[MEMORY_SIZE];
    unsigned char arguments[MOST_ARGUMENTS][VECTOR_SIZE];
} Operands;

typedef struct Case {
    const char *call;
    const char *kinds; /* a letter for each argument */
    int result_size;
    char nan_kind;                           /* if any NaN will do in the result; or 0 */
    void (*builds[BUILD_COUNT])(Operands *); /* the reference's, then lrcc's at -O2 and -O0 */
} Case;

extern const Case cases[];
