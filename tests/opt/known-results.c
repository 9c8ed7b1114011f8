// A call is gone if a constant result guards it, or if it follows one that never returns. But not
// if another body could take the callee's place.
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

#define MUCH_WORK WORK, WORK, WORK, WORK, WORK, WORK, WORK, WORK
static int huge(void) { return MUCH_WORK, MUCH_WORK, MUCH_WORK, MUCH_WORK, 0; }
void guards_by_huge(void) {
    if (huge() || huge())
        never();
}

static void stop(void) { WORK, __builtin_trap(); }
void after_stopping(int x) {
    if (x == 1)
        stop(), never();
    if (x == 2)
        note(x), stop(), never();
}

__attribute__((weak)) void weak_stop(void) { __builtin_trap(); }
// CHECK-LABEL: after_weak_stop:
// CHECK:       perhaps
void after_weak_stop(void) { weak_stop(), perhaps(); }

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
