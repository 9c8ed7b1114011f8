// What GNU C forbids of vectors.
// RUN: not x86_64-linux-gnu-lrcc -fsyntax-only -fmax-errors=0 %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
#define VECTOR(size) __attribute__((vector_size(size)))
typedef int Ints VECTOR(16);
typedef unsigned Unsigneds VECTOR(16);
typedef float Floats VECTOR(16);
typedef char Chars VECTOR(16);
typedef int Pair VECTOR(8);

_Bool truths VECTOR(16); // CHECK: :[[@LINE]]:7: error: cannot make this vector of '_Bool': its elements must be
Ints nested VECTOR(32);  // CHECK: :[[@LINE]]:6: error: cannot make this vector of '__vector(4) int'
int three VECTOR(12);    // CHECK: :[[@LINE]]:5: error: {{.*}} its size must be that of an element times a power of two
int none VECTOR(0);      // CHECK: :[[@LINE]]:{{.*}} error: 'vector_size' needs a size that is not zero
float wrong __attribute__((mode(V4SI))); // CHECK: :[[@LINE]]:7: error: this 'mode' cannot apply to 'float'
enum tag { A } VECTOR(16) tagged; // CHECK: :[[@LINE]]:{{.*}} error: this 'vector_size' cannot apply to 'enum tag'
Ints i;
Ints later = i + 1;      // CHECK: :[[@LINE]]:16: error: initializer element is not constant

void operators(Unsigneds u, Floats f, Chars c, Pair p, int n, long l, double d) {
    i + f;      // CHECK: :[[@LINE]]:7: error: invalid operands to '+' (have '__vector(4) int' and '__vector(4) float')
    i < p;      // CHECK: :[[@LINE]]:7: error: invalid operands to '<'
    f & f;      // CHECK: :[[@LINE]]:7: error: invalid operands to '&'
    ~f;         // CHECK: :[[@LINE]]:5: error: invalid operand to '~'
    !i;         // CHECK: :[[@LINE]]:5: error: invalid operand to '!'
    i && i;     // CHECK: :[[@LINE]]:7: error: invalid operands to '&&'
    i ? i : i;  // CHECK: :[[@LINE]]:5: error: a condition must be a number or a pointer
    n ? i : u;  // CHECK: :[[@LINE]]:7: error: invalid operands to '?:'
    n += i;     // CHECK: :[[@LINE]]:7: error: invalid operands to '+='
    i + 1.0;    // CHECK: :[[@LINE]]:7: error: invalid operands to '+'
    i + l;      // CHECK: :[[@LINE]]:9: error: this 'long' may not fit the elements of '__vector(4) int'; cast it
    c += 200;   // CHECK: :[[@LINE]]:10: error: this 'int' may not fit
    f * n;      // CHECK: :[[@LINE]]:9: error: this 'int' may not fit
    f * 0.1;    // CHECK: :[[@LINE]]:9: error: this 'double' may not fit
    d == f;     // CHECK: :[[@LINE]]:5: error: this 'double' may not fit
    c = c << 8; // CHECK: :[[@LINE]]:11: warning: the shift count is not less than the width of 'char'
    i = u;      // CHECK: :[[@LINE]]:9: error: assignment cannot convert {{.*}}; a cast would keep the bits
    (Ints)p;    // CHECK: :[[@LINE]]:5: error: cannot cast '__vector(2) int' to '__vector(4) int'
    (double)p;  // CHECK: :[[@LINE]]:5: error: cannot cast
    i[d];       // CHECK: :[[@LINE]]:6: error: an index must be an integer
    (-i)[0] = 1; // CHECK: :[[@LINE]]:9: error: cannot assign to a value that is not an lvalue
    register Ints r;
    &r[0];      // CHECK: :[[@LINE]]:5: error: cannot take the address of a register variable

    __builtin_shuffle(n, i);               // CHECK: :[[@LINE]]:23: error: argument 1 of '__builtin_shuffle' must be a vector
    __builtin_shuffle(i, u, i);            // CHECK: :[[@LINE]]:26: error: argument 2 {{.*}} of the first one's type
    __builtin_shuffle(i, c);               // CHECK: :[[@LINE]]:26: error: argument 2 {{.*}} as many and as wide
    __builtin_shufflevector(i, f, 0);      // CHECK: :[[@LINE]]:32: error: argument 2 {{.*}} of the first one's elements
    __builtin_shufflevector(i, p, 6);      // CHECK: :[[@LINE]]:35: error: argument 3 {{.*}} a constant from -1 to 5
    __builtin_shufflevector(i, p, n);      // CHECK: :[[@LINE]]:35: error: argument 3 {{.*}} a constant from -1 to 5
    __builtin_shufflevector(i, i, 0, 1, 2); // CHECK: :[[@LINE]]:{{.*}} error: '__builtin_shufflevector' has 3 indexes
    __builtin_convertvector(n, Ints);      // CHECK: :[[@LINE]]:29: error: argument 1 {{.*}} must be a vector
    __builtin_convertvector(p, Ints);      // CHECK: :[[@LINE]]:5: error: argument 2 {{.*}} as many elements
}
