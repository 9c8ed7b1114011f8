/* The pragmas that set options for the functions after them: `GCC optimize`, `GCC target` and their
 * stack, and `STDC FENV_ACCESS` (C17 7.6.1).
 */
#include "private.h"

/* Strings or numbers, with or without parentheses. Adjacent strings are joined. NULL if malformed.
 */
static const char *read_list(Preprocessor *pp, const Token *token) {
    Buffer *list = pp_empty_scratch(pp);
    for (; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_STRING)
            lexer_decode_quoted(pp->diag, token->location, token->spelling, 1, list);
        else if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_COMMA)
            buffer_string(list, token->spelling->text);
        else if (token->kind != TOKEN_LEFT_PAREN && token->kind != TOKEN_RIGHT_PAREN)
            return NULL;
    }
    return buffer_text(list);
}

bool pp_do_optimize(Preprocessor *pp, const Token *operands) {
    const char *list = read_list(pp, operands);
    if (list)
        feature_read_optimize(&pp->lexicon.language->target->options, pp->diag, operands->location,
                              list, &pp->options.options);
    return list;
}

bool pp_do_target(Preprocessor *pp, const Token *operands) {
    const Language *language = pp->lexicon.language;
    const char *list = read_list(pp, operands);
    if (!list)
        return false;
    CpuChoice *choice = arena_copy(&pp->arena, pp->options.cpu ?: &language->cpu, sizeof *choice);
    feature_read_target(&language->target->options, pp->diag, operands->location, list, choice,
                        &pp->options.options);
    pp->options.cpu = choice;
    return true;
}

bool pp_do_push_options(Preprocessor *pp, const Token *operands) {
    VECTOR_PUSH(&pp->arena, pp->saved_options, pp->options);
    return operands->kind == TOKEN_END;
}

bool pp_do_pop_options(Preprocessor *pp, const Token *operands) {
    if (!pp->saved_options.count)
        return false;
    pp->options = VECTOR_POP(pp->saved_options);
    return operands->kind == TOKEN_END;
}

bool pp_do_reset_options(Preprocessor *pp, const Token *operands) {
    pp->options = (PpPragmas){0};
    return operands->kind == TOKEN_END;
}

bool pp_do_fenv_access(Preprocessor *pp, const Token *operands) {
    bool is_on = is_spelled(*operands, "ON");
    if (!is_on && !is_spelled(*operands, "OFF") && !is_spelled(*operands, "DEFAULT"))
        return false;
    VECTOR_PUSH(&pp->arena, pp->fenv_pragmas, (FenvAccess){operands->location, is_on});
    return true;
}

/* ON is always a right way to treat OFF, so ON anywhere in a function holds for all of it. */
PpPragmas pp_pragmas(Preprocessor *pp, Location opening, Location closing) {
    bool is_on_inside = false;
    VECTOR_EACH (pragma, pp->fenv_pragmas) {
        if (opening <= pragma->location && pragma->location <= closing)
            is_on_inside |= pragma->is_on;
        else
            pp->has_fenv_access = pragma->is_on;
    }
    pp->fenv_pragmas.count = 0;
    PpPragmas pragmas = pp->options;
    pragmas.visibility = pp->visibilities.count ? VECTOR_LAST(pp->visibilities) : VISIBILITY_UNSET;
    if (is_on_inside || pp->has_fenv_access)
        pragmas.options.set |= CODE_FENV_ACCESS;
    return pragmas;
}
