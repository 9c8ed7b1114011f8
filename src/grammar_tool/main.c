/* lrcc-grammar's command line: picks the command, loads its grammars, and writes its output. */
#include "grammar_tool.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char usage[] =
    "Usage: lrcc-grammar COMMAND [OPTION...] [FILE.y] ...\n"
    "Explains a Bison grammar. With no FILE.y, that is lrcc's grammar of C.\n"
    "\n"
    "  sets [FILE.y]             Nullable symbols, FIRST and FOLLOW\n"
    "  states [FILE.y]           Each state's items, look-aheads and moves\n"
    "  table [FILE.y]            The ACTION and GOTO tables\n"
    "  conflicts [FILE.y]        Each conflict with an example, and what precedence settled\n"
    "  parse [FILE.y] SENTENCE   The parser's steps for token names with spaces between\n"
    "  diff OLD.y [NEW.y]        The rules, states and conflicts that an edit added or removed\n"
    "  page [FILE.y]             A web page with railroad diagrams, sets, states and conflicts\n"
    "\n"
    "  --symbol=NAME   Only this symbol's sets, states or conflicts\n"
    "  --state=N       Only this state\n"
    "  --brief         Only kernel items; only the first conflicts; a table without the rules\n"
    "  -o FILE         Write to FILE\n"
    "  --help, --version\n";

typedef enum Command { SETS, STATES, TABLE, CONFLICTS, PARSE, DIFF, PAGE, COMMAND_COUNT } Command;

static const char *const command_names[] = {"sets",  "states", "table", "conflicts",
                                            "parse", "diff",   "page"};

typedef struct Request {
    Command command;
    const char *reply; /* to --help or --version */
    const char *output, *symbol, *state, *sentence;
    const char *files[2]; /* NULL for the C grammar */
    bool is_brief;
} Request;

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("lrcc-grammar: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

/* ---- Reading the command line ---- */

static bool read_operands(Request *request, int count, char **operands) {
    if (!count)
        return complain("no command; see --help");
    while (request->command < COMMAND_COUNT &&
           strcmp(*operands, command_names[request->command]) != 0)
        request->command++;
    if (request->command == COMMAND_COUNT)
        return complain("unknown command '%s'; see --help", *operands);
    int least = request->command == PARSE || request->command == DIFF;
    if (--count < least || count > least + 1)
        return complain("too %s arguments for '%s'; see --help", count < least ? "few" : "many",
                        *operands);
    if (request->command > CONFLICTS && (request->symbol || request->state || request->is_brief))
        return complain("'%s' takes no option but -o", *operands);
    if (request->command == PARSE)
        request->sentence = operands[count--];
    for (int i = 0; i < count; i++)
        request->files[i] = operands[i + 1];
    return true;
}

static bool read_request(Request *request, int count, char **arguments) {
    static const struct option options[] = {
        {"symbol", required_argument, NULL, 'y'}, {"state", required_argument, NULL, 's'},
        {"brief", no_argument, NULL, 'b'},        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},      {0}};
    /* A sentence may start with a minus sign, but no option has a space after one. */
    const char *last = arguments[count - 1];
    int sentences = count > 1 && (!strncmp(last, "- ", 2) || !strncmp(last, "-- ", 3));
    for (int option;
         (option = getopt_long(count - sentences, arguments, "o:", options, NULL)) >= 0;) {
        switch (option) {
        case 'o': request->output = optarg; break;
        case 'y': request->symbol = optarg; break;
        case 's': request->state = optarg; break;
        case 'b': request->is_brief = true; break;
        case 'h': request->reply = usage; return true;
        case 'v': request->reply = "lrcc-grammar " LRCC_VERSION "\n"; return true;
        default: return false;
        }
    }
    return read_operands(request, count - optind, arguments + optind);
}

/* ---- Running the command ---- */

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return !stat(a, &first) && !stat(b, &second) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* The C grammar is found from the executable, in a build folder as in an installation. */
static bool load(Grammar *grammar, const char *file, const char *output) {
    const char *path = file;
    if (!file) {
        char *self = realpath("/proc/self/exe", NULL);
        if (!self)
            return complain("cannot find the C grammar: %s", strerror(errno));
        path = arena_printf(&grammar->arena, "%s/../share/lrcc/c.y", dirname(self));
        free(self);
    }
    size_t length = output ? strlen(output) : 0;
    bool is_grammar = length > 2 && !strcmp(output + length - 2, ".y") && !access(output, F_OK);
    if (output && (is_grammar || is_same_file(path, output)))
        return complain("the output would overwrite the grammar '%s'", output);
    return grammar_load(grammar, path, file ? file : "grammar/c.y");
}

static bool read_filter(Filter *filter, const Grammar *grammar, const Request *request) {
    filter->is_brief = request->is_brief;
    if (request->symbol && !(filter->symbol = grammar_find_symbol(grammar, request->symbol)))
        return false;
    if (!request->state)
        return true;
    char *end;
    unsigned long number = strtoul(request->state, &end, 10);
    if (*end || end == request->state || number >= grammar->states.count)
        return complain("there is no state '%s': they go from 0 to %u", request->state,
                        grammar->states.count - 1);
    filter->state = grammar->states.items[number];
    return true;
}

static bool run(Buffer *out, Grammar grammars[2], const Request *request) {
    Grammar *grammar = &grammars[0];
    Filter filter = {0};
    if (!load(grammar, request->files[0], request->output) ||
        !read_filter(&filter, grammar, request))
        return false;
    switch (request->command) {
    case SETS: print_sets(out, grammar, &filter); return true;
    case STATES: print_states(out, grammar, &filter); return true;
    case TABLE: print_table(out, grammar, &filter); return true;
    case CONFLICTS: conflicts_print(out, grammar, &filter); return true;
    case PARSE: return parse_print(out, grammar, request->sentence);
    case PAGE: page_print(out, grammar); return true;
    default:
        if (!load(&grammars[1], request->files[1], request->output))
            return false;
        diff_print(out, grammar, &grammars[1]);
        return true;
    }
}

static bool write_output(Buffer *out, const char *path) {
    int descriptor = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666) : STDOUT_FILENO;
    if (descriptor < 0 || !buffer_flush(out, descriptor) || close(descriptor))
        return complain("cannot write '%s': %s", path ? path : "the output", strerror(errno));
    return true;
}

int main(int count, char **arguments) {
    Request request = {0};
    if (!read_request(&request, count, arguments))
        return 1;
    Buffer out = {0};
    Grammar grammars[2] = {0};
    bool is_done = true;
    if (request.reply)
        buffer_string(&out, request.reply);
    else
        is_done = run(&out, grammars, &request);
    if (is_done || out.length)
        is_done &= write_output(&out, request.output);
    buffer_free(&out);
    grammar_free(&grammars[0]);
    grammar_free(&grammars[1]);
    return !is_done;
}
