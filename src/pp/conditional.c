/* #if and its kin (C17 6.10.1), and noticing include guards.
 *
 * A header whose whole text is inside `#ifndef NAME` has no effect once NAME is defined, so
 * include.c need not even scan it again.
 */
#include "private.h"

/* The name in `! defined NAME` or `! defined ( NAME )`, if that is the whole line. */
static Name *name_tested_for_absence(const Preprocessor *pp, const TokenList *line) {
    const Token *tokens = line->items;
    if (line->count < 4 || tokens[0].kind != TOKEN_BANG || tokens[1].spelling != pp->defined)
        return NULL;
    if (line->count == 4)
        return tokens[2].spelling;
    return line->count == 6 && tokens[2].kind == TOKEN_LEFT_PAREN ? tokens[3].spelling : NULL;
}

/* Reads the rest of the directive. If it asks only that a macro be undefined, `*guard` names it. */
static bool test(Preprocessor *pp, Token directive, Name **guard) {
    Directive kind = directive.spelling->directive;
    if (kind == DIRECTIVE_IF || kind == DIRECTIVE_ELIF) {
        TokenList line = pp_borrow_list(pp);
        pp_scan_line(pp_current_file(pp)->lexer, &line);
        pp_check_poison(pp, line.items, line.count);
        *guard = name_tested_for_absence(pp, &line);
        bool holds = pp_evaluate(pp, line.items);
        pp_return_list(pp, line);
        return holds;
    }
    Token name;
    if (!pp_scan_macro_name(pp, directive, &name))
        return false;
    pp_end_directive(pp, directive);
    bool wants_defined = kind == DIRECTIVE_IFDEF || kind == DIRECTIVE_ELIFDEF;
    *guard = wants_defined ? NULL : name.spelling;
    return (name.spelling->macro != NULL) == wants_defined;
}

static bool begin(Preprocessor *pp, Token directive) {
    Conditional conditional = {.location = directive.location};
    conditional.was_taken = test(pp, directive, &conditional.guard);
    if (pp_current_file(pp)->token_count != 1)
        conditional.guard = NULL;
    VECTOR_PUSH(&pp->arena, pp->conditionals, conditional);
    return conditional.was_taken;
}

static void end(Preprocessor *pp, Token directive) {
    OpenFile *file = pp_current_file(pp);
    file->guard = VECTOR_POP(pp->conditionals).guard;
    file->guard_end = file->token_count;
    pp_end_directive(pp, directive);
}

/* #else, #elif and the like. Once a group has been taken, later conditions are not evaluated. */
static bool alternate(Preprocessor *pp, Token directive) {
    Conditional *conditional = &VECTOR_LAST(pp->conditionals);
    if (conditional->has_else)
        diag_report(pp->diag, directive.location, DIAG_AFTER_ELSE, directive.spelling->text);
    conditional->guard = NULL;
    bool is_taken = !conditional->was_taken;
    if (directive.spelling->directive == DIRECTIVE_ELSE) {
        conditional->has_else = true;
        pp_end_directive(pp, directive);
    } else if (is_taken) {
        Name *guard;
        is_taken = test(pp, directive, &guard);
    }
    conditional->was_taken |= is_taken;
    return is_taken;
}

static bool begins_conditional(Directive kind) {
    return kind >= DIRECTIVE_IF && kind <= DIRECTIVE_IFNDEF;
}

/* Tells whether the lines after the directive are to be read. */
static bool obey(Preprocessor *pp, Token directive) {
    Directive kind = directive.spelling->directive;
    if (begins_conditional(kind))
        return begin(pp, directive);
    if (pp->conditionals.count == pp_current_file(pp)->outer_conditionals) {
        diag_report(pp->diag, directive.location, DIAG_WITHOUT_IF, directive.spelling->text);
        lexer_skip_directive(pp_current_file(pp)->lexer);
        return true;
    }
    if (kind != DIRECTIVE_ENDIF)
        return alternate(pp, directive);
    end(pp, directive);
    return true;
}

/* Finds the directive that ends the current group, or gives false at the end of the file. */
static bool skip_group(Preprocessor *pp, Token *directive) {
    for (uint32_t depth = 0;;) {
        lexer_skip_group(pp_current_file(pp)->lexer);
        if (pp_scan(pp).kind == TOKEN_END)
            return false;
        *directive = pp_scan(pp);
        Directive kind = directive->spelling->directive;
        if (begins_conditional(kind))
            depth++;
        else if (depth)
            depth -= kind == DIRECTIVE_ENDIF;
        else if (kind >= DIRECTIVE_ELIF && kind <= DIRECTIVE_ENDIF)
            return true;
    }
}

void pp_do_conditional(Preprocessor *pp, Token directive) {
    while (!obey(pp, directive) && skip_group(pp, &directive))
        continue;
}
