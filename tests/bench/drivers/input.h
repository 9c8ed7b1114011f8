/* What the drivers share: reading standard input, and stopping at a failure. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    unsigned char *bytes;
    size_t size;
} Input;

static inline void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

/* Standard input must be a file. A zero byte follows its contents. */
static inline Input read_input(void) {
    require(fseek(stdin, 0, SEEK_END) == 0, "seeking in the input");
    size_t size = (size_t)ftell(stdin);
    unsigned char *bytes = calloc(size + 1, 1);
    require(fseek(stdin, 0, SEEK_SET) == 0 && bytes && fread(bytes, 1, size, stdin) == size,
            "reading the input");
    return (Input){bytes, size};
}
