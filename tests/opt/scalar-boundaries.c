// A struct that is cleared and copied in parts is cut where its members are, so nothing is shifted.
// RUN: lrcc -O2 --verify-each -S %s -o - | FileCheck --implicit-check-not=sh{{[lr]}} %s
// RUN: lrcc -O2 %s -o %t && %t
#include <assert.h>
#include <string.h>

struct mark { long line, column; };
struct token { int kind; long unused; struct mark start; };

// CHECK-LABEL: push:
__attribute__((noipa)) void push(struct token *out, int kind, long line, long column) {
    struct mark start = {line, column};
    struct token token;
    memset(&token, 0, sizeof token);
    token.kind = kind;
    token.start = start;
    *out = token;
}

int main(void) {
    struct token token = {.unused = 9};
    push(&token, 1, 2L << 40, 3);
    assert(token.kind == 1 && !token.unused && token.start.line == 2L << 40 && token.start.column == 3);
}
