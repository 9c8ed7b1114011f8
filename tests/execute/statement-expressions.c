// Statement expressions, local labels and cleanups.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

struct Pair { long a[4]; };
static char order[16], *at = order;

static void note(char *letter) { *at++ = *letter; }
static void wipe(struct Pair *pair) { pair->a[0] = -1; }
#define NOTED __attribute__((cleanup(note)))

#define FIRST_ABOVE(array, limit)            \
    ({                                       \
        __label__ found;                     \
        int i = 0;                           \
        for (; i < COUNT_OF(array); i++)     \
            if (array[i] > limit)            \
                goto found;                  \
        i = -1;                              \
    found:                                   \
        i;                                   \
    })

static struct Pair before_cleanup(void) {
    __attribute__((cleanup(wipe))) struct Pair pair = {{7}};
    return pair;
}

static int scopes(void) {
    NOTED char a = 'a';
    for (NOTED char b = 'b';;) {
        NOTED char c = 'c', d = 'd';
        if (at == order)
            continue;
        break;
    }
    {
        NOTED char e = 'e';
        goto out;
    }
out:
    return at - order;
}

static long add(struct Pair x, struct Pair y) { return x.a[3] + y.a[3]; }
static int leave_early(int n) { return 1 + ({ if (n) return 50; 2; }); }

int main(void) {
    int numbers[] = {1, 5, 9};
    EXPECT(FIRST_ABOVE(numbers, 4) * 10 + FIRST_ABOVE(numbers, 9) == 9);
    EXPECT(add(({ struct Pair p = {{[3] = 1}}; p; }), ({ struct Pair q = {{[3] = 2}}; q; })) == 3);
    EXPECT(leave_early(0) == 3 && leave_early(1) == 50);
    EXPECT(scopes() == 6 && strcmp(order, "dcdcbea") == 0 && before_cleanup().a[0] == 7);
    EXPECT(({ NOTED char z = 'z'; at[-1]; }) == 'a' && at[-1] == 'z');
}
