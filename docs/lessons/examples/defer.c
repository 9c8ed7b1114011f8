#include <stdio.h>

static int work(int n) {
    defer puts("close");
    for (int i = 0; i < 2; i++) {
        defer printf("end of round %d\n", i);
        if (i == n)
            return puts("early"), 1;
    }
    defer puts("last in, first out");
    return 0;
}

int main(void) {
    work(1);
    work(5);
}
