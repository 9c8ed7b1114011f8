#include <stdio.h>

int main(void) {
    for (int n = 1; n <= 4; n++)
        unless (n % 2)
            printf("%d is even\n", n);
}
