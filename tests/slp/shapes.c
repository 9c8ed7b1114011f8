// Like statements on neighbouring members become one, and give the same results.
// REQUIRES: x86_64
// RUN: lrcc -O2 --verify-each %s -lm -o %t && %t
// RUN: lrcc -O2 --emit=opt %s | FileCheck %s
// RUN: lrcc -O2 -mavx2 --verify-each --emit=opt %s | FileCheck --check-prefix=WIDE %s
#include <fenv.h>
#include <stdint.h>
#include <string.h>

#define KEPT __attribute__((noinline))

typedef struct {
    float x, y, z, w;
} Vector;

// CHECK-LABEL: function @add(
// CHECK-COUNT-2: load.v128
// CHECK-NEXT: vadd.f32
// CHECK-NEXT: store.v128
// CHECK-NEXT: return
KEPT void add(Vector *sum, const Vector *a, const Vector *b) {
    sum->w = b->w + a->w;
    sum->x = a->x + b->x;
    sum->y = b->y + a->y;
    sum->z = a->z + b->z;
}

// CHECK-LABEL: function @unrolled(
// CHECK-COUNT-2: store.v128
// CHECK-NEXT: return
// WIDE-LABEL: function @unrolled(
// WIDE: store.v256
// WIDE-NEXT: return
KEPT void unrolled(int *restrict to, const int *from, int i) {
#define STEP(n) to[i + n] = (from[i + n] >> 2) + n;
    STEP(0) STEP(1) STEP(2) STEP(3) STEP(4) STEP(5) STEP(6) STEP(7)
}

typedef struct {
    uint8_t r, g, b, a;
} Pixel;

// CHECK-LABEL: function @blend(
// CHECK: vaverage.u8
KEPT void blend(Pixel *restrict p, const Pixel *q) {
    p->r = (p->r + q->r + 1) >> 1;
    p->g = (p->g + q->g + 1) >> 1;
    p->b = (p->b + q->b + 1) >> 1;
    p->a = (p->a + q->a + 1) >> 1;
}

typedef struct {
    double re, im;
} Complex;

// Both pairs of stores need the product, which is made once.
// CHECK-LABEL: function @butterfly(
// CHECK-COUNT-2: vmul.f64
// CHECK-NOT: vmul
// CHECK-COUNT-2: store.v128
KEPT void butterfly(Complex **pairs, double re, double im) {
    for (Complex *pair; (pair = *pairs++);) {
        Complex a = pair[0], b = pair[1];
        Complex t = {re * b.re - im * b.im, re * b.im + im * b.re};
        pair[0].re = a.re + t.re, pair[0].im = a.im + t.im;
        pair[1].re = a.re - t.re, pair[1].im = a.im - t.im;
    }
}

// Two floats fill the register twice over, so that no lane divides 0 by 0.
// CHECK-LABEL: function @halves(
// CHECK: vdiv.f32
KEPT void halves(Vector *a, const Vector *b) {
    a->x = a->x / b->x * a->x / b->x;
    a->y = a->y / b->y * a->y / b->y;
}

// The splat is made once, before the loop.
// CHECK-LABEL: function @advance(
// CHECK: vsplat.f64
// CHECK: phi
// CHECK: vmul.f64
struct Body {
    double place[3], speed[3];
    struct Body *next;
};
KEPT void advance(struct Body *body, double time) {
    for (; body; body = body->next)
        for (int i = 0; i < 3; i++)
            body->place[i] += time * body->speed[i];
}

// A product that is also returned stays as a scalar too.
// CHECK-LABEL: function @scale(
// CHECK: vmul.f32
// CHECK: store.v128
KEPT float scale(Vector *v, float by) {
    float y = v->y * by;
    v->x *= by, v->y = y, v->z *= by, v->w *= by;
    return y;
}

// A wide load would wait for the callee's narrow stores.
// CHECK-LABEL: function @just_filled(
// CHECK-COUNT-4: load.f32
// CHECK: vmul.f32
KEPT void just_filled(Vector *v, void (*fill)(Vector *)) {
    fill(v);
    v->x *= 3, v->y *= 3, v->z *= 3, v->w *= 3;
}

#define SAME(found, ...) !memcmp(&found, &(typeof(found)){__VA_ARGS__}, sizeof found)

// CHECK-LABEL: function @main(
int main(void) {
    Vector a = {1, 2, 3, 4}, b = {10, 20, 30, 40};
    add(&a, &a, &b);
    if (!SAME(a, 11, 22, 33, 44) || scale(&a, 2) != 44 || !SAME(a, 22, 44, 66, 88))
        return 1;
    int numbers[9] = {0};
    unrolled(numbers, (int[]){9, 4, 8, -4, 0, 0, 0, 0, 40}, 1);
    if (!SAME(numbers, 0, 1, 3, 1, 3, 4, 5, 6, 17))
        return 2;
    Pixel p = {255, 0, 1, 100};
    blend(&p, &(Pixel){255, 255, 2, 0});
    if (!SAME(p, 255, 128, 2, 50))
        return 3;
    Complex pair[] = {{1, 2}, {3, 4}};
    butterfly((Complex *[]){pair, 0}, 5, 6);
    if (!SAME(pair, {-8, 40}, {10, -36}))
        return 4;
    feclearexcept(FE_ALL_EXCEPT);
    halves(&a, &(Vector){2, 4, 0, 0});
    if (fetestexcept(FE_ALL_EXCEPT) || !SAME(a, 121, 121, 66, 88))
        return 5;
    struct Body body = {{1, 2, 3}, {10, 20, 30}};
    advance(&body, 0.5);
    return !SAME(body.place, 6, 12, 18);
}
