/* lrcc as a library: the command line's code, run with the caller's files and buffers.
 *
 * What would need the file system or another program is refused here.
 */
#include "library.h"

/* Errors in the options come before there is any Driver that could say where they go. */
static _Thread_local DriverJob *current_job;

DriverJob *library_job(void) {
    return current_job;
}

DiagHost library_host(void) {
    DriverJob *job = current_job;
    return job ? (DiagHost){job->read_file, job->context, &job->messages} : (DiagHost){0};
}

static bool refuse(const char *what) {
    return driver_error("%s is not available when lrcc runs as a library", what);
}

bool library_check_arguments(char **arguments) {
    for (; *arguments; arguments++)
        if (**arguments == '@')
            return refuse("a response file");
    return true;
}

bool library_check_options(const Options *options) {
    const DependencyOptions *dependencies = &options->dependencies;
    Question question = options->question;
    if (question == ASK_SEARCH_FOLDERS || question == ASK_FILE || question == ASK_LIBGCC ||
        question == ASK_TOOL || options->verbose || options->dry_run)
        return refuse("a list of folders or tools");
    if (question || !options->inputs.count)
        return true;
    if (dependencies->is_wanted && !dependencies->replaces_output)
        return refuse("a second output, as for -MD,");
    uint32_t count = 0;
    VECTOR_EACH (input, options->inputs)
        count += input->kind != INPUT_LINKER_OPTION;
    if (count > 1)
        return refuse("more than one input");
    return options->goal != GOAL_LINKED || library_may_run("ld", "linking");
}

bool library_may_run(const char *tool, const char *purpose) {
    return !current_job ||
           driver_error("%s needs %s, which lrcc cannot run as a library; -S needs no tool",
                        purpose, tool);
}

bool driver_compile(DriverJob *job) {
    DriverJob *outer = current_job; /* read_file may itself compile something */
    current_job = job;
    bool succeeded = driver_run((char **)job->arguments) == 0;
    current_job = outer;
    return succeeded;
}
