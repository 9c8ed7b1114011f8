/* Starts other programs: `as`, `ld`, and the one that --run made. No shell is involved. */
#include "private.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TOOL_HEAP_STEP = 16 << 20 };

/* Under an emulator, posix_spawn reports a missing tool only by this exit status. */
enum { NOT_STARTED = 127 };

/* Quoted so that a shell would run the same command. */
static void show(const Strings *command) {
    Buffer line = {0};
    VECTOR_EACH (word, *command) {
        bool is_plain = **word && !strpbrk(*word, " \t\n\"'\\$`*?[]{}()<>|&;#~!");
        buffer_string(&line, is_plain ? " " : " \"");
        write_escaped(&line, *word, "\"\\$`");
        buffer_string(&line, is_plain ? "" : "\"");
    }
    buffer_char(&line, '\n');
    buffer_flush(&line, STDERR_FILENO);
    buffer_free(&line);
}

/* Page faults are a third of a small link. So glibc is asked to grow the tool's heap in large
 * steps, and in huge pages. Of two settings the later wins, so the user's own come last.
 */
static const char *const *tool_environment(Arena *arena) {
    static const char name[] = "GLIBC_TUNABLES";
    const char *own = getenv(name);
    Strings variables = {0};
    if (memory_limit() != SIZE_MAX)
        return (const char *const *)environ;
    ADD_STRINGS(arena, &variables,
                arena_printf(arena, "%s=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=%d%s%s", name,
                             TOOL_HEAP_STEP, own ? ":" : "", own ? own : ""));
    for (char **variable = environ; *variable; variable++)
        if (strncmp(*variable, variables.items[0], sizeof name) != 0) /* with the '=' */
            ADD_STRINGS(arena, &variables, *variable);
    VECTOR_PUSH(arena, variables, NULL);
    return variables.items;
}

/* The child gets back the signals that lrcc holds or ignores. */
static int start(Driver *driver, const char *const *words, pid_t *child) {
    sigset_t ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setsigmask(&attributes, &driver->usual_signal_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    int error = posix_spawnp(child, words[0], NULL, &attributes, (char *const *)words,
                             (char *const *)tool_environment(&driver->arena));
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* Arguments that came in a response file may be too many for a command, so they go on in one. */
static bool move_to_response_file(Driver *driver, Strings *command) {
    Buffer text = {0};
    for (uint32_t i = 1; i < command->count; i++) {
        buffer_char(&text, '"');
        write_escaped(&text, command->items[i], "\"\\");
        buffer_string(&text, "\"\n");
    }
    const char *path = files_make_temporary(driver, "arguments", "", &text);
    buffer_free(&text);
    command->count = 1;
    if (path)
        ADD_STRINGS(&driver->arena, command, arena_printf(&driver->arena, "@%s", path));
    return path != NULL;
}

ToolResult tools_run(Driver *driver, Strings *command) {
    if (driver->options.verbose || driver->options.dry_run)
        show(command);
    if (driver->options.dry_run)
        return TOOL_SUCCEEDED;
    if (driver->options.response_files.count && !move_to_response_file(driver, command))
        return TOOL_FAILED;
    const char *name = command->items[0];
    VECTOR_PUSH(&driver->arena, *command, NULL);
    files_hold_signals(driver);
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, there would be no status to wait for */
    pid_t child;
    int status = 0;
    int error = start(driver, command->items, &child);
    if (!error && waitpid(child, &status, 0) < 0)
        error = errno;
    else if (!error && WIFEXITED(status) && WEXITSTATUS(status) == NOT_STARTED)
        error = ENOENT;
    if (error) {
        driver_error("cannot run %s%s: %s%s", name,
                     FIND_WORD(name, "as", "ld") < 0 ? "" : ", which is part of GNU binutils",
                     strerror(error), is_cross(&driver->options) ? cross_advice(driver) : "");
        return TOOL_FAILED;
    }
    if (WIFSIGNALED(status)) {
        driver_error("%s was stopped: %s", name, strsignal(WTERMSIG(status)));
        return TOOL_KILLED;
    }
    if (WEXITSTATUS(status))
        driver_error("%s returned %d exit status", name, WEXITSTATUS(status));
    return WEXITSTATUS(status) ? TOOL_FAILED : TOOL_SUCCEEDED;
}

/* The program takes over lrcc's process, so its status and signals need no passing on. It is
 * started from a descriptor, because its file is removed first.
 */
bool tools_become(Driver *driver, const char *path) {
    const Options *options = &driver->options;
    const Input *first = options->inputs.items;
    while (first->kind == INPUT_LINKER_OPTION && first != &VECTOR_LAST(options->inputs))
        first++;
    Strings command = {0};
    ADD_STRINGS(&driver->arena, &command, first->text);
    if (options->program_arguments)
        add_strings(&driver->arena, &command, options->program_arguments);
    VECTOR_PUSH(&driver->arena, command, NULL);
    int program = open(path, O_RDONLY | O_CLOEXEC);
    if (program >= 0) {
        files_remove_temporaries(driver);
        signal(SIGPIPE, SIG_DFL);
        signal(SIGXFSZ, SIG_DFL);
        if (is_cross(options))
            return cross_emulate(driver, program, &command);
        fexecve(program, (char *const *)command.items, environ);
        if (errno == ENOENT) /* the kernel hands it to an emulator, which needs it open */
            fexecve(dup(program), (char *const *)command.items, environ);
    }
    return driver_error("cannot run %s: %s", path, strerror(errno));
}
