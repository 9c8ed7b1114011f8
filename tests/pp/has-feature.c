// __has_feature follows the dialect, and __has_extension says what works in any.
// RUN: lrcc -E -P -std=c99 %s | FileCheck --check-prefixes=CHECK,C99 %s
// RUN: lrcc -E -P %s | FileCheck --check-prefixes=CHECK,C17 %s
__has_feature(c_atomic) __has_extension(__c_atomic__)
// C99: 0 1
// C17: 1 1
__has_feature(gnu_asm_goto_with_outputs) __has_extension(gnu_asm_goto_with_outputs)
// CHECK-NEXT: 0 1
__has_feature(address_sanitizer) __has_feature(tls) __has_cpp_attribute(gnu::cold)
// CHECK-NEXT: 0 1 1
