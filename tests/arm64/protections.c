// What the protections and the attributes of a function's boundary add. run.sh runs such code.
// RUN: lrcc --target=aarch64-linux-gnu -O2 -mbranch-protection=standard -fstack-clash-protection \
// RUN:   -S %s -o - | FileCheck %s
// RUN: lrcc --target=aarch64-linux-gnu -mbranch-protection=standard -c %s -o %t.o -DNO_ASM
// RUN: llvm-readelf -n %t.o | FileCheck --check-prefix=NOTE %s
// NOTE: BTI, PAC
// RUN: lrcc --target=aarch64-linux-gnu -mbranch-protection=standard -msign-return-address=all \
// RUN:   -dM -E %s | FileCheck --check-prefix=MACROS %s
// MACROS-DAG: __ARM_FEATURE_BTI_DEFAULT 1
// MACROS-DAG: __ARM_FEATURE_PAC_DEFAULT 5
void use(void *);

// CHECK-LABEL: leaf:
// CHECK: hint #34
// CHECK-NOT: hint
// CHECK: ret
int leaf(int n) { return n + 1; }

// CHECK-LABEL: wrapped:
// CHECK: hint #34
// CHECK: hint #25
// CHECK-NEXT: .cfi_negate_ra_state
// CHECK-NEXT: stp x29, x30
// CHECK: hint #29
// CHECK-NEXT: .cfi_negate_ra_state
// CHECK-NEXT: ret
int wrapped(void *p) {
    if (!p)
        return 0;
    use(p);
    return 1;
}

// CHECK-LABEL: caller:
// CHECK: hint #7
void *caller(void) { return __builtin_return_address(0); }

// CHECK-LABEL: large:
// CHECK: ldr xzr, [sp]
// CHECK-NEXT: sub sp, sp, #4096
void large(void) { use((char[9000]){0}); }

// CHECK-LABEL: patchable:
// CHECK: hint #34
// CHECK-NEXT: nop
// CHECK-NEXT: nop
// CHECK-NEXT: ret
__attribute__((patchable_function_entry(3, 1))) void patchable(void) {}

// CHECK-LABEL: clearing:
// CHECK: movz x0, #0
// CHECK: movz x18, #0
// CHECK-NOT: v0.
// CHECK: movi v1.16b, #0
// CHECK-NOT: v8.
// CHECK: movi v31.16b, #0
// CHECK-NEXT: ret
typedef struct { double only; } Boxed;
__attribute__((zero_call_used_regs("all"))) Boxed clearing(Boxed box) { return box; }

#ifndef NO_ASM
// CHECK-LABEL: bare:
// CHECK-NOT: stp
// CHECK: br x30
__attribute__((naked)) void bare(void) { __asm__("br x30"); }
#endif
