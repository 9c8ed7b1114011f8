/* The preprocessor as the later stages see it: setting it up, and asking it for tokens. */
#include "private.h"

static Location macro_location(const Macro *macro) {
    return macro->location;
}

Preprocessor *pp_new(NameTable *names, Diagnostics *diag, const Language *language,
                     PpHasFeature *has_feature) {
    Preprocessor *pp = memory_zeroed(sizeof *pp);
    pp->diag = diag;
    pp->has_feature = has_feature;
    lexer_init(&pp->lexicon, names, diag, language);
    diag_know_names(diag, names, macro_location);
    diag_know_edition(diag, language->year);
    pp->defined = name_intern_string(names, "defined");
    pp->va_args = name_intern_string(names, "__VA_ARGS__");
    pp->va_opt = name_intern_string(names, "__VA_OPT__");
    pp->end = pp_marker(pp, TOKEN_END, NO_LOCATION);
    pp->next = &pp->end;
    pp_name_directives(pp);
    return pp;
}

void pp_free(Preprocessor *pp) {
    while (pp->contexts.count)
        pp_leave_context(pp);
    VECTOR_EACH (file, pp->open_files)
        lexer_free(file->lexer);
    if (pp->fragment_lexer)
        lexer_free(pp->fragment_lexer);
    VECTOR_EACH (list, pp->spare_lists)
        free(list->items);
    buffer_free(&pp->scratch);
    buffer_free(&pp->command_line);
    arena_free(&pp->arena);
    free(pp);
}

void pp_set_input_kind(Preprocessor *pp, PpInputKind kind) {
    pp->input_kind = kind;
    pp->lexicon.is_assembler = kind == PP_ASSEMBLER;
}

/* As in gcc, a newline in the operand ends it. */
static void add_directive(Preprocessor *pp, const char *lead, const char *operand,
                          const char *tail) {
    buffer_string(&pp->command_line, lead);
    buffer_append(&pp->command_line, operand, strcspn(operand, "\r\n"));
    buffer_string(&pp->command_line, tail);
}

void pp_define(Preprocessor *pp, const char *definition) {
    size_t name_length = strcspn(definition, "=\r\n");
    bool has_value = definition[name_length] == '=';
    size_t name_start = pp->command_line.length + strlen("#define ");
    add_directive(pp, "#define ", definition, has_value ? "\n" : " 1\n");
    if (has_value)
        pp->command_line.bytes[name_start + name_length] = ' ';
}

void pp_undefine(Preprocessor *pp, const char *name) {
    add_directive(pp, "#undef ", name, "\n");
}

void pp_include_first(Preprocessor *pp, const char *path) {
    add_directive(pp, "#include \"", path, "\"\n");
}

/* Files are read from the top of a stack, so the main file is opened first. */
bool pp_open(Preprocessor *pp, const char *path) {
    if (!pp_enter_main_file(pp, path))
        return false;
    if (pp->input_kind == PP_PREPROCESSED)
        return true;
    pp_enter_text(pp, "<command-line>", &pp->command_line, false);
    pp_define_builtins(pp);
    pp_write_predefined(pp, pp_empty_scratch(pp));
    pp_write_cpu_macros(pp, &pp->scratch);
    if (!pp->keeps_definitions && !pp->history) {
        pp_define_unscanned(pp, &pp->scratch);
        pp->scratch.length = 0;
    }
    pp_enter_text(pp, "<built-in>", &pp->scratch, true);
    return true;
}

Token pp_next_slowly(Preprocessor *pp) {
    for (;;) {
        Token token = pp_expand_slowly(pp);
        if (token.kind < TOKEN_HASH || lexer_report_stray(&pp->lexicon, &token))
            return token;
    }
}

void pp_skip_all(Preprocessor *pp) {
    while (pp_expand(pp).kind != TOKEN_END)
        continue;
}

uint32_t pp_pack_alignment(const Preprocessor *pp) {
    return pp->pack_alignment;
}

const PpFile *pp_files(const Preprocessor *pp, uint32_t *count) {
    *count = pp->files.count;
    return pp->files.items;
}
