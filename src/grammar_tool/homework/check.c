/* The `check` command: names the first mistake in a student's table, in the student's own
 * numbering, and gives the reason from the items or the sets.
 */
#include "private.h"

enum { STATUS_RIGHT, STATUS_WRONG, STATUS_UNCHECKED };

typedef struct Mistake {
    const AnswerRow *row; /* NULL if it is missing */
    const Symbol *column; /* NULL if it is the whole row */
    const State *state;   /* ours, or NULL */
    const char *found, *expected;
    const char *headline, *reason;
} Mistake;

typedef struct Check {
    Grammar *grammar;
    Key key;
    Answer answer;
    Matching matching;
} Check;

#define SAY(check, ...) arena_printf(&(check)->grammar->arena, __VA_ARGS__)

static const char *kernel_text(const Check *check, const State *state) {
    Texts items = {0};
    for (uint32_t i = 0; i < state->kernel_count; i++) {
        Buffer styled = {0}, plain = {0};
        output_plain(&plain, listing_item(&styled, check->key.automaton, &state->items.items[i]));
        buffer_free(&styled);
        VECTOR_PUSH(&check->grammar->arena, items,
                    SAY(check, "[%s]", text_keep(check->grammar, &plain)));
    }
    return texts_join(check->grammar, items, " ");
}

static const char *rule_of(const Check *check, Move move) {
    return rule_text(check->grammar, check->grammar->rules.items[move.number]);
}

static const char *moves_text(const Check *check, const Moves *moves) {
    Texts texts = {0};
    VECTOR_EACH (move, *moves) {
        const char *text = move->kind == MOVE_ACCEPT ? "acc" : SAY(check, "r%u", move->number);
        if (!check->key.automaton)
            text = rule_of(check, *move);
        if (move_is_edge(*move)) {
            uint32_t row = check->matching.row_of[move->number];
            text = SAY(check, "%s%s", move->kind == MOVE_SHIFT ? "s" : "",
                       row == NONE ? "(a new state)" : check->answer.rows.items[row]->name);
        }
        VECTOR_PUSH(&check->grammar->arena, texts, text);
    }
    return texts_join(check->grammar, texts, check->key.automaton ? "/" : " / ");
}

/* ---- Why a move belongs in a cell, or does not ---- */

static const char *why_rule(const Check *check, const Mistake *mistake, Move move) {
    const Rule *rule = check->grammar->rules.items[move.number];
    const char *token = mistake->column->name, *left = rule->left->name,
               *text = rule_of(check, move);
    if (rule->left != mistake->row->nonterminal)
        return SAY(check, "%s is no rule of %s.", text, mistake->row->name);
    if (rule->is_useless)
        return SAY(check, "No sentence needs %s.", text);
    if (ll_starts_with(rule, mistake->column))
        return SAY(check, "%s is in FIRST of the right side of %s.", token, text);
    if (!sets_add_first(check->grammar, set_new(check->grammar), rule, 0))
        return SAY(check, "%s is not in FIRST of the right side of %s, which cannot derive ε.",
                   token, text);
    if (set_has(rule->left->follow, mistake->column->index))
        return SAY(check, "The right side of %s can derive ε, and %s is in FOLLOW(%s).", text,
                   token, left);
    return SAY(check, "%s is neither in FIRST of the right side of %s, nor in FOLLOW(%s).", token,
               text, left);
}

static const char *why_settled(const Check *check, const Mistake *mistake, const Rule *rule) {
    VECTOR_EACH (settlement, mistake->state->settlements)
        if (settlement->token == mistake->column && (!rule || settlement->rule == rule))
            return SAY(check, "Precedence settles this cell: %s, because %s.", settlement->outcome,
                       settlement->reason);
    return NULL;
}

static const char *why_edge(const Check *check, const Mistake *mistake) {
    const State *target = state_after(check->key.automaton, mistake->state, mistake->column);
    const char *symbol = mistake->column->name, *settled = why_settled(check, mistake, NULL);
    if (target)
        return SAY(check, "Moving the dot over %s gives the state with %s.", symbol,
                   kernel_text(check, target));
    return settled ? settled
                   : SAY(check, "No item of the state, its closure included, has %s after the dot.",
                         symbol);
}

static const char *why_reduction(const Check *check, const Mistake *mistake, Move move) {
    const Rule *rule = check->grammar->rules.items[move.number];
    const Item *item = NULL;
    VECTOR_EACH (each, mistake->state->reductions)
        item = (*each)->rule == rule ? *each : item;
    const char *text = item_text(check->grammar, &(Item){.rule = rule, .dot = rule->right.count});
    const char *token = mistake->column->name, *left = rule->left->name;
    if (!item)
        return SAY(check, "Reducing by rule %u needs the item [%s], which is not in the state.",
                   rule->number, text);
    bool does = item_reduces_on(item, mistake->column);
    if (!does && why_settled(check, mistake, rule))
        return why_settled(check, mistake, rule);
    Method method = check->key.automaton->method;
    if (method == METHOD_LR0)
        return SAY(check, "[%s] is complete, and LR(0) reduces on every token that the rules use.",
                   text);
    if (method == METHOD_SLR)
        return SAY(check, "[%s] is complete, %s in FOLLOW(%s).", text,
                   SAY(check, does ? "and %s is" : "but %s is not", token), left);
    if (does)
        return SAY(check, "[%s] is complete, and %s is one of its look-aheads.", text, token);
    return SAY(check, "[%s] is complete, but %s is not one of its look-aheads here%s.", text, token,
               set_has(rule->left->follow, mistake->column->index)
                   ? SAY(check, ", though it is in FOLLOW(%s)", left)
                   : "");
}

static const char *why_move(const Check *check, const Mistake *mistake, Move move) {
    if (!check->key.automaton)
        return why_rule(check, mistake, move);
    if (move_is_edge(move))
        return why_edge(check, mistake);
    if (move.kind == MOVE_REDUCE)
        return why_reduction(check, mistake, move);
    const Rule *start = check->grammar->start_rule;
    return SAY(check, "The parser accepts on %s, and only there, in the state with [%s].",
               check->grammar->end->name,
               item_text(check->grammar, &(Item){.rule = start, .dot = start->right.count}));
}

/* The first of `moves` that `others` lacks, or NULL. Edges are alike whatever their targets. */
static const Move *first_lacking(const Moves *moves, const Moves *others) {
    VECTOR_EACH (move, *moves) {
        bool is_there = false;
        VECTOR_EACH (other, *others)
            is_there |=
                other->kind == move->kind && (move_is_edge(*move) || other->number == move->number);
        if (!is_there)
            return move;
    }
    return NULL;
}

static const char *why_wrong(const Check *check, const Mistake *mistake, const Cell *cell,
                             const Moves *right) {
    Arena *arena = &check->grammar->arena;
    Texts reasons = {0};
    if (!strcmp(cell->text, "?"))
        VECTOR_PUSH(arena, reasons, "The cell has not been filled in.");
    else if (cell->is_unreadable)
        VECTOR_PUSH(arena, reasons,
                    !check->key.automaton ? "That is no rule of the grammar."
                    : mistake->column->is_terminal
                        ? "That is no move with this table's states and rules: write s4, r2 or acc."
                        : "That is no state of this table.");
    const Move *extra = first_lacking(&cell->moves, right),
               *lacking = first_lacking(right, &cell->moves);
    if (extra)
        VECTOR_PUSH(arena, reasons, why_move(check, mistake, *extra));
    if (lacking)
        VECTOR_PUSH(arena, reasons, why_move(check, mistake, *lacking));
    if (!reasons.count)
        VECTOR_PUSH(arena, reasons, why_move(check, mistake, right->items[0]));
    return texts_join(check->grammar, reasons, "\n  ");
}

/* ---- The first mistake ---- */

static bool find_in_row(const Check *check, uint32_t index, Mistake *mistake) {
    const Answer *answer = &check->answer;
    const AnswerRow *row = answer->rows.items[index];
    const Automaton *automaton = check->key.automaton;
    uint32_t state = check->matching.state_of[index];
    Moves right = {0};
    for (uint32_t i = 0; i < answer->columns.count && !mistake->headline; i++) {
        const Symbol *column = answer->columns.items[i];
        const Cell *cell = &row->cells[column->index];
        key_moves(&check->key, state, column, &right);
        if (match_cell(&check->matching, cell, &right))
            continue;
        *mistake = (Mistake){row, column, automaton ? automaton->states.items[state] : NULL,
                             cell->text, .expected = moves_text(check, &right)};
        mistake->headline = SAY(check, "%s %s, column %s: %s, but it should be %s",
                                automaton ? "state" : "row", row->name, column->name,
                                i >= answer->given_columns ? "the column is missing"
                                : *cell->text ? SAY(check, "the cell is %s", cell->text)
                                              : "the cell is empty",
                                right.count ? mistake->expected : "empty");
        mistake->reason = why_wrong(check, mistake, cell, &right);
    }
    free(right.items);
    return mistake->headline;
}

static Mistake missing_row(const Check *check, uint32_t state) {
    const Automaton *automaton = check->key.automaton;
    if (!automaton)
        return (Mistake){.headline = SAY(check, "there is no row for %s",
                                         check->key.nonterminals.items[state]->name),
                         .reason = "Each nonterminal has one."};
    uint32_t row = check->matching.row_of[state];
    return (Mistake){.headline = row == NONE ? "a state is missing"
                                             : SAY(check, "there is no row for state %s",
                                                   check->answer.rows.items[row]->name),
                     .reason = SAY(check, "It is the one with %s.",
                                   kernel_text(check, automaton->states.items[state]))};
}

/* Cells come first, in the order of the file; then rows that are missing, then those too many. */
static Mistake first_mistake(const Check *check) {
    const Matching *matching = &check->matching;
    AnswerRow **rows = check->answer.rows.items;
    Mistake mistake = {0};
    for (uint32_t i = 0; i < check->answer.rows.count; i++)
        if (rows[i]->line && matching->state_of[i] != NONE && find_in_row(check, i, &mistake))
            return mistake;
    for (uint32_t state = 0; state < check->key.row_count; state++)
        if (matching->row_of[state] == NONE || !rows[matching->row_of[state]]->line)
            return missing_row(check, state);
    uint32_t extra = 0;
    while (!rows[extra]->line || matching->state_of[extra] != NONE)
        extra++;
    return (Mistake){rows[extra],
                     .headline = SAY(check, "row %s is one too many", rows[extra]->name),
                     .reason = check->key.automaton ? "Every state has another row."
                                                    : "No sentence needs that nonterminal."};
}

/* ---- The command ---- */

static void print_mistake(Buffer *out, const Check *check, const Mistake *mistake) {
    const char *file = check->answer.file;
    buffer_printf(out, "%s%s: %s\n", file,
                  mistake->row ? SAY(check, ":%u", mistake->row->line) : "", mistake->headline);
    if (mistake->state)
        buffer_printf(out, "  State %s is the one with %s.\n", mistake->row->name,
                      kernel_text(check, mistake->state));
    buffer_printf(out, "  %s\n", mistake->reason);
    uint32_t row_count = 0;
    VECTOR_EACH (row, check->answer.rows)
        row_count += (*row)->line != 0;
    buffer_printf(out, "%s: ", file);
    text_count(out, check->matching.mistakes, "mistake");
    if (row_count != check->key.row_count)
        buffer_printf(out, "; the %s table has %u rows, and this one has %u", check->key.method,
                      check->key.row_count, row_count);
    buffer_char(out, '\n');
}

static void write_json(Buffer *out, const Check *check, const Mistake *mistake) {
    json_open(out, NULL, '{');
    json_text(out, "verdict", mistake->headline ? "wrong" : "right");
    json_text(out, "method", check->key.method);
    json_number(out, "mistakes", (int64_t)check->matching.mistakes);
    if (mistake->row) {
        json_number(out, "line", mistake->row->line);
        json_text(out, "row", mistake->row->name);
    }
    json_text(out, "column", mistake->column ? mistake->column->name : NULL);
    json_text(out, "found", mistake->found);
    json_text(out, "expected", mistake->expected);
    json_text(out, "message", mistake->headline);
    json_text(out, "reason", mistake->reason);
    buffer_string(out, "}\n");
}

int check_run(Buffer *out, Request *request) {
    Check check = {.grammar = request->grammar};
    const char *file = request->operands[0];
    Buffer bytes = {0};
    bool is_read =
        key_make(&check.key, request) && request_read(request, file, &bytes) &&
        answer_read(&check.answer, &check.key, strcmp(file, "-") ? file : "<stdin>", &bytes);
    buffer_free(&bytes);
    if (!is_read)
        return STATUS_UNCHECKED;
    check.matching = match_rows(&check.answer);
    Mistake mistake = check.matching.mistakes ? first_mistake(&check) : (Mistake){0};
    if (request->format == FORMAT_JSON)
        write_json(out, &check, &mistake);
    else if (mistake.headline)
        print_mistake(out, &check, &mistake);
    else
        buffer_printf(out, "%s: the %s table is right\n", check.answer.file, check.key.method);
    return mistake.headline ? STATUS_WRONG : STATUS_RIGHT;
}
