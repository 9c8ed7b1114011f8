/* A scanner written by hand. The first byte picks the kind of token, and a loop takes the rest. */
#include "scanners.h"

#include <stdbool.h>

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

void scan_by_hand(char *text, size_t length, Visit *visit, void *context) {
    for (char *next = text, *end = text + length; next < end;) {
        const char *start = next++;
        Kind kind = UNKNOWN;
        if (is_digit(*start)) {
            kind = NUMBER;
            while (next < end && is_digit(*next))
                next++;
        } else if (is_letter(*start)) {
            kind = IDENT;
            while (next < end && (is_letter(*next) || is_digit(*next)))
                next++;
        } else if (*start == '+') {
            kind = PLUS;
        } else if (*start == ' ' || *start == '\t' || *start == '\n') {
            continue;
        }
        visit(kind, start, next - start, context);
    }
}
