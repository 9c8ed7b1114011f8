/* The lrcc command: reads the options, takes each input through the stages, and links. */
#ifndef LRCC_DRIVER_H
#define LRCC_DRIVER_H

#include "base/base.h"

/* Does what the command line asks, and gives the exit status. `arguments` ends with NULL, and
 * leaves out the program's name. The stages recurse, so this needs a stack of the size below.
 */
int driver_run(char **arguments);

size_t driver_stack_size(void);

#endif
