/* What object files need to know of AArch64 (Arm's "ELF for the Arm 64-bit Architecture"). */
#include "arm64/private.h"

#include <elf.h>

static void fill_with_nops(uint8_t *bytes, size_t count) {
    memset(bytes, 0, count % INST_SIZE);
    for (size_t at = count % INST_SIZE; at < count; at += INST_SIZE)
        memcpy(bytes + at, &arm64_forms[FORM_NOP].opcode, INST_SIZE);
}

/* The later types ask for an entry in the global offset table, or for thread-local storage. */
static uint32_t section_relocation(uint32_t type) {
    return type <= R_AARCH64_LDST128_ABS_LO12_NC ? type : 0;
}

static bool resolve_relative(uint8_t *field, uint32_t type, int64_t distance) {
    enum { REACH = 1 << 27 };
    if ((type != R_AARCH64_CALL26 && type != R_AARCH64_JUMP26) || distance < -REACH ||
        distance >= REACH)
        return false;
    uint32_t word = arm64_forms[type == R_AARCH64_CALL26 ? FORM_BL : FORM_B].opcode |
                    arm64_branch_bits(KIND_FAR_LABEL, distance);
    memcpy(field, &word, sizeof word);
    return true;
}

static const ObjUnwindStep entry_rules[] = {{0, OBJ_CFA, ARM64_STACK_POINTER, 0}};

/* GNU ld has no relocation by which a debugger could find a thread-local object. */
const ObjMachine arm64_obj_machine = {
    .elf_machine = EM_AARCH64,
    .code_mark = "$x",
    .absolute = {[2] = R_AARCH64_ABS16, [4] = R_AARCH64_ABS32, [8] = R_AARCH64_ABS64},
    .relative_32 = R_AARCH64_PREL32,
    .section_relocation = section_relocation,
    .resolve_relative = resolve_relative,
    .fill_with_nops = fill_with_nops,
    .shortest_nop = INST_SIZE,
    .stack_pointer = ARM64_STACK_POINTER,
    .return_address = ARM64_LINK,
    .entry_rules = entry_rules,
    .entry_rule_count = COUNT_OF(entry_rules),
    .separators = " \t\n,[]+-:"};
