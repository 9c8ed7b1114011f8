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
    OPTIONS(ALREADY_SO, "-mno-",
        "mmx sse3 ssse3 sse4 sse4.1 sse4.2 sse4a avx avx2 avx512f fma 3dnow popcnt lzcnt bmi bmi2 ",
        "lrcc uses nothing newer than SSE2, and no MMX")
    OPTIONS(TUNES, "-m", "arch= tune= mmx popcnt lzcnt bmi bmi2 cx16 fancy-math-387 ",
        "It allows instructions that lrcc does without; no macro invites a program to use them")
    OPTIONS(TUNES, "-m",
        "accumulate-outgoing-args align-functions= align-jumps= align-loops= omit-leaf-frame-pointer "
        "no-omit-leaf-frame-pointer ",
        "It trades size for speed")
    OPTIONS(REFUSED, "-m", "16 32 x32 cmodel= fpmath= ms-bitfields asm= ",
        "It needs another ABI or another assembler syntax")
    OPTIONS(REFUSED, "-m", "sse3 ssse3 sse4 sse4.1 sse4.2 avx avx2 avx512f aes pclmul fma ",
        "A build that finds it accepted goes on to use intrinsics, which lrcc lacks")
    {0}};
// clang-format on

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* An instruction set that is added goes unused. But all that are built on SSE bring that back. */
bool target_x64_read_instruction_set(const char *option, CodeChange *change) {
    if (starts_with(option, "-msse") || starts_with(option, "-mssse") ||
        starts_with(option, "-mavx"))
        *change = code_change_then(*change, (CodeChange){0, CODE_NO_SSE});
    return !starts_with(option, "-mfpmath=") || strcmp(option, "-mfpmath=sse") == 0;
}
