/* Finds macro calls, and rescans what replaces them (C17 6.10.3).
 *
 * A replacement is pushed on a stack of contexts and then read like any other input, so a call may
 * start in a replacement and end in the file. A macro is active while its context is on the stack.
 * If its own name turns up meanwhile, that token is marked so that it never expands.
 */
#include "private.h"

static inline void enter_context(Preprocessor *pp, const Token *tokens, Macro *macro,
                                 TokenList owned) {
    if (UNLIKELY(pp->contexts.count == NESTING_LIMIT))
        diag_report(pp->diag, tokens->location, DIAG_PP_TOO_DEEP, "macro expansion", NESTING_LIMIT);
    VECTOR_PUSH(&pp->arena, pp->contexts, (Context){pp->next, macro, owned});
    pp->next = diag_has_stopped(pp->diag) ? &pp->end : tokens;
}

void pp_leave_context(Preprocessor *pp) {
    const Context *context = &VECTOR_POP(pp->contexts);
    pp->next = context->resume;
    if (context->macro) {
        context->macro->is_active = false;
        pp_return_list(pp, context->tokens);
    }
}

void pp_enter_list(Preprocessor *pp, const Token *tokens) {
    if (!pp->contexts.count && !pp->arguments.count)
        pp->expansion_size = 0;
    pp->list_depth++;
    enter_context(pp, tokens, NULL, (TokenList){0});
}

void pp_leave_list(Preprocessor *pp) {
    pp->list_depth--;
    while (VECTOR_LAST(pp->contexts).macro)
        pp_leave_context(pp);
    pp_leave_context(pp);
}

static void scan_run(Preprocessor *pp) {
    OpenFile *file = pp_current_file(pp);
    uint32_t count = lexer_scan(file->lexer, pp->run, RUN_LENGTH);
    file->token_count += count;
    pp_check_poison(pp, pp->run, count);
    pp->run[count] = pp_marker(pp, TOKEN_MORE, NO_LOCATION);
    pp->next = pp->run;
}

/* Looks at the next token. It obeys no directive, and does not leave a file that has ended.
 *
 * A replacement may end with a space and then an empty argument. That space still parts the tokens
 * around it, which # can show, so its TOKEN_MORE carries it, and it is added to `*spacing`.
 */
static inline const Token *peek(Preprocessor *pp, uint16_t *spacing) {
    while (pp->next->kind == TOKEN_MORE) {
        *spacing |= pp->next->flags;
        if (UNLIKELY(diag_has_stopped(pp->diag)))
            pp->next = &pp->end;
        else if (pp->contexts.count)
            pp_leave_context(pp);
        else
            scan_run(pp);
    }
    return pp->next;
}

static inline Token read_token(Preprocessor *pp, bool in_arguments) {
    for (;;) {
        uint16_t spacing = 0;
        Token token = *peek(pp, &spacing);
        token.flags |= spacing;
        pp->next += token.kind != TOKEN_END;
        if (token.kind == TOKEN_DIRECTIVE) {
            if (UNLIKELY(in_arguments))
                diag_report_extension(pp->diag, token.location, NO_EDITION,
                                      "a directive among a macro's arguments");
            pp_do_directive(pp);
            continue;
        }
        if (token.spelling->macro && token.spelling->macro->is_active)
            token.flags |= NEVER_EXPANDS;
        return token;
    }
}

Token pp_read(Preprocessor *pp) {
    return read_token(pp, false);
}

static inline void end_argument(Preprocessor *pp, Call *call, uint32_t first, Location location) {
    Argument argument = {.first = first, .count = call->written.count - first};
    VECTOR_PUSH(&pp->arena, pp->arguments, argument);
    VECTOR_PUSH(NULL, call->written, pp_marker(pp, TOKEN_END, location));
}

static inline void collect(TokenList *out, Token token) {
    token_write(VECTOR_APPEND(NULL, *out), token.kind, token.flags & ~AT_LINE_START, token.location,
                token.spelling);
}

/* Moves on over the tokens that name no macro and do not end the argument. Gives the new depth. */
static uint32_t collect_plain_tokens(Preprocessor *pp, TokenList *out, uint32_t depth) {
    const Token *token = pp->next;
    for (; pp_is_plain(token); token++) {
        if (token->kind == TOKEN_LEFT_PAREN)
            depth++;
        else if (depth == 1 && (token->kind == TOKEN_RIGHT_PAREN || token->kind == TOKEN_COMMA))
            break;
        else if (token->kind == TOKEN_RIGHT_PAREN)
            depth--;
        collect(out, *token);
    }
    pp->next = token;
    return depth;
}

/* Reads from after the opening parenthesis to the closing one. */
static bool collect_arguments(Preprocessor *pp, Call *call) {
    const Macro *macro = call->macro;
    uint32_t commas_left = macro->is_variadic ? macro->parameter_count - 1U : UINT32_MAX;
    uint32_t first = 0;
    for (uint32_t depth = 1;;) {
        depth = collect_plain_tokens(pp, &call->written, depth);
        Token token = pp_is_plain(pp->next) ? *pp->next++ : read_token(pp, true);
        depth += (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        if (token.kind == TOKEN_END) {
            diag_report(pp->diag, call->name.location, DIAG_UNTERMINATED_MACRO_CALL,
                        call->name.spelling->text);
            return false;
        }
        if (depth == 0 || (depth == 1 && token.kind == TOKEN_COMMA && commas_left)) {
            end_argument(pp, call, first, token.location);
            if (depth == 0)
                return pp_count_expanded(pp, call->written.count, call->name.location);
            first = call->written.count;
            commas_left--;
        } else {
            collect(&call->written, token);
        }
    }
}

static bool check_argument_count(Preprocessor *pp, Call *call) {
    const Macro *macro = call->macro;
    uint32_t given = pp->arguments.count - call->first_argument;
    uint32_t required = macro->parameter_count - macro->is_variadic;
    bool is_empty = call->written.count == 1;
    if (macro->is_variadic && given == required) {
        end_argument(pp, call, call->written.count, call->name.location);
        call->omits_variable_arguments = true;
        if (!pp->lexicon.language->gnu)
            diag_report_extension(pp->diag, call->name.location, C23,
                                  "leaving out a macro's variable arguments");
        return true;
    }
    if (given == macro->parameter_count || (is_empty && macro->parameter_count == 0)) {
        /* Is f() an empty argument or none? ISO C says the first, and GNU C the second. */
        call->omits_variable_arguments = is_empty && pp->lexicon.language->gnu;
        return true;
    }
    diag_report(pp->diag, call->name.location, DIAG_MACRO_ARGUMENT_COUNT, call->name.spelling->text,
                macro->is_variadic ? "at least " : "", required, required == 1 ? "" : "s", given);
    diag_report(pp->diag, macro->location, DIAG_MACRO_DEFINED_HERE, call->name.spelling->text);
    diag_excuse_name(pp->diag, call->name.spelling);
    return false;
}

static bool replace_call(Preprocessor *pp, Macro *macro, Token name, TokenList *out, Token *end) {
    Call call = {macro, name, pp_borrow_list(pp), pp_borrow_list(pp), pp->arguments.count, false};
    bool is_valid =
        !macro->is_function || (collect_arguments(pp, &call) && check_argument_count(pp, &call));
    if (is_valid)
        end->flags = pp_substitute(pp, &call, out);
    pp->arguments.count = call.first_argument;
    pp_return_list(pp, call.expanded);
    pp_return_list(pp, call.written);
    return is_valid;
}

/* The tokens take the place of the call, so that messages and __LINE__ speak of that. */
static void copy_replacement(const Macro *macro, Location location, TokenList *out) {
    for (uint32_t i = 0; i < macro->part_count; i++) {
        const MacroPart *part = &macro->parts[i];
        token_write(VECTOR_APPEND(NULL, *out), part->kind, part->flags, location, part->spelling);
    }
}

/* If none comes, a space that was passed on the way is put back, as an empty replacement. */
static bool take_parenthesis(Preprocessor *pp, Macro *macro) {
    static const Token space = {.kind = TOKEN_MORE, .flags = AFTER_SPACE};
    uint16_t spacing = 0;
    bool is_there = peek(pp, &spacing)->kind == TOKEN_LEFT_PAREN;
    if (is_there)
        pp->next++;
    else if (spacing)
        enter_context(pp, &space, macro, pp_borrow_list(pp));
    return is_there;
}

/* Gives false if the name is left as it is. */
static bool begin_replacement(Preprocessor *pp, Macro *macro, Token name) {
    if (macro->is_function && !take_parenthesis(pp, macro))
        return false;
    if (!pp->contexts.count)
        pp->expansion_size = 0;
    TokenList replacement = pp_borrow_list(pp);
    Token end = pp_marker(pp, TOKEN_MORE, name.location);
    if (!macro->is_function && !macro->has_operators) {
        copy_replacement(macro, name.location, &replacement);
        pp_count_expanded(pp, macro->part_count + 1, name.location);
    } else if (!replace_call(pp, macro, name, &replacement, &end)) {
        replacement.count = 0;
        name.flags |= NEVER_EXPANDS;
        VECTOR_PUSH(NULL, replacement, name);
    }
    VECTOR_PUSH(NULL, replacement, end);
    macro->is_active = true;
    enter_context(pp, replacement.items, macro, replacement);
    return true;
}

/* Most macros stand for one token that is no macro, and so need no context to rescan them. */
static bool is_single_token(const Macro *macro) {
    return macro->part_count == 1 && !macro->is_function && !macro->parts->spelling->macro;
}

/* These draw no warning themselves, so they should not silence those about the code around them. */
static bool is_standard_c(const Macro *macro, Token name) {
    char first = name.spelling->text[0];
    return (first == 'N' && is_spelled(name, "NULL")) ||
           (first == 'o' && is_spelled(name, "offsetof")) ||
           (macro->part_count == 1 && macro->parts->kind == TOKEN_NUMBER &&
            !macro->parts->spelling->text[strspn(macro->parts->spelling->text, "0123456789")]);
}

static void use_system_macro(Preprocessor *pp, Macro *macro, Token name) {
    if (macro->unread)
        pp_read_definition(pp, macro);
    if (UNLIKELY(diag_wants_warnings(pp->diag)) && !is_standard_c(macro, name))
        diag_note_system_macro(pp->diag, name.location);
}

Token pp_expand_slowly(Preprocessor *pp) {
    /* The space before a macro's name goes to whichever token comes in its place. */
    for (uint16_t spacing = 0;;) {
        Token token = read_token(pp, false);
        if (token.flags & AT_LINE_START)
            pp->line_start = token.location;
        token.flags |= spacing;
        spacing = token.flags & SPACING;
        Macro *macro = token.spelling->macro;
        if (!macro || token.flags & NEVER_EXPANDS) {
            if (token.kind != TOKEN_END || pp->contexts.count || !pp_leave_file(pp))
                return token;
        } else if (macro->builtin) {
            Token value = token;
            if (pp_expand_builtin(pp, &value))
                return value;
            spacing = value.flags & SPACING;
        } else {
            if (macro->is_system)
                use_system_macro(pp, macro, token);
            if (is_single_token(macro))
                return (Token){macro->parts->kind, spacing, token.location, macro->parts->spelling};
            if (!begin_replacement(pp, macro, token))
                return token;
        }
    }
}

Token pp_expand_list(Preprocessor *pp, const Token *tokens, TokenList *out) {
    pp_enter_list(pp, tokens);
    Token token;
    while ((token = pp_expand(pp)).kind != TOKEN_END)
        VECTOR_PUSH(NULL, *out, token);
    pp_leave_list(pp);
    return token;
}
