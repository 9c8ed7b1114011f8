// A call that a constant result guards is gone, unless another body could take the callee's place.
// RUN: lrcc -O1 -S %s -o - | FileCheck --implicit-check-not=never %s
// RUN: lrcc -O2 -fPIC -S %s -o - | FileCheck --check-prefixes=CHECK,SHARED --implicit-check-not=never %s
void never(void), perhaps(void), note(int);
#define FOUR(n) note(n), note(n + 1), note(n + 2), note(n + 3)
#define WORK FOUR(0), FOUR(4), FOUR(8), FOUR(12), FOUR(16), FOUR(20)

static int large(void) { return WORK, 0; }
static void once(void) { WORK; }
static int wrapper(int x) { return once(), x; }
void guards(void) {
    if (large() || large() || wrapper(0) || !wrapper(1))
        never();
}

__attribute__((weak)) int weak(void) { return 0; }
__attribute__((noipa)) static int opaque(void) { return 0; }
int visible(void) { return 0; }

// CHECK-LABEL: by_weak:
// CHECK:       perhaps
void by_weak(void) { weak() ? perhaps() : (void)0; }
// CHECK-LABEL: by_opaque:
// CHECK:       perhaps
void by_opaque(void) { opaque() ? perhaps() : (void)0; }
// CHECK-LABEL: by_visible:
// SHARED:      perhaps
void by_visible(void) { visible() ? perhaps() : (void)0; }
