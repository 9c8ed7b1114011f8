// Compatibility, composite types and the types of expressions. gcc must agree with every one.
// REQUIRES: x86_64
// RUN: lrcc -fsyntax-only -w %s
// RUN: gcc -fsyntax-only -w %s
#define SAME(a, b) _Static_assert(__builtin_types_compatible_p(a, b), #a " and " #b)
#define DIFFER(a, b) _Static_assert(!__builtin_types_compatible_p(a, b), #a " and " #b)
#define IS(expr, type) SAME(__typeof__(expr) *, __typeof__(type) *)

enum a { A };
enum b { B = -1 };
enum c { C };
SAME(enum a, unsigned);
SAME(enum b, int);
DIFFER(enum a, enum c);
DIFFER(char, signed char);
DIFFER(long, long long);
SAME(int[], int[3]);
DIFFER(int[2], int[3]);
SAME(const int, int);
DIFFER(const int *, int *);
SAME(int(), int(int, double));
DIFFER(int(), int(char));
DIFFER(int(), int(int, ...));
SAME(int(const int, char[]), int(int, char *));

extern int (*composite)[], (*composite)[5], (*composite)[];
_Static_assert(sizeof *composite == 20, "");

IS(2147483647, int);
IS(2147483648, long);
IS(0x80000000, unsigned);
IS(0x8000000000000000ll, unsigned long long);
IS('a', int);
IS(u'a', unsigned short);
IS(L"ab", int[3]);
IS(1.0fi, _Complex float);

struct { unsigned narrow : 31, full : 32; unsigned long small : 3; const int k[2]; } s;
volatile __typeof__(s) v;
IS(+(char)1, int);
IS(+s.narrow, int);
IS(+s.full, unsigned);
IS(s.small - 1, int);
IS(v.k[0], const volatile int);
IS(1u + 1l, long);
IS(1ul + 1ll, unsigned long long);
IS((char)1 << 1l, int);
IS(1 + 1.0f, float);
IS(1.0 * 1.0fi, _Complex double);
IS(&s - &s, long);
IS((0, s.k), const int *);

int *p;
const int *c;
volatile void *q;
IS(1 ? p : 0, int *);
IS(1 ? p : (void *)0, int *);
IS(1 ? p : (void *)1, void *);
IS(1 ? p : c, const int *);
IS(1 ? c : q, const volatile void *);
