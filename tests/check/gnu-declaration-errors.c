// What GNU C's address spaces and rarer declarations do not allow.
// RUN: not x86_64-linux-gnu-lrcc -fsyntax-only -w -fno-diagnostics-show-caret %s 2>&1 | FileCheck --implicit-check-not=error: %s
void slip(int a; int b);      // CHECK: :[[@LINE]]:15: error: parameter 'a' has only a forward declaration
void other(int a; long a);    // CHECK: :[[@LINE]]:24: error: conflicting types for 'a'
void twice(int a; int a, int a); // CHECK: :[[@LINE]]:30: error: redeclaration of 'a'

int taken;
void hidden(int (*pointer)(void)) {
    __typeof__(*pointer) taken; // CHECK: :[[@LINE]]:26: error: 'taken' redeclared as a different kind
}

int __seg_fs __seg_gs *both;         // CHECK: :[[@LINE]]:1: error: '__seg_fs __seg_gs' cannot apply
_Atomic int __seg_gs *atomic;        // CHECK: :[[@LINE]]:1: error: '_Atomic __seg_gs' cannot apply
struct far { int __seg_gs member; }; // CHECK: :[[@LINE]]:27: error: a member cannot be in the address space '__seg_gs'
void parameter(int __seg_fs value);  // CHECK: :[[@LINE]]:29: error: a parameter cannot be in
void spaces(int __seg_gs *far, int *near) {
    int __seg_gs local;   // CHECK: :[[@LINE]]:18: error: an automatic or thread-local variable cannot be in
    near = far;           // CHECK: :[[@LINE]]:12: error: assignment cannot convert '__seg_gs int *' to 'int *'
    (void)(near == far);  // CHECK: :[[@LINE]]:17: error: 'int' and '__seg_gs int' are in different address spaces
    (void)(near - far);   // CHECK: :[[@LINE]]:17: error: {{.*}} different address spaces
    (void)(*near ? near : far); // CHECK: :[[@LINE]]:18: error: {{.*}} different address spaces
    __atomic_load_n(far, 0);    // CHECK: :[[@LINE]]:{{.*}} error:
    near = (int *)far, far = 0, (void)(far == (void *)0);
}

int length;
struct global { int list[length]; }; // CHECK: :[[@LINE]]:21: error: 'list' cannot have an array length that is not constant
void sized(int n) {
    struct text { char letters[n]; int last; };
    static struct text kept;   // CHECK: :[[@LINE]]:24: error: 'kept' cannot have an array length
    struct text given = {"a"}; // CHECK: :[[@LINE]]:17: error: cannot initialize 'given': its size is not constant
    _Atomic struct text *whole; // CHECK: :[[@LINE]]:5: error: '_Atomic' cannot apply
    enum { LAST = __builtin_offsetof(struct text, last) }; // CHECK: :[[@LINE]]:{{.*}} error:
}
void jump(int n) {
    goto past; // CHECK: :[[@LINE]]:5: error: cannot jump into the scope of a variably modified type
    struct text { char letters[n]; };
past:;
}

register long valued __asm__("r12") = 1; // CHECK: :[[@LINE]]:15: error: 'valued' cannot be in a register for the whole file: it has an initializer
register double real __asm__("r13");     // CHECK: :[[@LINE]]:17: error: {{.*}} its type is no plain integer
register long lost __asm__("rax");       // CHECK: :[[@LINE]]:15: error: {{.*}} those that calls preserve
register long odd __asm__("r99");        // CHECK: :[[@LINE]]:15: error: unknown register name 'r99'
register char *stack __asm__("rsp");
register long pinned __asm__("r14");
void registers(void) {
    stack += 8;     // CHECK: :[[@LINE]]:11: error: setting a register variable in rsp is not supported
    (void)&pinned;  // CHECK: :[[@LINE]]:11: error: {{.*}}a register variable
}

void far_list(__seg_gs __builtin_va_list *list, ...) {
    __builtin_va_start(*list, list); // CHECK: :[[@LINE]]:{{.*}} error: {{.*}} must be a va_list
    __builtin_va_arg(*list, int);    // CHECK: :[[@LINE]]:{{.*}} error: {{.*}} must be a va_list
}

void heads(int n) {
    void prototype(int (*row)[({ n; })]);
    void definition(int (*row)[({ return; n; })]) { ({ n; }); } // CHECK: :[[@LINE]]:32: error: a statement expression is not allowed among the parameters of a nested function
}
