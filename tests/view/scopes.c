// RUN: lrcc --emit=scopes %s | sed 's/ <.*//' | FileCheck --strict-whitespace --match-full-lines %s
#include <stddef.h>
extern int table[];
int table[3];
enum colour { RED = 4 };
void take(int count);
static long f(char c, int n) {
    static int calls;
    double n2;
    for (short i = 0; i < n; i++) {
        char c[100];
    }
    if (n) {
        typedef int T;
        T row[n];
    done:;
    }
    return ({ int n = 1; n; });
}
int old(a) char a; { return a; }

//      CHECK:file-scope
// CHECK-NEXT:├─variable table : int[3] (12 bytes, external linkage)
// CHECK-NEXT:├─tag colour : enum colour (4 bytes)
// CHECK-NEXT:├─enumerator RED : int (value 4)
// CHECK-NEXT:├─function take : void(int) (external linkage)
// CHECK-NEXT:├─prototype-scope
// CHECK-NEXT:│ └─parameter count : int (4 bytes)
// CHECK-NEXT:├─function f : long(char, int) (internal linkage)
// CHECK-NEXT:├─function-scope f (118 bytes of stack)
// CHECK-NEXT:│ ├─parameter c : char (1 byte)
// CHECK-NEXT:│ ├─parameter n : int (4 bytes)
// CHECK-NEXT:│ ├─variable calls : int (4 bytes, static storage)
// CHECK-NEXT:│ ├─variable n2 : double (8 bytes)
// CHECK-NEXT:│ ├─block-scope for (102 bytes of stack)
// CHECK-NEXT:│ │ ├─variable i : short (2 bytes)
// CHECK-NEXT:│ │ └─block-scope (100 bytes of stack)
// CHECK-NEXT:│ │   └─variable c : char[100] (100 bytes)
// CHECK-NEXT:│ ├─label done
// CHECK-NEXT:│ ├─block-scope (0 bytes of stack)
// CHECK-NEXT:│ │ ├─typedef T : int
// CHECK-NEXT:│ │ └─variable row : int[*] (sized at run time)
// CHECK-NEXT:│ └─block-scope (4 bytes of stack)
// CHECK-NEXT:│   └─variable n : int (4 bytes)
// CHECK-NEXT:├─function old : int() (external linkage)
// CHECK-NEXT:└─function-scope old (1 byte of stack)
// CHECK-NEXT:  └─parameter a : char (1 byte)
