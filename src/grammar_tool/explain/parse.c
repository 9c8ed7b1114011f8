/* The `parse` command: a sentence's trace, a row to a step, and then its tree or what went wrong.
 *
 * A row shows only the top of the stack and the start of the input, so the output grows no faster
 * than the number of steps.
 */
#include "private.h"

/* The most symbols in a cell. A Bison grammar's names are long. */
enum { TEXTBOOK_SHOWN = 20, BISON_SHOWN = 8 };

/* A larger tree is listed rule by rule in text, rather than drawn. */
enum { MOST_DRAWN_STEPS = 500 };

typedef enum Column {
    STACK_IN_FULL,
    STATES,
    SYMBOLS,
    MATCHED,
    PREDICTED,
    INPUT,
    MOVE,
    ACTION
} Column;

static const char *const headings[] = {
    [STACK_IN_FULL] = "stack", [STATES] = "stack", [SYMBOLS] = "symbols", [MATCHED] = "matched",
    [PREDICTED] = "stack",     [INPUT] = "input",  [MOVE] = "move",       [ACTION] = "action"};

typedef struct Layout {
    uint32_t count;
    Column columns[4];
} Layout;

typedef struct Parse {
    Grammar *grammar;
    Parser parser;
    Sentence sentence;
    Trace trace;
    Layout layout;
    uint32_t most_shown;
    const char *message; /* unless it was accepted */
} Parse;

static Symbol *token_at(const Parse *parse, uint32_t position) {
    return sentence_token(parse->grammar, &parse->sentence, position);
}

/* ---- The cells ---- */

static void add_word(Buffer *cell, const char *word) {
    if (cell->length)
        buffer_char(cell, ' ');
    buffer_string(cell, word);
}

/* The top `room` frames, the lowest first. */
static void add_lr_stack(Buffer *cell, const Frame *frame, Column column, uint32_t room) {
    if (frame->below && !room) {
        add_word(cell, "…");
        return;
    }
    if (frame->below)
        add_lr_stack(cell, frame->below, column, room - 1);
    if (frame->below && column != STATES)
        add_word(cell, frame->tree->symbol->styled);
    if (column != SYMBOLS)
        add_word(cell, frame->state->name);
}

static void add_move(Buffer *cell, const Parse *parse, const Step *step, Column column) {
    const Symbol *token = token_at(parse, step->position);
    buffer_string(cell, step->action == ACTION_EXPAND ? "output" : action_name(step->action));
    if (step->action == ACTION_REDUCE && column == ACTION)
        add_word(cell, "by");
    if (step->action == ACTION_MATCH)
        add_word(cell, token->styled);
    if (step->rule) {
        buffer_char(cell, ' ');
        styled_rule(cell, step->rule);
    }
    if (step->is_conflict && parse->parser.automaton) {
        buffer_string(cell, " (conflict: ");
        text_cell(cell, parse->parser.automaton, step->top->state, token);
        buffer_char(cell, ')');
    } else if (step->is_conflict) {
        buffer_printf(cell, " (conflict: first of %u rules)",
                      ll_cell(parse->parser.table, step->rule->left, token)->count);
    }
}

/* Replaces the buffer's text. */
static const char *cell_text(Buffer *cell, const Parse *parse, const Step *step, Column column) {
    uint32_t most = parse->most_shown, at = step->position, shown = 0;
    cell->length = 0;
    switch (column) {
    case STACK_IN_FULL:
    case STATES:
    case SYMBOLS: add_lr_stack(cell, step->top, column, most); break;
    case MATCHED:
        buffer_string(cell, at > most ? "…" : "");
        for (uint32_t i = at - MIN(at, most); i < at; i++)
            add_word(cell, token_at(parse, i)->styled);
        break;
    case PREDICTED:
        for (const Frame *frame = step->top; frame && shown <= most; frame = frame->below)
            add_word(cell, shown++ < most ? frame->tree->symbol->styled : "…");
        break;
    case INPUT:
        for (; at <= parse->sentence.tokens.count && shown <= most; at++)
            add_word(cell, shown++ < most ? token_at(parse, at)->styled : "…");
        break;
    case MOVE:
    case ACTION: add_move(cell, parse, step, column); break;
    }
    return buffer_text(cell);
}

/* The dragon book lines up the right ends of these, since their left ends change. */
static bool is_flush_right(const Parse *parse, Column column) {
    return !parse->grammar->is_bison && (column == INPUT || column == PREDICTED);
}

/* ---- What went wrong ---- */

static Symbols expected_tokens(const Parse *parse) {
    Grammar *grammar = parse->grammar;
    const Frame *top = VECTOR_LAST(parse->trace.steps).top;
    Symbols expected = {0};
    for (uint32_t i = 0; i < grammar->terminal_count; i++) {
        Symbol *token = grammar->symbols.items[i];
        bool has_move = top->state ? top->state->moves[i].kind != MOVE_ERROR
                        : top->tree->symbol->is_terminal
                            ? top->tree->symbol == token
                            : ll_cell(parse->parser.table, top->tree->symbol, token)->count;
        if (has_move && token != grammar->error)
            VECTOR_PUSH(&grammar->arena, expected, token);
    }
    return expected;
}

static void describe_rejection(Buffer *out, const Parse *parse) {
    const Step *last = &VECTOR_LAST(parse->trace.steps);
    const State *state = last->top->state;
    buffer_printf(out, "Token %u, %s, ", last->position + 1, token_at(parse, last->position)->name);
    if (state)
        buffer_printf(out, "has no move in state %s:\n", state->name);
    else
        buffer_printf(out, "%s %s, which is on top of the stack.\n",
                      last->top->tree->symbol->is_terminal ? "does not match"
                                                           : "has no rule in the row of",
                      last->top->tree->symbol->name);
    for (uint32_t i = 0; state && i < state->kernel_count; i++)
        buffer_printf(out, "  %s\n", item_text(parse->grammar, &state->items.items[i]));
    buffer_string(out, "Expected:");
    Symbols expected = expected_tokens(parse);
    VECTOR_EACH (token, expected)
        text_word(out, 9, (*token)->name);
    VECTOR_EACH (step, parse->trace.steps) {
        if (step->is_conflict) {
            buffer_string(out, "\nThe parser went through a conflict, so the grammar may derive "
                               "the sentence all the same.");
            break;
        }
    }
}

static const char *describe_failure(const Parse *parse) {
    Buffer text = {0};
    if (parse->trace.outcome == OUTCOME_REJECTED)
        describe_rejection(&text, parse);
    else if (parse->trace.outcome == OUTCOME_CIRCLES)
        buffer_string(&text, "The parser is going in circles: see `lrcc-grammar conflicts`.");
    else
        buffer_printf(&text, "the parse takes more than %d steps", MOST_STEPS);
    return text_keep(parse->grammar, &text);
}

/* ---- JSON ---- */

static void write_step(Buffer *out, const Step *step) {
    json_open(out, NULL, '{');
    json_text(out, "action", action_name(step->action));
    if (step->top->state)
        json_number(out, "state", step->top->state->number);
    if (step->rule)
        json_number(out, "rule", step->rule->number);
    if (step->target)
        json_number(out, "target", step->target->number);
    write_flag(out, "conflict", step->is_conflict);
    buffer_char(out, '}');
}

/* The tokens that the parser would take after the whole sentence. */
static Symbols next_tokens(const Parse *parse) {
    Grammar *grammar = parse->grammar;
    Symbols next = {0};
    Frame *top = NULL;
    VECTOR_EACH (step, parse->trace.steps)
        if (!top && step->position == parse->sentence.tokens.count)
            top = step->top;
    Arena scratch = {0};
    for (uint32_t i = 0; top && i < grammar->terminal_count; i++) {
        Symbol *token = grammar->symbols.items[i];
        if (token != grammar->end && token != grammar->error &&
            driver_takes(&scratch, &parse->parser, top, token))
            VECTOR_PUSH(&grammar->arena, next, token);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return next;
}

static void write_json(Buffer *out, const Parse *parse) {
    static const char *const outcomes[] = {[OUTCOME_ACCEPTED] = "accepted",
                                           [OUTCOME_REJECTED] = "rejected",
                                           [OUTCOME_CIRCLES] = "circles",
                                           [OUTCOME_TOO_LONG] = "too-long",
                                           [OUTCOME_UNREADABLE] = "unreadable"};
    const Trace *trace = &parse->trace;
    json_open(out, NULL, '{');
    write_names(out, "tokens", &parse->sentence.tokens);
    write_texts(out, "notes", &parse->sentence.notes);
    json_open(out, "steps", '[');
    VECTOR_EACH (step, trace->steps)
        write_step(out, step);
    buffer_char(out, ']');
    json_text(out, "verdict", outcomes[trace->outcome]);
    json_number(out, "position", trace->steps.count ? VECTOR_LAST(trace->steps).position : 0);
    if (trace->outcome == OUTCOME_REJECTED) {
        Symbols expected = expected_tokens(parse);
        write_names(out, "expected", &expected);
    }
    Symbols next = next_tokens(parse);
    write_names(out, "next", &next);
    json_text(out, "message", parse->message);
    if (trace->tree)
        tree_json(out, "tree", trace->tree);
    buffer_string(out, "}\n");
}

/* ---- Text, in which a row is one line however wide ---- */

static void print_rows(Buffer *out, const Parse *parse) {
    const Layout *layout = &parse->layout;
    size_t widths[COUNT_OF(layout->columns)] = {0};
    Buffer cell = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t row = 0; row <= parse->trace.steps.count; row++) {
            for (uint32_t i = 0; i < layout->count; i++) {
                Column column = layout->columns[i];
                const char *text =
                    row ? cell_text(&cell, parse, &parse->trace.steps.items[row - 1], column)
                        : headings[column];
                size_t width = output_width(text);
                widths[i] = MAX(widths[i], width);
                if (!pass)
                    continue;
                int spare = (int)(widths[i] - width),
                    before = is_flush_right(parse, column) ? spare : 0;
                buffer_printf(out, "%*s", before, "");
                output_plain(out, text);
                if (i + 1 < layout->count)
                    buffer_printf(out, "%*s", spare - before + 3, "");
            }
            buffer_string(out, pass ? "\n" : "");
        }
    }
    buffer_char(out, '\n');
    buffer_free(&cell);
}

static bool print_text(Buffer *out, const Request *request, const Parse *parse) {
    if (!request->options[OPTION_TREE]) {
        VECTOR_EACH (note, parse->sentence.notes)
            buffer_printf(out, "%s\n", *note);
        buffer_string(out, parse->sentence.notes.count ? "\n" : "");
        print_rows(out, parse);
    }
    if (parse->message) {
        buffer_printf(out, "%s\n", parse->message);
    } else if (parse->grammar->is_bison || parse->trace.steps.count > MOST_DRAWN_STEPS) {
        tree_print(out, 0, parse->trace.tree);
    } else {
        Document document = {0};
        tree_document(&document, NULL, parse->trace.tree);
        return request_write(request, &document, out);
    }
    return true;
}

/* ---- The other formats ---- */

static void add_trace(Document *document, const Parse *parse) {
    const Layout *layout = &parse->layout;
    VECTOR_EACH (note, parse->sentence.notes)
        document_paragraph(document, "%s", *note);
    DocTable *table = document_table(document, NULL);
    for (const Column *column = layout->columns; column < layout->columns + layout->count;
         column++) {
        doc_table_column(table, NULL, "%s", headings[*column]);
        doc_table_align(table, is_flush_right(parse, *column) ? ALIGN_RIGHT : ALIGN_LEFT);
    }
    Buffer cell = {0};
    VECTOR_EACH (step, parse->trace.steps) {
        doc_table_row(table);
        for (uint32_t i = 0; i < layout->count; i++)
            doc_table_cell(table,
                           step->is_conflict && i + 1 == layout->count ? CELL_MARKED : CELL_PLAIN,
                           "%s", cell_text(&cell, parse, step, layout->columns[i]));
    }
    buffer_free(&cell);
}

static bool print_document(Buffer *out, const Request *request, const Parse *parse) {
    bool is_drawing = request->format == FORMAT_DOT || request->format == FORMAT_SVG;
    bool has_trace = !is_drawing && !request->options[OPTION_TREE];
    if (parse->message && (!has_trace || request->format == FORMAT_CSV))
        complain("%s", parse->message);
    if (parse->message && !has_trace)
        return false;
    Document document = {0};
    if (has_trace)
        add_trace(&document, parse);
    if (parse->message)
        document_paragraph(&document, "%s", parse->message);
    else
        tree_document(&document, NULL, parse->trace.tree);
    return request_write(request, &document, out);
}

/* ---- The command ---- */

static Layout layout_for(const Parser *parser) {
    if (!parser->automaton)
        return (Layout){4, {MATCHED, PREDICTED, INPUT, ACTION}};
    return parser->grammar->is_bison ? (Layout){3, {STACK_IN_FULL, INPUT, MOVE}}
                                     : (Layout){4, {STATES, SYMBOLS, INPUT, ACTION}};
}

int parse_run(Buffer *out, Request *request) {
    Grammar *grammar = request->grammar;
    Parse parse = {grammar, parser_of(request), .trace.outcome = OUTCOME_UNREADABLE,
                   .most_shown = grammar->is_bison ? BISON_SHOWN : TEXTBOOK_SHOWN};
    parse.layout = layout_for(&parse.parser);
    parse.message = sentence_read(lexicon_new(grammar), request->operands[0], &parse.sentence);
    if (parse.message) {
        parse.sentence = (Sentence){0};
    } else {
        parse.trace = driver_run(&grammar->arena, &parse.parser, &parse.sentence, MOST_STEPS);
        parse.message = parse.trace.tree ? NULL : describe_failure(&parse);
    }
    if (parse.trace.outcome == OUTCOME_TOO_LONG)
        parse.trace.steps.count = 0;

    bool is_written = true;
    if (request->format == FORMAT_JSON)
        write_json(out, &parse);
    else if (!parse.trace.steps.count)
        complain("%s", parse.message);
    else
        is_written =
            (request->format == FORMAT_TEXT ? print_text : print_document)(out, request, &parse);
    return !is_written || parse.message;
}
