/* With LIBRARY, a shared library whose pages enforce branch targets. Without, a program that calls
 * it. Each protection must let right code run, and stop what it is for.
 */
#include <assert.h>
#include <execinfo.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

void run_rightly(void), call_unmarked(void), overwrite_return(void);
void *large_frame(void *size), *large_alloca(void *size);

#ifdef LIBRARY
#define ALONE __attribute__((noipa)) static

ALONE int twice(int n) { return 2 * n; }
static int (*volatile indirect)(int) = twice;
ALONE int by_tail_call(int n) { return indirect(n); }
ALONE int only_sometimes_framed(int n) { return n ? indirect(n) + 1 : 7; }

ALONE int by_table(int n, int m) {
    switch (n) {
    case 0: return m + 1;
    case 1: return twice(m) + 1;
    case 2: m *= 5;
    case 3: return m - 3;
    case 4: break;
    case 5: return m << 4;
    case 6: return m / 3;
    }
    return m;
}

ALONE int by_label(int n) {
    static void *const labels[] = {&&first, &&second, &&third};
    goto *labels[n];
first:
second:
    n += 10;
third:
    return n;
}

static jmp_buf buffer;
static void *words[5];
ALONE void jump_back(int is_builtin) {
    if (is_builtin)
        __builtin_longjmp(words, 1);
    longjmp(buffer, 1);
}

static void note(int **flag) { **flag = 1; }
ALONE void *leave_thread(void *argument) {
    __attribute__((cleanup(note))) int *flag = argument;
    if (only_sometimes_framed(1))
        pthread_exit(0);
    return flag;
}

ALONE void compare_return_addresses(void) {
    void *trace[3];
    assert(backtrace(trace, 3) == 3);
    assert(trace[1] == __builtin_return_address(0));
}

void run_rightly(void) {
    static const int wanted[] = {7, 13, 27, 3, 6, 96, 2, 6};
    for (int i = 0; i < 8; i++)
        assert(by_table(i, 6) == wanted[i]);
    assert(by_tail_call(4) == 8 && only_sometimes_framed(0) == 7);
    assert(by_label(0) == 10 && by_label(1) == 11 && by_label(2) == 2);
    if (!setjmp(buffer))
        jump_back(0);
    if (!__builtin_setjmp(words))
        jump_back(1);
    int cleaned = 0;
    pthread_t thread;
    pthread_create(&thread, 0, leave_thread, &cleaned);
    pthread_join(thread, 0);
    assert(cleaned);
    compare_return_addresses();
    large_frame(0), large_alloca((void *)1), large_alloca((void *)70001);
}

__attribute__((target("branch-protection=none"))) ALONE int unmarked(int n) { return n; }
void call_unmarked(void) {
    indirect = unmarked;
    indirect(1);
}

ALONE void succeed(void) { _exit(0); }
void overwrite_return(void) {
    ((void *volatile *)__builtin_frame_address(0))[1] = succeed;
    twice(1);
}

ALONE void *touch(char *bytes) { return (void *)(intptr_t)(*(volatile char *)bytes = 0); }
void *large_frame(void *size) {
    char bytes[1 << 19];
    return touch(bytes);
}
void *large_alloca(void *size) { return touch(__builtin_alloca((uintptr_t)size)); }

#else

static void *(*deep)(void *);

/* The thread's stack has one unmapped page below it, and then more memory. */
static void step_over_guard(void) {
    enum { HALF = 1 << 20, STACK = 1 << 18 };
    char *memory = mmap(0, 2 * HALF, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(memory + HALF - getpagesize(), getpagesize(), PROT_NONE);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, memory + HALF, STACK);
    pthread_create(&thread, &attributes, deep, (void *)(2 * STACK));
    pthread_join(thread, 0);
}

static int signal_from(void (*function)(void)) {
    int status;
    if (!fork()) {
        close(STDERR_FILENO);
        function();
        _exit(0);
    }
    wait(&status);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

/* One forgery in 128 passes by chance. The signature depends on the depth of the stack. */
static int stops_forgery(int tries) {
    volatile int left = tries;
    return signal_from(overwrite_return) || (left && stops_forgery(left - 1) && left);
}

int main(void) {
    run_rightly();
    assert(signal_from(call_unmarked) == SIGILL);
    assert(stops_forgery(8));
    deep = large_frame;
    assert(signal_from(step_over_guard) == SIGSEGV);
    deep = large_alloca;
    assert(signal_from(step_over_guard) == SIGSEGV);
}
#endif
