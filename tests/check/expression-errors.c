// The constraints on expressions and calls.
// RUN: not lrcc -fsyntax-only %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
struct s { int a, bit : 1; } s, *ps;
struct fixed { const int k; } fixed;
struct unknown *unknown;
struct empty {} *empty;
const int k = 1, *pk;
int i, *p, array[2], two(int, int), dots(int, ...);
long *pl;
double d;
void none(void);

void constants(void) {
    i = 9223372036854775808 > 0; // CHECK: :[[@LINE]]:9: warning: integer constant is too large for 'long long' [-Wimplicitly-unsigned-literal]
    d = 1.0x; // CHECK: :[[@LINE]]:9: error: invalid suffix 'x' on floating constant
    d = 1e999; // CHECK: :[[@LINE]]:9: warning: floating constant exceeds the range of 'double' [-Woverflow]
    (void)u"a" U"b"; // CHECK: :[[@LINE]]:11: error: cannot join string literals of different encodings
    i = 3wbi; // CHECK: :[[@LINE]]:9: error: a complex _BitInt is not supported
}
const char *outside = __func__; // CHECK: :[[@LINE]]:23: warning: '__func__' is used outside a function [-Wpredefined-identifier-outside-function]

void operands(void) {
    register int r;
    *unknown; // CHECK: :[[@LINE]]:5: error: invalid use of incomplete type 'struct unknown'
    s.b; // CHECK: :[[@LINE]]:7: error: 'struct s' has no member named 'b'
    i.a; // CHECK: :[[@LINE]]:7: error: request for member 'a' in 'int', which is not a struct or union
    ps.a; // CHECK: :[[@LINE]]:8: error: 'struct s *' is a pointer; did you mean '->'?
    s->a; // CHECK: :[[@LINE]]:8: error: '->' needs a pointer, not 'struct s'
    &1; // CHECK: :[[@LINE]]:5: error: cannot take the address of a value that is not an lvalue
    &s.bit; // CHECK: :[[@LINE]]:5: error: cannot take the address of a bit-field
    &r; // CHECK: :[[@LINE]]:5: error: cannot take the address of a register variable
    *i; // CHECK: :[[@LINE]]:5: error: invalid operand to '*' (have 'int')
    ~d; // CHECK: :[[@LINE]]:5: error: invalid operand to '~' (have 'double')
    s++; // CHECK: :[[@LINE]]:6: error: invalid operand to '++' (have 'struct s')
    i[i]; // CHECK: :[[@LINE]]:6: error: only an array or a pointer to an object can be indexed, not 'int'
    d % 2; // CHECK: :[[@LINE]]:7: error: invalid operands to '%' (have 'double' and 'int')
    p + p; // CHECK: :[[@LINE]]:7: error: invalid operands to '+' (have 'int *' and 'int *')
    p - pl; // CHECK: :[[@LINE]]:7: error: invalid operands to '-' (have 'int *' and 'long *')
    s && 1; // CHECK: :[[@LINE]]:7: error: invalid operands to '&&' (have 'struct s' and 'int')
    p *= 2; // CHECK: :[[@LINE]]:7: error: invalid operands to '*=' (have 'int *' and 'int')
    1 ? s : 1; // CHECK: :[[@LINE]]:7: error: invalid operands to '?:' (have 'struct s' and 'int')
    unknown + 1; // CHECK: :[[@LINE]]:13: error: arithmetic on 'struct unknown *', which points to an incomplete type
    empty - empty; // CHECK: :[[@LINE]]:11: error: cannot subtract pointers to 'struct empty', which has no size
    sizeof s.bit; // CHECK: :[[@LINE]]:5: error: cannot apply 'sizeof' to a bit-field
    sizeof(struct unknown); // CHECK: :[[@LINE]]:5: error: cannot apply 'sizeof' to incomplete type 'struct unknown'
    _Generic(i, void: 1, default: 2); // CHECK: :[[@LINE]]:17: error: 'void' is not a complete type of fixed size, as _Generic needs
    _Generic(i, int: 1, signed: 2); // CHECK: :[[@LINE]]:25: error: _Generic has two associations for 'int'
    _Generic(i, long: 1); // CHECK: :[[@LINE]]:5: error: _Generic has no association for 'int'
    if (s) {} // CHECK: :[[@LINE]]:9: error: a condition must be a number or a pointer, not 'struct s'
    p == pl; // CHECK: :[[@LINE]]:7: warning: comparison of distinct pointer types 'int *' and 'long *' [-Wcompare-distinct-pointer-types]
    p < 1; // CHECK: :[[@LINE]]:7: warning: comparison mixes a pointer and an integer [-Wpointer-integer-compare]
    1 ? p : pl; // CHECK: :[[@LINE]]:7: warning: conditional expression mixes 'int *' and 'long *' [-Wincompatible-pointer-types]
}

void conversions(void) {
    k = 2; // CHECK: :[[@LINE]]:5: error: cannot assign to a read-only object (of type 'const int')
    1 = 2; // CHECK: :[[@LINE]]:5: error: cannot assign to a value that is not an lvalue (of type 'int')
    (int)i = 2; // CHECK: :[[@LINE]]:5: error: cannot assign to a value that is not an lvalue (of type 'int')
    array = p; // CHECK: :[[@LINE]]:5: error: cannot assign to an array (of type 'int[2]')
    fixed = fixed; // CHECK: :[[@LINE]]:5: error: cannot assign to an object with a read-only member (of type 'struct fixed')
    i = s; // CHECK: :[[@LINE]]:9: error: assignment cannot convert 'struct s' to 'int'
    i = none(); // CHECK: :[[@LINE]]:9: error: assignment cannot convert 'void' to 'int'
    p = d; // CHECK: :[[@LINE]]:9: error: assignment cannot convert 'double' to 'int *'
    p = pl; // CHECK: :[[@LINE]]:9: warning: assignment converts 'long *' to incompatible pointer type 'int *' [-Wincompatible-pointer-types]
    p = pk; // CHECK: :[[@LINE]]:9: warning: assignment discards qualifiers in converting 'const int *' to 'int *' [-Wdiscarded-qualifiers]
    p = 1; // CHECK: :[[@LINE]]:9: warning: assignment converts integer type 'int' to pointer type 'int *' without a cast [-Wint-conversion]
    i = p; // CHECK: :[[@LINE]]:9: warning: assignment converts pointer type 'int *' to integer type 'int' without a cast; follow the pointer with '*' [-Wint-conversion]
    (struct s)1; // CHECK: :[[@LINE]]:5: error: cannot cast 'int' to 'struct s'
    (double)p; // CHECK: :[[@LINE]]:5: error: cannot cast 'int *' to 'double'
}

void calls(void) {
    __builtin_va_list list;
    i(); // CHECK: :[[@LINE]]:5: error: cannot call a value of type 'int'
    two(1); // CHECK: :[[@LINE]]:5: error: too few arguments to 'two': expected 2, have 1
    two(1, 2, 3); // CHECK: :[[@LINE]]:15: error: too many arguments to 'two': expected 2, have 3
    dots(); // CHECK: :[[@LINE]]:5: error: too few arguments to 'dots': expected at least 1, have 0
    two(1, s); // CHECK: :[[@LINE]]:12: error: argument 2 of 'two' cannot convert 'struct s' to 'int'
    dots(1, none()); // CHECK: :[[@LINE]]:13: error: invalid use of incomplete type 'void'
    undeclared(); // CHECK: :[[@LINE]]:5: error: call to undeclared function 'undeclared'
    __builtin_apply(); // CHECK: :[[@LINE]]:5: error: builtin '__builtin_apply' is not supported
    __builtin_isnan(1); // CHECK: :[[@LINE]]:21: error: argument 1 of '__builtin_isnan' must be of a real floating type
    __builtin_add_overflow(1, 2, pk); // CHECK: :[[@LINE]]:34: error: argument 3 of '__builtin_add_overflow' must be a pointer to an integer that can be assigned
    __builtin_frame_address(i); // CHECK: :[[@LINE]]:29: error: argument 1 of '__builtin_frame_address' must be an integer constant
    __atomic_load_n(&d, 0); // CHECK: :[[@LINE]]:21: error: argument 1 of '__atomic_load_n' must be a pointer to an integer or a pointer
    __builtin_va_start(list, i); // CHECK: :[[@LINE]]:5: error: 'va_start' is used in a function without '...'
    __builtin_va_arg(i, int); // CHECK: :[[@LINE]]:22: error: argument 1 of 'va_arg' must be a va_list
    __builtin_va_arg(list, char); // CHECK: :[[@LINE]]:5: warning: an argument of type 'char' is passed through '...' as 'int' [-Wvarargs]
}
