/* What object files need to know of x86-64 (System V AMD64 ABI, chapters 3.6 and 4). */
#include "x64/x64.h"

#include <elf.h>

/* ---- Padding for code: the long no-operation instructions that Intel's manual recommends ---- */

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

static void fill_with_nops(uint8_t *bytes, size_t count) {
    size_t done = count / LONGEST_NOP > MOST_NOPS_TO_RUN ? jump_over(bytes, count) : 0;
    while (done < count) {
        size_t length = MIN(count - done, LONGEST_NOP);
        memcpy(bytes + done, nops[length - 1], length);
        done += length;
    }
}

/* ---- Relocations ---- */

static bool is_relative(uint32_t type) {
    return type == R_X86_64_PC32 || type == R_X86_64_PLT32;
}

/* The other types ask for an entry in the global offset table, or for thread-local storage. */
static uint32_t section_relocation(uint32_t type) {
    if (is_relative(type))
        return R_X86_64_PC32;
    return type == R_X86_64_64 || type == R_X86_64_32 || type == R_X86_64_32S ? type : 0;
}

static bool resolve_relative(uint8_t *field, uint32_t type, int64_t distance) {
    if (is_relative(type))
        memcpy(field, &distance, sizeof(int32_t));
    return is_relative(type);
}

/* ---- Unwinding ---- */

enum { DWARF_RSP = 7, DWARF_RETURN_ADDRESS = 16 };

/* The call has just pushed the return address. */
static const ObjUnwindStep entry_rules[] = {{0, OBJ_CFA, DWARF_RSP, 8},
                                            {0, OBJ_SAVED, DWARF_RETURN_ADDRESS, -8}};

const ObjMachine x64_obj_machine = {
    .elf_machine = EM_X86_64,
    .absolute = {[1] = R_X86_64_8, [2] = R_X86_64_16, [4] = R_X86_64_32, [8] = R_X86_64_64},
    .relative_32 = R_X86_64_PC32,
    .thread_offset = R_X86_64_DTPOFF64,
    .section_relocation = section_relocation,
    .resolve_relative = resolve_relative,
    .fill_with_nops = fill_with_nops,
    .shortest_nop = 1,
    .stack_pointer = DWARF_RSP,
    .return_address = DWARF_RETURN_ADDRESS,
    .entry_rules = entry_rules,
    .entry_rule_count = COUNT_OF(entry_rules),
    .before_thread_offset = "",
    .after_thread_offset = "@dtpoff",
    .separators = " \t\n,()+-*:@"};
