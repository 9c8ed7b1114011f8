/* #pragma and _Pragma (C17 6.10.6, 6.10.9).
 *
 * diag/table/features.def says which are obeyed, which refused, and why the others may be ignored.
 */
#include "private.h"

enum { LARGEST_PACK = 16 };

static bool do_once(Preprocessor *pp, const Token *operands) {
    (void)operands;
    pp_include_only_once(pp);
    return true;
}

static bool do_system_header(Preprocessor *pp, const Token *operands) {
    OpenFile *file = pp_current_file(pp);
    Location next = lexer_location(file->lexer);
    if (pp->open_files.count == 1 || operands->kind != TOKEN_END)
        return false;
    Position position = diag_position(pp->diag, next - 1);
    diag_mark_line(pp->diag, next, position.file, position.line + 1, true);
    file->is_system = true;
    pp_print_file_change(pp, FILE_RENAMED);
    return true;
}

/* The contents of `"text"` or `("text")`, or NULL. */
static Name *string_operand(Preprocessor *pp, const Token *operands) {
    operands += operands->kind == TOKEN_LEFT_PAREN;
    return operands->kind == TOKEN_STRING ? pp_string_value(pp, *operands) : NULL;
}

static bool do_push_macro(Preprocessor *pp, const Token *operands) {
    Name *name = string_operand(pp, operands);
    if (name)
        VECTOR_PUSH(&pp->arena, pp->pushed_macros, (Definition){name, name->macro});
    return name != NULL;
}

static bool do_pop_macro(Preprocessor *pp, const Token *operands) {
    Name *name = string_operand(pp, operands);
    for (uint32_t i = pp->pushed_macros.count; name && i--;) {
        Definition *saved = &pp->pushed_macros.items[i];
        if (saved->name == name) {
            name->macro = saved->macro;
            memmove(saved, saved + 1, (--pp->pushed_macros.count - i) * sizeof *saved);
            break;
        }
    }
    return name != NULL;
}

static bool report_string(Preprocessor *pp, const Token *operands, DiagId id) {
    const Name *text = string_operand(pp, operands);
    if (text)
        diag_report(pp->diag, operands->location, id, text->text);
    return text != NULL;
}

static bool do_error(Preprocessor *pp, const Token *operands) {
    return report_string(pp, operands, DIAG_ERROR_DIRECTIVE);
}

static bool do_warning(Preprocessor *pp, const Token *operands) {
    return report_string(pp, operands, DIAG_WARNING_DIRECTIVE);
}

/* Macros are replaced, and strings are joined. */
static bool do_message(Preprocessor *pp, const Token *operands) {
    TokenList tokens = pp_borrow_list(pp);
    pp_expand_list(pp, operands, &tokens);
    Buffer *text = pp_empty_scratch(pp);
    VECTOR_EACH (token, tokens)
        if (token->kind == TOKEN_STRING)
            lexer_decode_quoted(pp->diag, token->location, token->spelling, 1, text);
    diag_report(pp->diag, operands->location, DIAG_PRAGMA_MESSAGE, buffer_text(text));
    pp_return_list(pp, tokens);
    return true;
}

static bool read_pack_alignment(Preprocessor *pp, Token token, uint32_t *alignment) {
    Number number;
    if (!lexer_read_number(pp->diag, token.location, token.spelling, &number) ||
        number.is_floating || number.value > LARGEST_PACK)
        return false;
    *alignment = (uint32_t)number.value;
    return *alignment == 0 || is_power_of_two(*alignment);
}

/* With a label, pops everything down to the push that had it. */
static bool pop_pack(Preprocessor *pp, const Name *label) {
    if (!pp->saved_packs.count)
        return false;
    for (uint32_t i = pp->saved_packs.count; label && i--;) {
        if (pp->saved_packs.items[i].label == label) {
            pp->saved_packs.count = i + 1;
            break;
        }
    }
    pp->pack_alignment = VECTOR_POP(pp->saved_packs).alignment;
    return true;
}

/* pack(), pack(N), pack(push[, LABEL][, N]) or pack(pop[, LABEL]). As in gcc, N is no macro. */
static bool do_pack(Preprocessor *pp, const Token *token) {
    if (token++->kind != TOKEN_LEFT_PAREN)
        return false;
    bool is_push = is_spelled(*token, "push");
    bool is_pop = is_spelled(*token, "pop");
    uint32_t alignment = is_push ? pp->pack_alignment : 0;
    const Name *label = NULL;
    if (is_push || is_pop) {
        if (token[1].kind == TOKEN_COMMA && token[2].kind == TOKEN_NAME) {
            token += 2;
            label = token->spelling;
        }
        token += is_push && token[1].kind == TOKEN_COMMA ? 2 : 1;
    }
    if (token->kind == TOKEN_NUMBER && !read_pack_alignment(pp, *token++, &alignment))
        return false;
    if (token->kind != TOKEN_RIGHT_PAREN)
        return false;
    if (is_pop)
        return pop_pack(pp, label);
    if (is_push)
        VECTOR_PUSH(&pp->arena, pp->saved_packs, (SavedPack){label, pp->pack_alignment});
    pp->pack_alignment = alignment;
    return true;
}

Visibility pp_visibility_named(const Name *word) {
    static const char words[][10] = {"", "default", "internal", "hidden", "protected"};
    for (Visibility i = VISIBILITY_DEFAULT; i <= VISIBILITY_PROTECTED; i++)
        if (strcmp(word->text, words[i]) == 0)
            return i;
    return VISIBILITY_UNSET;
}

/* push(WORD) or pop. */
static bool do_visibility(Preprocessor *pp, const Token *token) {
    if (is_spelled(*token, "pop") && pp->visibilities.count) {
        pp->visibilities.count--;
        return true;
    }
    if (!is_spelled(*token, "push") || token[1].kind != TOKEN_LEFT_PAREN ||
        token[2].kind != TOKEN_NAME || token[3].kind != TOKEN_RIGHT_PAREN)
        return false;
    Visibility visibility = pp_visibility_named(token[2].spelling);
    if (visibility)
        VECTOR_PUSH(&pp->arena, pp->visibilities, visibility);
    return visibility != VISIBILITY_UNSET;
}

/* All that one macro expands to has one location, so its `pop` must wait until the macro is over.
 */
static Location end_of_expansion(Preprocessor *pp, Location location) {
    if (!pp->contexts.count)
        return location;
    const Token *next = pp->contexts.items[0].resume;
    bool is_scanned = next->kind != TOKEN_MORE && next->location > location;
    return (is_scanned ? next->location : lexer_location(pp_current_file(pp)->lexer)) - 1;
}

/* Before gcc 4.8, -Wpedantic had no W. */
static const char *warning_of_option(const char *option) {
    if (strcmp(option, "-pedantic") == 0)
        return option + 1;
    return strncmp(option, "-W", 2) == 0 ? option + 2 : NULL;
}

static bool do_diagnostic(Preprocessor *pp, const Token *token) {
    if (is_spelled(*token, "push")) {
        diag_push_choices(pp->diag);
    } else if (is_spelled(*token, "pop")) {
        diag_pop_choices(pp->diag, end_of_expansion(pp, token->location));
    } else {
        const Name *option = token->kind == TOKEN_NAME ? string_operand(pp, token + 1) : NULL;
        const char *group = option ? warning_of_option(option->text) : NULL;
        if (!group)
            return is_spelled(*token, "ignored_attributes");
        WarningChoice choice = is_spelled(*token, "ignored") ? WARNING_OFF
                               : is_spelled(*token, "error") ? WARNING_AS_ERROR
                                                             : WARNING_ONLY;
        if (choice == WARNING_ONLY && !is_spelled(*token, "warning"))
            return false;
        diag_choose_from(pp->diag, token->location, group, choice);
    }
    return true;
}

/* NAME, or NAME = TARGET. */
static bool do_weak(Preprocessor *pp, const Token *token) {
    bool has_target = token[0].kind == TOKEN_NAME && token[1].kind == TOKEN_ASSIGN;
    if (token[0].kind != TOKEN_NAME || (has_target && token[2].kind != TOKEN_NAME))
        return false;
    VECTOR_PUSH(&pp->arena, pp->weak_names,
                (PpWeak){token->spelling, has_target ? token[2].spelling : NULL, token->location});
    return true;
}

bool pp_take_weak(Preprocessor *pp, PpWeak *weak) {
    if (!pp->weak_names.count)
        return false;
    *weak = VECTOR_POP(pp->weak_names);
    return true;
}

typedef struct Pragma {
    const char *space; /* the word before the name, or "" */
    const char *name;
    bool (*obey)(Preprocessor *pp, const Token *operands); /* false if malformed */
    bool is_for_compiler;                                  /* -E passes it on */
} Pragma;

static const Pragma pragmas[] = {
    {"", "once", do_once, false},
    {"", "push_macro", do_push_macro, false},
    {"", "pop_macro", do_pop_macro, false},
    {"GCC", "system_header", do_system_header, false},
    {"GCC", "error", do_error, false},
    {"GCC", "warning", do_warning, false},
    {"", "message", do_message, true},
    {"GCC", "diagnostic", do_diagnostic, true},
    {"", "pack", do_pack, true},
    {"GCC", "visibility", do_visibility, true},
    {"", "weak", do_weak, true},
    {"GCC", "poison", pp_do_poison, false},
    {"GCC", "optimize", pp_do_optimize, true},
    {"GCC", "target", pp_do_target, true},
    {"GCC", "push_options", pp_do_push_options, true},
    {"GCC", "pop_options", pp_do_pop_options, true},
    {"GCC", "reset_options", pp_do_reset_options, true},
    {"STDC", "FENV_ACCESS", pp_do_fenv_access, true},
    {"STDC", "FP_CONTRACT", pp_do_fp_contract, true},
};

static const Pragma *find_pragma(const char *space, Token name) {
    for (size_t i = 0; i < COUNT_OF(pragmas); i++)
        if (is_spelled(name, pragmas[i].name) && strcmp(space, pragmas[i].space) == 0)
            return &pragmas[i];
    return NULL;
}

static void report(Preprocessor *pp, const Token *line, DiagId id) {
    pp_spell(pp_empty_scratch(pp), line);
    diag_report(pp->diag, line->location, id, buffer_text(&pp->scratch));
}

/* A loop under `omp simd` may run an iteration at a time. But these words give it copies of
 * variables, or ask for a function's vector forms. Directives without `simd` stay ignored. */
static bool is_more_than_simd_advice(const Token *line) {
    bool has_simd = false, makes_copies = false;
    for (const Token *word = line; word->kind != TOKEN_END; word++) {
        has_simd |= is_spelled(*word, "simd") || is_spelled(*word, "loop");
        makes_copies |= is_spelled(*word, "declare") || is_spelled(*word, "private") ||
                        is_spelled(*word, "lastprivate") || is_spelled(*word, "linear");
    }
    return is_spelled(*line, "omp") && has_simd && makes_copies;
}

static void obey(Preprocessor *pp, const Token *line) {
    bool has_space = is_spelled(*line, "GCC") || is_spelled(*line, "STDC");
    const char *space = has_space ? line->spelling->text : "";
    const Token *name = line + has_space;
    buffer_printf(pp_empty_scratch(pp), "%s%s%s", space, has_space ? " " : "",
                  name->spelling->text);
    Treatment treatment = feature_treatment(FEATURE_PRAGMA, buffer_text(&pp->scratch));
    if (pp->lexicon.language->has_openmp_simd && is_more_than_simd_advice(line))
        treatment = TREATMENT_REFUSED;
    const Pragma *pragma = treatment == TREATMENT_OBEYED ? find_pragma(space, *name) : NULL;
    if (treatment == TREATMENT_REFUSED && !pp->printer)
        report(pp, line, DIAG_UNSUPPORTED_PRAGMA);
    else if (!pragma || (pragma->is_for_compiler && pp->printer))
        pp_print_directive(pp, line->location, "pragma", line);
    else if (!pragma->obey(pp, name + 1))
        report(pp, line, DIAG_MALFORMED_PRAGMA);
    if (pragma && pp->printer && pp_changes_cpu_macros(pragma->obey))
        pragma->obey(pp, name + 1);
}

void pp_do_pragma(Preprocessor *pp, Token directive) {
    (void)directive;
    TokenList line = pp_borrow_list(pp);
    pp_scan_line(pp_current_file(pp)->lexer, &line);
    obey(pp, line.items);
    pp_return_list(pp, line);
}

void pp_do_pragma_operator(Preprocessor *pp, Token string) {
    const char *end = string.spelling->text + string.spelling->length - 1;
    Buffer *text = pp_empty_scratch(pp);
    for (const char *at = strchr(string.spelling->text, '"') + 1; at < end; at++) {
        at += at[0] == '\\' && (at[1] == '\\' || at[1] == '"');
        buffer_char(text, *at);
    }
    TokenList line = pp_borrow_list(pp);
    pp_scan_text(pp, text, string.location, &line);
    obey(pp, line.items);
    pp_return_list(pp, line);
}
