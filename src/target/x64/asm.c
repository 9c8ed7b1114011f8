/* Inline assembly on x86-64 (the GCC manual, "Machine Constraints" and "x86 Operand Modifiers"). */
#include "target/x64/private.h"

#define GENERAL (X64_INTEGER_REGISTERS & ~X64_BIT(RBP))
#define OLDEST (GENERAL & (X64_BIT(R8) - 1))
#define WITH_HIGH_BYTE (X64_BIT(RAX) | X64_BIT(RCX) | X64_BIT(RDX) | X64_BIT(RBX))
#define X87 (X64_BIT(MM0) - X64_BIT(ST0))
#define MMX (X64_BIT(K0) - X64_BIT(MM0))

/* ---- The names of registers ---- */

/* The first eight: by size, from 1 byte to 8, and then the high byte. */
enum { HIGH_BYTE = 4 };
static const char oldest_names[][HIGH_BYTE + 1][4] = {
    {"al", "ax", "eax", "rax", "ah"}, {"cl", "cx", "ecx", "rcx", "ch"},
    {"dl", "dx", "edx", "rdx", "dh"}, {"bl", "bx", "ebx", "rbx", "bh"},
    {"spl", "sp", "esp", "rsp"},      {"bpl", "bp", "ebp", "rbp"},
    {"sil", "si", "esi", "rsi"},      {"dil", "di", "edi", "rdi"}};

/* The number after `prefix`, if it is from `low` to `high` and what follows is among `suffixes`. */
static int numbered_register(const char *name, const char *prefix, long low, long high,
                             const char *suffixes) {
    size_t length = strlen(prefix);
    if (strncmp(name, prefix, length) != 0 || !strspn(name + length, "0123456789"))
        return -1;
    char *end;
    long number = strtol(name + length, &end, 10);
    bool ends_well = !end[0] || (!end[1] && strchr(suffixes, end[0]));
    return number >= low && number <= high && ends_well ? (int)number : -1;
}

/* A register may be named by gcc's own number for it. Only the first eight have kept theirs. */
static int register_by_number(const char *name) {
    static const int registers[] = {X64_RAX, X64_RDX, X64_RCX, X64_RBX,
                                    X64_RSI, X64_RDI, X64_RBP, X64_RSP};
    int number = numbered_register(name, "", 0, COUNT_OF(registers) - 1, "");
    return number < 0 ? -1 : registers[number];
}

/* Such as "%eax", "r8" or "st(1)". */
static int register_named(const char *name) {
    name += *name == '%';
    if (!*name || register_by_number(name) >= 0)
        return register_by_number(name);
    for (int number = 0; number < X64_R8; number++)
        for (int part = 0; part <= HIGH_BYTE; part++)
            if (strcmp(name, oldest_names[number][part]) == 0)
                return number;
    int number = strcmp(name, "st") == 0 ? 0 : numbered_register(name, "st(", 0, 7, ")");
    if (number >= 0)
        return X64_ST0 + number;
    if ((number = numbered_register(name, "mm", 0, 7, "")) >= 0)
        return X64_MM0 + number;
    if ((number = numbered_register(name, "k", 0, 7, "")) >= 0)
        return X64_K0 + number;
    number = strchr("xyz", *name) ? numbered_register(name + 1, "mm", 0, 15, "") : -1;
    return number >= 0 ? X64_XMM0 + number : numbered_register(name, "r", X64_R8, X64_R15, "dwb");
}

/* Of the size that a general register is named in: 0 for 1 byte, up to 3 for 8. */
static int size_index(char modifier, uint64_t size) {
    static const char sizes[] = "bwkq";
    const char *chosen = modifier ? strchr(sizes, modifier) : NULL;
    bool is_address = modifier == 'a' || modifier == 'A';
    return chosen ? (int)(chosen - sizes) : is_address ? 3 : __builtin_ctzll(size | 8);
}

static char vector_letter(char modifier, uint64_t size) {
    if (modifier && strchr("xtg", modifier))
        size = modifier == 'x' ? 16 : modifier == 't' ? 32 : 64;
    return "xyz"[size / 32];
}

void target_x64_write_register(Buffer *out, int number, char modifier, uint64_t size) {
    static const char suffixes[][2] = {"b", "w", "d", ""};
    if (number >= X64_MM0)
        buffer_printf(out, "%s%d", number >= X64_K0 ? "k" : "mm", number % 8);
    else if (number >= X64_ST0)
        buffer_printf(out, "st(%d)", number - X64_ST0);
    else if (number >= X64_XMM0)
        buffer_printf(out, "%cmm%d", vector_letter(modifier, size), number - X64_XMM0);
    else if (number >= X64_R8)
        buffer_printf(out, "r%d%s", number, suffixes[size_index(modifier, size)]);
    else
        buffer_string(
            out, oldest_names[number][modifier == 'h' ? HIGH_BYTE : size_index(modifier, size)]);
}

static const char *write_frame_register(Buffer *out, int number, char modifier, uint64_t size) {
    if (modifier == 'h')
        return "its template asks for a high byte that the register does not have";
    buffer_string(out, modifier == 'a' ? "(" : modifier == 'A' ? "*" : "");
    buffer_string(out, modifier == 'V' ? "" : "%%");
    target_x64_write_register(out, number, modifier, size);
    buffer_string(out, modifier == 'a' ? ")" : "");
    return NULL;
}

static bool is_harmless_clobber(const char *name) {
    static const char names[][8] = {"flags", "fpsr", "dirflag", "redzone"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return *name && strchr("xyz", *name) && numbered_register(name + 1, "mm", 16, 31, "") >= 0;
}

/* ---- Constraints and modifiers ---- */

static AsmRegisters others_for(uint64_t size, CpuFeatures features) {
    uint64_t mask_size = features & X64_HAS_AVX512BW ? 8 : features & X64_HAS_AVX512F ? 2 : 0;
    bool fits_vector = size >= 4 && size <= target_x64.cpu->vector_size(features);
    return (fits_vector ? X64_VECTOR_REGISTERS : 0) | (size == 4 || size == 8 ? MMX : 0) |
           (size <= mask_size ? X64_MASK_REGISTERS : 0);
}

static const AsmLetter letters[] = {{"a", 0, X64_BIT(RAX)},
                                    {"b", 0, X64_BIT(RBX)},
                                    {"c", 0, X64_BIT(RCX)},
                                    {"d", 0, X64_BIT(RDX)},
                                    {"S", 0, X64_BIT(RSI)},
                                    {"D", 0, X64_BIT(RDI)},
                                    {"A", ASM_ALLOWS_PAIR, X64_BIT(RAX) | X64_BIT(RDX)},
                                    {"q", ASM_ALLOWS_GENERAL, 0},
                                    {"l", ASM_ALLOWS_GENERAL, 0},
                                    {"Q", 0, WITH_HIGH_BYTE},
                                    {"R", 0, OLDEST},
                                    {"x", 0, X64_VECTOR_REGISTERS},
                                    {"v", 0, X64_VECTOR_REGISTERS},
                                    {"Yz", 0, X64_BIT(XMM0)},
                                    {"y", 0, MMX},
                                    {"k", 0, X64_MASK_REGISTERS},
                                    {"Yk", 0, X64_MASK_REGISTERS},
                                    {"t", 0, X64_BIT(ST0)},
                                    {"u", 0, X64_BIT(ST0) << 1},
                                    {"f", 0, X87},
                                    {"O", ASM_ALLOWS_CONSTANT, 0},
                                    {"e", ASM_ALLOWS_CONSTANT, 0},
                                    {"", 0, 0}};

static bool is_in_range(const AsmLetter *letter, __int128 value) {
    switch (*letter->name) {
    case 'I': return value >= 0 && value < 32;
    case 'J': return value >= 0 && value < 64;
    case 'K': return value >= INT8_MIN && value <= INT8_MAX;
    case 'L': return value == UINT8_MAX || value == UINT16_MAX || value == UINT32_MAX;
    case 'M': return value >= 0 && value < 4;
    case 'N': return value >= 0 && value <= UINT8_MAX;
    case 'O': return value >= 0 && value <= INT8_MAX;
    case 'e': return fits_int32((int64_t)value);
    case 'Z': return value >= 0 && value <= UINT32_MAX;
    default: return false;
    }
}

/* Numbered as the hardware does, where the low bit negates. */
static int condition_named(const char *name, size_t length) {
    static const char names[][3] = {"o",  "b", "e", "be", "s", "p",  "l",
                                    "le", "c", "z", "ae", "a", "ge", "g"};
    static const uint8_t numbers[] = {0, 2, 4, 6, 8, 10, 12, 14, 2, 4, 3, 7, 13, 15};
    int is_negated = *name == 'n';
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strlen(names[i]) == length - is_negated &&
            strncmp(names[i], name + is_negated, length - is_negated) == 0)
            return numbers[i] ^ is_negated;
    return -1;
}

static bool suits_modifier(AsmOperandShape operand, char modifier) {
    AsmRegisters bit = operand.register_number < 0 ? 0 : ASM_REGISTER_BIT(operand.register_number);
    bool is_general = bit & X64_INTEGER_REGISTERS;
    switch (modifier) {
    case 'h': return !(bit & ~WITH_HIGH_BYTE);
    case 'c':
    case 'n': return operand.is_constant;
    case 'a': return operand.is_constant || is_general;
    case 'z': return operand.size <= 8 && is_power_of_two(operand.size) && !operand.is_floating;
    case 'H': return operand.is_memory;
    case 'V': return is_general;
    case 'x':
    case 't':
    case 'g': return !(bit & ~X64_VECTOR_REGISTERS);
    default: return strchr("bwkqPpA", modifier);
    }
}

/* As in gcc, the buffer holds the frame pointer, where to go on, and the stack pointer. */
#define SAVE(landing)                                                                             \
    "movq %%rbp, (%%rax); leaq .LJ%=(%%rip), %%rcx; movq %%rcx, 8(%%rax); movq %%rsp, 16(%%rax);" \
    "movl $0, %%eax; jmp .LK%=; .LJ%=: " landing "movl $1, %%eax; .LK%=:"
#define RESTORE "movq 8(%%rax), %%rcx; movq (%%rax), %%rbp; movq 16(%%rax), %%rsp; jmp *%%rcx"

/* Its fourth word is the shadow stack's pointer, or 0. One instruction pops at most 255 entries. */
#define READ_SHADOW_STACK "xorl %%ecx, %%ecx; rdsspq %%rcx;"
#define UNWIND_SHADOW_STACK                                                          \
    "movq 24(%%rax), %%rdx; subq %%rcx, %%rdx; jbe .LK%=; shrq $3, %%rdx;"           \
    ".LJ%=: movl $255, %%ecx; cmpq %%rcx, %%rdx; cmovb %%rdx, %%rcx; incsspq %%rcx;" \
    "subq %%rcx, %%rdx; jnz .LJ%=; .LK%=:"

const AsmRules target_x64_asm_rules = {
    .register_count = X64_REGISTER_COUNT,
    .general = GENERAL,
    .vector = X64_VECTOR_REGISTERS,
    .stack = X87,
    .short_vector = MMX,
    .mask = X64_MASK_REGISTERS,
    .preserved = X64_PRESERVED_REGISTERS,
    .pair_low = X64_RAX,
    .pair_high = X64_RDX,
    .others_for = others_for,
    .stack_name = "x87",
    .frame = {.stack_pointer = X64_RSP,
              .frame_pointer = X64_RBP,
              .stack_pointer_name = "rsp",
              .frame_pointer_name = "rbp",
              .implied_by = OLDEST,
              .exchange_frame_pointer = "xchgq %%%%rbp, %%[q%u];",
              .copy_stack_pointer = "movq %%%%rsp, %%[q%u]",
              .write = write_frame_register},
    .register_named = register_named,
    .is_harmless_clobber = is_harmless_clobber,
    .letters = letters,
    .is_in_range = is_in_range,
    .condition_named = condition_named,
    .condition_count = 16,
    .suits_modifier = suits_modifier,
    .size_modifier = 'z',
    .has_dialects = true,
    .speculation_barrier = "lfence",
    .spaces = {.prefixes = {"%%fs:", "%%gs:"},
               .value_register = X64_RAX,
               .load = "mov%%[z0] %s%%[1], %%[0]",
               .store = "mov%%[z0] %%[0], %s%%[1]"},
    .jumps = {.buffer_register = X64_RAX,
              .save = SAVE(""),
              .restore = RESTORE,
              .protected_save = READ_SHADOW_STACK "movq %%rcx, 24(%%rax);" SAVE("endbr64;"),
              .protected_restore = READ_SHADOW_STACK UNWIND_SHADOW_STACK RESTORE},
};
