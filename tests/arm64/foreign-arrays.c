// Unlike on x86-64, a large array that another unit defines need not be aligned to 16 bytes. The
// linker refuses an access whose offset in the page does not suit its width.
// RUN: lrcc --target=aarch64-linux-gnu -O2 -fcommon -S %s -o - | FileCheck %s
typedef long Unaligned __attribute__((aligned(1), may_alias));

// CHECK-LABEL: from_hidden:
// CHECK: add x{{[0-9]+}}, x{{[0-9]+}}, :lo12:hidden
extern char hidden[32] __attribute__((visibility("hidden")));
long from_hidden(void) { return *(Unaligned *)hidden; }

// CHECK-LABEL: from_weak:
// CHECK: add x{{[0-9]+}}, x{{[0-9]+}}, :lo12:weak
__attribute__((weak)) char weak[32] = "default";
long from_weak(void) { return *(Unaligned *)weak; }

// CHECK-LABEL: from_common:
// CHECK: add x{{[0-9]+}}, x{{[0-9]+}}, :lo12:common
char common[32];
long from_common(void) { return *(Unaligned *)common; }

// CHECK-LABEL: from_own:
// CHECK: ldr x0, [x{{[0-9]+}}, :lo12:own]
char own[32] = "here";
long from_own(void) { return *(Unaligned *)own; }
