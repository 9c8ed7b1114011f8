// What is particular to the machine: it passes by exiting with 0.
#include <assert.h>
#include <pthread.h>
#include <string.h>
#include <unwind.h>

#define NOINLINE __attribute__((noinline))
#define TEN(x) x x x x x x x x x x

static int add_by_asm(int a, long b, int *in_memory) {
    int sum, is_zero;
    __asm__("ldr %w0, %4; add %w0, %w0, %w2; adds %w0, %w0, %w3; add %w0, %w0, %5"
            : "=&r"(sum), "=@cceq"(is_zero)
            : "r"(a), "r"(b), "m"(*in_memory), "I"(100));
    return sum + 1000 * is_zero;
}

// The allocator never hands these out, but a register variable can have them.
static NOINLINE long in_reserved_registers(long a) {
    register long first __asm__("x16") = a, second __asm__("x17"), link __asm__("x30") = 3;
    __asm__("add x17, x16, x30; mov x30, %3; add x16, x16, #1"
            : "=r"(second), "+r"(link), "=r"(first)
            : "N"(0x50000L), "2"(first), "m"(a));
    return 100 * first + second + link;
}

static int is_odd(unsigned number) {
    __asm__ goto("tbnz %w0, #0, %l[odd]" : : "r"(number) : : odd);
    return 0;
odd:
    return 1;
}

static double halve(double number) {
    __asm__("fmul %d0, %d0, %d1" : "+w"(number) : "w"(0.5));
    return number;
}

_Thread_local long counters[3] = {1, 2, 3};
static _Atomic short shared;
static int cleanups;
static void clean(int *unused) { __atomic_fetch_add(&cleanups, 1, __ATOMIC_RELAXED); }

static void *count(void *unused) {
    __attribute__((cleanup(clean))) int guard = 0;
    for (int i = 0; i < 1000; i++)
        counters[2]++, shared++;
    pthread_exit((void *)counters[2]);
}

static NOINLINE int apply(int (*function)(int)) { return function(2); }

static NOINLINE int large_frame(int index) {
    volatile char low[20000], high[70000];
    _Alignas(256) volatile char aligned[3];
    low[index] = 1, high[69999 - index] = 2, aligned[1] = 3;
    return low[index] + high[69999 - index] + aligned[1] + ((unsigned long)aligned & 255);
}

// A test of one bit reaches only 32 KiB.
static NOINLINE int far_branch(int flags) {
    volatile int total = 0;
    if (flags & 8) {
        TEN(TEN(TEN(total++; total++; total++; total++;)))
    }
    return total;
}

// A call keeps only half of v8 to v15.
typedef long Pair __attribute__((vector_size(16)));
static NOINLINE void spoil(void) { __asm__ volatile("movi v8.2d, #0" : : : "v8", "v9", "v10"); }
static NOINLINE Pair keep(Pair pair) {
    spoil();
    return pair + 1;
}

// The constants use up the loop's share of registers, so only the tables' addresses are hoisted.
#define MIX(n) hash = (hash ^ 0x1234567##n##1UL) * 3 + (hash >> 7);
struct Tables { long padding[3]; int low[64], high[64]; };
static NOINLINE unsigned long look_up(const struct Tables *given, int rounds) {
    struct Tables tables = *given;
    unsigned long hash = 1, total = 0;
    while (rounds--) {
        MIX(0) MIX(1) MIX(2) MIX(3) MIX(4) MIX(5) MIX(6) MIX(7) MIX(8) MIX(9) MIX(a) MIX(b) MIX(c)
        total += tables.low[hash & 63];
        total += tables.high[hash >> 58];
    }
    return total;
}

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *frames) {
    ++*(int *)frames;
    return _URC_NO_REASON;
}

static NOINLINE int frames_below(int depth) {
    volatile char room[depth + 1];
    int frames = room[0] = 0;
    if (depth)
        return frames_below(depth - 1) + room[0];
    _Unwind_Backtrace(count_frame, &frames);
    return frames;
}

int main(void) {
    int seven = 7;
    assert(add_by_asm(1, 2, &seven) == 110 && add_by_asm(-3, -4, &seven) == 1100);
    assert(in_reserved_registers(4) == 507 + 0x50000);
    assert(is_odd(3) && !is_odd(4) && halve(3) == 1.5);

    pthread_t threads[4];
    void *result;
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, count, NULL);
    for (int i = 0; i < 4; i++)
        assert(!pthread_join(threads[i], &result) && result == (void *)1003);
    assert(shared == 4000 && counters[2] == 3 && cleanups == 4);

    int add_seven(int number) { return number + seven; }
    assert(apply(add_seven) == 9);
    assert(large_frame(19999) == 6 && far_branch(8) == 4000 && far_branch(7) == 0);
    assert(keep((Pair){1, 2})[1] == 3);
    struct Tables tables = {.low = {[0 ... 63] = 1}, .high = {[0 ... 63] = 1000}};
    volatile int rounds = 100;
    assert(look_up(&tables, rounds) == 100100);
    assert(frames_below(5) == frames_below(2) + 3);

    volatile unsigned __int128 wide = (unsigned __int128)0x123456789abcdef << 64 | 77;
    assert(wide / 0xfedcba987654321 * 0xfedcba987654321 + wide % 0xfedcba987654321 == wide);
    volatile _Float16 half = 1.5;
    assert((double)(_Float16)(half * 3) == 4.5);
}
