#include <stdio.h>

static int square(int number) {
    return number * number;
}

int main(void) {
    printf("hello, world: %d\n", square(7));
    return 0;
}
