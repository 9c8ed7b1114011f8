/* Padding for code: the long no-operation instructions that Intel's manual recommends. */
#include "obj/obj.h"

enum { LONGEST_NOP = 11, MOST_NOPS_TO_RUN = 7, JUMP_SHORT = 0xeb, JUMP_NEAR = 0xe9 };

static const uint8_t nops[LONGEST_NOP][LONGEST_NOP] = {
    {0x90},
    {0x66, 0x90},
    {0x0f, 0x1f, 0x00},
    {0x0f, 0x1f, 0x40, 0x00},
    {0x0f, 0x1f, 0x44, 0x00, 0x00},
    {0x66, 0x0f, 0x1f, 0x44, 0x00, 0x00},
    {0x0f, 0x1f, 0x80, 0x00, 0x00, 0x00, 0x00},
    {0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
    {0x66, 0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
    {0x66, 0x2e, 0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
    {0x66, 0x66, 0x2e, 0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
};

/* Writes a jump to the end of the padding, and gives its length. */
static size_t jump_over(uint8_t *bytes, size_t count) {
    bool is_short = fits_int8((int64_t)count - 2);
    size_t length = is_short ? 2 : 5;
    uint32_t distance = (uint32_t)(count - length);
    bytes[0] = is_short ? JUMP_SHORT : JUMP_NEAR;
    memcpy(bytes + 1, &distance, length - 1);
    return length;
}

void obj_fill_with_nops(uint8_t *bytes, size_t count) {
    size_t done = count / LONGEST_NOP > MOST_NOPS_TO_RUN ? jump_over(bytes, count) : 0;
    while (done < count) {
        size_t length = MIN(count - done, LONGEST_NOP);
        memcpy(bytes + done, nops[length - 1], length);
        done += length;
    }
}
