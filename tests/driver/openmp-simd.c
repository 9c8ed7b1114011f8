// Under -fopenmp-simd a loop may run an iteration at a time, unless its clauses ask for more.
// RUN: lrcc -O2 -Wall -Werror -fopenmp-simd %s -o %t && %t
// RUN: not lrcc -fopenmp-simd -DCOPIES -fsyntax-only %s 2>&1 | \
// RUN:     FileCheck --implicit-check-not=error: %s
// RUN: lrcc -fopenmp-simd -fno-openmp-simd -DCOPIES -fsyntax-only %s
#ifdef _OPENMP
#error "only -fopenmp defines this"
#endif

#ifdef COPIES
// CHECK: :[[@LINE+1]]:{{.*}} error: '#pragma omp declare simd' is not supported
#pragma omp declare simd
int twice(int number) {
    int sum = 0, copy = 0;
// CHECK: :[[@LINE+1]]:{{.*}} error: '#pragma omp simd private(copy)' is not supported
#pragma omp simd private(copy)
    for (int i = 0; i < 2; i++)
        copy = number;
#pragma omp parallel for private(copy)
    for (int i = 0; i < 2; i++)
        sum += copy = number;
    return sum;
}
#endif

int main(void) {
    int sum = 0;
#pragma omp simd safelen(8) reduction(+ : sum)
    for (int i = 0; i < 100; i++)
        sum += i;
    return sum != 4950;
}
