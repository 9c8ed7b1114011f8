/* gcc's names for the sanitizers. */
#include "diag/diag.h"

static const struct {
    char name[28];
    Sanitizers set;
} names[] = {{"all", SANITIZE_ALL},
             {"address", SANITIZE_ADDRESS},
             {"pointer-compare", SANITIZE_POINTER_COMPARE},
             {"pointer-subtract", SANITIZE_POINTER_SUBTRACT},
             {"thread", SANITIZE_THREAD},
             {"leak", SANITIZE_LEAK},
             {"undefined", SANITIZE_UNDEFINED},
             {"shift", SANITIZE_SHIFT_BASE | SANITIZE_SHIFT_EXPONENT},
             {"shift-base", SANITIZE_SHIFT_BASE},
             {"shift-exponent", SANITIZE_SHIFT_EXPONENT},
             {"integer-divide-by-zero", SANITIZE_DIVISION},
             {"unreachable", SANITIZE_UNREACHABLE},
             {"vla-bound", SANITIZE_VLA_BOUND},
             {"null", SANITIZE_NULL},
             {"signed-integer-overflow", SANITIZE_OVERFLOW},
             {"bounds", SANITIZE_BOUNDS},
             {"bounds-strict", SANITIZE_BOUNDS | SANITIZE_STRICT_BOUNDS},
             {"alignment", SANITIZE_ALIGNMENT},
             {"object-size", SANITIZE_OBJECT_SIZE},
             {"nonnull-attribute", SANITIZE_NONNULL_ARGUMENT},
             {"returns-nonnull-attribute", SANITIZE_NONNULL_RESULT},
             {"bool", SANITIZE_BOOL},
             {"pointer-overflow", SANITIZE_POINTER_OVERFLOW},
             {"builtin", SANITIZE_BUILTIN},
             {"enum", SANITIZE_ONLY_CXX},
             {"return", SANITIZE_ONLY_CXX},
             {"vptr", SANITIZE_ONLY_CXX},
             {"float-divide-by-zero", SANITIZE_FLOAT_DIVISION},
             {"float-cast-overflow", SANITIZE_FLOAT_CAST},
             {"kernel-address", SANITIZE_UNSUPPORTED},
             {"hwaddress", SANITIZE_UNSUPPORTED},
             {"kernel-hwaddress", SANITIZE_UNSUPPORTED},
             {"shadow-call-stack", SANITIZE_UNSUPPORTED}};

Sanitizers sanitizers_named(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strlen(names[i].name) == length && strncmp(names[i].name, name, length) == 0)
            return names[i].set;
    return 0;
}
