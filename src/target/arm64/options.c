/* gcc's -m options for AArch64. diag/table/features.def has the rule for these tables. */
#include "target/arm64/private.h"

const CodeFeature target_arm64_code_features[] = {{0}};

// clang-format off
const Feature target_arm64_features[] = {
    {FEATURE_OPTION, TREATMENT_OBEYED, "-m", "arch=armv8-a+crc arch=armv8.2-a cpu=cortex-a72 tune=generic ",
     "And so for gcc's other versions, extensions and processors. They allow intrinsics and inline "
     "assembly, and define macros; `-mtune=` changes nothing"},
    {FEATURE_OPTION, TREATMENT_OBEYED, "-m",
     "branch-protection=standard branch-protection=bti branch-protection=pac-ret+leaf "
     "sign-return-address=all ",
     "Signs return addresses and marks branch targets. Every form but `b-key` works"},
    {FEATURE_OPTION, TREATMENT_ALREADY_SO, "-m",
     "abi=lp64 little-endian cmodel=small no-strict-align "
     "stack-protector-guard=global tls-size=24 tls-dialect=desc glibc ",
     "It names what lrcc does unasked"},
    {FEATURE_OPTION, TREATMENT_TUNES, "-m",
     "omit-leaf-frame-pointer no-omit-leaf-frame-pointer outline-atomics "
     "no-outline-atomics fix-cortex-a53-843419 no-fix-cortex-a53-843419 no-fix-cortex-a53-835769 ",
     "It chooses between sequences with the same meaning"},
    {FEATURE_OPTION, TREATMENT_REFUSED, "-m",
     "arch= cpu= abi= big-endian cmodel= strict-align general-regs-only branch-protection= "
     "sign-return-address= stack-protector-guard= tls-size= tls-dialect= harden-sls= track-speculation "
     "fix-cortex-a53-835769 ",
     "It needs other instructions, another ABI, or a protection that lrcc lacks here"},
    {0}};
// clang-format on
