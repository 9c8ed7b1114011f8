#include "greet.h"

#include <stdio.h>

int greet_count;

int greet(const char *name) {
    printf("%s, %s, from lrcc %d\n", GREETING, name, __lrcc__);
    return ++greet_count;
}
