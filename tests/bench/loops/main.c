/* Runs one loop many times on data that fits the cache, and prints a hash of all that it made.
 * Usage: loops NAME; with no name, it lists them.
 */
#include "loops.h"

#include <stdio.h>
#include <string.h>

enum { LENGTH = 4001, SIDE = 62, WIDTH = 200 };

static struct {
    uint8_t bytes[4][4 * LENGTH + 100];
    int16_t samples[2][2 * LENGTH + 100];
    char text[2][LENGTH];
    float floats[3][LENGTH];
    double grids[2][SIDE][SIDE];
    int distances[SIDE][SIDE];
    uint64_t total;
} data;

/* Each has a name, a count of rounds, and a call. */
#define LOOPS(X)                                                                                   \
    X(blend, 80000, blend(data.bytes[0], data.bytes[1], data.bytes[2], data.bytes[3], LENGTH))     \
    X(to_grey, 60000, to_grey(data.bytes[0], data.bytes[1], LENGTH))                               \
    X(block_distance, 3000000,                                                                     \
      data.total += block_distance(data.bytes[0], data.bytes[1] + round % 64, WIDTH))              \
    X(add_residual, 60000, add_residual(data.bytes[0], data.samples[round % 2], LENGTH))           \
    X(blur, 16000, blur(data.bytes[0], data.bytes[1], WIDTH, 80))                                  \
    X(mix, 40000, mix(data.samples[0], data.samples[1], round % 2 ? 9000 : -9000, LENGTH))         \
    X(filter, 2000, filter(data.samples[0], data.samples[1], LENGTH, data.samples[1], 48))         \
    X(peak, 80000, data.total += peak(data.samples[0], LENGTH))                                    \
    X(split_stereo, 60000, split_stereo(data.floats[0], data.floats[1], data.samples[0], LENGTH))  \
    X(to_upper, 200000, to_upper(data.text[0], data.text[1], LENGTH))                              \
    X(count_lines, 40000, data.total += count_lines(data.text[1], data.text[1] + LENGTH))          \
    X(internet_checksum, 160000,                                                                   \
      data.total += internet_checksum((uint16_t *)data.samples[0], LENGTH))                        \
    X(add_parity, 400001, add_parity(data.bytes[0], data.bytes[1], LENGTH))                        \
    X(multiply, 1200, multiply(SIDE, data.floats[0], data.floats[1], data.floats[2]))              \
    X(relax, 40000, relax(SIDE, data.grids[0], data.grids[1]))                                     \
    X(shortest_paths, 1000, shortest_paths(SIDE, data.distances))

static unsigned next_random(void) {
    static unsigned state = 1;
    state = state * 1664525 + 1013904223;
    return state >> 16;
}

/* The floating values are small integers, so that fused multiply-adds give the same sums. */
static void fill(void) {
    for (int i = 0; i < 4 * LENGTH; i++)
        for (int k = 0; k < 4; k++) {
            data.bytes[k][i] = (uint8_t)next_random();
            data.samples[k / 2][i / 2] = (int16_t)next_random();
            data.floats[k % 3][i / 4] = (float)(next_random() % 100);
            data.text[1][i / 4] = "etaoin shrdlu, THE 42 vexing jack.\n"[next_random() % 35];
        }
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            data.grids[1][i][j] = data.distances[i][j] = (int)(next_random() % 1000);
}

int main(int argc, char **argv) {
    fill();
#define RUN(name, rounds, call)                                                                    \
    if (argc < 2)                                                                                  \
        puts(#name);                                                                               \
    else if (strcmp(argv[1], #name) == 0)                                                          \
        for (int round = 0; round < (rounds); round++)                                             \
            call;
    LOOPS(RUN)
    if (argc < 2)
        return 0;
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof data; i++)
        hash = hash * 1099511628211 + ((unsigned char *)&data)[i];
    printf("%016llx\n", (unsigned long long)hash);
}
