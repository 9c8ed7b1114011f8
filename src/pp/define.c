/* #define and #undef (C17 6.10.3).
 *
 * System headers define thousands of macros, and a program uses a handful. So for those, #define
 * only notes where the definition is, and it is read when the macro is first used. A program's own
 * definitions are read at once, so that their mistakes are reported.
 */
#include "private.h"

typedef struct DefinitionReader {
    Preprocessor *pp;
    Macro *macro;
    const Token *token;
} DefinitionReader;

/* The parameter's number, or their count if it is none. */
static uint32_t find_parameter(const Macro *macro, const Name *name) {
    uint32_t number = 0;
    while (number < macro->parameter_count && macro->parameters[number] != name)
        number++;
    return number;
}

static bool read_parameter(DefinitionReader *reader) {
    Preprocessor *pp = reader->pp;
    Macro *macro = reader->macro;
    Token token = *reader->token;
    if (token.kind != TOKEN_NAME && token.kind != TOKEN_ELLIPSIS) {
        pp_expected(pp, token, "a parameter name", "#define");
        return false;
    }
    Name *name = token.kind == TOKEN_NAME ? token.spelling : pp->va_args;
    if (find_parameter(macro, name) < macro->parameter_count) {
        diag_report(pp->diag, token.location, DIAG_DUPLICATE_MACRO_PARAMETER, name->text);
        return false;
    }
    if (macro->parameter_count == PARAMETER_LIMIT) {
        diag_report(pp->diag, token.location, DIAG_TOO_MANY_MACRO_PARAMETERS, PARAMETER_LIMIT);
        return false;
    }
    macro->parameters[macro->parameter_count++] = name;
    reader->token += token.kind == TOKEN_NAME;
    macro->is_variadic = reader->token->kind == TOKEN_ELLIPSIS; /* GNU C allows `name...` */
    reader->token += macro->is_variadic;
    return true;
}

static bool read_parameters(DefinitionReader *reader) {
    size_t length = 1;
    while (reader->token[length].kind != TOKEN_RIGHT_PAREN && reader->token[length].kind)
        length++;
    reader->macro->parameters = ARENA_UNCLEARED(&reader->pp->arena, Name *, length / 2);
    reader->macro->is_function = true;
    if (reader->token[1].kind == TOKEN_RIGHT_PAREN) {
        reader->token++;
    } else {
        do {
            reader->token++;
            if (!read_parameter(reader))
                return false;
        } while (reader->token->kind == TOKEN_COMMA && !reader->macro->is_variadic);
    }
    if (reader->token->kind != TOKEN_RIGHT_PAREN) {
        pp_expected(reader->pp, *reader->token, "')'", "macro parameter list");
        return false;
    }
    reader->token++;
    return true;
}

static MacroPart classify(const DefinitionReader *reader, Token token) {
    const Macro *macro = reader->macro;
    MacroPart part = {token.kind, token.flags & AFTER_SPACE, 0, token.spelling};
    uint32_t number = find_parameter(macro, token.spelling);
    if (number < macro->parameter_count) {
        part.kind = PART_PARAMETER;
        part.number = number;
    } else if (macro->is_variadic && token.spelling == reader->pp->va_opt) {
        part.kind = PART_OPTIONAL;
    }
    return part;
}

static bool read_parts(DefinitionReader *reader, bool is_optional);

static bool read_optional(DefinitionReader *reader, MacroPart *part) {
    if (reader->token->kind != TOKEN_LEFT_PAREN) {
        pp_expected(reader->pp, *reader->token, "'('", "__VA_OPT__");
        return false;
    }
    reader->token++;
    uint32_t first = reader->macro->part_count;
    if (!read_parts(reader, true))
        return false;
    part->number = reader->macro->part_count - first;
    if (reader->token->kind != TOKEN_RIGHT_PAREN) {
        pp_expected(reader->pp, *reader->token, "')'", "__VA_OPT__");
        return false;
    }
    reader->token++;
    return true;
}

/* Reads one token, with the # before it if there is one. Gives NULL after an error. */
static MacroPart *read_operand(DefinitionReader *reader, bool is_optional) {
    Preprocessor *pp = reader->pp;
    Token token = *reader->token++;
    MacroPart *part = &reader->macro->parts[reader->macro->part_count++];
    *part = classify(reader, token);
    if (token.kind == TOKEN_HASH && reader->macro->is_function) {
        MacroPart operand = classify(reader, *reader->token);
        if (operand.kind >= PART_PARAMETER) {
            operand.flags = part->flags | STRINGIFIED;
            *part = operand;
            reader->token++;
        } else if (pp->input_kind != PP_ASSEMBLER) {
            diag_report(pp->diag, token.location, DIAG_HASH_WITHOUT_PARAMETER);
            return NULL;
        }
    }
    if (part->kind == PART_OPTIONAL && is_optional) {
        diag_report(pp->diag, token.location, DIAG_NESTED_VA_OPT);
        return NULL;
    }
    return part->kind != PART_OPTIONAL || read_optional(reader, part) ? part : NULL;
}

/* Reads to the end of the line, or to the parenthesis that closes a __VA_OPT__. */
static bool read_parts(DefinitionReader *reader, bool is_optional) {
    MacroPart *previous = NULL;
    const Token *paste = NULL;
    for (int depth = 0; reader->token->kind != TOKEN_END;) {
        TokenKind kind = reader->token->kind;
        depth += (kind == TOKEN_LEFT_PAREN) - (kind == TOKEN_RIGHT_PAREN);
        if (is_optional && depth < 0)
            break;
        if (kind == TOKEN_HASH_HASH) {
            paste = reader->token++;
            if (!previous)
                break;
            previous->flags |= BEFORE_PASTE;
            reader->macro->has_operators = true;
            continue;
        }
        previous = read_operand(reader, is_optional);
        if (!previous)
            return false;
        previous->flags |= paste ? AFTER_PASTE : 0;
        paste = NULL;
    }
    if (paste)
        diag_report(reader->pp->diag, paste->location, DIAG_PASTE_AT_EDGE);
    return !paste;
}

/* -pedantic, for all the tokens after the macro's name. */
static void report_extensions(Preprocessor *pp, const Macro *macro, const Token *token) {
    Diagnostics *diag = pp->diag;
    const Language *language = pp->lexicon.language;
    if (!diag_is_on(diag, DIAG_NOT_ISO_C) || !diag_is_chosen(diag, macro->location, "pedantic"))
        return;
    bool has_va_args = find_parameter(macro, pp->va_args) < macro->parameter_count;
    if (macro->is_variadic && (!has_va_args || language->year < 1999))
        diag_report(diag, macro->location, DIAG_VARIADIC_MACRO,
                    has_va_args ? "variadic macros before C99"
                                : "a name for a macro's variable arguments");
    if (!macro->is_function && token->kind != TOKEN_END && !(token->flags & AFTER_SPACE) &&
        language->year >= 1999)
        diag_report_extension(diag, token->location, NO_EDITION,
                              "a replacement with no space before it");
    for (; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_STRAY && strpbrk(token->spelling->text, "'\""))
            diag_report_extension(diag, token->location, NO_EDITION, "an unclosed quote");
        else if ((token->spelling == pp->va_args || token->spelling == pp->va_opt) && !has_va_args)
            diag_report_extension(diag, token->location, NO_EDITION,
                                  "this name outside a macro with '...'");
        else if (token->spelling == pp->va_opt && !language->gnu)
            diag_report_extension(diag, token->location, C23, "'__VA_OPT__'");
    }
}

/* Reads what follows the macro's name. After a mistake, the macro is replaced by nothing. */
static void read_definition(Preprocessor *pp, Macro *macro, Lexer *lexer) {
    TokenList line = pp_borrow_list(pp);
    pp_scan_line(lexer, &line);
    if (lexer ==
        pp_current_file(pp)->lexer) /* one that is read late may be older than the poison */
        pp_check_poison(pp, line.items, line.count);
    DefinitionReader reader = {pp, macro, line.items};
    bool is_function = line.items->kind == TOKEN_LEFT_PAREN && !(line.items->flags & AFTER_SPACE);
    if (!is_function || read_parameters(&reader)) {
        macro->parts = ARENA_UNCLEARED(&pp->arena, MacroPart, &VECTOR_LAST(line) - reader.token);
        if (!read_parts(&reader, false))
            macro->part_count = 0;
        if (macro->part_count)
            macro->parts->flags &= ~AFTER_SPACE;
    }
    if (UNLIKELY(diag_wants_warnings(pp->diag)) && !macro->is_system)
        report_extensions(pp, macro, line.items);
    pp_return_list(pp, line);
}

void pp_read_definition(Preprocessor *pp, Macro *macro) {
    if (!macro->unread)
        return;
    Location start;
    SourceFile *file = diag_file_at(pp->diag, macro->unread, &start);
    uint32_t offset = macro->unread - start;
    Lexer *lexer = pp_start_fragment(pp, file->text + offset, file->length - offset, macro->unread);
    macro->unread = NO_LOCATION;
    read_definition(pp, macro, lexer);
}

static bool same_items(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

/* C17 6.10.3p1. */
static bool are_identical(const Macro *a, const Macro *b) {
    return a->builtin == b->builtin && a->is_function == b->is_function &&
           a->is_variadic == b->is_variadic && a->parameter_count == b->parameter_count &&
           a->part_count == b->part_count &&
           same_items(a->parameters, b->parameters, a->parameter_count * sizeof(Name *)) &&
           same_items(a->parts, b->parts, a->part_count * sizeof(MacroPart));
}

static void check_redefinition(Preprocessor *pp, const Name *name, const Macro *macro) {
    pp_read_definition(pp, name->macro);
    if (are_identical(name->macro, macro))
        return;
    diag_report(pp->diag, macro->location, DIAG_MACRO_REDEFINED, name->text);
    if (!name->macro->builtin)
        diag_report(pp->diag, name->macro->location, DIAG_MACRO_DEFINED_HERE, name->text);
}

bool pp_scan_macro_name(Preprocessor *pp, Token directive, Token *name) {
    *name = pp_scan(pp);
    pp_check_poison(pp, name, 1);
    if (name->kind == TOKEN_NAME)
        return true;
    pp_expected(pp, *name, "a macro name",
                arena_printf(&pp->arena, "#%s", directive.spelling->text));
    lexer_skip_directive(pp_current_file(pp)->lexer);
    return false;
}

static bool scan_definable_name(Preprocessor *pp, Token directive, Token *name) {
    if (!pp_scan_macro_name(pp, directive, name))
        return false;
    if (name->spelling != pp->defined)
        return true;
    diag_report(pp->diag, name->location, DIAG_BAD_MACRO_NAME, name->spelling->text);
    lexer_skip_directive(pp_current_file(pp)->lexer);
    return false;
}

void pp_do_define(Preprocessor *pp, Token directive) {
    Token name;
    if (!scan_definable_name(pp, directive, &name))
        return;
    Macro *macro = ARENA_NEW(&pp->arena, Macro);
    macro->location = name.location;
    OpenFile *file = pp_current_file(pp);
    macro->is_system = file->is_system;
    if (file->is_system) {
        macro->unread = lexer_location(file->lexer);
        lexer_skip_directive(file->lexer);
    } else {
        read_definition(pp, macro, file->lexer);
        if (name.spelling->macro)
            check_redefinition(pp, name.spelling, macro);
    }
    name.spelling->macro = macro;
    pp_print_definition(pp, name);
}

void pp_define_unscanned(Preprocessor *pp, const Buffer *text) {
    static const char lead[] = "#define ";
    SourceFile *file = diag_make_file(pp->diag, "<built-in>", text->bytes, text->length);
    Location start = diag_enter_file(pp->diag, file, NO_LOCATION, true);
    uint32_t offset = 0;
    for (uint32_t line = 1; offset < file->length && start != NO_LOCATION; line++) {
        diag_note_line(pp->diag, file, line, offset);
        if (memcmp(file->text + offset, lead, strlen(lead)) != 0)
            internal_error("line %u of the predefined macros is no definition", line);
        offset += strlen(lead);
        uint32_t length = (uint32_t)strcspn(file->text + offset, " (\n");
        Name *name = name_intern(pp->lexicon.names, file->text + offset, length);
        name->macro = ARENA_NEW(&pp->arena, Macro);
        *name->macro = (Macro){
            .location = start + offset, .unread = start + offset + length, .is_system = true};
        VECTOR_PUSH(&pp->arena, pp->definitions, (Definition){name, name->macro});
        offset = (uint32_t)(strchr(file->text + offset, '\n') + 1 - file->text);
    }
}

void pp_do_undef(Preprocessor *pp, Token directive) {
    Token name;
    if (!scan_definable_name(pp, directive, &name))
        return;
    name.spelling->macro = NULL;
    pp_print_definition(pp, name);
    pp_end_directive(pp, directive);
}
