/* --emit=tokens: what the parser is fed, after macros have been replaced. */
#include "view/private.h"

const char *tokens_kind_name(Token token) {
    switch (token.kind) {
    case TOKEN_END: return "end";
    case TOKEN_NAME: return token.spelling->keyword ? "keyword" : "identifier";
    case TOKEN_NUMBER: return "number";
    case TOKEN_CHARACTER: return "character";
    case TOKEN_STRING: return "string";
    default: return "punctuator";
    }
}

void tokens_add(View *view, Token token) {
    Buffer *out = &view->items;
    if (view->options.format == VIEW_JSON) {
        json_open(out, NULL, '{');
        json_text(out, "kind", tokens_kind_name(token));
        json_bytes(out, "lexeme", token.spelling->text, token.spelling->length);
        json_place(view, out, token.location);
        buffer_char(out, '}');
        return;
    }
    Position position = diag_position(view->diag, token.location);
    buffer_printf(out, "%s:%u:%u\t%-10s\t", position.file, position.line, position.column,
                  tokens_kind_name(token));
    buffer_append(out, token.spelling->text, token.spelling->length);
    buffer_char(out, '\n');
}

void view_take_tokens(View *view, Preprocessor *pp) {
    for (Token token; (token = pp_next(pp)).kind != TOKEN_END;)
        if (view_shows_place(view, token.location))
            tokens_add(view, token);
}
