// At -O0 gdb stops once at each line that runs, and sees the variables of the scope it is in.
// RUN: sed -n 's|^// GDB: ||p' %s > %t.gdb
// RUN: lrcc -g %s -o %t && %{gdb} -x %t.gdb %t 2>&1 | FileCheck %s
// RUN: lrcc -g -S %s -o %t.s && lrcc %t.s -o %t && %{gdb} -x %t.gdb %t 2>&1 | FileCheck %s
int x = 1;

int twice(int n) { return 2 * n; }

extern inline __attribute__((always_inline, gnu_inline)) int forced(int n) {
    int more = n + 1;
    return twice(more);
}

static int walk(int limit) {
    int sum = 0;
    for (int i = 0; i < limit; i++) {
        if (i == 0)
            continue;
        if (i == 2)
            break;
        sum += twice(i);
    }
    switch (sum) {
    case 2:
        sum++;
        break;
    default:
        sum--;
    }
    if (sum > 0 &&
        limit > 0)
        return sum;
    return -1;
}

#define SCOPED(call) do { int x = 5; call; } while (0)

int main(void) {
    int x = 2;
    {
        int x = 3;
        {
            extern int x;
            twice(x);
        }
        twice(x);
    }
    twice(x);
    SCOPED(twice(x));
    forced(20);
    return walk(5) - 3;
}

// GDB: break twice
// GDB: commands
// GDB: up-silently
// GDB: printf "x is %d\n", x
// GDB: end
// GDB: run
// GDB: continue
// GDB: continue
// GDB: continue
// CHECK: twice (n=1)
// CHECK: x is 1
// CHECK: twice (n=3)
// CHECK: x is 3
// CHECK: twice (n=2)
// CHECK: x is 2
// CHECK: twice (n=5)
// CHECK: x is 5

// GDB: continue
// GDB: backtrace
// GDB: print more
// CHECK: #0 twice (n=21) at {{.*}}stepping.c:7
// CHECK-NEXT: #1 {{.*}}forced (n=20) at {{.*}}stepping.c:11
// CHECK-NEXT: #2 main () at {{.*}}stepping.c:50
// CHECK-NEXT: = 21

// GDB: define nexts
// GDB: set $count = 0
// GDB: while $count++ < $arg0
// GDB: next
// GDB: end
// GDB: end
// GDB: delete
// GDB: break walk
// GDB: continue
// GDB: nexts 7
// GDB: step
// GDB: finish
// GDB: nexts 11
// CHECK: walk (limit=5)
// CHECK-NEXT: 15 int sum = 0;
// CHECK-NEXT: 16 for
// CHECK-NEXT: 17 if (i == 0)
// CHECK-NEXT: 18 continue;
// CHECK-NEXT: 16 for
// CHECK-NEXT: 17 if (i == 0)
// CHECK-NEXT: 19 if (i == 2)
// CHECK-NEXT: 21 sum += twice(i);
// CHECK-NEXT: twice (n=1)
// CHECK: Value returned is ${{.}} = 2
// CHECK-NEXT: 16 for
// CHECK-NEXT: 17 if (i == 0)
// CHECK-NEXT: 19 if (i == 2)
// CHECK-NEXT: 20 break;
// CHECK-NEXT: 23 switch
// CHECK-NEXT: 25 sum++;
// CHECK-NEXT: 26 break;
// CHECK-NEXT: 30 if (sum > 0
// CHECK-NEXT: 31 limit > 0)
// CHECK-NEXT: 32 return sum;
// CHECK-NEXT: 34 }
