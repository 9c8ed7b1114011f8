// What the passes for loops over arrays leave. array-loops.test checks what such code computes.
// RUN: x86_64-linux-gnu-lrcc -O2 -fno-tree-vectorize --verify-each -S %s -o - | FileCheck %s
// RUN: x86_64-linux-gnu-lrcc -O2 -fno-tree-vectorize -ffreestanding -S %s -o - | not grep -e memset -e memmove
// RUN: x86_64-linux-gnu-lrcc -O2 -fno-tree-vectorize -Dcopy=memcpy -w -S %s -o - | not grep -e memset -e memmove

// CHECK-LABEL: row:
// CHECK:       .balign 64,,
// CHECK-NEXT:  [[LOOP:\.L[0-9_]+]]:
// CHECK-NEXT:    addl (%r{{[a-z0-9]+}},[[J:%r[a-z0-9]+]],4), %e
// CHECK-NEXT:    addq $1, [[J]]
// CHECK-NEXT:    cmpl
// CHECK-NEXT:    jl [[LOOP]]
int row(const int *a, int i, int n) {
    int sum = 0;
    for (int j = 0; j < n; j++)
        sum += a[i * n + j];
    return sum;
}

// CHECK-LABEL: column:
// CHECK:       .balign 64,,
// CHECK-NOT:     imul
// CHECK:         ret
int column(const int *a, int j, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i * n + j];
    return sum;
}

// CHECK-LABEL: clear:
// CHECK:         call memset
void clear(long *a, int n) {
    for (int i = 0; i < n; i++)
        a[i] = 0;
}

// CHECK-LABEL: copy:
// CHECK:         call memmove
void copy(short *to, const short *from, const short *end) {
    while (from != end)
        *to++ = *from++;
}

// CHECK-LABEL: ones:
// CHECK-NOT:     call
// CHECK:         ret
void ones(int *a, int n) {
    for (int i = 0; i < n; i++)
        a[i] = 1;
}

// CHECK-LABEL: smooth:
// CHECK:       .balign 64,,
// CHECK-NOT:     (%r{{.*}}), %xmm
// CHECK:         jl
void smooth(float *a, int n) {
    for (int i = 2; i < n; i++)
        a[i] = a[i - 1] * a[i - 2];
}

// CHECK-LABEL: skip_blanks:
// CHECK:         btq
const char *skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t' || *text == '\n' || *text == '\r')
        text++;
    return text;
}
