/* Makes a Grammar from text in the textbooks' notation. draft.h lists the stages. */
#include "draft.h"

static bool is_directive(const Declaration *declaration, const char *name) {
    return !strcmp(declaration->directive.text, name);
}

static Symbol *declared_terminal(Draft *draft, const Piece *piece) {
    if (draft_has(&draft->nonterminals, piece->text))
        draft_error(draft, piece, "%s has rules, so it cannot be a terminal", piece->text);
    else if (piece->kind == PIECE_EMPTY || !strcmp(piece->text, "ε") || piece_is(piece, "$"))
        draft_error(draft, piece, "%s cannot be a terminal", piece->text);
    else
        return words_terminal(draft, piece);
    return NULL;
}

/* These come first, so they also set the order of a table's columns. */
static bool add_tokens(Draft *draft) {
    VECTOR_EACH (declaration, draft->declarations) {
        VECTOR_EACH (piece, declaration->symbols)
            if (is_directive(declaration, "%token") && !declared_terminal(draft, piece))
                return false;
    }
    return true;
}

/* Each line binds more tightly than those above it. */
static bool add_precedence(Draft *draft, const Declaration *declaration, uint32_t level) {
    for (Associativity side = 0; side <= ASSOCIATIVITY_NONE; side++) {
        if (!is_directive(declaration, associativity_directive(side)))
            continue;
        VECTOR_EACH (piece, declaration->symbols) {
            Symbol *token = declared_terminal(draft, piece);
            if (!token)
                return false;
            if (token->precedence)
                return draft_error(draft, piece, "%s has a precedence already", token->name);
            token->precedence = level;
            token->associativity = side;
        }
    }
    return true;
}

static bool add_rule(Draft *draft, const Alternative *alternative) {
    Grammar *grammar = draft->grammar;
    Symbol *left = grammar_symbol(grammar, alternative->left.text);
    Symbols right = {0};
    if (!words_to_symbols(draft, &alternative->right, &right))
        return false;
    const Piece *place = right.count ? alternative->right.items : &alternative->opening;
    if (right.count > LONGEST_RULE)
        return draft_error(draft, place, "more than %d symbols in a rule, the limit", LONGEST_RULE);
    if (grammar->symbols.count > MOST_SYMBOLS)
        return draft_error(draft, place, "more than %d symbols, the limit", MOST_SYMBOLS);
    grammar_add_rule(grammar, left, right.items, right.count)->line = place->line;
    return true;
}

static bool add_rules(Draft *draft) {
    VECTOR_EACH (alternative, draft->alternatives)
        if (!add_rule(draft, alternative))
            return false;
    for (uint32_t i = 0; i < draft->declarations.count; i++)
        if (!add_precedence(draft, &draft->declarations.items[i], i + 1))
            return false;
    for (uint32_t i = 0; i < draft->alternatives.count; i++) {
        const Piece *piece = &draft->alternatives.items[i].precedence;
        const Symbol *token = piece->text ? declared_terminal(draft, piece) : NULL;
        if (piece->text && (!token || !token->precedence))
            return token && draft_error(draft, piece,
                                        "%s has no precedence: add it to a %%left or "
                                        "%%right line",
                                        token->name);
        draft->grammar->rules.items[i]->precedence = token;
    }
    return true;
}

/* ---- The start symbol ---- */

/* That of --start; or else the first of %start; or else the first with a rule. Gives NULL if it
 * fails. `count` is of those that the file or the user names.
 */
static Symbol *choose_start(Draft *draft, const char *wanted, uint32_t *count) {
    Grammar *grammar = draft->grammar;
    Symbol *start = grammar->rules.items[0]->left;
    VECTOR_EACH (declaration, draft->declarations) {
        VECTOR_EACH (piece, declaration->symbols) {
            if (!is_directive(declaration, "%start") || piece->text == draft->added_start)
                continue;
            if (!draft_has(&draft->nonterminals, piece->text)) {
                draft_error(draft, piece, "the start symbol %s has no rules", piece->text);
                return NULL;
            }
            start = (*count)++ ? start : grammar_symbol(grammar, piece->text);
        }
    }
    if (!wanted)
        return start;
    Symbol *chosen = grammar_find_symbol(grammar, wanted);
    *count = chosen == start ? *count : 2;
    if (chosen && !chosen->rules.count)
        complain("%s is a terminal, so it cannot be the start symbol", wanted);
    return chosen && chosen->rules.count ? chosen : NULL;
}

/* With a choice of start symbols, it is no surprise that one does not reach every rule. */
static bool report_useless(Draft *draft, bool has_other_starts) {
    Grammar *grammar = draft->grammar;
    for (uint32_t i = 0; i < draft->alternatives.count; i++) {
        const Rule *rule = grammar->rules.items[i + 1];
        const Symbol *symbol = rule->left;
        const Piece *place = &draft->alternatives.items[i].left;
        if (!symbol->is_useless || symbol->rules.items[0] != rule)
            continue;
        if (symbol == grammar->start)
            return draft_error(
                draft, place, "%s derives no sentence: no choice of its rules ever comes to an end",
                symbol->name);
        if (!symbol->shortest)
            draft_warn(draft, place, "%s derives no sentence, so the rules with it are left out",
                       symbol->name);
        else if (!has_other_starts && !grammar->start->is_useless)
            draft_warn(draft, place, "no sentence of %s needs %s, so its rules are left out",
                       grammar->start->name, symbol->name);
    }
    return true;
}

static bool build(Draft *draft, const char *wanted_start) {
    if (!draft_end(draft) || !habits_allow_for(draft) || !words_choose_reading(draft) ||
        !add_tokens(draft) || !add_rules(draft))
        return false;
    uint32_t start_count = 0;
    Symbol *start = choose_start(draft, wanted_start, &start_count);
    if (!start)
        return false;
    grammar_finish(draft->grammar, start);
    return report_useless(draft, start_count > 1);
}

bool read_textbook(Grammar *grammar, const Buffer *text, const char *start) {
    if (text->length > LARGEST_TEXT)
        return complain("'%s' has more than %d bytes, the limit", grammar->file, LARGEST_TEXT);
    Buffer clean = {0};
    const char *fault = typography_clean(&clean, text);
    Draft draft = {.grammar = grammar, .text = buffer_text(&clean)};
    if (fault) {
        draft_advance(&draft, draft.text, clean.length);
        Piece place = draft_advance(&draft, "", 0);
        draft_error(&draft, &place, "%s", fault);
    }
    bool is_read = !fault && notation_read(&draft, &clean) && build(&draft, start);
    buffer_free(&clean);
    return is_read;
}
