// Vectors of _Float16 are worked on lane by lane, and each operation rounds.
// RUN: lrcc --verify-each -g %s -o %t && %t
// RUN: lrcc --verify-each -O2 %s -o %t && %t
#include <assert.h>

#define CHECK_LANES(count)                                                                    \
    do {                                                                                      \
        typedef _Float16 Halves __attribute__((vector_size(2 * count)));                      \
        typedef short Shorts __attribute__((vector_size(2 * count)));                         \
        typedef double Doubles __attribute__((vector_size(8 * count)));                       \
        static const Halves fixed = (Halves){1.5, 0.1f16} * 2;                                \
        Halves a = {1.5, 0.1f16}, b = {};                                                     \
        assert(a[1] == (_Float16)0.1f16 && fixed[0] == 3 && fixed[1] == a[1] * 2);            \
        for (int i = 0; i < count; i++)                                                       \
            a[i] = (i - 3) / 7., b[i] = i * 9 + 0.3;                                          \
        Halves c = a * b + 1, d = -a / b, e = __builtin_shuffle(a, (Shorts){1});              \
        Shorts less = a < d, whole = __builtin_convertvector(b, Shorts);                      \
        Doubles wide = __builtin_convertvector(a, Doubles);                                   \
        Halves back = __builtin_convertvector(whole, Halves);                                 \
        e[1] += 2;                                                                            \
        assert(e[0] == a[1] && e[1] == (_Float16)(a[0] + 2));                                 \
        for (int i = 0; i < count; i++) {                                                     \
            assert(c[i] == (_Float16)((_Float16)(a[i] * b[i]) + 1));                          \
            assert(d[i] == (_Float16)(-a[i] / b[i]) && less[i] == -(a[i] < d[i]));            \
            assert(whole[i] == i * 9 && wide[i] == a[i] && back[i] == i * 9);                 \
        }                                                                                     \
    } while (0)

int main(void) {
    CHECK_LANES(2);
    CHECK_LANES(4);
    CHECK_LANES(8);
    CHECK_LANES(16);
    CHECK_LANES(64);
}
