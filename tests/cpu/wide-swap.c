// With -mcx16, the __sync builtins on 16 bytes are atomic, and need no libatomic.
// RUN: for level in -O0 -O2; do lrcc $level -mcx16 -pthread --verify-each --run %s || exit 1; done
#include <pthread.h>
#ifndef __GCC_HAVE_SYNC_COMPARE_AND_SWAP_16
#error
#endif
#define BOTH(n) ((__int128)(n) << 64 | (n))
static __int128 shared;

static void *count(void *unused) {
    for (int i = 0; i < 20000; i++)
        __sync_fetch_and_add(&shared, BOTH(1));
    return unused;
}

int main(void) {
    if (!__builtin_cpu_supports("cmpxchg16b"))
        return 0;
    pthread_t thread;
    pthread_create(&thread, 0, count, 0);
    count(0);
    pthread_join(thread, 0);
    if (__sync_bool_compare_and_swap(&shared, 40000, 1) ||
        __sync_val_compare_and_swap(&shared, 0, 1) != BOTH(40000) ||
        !__sync_bool_compare_and_swap(&shared, BOTH(40000), BOTH(6)) ||
        __sync_xor_and_fetch(&shared, BOTH(3)) != BOTH(5) ||
        __sync_lock_test_and_set(&shared, BOTH(9)) != BOTH(5) || shared != BOTH(9))
        return 1;
    __sync_lock_release(&shared);
    return shared != 0;
}
