// A retained symbol survives --gc-sections, and zeros can be kept out of .bss.
// RUN: lrcc -O2 -ffunction-sections -fdata-sections %s -Wl,--gc-sections -o %t && nm %t > %t.names
// RUN: grep -c retained_ %t.names | grep -x 4 && not grep dropped %t.names
// RUN: lrcc -fno-integrated-as %s -Wl,--gc-sections -o %t && nm %t | grep -c retained_ | grep -x 4
// RUN: lrcc -c -fno-zero-initialized-in-bss %s -o %t.o && objdump -t %t.o | FileCheck %s
// RUN: %{python} %{tools}/compare_objects.py --cc 'lrcc -fno-zero-initialized-in-bss -fcommon' %s
#define RETAINED __attribute__((used, retain))
RETAINED static const char retained_text[] = "version 1";
RETAINED int retained_tentative;
RETAINED __attribute__((section("notes"))) static int retained_note = 1;
RETAINED static void retained_function(void) {}

int dropped_implicit;          // CHECK-DAG: .bss {{.*}} dropped_implicit
int dropped_zero = 0;          // CHECK-DAG: .data {{.*}} dropped_zero
__thread int dropped_each = 0; // CHECK-DAG: .tdata {{.*}} dropped_each

int main(void) {}
