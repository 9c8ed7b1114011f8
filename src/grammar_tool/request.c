/* What commands share in carrying out a request: reading its inputs, and writing its document. */
#include "grammar_tool.h"

#include "grammar_tool/read/read.h"

#include <ctype.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const char *input, const char *output) {
    struct stat first, second;
    return !(strcmp(input, "-") ? stat(input, &first) : fstat(STDIN_FILENO, &first)) &&
           !stat(output, &second) && S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool request_load(Request *request, Grammar *grammar, const char *file) {
    Source source = {.path = file ? file : read_c_grammar_path(&grammar->arena),
                     .file = file ? file : "grammar/c.y",
                     .start = request->options[OPTION_START]};
    if (!source.path)
        return false;
    if (!strcmp(source.path, "-"))
        source.file = "<stdin>";
    const char *output = request->options[OPTION_OUTPUT];
    if (output &&
        (is_same_file(source.path, output) || (read_is_bison(output) && !access(output, F_OK))))
        return complain("the output would overwrite the grammar '%s'", output);
    if (!request->options[OPTION_METHOD])
        request->method = read_is_bison(source.path) ? METHOD_BISON : METHOD_LALR;
    const Command *command = request->command;
    source.wants_automaton = request->method == METHOD_BISON &&
                             (command->needs == NEEDS_PARSER || command->options & TAKES(METHOD));
    return read_grammar(grammar, &source);
}

bool request_build_parser(Request *request) {
    if (request->method == METHOD_LL1)
        request->ll_table = ll_build(request->grammar);
    else
        request->automaton = automaton_build(request->grammar, request->method);
    return request->ll_table || request->automaton;
}

bool request_read(const Request *request, const char *path, Buffer *contents) {
    const char *output = request->options[OPTION_OUTPUT];
    if (output && is_same_file(path, output))
        return complain("the output would overwrite the input '%s'", output);
    return read_file(path, contents);
}

bool request_number(const Request *request, Option option, uint32_t most, uint32_t *number) {
    const char *text = request->options[option];
    if (!text)
        return true;
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || value > most)
        return complain("%s takes a whole number up to %u, not '%s'", options_name(option), most,
                        text);
    *number = value;
    return true;
}

bool request_write(const Request *request, Document *document, Buffer *out) {
    const char *refusal =
        document_write(document, out, request->format, request->options[OPTION_FRAGMENT]);
    bool is_written = !refusal || complain("%s", refusal);
    document_free(document);
    return is_written;
}
