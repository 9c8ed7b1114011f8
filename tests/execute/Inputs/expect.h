/* For programs that check themselves. A failed expectation names its line, and ends the program. */
int printf(const char *format, ...);
int memcmp(const void *a, const void *b, unsigned long size);
int strcmp(const char *a, const char *b);
void exit(int status);

#define EXPECT(...) \
    ((__VA_ARGS__) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__), exit(1)))

/* A value that the compiler cannot know, so that the operation on it really runs. */
#define OPAQUE(type, ...) ((type)(volatile __typeof__(type)){__VA_ARGS__})

#define NOINLINE __attribute__((noinline))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
