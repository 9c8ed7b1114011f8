#include <math.h>
#include <stdio.h>

int main(void) {
    for (int i : 1 .. 4)
        printf("%g\n", i |> pow(2) |> fmin(5));
}
