// The constraints on specifiers, declarators, members and redeclarations.
// RUN: not lrcc -fsyntax-only %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
int n;
static implicit; // CHECK: :[[@LINE]]:1: warning: type defaults to 'int' [-Wimplicit-int]
short float a; // CHECK: :[[@LINE]]:1: error: 'short float' is not a type
unsigned _Bool b; // CHECK: :[[@LINE]]:1: error: '_Bool unsigned' is not a type
long long long c; // CHECK: :[[@LINE]]:1: error: 'long' appears too often
static extern int d; // CHECK: :[[@LINE]]:1: error: 'extern static' is more than one storage class
register int e; // CHECK: :[[@LINE]]:1: error: 'register' is not allowed here
void f(static int); // CHECK: :[[@LINE]]:8: error: 'static' is not allowed here
restrict int g; // CHECK: :[[@LINE]]:1: error: 'restrict' cannot apply to 'int'
typedef int Pair[2];
_Atomic Pair h; // CHECK: :[[@LINE]]:1: error: '_Atomic' cannot apply to 'int[2]'
_Decimal32 i; // CHECK: :[[@LINE]]:1: error: an _Imaginary or decimal floating type is not supported
int; // CHECK: :[[@LINE]]:1: warning: declaration does not declare anything [-Wempty-declaration]

int j __attribute__((no_such_thing)); // CHECK: :[[@LINE]]:22: warning: unknown attribute 'no_such_thing' is ignored [-Wattributes]
void k(void) __attribute__((interrupt)); // CHECK: :[[@LINE]]:29: error: attribute 'interrupt' is not supported
int l __attribute__((aligned(3))); // CHECK: :[[@LINE]]:22: error: 'aligned' needs a power of two, up to 2 to the 28th
int m __attribute__((section(1))); // CHECK: :[[@LINE]]:30: error: the argument of this attribute must be a plain string literal
float o __attribute__((mode(SI))); // CHECK: :[[@LINE]]:7: error: this 'mode' cannot apply to 'float'
static int p __attribute__((weak)); // CHECK: :[[@LINE]]:12: error: attribute 'weak' is only for something with external linkage
int q __asm__("one"), q __asm__("other"); // CHECK: :[[@LINE]]:23: error: the asm label was already given as 'one'
typedef _Alignas(8) int r; // CHECK: :[[@LINE]]:25: error: '_Alignas' cannot apply to a typedef
_Alignas(1) int s; // CHECK: :[[@LINE]]:17: error: '_Alignas' cannot reduce the alignment of 'int'

struct members {
    int a, a; // CHECK: :[[@LINE]]:12: error: duplicate member 'a'
    struct { int a; }; // CHECK: :[[@LINE]]:5: error: duplicate member 'a'
    int method(void); // CHECK: :[[@LINE]]:9: error: member 'method' is declared as a function
    struct members self; // CHECK: :[[@LINE]]:20: error: 'self' has incomplete type 'struct members'
    float real : 3; // CHECK: :[[@LINE]]:11: error: bit-field 'real' cannot have type 'float'
    int wide : 33; // CHECK: :[[@LINE]]:16: error: the width of bit-field 'wide' must be from 1 to 32
    int zero : 0; // CHECK: :[[@LINE]]:16: error: the width of bit-field 'zero' must be from 1 to 32
    int varies : n; // CHECK: :[[@LINE]]:18: error: the width of a bit-field must be an integer constant
    int variable[n]; // CHECK: :[[@LINE]]:9: error: 'variable' cannot have an array length that is not constant
};
struct early { int first[], second; }; // CHECK: :[[@LINE]]:20: error: flexible array member 'first' must come last in a struct, after another member
struct huge { char a[1L << 62], b[1L << 62]; }; // CHECK: :[[@LINE]]:8: error: 'struct huge' is too large
enum { LARGEST = 2147483647, BEYOND }; // CHECK: :[[@LINE]]:30: error: the value of enumerator 'BEYOND' does not fit in 'int'
enum { VARIES = n }; // CHECK: :[[@LINE]]:17: error: the value of an enumerator must be an integer constant
enum real : float { X }; // CHECK: :[[@LINE]]:13: error: 'float' cannot be the underlying type of 'enum real'

int negative[-1]; // CHECK: :[[@LINE]]:14: error: the length of array 'negative' is negative
int fraction[1.5]; // CHECK: :[[@LINE]]:14: error: the length of array 'fraction' is not an integer
int vast[1L << 62]; // CHECK: :[[@LINE]]:13: error: the length of array 'vast' is too large
int file_scope[n]; // CHECK: :[[@LINE]]:5: error: 'file_scope' cannot have an array length that is not constant
void voids[2]; // CHECK: :[[@LINE]]:11: error: an array cannot have elements of type 'void', which is incomplete
int functions[2](void); // CHECK: :[[@LINE]]:14: error: an array cannot have elements of type 'int(void)', which is a function
int qualified[const 2]; // CHECK: :[[@LINE]]:14: error: a qualifier or 'static' is not allowed in these brackets
void star(int a[*]) {} // CHECK: :[[@LINE]]:16: error: '*' is not allowed in these brackets
int returns_array(void)[2]; // CHECK: :[[@LINE]]:18: error: a function cannot return 'int[2]'
void void_parameter(int, void); // CHECK: :[[@LINE]]:26: error: 'void' must stand alone as a parameter list
void only_dots(...); // CHECK: :[[@LINE]]:15: error: before C23, '...' must follow a parameter
void names(x, y); // CHECK: :[[@LINE]]:11: warning: parameter names without types in a function declaration [-Wdeclaration-missing-parameter-type]

_Static_assert(sizeof(int) == 2, "int is short"); // CHECK: :[[@LINE]]:1: error: static assertion failed: int is short
long n; // CHECK: :[[@LINE]]:6: error: conflicting types for 'n': 'long' here, but 'int' before
int once = 1, once = 2; // CHECK: :[[@LINE]]:15: error: redefinition of 'once'
void body(void) {} void body(void) {} // CHECK: :[[@LINE]]:25: error: redefinition of 'body'
int old(x) char x; { return x; }
int old(char); // CHECK: :[[@LINE]]:5: error: conflicting types for 'old': 'int(char)' here, but 'int()' before
int prototyped(int, int);
int prototyped(x) int x; { return x; } // CHECK: :[[@LINE]]:5: error: conflicting types for 'prototyped': 'int(int)' here, but 'int(int, int)' before
inline int variable; // CHECK: :[[@LINE]]:12: warning: 'variable' is not a function, so it cannot be 'inline' or '_Noreturn' [-Wfunction-specifier-ignored]
__auto_type uninitialized; // CHECK: :[[@LINE]]:13: error: to have its type inferred, 'uninitialized' must stand alone and be given one expression

void locals(void) {
    struct nothing object; // CHECK: :[[@LINE]]:20: error: 'object' has incomplete type 'struct nothing'
    static int sized[n]; // CHECK: :[[@LINE]]:16: error: 'sized' cannot have an array length that is not constant
    _Thread_local int each; // CHECK: :[[@LINE]]:23: error: thread-local 'each' must also be 'static' or 'extern'
    extern int given = 1; // CHECK: :[[@LINE]]:16: error: cannot initialize 'given': it is 'extern' in a block
    typedef int Given = 1; // CHECK: :[[@LINE]]:17: error: cannot initialize 'Given': it is not an object
    int variable[n] = {0}; // CHECK: :[[@LINE]]:9: error: cannot initialize 'variable': it is a variable length array
}
void storage(void) { static int inner(void); } // CHECK: :[[@LINE]]:33: error: function 'inner' cannot be 'static' here

int tentative[]; // CHECK: :[[@LINE]]:5: warning: array 'tentative' is assumed to have one element [-Wtentative-definition-array]
struct never never; // CHECK: :[[@LINE]]:14: error: 'never' has incomplete type 'struct never'
