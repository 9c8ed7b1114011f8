// -fopt-info-vec-missed names each obstacle, at its loop's line.
// RUN: x86_64-linux-gnu-lrcc -O2 -fopt-info-vec-all -c %s -o %t.o 2>&1 | FileCheck --implicit-check-not='loop vectorized' %s
#define LOOP for (int i = 0; i < n; i++)
#define TIMES_4(F, k) F(k) F(k + 1) F(k + 2) F(k + 3)
#define TIMES_16(F, k) TIMES_4(F, k) TIMES_4(F, k + 4) TIMES_4(F, k + 8) TIMES_4(F, k + 12)

int unknown(int);

// CHECK: missed.c:[[@LINE+2]]:{{[0-9]+}}: missed: loop not vectorized: it can end in more than one place
int searches(const int *a, int n) {
    LOOP if (a[i] == 7) return i;
    return -1;
}

// CHECK: :[[@LINE+1]]:{{.*}}: it has no test at its top or its bottom
void endless(int *a) { for (;;) *a++ += 1; }

// CHECK: :[[@LINE+2]]:{{.*}}: the number of its iterations is not known
void uncounted(char *text) {
    for (; *text; text++) *text ^= 32;
}

// CHECK: :[[@LINE+1]]:{{.*}}: it calls a function
void calls(int *a, int n) { LOOP a[i] = unknown(i); }

// CHECK: :[[@LINE+1]]:{{.*}}: it has a volatile or atomic access
void is_volatile(volatile int *a, int n) { LOOP a[i] = i; }

// CHECK: :[[@LINE+1]]:{{.*}}: it works on long double
void long_double(long double *a, int n) { LOOP a[i] *= 3; }

// CHECK: :[[@LINE+1]]:{{.*}}: it already works on vectors
void vectors(int __attribute__((vector_size(16))) *a, int n) { LOOP a[i] += 3; }

// CHECK: :[[@LINE+1]]:{{.*}}: it copies a struct, or has assembly
void assembly(int *a, int n) { LOOP asm volatile("" : "+r"(a[i])); }

// CHECK: :[[@LINE+1]]:{{.*}}: it has an operation that vectors lack
void counts_bits(int *a, int n) { LOOP a[i] = __builtin_ctz(a[i]); }

// CHECK: :[[@LINE+1]]:{{.*}}: it divides integers by a variable
void divides(int *a, int d, int n) { LOOP a[i] /= d; }

// CHECK: :[[@LINE+2]]:{{.*}}: it has a large switch
#define CASE(k) case 3 * (k): a[i] ^= a[i] << (k); break;
void switches(unsigned *a, int n) { LOOP switch (a[i]) { TIMES_16(CASE, 1) } }

// CHECK: :[[@LINE+2]]:{{.*}}: it is too large
#define STEP(k) a[i + 100 * (k)] += a[i + 100 * (k) + 50] ^ a[i + 100 * (k) + 70];
void large(int *a, int n) { LOOP { TIMES_16(STEP, 0) TIMES_4(STEP, 16) } }

// CHECK: :[[@LINE+1]]:{{.*}}: an address does not move by a small, constant step
void gathers(int *a, const int *table, int n) { LOOP a[i] = table[a[i]]; }

// CHECK: :[[@LINE+1]]:{{.*}}: each iteration stores to the same place
void sums_in_memory(int *total, const int *a, int n) { LOOP *total += a[i]; }

// CHECK: :[[@LINE+1]]:{{.*}}: it stores only under a condition
void guarded_store(int *a, int n) { LOOP if (a[i] < 0) a[i] = 0; }

// CHECK: :[[@LINE+1]]:{{.*}}: it loads only under a condition
void guarded_load(int *a, const int *b, int n) { LOOP a[i] = a[i] ? b[i] : 1; }

// CHECK: :[[@LINE+2]]:{{.*}}: it stores both integers and floats to one place
union Number { int whole; float real; };
void mixes(union Number *a, const float *b, int n) { LOOP if (b[i] > 1) a[i].real = b[i]; else a[i].whole = i; }

// CHECK: :[[@LINE+1]]:{{.*}}: an iteration uses an element that the one before it stores or loads
void recurs(int *a, int n) { LOOP a[i + 1] = a[i] * 3; }

// CHECK: :[[@LINE+1]]:{{.*}}: an iteration uses an element that a near one stores or loads
void recurs_later(float *a, int n) { LOOP a[i + 3] = a[i] * 3; }

// CHECK: :[[@LINE+2]]:{{.*}}: too many of its pointers may overlap
void overlaps(int *a, int *b, int *c, int *d, int *e, int *f, int n) {
    LOOP a[i]++, b[i]++, c[i]++, d[i]++, e[i]++, f[i]++;
}

// CHECK: :[[@LINE+2]]:{{.*}}: each iteration needs a value from the one before
unsigned hashes(const unsigned *a, unsigned hash, int n) {
    LOOP hash = hash * 31 + a[i];
    return hash;
}

// CHECK: :[[@LINE+1]]:{{.*}}: it stores or tests a running total
void prefix_sums(int *a, int total, int n) { LOOP a[i] = total += a[i]; }

// CHECK: :[[@LINE+2]]:{{.*}}: it carries a float from one iteration to the next
float sums_floats(const float *a, float total, int n) {
    LOOP total += a[i];
    return total;
}

// CHECK: :[[@LINE+1]]:{{.*}}: it has a quiet comparison of floats
void quiet(int *a, const float *b, int n) { LOOP a[i] = __builtin_isless(b[i], 1.0f); }

// CHECK: :[[@LINE+2]]:{{.*}}: it stores nothing and sums nothing
int keeps_last(const int *a, int last, int n) {
    for (int i = 0; i != n; i += 3) last = a[i];
    return last;
}

// CHECK: :[[@LINE+2]]:{{.*}}: it has too few iterations
float three[3];
void few(int n) { LOOP three[i] *= 3; }

// CHECK: :[[@LINE+1]]:{{.*}}: it would be no faster
void far_apart(long *a, int n) { LOOP a[9 * i] *= a[9 * i]; }

// CHECK: :[[@LINE+1]]:{{.*}}: memset does its work
void clears(long *a, int n) { LOOP a[i] = 0; }
