// A function that calls setjmp is optimized, yet finds its locals as it left them.
// RUN: lrcc -O0 %s -o %t && %t
// RUN: lrcc -O1 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each -DBUILTIN %s -o %t && %t
#include "Inputs/expect.h"
#include <setjmp.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef BUILTIN
static void *there[5];
#define SAVE() __builtin_setjmp(there)
#define RESTORE() __builtin_longjmp(there, 1)
#else
static jmp_buf there;
#define SAVE() setjmp(there)
#define RESTORE() longjmp(there, 1)
#endif

static volatile long source = 1, sink;
static NOINLINE void leap(void) { RESTORE(); }
static NOINLINE void leap_if(long condition) { if (condition) RESTORE(); }

#define TWELVE(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11)

/* On the first way on, the old values are dead, and new ones want their registers and slots. */
static NOINLINE long crowded(void) {
#define OLD(n) long old##n = source + n; double real##n = source * n;
#define NEW(n) long new##n = source * 100 + n; double other##n = source * 0.5 + n;
#define ADD_OLD(n) + old##n + (long)real##n
#define ADD_NEW(n) + new##n + (long)other##n
    TWELVE(OLD)
    if (SAVE())
        return 0 TWELVE(ADD_OLD);
    TWELVE(NEW)
    leap_if(0);
    sink = 0 TWELVE(ADD_NEW);
    leap();
    return -1;
}

/* The copy and the counter would like to be one register. */
static NOINLINE double copied(void) {
    double counter = source, copy = counter;
    if (SAVE())
        return copy;
    for (;; counter++)
        leap_if(counter > 5);
}

static NOINLINE long latest_assignments(void) {
    int count = 0, array[2] = {0, 0};
    long double wide = 0;
    struct { int first, second; } pair = {0, 0};
    if (SAVE())
        return count + array[1] * 10 + pair.second * 100 + (long)wide * 1000;
    for (;;) {
        count++, array[1]++, pair.second++, wide++;
        leap_if(count == 3);
    }
}

static inline long scribble(long seed) {
    long scratch[8];
    for (int i = 0; i < 8; i++)
        scratch[i] = seed + i;
    return scratch[source];
}

/* Later blocks must not take the place of one that holds the call. */
static NOINLINE long left_block(void) {
    {
        long kept[8] = {0};
        kept[source] = 7;
        if (SAVE())
            return kept[source];
    }
    {
        volatile long later[8] = {9, 9, 9, 9, 9, 9, 9, 9};
        sink = later[1] + scribble(source);
    }
    leap();
    return -1;
}

static NOINLINE long deep(long a) {
    volatile long filler[32];
    for (int i = 0; i < 32; i++)
        filler[i] = a;
    leap();
    return filler[0];
}

static NOINLINE long no_tail_call(long kept) {
    if (SAVE())
        return kept;
    return deep(-1);
}

/* There are too many pairs of a call and a variable to reload each. */
static NOINLINE long many(void) {
#define SET(n) long v##n = 0;
#define ROUND(n) if (!SAVE()) { v##n += source + 3; leap(); }
#define SUM(n) + v##n
#define ROW(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9) X(n##a) X(n##b)
#define ALL(X) ROW(X, 0) ROW(X, 1) ROW(X, 2) ROW(X, 3) ROW(X, 4) ROW(X, 5) ROW(X, 6) ROW(X, 7) \
               ROW(X, 8) ROW(X, 9) ROW(X, a) ROW(X, b)
    ALL(SET)
    ALL(ROUND)
    return 0 ALL(SUM);
}

static NOINLINE long forked(void) {
    TWELVE(OLD)
    pid_t child = vfork();
    if (child == 0) {
        TWELVE(NEW)
        leap_if(0);
        _exit((0 TWELVE(ADD_NEW)) == 0);
    }
    waitpid(child, 0, 0);
    return 0 TWELVE(ADD_OLD);
}

int main(void) {
    EXPECT(crowded() == 144);
    EXPECT(copied() == 1);
    EXPECT(latest_assignments() == 3333);
    EXPECT(left_block() == 7);
    EXPECT(no_tail_call(source + 41) == 42);
    EXPECT(many() == 576);
    EXPECT(forked() == 144);
}
