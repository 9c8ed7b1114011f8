/* What happens at a syntax error.
 *
 * If repair.c finds a small change that lets the parser go on, the message describes that change,
 * and the declaration is parsed again with it. If not, the message names one of the tokens that the
 * parser expected, and panic_mode.c skips the statement. Both come from the parser's tables, so the
 * messages follow any edit to c.y. wording.c words them. A few common mistakes are better told by
 * their pattern: see mistakes.c.
 */
#include "grammar/errors/private.h"

enum { LONGEST_STATEMENT = 500 };

/* Keeps later stages quiet about the statement around a token, and about the names in it. */
static void suppress_statement(Parser *parser, uint32_t index) {
    const Token *tokens = parser->tokens.items;
    uint32_t first = index, last = index;
    while (first > parser->first && index - first < LONGEST_STATEMENT &&
           !ends_statement(tokens[first - 1]))
        first--;
    while (last + 1 < parser->tokens.count && last - index < LONGEST_STATEMENT &&
           !ends_statement(tokens[last]))
        last++;
    /* A K&R definition's parameters are declared by several statements before its body. */
    uint32_t brace = parser->first;
    while (brace < first && brace - parser->first < LONGEST_STATEMENT &&
           !brace_change(tokens[brace]))
        brace++;
    first = brace == first ? parser->first : first;
    Location lowest = tokens[index].location, highest = lowest;
    for (uint32_t i = first; i <= last; i++) {
        lowest = MIN(lowest, tokens[i].location);
        highest = MAX(highest, tokens[i].location);
        if (is_identifier(tokens[i]))
            diag_excuse_name(parser->input.diag, tokens[i].spelling);
    }
    diag_excuse(parser->input.diag, lowest, highest);
}

static void apply(Parser *parser, const Repair *repair, uint32_t error) {
    Diagnostics *diag = parser->input.diag;
    Name *name = parser->tokens.items[repair->at].spelling;
    if (repair->kind == REPAIR_TYPE) {
        diag_excuse_name(diag, name);
        name->is_typedef = true;
    } else if (repair->kind == REPAIR_TOKENS) {
        suppress_statement(parser, repair->at);
    }
    if (parser->input.observer)
        return;
    diag_excuse_name(diag, name_intern_string(parser->input.names, REPAIR_MADE_UP_NAME));
    Name *type = name_intern_string(parser->input.names, REPAIR_MADE_UP_TYPE);
    type->is_typedef = true;
    diag_excuse_name(diag, type);
    if (repair->adds_identifier)
        diag_excuse_name(diag, NULL);
    feed_splice(parser, repair->at, repair->removed, repair->tokens, repair->added);
    parser->next = MIN(parser->next, parser->tokens.count);
    parser->quiet_until = MIN(error + 1, repair->reach) + repair->added - repair->removed;
    parser->must_restart = true;
}

/* Whether the error follows from one that has been reported: a stray character, a bad repair, or a
 * type that was only assumed.
 */
static bool is_cascade(Parser *parser, uint32_t error) {
    Diagnostics *diag = parser->input.diag;
    Token token = parser->tokens.items[error];
    bool is_assumed_type = token.flags & WAS_TYPE && !token.spelling->ordinary;
    return diag_error_count(diag) &&
           (error < parser->quiet_until || (is_assumed_type && parser->has_error) ||
            (error &&
             diag_has_error_in(diag, parser->tokens.items[error - 1].location, token.location)));
}

static void note_error(Parser *parser) {
    if (!parser->has_error)
        parser->guess_count = 0;
    parser->has_error = true;
    diag_hold(parser->input.diag);
}

/* Reports the mistake that a token shows, and repairs it. Gives false, silently, if it cannot. */
static bool report_and_repair(Parser *parser, uint32_t error) {
    bool is_quiet = is_cascade(parser, error);
    note_error(parser);
    Repair repair;
    if (error < parser->quiet_until || !repair_find(parser, error, &repair))
        return false;
    if (!is_quiet)
        wording_report_repair(parser, &repair);
    apply(parser, &repair, error);
    parser->needs_no_skip = repair.kind == REPAIR_BY_LINES && repair.at == error;
    return true;
}

bool errors_repair_early_end(Parser *parser) {
    uint32_t true_end = indentation_true_end(parser);
    return true_end && report_and_repair(parser, true_end);
}

void errors_report(Parser *parser, const ParserState *top) {
    uint32_t error = parser->next - 1;
    parser->popped = panic_mode_find_popped(top);
    parser->needs_no_skip = false;
    if (parser->token_count == parser->resumed_at || diag_has_stopped(parser->input.diag))
        return;
    bool is_quiet = is_cascade(parser, error);
    const Name *first = parser->tokens.items[parser->first].spelling;
    bool may_declare = error != parser->first && (first->keyword || first->is_typedef);
    if ((parser->after_stray_statement && !may_declare) ||
        (error == parser->first && mistakes_report_misplaced(parser))) {
        parser->after_stray_statement = true;
        note_error(parser);
    } else if (!is_quiet && mistakes_report(parser, error)) {
        note_error(parser);
        suppress_statement(parser, error);
    } else if (!report_and_repair(parser, error)) {
        if (!is_quiet)
            wording_report_expected(parser, error, *top);
        if (!parser->needs_no_skip)
            suppress_statement(parser, error);
    }
}

void errors_stack_full(Parser *parser, Location location) {
    diag_report(parser->input.diag, location, DIAG_NESTED_TOO_DEEPLY);
}
