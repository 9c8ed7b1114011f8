// RUN: lrcc --emit=tokens %s | FileCheck --check-prefix=TOKENS --implicit-check-not=typedef %s
// RUN: lrcc --emit=tokens --with-headers %s | FileCheck --check-prefix=HEADERS %s
// RUN: lrcc --emit=ir %s | FileCheck --check-prefix=BOTH %s
// RUN: lrcc --emit=opt -O2 --function=second %s | FileCheck --check-prefix=ONE --implicit-check-not=first %s
// RUN: not lrcc --emit=ir --function=third %s 2>&1 | FileCheck --check-prefix=NONE %s
#include <stddef.h>
#define SIX 6
int first(void) { return SIX; }
int second(void) { return first() * 7; }

// TOKENS: emit.c:8:26 number 6
// HEADERS: stddef.h:{{[0-9]+}}:1 keyword typedef
// BOTH: first
// BOTH: second
// BOTH: call
// ONE: second
// ONE: return 42
// NONE: lrcc: error: --function=third: no such function to show
