// Operands in vector, MMX and mask registers. Each part runs if the processor has what it needs.
// RUN: lrcc --verify-each %s -o %t && %t
// RUN: lrcc --verify-each -O2 -g -fPIC %s -o %t && %t
// RUN: lrcc -O2 -S %s -o - | FileCheck %s
// RUN: not lrcc -fsyntax-only -DWRONG %s 2>&1 | FileCheck --check-prefix=WRONG %s
#include <assert.h>

typedef int Int2 __attribute__((vector_size(8)));
typedef int Int4 __attribute__((vector_size(16)));
typedef int Int8 __attribute__((vector_size(32)));
typedef int Int16 __attribute__((vector_size(64)));

static const union Lanes {
    int lanes[32];
    Int2 by_2[16];
    Int4 by_4[8];
    Int8 by_8[4];
    Int16 by_16[2];
} in = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 1, 0, 3, [31] = 16}};
static union Lanes out;

// CHECK-LABEL: with_mmx:
// CHECK:       paddd %mm{{[1-7]}}, %mm{{[1-7]}}
void with_mmx(void) {
    Int2 sum = in.by_2[0];
    long long bits;
    asm("pxor %%mm0, %%mm0; paddd %1, %0" : "+y"(sum) : "y"(in.by_2[1]) : "mm0");
    asm("movq %1, %0; psllq $4, %0" : "=&y"(bits) : "y"(3LL));
    asm("emms");
    out.by_2[0] = sum;
    assert(out.lanes[0] == 4 && out.lanes[1] == 6 && bits == 48);
}

// CHECK-LABEL: with_sse:
// CHECK:       paddd %xmm0, %xmm1
void with_sse(void) {
    Int4 sum = in.by_4[0];
    asm("paddd %1, %0" : "+x"(sum) : "Yz"(in.by_4[1]));
    out.by_4[0] = sum;
    assert(out.lanes[0] == 6 && out.lanes[3] == 12);
}

// CHECK-LABEL: with_avx:
// CHECK:       vpaddd %ymm{{[0-9]+}}, %ymm{{[0-9]+}}, %ymm
// CHECK:       vextracti128 $1, %ymm{{[0-9]+}}, %xmm
__attribute__((target("avx2"))) void with_avx(void) {
    Int8 sum, high;
    asm("vpaddd %2, %1, %0" : "=x"(sum) : "v"(in.by_8[0]), "xm"(in.by_8[1]) : "ymm1");
    asm("vextracti128 $1, %1, %x0" : "=x"(high) : "x"(sum));
    out.by_8[0] = sum;
    out.by_8[1] = high;
    assert(out.lanes[7] == 24 && out.lanes[8] == 18 && out.lanes[12] == 0);
}

// CHECK-LABEL: with_masks:
// CHECK:       vpcmpeqd %zmm{{[0-9]+}}, %zmm{{[0-9]+}}, %k{{[2-7]}}
__attribute__((target("avx512bw"))) void with_masks(void) {
    unsigned short equal;
    unsigned long wide = 1UL << 40;
    Int16 kept;
    asm("vpcmpeqd %2, %1, %0" : "=k"(equal) : "v"(in.by_16[0]), "v"(in.by_16[1]) : "k0", "k1");
    asm("vmovdqa32 %1, %0%{%2%}%{z%}" : "=v"(kept) : "v"(in.by_16[0]), "Yk"(equal) : "zmm31");
    asm("kshiftlq $1, %0, %0" : "+k"(wide));
    out.by_16[0] = kept;
    assert(equal == 0x8005 && out.lanes[1] == 0 && out.lanes[15] == 16 && wide == 1UL << 41);
}

#ifdef WRONG
void without_features(Int8 *vector, short mask) {
    asm("" ::"x"(*vector)); // WRONG: :[[@LINE]]:{{.*}} no place that suits
    asm("" ::"k"(mask));    // WRONG: :[[@LINE]]:{{.*}} no place that suits
}
#endif

int main(void) {
    with_mmx();
    with_sse();
    if (__builtin_cpu_supports("avx2"))
        with_avx();
    if (__builtin_cpu_supports("avx512bw"))
        with_masks();
}
