// A poisoned name is caught also when ## makes it.
// RUN: not lrcc -E %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=error: %s
#define JOIN(a, b) a##b
#pragma GCC poison gets
JOIN(get, c)
JOIN(get, s) // CHECK: :[[@LINE]]:6: error: {{.*}}'gets'
