// Virtual registers keep their variables' names through SSA form, inlining, coalescing and splitting.
// RUN: x86_64-linux-gnu-lrcc --emit=intervals -O2 --function=total %s | FileCheck %s
void report(long);

static long scaled(long item, long factor) {
    long product = item * factor;
    report(product);
    return product;
}

long total(const long *items, long count) {
    long sum = 0;
    while (count--)
        sum += scaled(items[count], count);
    return sum;
}

// CHECK: interval  variable
// CHECK-DAG: %v{{[0-9]+}} items %r
// CHECK-DAG: %v{{[0-9]+}} count{{(/factor)?}} %r
// CHECK-DAG: %v{{[0-9]+}} sum %r
// CHECK-DAG: %v{{[0-9]+}} {{(item/)?}}product{{(/item)?}} %r
