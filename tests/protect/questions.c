// __builtin_constant_p, __builtin_object_size and __builtin_va_arg_pack see through inlining.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --emit=ir %s -o %t.ir && lrcc -O2 %t.ir -o %t && %t
#include "../execute/Inputs/expect.h"

#define WRAPPER extern inline __attribute__((always_inline, gnu_inline))
#ifdef __OPTIMIZE__
#define IF_OPTIMIZED(answer, otherwise) (answer)
#else
#define IF_OPTIMIZED(answer, otherwise) (otherwise)
#endif

void never_defined(void);
int _setjmp(void *);

static inline int is_known(int x) {
    return __builtin_constant_p(x * 2);
}

WRAPPER long room(void *pointer, int wants_member) {
    return wants_member ? __builtin_object_size(pointer, 1) : __builtin_object_size(pointer, 0);
}

typedef struct {
    long words[3];
} Large;

NOINLINE static double add(int count, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    double sum = count;
    sum += __builtin_va_arg(list, int);
    sum += __builtin_va_arg(list, Large).words[2];
    return sum + __builtin_va_arg(list, double);
}

WRAPPER double add_to(int first, ...) {
    return add(100 * __builtin_va_arg_pack_len(), first, __builtin_va_arg_pack());
}

static inline __attribute__((always_inline)) int magnitude(int x) {
    return x < 0 ? -x : x;
}

NOINLINE __attribute__((optimize("O0"))) static int unoptimized(int x) {
    long buffer[32];
    _setjmp(buffer);
    return magnitude(x) + magnitude(-x) + is_known(x);
}

int main(int count, char **arguments) {
    int five = 5, *null = 0;
    EXPECT(is_known(five) == IF_OPTIMIZED(1, 0) && !is_known(count));
    EXPECT(!__builtin_constant_p(five++) && five == 5 && !__builtin_constant_p(*null));
    if (__builtin_constant_p(count) && count)
        never_defined();
    char fixed[__builtin_constant_p(count) ? count : 3] = {0};
    EXPECT(sizeof fixed == 3);

    struct {
        char first[8];
        long last;
    } pair;
    char bytes[20], *middle = bytes + 5;
    EXPECT(__builtin_object_size(&pair.first[3], 1) == 5);
    EXPECT(room(middle, 0) == IF_OPTIMIZED(15, -1) && room(middle - 2, 1) == IF_OPTIMIZED(17, -1));
    EXPECT(room(pair.first, 0) == IF_OPTIMIZED(16, -1) && room(pair.first, 1) == IF_OPTIMIZED(8, -1));
    EXPECT(room(count ? fixed : middle, 0) == IF_OPTIMIZED(15, -1) && room(arguments, 0) == -1);
    EXPECT(room(middle + count, 0) == IF_OPTIMIZED(20, -1));

    EXPECT(add_to(1, (Large){{0, 0, 20}}, 0.5) == 221.5 && unoptimized(count + 2) == 6);
}
