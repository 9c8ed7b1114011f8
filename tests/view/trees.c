// The syntax tree as written, and with the checker's types and conversions.
// RUN: lrcc --emit=ast %s | FileCheck --check-prefix=AST --implicit-check-not=convert --implicit-check-not=size_t %s
// RUN: lrcc --emit=typed-ast %s | FileCheck --check-prefix=TYPED %s
// RUN: lrcc --emit=typed-ast --format=json %s | FileCheck --check-prefix=JSON %s
// RUN: lrcc --emit=typed-ast --format=dot --function=f %s | FileCheck --check-prefix=DOT %s
#include <stddef.h>
struct pair { char tag; unsigned long *items[2]; };
int puts(const char *);
double f(unsigned var, struct pair *pair) {
    int var2 = var;
    puts("a\"b");
    return var2 + pair->tag * 0.5;
}

// AST:      struct pair <7:8>
// AST:      specifiers unsigned long <7:25>
// AST-NEXT: declarator items <7:40>
// AST-NEXT:   array-of
// AST-NEXT:     length: number 2
// AST-NEXT:   pointer-to
// AST:      └─function f <9:8>
// AST:          └─return <12:5>
// AST-NEXT:       └─add + <12:17>
// AST-NEXT:         ├─name var2 <12:12>
// AST-NEXT:         └─multiply * <12:29>
// AST-NEXT:           ├─arrow tag
// AST-NEXT:           │ └─name pair
// AST-NEXT:           └─number 0.5

// TYPED:      struct pair (24 bytes)
// TYPED-NEXT:   member tag : char (offset 0)
// TYPED-NEXT:   member items : unsigned long *[2] (offset 8)
// TYPED:      variable var2 : int
// TYPED-NEXT:   value: convert : int (implicit)
// TYPED-NEXT:     name var : unsigned int
// TYPED:      (implicit, function to pointer)
// TYPED:      address : char * (implicit, array to pointer)
// TYPED-NEXT:   string "a\"b" : char[4]
// TYPED:      add + : double
// TYPED-NEXT:   convert : double (implicit)
// TYPED-NEXT:     name var2 : int
// TYPED:        float 0.5 : double

// JSON: {"stage":"typed-ast","tree":{"kind":"translation-unit"
// JSON: {"kind":"convert","role":"value","type":"int","implicit":true,"file":"{{.*}}trees.c","line":10,"column":16,"children":[
// JSON: "text":"\"a\\\"b\""

// DOT:      digraph "typed-ast" {
// DOT:      [[VARIABLE:n[0-9]+]] [label="variable var2 : int"];
// DOT-NEXT: [[VARIABLE]] -> [[CONVERT:n[0-9]+]] [label="value"];
// DOT-NEXT: [[CONVERT]] [label="convert : int (implicit)", style=dashed];
