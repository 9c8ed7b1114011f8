// Faults in the use of names, tags and labels.
// RUN: not lrcc -fsyntax-only %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
int twice(void) { return missing + missing; } // CHECK: :[[@LINE]]:26: error: 'missing' undeclared
void local(int parameter) { int parameter; } // CHECK: :[[@LINE]]:33: error: redeclaration of 'parameter'
typedef int kind;
int kind; // CHECK: :[[@LINE]]:5: error: 'kind' redeclared as a different kind of symbol
enum { ONE, ONE }; // CHECK: :[[@LINE]]:13: error: redeclaration of 'ONE'
int outer;
static int outer; // CHECK: :[[@LINE]]:12: error: static declaration of 'outer' follows non-static declaration
static int inner;
int inner; // CHECK: :[[@LINE]]:5: error: non-static declaration of 'inner' follows static declaration
extern int shared;
extern _Thread_local int shared; // CHECK: :[[@LINE]]:26: error: 'shared' is thread-local in only one of its declarations
struct tag { int a; };
struct tag { int b; }; // CHECK: :[[@LINE]]:8: error: redefinition of 'struct tag'
union tag *wrong; // CHECK: :[[@LINE]]:7: error: 'tag' was declared with 'struct', not 'union'
void hidden(struct unseen *p); // CHECK: :[[@LINE]]:20: warning: 'struct unseen' is declared inside a parameter list, and will not be visible outside it [-Wvisibility]
void labels(void) { again: again:; } // CHECK: :[[@LINE]]:28: error: duplicate label 'again'
void lost(void) { goto nowhere; } // CHECK: :[[@LINE]]:19: error: label 'nowhere' is used but not defined
void scoped(void) { { __label__ own; own:; } goto own; } // CHECK: :[[@LINE]]:46: error: label 'own' is used but not defined
int block = ({ 1; }); // CHECK: :[[@LINE]]:13: error: a statement expression is allowed only inside a function
void *address = &&label; // CHECK: :[[@LINE]]:19: error: the address of a label is allowed only inside a function
int old(a) int a, b; { return a; } // CHECK: :[[@LINE]]:19: error: 'b' is declared here, but is not a parameter
int not_function { } // CHECK: :[[@LINE]]:5: error: 'not_function' has a body, but no parameter list
void nesting(void) { static int nested(void) { return 1; } } // CHECK: :[[@LINE]]:33: error: 'nested' is inside another function, so it cannot be 'static' or 'extern'; is a '}' missing before this?
void ended(void) { for (int i = 0;;) {} i++; } // CHECK: :[[@LINE]]:41: error: 'i' undeclared
