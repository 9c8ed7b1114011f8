/* --emit=tokens: what the parser is fed, after macros have been replaced. */
#include "view/view.h"

/* To the preprocessor a keyword is a name like any other. */
static const char *kind_name(TokenKind kind) {
    static const char *const names[] = {[TOKEN_NAME] = "name",
                                        [TOKEN_NUMBER] = "number",
                                        [TOKEN_CHARACTER] = "character",
                                        [TOKEN_STRING] = "string"};
    return kind <= TOKEN_STRING ? names[kind] : "punctuator";
}

void view_tokens(View *view, Preprocessor *pp) {
    for (Token token; (token = pp_next(pp)).kind != TOKEN_END;) {
        if (!view->options.with_headers && diag_in_system_header(view->diag, token.location))
            continue;
        Position position = diag_position(view->diag, token.location);
        buffer_printf(view->out, "%s:%u:%u\t%-10s\t", position.file, position.line, position.column,
                      kind_name(token.kind));
        buffer_append(view->out, token.spelling->text, token.spelling->length);
        buffer_char(view->out, '\n');
    }
}
