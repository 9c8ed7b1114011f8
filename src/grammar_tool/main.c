/* lrcc-grammar's course: read the command line, load what the command needs, run it, and write. */
#include "grammar_tool.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool read_filter(Request *request) {
    Filter *filter = &request->filter;
    const char *symbol = request->options[OPTION_SYMBOL], *state = request->options[OPTION_STATE];
    const Automaton *automaton = request->automaton;
    filter->is_brief = request->options[OPTION_BRIEF];
    if (symbol && !(filter->symbol = grammar_find_symbol(request->grammar, symbol)))
        return false;
    if (state && !automaton)
        return complain("an LL(1) parser has no states; --symbol picks a row of its table");
    return !state || (filter->state = automaton_find_state(automaton, state)) ||
           complain("there is no state '%s': they go from 0 to %s", state,
                    VECTOR_LAST(automaton->states)->name);
}

static bool load(Request *request, Grammar *grammar) {
    const Command *command = request->command;
    if (command->needs == NEEDS_NOTHING)
        return true;
    const char *file = NULL;
    if (request->operand_count > command->least_operands) {
        file = *request->operands++;
        request->operand_count--;
    }
    request->grammar = grammar;
    return request_load(request, grammar, file) &&
           (command->needs != NEEDS_PARSER || request_build_parser(request)) &&
           read_filter(request);
}

static bool write_output(Buffer *out, const char *path) {
    int descriptor = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666) : STDOUT_FILENO;
    if (descriptor < 0 || !buffer_flush(out, descriptor) || close(descriptor))
        return complain("cannot write '%s': %s", path ? path : "the output", strerror(errno));
    return true;
}

int main(int count, char **arguments) {
    Request request = {0};
    Grammar grammar = {0};
    Buffer out = {0};
    bool is_read = options_read(&request, count, arguments);
    int error_status = request.command ? MAX(request.command->error_status, 1) : 1;
    if (!is_read)
        return error_status;

    int status = 0;
    if (request.command)
        status = load(&request, &grammar) ? request.command->run(&out, &request) : error_status;
    else if (request.options[OPTION_HELP])
        options_print_help(&out);
    else
        buffer_string(&out, "lrcc-grammar " LRCC_VERSION "\n");
    const char *path = request.command ? request.options[OPTION_OUTPUT] : NULL;
    if ((!status || out.length) && !write_output(&out, path))
        status = error_status;
    buffer_free(&out);
    grammar_free(&grammar);
    return status;
}
