/* -mbranch-protection, its older form -msign-return-address, and their macros (Arm C Language
 * Extensions, "Branch Target Identification" and "Pointer Authentication").
 */
#include "target/arm64/private.h"

enum { SIGNS_ALL = CODE_SIGN_RETURNS | CODE_SIGN_LEAVES };

const CodeMacro target_arm64_protection_macros[] = {
    {CODE_MARK_TARGETS, CODE_MARK_TARGETS, "__ARM_FEATURE_BTI_DEFAULT"},
    {SIGNS_ALL, CODE_SIGN_RETURNS, "__ARM_FEATURE_PAC_DEFAULT=1"},
    {SIGNS_ALL, SIGNS_ALL, "__ARM_FEATURE_PAC_DEFAULT=5"},
    {0}};

static const struct {
    const char *option;
    CodeOptions options;
} protections[] = {{"branch-protection=none", 0},
                   {"branch-protection=standard", CODE_MARK_TARGETS | CODE_SIGN_RETURNS},
                   {"branch-protection=bti", CODE_MARK_TARGETS},
                   {"branch-protection=pac-ret", CODE_SIGN_RETURNS},
                   {"branch-protection=pac-ret+leaf", SIGNS_ALL},
                   {"branch-protection=bti+pac-ret", CODE_MARK_TARGETS | CODE_SIGN_RETURNS},
                   {"branch-protection=pac-ret+bti", CODE_MARK_TARGETS | CODE_SIGN_RETURNS},
                   {"branch-protection=bti+pac-ret+leaf", CODE_MARK_TARGETS | SIGNS_ALL},
                   {"branch-protection=pac-ret+leaf+bti", CODE_MARK_TARGETS | SIGNS_ALL},
                   {"sign-return-address=none", 0},
                   {"sign-return-address=non-leaf", CODE_SIGN_RETURNS},
                   {"sign-return-address=all", SIGNS_ALL}};

bool target_arm64_choose_protection(const char *option, CodeChange *change) {
    for (size_t i = 0; i < COUNT_OF(protections) && strncmp(option, "-m", 2) == 0; i++) {
        if (strcmp(option + 2, protections[i].option) != 0)
            continue;
        CodeOptions settled = SIGNS_ALL | (option[2] == 'b' ? CODE_MARK_TARGETS : 0);
        *change = code_change_then(*change, (CodeChange){protections[i].options, settled});
        return true;
    }
    return false;
}
