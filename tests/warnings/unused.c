// RUN: lrcc -fsyntax-only -Wall -Wextra %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=warning: %s
// RUN: lrcc -fsyntax-only -Werror %s
int call(int);
__attribute__((warn_unused_result)) int must_use(void);
#define IGNORE(x) x + 0

int locals(int used, int idle, int stored, __attribute__((unused)) int excused) {
    // CHECK: :[[@LINE-1]]:26: warning: unused parameter 'idle' [-Wunused-parameter]
    // CHECK: :[[@LINE-2]]:36: warning: parameter 'stored' is set but not used
    int never; // CHECK: :[[@LINE]]:9: warning: unused variable 'never' [-Wunused-variable]
    int set[2]; // CHECK: :[[@LINE]]:9: warning: variable 'set' is set but not used
    typedef int Idle; // CHECK: :[[@LINE]]:17: warning: unused typedef 'Idle'
    int measured, chained, voided, counted = 0, *through = &used;
    stored = 1;
    set[0] = 1;
    set[1] = 2;
    measured = sizeof measured;
    call(chained = 1);
    (void)voided;
    counted++;
    through[0] = 1;
    return used;
}

void statements(int a, int *p, volatile int *port) {
    a == 1; // CHECK: :[[@LINE]]:7: warning: the value of this expression is not used
    *p++;   // CHECK: :[[@LINE]]:5: warning: the value of this expression is not used
    call;   // CHECK: :[[@LINE]]:5: warning: the value of this expression is not used
    *port;
    a && call(a);
    IGNORE(a);
    call(({ must_use(); }));
idle: // CHECK: :[[@LINE]]:1: warning: unused label 'idle' [-Wunused-label]
    call(1);
excused: __attribute__((unused));
}

static int lonely;           // CHECK: :[[@LINE]]:12: warning: unused variable 'lonely'
static const int fixed = 1;  // CHECK: :[[@LINE]]:18: warning: unused variable 'fixed'
static void helper(void);
static void helper(void) {}  // CHECK: :[[@LINE]]:13: warning: unused function 'helper'
static inline void tool(void) {}
static void target(void) {}
void other_name(void) __attribute__((alias("target")));
__attribute__((constructor)) static void start(void) {}
