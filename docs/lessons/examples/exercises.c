#include <stdio.h>

int main(void) {
    int n = 0;
    do {
        n++;
        printf("%d is odd\n", n) unless n % 2 == 0;
    } until (n == 3);
}
