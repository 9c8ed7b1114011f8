// Compiled twice, once with CALLER. Each value goes over in registers, on the stack, as a variable
// argument, and back as a result.
#include <assert.h>
#include <stdarg.h>
#include <string.h>

typedef _Float16 Half;
typedef struct { Half a, b, c; } Three;

// The ABI treats a wide _BitInt as it does this struct, which serves a gcc that lacks the type.
#ifdef __BITINT_MAXWIDTH__
typedef _BitInt(192) Wide;
#else
typedef struct { long words[3]; } Wide;
#endif

#define TYPES(X)                                                                            \
    X(half, Half) X(f32, _Float32) X(f32x, _Float32x) X(f64, _Float64) X(f128, _Float128)   \
    X(complex16, _Complex _Float16) X(complex32, _Complex _Float32)                         \
    X(complex128, _Complex _Float128) X(one, struct { Half a; }) X(three, Three)            \
    X(five, struct { Half a[5]; }) X(seven, struct { Half a[7]; }) X(nine, struct { Half a[9]; }) \
    X(nested, struct { Half a; Three b; float c; }) X(rows, struct { Three a[2]; })         \
    X(matrix, struct { Half a[2][3]; }) X(mixed, struct { Half a; short b; float c; Half d, e; }) \
    X(astride, struct { Three a; _Complex _Float16 b; }) X(either, union { Half a[4]; double b; }) \
    X(lanes2, Half __attribute__((vector_size(4)))) X(lanes4, Half __attribute__((vector_size(8)))) \
    X(lanes8, Half __attribute__((vector_size(16))))                                        \
    X(wide, Wide) X(holder, struct { char a[8]; Wide b; })                                  \
    X(packed, struct __attribute__((packed)) { char a; Half b; })

#define DECLARE(name, ...)                  \
    typedef __VA_ARGS__ name;               \
    name pass_##name(name a, int index, name b, double, double, double, double, double, name c, ...); \
    name pick_##name(int, ...);
TYPES(DECLARE)

#ifdef CALLER
#define CALL(name, ...)                                                                 \
    {                                                                                   \
        name in[4], out;                                                                \
        for (unsigned i = 0; i < sizeof in; i++)                                        \
            ((char *)in)[i] = 1 + i % 59;                                               \
        for (int i = 0; i < 4; i++) {                                                   \
            out = pass_##name(in[0], i, in[1], 1, 2, 3, 4, 5, in[2], in[3]);            \
            assert(memcmp(&out, &in[i], sizeof out) == 0);                              \
            out = pick_##name(i, in[0], in[1], in[2], in[3]);                           \
            assert(memcmp(&out, &in[i], sizeof out) == 0);                              \
        }                                                                               \
    }
int main(void) { TYPES(CALL) }
#else
#define DEFINE(name, ...)                                                               \
    name pass_##name(name a, int index, name b, double d1, double d2, double d3, double d4, \
                     double d5, name c, ...) {                                          \
        va_list list;                                                                   \
        va_start(list, c);                                                              \
        name all[] = {a, b, c, va_arg(list, name)};                                     \
        va_end(list);                                                                   \
        assert(d1 == 1 && d2 == 2 && d3 == 3 && d4 == 4 && d5 == 5);                    \
        return all[index];                                                              \
    }                                                                                   \
    name pick_##name(int index, ...) {                                                  \
        va_list list;                                                                   \
        va_start(list, index);                                                          \
        while (index--)                                                                 \
            va_arg(list, name);                                                         \
        name picked = va_arg(list, name);                                               \
        va_end(list);                                                                   \
        return picked;                                                                  \
    }
TYPES(DEFINE)
#endif
