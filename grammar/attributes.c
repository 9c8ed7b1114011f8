/* Takes the arguments of unknown attributes out of the tokens that follow a `[[`.
 *
 * They may be any tokens with balanced brackets (C23 6.7.13.2), as in `[[acme::range(1 .. 9)]]`.
 * Such an attribute is ignored, so the grammar need not have a rule that names every token.
 */
#include "grammar/parser.h"

#include <stdio.h>

/* `__packed__` is another way to write `packed`. */
static const char *bare_name(char *bare, size_t size, const Name *name) {
    bool is_wrapped = name->length > 4 && strncmp(name->text, "__", 2) == 0 &&
                      strcmp(name->text + name->length - 2, "__") == 0;
    snprintf(bare, size, "%.*s", (int)name->length - (is_wrapped ? 4 : 0),
             name->text + (is_wrapped ? 2 : 0));
    return bare;
}

/* For the attribute whose name is at `name`, and which starts at `first`. */
static bool is_known(Parser *parser, uint32_t first, uint32_t name) {
    char bare[64];
    const Token *tokens = parser->tokens.items;
    if (first != name && strcmp(bare_name(bare, sizeof bare, tokens[first].spelling), "gnu") != 0)
        return false;
    return feature_treatment(FEATURE_ATTRIBUTE,
                             bare_name(bare, sizeof bare, tokens[name].spelling));
}

static TokenKind closer_of(TokenKind kind) {
    return kind == TOKEN_LEFT_PAREN     ? TOKEN_RIGHT_PAREN
           : kind == TOKEN_LEFT_BRACKET ? TOKEN_RIGHT_BRACKET
           : kind == TOKEN_LEFT_BRACE   ? TOKEN_RIGHT_BRACE
                                        : TOKEN_END;
}

static bool is_closer(TokenKind kind) {
    return kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE;
}

/* The index after the bracket that closes the one at `index`, or 0 if they do not balance. */
static uint32_t end_of_brackets(Parser *parser, uint32_t index) {
    VECTOR(TokenKind) awaited = {0};
    bool is_balanced = true;
    do {
        TokenKind kind = feed_look(parser, index++).kind;
        if (closer_of(kind) != TOKEN_END)
            VECTOR_PUSH(NULL, awaited, closer_of(kind));
        else if (is_closer(kind) || kind == TOKEN_END)
            is_balanced = VECTOR_POP(awaited) == kind;
    } while (awaited.count && is_balanced);
    free(awaited.items);
    return is_balanced ? index : 0;
}

void attributes_drop_unknown_arguments(Parser *parser) {
    for (uint32_t first = parser->next, at = first;; at++) {
        TokenKind kind = feed_look(parser, at).kind;
        if (kind == TOKEN_COMMA) {
            first = at + 1;
        } else if (kind == TOKEN_LEFT_PAREN && at > first) {
            uint32_t end = end_of_brackets(parser, at);
            if (!end)
                return;
            if (is_known(parser, first, at - 1))
                at = end;
            else
                feed_splice(parser, at, end - at, NULL, 0);
            at--;
        } else if (kind != TOKEN_NAME && kind != TOKEN_COLON && kind != TOKEN_COLON_COLON) {
            return;
        }
    }
}
