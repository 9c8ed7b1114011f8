/* The command line: the tables of commands and options, and --help, which is made from them. */
#include "grammar_tool.h"

#include "grammar_tool/explain/explain.h"
#include "grammar_tool/homework/homework.h"
#include "grammar_tool/page/page.h"
#include "grammar_tool/regex/regex.h"

enum { TAKES_FILTER = TAKES(SYMBOL) | TAKES(STATE) | TAKES(BRIEF) };

static const Command own_commands[] = {
    {"classify", "[FILE]", "Whether it is LL(1), LR(0), SLR, LALR and LR(1), and why not",
     NEEDS_GRAMMAR, .formats = WRITES_PROSE | WRITES(CSV), .run = classify_run},
    {"sets", "[FILE]", "Nullable symbols, FIRST and FOLLOW", NEEDS_GRAMMAR,
     .options = TAKES(SYMBOL) | TAKES(STEPS), .formats = WRITES_TABLES, .run = sets_run},
    {"states", "[FILE]", "Each state's items, look-aheads and moves; the automaton", NEEDS_PARSER,
     .options = TAKES_FILTER | TAKES(STEPS), .formats = WRITES_ALL, .run = states_run},
    {"table", "[FILE]", "The ACTION and GOTO tables, or the LL(1) table", NEEDS_PARSER,
     .options = TAKES_FILTER, .formats = WRITES_TABLES, .run = table_run},
    {"diff", "OLD [NEW]", "The rules, states and conflicts that an edit changed", NEEDS_NOTHING, 1,
     2, .options = TAKES(METHOD) | TAKES(START), .formats = WRITES_PROSE | WRITES(CSV),
     .run = diff_run},
    {0}};

/* Each table ends with a command that has no name. */
static const Command *const command_tables[] = {own_commands, explain_commands, homework_commands,
                                                regex_commands, page_commands};

static const struct {
    const char *name;
    const char *value; /* NULL for a switch */
    const char *summary;
} options[OPTION_LIMIT] = {
    [OPTION_METHOD] = {"--method", "NAME",
                       "ll1, lr0, slr, lalr or lr1; by default, as Bison would"},
    [OPTION_FORMAT] = {"--format", "NAME", "text, json, markdown, latex, csv, dot or svg"},
    [OPTION_FRAGMENT] = {"--fragment", NULL, "LaTeX with no preamble, or SVG for a web page"},
    [OPTION_START] = {"--start", "SYMBOL", "The start symbol"},
    [OPTION_STEPS] = {"--steps", NULL, "Show the working"},
    [OPTION_SYMBOL] = {"--symbol", "NAME", "Only this symbol's sets, states or conflicts"},
    [OPTION_STATE] = {"--state", "N", "Only this state"},
    [OPTION_BRIEF] = {"--brief", NULL, "Only kernel items; the first conflicts; no list of rules"},
    [OPTION_TREE] = {"--tree", NULL, "Only the parse tree"},
    [OPTION_COUNT] = {"--count", "N", "How many examples"},
    [OPTION_LEFT_RECURSION] = {"--left-recursion", NULL, "Remove left recursion"},
    [OPTION_LEFT_FACTOR] = {"--left-factor", NULL, "Factor out common prefixes"},
    [OPTION_BLANKS] = {"--blanks", "N", "How many blanks a sheet has"},
    [OPTION_SEED] = {"--seed", "N", "Another choice of blanks"},
    [OPTION_ANSWERS] = {"--answers", NULL, "The sheet with its blanks filled in"},
    [OPTION_AUTOMATON] = {"--automaton", "NAME", "Only a pattern's nfa, dfa or minimal DFA"},
    [OPTION_MATCH] = {"--match", "TEXT", "Run a pattern's automata on this text"},
    [OPTION_RULES] = {"--rules", "FILE", "Take the patterns from a file"},
    [OPTION_PART] = {"--part", "NAME", "Only this part of the page"},
    [OPTION_OUTPUT] = {"-o", "FILE", "Write to FILE"},
    [OPTION_HELP] = {"--help", NULL, "Show this text"},
    [OPTION_VERSION] = {"--version", NULL, "Show the version"}};

const char *options_name(Option option) {
    return options[option].name;
}

void options_print_help(Buffer *out) {
    enum { SUMMARY_COLUMN = 26 };
    buffer_string(out,
                  "Usage: lrcc-grammar COMMAND [OPTION...] [FILE] ...\n"
                  "Explains a grammar. FILE is for Bison if it ends in .y or .yy, and otherwise "
                  "has rules such as\nE -> E + T | T. It may be - for the standard input. With "
                  "no FILE, the grammar is lrcc's of C.\n\n");
    for (size_t i = 0; i < COUNT_OF(command_tables); i++) {
        for (const Command *command = command_tables[i]; command->name; command++) {
            buffer_printf(out, "  %s %s", command->name, command->synopsis);
            text_tab(out, SUMMARY_COLUMN);
            buffer_printf(out, "%s\n", command->summary);
        }
    }
    buffer_char(out, '\n');
    for (Option option = 0; option < OPTION_LIMIT; option++) {
        buffer_printf(out, "  %s", options[option].name);
        if (options[option].value)
            buffer_printf(out, "%c%s", option == OPTION_OUTPUT ? ' ' : '=', options[option].value);
        text_tab(out, SUMMARY_COLUMN);
        buffer_printf(out, "%s\n", options[option].summary);
    }
}

/* ---- Sorting the arguments into options and operands ---- */

/* A sentence or a pattern may start with minus signs, as `-id`, `--id` and `-?[0-9]+` do. */
static bool looks_like_option(const char *argument) {
    if (!strncmp(argument, "-o", 2))
        return true;
    if (strncmp(argument, "--", 2) != 0)
        return false;
    size_t length = strspn(argument + 2, "abcdefghijklmnopqrstuvwxyz-");
    return length > 2 && (!argument[2 + length] || argument[2 + length] == '=');
}

/* `*next` is the argument after this one, and is passed over if it is the value. */
static bool read_option(Request *request, const char *argument, char ***next) {
    size_t length = argument[1] == 'o' ? 2 : strcspn(argument, "=");
    Option option = 0;
    while (option < OPTION_LIMIT &&
           (strncmp(options[option].name, argument, length) != 0 || options[option].name[length]))
        option++;
    if (option == OPTION_LIMIT)
        return complain("unknown option '%.*s'; see --help", (int)length, argument);
    const char *value = argument[length] ? argument + length + (option != OPTION_OUTPUT) : NULL;
    if (value && !options[option].value)
        return complain("%s takes no value", options[option].name);
    if (!value && options[option].value && !**next)
        return complain("%s needs a value; see --help", options[option].name);
    request->options[option] = value ? value : options[option].value ? *(*next)++ : "";
    return true;
}

/* The operands are gathered at the start of `arguments`, which ends with NULL. */
static bool sort_arguments(Request *request, char **arguments) {
    bool are_options_over = false;
    request->operands = (const char *const *)arguments;
    for (char **next = arguments; *next;) {
        char *argument = *next++;
        if (!are_options_over && !strcmp(argument, "--") && *next)
            are_options_over = true;
        else if (are_options_over || !looks_like_option(argument))
            arguments[request->operand_count++] = argument;
        else if (!read_option(request, argument, &next))
            return false;
    }
    return true;
}

/* ---- Checking them against the command ---- */

static const Command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(command_tables); i++)
        for (const Command *command = command_tables[i]; command->name; command++)
            if (!strcmp(command->name, name))
                return command;
    return NULL;
}

static bool check_options(const Request *request) {
    const Command *command = request->command;
    uint32_t taken = command->options | TAKES(OUTPUT) | TAKES(FORMAT) | TAKES(FRAGMENT);
    taken |= command->needs == NEEDS_NOTHING ? 0 : TAKES(START);
    taken |= command->needs == NEEDS_PARSER ? TAKES(METHOD) : 0;
    for (Option option = 0; option < OPTION_LIMIT; option++)
        if (request->options[option] && !(taken >> option & 1))
            return complain("'%s' does not take %s", command->name, options[option].name);
    return true;
}

static bool read_format(Request *request) {
    const char *name = request->options[OPTION_FORMAT];
    if (name && !format_find(name, &request->format))
        return complain("unknown format '%s': choose %s", name, options[OPTION_FORMAT].summary);
    if (name && !(request->command->formats >> request->format & 1)) {
        Buffer choices = {0};
        EACH_BIT (format, request->command->formats)
            buffer_printf(&choices, "%s%s", choices.length ? ", " : "", format_name(format));
        complain("'%s' cannot be written as %s, only as %s", request->command->name, name,
                 buffer_text(&choices));
        buffer_free(&choices);
        return false;
    }
    bool has_fragments = request->format == FORMAT_LATEX || request->format == FORMAT_SVG;
    return has_fragments || !request->options[OPTION_FRAGMENT] ||
           complain("--fragment needs --format=latex or --format=svg");
}

static bool read_method(Request *request) {
    const char *name = request->options[OPTION_METHOD];
    request->method = METHOD_BISON;
    for (Method method = 0; name && method < METHOD_BISON; method++)
        if (!strcmp(name, method_option(method)))
            request->method = method;
    return !name || request->method != METHOD_BISON ||
           complain("unknown method '%s': choose ll1, lr0, slr, lalr or lr1", name);
}

bool options_read(Request *request, int count, char **arguments) {
    bool is_sorted = sort_arguments(request, arguments + (count > 0));
    if (is_sorted && (request->options[OPTION_HELP] || request->options[OPTION_VERSION]))
        return true;
    const char *name = request->operand_count ? request->operands[0] : NULL;
    const Command *command = request->command = name ? find_command(name) : NULL;
    if (!is_sorted)
        return false;
    if (!command)
        return name ? complain("unknown command '%s'; see --help", name)
                    : complain("no command; see --help");
    request->operands++;
    uint32_t given = --request->operand_count;
    bool is_too_few = given < command->least_operands;
    if (is_too_few || given - (given && command->needs != NEEDS_NOTHING) > command->most_operands)
        return complain("too %s arguments for '%s'; see --help", is_too_few ? "few" : "many", name);
    return check_options(request) && read_format(request) && read_method(request);
}
