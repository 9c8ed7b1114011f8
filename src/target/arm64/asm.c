/* Inline assembly on AArch64 (the GCC manual, "Machine Constraints"). */
#include "target/arm64/private.h"

const char target_arm64_conditions[ARM64_CONDITION_COUNT][3] = {
    "eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"};

/* A mask is a run of ones, rotated within an element of 2 to 64 bits, which is then repeated. */
int32_t target_arm64_mask_code(uint64_t mask, uint32_t width) {
    if (width == 4)
        mask = (uint32_t)mask | mask << 32;
    if (!mask || !~mask)
        return -1;
    int size = 64;
    while (size > 2 && mask == (mask >> size / 2 | mask << (64 - size / 2)))
        size /= 2;
    int start = __builtin_ctzll(mask & ~(mask << 1 | mask >> 63));
    uint64_t element = (mask >> start | mask << (-start & 63)) & (UINT64_MAX >> (64 - size));
    if (element & (element + 1))
        return -1;
    int ones = __builtin_popcountll(element);
    return (size == 64) << 12 | (-start & (size - 1)) << 6 | ((-2 * size | (ones - 1)) & 63);
}

/* Such as "x3", "w3", "d8" or "lr". */
static int register_named(const char *name) {
    static const char special[][4] = {"fp", "lr", "sp"};
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (strcmp(name, special[i]) == 0)
            return ARM64_FRAME_POINTER + (int)i;
    size_t digits = *name ? strspn(name + 1, "0123456789") : 0;
    if (!digits || digits > 2 || name[1 + digits])
        return -1;
    int number = (int)strtol(name + 1, NULL, 10);
    if (strchr("xwr", *name))
        return number <= ARM64_LINK ? number : -1;
    return strchr("vqdshb", *name) && number < 32 ? ARM64_V0 + number : -1;
}

static const char *write_frame_register(Buffer *out, int number, char modifier, uint64_t size) {
    (void)size;
    bool is_stack = number == ARM64_STACK_POINTER;
    buffer_string(out, modifier == 'w' ? (is_stack ? "wsp" : "w29") : is_stack ? "sp" : "x29");
    return NULL;
}

static bool is_harmless_clobber(const char *name) {
    (void)name;
    return false;
}

static AsmRegisters others_for(uint64_t size, CpuFeatures features) {
    (void)features;
    return size >= 2 && size <= 16 ? ARM64_VECTOR : 0;
}

/* An operand in memory is always a bare register, which suits every instruction. */
static const AsmLetter letters[] = {{"w", 0, ARM64_VECTOR},
                                    {"x", 0, ARM64_BITS(ARM64_V0, ARM64_V0 + 15)},
                                    {"y", 0, ARM64_BITS(ARM64_V0, ARM64_V0 + 7)},
                                    {"Q", ASM_ALLOWS_MEMORY, 0},
                                    {"Ump", ASM_ALLOWS_MEMORY, 0},
                                    {"S", ASM_ALLOWS_CONSTANT, 0},
                                    {"", 0, 0}};

/* Whether one `mov` can set a register of this width to the number. */
static bool is_movable(uint64_t number, uint32_t width) {
    uint64_t all = UINT64_MAX >> (64 - 8 * width);
    for (uint64_t halfword = UINT16_MAX; halfword & all; halfword <<= 16)
        if (!(number & all & ~halfword) || !(~number & all & ~halfword))
            return true;
    return target_arm64_mask_code(number, width) >= 0;
}

static bool is_in_range(const AsmLetter *letter, __int128 value) {
    switch (*letter->name) {
    case 'I': return target_arm64_is_addend((int64_t)value);
    case 'J': return target_arm64_is_addend((int64_t)-value);
    case 'K': return target_arm64_mask_code((uint64_t)value, 4) >= 0;
    case 'L': return target_arm64_mask_code((uint64_t)value, 8) >= 0;
    case 'M': return is_movable((uint64_t)value, 4);
    case 'N': return is_movable((uint64_t)value, 8);
    case 'S': return false;
    default: return value == 0;
    }
}

static int condition_named(const char *name, size_t length) {
    name = strncmp(name, "cs", 2) == 0 ? "hs" : strncmp(name, "cc", 2) == 0 ? "lo" : name;
    for (int i = 0; i < ARM64_CONDITION_COUNT && length == 2; i++)
        if (strncmp(name, target_arm64_conditions[i], length) == 0)
            return i;
    return -1;
}

static bool suits_modifier(AsmOperandShape operand, char modifier) {
    bool is_vector = operand.register_number >= ARM64_V0;
    if (!modifier)
        return true;
    if (strchr("bhsdq", modifier))
        return is_vector;
    if (strchr("cn", modifier))
        return operand.is_constant;
    return strchr("wxa", modifier) && !is_vector && !operand.is_memory;
}

/* As in gcc, the buffer holds the frame pointer, where to go on, and the stack pointer. `hint 36`
 * is `bti j`.
 */
#define SAVE                                                                     \
    "adr x1, .LJ%=; stp x29, x1, [x0]; mov x1, sp; str x1, [x0, 16]; mov w0, 0;" \
    "b .LK%=; .LJ%=: hint 36; mov w0, 1; .LK%=:"
#define RESTORE "ldp x29, x1, [x0]; ldr x0, [x0, 16]; mov sp, x0; br x1"

const AsmRules target_arm64_asm_rules = {
    .register_count = ARM64_REGISTER_COUNT,
    .register_named = register_named,
    .is_harmless_clobber = is_harmless_clobber,
    .general = ARM64_GENERAL,
    .named_only = ARM64_BITS(ARM64_SCRATCH, ARM64_SECOND_SCRATCH) | ASM_REGISTER_BIT(ARM64_LINK),
    .vector = ARM64_VECTOR,
    .preserved = ARM64_PRESERVED_GENERAL | ARM64_PRESERVED_VECTOR,
    .others_for = others_for,
    .frame = {.stack_pointer = ARM64_STACK_POINTER,
              .frame_pointer = ARM64_FRAME_POINTER,
              .stack_pointer_name = "sp",
              .frame_pointer_name = "x29",
              .implied_by = ARM64_GENERAL,
              .exchange_frame_pointer = "eor x29, x29, %%[x%1$u]; eor %%[x%1$u], x29, %%[x%1$u];"
                                        "eor x29, x29, %%[x%1$u];",
              .copy_stack_pointer = "mov %%[x%u], sp",
              .write = write_frame_register},
    .speculation_barrier = "isb; dsb sy",
    .letters = letters,
    .is_in_range = is_in_range,
    .condition_named = condition_named,
    .condition_count = ARM64_CONDITION_COUNT,
    .suits_modifier = suits_modifier,
    .jumps = {.save = SAVE, .restore = RESTORE},
};
