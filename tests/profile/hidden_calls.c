// Calls of `const` and `pure` functions all count, and a cleanup does not count as its declaration.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for flags in -O0 -O2 '-O2 -g -fexceptions'; do \
// RUN:   rm -f *.gcda && lrcc --coverage --verify-each $flags %s -o hidden_calls && ./hidden_calls && \
// RUN:   gcov -t hidden_calls.gcda | grep -v '// ' | FileCheck --implicit-check-not='###' %s || exit 1; done

// CHECK: {{ }}20:{{.*}}int square(
__attribute__((const, noinline)) int square(int n) { return n * n; }
// CHECK: {{ }}10:{{.*}}int fetch(
__attribute__((pure, noinline)) int fetch(const int *pointer) { return *pointer; }
// CHECK: {{ }}10:{{.*}}void release(
void release(int *pointer) { *pointer = 0; }

int main(int count, char **arguments) {
    int sum = 0;
    for (int i = 0; i < 10; i++) {
        // CHECK: {{ }}10{{\*?}}:{{.*}}int held
        int held __attribute__((cleanup(release))) = i;
        fetch(&held);
        if (i % 2)
            sum++;
        sum += square(count) + square(count);
    }
    return sum != 25;
}
