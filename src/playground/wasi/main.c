/* lrcc for WebAssembly: one call of the driver as a library, with the files that the page offers.
 *
 * Whatever the command line would write to a file goes to standard output.
 */
#include "driver/driver.h"

#include <fcntl.h>
#include <unistd.h>

/* It is asked for the sake of threads, and there are none. */
size_t driver_stack_size(void) {
    return 0;
}

static bool read_file(void *context, const char *path, Buffer *contents) {
    enum { STEP = 1 << 16 };
    (void)context;
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        return false;
    ssize_t count;
    while ((count = read(descriptor, buffer_reserve(contents, STEP), STEP)) > 0)
        contents->length += count;
    return close(descriptor) == 0 && count == 0;
}

int main(int count, char **arguments) {
    DriverJob job = {.arguments = (const char *const *)arguments + (count > 0),
                     .read_file = read_file};
    bool succeeded = driver_compile(&job);
    succeeded &= buffer_flush(&job.messages, STDERR_FILENO);
    succeeded &= buffer_flush(&job.output, STDOUT_FILENO);
    return !succeeded;
}
