// The options that turn the vectorizer on and off, widen it, and let it reorder floats.
// RUN: x86_64-linux-gnu-lrcc -c %s -o %t.o -fopt-info-vec -O2 2>&1 | FileCheck --implicit-check-not=options.c -DLANES=16 %s
// RUN: x86_64-linux-gnu-lrcc -c %s -o %t.o -fopt-info-vec -O2 -ffast-math 2>&1 | FileCheck --check-prefixes=CHECK,SUM -DLANES=16 %s
// RUN: x86_64-linux-gnu-lrcc -c %s -o %t.o -fopt-info-vec -O2 -march=x86-64-v3 2>&1 | FileCheck --check-prefixes=CHECK,MASK -DLANES=32 %s
// RUN: x86_64-linux-gnu-lrcc -c %s -o %t.o -fopt-info-vec -O2 -march=x86-64-v4 2>&1 | FileCheck -DLANES=32 %s
// RUN: for options in -O1 -Og -Os '-O2 -fno-tree-vectorize' '-O2 -mgeneral-regs-only -DNO_FLOATS'; do \
// RUN:   x86_64-linux-gnu-lrcc -c %s -o %t.o -fopt-info-vec $options 2>&1 | count 0 || exit 1; done
// RUN: x86_64-linux-gnu-lrcc -c %s -o %t.o -O2 2>&1 | count 0

void invert(unsigned char *restrict out, const unsigned char *in, int n) {
    for (int i = 0; i < n; i++) // CHECK: options.c:[[@LINE]]:{{[0-9]+}}: optimized: loop vectorized: [[LANES]] iterations at once
        out[i] = ~in[i];
}

#ifndef NO_FLOATS
float sum(const float *in, int n) {
    float total = 0;
    for (int i = 0; i < n; i++) // SUM: :[[@LINE]]:{{.*}} loop vectorized
        total += in[i];
    return total;
}
#endif

void clear_negatives(int *a, int n) {
    for (int i = 0; i < n; i++) // MASK: :[[@LINE]]:{{.*}} loop vectorized
        if (a[i] < 0)
            a[i] = 0;
}
