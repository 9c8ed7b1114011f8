/* Runs Bison on a grammar, in a scratch folder, and gathers what it reports.
 *
 * Its XML report has the rules and the real parser's states (report.c). A skeleton of our own makes
 * it write the few facts that the report leaves out (facts.m4).
 */
#include "private.h"

#include "grammar_tool/method/method.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern const char embedded_facts_m4[];

static bool write_file(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(bytes, 1, length, file) == length;
    if ((file && fclose(file)) || !is_written)
        return complain("cannot write '%s': %s", path, strerror(errno));
    return true;
}

/* Bison stops early when %expect does not hold, which is just when its findings are wanted. */
static void blank_expectations(Buffer *source) {
    buffer_text(source);
    for (char *start = source->bytes; (start = strstr(start, "%expect")); start++) {
        char *count = start + strlen("%expect");
        count += strspn(count, "-_r \t");
        if (isdigit((unsigned char)*count))
            memset(start, ' ', count - start + strspn(count, "0123456789"));
    }
}

/* The #line makes Bison's messages name the real file. Bison takes no byte order mark, no
 * non-breaking space, and no lone CR as a line end.
 */
static bool copy_grammar(const char *path, const char *copy) {
    Buffer source = {0};
    char *absolute = realpath(path, NULL);
    buffer_printf(&source, "#line 1 \"%s\"\n", absolute ? absolute : path);
    free(absolute);
    size_t start = source.length;
    bool is_read = read_file(path, &source);
    if (strlen(buffer_text(&source)) < source.length)
        is_read = complain("'%s' is not plain text: save it as UTF-8", path);
    if (!strncmp(source.bytes + start, "\ufeff", 3))
        memset(source.bytes + start, ' ', 3);
    for (char *space = source.bytes + start; (space = strstr(space, "\u00a0"));)
        memset(space, ' ', 2);
    for (char *end = source.bytes; (end = strchr(end, '\r')); end++)
        *end = end[1] == '\n' ? '\r' : '\n';
    blank_expectations(&source);
    bool is_copied = is_read && write_file(copy, source.bytes, source.length);
    buffer_free(&source);
    return is_copied;
}

/* Gives the process's id, or 0. */
static pid_t start_bison(const char *folder, const Source *source, int report) {
    /* When only the rules are wanted, Bison need not spend long on splitting states. */
    char *type = source->wants_automaton ? "-Wnone" : "--force-define=lr.type=lalr";
    char *arguments[] = {"bison",
                         "-Wnone",
                         "--skeleton=./facts.m4",
                         "--xml=/dev/stdout",
                         "--report-file=report.txt",
                         type,
                         "grammar.y",
                         NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_adddup2(&actions, report, STDOUT_FILENO);
    pid_t child;
    int error = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        complain("cannot run bison: %s", strerror(error));
    return error ? 0 : child;
}

/* The report can run to 100 MB, so it is read through a pipe, while Bison writes it. */
static bool run_bison(Grammar *grammar, const char *folder, const Source *source, Map *by_number) {
    int ends[2], status;
    if (pipe2(ends, O_CLOEXEC))
        return complain("cannot run bison: %s", strerror(errno));
    pid_t child = start_bison(folder, source, ends[1]);
    close(ends[1]);
    const char *fault = report_read(grammar, ends[0], source->wants_automaton, by_number);
    close(ends[0]);
    if (!child)
        return false;
    if (waitpid(child, &status, 0) < 0 || status)
        return complain("Bison does not accept '%s'", grammar->file);
    return !fault || complain("cannot read Bison's report on '%s' (are its names in UTF-8?): %s",
                              grammar->file, fault);
}

/* The facts are the lr.type, a list of lines, and "NUMBER IDENTIFIER" pairs, with semicolons
 * between. The list starts with a filler and a line for the start rule, which is in no file.
 */
static void read_facts(Grammar *grammar, const Map *by_number, char *text) {
    char *type = strsep(&text, ";"), *lines = strsep(&text, ";");
    if (grammar->bison_automaton)
        grammar->bison_automaton->bison_type =
            arena_printf(&grammar->arena, "%s", type + strspn(type, " \n"));
    strsep(&lines, ",");
    strsep(&lines, ",");
    for (uint32_t i = 1; lines && i < grammar->rules.count; i++)
        grammar->rules.items[i]->line = strtoul(strsep(&lines, ","), NULL, 10);

    while (text) {
        char *identifier = strsep(&text, "\n");
        unsigned long number = strtoul(identifier, &identifier, 10);
        Symbol *symbol = map_get(by_number, number);
        if (symbol && *identifier)
            symbol->identifier = arena_printf(&grammar->arena, "%s", identifier + 1);
    }
}

/* Bison reports this directive nowhere. */
static bool note_default_precedence(Grammar *grammar, const char *path) {
    Buffer source = {0};
    bool is_read = read_file(path, &source);
    bool has_none = strstr(buffer_text(&source), "\n%no-default-prec");
    VECTOR_EACH (rule, grammar->rules)
        (*rule)->has_no_default_precedence = has_none;
    buffer_free(&source);
    return is_read;
}

static const char *path_in(Grammar *grammar, const char *folder, const char *name) {
    return arena_printf(&grammar->arena, "%s/%s", folder, name);
}

static bool load_in(Grammar *grammar, const char *folder, const Source *source) {
    Buffer facts = {0};
    Map by_number = {0};
    const char *copy = path_in(grammar, folder, "grammar.y");
    bool is_loaded = copy_grammar(source->path, copy) &&
                     write_file(path_in(grammar, folder, "facts.m4"), embedded_facts_m4,
                                strlen(embedded_facts_m4)) &&
                     run_bison(grammar, folder, source, &by_number) &&
                     read_file(path_in(grammar, folder, "facts"), &facts) &&
                     note_default_precedence(grammar, copy);
    buffer_text(&facts);
    if (is_loaded)
        read_facts(grammar, &by_number, facts.bytes);
    buffer_free(&facts);
    return is_loaded;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

/* A start rule ends with its start symbol and $end. */
static bool choose_start(Grammar *grammar, const char *name) {
    const Symbol *wanted = name ? grammar_find_symbol(grammar, name) : NULL;
    if (name && !wanted)
        return false;
    VECTOR_EACH (rule, grammar->accept->rules) {
        grammar->start_rule = *rule;
        grammar->start = (*rule)->right.items[(*rule)->right.count - 2];
        if (wanted && grammar->start != wanted)
            continue;
        sets_compute(grammar);
        if (grammar->bison_automaton)
            automaton_complete(grammar->bison_automaton);
        return true;
    }
    return complain("%s is not a start symbol of '%s': add it to %%start", name, grammar->file);
}

bool read_with_bison(Grammar *grammar, const Source *source) {
    grammar->is_bison = true;
    const char *parent = getenv("TMPDIR");
    char *folder = arena_printf(&grammar->arena, "%s/lrcc-grammar-XXXXXX",
                                parent && *parent ? parent : "/tmp");

    /* An interrupt waits until the folder is gone. */
    sigset_t interrupts, before;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    sigprocmask(SIG_BLOCK, &interrupts, &before);
    bool is_loaded = false;
    if (mkdtemp(folder)) {
        is_loaded = load_in(grammar, folder, source);
        nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    } else {
        complain("cannot make '%s': %s", folder, strerror(errno));
    }
    sigprocmask(SIG_SETMASK, &before, NULL);

    return is_loaded && choose_start(grammar, source->start);
}

/* It is found from the executable, in a build folder as in an installation. */
const char *read_c_grammar_path(Arena *arena) {
    char *self = realpath("/proc/self/exe", NULL);
    if (!self) {
        complain("cannot find the C grammar: %s", strerror(errno));
        return NULL;
    }
    const char *path = arena_printf(arena, "%s/../share/lrcc/c.y", dirname(self));
    free(self);
    return path;
}
