// An attribute on a jump is not ignored in silence.
// RUN: lrcc -O2 %s -o %t 2>&1 | FileCheck %s
// RUN: %t

static int down(int count) {
    if (count)
        // CHECK: :[[@LINE+1]]:{{.*}} warning: unknown attribute 'musttail' is ignored
        __attribute__((musttail)) return down(count - 1);
    else
        return 0;
}

int main(void) { return down(3); }
