/* The lrcc command: reads the options, takes each input through the stages, and links. */
#ifndef LRCC_DRIVER_H
#define LRCC_DRIVER_H

#include "base/base.h"

/* Does what the command line asks, and gives the exit status. `arguments` ends with NULL, and
 * leaves out the program's name. The stages recurse, so this needs a stack of the size below.
 */
int driver_run(char **arguments);

size_t driver_stack_size(void);

/* One run of the compiler on text in memory. The caller fills in the first three fields. */
typedef struct DriverJob {
    const char *const *arguments; /* as for driver_run, with one input, and -c, -S, -E or a view */

    /* Appends a source or a header to `contents`, or gives false if there is no such file. */
    bool (*read_file)(void *context, const char *path, Buffer *contents);
    void *context;

    Buffer output, messages; /* lrcc appends to these, and the caller frees them */
} DriverJob;

/* Tells whether the job succeeded. It opens no file, starts no process or thread, and frees all
 * else that it allocates. What needs `as` or `ld` is an error.
 */
bool driver_compile(DriverJob *job);

#endif
