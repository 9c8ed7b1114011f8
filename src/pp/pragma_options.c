/* The pragmas that set options for the functions after them: `GCC optimize`, `GCC target` and their
 * stack, `STDC FENV_ACCESS` (C17 7.6.1) and `STDC FP_CONTRACT` (7.12.2).
 */
#include "private.h"

/* ---- The macros that tell of the instruction sets ---- */

static bool has_cpu_macros(const Preprocessor *pp) {
    return !pp->lexicon.language->only_standard_macros && pp->input_kind != PP_PREPROCESSED;
}

/* Each has a space on both sides. */
static Buffer list_cpu_macros(const Preprocessor *pp, const CpuChoice *choice) {
    const Language *language = pp->lexicon.language;
    Buffer names = {0};
    buffer_char(&names, ' ');
    if (has_cpu_macros(pp))
        language->target->cpu->list_macros(&names, choice ?: &language->cpu);
    return names;
}

void pp_write_cpu_macros(const Preprocessor *pp, Buffer *out) {
    Buffer names = list_cpu_macros(pp, NULL);
    for (const char *name = buffer_text(&names) + 1, *end; (end = strchr(name, ' '));
         name = end + 1) {
        buffer_string(out, "#define ");
        buffer_append(out, name, (size_t)(end - name));
        buffer_string(out, " 1\n");
    }
    const Language *language = pp->lexicon.language;
    if (has_cpu_macros(pp)) /* as in gcc, no pragma changes this one */
        buffer_printf(out, "#define __BIGGEST_ALIGNMENT__ %u\n",
                      language->target->cpu->vector_size(language->cpu.features));
    buffer_free(&names);
}

/* Gives this definition, or none, to each macro of one list that the other lacks. */
static void redefine(Preprocessor *pp, Buffer *names, const Buffer *others, Macro *macro,
                     Location location) {
    for (const char *name = buffer_text(names) + 1, *end; (end = strchr(name, ' '));
         name = end + 1) {
        size_t length = (size_t)(end - name);
        if (memmem(others->bytes, others->length, name - 1, length + 2))
            continue;
        Name *interned = name_intern(pp->lexicon.names, name, length);
        interned->macro = macro ? arena_copy(&pp->arena, macro, sizeof *macro) : NULL;
        pp_print_definition(pp, (Token){.spelling = interned, .location = location});
    }
}

static void put_in_force(Preprocessor *pp, PpPragmas options, Location location) {
    if (options.cpu != pp->options.cpu) {
        MacroPart one = {TOKEN_NUMBER, .spelling = name_intern_string(pp->lexicon.names, "1")};
        Macro macro = {.parts = arena_copy(&pp->arena, &one, sizeof one),
                       .part_count = 1,
                       .location = location,
                       .is_system = true};
        Buffer before = list_cpu_macros(pp, pp->options.cpu),
               after = list_cpu_macros(pp, options.cpu);
        redefine(pp, &before, &after, NULL, location);
        redefine(pp, &after, &before, &macro, location);
        buffer_free(&before);
        buffer_free(&after);
    }
    pp->options = options;
}

/* ---- The pragmas ---- */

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
    PpPragmas options = {.options = pp->options.options, .cpu = choice};
    feature_read_target(&language->target->options, pp->printer ? NULL : pp->diag,
                        operands->location, list, choice, &options.options);
    put_in_force(pp, options, operands->location);
    return true;
}

bool pp_do_push_options(Preprocessor *pp, const Token *operands) {
    VECTOR_PUSH(&pp->arena, pp->saved_options, pp->options);
    return operands->kind == TOKEN_END;
}

bool pp_do_pop_options(Preprocessor *pp, const Token *operands) {
    if (!pp->saved_options.count)
        return false;
    put_in_force(pp, VECTOR_POP(pp->saved_options), operands[-1].location);
    return operands->kind == TOKEN_END;
}

bool pp_do_reset_options(Preprocessor *pp, const Token *operands) {
    put_in_force(pp, (PpPragmas){0}, operands[-1].location);
    return operands->kind == TOKEN_END;
}

bool pp_changes_cpu_macros(bool (*obey)(Preprocessor *pp, const Token *operands)) {
    return obey == pp_do_target || obey == pp_do_push_options || obey == pp_do_pop_options ||
           obey == pp_do_reset_options;
}

/* `word` is the setting that asks for the option. */
static bool read_switch(Preprocessor *pp, const Token *operands, CodeOptions option,
                        const char *word) {
    if (!is_spelled(*operands, "ON") && !is_spelled(*operands, "OFF") &&
        !is_spelled(*operands, "DEFAULT"))
        return false;
    VECTOR_PUSH(&pp->arena, pp->switches,
                (StandardSwitch){operands->location, option, is_spelled(*operands, word)});
    return true;
}

bool pp_do_fenv_access(Preprocessor *pp, const Token *operands) {
    return read_switch(pp, operands, CODE_FENV_ACCESS, "ON");
}

bool pp_do_fp_contract(Preprocessor *pp, const Token *operands) {
    return read_switch(pp, operands, CODE_NO_CONTRACTION, "OFF");
}

/* The options of those two only take liberties away, so if part of a function has one, all may. */
PpPragmas pp_pragmas(Preprocessor *pp, Location opening, Location closing) {
    CodeOptions inside = 0;
    VECTOR_EACH (pragma, pp->switches) {
        CodeOptions asked = pragma->is_asked ? pragma->option : 0;
        if (opening <= pragma->location && pragma->location <= closing)
            inside |= asked;
        else
            pp->switched_on = (pp->switched_on & ~pragma->option) | asked;
    }
    pp->switches.count = 0;
    PpPragmas pragmas = pp->options;
    pragmas.visibility = pp->visibilities.count ? VECTOR_LAST(pp->visibilities) : VISIBILITY_UNSET;
    pragmas.options.set |= inside | pp->switched_on;
    return pragmas;
}
