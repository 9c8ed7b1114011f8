/* Starts the two programs that lrcc relies on, GNU as and GNU ld. No shell is involved. */
#include "private.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* Quoted so that a shell would run the same command. */
static void show(const Strings *command) {
    Buffer line = {0};
    VECTOR_EACH (word, *command) {
        bool is_plain = **word && !strpbrk(*word, " \t\n\"'\\$`*?[]{}()<>|&;#~!");
        buffer_string(&line, is_plain ? " " : " \"");
        for (const char *at = *word; *at; at++) {
            if (strchr("\"\\$`", *at))
                buffer_char(&line, '\\');
            buffer_char(&line, *at);
        }
        buffer_string(&line, is_plain ? "" : "\"");
    }
    buffer_char(&line, '\n');
    buffer_flush(&line, STDERR_FILENO);
    buffer_free(&line);
}

/* The child gets back the signals that lrcc holds or ignores. */
static int start(const Driver *driver, const char *const *words, pid_t *child) {
    sigset_t ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setsigmask(&attributes, &driver->usual_signal_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    int error = posix_spawnp(child, words[0], NULL, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

ToolResult tools_run(Driver *driver, Strings *command) {
    if (driver->options.verbose || driver->options.dry_run)
        show(command);
    if (driver->options.dry_run)
        return TOOL_SUCCEEDED;
    const char *name = command->items[0];
    VECTOR_PUSH(&driver->arena, *command, NULL);
    files_hold_signals(driver);
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, there would be no status to wait for */
    pid_t child;
    int status = 0;
    int error = start(driver, command->items, &child);
    if (error || waitpid(child, &status, 0) < 0) {
        driver_error("cannot run %s, which is part of GNU binutils: %s", name,
                     strerror(error ? error : errno));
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

static bool run_assembler(Driver *driver, const char *source, const char *object) {
    Strings command = {0};
    ADD_STRINGS(&driver->arena, &command, "as", "--64");
    VECTOR_EACH (folder, driver->options.folders)
        ADD_STRINGS(&driver->arena, &command, "-I", *folder);
    VECTOR_EACH (argument, driver->options.assembler_arguments)
        ADD_STRINGS(&driver->arena, &command, *argument);
    ADD_STRINGS(&driver->arena, &command, "-o", object, source);
    return tools_run(driver, &command) == TOOL_SUCCEEDED;
}

bool tools_assemble(Driver *driver, const char *path, Buffer *text, Buffer *object) {
    const char *source = text ? files_make_temporary(driver, path, ".s", text) : path;
    const char *result = source ? files_make_temporary(driver, path, ".o", &(Buffer){0}) : NULL;
    bool succeeded = result && run_assembler(driver, source, result) && files_read(result, object);
    files_remove_temporaries(driver);
    return succeeded;
}
