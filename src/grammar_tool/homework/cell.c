/* Reads the moves in one cell of a student's table, however they are written.
 *
 *     s4  S4  shift 4     r2  reduce 2  r E->T     acc  accept     4  g4  goto 4     s4/r2
 *
 * An LL(1) cell has rules: whole, or only their right sides, or their numbers. A separator such as
 * `/` may be a token too. So a rule is not parsed but compared with those of the grammar, and each
 * move that fits is tried, the longest first, until the whole cell has been read.
 */
#include "private.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_STATE_NAME = 60 };

static const char SEPARATORS[] = " /,;|!";

/* Excel writes `?` for a character that its code page lacks. */
static const char *const arrows[] = {"→", "-->", "->", "::=", "=>", "⇒", "⟶", ":", "=", "?", NULL};
static const char *const empties[] = {"ε", "ϵ", "epsilon", "eps", "λ", "%empty", NULL};
static const char *const nothings[] = {"-", "—", "_", ".", "error", "err", NULL};
static const char *const accepts[] = {"accepted", "accept", "acc", NULL};
static const char *const reduces[] = {"reduce by rule", "reduce by", "reduce", "r", "", NULL};
static const char *const shifts[] = {"shift to", "shift", "s", NULL};
static const char *const gotos[] = {"", "goto", "go to", "g", NULL};

/* A move that the text may start with. */
typedef struct Fit {
    Move move;
    const char *end;
    uint32_t strain; /* how many of its symbols are run together */
} Fit;

typedef VECTOR(Fit) Fits;

typedef struct Reader {
    Answer *answer;
    Grammar *grammar;
    Cell *cell;
    const Symbol *nonterminal; /* of an LL(1) row */
    const Symbol *column;
    bool *is_dead_end; /* by offset */
} Reader;

/* ---- Each of these gives where its text ends, or NULL. They pass NULL on. ---- */

static const char *after_word(const char *at, const char *word) {
    at += at ? strspn(at, " ") : 0;
    return at && !strncasecmp(at, word, strlen(word)) ? at + strlen(word) : NULL;
}

static const char *after_any(const char *at, const char *const *words) {
    for (; at && *words; words++)
        if (after_word(at, *words))
            return after_word(at, *words);
    return NULL;
}

static const char *after_symbol(const Reader *reader, const char *at, const Symbol *symbol) {
    if (!at)
        return NULL;
    at += strspn(at, " ");
    VECTOR_EACH (text, reader->answer->written[symbol->index])
        if (!strncmp(at, *text, strlen(*text)))
            return at + strlen(*text);
    return NULL;
}

/* ---- The moves that fit ---- */

static void offer(Reader *reader, Fits *fits, Fit fit) {
    if (!fit.end || !strchr(SEPARATORS, *fit.end))
        return;
    /* Reducing by a textbook's start rule is accepting. */
    if (fit.move.kind == MOVE_REDUCE && !fit.move.number && !reader->nonterminal)
        fit.move.kind = MOVE_ACCEPT;
    VECTOR_PUSH(NULL, *fits, fit);
}

static void offer_right_side(Reader *reader, Fits *fits, const char *at, const Rule *rule,
                             bool has_left) {
    Fit fit = {{MOVE_REDUCE, rule->number}, .end = at};
    VECTOR_EACH (symbol, rule->right) {
        fit.strain += fit.end && fit.end != at && *fit.end != ' ';
        fit.end = after_symbol(reader, fit.end, *symbol);
    }
    if (rule->right.count || has_left)
        offer(reader, fits, fit);
    if (rule->right.count)
        return;
    offer(reader, fits, (Fit){fit.move, .end = after_any(at, empties)});
    if (has_left)
        offer(reader, fits, (Fit){fit.move, .end = after_word(at, "?")});
}

static void offer_rules(Reader *reader, Fits *fits, const char *at) {
    VECTOR_EACH (rule, reader->grammar->rules) {
        const char *right = after_any(after_symbol(reader, at, (*rule)->left), arrows);
        if (right)
            offer_right_side(reader, fits, right, *rule, true);
        if ((*rule)->left == reader->nonterminal)
            offer_right_side(reader, fits, at, *rule, false);
    }
}

static void offer_number(Reader *reader, Fits *fits, const char *at) {
    const char *digits = after_word(at, "(") ? after_word(at, "(") : after_word(at, "");
    if (!isdigit((unsigned char)*digits))
        return;
    char *end;
    unsigned long number = strtoul(digits, &end, 10);
    if (number < reader->grammar->rules.count)
        offer(reader, fits,
              (Fit){{MOVE_REDUCE, number},
                    after_word(at, "(") ? after_word(end, ")") : end,
                    .strain = NONE});
}

static void offer_states(Reader *reader, Fits *fits, const char *at, MoveKind kind, bool may_add) {
    at += strspn(at, " ");
    for (size_t length = 1; length <= LONGEST_STATE_NAME && at[length - 1]; length++) {
        if (!strchr(SEPARATORS, at[length]))
            continue;
        uint32_t row = answer_find_row(reader->answer,
                                       arena_string(&reader->grammar->arena, at, length), may_add);
        if (row != NONE)
            offer(reader, fits, (Fit){{kind, row}, .end = at + length});
    }
}

static void offer_edges(Reader *reader, Fits *fits, const char *at, bool may_add) {
    bool is_shift = reader->column->is_terminal;
    for (const char *const *word = is_shift ? shifts : gotos; *word; word++)
        if (after_word(at, *word))
            offer_states(reader, fits, after_word(at, *word), is_shift ? MOVE_SHIFT : MOVE_GOTO,
                         may_add);
}

static Fits find_fits(Reader *reader, const char *at) {
    Fits fits = {0};
    for (const char *const *word = reduces; *word && reader->column->is_terminal; word++) {
        const char *rest = after_word(at, *word);
        if (!rest || (reader->nonterminal && **word))
            continue;
        offer_rules(reader, &fits, rest);
        if (**word || reader->nonterminal)
            offer_number(reader, &fits, rest);
    }
    if (reader->nonterminal)
        return fits;
    offer(reader, &fits, (Fit){{MOVE_ACCEPT, 0}, .end = after_any(at, accepts)});
    offer_edges(reader, &fits, at, false);
    if (!fits.count)
        offer_edges(reader, &fits, at, true);
    return fits;
}

/* ---- The cell ---- */

static bool read_from(Reader *reader, const char *at);

static bool read_fits(Reader *reader, const char *at) {
    Fits fits = find_fits(reader, at);
    bool is_read = false;
    while (!is_read && fits.count) {
        Fit *best = fits.items;
        VECTOR_EACH (fit, fits)
            if (fit->end > best->end || (fit->end == best->end && fit->strain < best->strain))
                best = fit;
        VECTOR_PUSH(&reader->grammar->arena, reader->cell->moves, best->move);
        is_read = best->end > at && read_from(reader, best->end);
        reader->cell->moves.count -= !is_read;
        *best = VECTOR_POP(fits);
    }
    free(fits.items);
    return is_read;
}

/* A right side may start with a separator, so each is tried as a token before it is skipped. */
static bool read_from(Reader *reader, const char *at) {
    bool *is_dead_end = &reader->is_dead_end[at - reader->cell->text];
    if (*is_dead_end)
        return false;
    bool is_first = !reader->cell->moves.count;
    if (!is_first && !at[strspn(at, SEPARATORS)])
        return true;
    for (at += !is_first; *at; at++) {
        if (*at != ' ' && read_fits(reader, at))
            return true;
        if (is_first || !strchr(SEPARATORS, *at))
            break;
    }
    *is_dead_end = true;
    return false;
}

void cell_read(Answer *answer, Cell *cell, const AnswerRow *row, const Symbol *column) {
    size_t length = strlen(cell->text);
    if (!length)
        return;
    Reader reader = {answer, answer->key->grammar,     cell, row->nonterminal,
                     column, memory_zeroed(length + 1)};
    const char *after_nothing = after_any(cell->text, nothings);
    cell->is_unreadable = !read_from(&reader, cell->text) && !(after_nothing && !*after_nothing);
    const Automaton *automaton = answer->key->automaton;
    cell->is_abridged = automaton && automaton->method == METHOD_BISON && cell->moves.count == 1 &&
                        cell->text[length - 1] == '!';
    free(reader.is_dead_end);
}
