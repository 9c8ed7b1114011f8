// Nested functions: captures at any depth, recursion, trampolines and jumps out.
// RUN: lrcc -O0 -g --verify-each -w %s -o %t && %t
// RUN: lrcc -O2 -g -fPIC --verify-each -w %s -o %t && %t
// RUN: lrcc -O1 -fstack-protector-all -fstack-clash-protection --verify-each -w %s -o %t && %t
#include "Inputs/expect.h"
#include <stdarg.h>
#include <stdlib.h>

struct wide { long a, b, c; };
typedef int four __attribute__((vector_size(16)));

static void captures(char small, struct wide whole, int n) {
    register double real = 1.5;
    _Alignas(64) int aligned = 1;
    __int128 huge = 1;
    four lanes = {1, 2, 3, 4};
    static int calls;
    int table[n][n + 1];
    typedef long row[n];
    void change(int by) {
        int deeper(void) {
            int deepest(void) { return small + by + aligned; }
            return deepest() + sizeof(row);
        }
        small++, real *= 2, whole.c += by, huge <<= 100, lanes[2] = 9, calls++;
        table[n - 1][n] = deeper();
        EXPECT(sizeof table == 48 && strcmp(__func__, "change") == 0);
    }
    change(10);
    EXPECT(small == 6 && real == 3 && whole.c == 13 && huge >> 100 == 1 && calls == 1);
    EXPECT(table[2][3] == 41 && lanes[2] == 9 && strcmp(__func__, "captures") == 0);
}

static int recursion(int limit) {
    int steps = 0;
    auto int odd(int);
    int even(int n) { return n ? odd(n - 1) : 1; }
    int through(int n) {
        int inner(void) { return even(n); }
        return inner();
    }
    int odd(int n) { return steps++, n ? even(n - 1) : 0; }
    return through(limit) * 100 + steps;
}

static double many(double scale) {
    NOINLINE struct wide all(int a, int b, int c, int d, int e, int f, int g, ...) {
        va_list list;
        va_start(list, g);
        return (struct wide){a + b + c + d + e + f + g, scale * va_arg(list, double), 0};
    }
    struct wide (*volatile pointer)(int, int, int, int, int, int, int, ...) = all;
    return all(1, 2, 3, 4, 5, 6, 7, 2.0).a + pointer(1, 1, 1, 1, 1, 1, 1, 4.0).b;
}

/* Knuth's "man or boy" test: each activation has a trampoline of its own. */
static int man_or_boy(int k, int a(void), int b(void), int c(void), int d(void), int e(void)) {
    int inner(void) { return man_or_boy(--k, inner, a, b, c, d); }
    return k <= 0 ? d() + e() : inner();
}

static int sorted(int direction) {
    int list[] = {2, 3, 1};
    int compare(const void *a, const void *b) { return direction * (*(int *)a - *(int *)b); }
    qsort(list, 3, sizeof *list, compare);
    return list[0];
}

static int large_frame(int base) {
    NOINLINE int inner(int at) {
        volatile char room[20000];
        return (room[at] = 1) + base;
    }
    return inner(5);
}

static int cleaned;
static void clean(int *value) { cleaned += *value; }

static int jumps(int n) {
    __label__ again, done;
    int turns = 0;
    char *kept = __builtin_alloca(n);
    kept[n - 1] = 7;
    void leave(int depth) {
        void finish(void) { goto done; }
        if (turns == 100000)
            finish();
        if (depth)
            leave(depth - 1);
        int one __attribute__((cleanup(clean))) = 1;
        goto again;
    }
again:
    turns++;
    {
        volatile char large[1000 * n];
        large[0] = 0;
        leave(2);
    }
done:
    printf("%s", "");
    return turns + kept[n - 1];
}

static int jump_in_expression(int n) {
    return OPAQUE(int, n) * 3 + ({
        __label__ found;
        int list[n], at = 0;
        void visit(int i) {
            list[at = i] = i * i;
            if (i == 3)
                goto found;
        }
        for (int i = 0; i < n; i++)
            visit(i);
    found:
        printf("%s", "");
        list[at];
    });
}

static int label_addresses(int choice) {
    __label__ first, second;
    void *choose(void) { return choice ? &&second : &&first; }
    goto *choose();
first:
    return 1;
second:
    return 2;
}

static int deferred(void) {
    int log = 0;
    {
        auto void undo(int *);
        int token __attribute__((cleanup(undo)));
        void undo(int *unused) { log = log * 10 + 2; }
        log = 1;
    }
    return log;
}

int main(void) {
    int zero(void) { return 0; }
    int one(void) { return 1; }
    int minus_one(void) { return -1; }
    int old(a, b) char a; { return a - b; }
    captures(5, (struct wide){1, 2, 3}, 3);
    EXPECT(recursion(10) == 105 && many(0.5) == 30 && old(5, 3) == 2);
    EXPECT(man_or_boy(10, one, minus_one, minus_one, one, zero) == -67);
    EXPECT(large_frame(1) == 2 && sorted(1) == 1 && sorted(-1) == 3);
    EXPECT(jumps(5) == 100007 && cleaned == 0 && jump_in_expression(6) == 27);
    EXPECT(label_addresses(0) == 1 && label_addresses(1) == 2 && deferred() == 12);
}
