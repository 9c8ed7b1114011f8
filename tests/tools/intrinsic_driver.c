/* Part of intrinsics.py: runs each case as the reference built it and as lrcc did, on the same
 * operands, and compares the results, the memory and the floating-point flags.
 */
#include "intrinsic_case.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRIALS = 150 };

static unsigned long long state = 88172645463325252ULL;

static unsigned long long draw(void) {
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

static unsigned long long draw_integer(int size, int style) {
    unsigned long long sign = 1ULL << (8 * size - 1);
    const unsigned long long edges[] = {0, 1, -1ULL, sign, sign - 1, sign + 1, 255, 256, 32768, -129ULL};
    return style == 0 ? draw() : style == 1 ? draw() % 70 : style == 2 ? draw() % 3 : edges[draw() % 10];
}

static double draw_real(int style) {
    static const double edges[] = {0.0, -0.0, 1, -1, 0.5, -2.5, 2147483648.0, -2147483649.0, 1e19,
                                   1e-40, 1e-310, 3e38, __builtin_inf(), -__builtin_inf(), __builtin_nan("")};
    if (style == 3)
        return edges[draw() % (sizeof edges / sizeof *edges)];
    return style == 2 ? (double)(draw() % 3) : (double)((int)(draw() % 2000001) - 1000000) / 777;
}

/* Kinds: floats, doubles, integers, nonzero ones, or the indexes of a gather, of 32 bits or of 64. */
static void fill(unsigned char *bytes, int count, char kind) {
    int style = (int)(draw() % 4);
    int size = kind == 'f' || kind == 'x' ? 4 : kind == 'i' ? 1 << draw() % 4 : 8;
    for (int at = 0; at < count; at += size) {
        unsigned long long bits = kind == 'x' || kind == 'X' ? draw() % 32 - 16 : draw_integer(size, style);
        if (kind == 'n')
            bits |= 1U << draw() % 32;
        if (kind == 'f' && style)
            memcpy(&bits, &(float){(float)draw_real(style)}, sizeof(float));
        if (kind == 'd' && style)
            memcpy(&bits, &(double){draw_real(style)}, sizeof(double));
        memcpy(bytes + at, &bits, size);
    }
}

static void prepare(const Case *each, Operands *operands) {
    for (int i = 0; each->kinds[i]; i++) {
        fill(operands->arguments[i], VECTOR_SIZE, each->kinds[i]);
        if (i > 0 && each->kinds[i] == each->kinds[i - 1] && draw() % 8 == 0)
            memcpy(operands->arguments[i], operands->arguments[i - 1], 1 + draw() % VECTOR_SIZE);
    }
    fill(operands->memory, MEMORY_SIZE, 'i');
    memset(operands->result, 0, VECTOR_SIZE);
}

/* Which of two NaNs comes through depends on the order of the operands. */
static void merge_nans(unsigned char *bytes, char kind) {
    for (int at = 0; kind && at < VECTOR_SIZE; at += kind == 'f' ? 4 : 8) {
        float single;
        double wide;
        memcpy(kind == 'f' ? (void *)&single : (void *)&wide, bytes + at, kind == 'f' ? 4 : 8);
        if (kind == 'f' ? single != single : wide != wide)
            memset(bytes + at, 0xff, kind == 'f' ? 4 : 8);
    }
}

static unsigned run(const Case *each, int build, Operands *operands) {
#ifdef __aarch64__
    enum { FLAGS = 0x1f }; /* not that of saturation, which gcc does not keep exact */
    __builtin_aarch64_set_fpsr(0);
    each->builds[build](operands);
    unsigned flags = __builtin_aarch64_get_fpsr() & FLAGS;
#else
    enum { FLAGS = 0x3f, DEFAULT_MXCSR = 0x1f80 };
    __builtin_ia32_ldmxcsr(DEFAULT_MXCSR);
    each->builds[build](operands);
    unsigned flags = __builtin_ia32_stmxcsr() & FLAGS;
    __asm__ volatile("emms");
#endif
    merge_nans(operands->result, each->nan_kind);
    return flags;
}

static void show(const char *label, const unsigned char *bytes, int count) {
    printf("  %-9s", label);
    for (int i = 0; i < count; i++)
        printf("%02x%s", bytes[i], i % 4 == 3 ? " " : "");
    puts("");
}

static int agrees(const Case *each) {
    static Operands given, expected, actual;
    for (int trial = 0; trial < TRIALS; trial++) {
        prepare(each, &given);
        expected = given;
        unsigned flags = run(each, 0, &expected);
        for (int build = 1; build < BUILD_COUNT; build++) {
            actual = given;
            const char *fault = run(each, build, &actual) != flags ? "flags" : NULL;
            if (memcmp(expected.memory, actual.memory, MEMORY_SIZE) != 0)
                fault = "memory";
            if (memcmp(expected.result, actual.result, each->result_size) != 0)
                fault = "result";
            if (!fault)
                continue;
            printf("%s: wrong %s in build %d\n", each->call, fault, build);
            for (int i = 0; each->kinds[i] && i < 5; i++)
                show("operand", given.arguments[i], each->result_size > 16 ? each->result_size : 16);
            show("expected", expected.result, each->result_size);
            show("actual", actual.result, each->result_size);
            return 0;
        }
    }
    return 1;
}

int main(void) {
    int failures = 0;
    setvbuf(stdout, NULL, _IONBF, 0);
    for (const Case *each = cases; each->call; each++)
        failures += !agrees(each);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
