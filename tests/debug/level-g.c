// -Og steps in the order of the source, and keeps variables that are dead. -g does not change it.
// RUN: sed -n 's|^// GDB: ||p' %s > %t.gdb
// RUN: lrcc -Og -g %s -o %t && %{gdb} -x %t.gdb %t 2>&1 | FileCheck %s
// RUN: lrcc -Og %s -o %t.plain && \
// RUN:   cmp <(objdump --disassemble=total %t | tail -n +3) <(objdump --disassemble=total %t.plain | tail -n +3)
volatile int sink;

__attribute__((noinline)) int total(int count, int step) {
    struct { int first, second; } unread = {count, step};
    int sum = 0;
    for (int i = 0; i < count; i++) {
        int invariant = step * 3;
        sum += invariant + i;
    }
    int dead = sum * 2;
    return sum;
}

// A function that asks for no optimization is described as at -O0.
__attribute__((optimize("O0"))) int plain(int n) {
    int twice = 2 * n;
    return twice;
}

int main(void) { return total(2, 5) + plain(4) != 39; }

// GDB: break total
// GDB: break 22
// GDB: run
// GDB: python for _ in range(10): gdb.execute("next")
// GDB: info locals
// GDB: continue
// GDB: info locals
// CHECK: total (count=2, step=5)
// CHECK-NEXT: {{^}}9
// CHECK-NEXT: {{^}}10
// CHECK-NEXT: {{^}}11
// CHECK-NEXT: {{^}}12
// CHECK-NEXT: {{^}}13
// CHECK-NEXT: {{^}}11
// CHECK-NEXT: {{^}}12
// CHECK-NEXT: {{^}}13
// CHECK-NEXT: {{^}}11
// CHECK-NEXT: {{^}}15
// CHECK-NEXT: {{^}}16
// CHECK: unread = {first = 2, second = 5}
// CHECK-NEXT: sum = 31
// CHECK-NEXT: dead = 62
// CHECK: plain (n=4)
// CHECK: twice = 8
