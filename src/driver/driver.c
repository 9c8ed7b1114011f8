/* Takes each input as far as the command line asks, and decides where the result goes. */
#include "driver/driver.h"

#include "library.h"

#include <errno.h>
#include <unistd.h>

static void report(const char *severity, const char *format, va_list arguments) {
    Buffer message = {0};
    buffer_printf(&message, "lrcc: %s: ", severity);
    buffer_vprintf(&message, format, arguments);
    buffer_char(&message, '\n');
    diag_write_to_host(library_host(), &message);
    buffer_free(&message);
}

bool driver_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("error", format, arguments);
    va_end(arguments);
    return false;
}

void driver_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("warning", format, arguments);
    va_end(arguments);
}

/* An input that starts after the goal has nothing to be done to it. */
static bool has_work(const Options *options, const Input *input) {
    switch (input->kind) {
    case INPUT_FOR_LINKER:
    case INPUT_LINKER_OPTION: return false;
    case INPUT_ASSEMBLY: return options->goal >= GOAL_OBJECT;
    case INPUT_IR: return options->goal >= GOAL_CHECKED;
    case INPUT_ASSEMBLY_WITH_MACROS:
        return options->goal == GOAL_PREPROCESSED || options->goal >= GOAL_ASSEMBLY;
    default: return true;
    }
}

static const char *output_path(Driver *driver, const Input *input) {
    const Options *options = &driver->options;
    if (options->output)
        return options->output;
    if (options->goal < GOAL_ASSEMBLY ||
        (options->goal == GOAL_ASSEMBLY && input->kind == INPUT_ASSEMBLY_WITH_MACROS))
        return "-";
    return files_with_suffix(&driver->arena, files_base_name(input->text),
                             options->goal == GOAL_ASSEMBLY ? ".s" : ".o");
}

static bool translate(Driver *driver, const Input *input, bool is_last, Buffer *out) {
    const Options *options = &driver->options;
    if (input->kind == INPUT_HEADER && options->goal >= GOAL_ASSEMBLY)
        return driver_error("%s is a header: name the .c files, which #include it", input->text);
    bool needs_assembler = options->goal >= GOAL_OBJECT &&
                           (options->external_assembler || input->kind == INPUT_ASSEMBLY ||
                            input->kind == INPUT_ASSEMBLY_WITH_MACROS);
    if (needs_assembler && !library_may_run("as", "this object file"))
        return false;
    Buffer text = {0};
    bool is_text = input->kind == INPUT_ASSEMBLY;
    bool succeeded = (is_text || options->dry_run ||
                      compile(driver, input, is_last, needs_assembler ? &text : out)) &&
                     (!needs_assembler || assemble(driver, input, is_text ? NULL : &text, out));
    buffer_free(&text);
    return succeeded && (!options->split_dwarf || split_debug_information(driver, input, out));
}

static bool makes_output(const Options *options) {
    return options->goal != GOAL_CHECKED || options->writes_header_stamp || options->view.stage;
}

static bool process(Driver *driver, Input *input, bool is_last) {
    const Options *options = &driver->options;
    if (options->goal == GOAL_LINKED)
        return translate(driver, input, is_last, &input->object);
    const DependencyOptions *dependencies = &options->dependencies;
    bool has_output = makes_output(options) && !options->dry_run &&
                      !(dependencies->replaces_output && dependencies->file);
    Buffer out = {0};
    if (options->writes_header_stamp)
        buffer_string(&out, "lrcc has checked the header, and reads it again at each #include.\n");
    bool succeeded = translate(driver, input, is_last, &out);
    if (has_output && (succeeded || (options->view.stage && out.length)))
        succeeded &= files_write(driver, output_path(driver, input), &out,
                                 options->goal == GOAL_PREPROCESSED);
    buffer_free(&out);
    return succeeded;
}

/* A file with nothing to be done to it is more likely a slip than meant. */
static bool check_unused(const Options *options, const Input *input) {
    if (input->kind == INPUT_LINKER_OPTION || options->goal == GOAL_LINKED)
        return true;
    if (!library_job() && strcmp(input->text, "-") != 0 && access(input->text, F_OK) != 0)
        return driver_error("%s: %s", input->text, strerror(errno));
    driver_warn("%s is unused, since lrcc stops before the stage that takes it", input->text);
    return true;
}

static bool process_all(Driver *driver) {
    Options *options = &driver->options;
    uint32_t left = 0;
    VECTOR_EACH (input, options->inputs)
        left += has_work(options, input);
    if (left > 1 && options->output && options->goal != GOAL_LINKED && makes_output(options))
        return driver_error("-o names one file, but there would be an output for each input");
    bool succeeded = true;
    VECTOR_EACH (input, options->inputs)
        succeeded &= has_work(options, input) ? process(driver, input, --left == 0)
                                              : check_unused(options, input);
    return succeeded && (options->goal != GOAL_LINKED || link_inputs(driver));
}

static bool prepare_command(Driver *driver, char **arguments) {
    /* A closed pipe or a file size limit should fail a write, which is then reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return arguments_read(&driver->options, arguments) && paths_prepare(driver);
}

/* A job has no folders but those that its options name. */
static bool prepare_job(Options *options, char **arguments) {
    if (!library_check_arguments(arguments) || !arguments_read(options, arguments))
        return false;
    options->diag.host = library_host();
    options->most_threads = 1;
    return library_check_options(options);
}

static bool run(Driver *driver, char **arguments) {
    Options *options = &driver->options;
    if (!(library_job() ? prepare_job(options, arguments) : prepare_command(driver, arguments)))
        return false;
    if (options->question)
        return answer_question(driver);
    if (options->verbose || options->dry_run)
        answer_verbose(driver);
    if (!options->inputs.count)
        return options->verbose || options->dry_run || driver_error("no input files");
    return process_all(driver);
}

int driver_run(char **arguments) {
    Driver driver = {0};
    bool succeeded = run(&driver, arguments);
    if (FREES_AT_EXIT || library_job()) {
        VECTOR_EACH (input, driver.options.inputs)
            buffer_free(&input->object);
        arena_free(&driver.options.arena);
        arena_free(&driver.arena);
    }
    return succeeded ? 0 : 1;
}
