// RUN: lrcc %s -o %t && %t | FileCheck %s
#include <stdatomic.h>
#include <stdio.h>

int main(void) {
    atomic_int number = ATOMIC_VAR_INIT(5);
    int before = atomic_fetch_add(&number, 2);
    int swapped = atomic_exchange(&number, 9);
    int expected = 1;
    int failed = atomic_compare_exchange_strong(&number, &expected, 3);
    int passed = atomic_compare_exchange_strong(&number, &expected, 3);
    printf("%d %d %d %d %d %d\n", before, swapped, failed, expected, passed, atomic_load(&number));
    // CHECK: 5 7 0 9 1 3

    _Atomic double real;
    atomic_init(&real, 1.5);
    atomic_store_explicit(&real, atomic_load(&real) * 2, memory_order_release);
    atomic_thread_fence(memory_order_seq_cst);
    printf("%g %d\n", atomic_load(&real), atomic_is_lock_free(&real)); // CHECK: 3 1

    atomic_flag flag = ATOMIC_FLAG_INIT;
    int first = atomic_flag_test_and_set(&flag);
    int second = atomic_flag_test_and_set(&flag);
    atomic_flag_clear(&flag);
    printf("%d %d %d\n", first, second, atomic_flag_test_and_set(&flag)); // CHECK: 0 1 0
}
