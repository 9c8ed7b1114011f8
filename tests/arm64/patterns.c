// Each function has a shape for which AArch64 has a shorter sequence than the plain one.
// RUN: lrcc --target=aarch64-linux-gnu -O2 --verify-each -S %s -o %t.s
// RUN: grep -v '^\s*\.[a-z]' %t.s | FileCheck %s
typedef unsigned long u64;
typedef unsigned __int128 u128;
void act(void), fail(void) __attribute__((noreturn));

// ---- Bit-fields ----

// CHECK-LABEL: insert:
// CHECK: bfi w{{[0-9]+}}, w1, #3, #7
struct Fields { unsigned low : 3, middle : 7, high : 9; };
void insert(struct Fields *fields, unsigned value) { fields->middle = value; }

// CHECK-LABEL: placed:
// CHECK-NEXT: ubfiz w0, w0, #4, #3
unsigned placed(unsigned word) { return word << 4 & 0x70; }

// CHECK-LABEL: signed_byte:
// CHECK-NEXT: sbfx w0, w0, #8, #8
int signed_byte(unsigned word) { return (signed char)(word >> 8); }

// CHECK-LABEL: funnel:
// CHECK-NEXT: extr x0, x1, x0, #51
u64 funnel(u128 wide) { return wide >> 51; }

// CHECK-LABEL: rotate:
// CHECK-NEXT: ror w0, w0, w1
unsigned rotate(unsigned word, int count) { return word >> count | word << (-count & 31); }

// CHECK-LABEL: big_endian:
// CHECK-NEXT: ldrh
// CHECK-NEXT: rev16
int big_endian(const unsigned short *half) { return __builtin_bswap16(*half); }

// CHECK-LABEL: on_field:
// CHECK-NEXT: tb{{n?}}z w0, #9,
void on_field(unsigned word) {
    if (word >> 9 & 1)
        act();
}

// ---- Flags ----

// CHECK-LABEL: wide_sum:
// CHECK-NEXT: adds x0, x0, x2
// CHECK-NEXT: adc x1, x1, x3
u128 wide_sum(u128 a, u128 b) { return a + b; }

// CHECK-LABEL: wide_difference:
// CHECK: sbc x1, x1, x3
u128 wide_difference(u128 a, u128 b) { return a - b; }

// CHECK-LABEL: checked_sum:
// CHECK-NEXT: adds x0, x0, x1
// CHECK-NEXT: b.vs
long checked_sum(long a, long b) {
    if (__builtin_add_overflow(a, b, &a))
        fail();
    return a;
}

// CHECK-LABEL: checked_product:
// CHECK: smulh
// CHECK-NEXT: cmp {{.*}}, asr #63
int checked_product(long a, long b, long *product) { return __builtin_mul_overflow(a, b, product); }

// CHECK-LABEL: saturated:
// CHECK-NEXT: subs
// CHECK-NEXT: csel w0, w{{[0-9]+}}, wzr, hi
unsigned saturated(unsigned a, unsigned b) { return a > b ? a - b : 0; }

// CHECK-LABEL: ascending:
// CHECK-NEXT: cmp w0, w1
// CHECK-NEXT: ccmp w1, w2, #0, lt
// CHECK-NEXT: cset w0, lt
int ascending(int a, int b, int c) { return a < b && b < c; }

// CHECK-LABEL: within:
// CHECK-NEXT: cmp x0, x1
// CHECK-NEXT: ccmp x2, x3
// CHECK-NEXT: b.
void within(u64 in, u64 last_in, u64 out, u64 last_out) {
    if (in < last_in && out < last_out)
        act();
}

// CHECK-LABEL: either:
// CHECK: fcsel
double either(double a, double b, int which) { return which ? a : b; }

// CHECK-LABEL: count:
// CHECK: csinc w0, w2, w2, ge
int count(int a, int b, int total) { return total + (a < b); }

// CHECK-LABEL: all_ones:
// CHECK: csinv w0, wzr, wzr, ge
int all_ones(int a, int b) { return -(a < b); }

// CHECK-LABEL: magnitude:
// CHECK: csneg
int magnitude(int a) { return a < 0 ? -a : a; }

// CHECK-LABEL: three_ways:
// CHECK: cmp x0, x1
// CHECK-NOT: cmp
// CHECK-LABEL: is_large:
void below(void), above(void);
void three_ways(long a, long b) {
    if (a < b)
        below();
    else if (a > b)
        above();
}

// CHECK: cmp w0, #65536
int is_large(unsigned word) { return word > 0xffff; }

// ---- Constants and addresses ----

// CHECK-LABEL: record:
// CHECK-NEXT: movz [[SIZE:w[0-9]+]], #56
// CHECK-NEXT: smaddl x0, w1, [[SIZE]], x0
struct Record { long words[7]; };
struct Record *record(struct Record *records, int index) { return &records[index]; }

// CHECK-LABEL: one_address:
// CHECK: adrp
// CHECK-NOT: adrp
// CHECK: ret
static struct { int a, b, c, d; } state;
int one_address(int n) { return state.d = state.a * n + state.c; }

// CHECK-LABEL: one_page:
// CHECK: adrp
// CHECK-NEXT: ldr {{.*}}:lo12:
// CHECK-NEXT: add
// CHECK-NEXT: str {{.*}}:lo12:
void one_page(void) { state.a++; }

// CHECK-LABEL: far_members:
// CHECK-NEXT: add [[BASE:x[0-9]+]], x0, #98304
// CHECK-NEXT: ldp {{.*}}[[[BASE]]]
struct Large { char gap[98304]; int a, b, table[100]; };
int far_members(const struct Large *large) { return large->a + large->b; }

// CHECK-LABEL: hoisted:
// CHECK: movk
// CHECK: [[LOOP:.L[0-9_]+]]:
// CHECK-NOT: mov
// CHECK-NOT: add x
// CHECK: cbnz {{.*}}, [[LOOP]]
unsigned hoisted(const struct Large *large, unsigned hash) {
    for (unsigned index = 1; index; index = large->table[index])
        hash = hash * 0x1234567 + index;
    return hash;
}

// CHECK-LABEL: shuffled:
// CHECK: ldr q{{.*}}:lo12:
// CHECK: [[LOOP:.L[0-9_]+]]:
// CHECK-NOT: adrp
// CHECK: tbl
// CHECK: [[LOOP]]
typedef short Shorts __attribute__((vector_size(16)));
void shuffled(Shorts *rows, long count) {
    for (long i = 0; i < count; i++)
        rows[i] = __builtin_shuffle(rows[i], (Shorts){5, 0, 7, 2, 1, 1, 6, 3});
}

// CHECK-LABEL: scaled:
// CHECK-NEXT: adrp
// CHECK-NEXT: ldr d
double scaled(double x) { return x * 3.14159; }

// ---- Memory ----

// CHECK-LABEL: copy_string:
// CHECK: ldrb w{{[0-9]+}}, [x1], #1
// CHECK: strb w{{[0-9]+}}, [x0], #1
void copy_string(char *to, const char *from) {
    while ((*to++ = *from++)) {}
}

// CHECK-LABEL: push:
// CHECK: str x1, [x0, #-8]!
long *push(long *top, long value) { return *--top = value, top; }

// CHECK-LABEL: members:
// CHECK: ldp
// CHECK: stp
struct Point { long x, y; };
void members(struct Point *restrict to, const struct Point *from, long scale) {
    long x = from->x * scale;
    long y = from->y / scale;
    to->x = x;
    to->y = y + 1;
}

// CHECK-LABEL: odd_copy:
// CHECK-COUNT-2: ldr w
// CHECK-NOT: ldr
// CHECK: ret
struct Seven { char bytes[7]; };
void odd_copy(struct Seven *to, const struct Seven *from) { *to = *from; }

// ---- Calls and frames ----

// CHECK-LABEL: rounded:
// CHECK-NEXT: frintm
// CHECK: fmaxnm
double rounded(double x, double least) { return __builtin_fmax(__builtin_floor(x), least); }

// The two copies share 64 bytes, and one instruction makes the frame.
// CHECK-LABEL: by_value:
// CHECK-NEXT: stp x29, x30, [sp, #-96]!
// CHECK-NOT: sub sp
// CHECK: ret
void take(struct Record record);
void by_value(const struct Record *records) { take(records[0]), take(records[1]); }

// CHECK-LABEL: one_epilogue:
// CHECK: ldp x29, x30
// CHECK-NOT: ldp x29, x30
// CHECK-LABEL: kept_float:
int next(void);
int one_epilogue(int *a, int *b) {
    if (next())
        return *a;
    if (next())
        return *b;
    return 0;
}

// CHECK: str d8
double kept_float(double total, int count) {
    while (count--)
        total += next();
    return total;
}

// The callee leaves the register of `b` alone.
// CHECK-LABEL: spared:
// CHECK-NOT: x19
// CHECK: ret
__attribute__((noinline)) static long twice(long a) { return 2 * a; }
long spared(long a, long b) { return twice(a) + b; }
