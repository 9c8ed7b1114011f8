/* Small loops of the kinds that the benchmark's programs spend little time in. Each was written to
 * need one pass, so they show what a pass can be worth, not what it usually is.
 */
#include <ctype.h>
#include <stdio.h>
#include <time.h>

#define KERNEL static __attribute__((noinline)) double

static volatile int zero;
static char text[1 << 20];

typedef struct {
    double x, y, z;
} Vector;

static Vector add_scaled(Vector a, Vector b, double scale) {
    return (Vector){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

KERNEL scalars(int n) {
    Vector place = {1, 2, 3}, speed = {0, 1, 0};
    for (int i = 0; i < 100000 * n; i++) {
        speed = add_scaled(speed, place, -0.001);
        place = add_scaled(place, speed, 0.001);
    }
    return place.x;
}

static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

KERNEL recursion(int n) {
    return fibonacci(n / 3 + 4);
}

/* The longest common subsequence. */
KERNEL rotate(int n) {
    static int best[2001][2001];
    int size = 20 * n;
    for (int round = 0; round < 8; round++)
        for (int i = 1; i <= size; i++)
            for (int j = 1; j <= size; j++)
                if (text[i] == text[5000 + j])
                    best[i][j] = best[i - 1][j - 1] + 1;
                else
                    best[i][j] = best[i - 1][j] > best[i][j - 1] ? best[i - 1][j] : best[i][j - 1];
    return best[size][size];
}

KERNEL unroll(int n) {
    unsigned lanes[4] = {1, 2, 3, 4};
    for (int i = 0; i < 300000 * n; i++)
        for (int lane = 0; lane < 4; lane++)
            lanes[lane] = lanes[lane] * 33 + i;
    return lanes[0] ^ lanes[1] ^ lanes[2] ^ lanes[3];
}

KERNEL hoist(int n) {
    int letters = 0;
    for (int round = 0; round < n; round++)
        for (const char *at = text; *at; at++)
            letters += isalpha((unsigned char)*at) != 0;
    return letters;
}

/* A matrix product. */
KERNEL loads(int n) {
    static double a[200][200], b[200][200], c[200][200];
    for (int round = 0; round < 8; round++)
        for (int i = 0; i < 2 * n; i++)
            for (int j = 0; j < 2 * n; j++)
                for (int k = 0; k < 2 * n; k++)
                    c[i][j] += a[i][k] * b[k][j];
    return c[7][9];
}

static __attribute__((noinline)) int is_odd(int n);

static __attribute__((noinline)) int is_even(int n) {
    return n ? is_odd(n - 1) : 1;
}

static int is_odd(int n) {
    return n ? is_even(n - 1) : 0;
}

KERNEL returns(int n) {
    int count = 0;
    for (int i = 0; i < 100 * n; i++)
        count += is_even(i);
    return count;
}

static long descend(int depth) {
    return depth ? descend(depth - 1) ^ descend(depth - 1 - (depth > 2)) * 3 : zero;
}

KERNEL unfold(int n) {
    return (double)descend(n / 3);
}

enum { SIDE = 256 };
static int grid[SIDE * SIDE];

KERNEL fills(int n) {
    for (int round = 0; round < 10 * n; round++)
        for (int i = 0; i < n * n * 6; i++)
            grid[i] = 0;
    return grid[n];
}

KERNEL carry(int n) {
    static float wave[SIDE * SIDE] = {0, 1};
    for (int round = 0; round < 2 * n; round++)
        for (int i = 2; i < n * n * 6; i++)
            wave[i] = wave[i - 1] - wave[i - 2];
    return wave[n];
}

KERNEL strides(int n) {
    for (int round = 0; round < 50 * n; round++)
        for (int y = 1; y < n; y++)
            for (int x = 1; x < n; x++)
                grid[(y + n) * n + x] += grid[x * n + y] ^ grid[(y - 1) * n + x];
    return grid[n * n + n + 1];
}

#define TIME(kernel)                                                                      \
    do {                                                                                  \
        clock_t start = clock();                                                          \
        double result = kernel(100 + zero);                                               \
        printf("%-10s %4ld ms  (%g)\n", #kernel, (long)(clock() - start) / 1000, result); \
    } while (0)

int main(void) {
    unsigned state = 1;
    for (size_t i = 0; i + 1 < sizeof text; i++) {
        state = state * 1103515245 + 12345;
        text[i] = "abcdefgh "[(state >> 16) % 9];
    }
    TIME(scalars);
    TIME(recursion);
    TIME(rotate);
    TIME(unroll);
    TIME(hoist);
    TIME(loads);
    TIME(returns);
    TIME(unfold);
    TIME(fills);
    TIME(carry);
    TIME(strides);
}
