// The types of vectors and of their operators. gcc agrees with each assertion.
// REQUIRES: x86_64
// RUN: lrcc -fsyntax-only -Wall -Werror %s && gcc -fsyntax-only -w %s
// RUN: lrcc -fsyntax-only -flax-vector-conversions -DLAX %s && not lrcc -fsyntax-only -DLAX %s
#define VECTOR(size) __attribute__((vector_size(size)))
#define IS(value, type) _Static_assert(__builtin_types_compatible_p(__typeof__(value), type), "")
typedef int Ints VECTOR(16);
typedef unsigned Unsigneds VECTOR(16);
typedef signed char Bytes VECTOR(16);
typedef long Longs VECTOR(16);
typedef double Doubles VECTOR(16);
typedef int *Pointer, Array[3], Function(void);

extern int by_mode __attribute__((__mode__(__V4SI__))), by_both __attribute__((mode(QI))) VECTOR(16);
extern int *pointer VECTOR(16), array[3] VECTOR(16), function(void) VECTOR(16);
extern int *VECTOR(16) after_star;
extern Pointer named_pointer VECTOR(16);
extern Array named_array VECTOR(16);
extern Function named_function VECTOR(16);
IS(by_mode, Ints); IS(by_both, Bytes);
IS(*pointer, Ints); IS(*after_star, Ints); IS(array[0], Ints); IS(function(), Ints);
IS(*named_pointer, Ints); IS(named_array[0], Ints); IS(named_function(), Ints);

extern Ints i;
extern Unsigneds u;
extern Bytes b;
extern Doubles d;
extern struct { unsigned few : 7; } fields;
extern int n;
IS(i + u, Ints); IS(u + i, Unsigneds); IS(-b, Bytes); IS(b << n, Bytes); IS(1 << u, Unsigneds);
IS(u < u, Ints); IS(d == 0, Longs); IS(b[0], signed char);
IS(u + -1, Unsigneds); IS(i + 1L, Ints); IS(d * n, Doubles); IS(b + (n & 15), Bytes); IS(b + fields.few, Bytes);
IS(__builtin_shufflevector(d, d, 0, -1, 2, 3)[0], double);
_Static_assert(sizeof __builtin_shufflevector(i, i, 7) == 4, "");

typedef int Loose VECTOR(32) __attribute__((aligned(1)));
_Static_assert(__alignof__(int VECTOR(128)) == 128 && __alignof__(Loose) == 1, "");

void convert(void) {
    u = (i < i) & (i > 0); // the result of a comparison converts to any vector of its size
    d = i == i;
#ifdef LAX
    u = i;
    b = u;
#endif
}
