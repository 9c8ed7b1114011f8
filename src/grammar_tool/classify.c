/* The `classify` command: which of the five classes a grammar is in, and why not the others. */
#include "grammar_tool.h"

static const char *const answers[] = {
    [MEMBER_NO] = "no", [MEMBER_YES] = "yes", [MEMBER_UNKNOWN] = "unknown"};

void classify_json(Buffer *out, const char *key, Grammar *grammar) {
    Verdict verdicts[METHOD_BISON];
    classify(grammar, verdicts);
    Buffer reason = {0};
    json_open(out, key, '[');
    for (Method method = 0; method < METHOD_BISON; method++) {
        const Verdict *verdict = &verdicts[method];
        json_open(out, NULL, '{');
        json_text(out, "method", method_option(method));
        json_text(out, "title", method_title(method));
        json_text(out, "member", answers[verdict->membership]);
        reason.length = 0;
        output_plain(&reason, verdict->reason);
        json_text(out, "reason", buffer_text(&reason));
        json_number(out, "conflicts", (int64_t)verdict->conflict_count);
        json_number(out, "settled", (int64_t)verdict->settled_count);
        if (verdict->state_count)
            json_number(out, "states", verdict->state_count);
        if (verdict->state)
            json_number(out, "state", verdict->state->number);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    buffer_free(&reason);
}

static void print_verdict(Buffer *out, Method method, const Verdict *verdict) {
    enum { ANSWER_COLUMN = 9, REASON_INDENT = 13 };
    buffer_printf(out, "%-*s%-*s", ANSWER_COLUMN, method_title(method),
                  REASON_INDENT - ANSWER_COLUMN, answers[verdict->membership]);
    Buffer reason = {0};
    output_plain(&reason, verdict->reason);
    buffer_text(&reason);
    for (char *rest = reason.bytes; rest;)
        text_word(out, REASON_INDENT, strsep(&rest, " "));
    buffer_char(out, '\n');
    buffer_free(&reason);
}

int classify_run(Buffer *out, Request *request) {
    if (request->format == FORMAT_JSON) {
        json_open(out, NULL, '{');
        classify_json(out, "classes", request->grammar);
        buffer_string(out, "}\n");
        return 0;
    }
    Verdict verdicts[METHOD_BISON];
    classify(request->grammar, verdicts);
    if (request->format == FORMAT_TEXT) {
        for (Method method = 0; method < METHOD_BISON; method++)
            print_verdict(out, method, &verdicts[method]);
        return 0;
    }
    Document document = {0};
    DocList *list = document_list(&document, LIST_BULLETS);
    DocTable *table = request->format == FORMAT_CSV ? document_table(&document, NULL) : NULL;
    for (int i = 0; table && i < 3; i++)
        doc_table_column(table, NULL, "%s", (const char *[]){"class", "member", "reason"}[i]);
    for (Method method = 0; method < METHOD_BISON; method++) {
        const char *cells[] = {method_title(method), answers[verdicts[method].membership],
                               verdicts[method].reason};
        doc_list_item(list, "%s: %s. %s", cells[0], cells[1], cells[2]);
        if (table)
            doc_table_row(table);
        for (size_t i = 0; table && i < COUNT_OF(cells); i++)
            doc_table_cell(table, CELL_PLAIN, "%s", cells[i]);
    }
    return !request_write(request, &document, out);
}
