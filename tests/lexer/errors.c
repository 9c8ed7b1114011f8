// RUN: not lrcc --emit=tokens %s 2>&1 | grep -v "^ " | FileCheck --implicit-check-not=error: %s

@ // CHECK: :[[@LINE]]:1: error: stray '@' in program
a # b // CHECK: :[[@LINE]]:3: error: stray '#' in program
x \u00 // CHECK: :[[@LINE]]:3: error: stray '\' in program
a → b // CHECK: :[[@LINE]]:3: error: stray character '→' (U+2192) in program
1 − 1 // CHECK: :[[@LINE]]:3: error: character '−' (U+2212) looks like '-', but is not
“a @ b” // CHECK: :[[@LINE]]:1: error: character '“' (U+201C) looks like '"', but is not
// CHECK: :[[@LINE+1]]:5: error: missing terminating " character
s = "open;
// CHECK: :[[@LINE+1]]:5: error: invalid digit '8' in octal constant
#if 018
// CHECK: :[[@LINE+1]]:7: error: invalid suffix 'lL' on integer constant
#elif 1lL
// CHECK: :[[@LINE+1]]:7: error: integer constant is too large
#elif 18446744073709551616
// CHECK: :[[@LINE+1]]:7: error: floating constant has no digits in its exponent
#elif 1e+
// CHECK: :[[@LINE+1]]:7: error: floating constant in hexadecimal needs an exponent
#elif 0x1.8
// CHECK: :[[@LINE+1]]:7: error: empty character constant
#elif ''
// CHECK: :[[@LINE+1]]:7: error: \x used with no following hex digits
#elif '\x'
// CHECK: :[[@LINE+1]]:7: error: '\ud800' is not a valid universal character name
#elif L'\ud800'
#endif
// CHECK: :[[@LINE+1]]:1: fatal error: unterminated comment
/* open
