// Atomic objects that no instruction can move go through libatomic, as with gcc.
// RUN: lrcc -O0 --verify-each -pthread %s -latomic -o %t && %t
// RUN: lrcc -O2 --verify-each -pthread %s -latomic -o %t && %t
#include "Inputs/expect.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 3, TURNS = 5000 };

typedef struct {
    long a, b, c;
} Triple;
typedef struct {
    char bytes[3];
} Odd;

static _Atomic Triple triple;
static _Atomic __int128 wide = (__int128)1 << 64;
static _Atomic long double real;
static unsigned __int128 plain;

static void *work(void *unused) {
    for (int turn = 0; turn < TURNS; turn++) {
        Triple old = triple;
        do
            EXPECT(old.b == 2 * old.a && old.c == -old.a);
        while (!atomic_compare_exchange_weak(&triple, &old,
                                             ((Triple){old.a + 1, old.b + 2, old.c - 1})));
        wide--;
        real += 0.5;
        __atomic_fetch_add(&plain, (__int128)1 << 63, __ATOMIC_RELAXED);
    }
    return unused;
}

int main(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    enum { ALL = THREADS * TURNS };
    EXPECT(atomic_load(&triple).a == ALL && wide == ((__int128)1 << 64) - ALL && real == ALL / 2);
    EXPECT(plain == (__int128)ALL << 63 && !atomic_is_lock_free(&triple));

    _Atomic Odd odd = (Odd){"ab"};
    EXPECT(atomic_exchange(&odd, (Odd){"cd"}).bytes[1] == 'b' && atomic_load(&odd).bytes[1] == 'd');
    __atomic_store_n(&plain, 6, __ATOMIC_RELEASE);
    EXPECT(__sync_val_compare_and_swap(&plain, 5, 1) == 6 && __sync_bool_compare_and_swap(&plain, 6, 3));
    EXPECT(__atomic_nand_fetch(&plain, 1, __ATOMIC_SEQ_CST) == (unsigned __int128)-2);
    EXPECT((wide = 4, wide *= 2) == 8 && wide++ == 8 && atomic_fetch_or(&wide, 2) == 9 && wide == 11);
}
