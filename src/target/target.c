/* The one file outside their own subfolders that names the machines. */
#include "target/x64/x64.h"

const Target *target_default(void) {
    return &target_x64;
}
