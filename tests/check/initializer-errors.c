// The constraints on initializers.
// RUN: not lrcc -fsyntax-only -Wno-div-by-zero %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
int n, f(void);
struct point { int x, y; };
struct tail { int count, items[]; };
_Thread_local int each;

int variable = n; // CHECK: :[[@LINE]]:16: error: initializer element is not constant
int call = f(); // CHECK: :[[@LINE]]:12: error: initializer element is not constant
int by_zero = 1 / 0; // CHECK: :[[@LINE]]:17: error: initializer element is not constant
int cut_address = (int)(long)&n; // CHECK: :[[@LINE]]:19: error: initializer element is not constant
int *thread_address = &each; // CHECK: :[[@LINE]]:23: error: initializer element is not constant
int array[2] = 1; // CHECK: :[[@LINE]]:16: error: an array must be initialized with a list in braces, or a string literal
int wide[] = "text"; // CHECK: :[[@LINE]]:14: error: cannot initialize 'int[]' with a string of type 'char[5]'
char text[2] = "abc"; // CHECK: :[[@LINE]]:16: warning: the string is too long for 'char[2]' [-Wexcess-initializers]
int excess[1] = {1, 2}; // CHECK: :[[@LINE]]:21: warning: excess element in the initializer of 'int[1]' [-Wexcess-initializers]
struct point no_member = {.z = 1}; // CHECK: :[[@LINE]]:28: error: 'struct point' has no member named 'z'
struct point not_array = {[0] = 1}; // CHECK: :[[@LINE]]:27: error: an array designator cannot apply to 'struct point'
int beyond[2] = {[2] = 1}; // CHECK: :[[@LINE]]:19: error: the designator names no elements of 'int[2]'
int backward[4] = {[3 ... 1] = 1}; // CHECK: :[[@LINE]]:21: error: the designator names no elements of 'int[4]'
int not_constant[2] = {[n] = 1}; // CHECK: :[[@LINE]]:25: error: an array designator must be an integer constant
struct point scalar = 1; // CHECK: :[[@LINE]]:23: error: initialization cannot convert 'int' to 'struct point'
struct tail tails[] = {{1, {2}}}; // CHECK: :[[@LINE]]:28: error: a flexible array member can be initialized only at the end of a static object
struct unknown incomplete = {1}; // CHECK: :[[@LINE]]:16: error: cannot initialize 'incomplete': its type 'struct unknown' is incomplete

char vast[1L << 40] = {[0 ... 1L << 39] = 0}; // CHECK: :[[@LINE]]:24: error: the ranges in one initializer may fill at most 16777216 elements

void locals(void) {
    int automatic;
    static int *address = &automatic; // CHECK: :[[@LINE]]:27: error: initializer element is not constant
    struct tail tail = {1, {2}}; // CHECK: :[[@LINE]]:28: error: a flexible array member can be initialized only at the end of a static object
}

// An object can be read only if it will always hold what its initializer says, and only within it.
const int row[2] = {1, 2}, weak_row[2] __attribute__((weak)) = {1, 2};
const volatile int volatile_row[2] = {1, 2};
extern const int outside_row[2];
const union { const char *text; int half; double number; } punned = {"text"};
int past_end = row[2]; // CHECK: :[[@LINE]]:19: error: initializer element is not constant
int from_weak = weak_row[0]; // CHECK: :[[@LINE]]:25: error: initializer element is not constant
int from_volatile = volatile_row[0]; // CHECK: :[[@LINE]]:33: error: initializer element is not constant
int from_outside = outside_row[0]; // CHECK: :[[@LINE]]:31: error: initializer element is not constant
int half_address = punned.half; // CHECK: :[[@LINE]]:27: error: initializer element is not constant
double address_as_number = punned.number; // CHECK: :[[@LINE]]:35: error: initializer element is not constant
double no_root = __builtin_sqrt(-1); // CHECK: :[[@LINE]]:18: error: initializer element is not constant
enum { NOT_ISO = row[0] }; // CHECK: :[[@LINE]]:21: error: {{.*}} integer constant
void declared_function(void);
__typeof__(row[0]) declared_function; // CHECK: :[[@LINE]]:20: error: 'declared_function' {{.*}} kind
