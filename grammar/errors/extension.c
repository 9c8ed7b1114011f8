/* -pedantic, for what leaves no trace in the tree: the spelling of a keyword, or a stray `;`.
 *
 * `__extension__` excuses its operand, whose end is known only once that has been reduced. So these
 * reports wait until the whole external declaration has been parsed.
 */
#include "grammar/errors/private.h"

#include <stdio.h>

void extension_note(Parser *parser, Location location, Edition since, const char *what) {
    if (diag_wants_warnings(parser->input.diag))
        VECTOR_PUSH(NULL, parser->extensions, (Extension){location, since, what});
}

/* The operands of inner ones were reduced first, so this one is the last that is not yet marked. */
void extension_allow(Parser *parser, bool has_look_ahead) {
    if (!diag_wants_warnings(parser->input.diag))
        return;
    Location last = NO_LOCATION;
    for (uint32_t i = parser->next - has_look_ahead; i-- > parser->first;) {
        Token *token = &parser->tokens.items[i];
        last = MAX(last, token->location);
        if (token->spelling->keyword == TERMINAL_EXTENSION && !(token->flags & HAS_OPERAND)) {
            token->flags |= HAS_OPERAND;
            diag_allow_extensions(parser->input.diag, token->location, last);
            return;
        }
    }
}

/* GNU C's own spellings, such as `__alignof__` and `__thread`, say what they are, and pass. */
static void report_reserved_word(Diagnostics *diag, Token token) {
    static const struct {
        char text[20];
        Edition since;
    } words[] = {{"_Bool", C99},
                 {"_Complex", C99},
                 {"__complex__", C99},
                 {"__func__", C99},
                 {"_Alignas", C11},
                 {"_Alignof", C11},
                 {"_Atomic", C11},
                 {"_Generic", C11},
                 {"_Noreturn", C11},
                 {"_Static_assert", C11},
                 {"_Thread_local", C11},
                 {"_BitInt", C23},
                 {"__int128", NO_EDITION},
                 {"__label__", NO_EDITION},
                 {"__FUNCTION__", NO_EDITION},
                 {"__PRETTY_FUNCTION__", NO_EDITION}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(words[i].text, token.spelling->text) != 0)
            continue;
        char quoted[sizeof words[i].text + 2];
        snprintf(quoted, sizeof quoted, "'%s'", words[i].text);
        diag_report_extension(diag, token.location, words[i].since, quoted);
    }
}

static void report_tokens(Parser *parser) {
    Diagnostics *diag = parser->input.diag;
    const Token *first = parser->tokens.items + parser->first;
    for (const Token *token = first; token < parser->tokens.items + parser->next; token++) {
        int keyword = token->spelling->keyword;
        if (keyword && token->spelling->text[0] == '_')
            report_reserved_word(diag, *token);
        else if (token > first && token->kind == TOKEN_LEFT_BRACKET &&
                 token[-1].kind == token->kind)
            diag_report_extension(diag, token[-1].location, C23, "attributes in '[[ ]]'");
    }
}

void extension_report(Parser *parser) {
    Diagnostics *diag = parser->input.diag;
    if (diag_is_on(diag, DIAG_NOT_ISO_C) && !diag_in_system_header(diag, parser->token.location))
        report_tokens(parser);
    VECTOR_EACH (noted, parser->extensions)
        diag_report_extension(diag, noted->location, noted->since, noted->what);
    parser->extensions.count = 0;
}
