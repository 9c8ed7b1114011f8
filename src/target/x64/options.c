/* gcc's -m options for x86-64. diag/table/features.def has the rule for these tables, and their
 * form. */
#include "target/x64/private.h"

// clang-format off
const CodeFeature target_x64_code_features[] = {
    {"-mno-sse", "-msse", CODE_NO_SSE, 0, "No vector register is touched; code that needs one is refused"},
    {"-mno-sse2", "-msse2", CODE_NO_SSE, 0, "The same"},
    {"-mno-80387", "-m80387", CODE_NO_X87, 0, "The same for the x87"},
    {"-mgeneral-regs-only", NULL, CODE_NO_SSE | CODE_NO_X87, 0, "Both"},
    {0}};

#define OPTIONS(treatment, prefix, names, reason) {FEATURE_OPTION, TREATMENT_##treatment, prefix, names, reason},

const Feature target_x64_features[] = {
    OPTIONS(ALREADY_SO, "-m", "64 fpmath=sse cmodel=small asm=att ieee-fp no-ms-bitfields ",
        "It names what lrcc does unasked")
    OPTIONS(ALREADY_SO, "-mno-", "3dnow ", "lrcc has no use for it")
    OPTIONS(TUNES, "-m", "arch= tune= fancy-math-387 ",
        "It allows instructions that lrcc does without; no macro invites a program to use them")
    OPTIONS(TUNES, "-m",
        "accumulate-outgoing-args align-functions= align-jumps= align-loops= omit-leaf-frame-pointer "
        "no-omit-leaf-frame-pointer ",
        "It trades size for speed")
    OPTIONS(REFUSED, "-m", "16 32 x32 cmodel= fpmath= ms-bitfields asm= ",
        "It needs another ABI or another assembler syntax")
    {0}};
// clang-format on

bool target_x64_choose_cpu(const char *option, CpuChoice *choice, CodeChange *change) {
    return strncmp(option, "-m", 2) == 0 && target_x64_choose_set(option + 2, choice, change);
}
