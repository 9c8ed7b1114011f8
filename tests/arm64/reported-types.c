// The sanitizer's library prints the values of a type whose descriptor starts with 1, for floating,
// and its width. A binary128 is a long double only on AArch64.
// RUN: lrcc --target=aarch64-linux-gnu -fsanitize=float-cast-overflow --emit=ir %s | FileCheck %s
// RUN: lrcc --target=x86_64-linux-gnu -fsanitize=float-cast-overflow --emit=ir %s \
// RUN:   | FileCheck %s --check-prefix=X64

// CHECK-DAG: "\01\00\80\00'long double'
// X64-DAG: "\01\00P\00'long double'
long from_long_double(long double number) { return number; }

// CHECK-DAG: "\01\00\80\00'_Float128'
// X64-DAG: "\ff\ff\00\00'_Float128'
long from_binary128(_Float128 number) { return number; }
