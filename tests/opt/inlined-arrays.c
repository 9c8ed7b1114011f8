// An inlined array is still marked as one, so that the stack protector puts it next to the canary.
// RUN: lrcc -O2 -fstack-protector-strong --emit=opt %s | FileCheck %s
void read_into(char *);

static void helper(void) {
    char buffer[32];
    read_into(buffer);
}

// CHECK-LABEL: function @caller
// CHECK:         slot buffer {{.*}}array
void caller(void) { helper(); }
