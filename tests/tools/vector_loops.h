/* The main program for the loops that vector_loops.py writes. */
#include <fenv.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ARRAYS = 4, PAGE = 4096, TRIALS = 36 };

typedef uint64_t Function(void **arrays, int count, int k);

typedef struct Shape {
    int size, is_float, stride, reach;
} Shape;

/* Each array has a page, between two that are unmapped. */
static char *pages[ARRAYS];
static uint64_t state;

static uint64_t random_bits(void) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state ^ state >> 32;
}

static void fill(char *at, Shape shape, int count, int is_tame) {
    static const int64_t edges[] = {0, 1, 2, -1, 97, 122, 127, 128, 255, 32767, 32768, INT32_MAX, INT32_MIN, INT64_MIN};
    static const double oddities[] = {0, -0.0, INFINITY, NAN, 1e38, 1e-38, 0.1, -1e300};
    for (; count--; at += shape.size) {
        uint64_t bits = random_bits() % 3 ? random_bits() >> random_bits() % 2 * 57 : (uint64_t)edges[random_bits() % 14];
        double number = is_tame || random_bits() % 16 ? (int)(random_bits() % 17) - 8 : oddities[random_bits() % 8];
        float narrow = (float)number;
        memcpy(at, !shape.is_float ? (void *)&bits : shape.size == 4 ? (void *)&narrow : &number, shape.size);
    }
}

/* Which NaN an operation gives depends on the order of its operands. So may a zero's sign, under -ffast-math. */
static void normalize(char *at, Shape shape, int count, int ignores_signs) {
    for (; shape.is_float && count--; at += shape.size) {
        uint64_t bits = 0, sign = UINT64_C(1) << (8 * shape.size - 1);
        memcpy(&bits, at, shape.size);
        if ((bits & ~sign) > (shape.size == 4 ? 0x7f800000 : 0x7ff0000000000000))
            memset(at, 0xff, shape.size);
        else if (bits == sign && ignores_signs)
            memset(at, 0, shape.size);
    }
}

typedef struct Outcome {
    uint64_t result, flags;
    char bytes[ARRAYS][PAGE];
} Outcome;

static void run(Function *function, const Shape *shapes, int count, int trial, Outcome *outcome) {
    int is_fast = REORDERS_FLOATS;
    void *arrays[ARRAYS];
    char *starts[ARRAYS];
    int lengths[ARRAYS];
    state = trial;
    for (int i = 0; i < ARRAYS; i++) {
        int needed = shapes[i].stride * count + shapes[i].reach;
        lengths[i] = needed + 40;
        starts[i] = trial % 2 ? pages[i] : pages[i] + PAGE - lengths[i] * shapes[i].size;
        arrays[i] = trial % 2 ? starts[i] : starts[i] + 40 * shapes[i].size;
        fill(starts[i], shapes[i], lengths[i], is_fast || trial % 4 < 2);
    }
    /* One array may lie in another of its type. */
    for (int i = 0; i < ARRAYS && trial % 3 == 0; i++) {
        int j = random_bits() % ARRAYS, spare = lengths[j] - (lengths[i] - 40);
        if (shapes[i].size == shapes[j].size && shapes[i].is_float == shapes[j].is_float && spare >= 0 &&
            !(is_fast && shapes[i].is_float))
            arrays[i] = starts[j] + random_bits() % (spare + 1) * (random_bits() % 4 > 0) * shapes[i].size;
    }
    feclearexcept(FE_ALL_EXCEPT);
    outcome->result = function(arrays, count, (int)(random_bits() % 300));
    outcome->flags = is_fast ? 0 : fetestexcept(FE_ALL_EXCEPT);
    memset(outcome->bytes, 0, sizeof outcome->bytes);
    for (int i = 0; i < ARRAYS; i++) {
        normalize(starts[i], shapes[i], lengths[i], is_fast);
        memcpy(outcome->bytes[i], starts[i], (size_t)lengths[i] * shapes[i].size);
    }
}

static void check(Function *optimized, Function *plain, int fixed_count, const Shape *shapes) {
    static const int counts[] = {0, 1, 3, 4, 7, 8, 15, 16, 17, 24, 31, 32, 33, 48, 63, 64, 65, 85};
    static Outcome found, expected;
    for (int i = 0; i < ARRAYS && !pages[i]; i++) {
        pages[i] = (char *)mmap(NULL, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE;
        mprotect(pages[i], PAGE, PROT_READ | PROT_WRITE);
    }
    for (int trial = 0; trial < TRIALS; trial++) {
        int count = fixed_count ? fixed_count : counts[trial * 7 % 37 % 18];
        run(optimized, shapes, count, trial, &found);
        run(plain, shapes, count, trial, &expected);
        /* An optimizer may leave out work whose result is not used, and so its flags. */
        found.flags |= expected.flags;
        if (memcmp(&found, &expected, sizeof found) != 0) {
            printf("%s, on trial %d with %d elements\n", found.result != expected.result ? "a wrong result"
                   : found.flags != expected.flags ? "a stray flag" : "wrong memory", trial, count);
            exit(1);
        }
    }
}

#define CASE(name, fixed_count, ...)                                       \
    __attribute__((constructor)) static void check_##name(void) {          \
        check(name, plain_##name, fixed_count, (Shape[]){__VA_ARGS__});    \
    }

int main(void) {
    return 0;
}
