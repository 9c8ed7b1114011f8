// RUN: not lrcc -E %s 2>&1 | FileCheck --implicit-check-not=error: %s
// CHECK: :[[@LINE+1]]:8: error: expected a macro name in #define
#define
// CHECK: :[[@LINE+1]]:9: error: expected a macro name in #define
#define 3
// CHECK: :[[@LINE+1]]:8: error: 'defined' cannot be used as a macro name
#undef defined
// CHECK: :[[@LINE+1]]:14: error: duplicate macro parameter 'x'
#define a(x, x)
// CHECK: :[[@LINE+1]]:13: error: expected a parameter name
#define b(x,)
// CHECK: :[[@LINE+1]]:14: error: expected ')' in macro parameter list
#define c(..., x)
// CHECK: :[[@LINE+1]]:12: error: expected ')'
#define d(x
// CHECK: :[[@LINE+1]]:14: error: '#' is not followed by a macro parameter
#define e(x) #y
// CHECK: :[[@LINE+1]]:11: error: '##' cannot appear at either end
#define f ## x
// CHECK: :[[@LINE+1]]:29: error: '##' cannot appear at either end
#define g(...) __VA_OPT__(a ##)
// CHECK: :[[@LINE+1]]:27: error: __VA_OPT__ cannot appear inside
#define h(...) __VA_OPT__(__VA_OPT__())
// CHECK: :[[@LINE+1]]:28: error: expected ')' in __VA_OPT__
#define i(...) __VA_OPT__(a
#define join(a, b) a ## b
// CHECK: :[[@LINE+1]]:1: error: pasting '+' and '-' does not give
join(+, -)
// CHECK: :[[@LINE+1]]:1: error: pasting '/' and '*' does not give
join(/, *)
// CHECK: :[[@LINE+1]]:1: error: macro 'join' takes 2 arguments, but is given 1
join(1)
// CHECK: :[[@LINE+1]]:4: error: expected a value in #if
#if
// CHECK: :[[@LINE+1]]:9: error: expected ')' in #if
#elif (1
// CHECK: :[[@LINE+1]]:9: error: expected an operator in #if
#elif 1 2
// CHECK: :[[@LINE+1]]:7: error: expected an integer constant
#elif 1.5
// CHECK: :[[@LINE+1]]:9: error: division by zero in #if
#elif 1 / 0
// CHECK: :[[@LINE+1]]:14: error: expected a macro name after 'defined'
#elif defined
#else
// CHECK: :[[@LINE+1]]:2: error: #else after #else
#else
#endif
// CHECK: :[[@LINE+1]]:2: error: #endif without #if
#endif
// CHECK: :[[@LINE+1]]:10: error: expected "FILENAME" or <FILENAME>
#include nothing
// CHECK: :[[@LINE+1]]:10: error: expected "FILENAME" or <FILENAME>
#include <open
// CHECK: :[[@LINE+1]]:7: error: expected a line number
#line 0x10
// CHECK: :[[@LINE+1]]:2: error: invalid preprocessing directive #frobnicate
#frobnicate
// CHECK: :[[@LINE+1]]:2: error: #assert is not supported
#assert a(b)
// CHECK: :[[@LINE+1]]:2: error: #error it's wrong
#error it's wrong
// CHECK: :[[@LINE+1]]:9: error: expected a string literal in _Pragma
_Pragma(1)
// CHECK: :[[@LINE+1]]:1: error: unterminated argument list for macro 'join'
join(1,
