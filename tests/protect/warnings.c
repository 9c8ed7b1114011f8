// glibc calls a checking function by two names, of which one has the attribute `warning`.
// RUN: lrcc -O2 -D_FORTIFY_SOURCE=2 -Werror -S %s -o - | FileCheck %s
// RUN: lrcc -O2 -D_FORTIFY_SOURCE=3 -Werror -S %s -o - | FileCheck %s
// RUN: lrcc -O2 -D_FORTIFY_SOURCE=2 -DFAULTY -S %s -o %t 2>&1 \
// RUN:   | FileCheck --check-prefix=FAULTY --implicit-check-not=Wattribute %s
#include <stdio.h>
#include <unistd.h>

char buffer[64];

// CHECK: __read_chk
long some(int count) { return read(0, buffer, count); }

// CHECK: __fgets_chk
char *line(int count) { return fgets(buffer, count, stdin); }

#ifdef FAULTY
// FAULTY: :[[@LINE+1]]:{{.*}} warning: {{.*}}read called with bigger length{{.*}}
long too_much(void) { return read(0, buffer, 65); }
#endif
