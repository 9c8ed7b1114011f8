/* The loops of loops.c. */
#pragma once

#include <stddef.h>
#include <stdint.h>

void blend(uint8_t *out, const uint8_t *front, const uint8_t *back, const uint8_t *alpha, int n);
void to_grey(uint8_t *out, const uint8_t *rgba, size_t pixels);
int block_distance(const uint8_t *a, const uint8_t *b, int stride);
void add_residual(uint8_t *pixels, const int16_t *residual, int n);
void blur(uint8_t *out, const uint8_t *in, int width, int height);
void mix(int16_t *out, const int16_t *in, int16_t gain, size_t n);
void filter(int16_t *out, const int16_t *in, int n, const int16_t *taps, int order);
int peak(const int16_t *samples, int n);
void split_stereo(float *left, float *right, const int16_t *frames, unsigned n);
void to_upper(char *out, const char *text, size_t length);
size_t count_lines(const char *text, const char *end);
uint16_t internet_checksum(const uint16_t *words, size_t n);
void add_parity(uint8_t *restrict parity, const uint8_t *restrict block, size_t size);
void multiply(int n, float *product, const float *a, const float *b);
void relax(int n, double next[n][n], double grid[n][n]);
void shortest_paths(int n, int distance[n][n]);
