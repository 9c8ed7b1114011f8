/* The `sheet` command: an exercise on a grammar's table, with blanks or with the answers.
 *
 * Either the whole table is left to the student, who then numbers the states too; or the states
 * are given, and only some cells are blank.
 */
#include "private.h"

#include "grammar_tool/read/read.h"

typedef struct Sheet {
    Key key;
    Document document;
    Format format;
    bool is_whole, has_answers;
    bool *is_blank; /* by row and column */
} Sheet;

/* The generator SplitMix64, so that a seed gives the same sheet on any machine. */
static uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static bool choose_blanks(Sheet *sheet, uint32_t count, uint64_t seed) {
    const Key *key = &sheet->key;
    Arena *arena = &key->grammar->arena;
    uint32_t width = key->columns.count;
    VECTOR(uint32_t) filled = {0};
    Moves moves = {0};
    for (uint32_t cell = 0; cell < key->row_count * width; cell++) {
        key_moves(key, cell / width, key->columns.items[cell % width], &moves);
        if (moves.count)
            VECTOR_PUSH(arena, filled, cell);
    }
    free(moves.items);
    if (count > filled.count)
        return complain("the table has only %u cells with a move to make blank", filled.count);
    sheet->is_blank = ARENA_ARRAY(arena, bool, key->row_count *width);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t chosen = i + next_random(&seed) % (filled.count - i);
        SWAP(filled.items[i], filled.items[chosen]);
        sheet->is_blank[filled.items[i]] = true;
    }
    return true;
}

static void add_task(Sheet *sheet) {
    const Key *key = &sheet->key;
    const char *task = !sheet->is_whole  ? "Fill in the blank cells of the"
                       : !key->automaton ? "Work out FIRST and FOLLOW, and fill in the"
                       : key->automaton->method == METHOD_SLR
                           ? "Work out FIRST and FOLLOW, build the sets of items, and fill in the"
                           : "Build the sets of items, and fill in the";
    document_heading(&sheet->document, 1, "%s: the %s table",
                     sheet->has_answers ? "Answers" : "Exercise", key->method);
    document_paragraph(
        &sheet->document, "%s %s table of this grammar. %s", task, key->method,
        key->automaton ? "Write s4 to shift and go to state 4, r2 to reduce by rule 2, acc to "
                         "accept, and s4/r2 for a conflict."
                       : "Write a rule in each cell that has one, and all of them in a conflict.");
    listing_rules(&sheet->document, key->grammar);
    if (!key->automaton || !automaton_count_conflicts(key->automaton).settled)
        return;
    document_paragraph(&sheet->document,
                       "Let these declarations of precedence settle the conflicts that they can.");
    Buffer text = {0};
    text_grammar(&text, key->grammar);
    document_verbatim(&sheet->document, "%s", text_keep(key->grammar, &text));
}

static void add_set(Sheet *sheet, DocTable *table, const uint64_t *set, bool has_empty) {
    Buffer text = {0};
    styled_set(&text, sheet->key.grammar, set, ", ");
    if (has_empty)
        buffer_string(&text, text.length ? ", ε" : "ε");
    doc_table_cell(table, sheet->is_whole && !sheet->has_answers ? CELL_BLANK : CELL_PLAIN,
                   "{ %s }", buffer_text(&text));
    buffer_free(&text);
}

static void add_sets(Sheet *sheet) {
    const Grammar *grammar = sheet->key.grammar;
    document_heading(&sheet->document, 2, "FIRST and FOLLOW");
    DocTable *table = document_table(&sheet->document, NULL);
    doc_table_column(table, NULL, "nonterminal");
    doc_table_column(table, NULL, "FIRST");
    doc_table_column(table, NULL, "FOLLOW");
    VECTOR_EACH (symbol, grammar->symbols) {
        if ((*symbol)->is_terminal || (*symbol)->is_useless || *symbol == grammar->accept)
            continue;
        doc_table_row(table);
        doc_table_cell(table, CELL_PLAIN, "%s", (*symbol)->styled);
        add_set(sheet, table, (*symbol)->first, (*symbol)->is_nullable);
        add_set(sheet, table, (*symbol)->follow, false);
    }
}

static void add_cell(Sheet *sheet, DocTable *table, uint32_t row, uint32_t column) {
    const Key *key = &sheet->key;
    Moves moves = {0};
    Buffer text = {0};
    key_moves(key, row, key->columns.items[column], &moves);
    VECTOR_EACH (move, moves) {
        buffer_string(&text, !text.length ? "" : key->automaton ? "/" : " / ");
        if (key->automaton)
            text_move(&text, key->automaton, *move);
        else
            styled_rule(&text, key->grammar->rules.items[move->number]);
    }
    bool is_drawn = sheet->format == FORMAT_LATEX || sheet->format == FORMAT_SVG;
    bool is_hidden = !sheet->has_answers &&
                     (sheet->is_whole || sheet->is_blank[row * key->columns.count + column]);
    /* Nobody should have to delete a whole table of question marks. In text a dot holds an empty
     * cell's place, so that typing into one cell does not move the others to new columns.
     */
    const char *empty = sheet->format == FORMAT_TEXT ? "." : "";
    doc_table_cell(table, is_hidden && (is_drawn || !sheet->is_whole) ? CELL_BLANK : CELL_PLAIN,
                   "%s", moves.count && (!is_hidden || is_drawn) ? buffer_text(&text) : empty);
    buffer_free(&text);
    free(moves.items);
}

static void add_table(Sheet *sheet) {
    const Key *key = &sheet->key;
    DocTable *table = document_table(&sheet->document, NULL);
    doc_table_column(table, NULL, key->automaton ? "state" : "nonterminal");
    VECTOR_EACH (symbol, key->columns)
        doc_table_column(table,
                         !key->automaton          ? "next token"
                         : (*symbol)->is_terminal ? "ACTION"
                                                  : "GOTO",
                         "%s", (*symbol)->styled);
    for (uint32_t row = 0; row < key->row_count; row++) {
        doc_table_row(table);
        if (!key->automaton)
            doc_table_cell(table, CELL_PLAIN, "%s", key->nonterminals.items[row]->styled);
        else if (sheet->is_whole && !sheet->has_answers)
            doc_table_cell(table, CELL_PLAIN, "%u",
                           row); /* a name such as 36 would tell too much */
        else
            doc_table_cell(table, CELL_PLAIN, "%s", key->automaton->states.items[row]->name);
        for (uint32_t column = 0; column < key->columns.count; column++)
            add_cell(sheet, table, row, column);
    }
}

static void add_working(Sheet *sheet) {
    const Automaton *automaton = sheet->key.automaton;
    add_task(sheet);
    if (!automaton || automaton->method == METHOD_SLR)
        add_sets(sheet);
    if (automaton && (!sheet->is_whole || sheet->has_answers))
        VECTOR_EACH (state, automaton->states)
            listing_items(&sheet->document, automaton, *state);
    document_heading(&sheet->document, 2, "The table");
}

int sheet_run(Buffer *out, Request *request) {
    Sheet sheet = {.format = request->format,
                   .is_whole = !request->options[OPTION_BLANKS],
                   .has_answers = request->options[OPTION_ANSWERS]};
    uint32_t count = 0, seed = 1;
    if (sheet.is_whole && request->options[OPTION_SEED])
        return !complain("--seed chooses the blanks, so it needs --blanks");
    if (!request_number(request, OPTION_BLANKS, MOST_ROWS * MOST_COLUMNS, &count) ||
        !request_number(request, OPTION_SEED, UINT32_MAX, &seed) ||
        !key_make(&sheet.key, request) || !choose_blanks(&sheet, count, seed))
        return 1;
    if (request->format != FORMAT_CSV && request->format != FORMAT_SVG)
        add_working(&sheet);
    add_table(&sheet);
    return !request_write(request, &sheet.document, out);
}
