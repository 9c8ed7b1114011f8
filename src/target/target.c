/* The one file outside their own subfolders that names the machines. */
#include "target/arm64/arm64.h"
#include "target/x64/x64.h"

/* Elsewhere, as in a browser, it is the first machine. */
const Target *target_default(void) {
#ifdef __aarch64__
    return &target_arm64;
#else
    return &target_x64;
#endif
}

const Target *target_named(const char *triple) {
    const Target *const targets[] = {&target_x64, &target_arm64};
    const char *system = strstr(triple, "-linux");
    if (!system || (strcmp(system, "-linux") != 0 && strcmp(system, "-linux-gnu") != 0))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strncmp(triple, targets[i]->triple, strcspn(triple, "-") + 1) == 0)
            return targets[i];
    return NULL;
}
