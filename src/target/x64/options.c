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

#define FEATURE(id, name, ...) name " "
#define LACKING(name, ...) name " "
#define REPORTED(...)

static const char known_sets[] =
#include "target/x64/features.def"
    "sse4 ";

static const char lacking_sets[] =
#include "target/x64/features_reported.def"
    "mwait ";

const Feature target_x64_features[] = {
    OPTIONS(OBEYED, "-m", known_sets,
        "Allows an instruction set and those that it needs, and defines their macros. "
        "`-mno-` takes it away, with those that need it. Either form beats `-march=`")
    OPTIONS(OBEYED, "-m", "arch=x86-64-v3 arch=haswell arch=native tune=generic ",
        "And so for gcc's other processors. `-march=` allows those of their instruction sets that lrcc has; `-mtune=` only defines macros")
    OPTIONS(REFUSED, "-m", lacking_sets,
        "A build that finds it accepted goes on to use intrinsics that lrcc lacks")
    OPTIONS(ALREADY_SO, "-mno-", lacking_sets, "lrcc never uses it")
    OPTIONS(ALREADY_SO, "-m",
        "64 abi=sysv fpmath=sse cmodel=small asm=att ieee-fp hard-float fp-ret-in-387 "
        "128bit-long-double long-double-80 align-double preferred-stack-boundary=4 "
        "incoming-stack-boundary=4 glibc tls-direct-seg-refs direct-extern-access no-fentry no-sse2avx no-cld "
        "function-return=keep indirect-branch=keep harden-sls=none stack-protector-guard=tls evex512 ",
        "It names what lrcc does unasked")
    OPTIONS(ALREADY_SO, "-mno-", "evex512 ", "Only code with 64-byte vectors uses 64-byte registers")
    OPTIONS(TUNES, "-m",
        "accumulate-outgoing-args no-accumulate-outgoing-args push-args no-push-args align-functions= "
        "align-jumps= align-loops= align-data= omit-leaf-frame-pointer no-omit-leaf-frame-pointer "
        "align-stringops no-align-stringops inline-all-stringops no-inline-all-stringops "
        "inline-stringops-dynamically stringop-strategy= memcpy-strategy= memset-strategy= move-max= "
        "store-max= branch-cost= 8bit-idiv no-8bit-idiv stv no-stv tune-ctrl= skip-rax-setup "
        "relax-cmpxchg-loop prefer-avx128 prefer-vector-width= avx256-split-unaligned-load "
        "no-avx256-split-unaligned-load avx256-split-unaligned-store no-avx256-split-unaligned-store "
        "vzeroupper no-vzeroupper gather no-gather scatter no-scatter unroll-only-small-loops "
        "no-unroll-only-small-loops noreturn-no-callee-saved-registers no-noreturn-no-callee-saved-registers ",
        "It chooses between sequences with the same meaning")
    OPTIONS(TUNES, "-m", "fancy-math-387 no-fancy-math-387 recip= no-recip partial-vector-fp-math no-partial-vector-fp-math ",
        "One form allows a liberty that lrcc never takes, and the other forbids it")
    OPTIONS(REFUSED, "-m",
        "16 32 x32 abi= cmodel= fpmath= asm= soft-float long-double-64 long-double-128 "
        "preferred-stack-boundary= incoming-stack-boundary= regparm= sse2avx ",
        "It needs another ABI or another assembler syntax")
    OPTIONS(REFUSED, "-m",
        "fentry record-mcount function-return= indirect-branch= indirect-branch-register harden-sls= "
        "stack-protector-guard= pc32 pc64 pc80 daz-ftz ",
        "It changes what the code does, or what it is protected from")
    {0}};
// clang-format on

/* In an attribute or a pragma, as in gcc, a processor replaces all that was chosen before it. */
static bool choose_architecture(const char *name, bool is_for_function, CpuChoice *choice,
                                CodeChange *change) {
    if (!target_x64_choose_processor(name, false, choice))
        return false;
    if (is_for_function)
        choice->added = choice->removed = 0;
    target_x64_change_sets(choice, change, is_for_function ? X64_BASELINE : 0, 0);
    return true;
}

bool target_x64_choose_cpu(const char *option, bool is_for_function, CpuChoice *choice,
                           CodeChange *change) {
    if (strncmp(option, "-m", 2) != 0)
        return false;
    const char *name = option + 2;
    if (strncmp(name, "arch=", 5) == 0)
        return choose_architecture(name + 5, is_for_function, choice, change);
    if (strncmp(name, "tune=", 5) == 0)
        return target_x64_choose_processor(name + 5, true, choice);
    if (strcmp(name, "general-regs-only") == 0) {
        target_x64_change_sets(choice, change, 0, SET(MMX) | SET(SSE));
        *change = code_change_then(*change, (CodeChange){CODE_NO_X87, 0});
        return true;
    }
    return (is_for_function && strcmp(name, "default") == 0) ||
           target_x64_choose_set(name, choice, change);
}
