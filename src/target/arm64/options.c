/* gcc's -m options for AArch64. diag/table/features.def has the rule for these tables.
 *
 * lrcc uses only Armv8-A's base set, which every later architecture and processor runs. So naming
 * one changes nothing, and no macro claims its features.
 */
#include "target/arm64/private.h"

const CodeFeature target_arm64_code_features[] = {{0}};

// clang-format off
const Feature target_arm64_features[] = {
    {FEATURE_OPTION, TREATMENT_OBEYED, "-m",
     "branch-protection=standard branch-protection=bti branch-protection=pac-ret+leaf "
     "sign-return-address=all ",
     "Signs return addresses and marks branch targets. Every form but `b-key` works"},
    {FEATURE_OPTION, TREATMENT_ALREADY_SO, "-m",
     "abi=lp64 little-endian cmodel=small no-strict-align "
     "stack-protector-guard=global tls-size=24 glibc ",
     "It names what lrcc does unasked"},
    {FEATURE_OPTION, TREATMENT_TUNES, "-m",
     "arch=armv8-a tune= omit-leaf-frame-pointer no-omit-leaf-frame-pointer outline-atomics "
     "no-outline-atomics fix-cortex-a53-843419 no-fix-cortex-a53-843419 no-fix-cortex-a53-835769 ",
     "It chooses between sequences with the same meaning"},
    {FEATURE_OPTION, TREATMENT_REFUSED, "-m",
     "arch= cpu= abi= big-endian cmodel= strict-align general-regs-only branch-protection= "
     "sign-return-address= stack-protector-guard= tls-size= harden-sls= track-speculation "
     "fix-cortex-a53-835769 ",
     "It needs other instructions, another ABI, or a protection that lrcc lacks here"},
    {0}};
// clang-format on

bool target_arm64_choose_cpu(const char *option, bool is_for_function, CpuChoice *choice,
                             CodeChange *change) {
    (void)choice;
    return target_arm64_choose_protection(option, change) ||
           (is_for_function && strcmp(option, "-march=armv8-a") == 0);
}

static uint32_t vector_size(CpuFeatures features) {
    (void)features;
    return 16;
}

static CpuFeatures feature_named(const char *name) {
    (void)name;
    return 0;
}

static void list_macros(Buffer *out, const CpuChoice *choice) {
    (void)out, (void)choice;
}

const CpuRules target_arm64_cpu_rules = {
    .vector_size = vector_size, .feature_named = feature_named, .list_macros = list_macros};
