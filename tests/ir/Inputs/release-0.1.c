/* lrcc 0.1.0 turned this into release-0.1.ir (-O2 --emit=ir) and release-0.1-optimized.ir
 * (-O2 --emit=opt). Those two are never written again.
 */
int printf(const char *, ...);
int sprintf(char *, const char *, ...);
int strcmp(const char *, const char *);
unsigned long strlen(const char *);
int _setjmp(void *);
_Noreturn void _longjmp(void *, int);

#define APART __attribute__((noinline))
#define CHECK(test) check(test, __LINE__)

static int check_count, failure_count;
static APART __attribute__((cold)) void fail(int line) {
    printf("line %d is wrong\n", line);
    failure_count++;
}
static APART void check(int holds, int line) {
    check_count++;
    if (__builtin_expect(!holds, 0))
        fail(line);
}

/* Symbols and data. */
asm(".data\n.globl from_assembly\nfrom_assembly: .long 41\n.text");
extern int from_assembly;
int shared __attribute__((common));
int replaceable __attribute__((weak)) = 3;
extern int absent __attribute__((weak));
int concealed __attribute__((visibility("hidden"))) = 4;
int sheltered __attribute__((visibility("protected"))) = 5;
int inner __attribute__((visibility("internal"))) = 6;
static int unused __attribute__((used, section("extra"), aligned(64))) = 7;
extern int other_name __attribute__((alias("concealed")));
int odd_name asm("odd$name.1") = 8;
_Thread_local int per_thread = 9;
const int primes[12] = {2, 3, 5, 7, 11, 13, 17, 19, 23, -29};
struct { char tag; const int *prime; const char *text; } mixed = {'m', &primes[2], "a\t\"b\"\\\n"};

static int started;
__attribute__((constructor(200))) static void first(void) { started = 1; }
__attribute__((constructor)) static void second(void) { started *= 10; }
__attribute__((destructor)) static void last(void) {
    printf("%d checks, %d failed\n", check_count, failure_count);
}
static int chosen(void) { return 12; }
static void *choose(void) { return chosen; }
int resolved(void) __attribute__((ifunc("choose")));
__attribute__((no_stack_protector)) APART int bare(int x) { return x + 1; }
static inline int twice(int x) { return 2 * x; }

/* Arithmetic. */
APART void integers(int a, unsigned u, long l, unsigned long w) {
    CHECK(a * 3 - -a + 1 == -27 && ~a == 6);
    CHECK(l / a == -142 && l % a == 6 && u / (unsigned)l == 4 && u % (unsigned)l == 321);
    CHECK(l / 7 == 142 && w / 7 == 0x2492492492492492);
    CHECK((a & u) == 4321 && (a | 2) == -5 && (a ^ u) == -4328u);
    CHECK(u << 3 == 34568 && u >> 4 == 270 && a >> 1 == -4 && (u << 28 | u >> 4) == 0x1000010e);
    CHECK(__builtin_clz(u) == 19 && __builtin_ctzl(l) == 3 && __builtin_popcount(u) == 5);
    CHECK(__builtin_bswap32(u) == 0xe1100000 && (int)w == -1 && (unsigned char)a == 249);
    CHECK((signed char)u == -31 && (short)(u << 3) < 0 && (unsigned short)a == 65529);
    CHECK((a < l) + (a <= l) + (a > l) + (a >= l) + (a != l) == 3 && u + l == 5321);
    CHECK((w < l) + (w <= l) + (w > l) + (w >= l) == 2);
    CHECK((long)((__int128)l * a >> 64) == -1 && (unsigned __int128)w * w >> 64 == w - 1);
}
APART int larger(int a, int b) { return a > b ? a : b; }

APART void floats(float f, double d, long double e, __float128 q, unsigned long w) {
    CHECK(f * 2.5f == 3.75f && d / f == -1.5 && e + d - 1 == 0.75L && -e < 0 && q + q == 10);
    CHECK(__builtin_fabs(d) == 2.25 && __builtin_sqrt(__builtin_fabs(d)) == f);
    CHECK((int)d == -2 && (unsigned long)(e * 0x1p61) == 1ul << 63 && (double)w == 0x1p64);
    CHECK((float)(int)w == -1 && d < __builtin_inf() && f != __builtin_nanf(""));
    union { float f; unsigned u; } bits = {f};
    CHECK(bits.u == 0x3fc00000 && __builtin_signbit(d));
}

/* Memory, aggregates and calls. */
struct All { short s; int i; long l; void *p; float f; double d; signed char c; unsigned short u; };
struct Pair { int i; float f[2]; };
APART struct All copied(const struct All *from) { struct All to = *from; to.i++; return to; }
APART struct Pair swapped(struct Pair p) { return (struct Pair){p.i, {p.f[1], p.f[0]}}; }
APART _Complex double conjugate(_Complex double z) { return ~z; }
APART double total(struct All *a, short *s, int *i, long *l, void **p, float *f, double *d) {
    __builtin_prefetch(a);
    return a->s + a->i + a->l + !a->p + a->f + a->d + a->c + a->u + *s + i[-1] + *l + !*p + *f + *d;
}
APART __attribute__((pure)) int peek(const int *p) { return *p; }
APART __attribute__((const)) int square(int x) { return x * x; }
APART long sum(int count, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    long result = __builtin_va_arg(list, struct Pair).i;
    while (count--)
        result += __builtin_va_arg(list, long);
    return result;
}
APART void memory(void) {
    struct All zeroed = {0}, all = {1, 2, 3, 0, 4, 5, -6, 7};
    all = copied(&all);
    CHECK(total(&all, &all.s, &all.i + 1, &all.l, &all.p, &all.f, &all.d) == 35 && !peek(&zeroed.i));
    struct Pair pair = swapped((struct Pair){1, {2, 3}});
    CHECK(pair.f[0] == 3 && sum(2, pair, 10L, 20L) == 31 && square(pair.i + 2) == 9);
    CHECK(__imag__ conjugate(1 + 2i) == -2);
    volatile int watched = 1;
    CHECK(watched + watched == 2);
}

APART void atomics(void) {
    static _Atomic int counter = 1;
    int expected = 7;
    CHECK(__atomic_exchange_n(&counter, 5, __ATOMIC_SEQ_CST) == 1 && (counter += 2) == 7);
    CHECK(__atomic_compare_exchange_n(&counter, &expected, 8, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    CHECK(counter == 8);
}

APART void stack(int n) {
    for (int i = 1; i < 3; i++) {
        char text[n * i];
        CHECK(sprintf(text, "%d", n * i) == 2);
    }
    char *room = __builtin_alloca(n);
    CHECK(room < (char *)__builtin_frame_address(0));
}

APART int assembly(int a) {
    int result, in_memory = 4;
    _Bool is_zero;
    asm("lea %c3(%q1), %0; add %2, %0" : "=&r"(result) : "r"(a), "m"(in_memory), "i"(3) : "rcx");
    asm("test %1, %1" : "=@ccz"(is_zero) : "r"(a));
    double d = 4;
    long double e = -2;
    asm("sqrtsd %0, %0" : "+x"(d));
    asm("fabs" : "+t"(e));
    asm goto("jmp %l0" : : : : taken);
    return 0;
taken:
    return result + is_zero + d + e;
}

/* What _FORTIFY_SOURCE uses. */
int outside(char *, const char *, ...) asm("sprintf");
extern inline __attribute__((gnu_inline, always_inline)) int sprintf(char *to, const char *format, ...) {
    return __builtin_va_arg_pack_len() ? outside(to, format, __builtin_va_arg_pack()) : -1;
}
APART void queries(int n) {
    struct { char a[4], b[8], c[4]; } both;
    char *p = both.a;
    CHECK(__builtin_object_size(p, 0) >= 16 && __builtin_object_size(p, 1) >= 4);
    CHECK(!__builtin_constant_p(n));
    CHECK(sprintf(both.b, "%d%s", n, "!") == 3 && strcmp(both.b, "20!") == 0 && strlen(both.b) == 3);
}

/* Control. */
APART int classify(int n) {
    switch (n) {
    case -5: case 1: return 10;
    case 2 ... 4: return 20;
    case 98: __builtin_trap();
    case 99: __builtin_unreachable();
    default: break;
    }
    if (__builtin_expect(n > 0, 1))
        n = square(n);
    return n;
}
APART int computed(int n) {
    static void *const targets[] = {&&even, &&odd};
    static const int distances[] = {&&even - &&even, &&odd - &&even};
    if (n > 1)
        goto *(&&even + distances[n & 1]);
    goto *targets[n];
even:
    return 100;
odd:
    return 101;
}
APART int jumps(void) {
    static long buffer[32];
    volatile int turns = 0;
    if (_setjmp(buffer) < 2)
        _longjmp(buffer, ++turns);
    return turns;
}

/* These names became words of the text later. */
APART int names(int in_object, int exception_word) {
    int array = in_object, relaxed = exception_word;
    if (in_object)
        exception_word = array - relaxed;
    return exception_word;
}

int main(void) {
    CHECK(from_assembly + shared + replaceable + !&absent + other_name + sheltered + inner == 60);
    CHECK(odd_name + per_thread++ == 17 && *mixed.prime == 5 && mixed.text[2] == '"');
    CHECK(started == 10 && resolved() == 12 && bare(twice(started)) == 21 && primes[started - 1] == -29);
    integers(-7, 4321, 1000, -1);
    floats(1.5f, -2.25, 4, 5, -1);
    memory();
    atomics();
    stack(20);
    queries(2 * started);
    CHECK(larger(3, 4) == 4 && assembly(5) == 16 && jumps() == 2 && names(5, 3) == 2);
    CHECK(classify(1) + classify(3) + classify(7) == 79 && computed(0) + computed(3) == 201);
    return failure_count;
}
