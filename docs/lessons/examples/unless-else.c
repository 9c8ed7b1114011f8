#include <stdio.h>

int main(void) {
    if (1)
        unless (1)
            puts("never");
        else
            puts("the else belongs to the unless");
}
