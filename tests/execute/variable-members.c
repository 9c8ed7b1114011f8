// Structs and unions whose size is known only at run time.
// RUN: lrcc -O0 -g --verify-each %s -o %t && %t
// RUN: lrcc -O2 -g --verify-each %s -o %t && %t
#include "Inputs/expect.h"
#include <stdarg.h>
#include <stddef.h>

static void layout(int n) {
    struct mixed {
        char tag;
        short list[n];
        long total;
        char text[n];
        int low : 3, high : 30;
        struct { int inner[n], last; };
        char rest[];
    };
    union either { char bytes[n]; int word; short pairs[n / 2]; };
    struct __attribute__((packed)) tight { char text[n]; long value; };
    struct pointing { int (*row)[n]; } pointing = {0};
    n = 100;
    EXPECT(offsetof(struct mixed, list[2]) == 6 && offsetof(struct mixed, total) == 16);
    EXPECT(offsetof(struct mixed, inner) == 36 && offsetof(struct mixed, last) == 56);
    EXPECT(sizeof(struct mixed) == 64 && _Alignof(struct mixed) == 8);
    EXPECT(sizeof(union either) == 8 && sizeof(struct tight) == 13);
    EXPECT(sizeof pointing == 8 && sizeof *pointing.row == 20);

    struct mixed all[3], *second = all + 1, copy;
    second->total = -5, second->low = -1, second->high = 12345, second->last = 9;
    copy = all[2] = *second;
    EXPECT((char *)&all[2] - (char *)all == 128 && &all[2] - second == 1);
    EXPECT(copy.total == -5 && copy.low == -1 && copy.high == 12345 && all[2].last == 9);
}

static int from_list(int n, ...) {
    struct { char text[n]; int number; } value;
    va_list list;
    va_start(list, n);
    value = va_arg(list, __typeof__(value));
    return value.number + va_arg(list, int);
}

static void values(int n) {
    struct box { char text[n]; int number; } a, b;
    NOINLINE struct box next(struct box old) {
        old.number++;
        return old;
    }
    NOINLINE int sum(struct box first, struct box second) { return first.number + second.number; }
    a.number = 1, a.text[n - 1] = 'z';
    b = next(next(a));
    EXPECT(a.number == 1 && b.number == 3 && next(b).text[n - 1] == 'z');
    EXPECT(sum(next(a), next(b)) == 6 && (n ? b : a).number == 3 && from_list(n, b, 4) == 7);
    EXPECT(({ struct box local; local = b; local; }).number == 3);
    EXPECT(({ struct { char pad[n]; int number; } own; own.number = 8; own; }).number == 8);

    /* Neither temporaries nor the type's own scope may pile up on the stack. */
    while ((a = next(a)).number < 20000)
        continue;
    for (int i = 0; i < 20000; i++) {
        struct inner { char text[n]; } x, y;
        x.text[0] = 1;
        EXPECT((y = x).text[0] == 1);
    }
}

int main(void) {
    layout(5);
    values(1000);
}
