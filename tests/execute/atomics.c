// Atomic objects and built-in functions, and thread-local objects, under contention.
// RUN: lrcc -O0 --verify-each %s -o %t -pthread && %t
// RUN: lrcc -O2 --verify-each %s -o %t -pthread && %t
#include "Inputs/expect.h"
#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 4, TURNS = 20000 };
static _Atomic int counter;
static _Atomic double total;
static _Atomic unsigned char toggled;
static long by_builtin, under_lock;
static atomic_flag lock = ATOMIC_FLAG_INIT;
static _Thread_local int mine = 5;
static __thread char zeroed[100];

static void *work(void *unused) {
    for (int i = 0; i < TURNS; i++) {
        counter++, total += 0.5, toggled ^= 0x81, mine++;
        __sync_fetch_and_add(&by_builtin, 2);
    }
    while (atomic_flag_test_and_set(&lock))
        continue;
    under_lock += mine + zeroed[99]++;
    atomic_flag_clear(&lock);
    return 0;
}

static void results(void) {
    signed char c = 100;
    EXPECT(__atomic_add_fetch(&c, 100, __ATOMIC_RELAXED) == -56 && __sync_fetch_and_sub(&c, 4) == -56);
    EXPECT(__atomic_fetch_or(&c, 3, __ATOMIC_SEQ_CST) == -60 && __atomic_nand_fetch(&c, 15, 5) == -8);
    EXPECT(__sync_val_compare_and_swap(&c, -8, 1) == -8 && !__sync_bool_compare_and_swap(&c, 0, 2));
    _Atomic long value = 7;
    long expected = 6;
    EXPECT(!atomic_compare_exchange_strong(&value, &expected, 8) && expected == 7);
    EXPECT(atomic_compare_exchange_strong(&value, &expected, 8) && atomic_exchange(&value, 9) == 8);
    atomic_store_explicit(&value, 3, memory_order_release);
    atomic_thread_fence(memory_order_seq_cst);
    EXPECT((value *= 5) == 15 && value-- == 15 && (value -= 4) == 10 && atomic_load(&value) == 10);

    int array[4], *_Atomic pointer = array;
    EXPECT(pointer++ == array && (pointer += 2) == array + 3);
    struct Pair { short a, b; } pair = {1, 2};
    _Atomic struct Pair shared;
    shared = pair, pair.b = 0, pair = shared;
    EXPECT(pair.b == 2);
}

/* A declared one is a function, as configure scripts that look for libatomic assume. */
char __atomic_fetch_add_8(void);
_Static_assert(sizeof __atomic_fetch_add_8() == 1, "");

/* With a size in the name, the pointer's type does not count. */
static void sized_names(void) {
    int word = 0x1ff, expected = 0x100;
    long other = -1;
    EXPECT(__sync_fetch_and_add_1(&word, 1) == 0xff && word == 0x100);
    EXPECT(__atomic_compare_exchange_4((void *)&word, &expected, -1, 0, 5, 5) && word == -1);
    EXPECT(__atomic_load_4(&word, 5) > 0 && sizeof __atomic_load_2(&word, 5) == 2);
    EXPECT(__atomic_add_fetch_8(&other, 3, 5) == 2 && __sync_bool_compare_and_swap_8(&other, 2, 7));
    EXPECT(other == 7 && sizeof __atomic_load_16(&other, 5) == 16);
    EXPECT(__has_builtin(__atomic_store_8) && !__has_builtin(__atomic_store_3));
    EXPECT(!__has_builtin(__sync_synchronize_4) && !__has_builtin(__atomic_4));
}

int main(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], 0, work, 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], 0);
    EXPECT(counter == 80000 && total == 40000 && toggled == 0 && by_builtin == 160000);
    EXPECT(under_lock == THREADS * (TURNS + 5) && mine == 5);
    results();
    sized_names();
}
