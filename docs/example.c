/* A first program for lrcc: it draws the Mandelbrot set. */
#include <complex.h>
#include <stdio.h>

enum { WIDTH = 72, HEIGHT = 21, MOST_STEPS = 100 };

/* How long the sequence z, z * z + c, ... stays near zero. */
static int steps_to_escape(double complex c) {
    int steps = 0;
    for (double complex z = 0; steps < MOST_STEPS && cabs(z) <= 2; steps++)
        z = z * z + c;
    return steps;
}

int main(void) {
    static const char shades[] = " .:-=+*%";
    int inside = 0;
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            int steps = steps_to_escape(-2.1 + column / 25.0 + (row - 10) / 9.0 * I);
            inside += steps == MOST_STEPS;
            putchar(steps == MOST_STEPS ? '#' : shades[steps < 14 ? steps / 2 : 7]);
        }
        putchar('\n');
    }
    printf("%d of %d points are in the set.\n", inside, WIDTH * HEIGHT);
    return 0;
}
