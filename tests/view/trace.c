// The trace and the parse tree, as text.
// RUN: lrcc --emit=trace --function=product %s | FileCheck --implicit-check-not=other %s
// RUN: lrcc --emit=trace %s | FileCheck --check-prefix=WHOLE --implicit-check-not=size_t %s
// RUN: lrcc --emit=trace --with-headers %s | FileCheck --check-prefix=HEADERS %s
// RUN: lrcc --emit=parse-tree --function=product %s | FileCheck --check-prefix=TREE %s
// RUN: not lrcc --emit=trace -DBROKEN %s 2>%t | FileCheck --check-prefix=BROKEN %s
// RUN: not lrcc --emit=parse-tree -DBROKEN %s 2>%t | FileCheck --check-prefix=BROKEN-TREE %s
#include <stddef.h>
typedef int T;
int other;
T product(int a) { return a + 2 * undeclared; }

// CHECK:      2  translation_unit | "identifier" T <11:1>
// CHECK-NEXT:    state 1: shift "identifier", goto [[STATE:[0-9]+]]
// CHECK-NEXT: 3  translation_unit "identifier" | TYPE
// CHECK-NEXT:    typedef table: T is a type
// CHECK-NEXT:    state [[STATE]]: shift TYPE
// CHECK:         typedef table: product is not a type
// CHECK:         binary_expression "+" binary_expression | "*" <11:33>
// CHECK-NEXT:    shift "*"
// CHECK:         reduce binary_expression -> binary_expression "*" binary_expression (rule {{[0-9]+}}, c.y:{{[0-9]+}}), goto
// CHECK:         reduce binary_expression -> binary_expression "+" binary_expression
// CHECK:         accept

// WHOLE: "identifier" other <10:5>
// HEADERS: "identifier" size_t

// TREE:      translation_unit
// TREE-NEXT: └─external_declaration
// TREE:      ├─"+" <11:29>
// TREE-NEXT: └─binary_expression
// TREE-NEXT:   ├─binary_expression
// TREE-NEXT:   │ └─cast_expression
// TREE-NEXT:   │   └─unary_expression
// TREE-NEXT:   │     └─postfix_expression
// TREE-NEXT:   │       └─primary_expression
// TREE-NEXT:   │         └─constant
// TREE-NEXT:   │           └─"number" 2 <11:31>
// TREE-NEXT:   ├─"*" <11:33>

#ifdef BROKEN
void broken(void) { a = / 3 ; }
#endif
// BROKEN:      assignment_operator | "/" <42:25>
// BROKEN-NEXT: error, expected "identifier" {{.*}} "number"
// BROKEN:      pop assignment_operator
// BROKEN:      pop conditional_expression
// BROKEN:      shift error
// BROKEN:      reduce block_item -> error
// BROKEN:      discard 3 tokens
// BROKEN:      accept

// BROKEN-TREE:      └─error
// BROKEN-TREE-NEXT:   ├─conditional_expression
// BROKEN-TREE:        └─"=" <42:23>
