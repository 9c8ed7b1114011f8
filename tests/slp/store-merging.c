// Small stores to neighbouring addresses become one.
// REQUIRES: x86_64
// RUN: lrcc -O2 --verify-each %s -o %t && %t
// RUN: lrcc -Os --verify-each %s -o %t && %t
// RUN: lrcc -O2 --emit=opt %s | FileCheck --check-prefixes=CHECK,FAST --implicit-check-not=store. %s
// RUN: lrcc -Os --emit=opt %s | FileCheck --check-prefixes=CHECK,SMALL --implicit-check-not=store. %s
// RUN: lrcc -O2 -fno-store-merging --emit=opt %s | not grep bswap
// RUN: lrcc -O2 -mgeneral-regs-only --emit=opt %s | not grep v128
// RUN: lrcc -O2 -fno-tree-vectorize --emit=opt %s | not grep v128
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define KEPT __attribute__((noinline))

struct Header {
    uint8_t kind, flags;
    uint16_t length;
    uint32_t id;
    void *next, *previous;
};

// CHECK-LABEL: function @constants(
// CHECK: store.i64 [t1], 17180066305
// CHECK: store.v128 [t1 + 8], v128(0, 0, 0, 0)
KEPT void constants(struct Header *p) {
    p->next = 0;
    p->id = 4;
    p->kind = 1;
    p->length = 3;
    p->flags = 2;
    p->previous = 0;
}

// CHECK-LABEL: function @little_endian(
// CHECK: store.i32 [t1], t2
KEPT void little_endian(uint8_t *p, int32_t x) {
    p[0] = x & 0xff;
    p[1] = x >> 8 & 0xff;
    p[2] = x >> 16;
    p[3] = x >> 24;
}

// CHECK-LABEL: function @big_endian(
// CHECK: [[SWAPPED:t[0-9]+]] = bswap t2
// CHECK-NEXT: store.i64 [t1], [[SWAPPED]]
KEPT void big_endian(uint8_t *p, uint64_t x) {
    *p++ = x >> 56, *p++ = x >> 48, *p++ = x >> 40, *p++ = x >> 32;
    *p++ = x >> 24, *p++ = x >> 16, *p++ = x >> 8, *p++ = x;
}

// CHECK-LABEL: function @at_index(
// CHECK: store.u16 [{{t[0-9]+}}], t3
KEPT void at_index(uint8_t *buffer, size_t used, int x) {
    buffer[used++] = x;
    buffer[used++] = x >> 8;
}

// Copies of the sign are no bytes of the value.
// CHECK-LABEL: function @beyond_the_value(
// CHECK-COUNT-2: store.u16
KEPT void beyond_the_value(uint8_t *p, int x) {
    int64_t wide = x;
    p[0] = wide >> 16, p[1] = wide >> 24, p[2] = wide >> 32, p[3] = wide >> 40;
}

// Members at different offsets cannot overlap.
// CHECK-LABEL: function @copies(
// CHECK: load.v128 [t2]
// CHECK-NEXT: store.v128 [t1]
struct Box {
    int left, top, right, bottom;
};
KEPT void copies(struct Box *to, const struct Box *from) {
    to->left = from->left, to->top = from->top;
    to->right = from->right, to->bottom = from->bottom;
}

// CHECK-LABEL: function @may_overlap(
// CHECK-COUNT-4: store.u8
KEPT void may_overlap(uint8_t *to, const uint8_t *from) {
    to[0] = from[0], to[1] = from[1], to[2] = from[2], to[3] = from[3];
}

// A wide load would wait for the narrow store.
// CHECK-LABEL: function @just_stored(
// FAST-COUNT-5: store.i32
// SMALL: store.i32 [t2]
// SMALL: store.v128 [t1]
KEPT void just_stored(struct Box *to, struct Box *from) {
    from->left = 1;
    rand();
    to->left = from->left, to->top = from->top;
    to->right = from->right, to->bottom = from->bottom;
}

// CHECK-LABEL: function @read_between(
// CHECK-COUNT-2: store.u8
KEPT int read_between(uint8_t *p, const uint8_t *q) {
    p[0] = 1;
    int seen = *q;
    p[1] = 2;
    return seen;
}

// The second store gives the memory a new type.
// CHECK-LABEL: function @retyped(
// CHECK: store.s16 [t1], 1
// CHECK: store.i32 [t2], t3
// CHECK: store.s16 [t1 + 2], 2
KEPT void retyped(short *p, int *q, int x) {
    p[0] = 1;
    *q = x;
    p[1] = 2;
}

// CHECK-LABEL: function @device(
// CHECK-COUNT-2: store.u8 {{.*}} !volatile
KEPT void device(volatile uint8_t *p) {
    p[0] = 1;
    p[1] = 2;
}

// CHECK-LABEL: function @main(
static int differs(const void *found, const char *expected, size_t size) {
    return memcmp(found, expected, size) != 0;
}

int main(void) {
    uint8_t *bytes = calloc(64, 1);
    little_endian(bytes, 0x44332211);
    big_endian(bytes + 4, 0x0102030405060708);
    beyond_the_value(bytes + 12, (int)0x84030201);
    if (differs(bytes, "\x11\x22\x33\x44\1\2\3\4\5\6\7\10\3\x84\xff\xff", 16))
        return 1;
    struct Box *boxes = (struct Box *)bytes;
    copies(boxes + 1, boxes);
    may_overlap(bytes + 1, bytes);
    if (differs(bytes, "\x11\x11\x11\x11\x11\2\3\4\5\6\7\10\3\x84\xff\xff\x11\x22\x33\x44\1", 21))
        return 2;
    if (read_between(bytes, bytes) != 1)
        return 3;
    retyped((short *)(bytes + 2), (int *)bytes, 0x08070605);
    if (differs(bytes, "\5\6\7\10\2\0", 6))
        return 4;
    constants((struct Header *)bytes);
    return differs(bytes, "\1\2\3\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\5", 25);
}
