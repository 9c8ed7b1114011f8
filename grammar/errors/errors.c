/* What happens at a syntax error. describe.c has the wording.
 *
 * If repair.c finds a small change that lets the parser go on, the message describes that change,
 * and the declaration is parsed again with it. If not, the message names one of the tokens that the
 * parser expected, and recover.c skips the statement. Both come from the parser's tables, so the
 * messages follow any edit to c.y. A few mistakes are better told by their shape: see habits.c.
 */
#include "c.tab.h"

enum { LONGEST_STATEMENT = 500 };

/* Keeps later stages quiet about the statement around a token, and about the names in it. */
static void excuse_statement(Parser *parser, uint32_t index) {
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
        excuse_statement(parser, repair->at);
    }
    if (parser->input.observer)
        return;
    diag_excuse_name(diag, name_intern_string(parser->input.names, REPAIR_MADE_UP_NAME));
    Name *type = name_intern_string(parser->input.names, REPAIR_MADE_UP_TYPE);
    type->is_typedef = true;
    diag_excuse_name(diag, type);
    if (repair->phrase && strcmp(repair->phrase, "an identifier") == 0)
        diag_excuse_name(diag, NULL);
    feed_splice(parser, repair->at, repair->removed, repair->tokens, repair->added);
    parser->next = MIN(parser->next, parser->tokens.count);
    parser->quiet_until = MIN(error + 1, repair->reach) + repair->added - repair->removed;
    parser->starts_again = true;
}

/* A stray character, a bad repair or a type that was only assumed has been reported already. */
static bool is_echo(Parser *parser, uint32_t error) {
    Diagnostics *diag = parser->input.diag;
    Token token = parser->tokens.items[error];
    bool is_assumed_type = token.flags & WAS_TYPE && !token.spelling->ordinary;
    return diag_error_count(diag) &&
           (error < parser->quiet_until || (is_assumed_type && parser->is_damaged) ||
            (error &&
             diag_has_error_in(diag, parser->tokens.items[error - 1].location, token.location)));
}

static void begin_damage(Parser *parser) {
    if (!parser->is_damaged)
        parser->guess_count = 0;
    parser->is_damaged = true;
    diag_hold(parser->input.diag);
}

bool syntax_mend(Parser *parser, uint32_t error) {
    bool is_quiet = is_echo(parser, error);
    begin_damage(parser);
    Repair repair;
    if (error < parser->quiet_until || !repair_find(parser, error, &repair))
        return false;
    if (!is_quiet)
        describe_repair(parser, &repair);
    apply(parser, &repair, error);
    parser->needs_no_skip = repair.kind == REPAIR_LAYOUT && repair.at == error;
    return true;
}

void syntax_report(Parser *parser, const Expected *expected, int count) {
    uint32_t error = parser->next - 1;
    parser->needs_no_skip = false;
    if (parser->token_count == parser->resumed_at || diag_has_stopped(parser->input.diag))
        return;
    bool is_quiet = is_echo(parser, error);
    const Name *first = parser->tokens.items[parser->first].spelling;
    bool may_declare = error != parser->first && (first->keyword || first->is_typedef);
    if ((parser->follows_rubble && !may_declare) ||
        (error == parser->first && habits_report_misplaced(parser))) {
        parser->follows_rubble = true;
        begin_damage(parser);
    } else if (!is_quiet && habits_report(parser, error)) {
        begin_damage(parser);
        excuse_statement(parser, error);
    } else if (!syntax_mend(parser, error)) {
        if (!is_quiet)
            describe_expected(parser, error, expected, count);
        if (!parser->needs_no_skip)
            excuse_statement(parser, error);
    }
}

/* Bison calls this only when its stack is full. */
void yyerror(const Location *location, Parser *parser, Ast *ast, const char *message) {
    (void)ast, (void)message;
    diag_report(parser->input.diag, *location, DIAG_NESTED_TOO_DEEPLY);
}
