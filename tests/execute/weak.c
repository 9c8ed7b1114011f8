// #pragma weak, and the weakref and ifunc attributes.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -O2 -static %s -o %t && %t
// RUN: lrcc -c %s -o %t.o && nm %t.o | FileCheck %s
// CHECK-DAG: w absent_data
// CHECK-DAG: W undeclared
// CHECK-DAG: W declared_later
// CHECK-DAG: T answer
// CHECK-DAG: i chosen
#include "Inputs/expect.h"

#pragma weak absent_function
void absent_function(void);
extern int absent_data;
#pragma weak absent_data
#pragma weak undeclared = answer
#pragma weak declared_later = answer
int declared_later(void);

static int missing(void) __attribute__((weakref("nowhere")));
static int missing_data __attribute__((weakref, alias("nowhere_data")));
static int present(void) __attribute__((weakref("answer")));

static int early(void) {
    return present ? present() : 0;
}

int answer(void) {
    return 42;
}

static int (*choose(void))(void) {
    return answer;
}
int chosen(void) __attribute__((ifunc("choose")));
static int own_choice(void) __attribute__((ifunc("choose")));

int main(void) {
    EXPECT(!absent_function && !&absent_data && !missing && !&missing_data);
    EXPECT(declared_later() == 42 && early() == 42);
    int (*volatile pointer)(void) = own_choice;
    EXPECT(chosen() == 42 && own_choice() == 42 && pointer() == 42);
}
