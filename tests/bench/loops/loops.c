/* Array loops, as users write them. main.c calls them from another unit, so that the compiler
 * knows neither the lengths nor whether the arrays overlap. */
#include "loops.h"

#include <stdlib.h>

/* Pixels */

void blend(uint8_t *out, const uint8_t *front, const uint8_t *back, const uint8_t *alpha, int n) {
    for (int i = 0; i < n; i++)
        out[i] = (front[i] * alpha[i] + back[i] * (255 - alpha[i]) + 128) >> 8;
}

void to_grey(uint8_t *out, const uint8_t *rgba, size_t pixels) {
    for (size_t i = 0; i < pixels; i++)
        out[i] = (77 * rgba[4 * i] + 150 * rgba[4 * i + 1] + 29 * rgba[4 * i + 2]) >> 8;
}

int block_distance(const uint8_t *a, const uint8_t *b, int stride) {
    int sum = 0;
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 16; x++)
            sum += abs(a[x] - b[x]);
        a += stride;
        b += stride;
    }
    return sum;
}

void add_residual(uint8_t *pixels, const int16_t *residual, int n) {
    for (int i = 0; i < n; i++) {
        int value = pixels[i] + (residual[i] >> 6);
        pixels[i] = value < 0 ? 0 : value > 255 ? 255 : value;
    }
}

void blur(uint8_t *out, const uint8_t *in, int width, int height) {
    for (int y = 1; y < height - 1; y++)
        for (int x = 1; x < width - 1; x++) {
            const uint8_t *p = &in[y * width + x];
            out[y * width + x] = (p[-width] + p[-1] + 4 * p[0] + p[1] + p[width] + 4) / 8;
        }
}

/* Audio */

void mix(int16_t *out, const int16_t *in, int16_t gain, size_t n) {
    while (n--) {
        int sample = *out + (*in++ * gain >> 15);
        if (sample > INT16_MAX)
            sample = INT16_MAX;
        else if (sample < INT16_MIN)
            sample = INT16_MIN;
        *out++ = (int16_t)sample;
    }
}

void filter(int16_t *out, const int16_t *in, int n, const int16_t *taps, int order) {
    for (int i = 0; i < n; i++) {
        int32_t sum = 0;
        for (int k = 0; k < order; k++)
            sum += in[i + k] * (taps[k] >> 6);
        out[i] = (int16_t)(sum >> 15);
    }
}

int peak(const int16_t *samples, int n) {
    int loudest = 0;
    for (int i = 0; i < n; i++)
        if (abs(samples[i]) > loudest)
            loudest = abs(samples[i]);
    return loudest;
}

void split_stereo(float *left, float *right, const int16_t *frames, unsigned n) {
    for (unsigned i = 0; i < n; i++, frames += 2) {
        left[i] = frames[0] / 32768.0f;
        right[i] = frames[1] / 32768.0f;
    }
}

/* Text */

void to_upper(char *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        char c = text[i];
        out[i] = c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
    }
}

size_t count_lines(const char *text, const char *end) {
    size_t lines = 0;
    for (; text < end; text++)
        if (*text == '\n')
            lines++;
    return lines;
}

/* Checksums */

uint16_t internet_checksum(const uint16_t *words, size_t n) {
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += words[i];
    while (sum >> 16)
        sum = (sum & 0xffff) + (sum >> 16);
    return (uint16_t)~sum;
}

void add_parity(uint8_t *restrict parity, const uint8_t *restrict block, size_t size) {
    for (size_t i = 0; i < size; i++)
        parity[i] ^= block[i];
}

/* Matrices */

void multiply(int n, float *product, const float *a, const float *b) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++)
            product[i * n + j] = 0;
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++)
                product[i * n + j] += a[i * n + k] * b[k * n + j];
    }
}

void relax(int n, double next[n][n], double grid[n][n]) {
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            next[i][j] = 0.25 * (grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1]);
}

void shortest_paths(int n, int distance[n][n]) {
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++) {
            int first_leg = distance[i][k];
            for (int j = 0; j < n; j++) {
                int through = first_leg + distance[k][j];
                distance[i][j] = through < distance[i][j] ? through : distance[i][j];
            }
        }
}
