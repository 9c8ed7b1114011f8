// <stdio.h> takes from <stddef.h> and <stdarg.h> only the names that it is allowed to declare.
// RUN: lrcc -std=c99 -E -P %s | FileCheck %s
#include <stdio.h>
first: offsetof(a, b) va_end(c) NULL
#include <stdarg.h>
#include <stddef.h>
second: offsetof(a, b) va_end(c)

// CHECK-NOT: ptrdiff_t
// CHECK: typedef long unsigned int size_t;
// CHECK-NOT: {{ptrdiff_t| va_list}}
// CHECK: first: offsetof(a, b) va_end(c) ((void *)0)
// CHECK: typedef __gnuc_va_list va_list;
// CHECK-NOT: size_t;
// CHECK: typedef long int ptrdiff_t;
// CHECK: second: __builtin_offsetof(a, b) __builtin_va_end(c)
