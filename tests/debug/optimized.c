// At -O2 inlined calls have frames of their own, and their variables have values.
// RUN: sed -n 's|^// GDB: ||p' %s > %t.gdb
// RUN: lrcc -O2 -g %s -o %t && %{gdb} -x %t.gdb %t 2>&1 | FileCheck %s
// RUN: lrcc -O2 -gdwarf-4 -fno-integrated-as %s -o %t && %{gdb} -x %t.gdb %t 2>&1 | FileCheck %s
int hidden = 1, seen = 2;
int *volatile nowhere;

static int fetch(const int *from) {
    int hidden = seen + 1;
    int loaded = *from + hidden;
    return loaded * hidden;
}

static int middle(int times) {
    static int calls;
    const int limit = 9;
    calls += times;
    return fetch(nowhere) + calls + limit;
}

__attribute__((noinline)) int outer(int times) {
    int sum = 0;
    for (int i = 0; i < times; i++)
        sum += middle(times);
    return sum;
}

int main(int count, char **arguments) {
    return outer(count + 2) == 5;
}

// GDB: run
// GDB: backtrace
// CHECK: SIGSEGV
// CHECK: #0 {{.*}}fetch (from=0x0) at {{.*}}optimized.c:10
// CHECK-NEXT: #1 middle (times=3) at {{.*}}optimized.c:18
// CHECK-NEXT: #2 outer (times=3) at {{.*}}optimized.c:24
// CHECK-NEXT: #3 {{.*}} main ({{.*}}) at {{.*}}optimized.c:29

// GDB: print hidden
// GDB: print seen
// GDB: up
// GDB: info locals
// CHECK-NEXT: = 3
// CHECK-NEXT: = 2
// CHECK: calls = 3
// CHECK-NEXT: limit = 9
