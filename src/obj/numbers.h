/* The encodings of numbers that unwind tables and debug information use (DWARF 5, 7.6). */
#ifndef LRCC_OBJ_NUMBERS_H
#define LRCC_OBJ_NUMBERS_H

#include "base/base.h"

static inline void encode_fixed(Buffer *out, uint64_t value, size_t size) {
    memcpy(buffer_reserve(out, sizeof value), &value, sizeof value);
    out->length += size;
}

enum { LONGEST_LEB128 = 10 };

/* LEB128: seven bits a byte, lowest first, with the top bit set if more follow. */
static inline void encode_unsigned(Buffer *out, uint64_t value) {
    char *start = buffer_reserve(out, LONGEST_LEB128), *at = start;
    for (; value > 0x7f; value >>= 7)
        *at++ = (char)(value | 0x80);
    *at++ = (char)value;
    out->length += at - start;
}

static inline void encode_signed(Buffer *out, int64_t value) {
    for (; value < -0x40 || value >= 0x40; value >>= 7)
        buffer_char(out, (char)(value | 0x80));
    buffer_char(out, (char)(value & 0x7f));
}

/* With its NUL. */
static inline void encode_string(Buffer *out, const char *text) {
    buffer_append(out, text, strlen(text) + 1);
}

#endif
