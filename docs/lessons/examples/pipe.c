#include <math.h>
#include <stdio.h>

static double half(double x) { return x / 2; }

int main(void) {
    printf("%g\n", 60 + 12 |> half |> sqrt);
}
