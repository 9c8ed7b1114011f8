/* What inline assembly means on every machine (the GCC manual, "Simple Constraints"). */
#include "target/target.h"

static const AsmLetter common_letters[] = {
    {"r", ASM_ALLOWS_GENERAL, 0},
    {"p", ASM_ALLOWS_GENERAL, 0},
    {"m", ASM_ALLOWS_MEMORY, 0},
    {"o", ASM_ALLOWS_MEMORY, 0},
    {"V", ASM_ALLOWS_MEMORY, 0},
    {"<", ASM_ALLOWS_MEMORY, 0},
    {">", ASM_ALLOWS_MEMORY, 0},
    {"i", ASM_ALLOWS_CONSTANT, 0},
    {"n", ASM_ALLOWS_CONSTANT, 0},
    {"s", ASM_ALLOWS_CONSTANT, 0},
    {"g", ASM_ALLOWS_GENERAL | ASM_ALLOWS_MEMORY | ASM_ALLOWS_CONSTANT, 0},
    {"X", ASM_ALLOWS_GENERAL | ASM_ALLOWS_MEMORY | ASM_ALLOWS_CONSTANT, 0},
    {"", 0, 0}};

static const AsmLetter *find_among(const AsmLetter *letter, const char *text) {
    for (; *letter->name; letter++)
        if (*letter->name == *text && strncmp(letter->name, text, strlen(letter->name)) == 0)
            return letter;
    return NULL;
}

/* Every machine has these too, but gives them its own ranges. */
#define RANGE(name) \
    { name, ASM_ALLOWS_CONSTANT, 0 }
static const AsmLetter range_letters[] = {RANGE("I"), RANGE("J"), RANGE("K"), RANGE("L"),
                                          RANGE("M"), RANGE("N"), RANGE("Z"), {"", 0, 0}};
#undef RANGE

const AsmLetter *target_find_letter(const AsmRules *rules, const char *text) {
    const AsmLetter *common = find_among(common_letters, text) ?: find_among(range_letters, text);
    return common ?: find_among(rules->letters, text);
}

/* "s" is for an address, and never a number. */
bool target_letter_takes(const AsmRules *rules, const AsmLetter *letter, __int128 value) {
    return find_among(common_letters, letter->name) ? *letter->name != 's'
                                                    : rules->is_in_range(letter, value);
}

AsmRegisters target_registers_for(const AsmRules *rules, uint64_t size, bool suits_stack,
                                  CpuFeatures features) {
    if (!is_power_of_two(size))
        return 0;
    return (size <= 8 ? rules->general : 0) | rules->others_for(size, features) |
           (suits_stack ? rules->stack : 0);
}

bool target_is_harmless_clobber(const AsmRules *rules, const char *name) {
    name += *name == '%';
    return strcmp(name, "memory") == 0 || strcmp(name, "cc") == 0 ||
           rules->is_harmless_clobber(name) ||
           rules->register_named(name) == rules->frame.stack_pointer;
}
