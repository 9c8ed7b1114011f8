/* Turns tokens and macro definitions back into text: for -E, for messages and for -g3. */
#include "private.h"

void pp_spell(Buffer *out, const Token *tokens) {
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        if (token != tokens && token->flags & AFTER_SPACE)
            buffer_char(out, ' ');
        pp_spell_name(out, token->spelling);
    }
}

void pp_quote(Buffer *out, const char *text) {
    buffer_char(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_char(out, '\\');
        if ((unsigned char)*text < ' ')
            buffer_printf(out, "\\%03o", *text);
        else
            buffer_char(out, *text);
    }
    buffer_char(out, '"');
}

static void spell_parameters(const Preprocessor *pp, Buffer *out, const Macro *macro) {
    buffer_char(out, '(');
    for (uint32_t i = 0; i < macro->parameter_count; i++) {
        buffer_string(out, i ? "," : "");
        if (macro->parameters[i] != pp->va_args)
            pp_spell_name(out, macro->parameters[i]);
    }
    buffer_string(out, macro->is_variadic ? "...)" : ")");
}

static void spell_parts(Buffer *out, const MacroPart *parts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const MacroPart *part = &parts[i];
        buffer_string(out, part->flags & AFTER_PASTE ? " ##" : "");
        buffer_string(out, part->flags & AFTER_SPACE ? " " : "");
        buffer_string(out, part->flags & STRINGIFIED ? "#" : "");
        pp_spell_name(out, part->spelling);
        if (part->kind == PART_OPTIONAL) {
            buffer_char(out, '(');
            spell_parts(out, part + 1, part->number);
            buffer_char(out, ')');
            i += part->number;
        }
    }
}

void pp_spell_definition(Preprocessor *pp, Buffer *out, Definition definition) {
    Macro *macro = definition.macro;
    buffer_string(out, macro ? "#define " : "#undef ");
    pp_spell_name(out, definition.name);
    if (macro) {
        pp_read_definition(pp, macro);
        if (macro->is_function)
            spell_parameters(pp, out, macro);
        buffer_char(out, ' ');
        spell_parts(out, macro->parts, macro->part_count);
    }
    buffer_char(out, '\n');
}

const PpHistory *pp_keep_history(Preprocessor *pp) {
    return pp->history = ARENA_NEW(&pp->arena, PpHistory);
}

void pp_note_definition(Preprocessor *pp, Definition definition, Location location) {
    Buffer line = {0};
    pp_spell_definition(pp, &line, definition);
    const char *start = strchr(buffer_text(&line), ' ') + 1;
    const char *text = arena_string(&pp->arena, start, line.bytes + line.length - 1 - start);
    pp_note_event(pp, (PpEvent){definition.macro ? PP_DEFINED : PP_UNDEFINED, location, text});
    buffer_free(&line);
}
