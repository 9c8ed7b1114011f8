/* The attributes that concern the sanitizers. */
#include "check/attribute/attribute.h"

/* Each argument is a string of names, with commas between. */
void sanitizer_read_list(Checker *checker, const AstAttribute *attribute,
                         ParsedAttributes *parsed) {
    VECTOR_EACH (argument, attribute->arguments) {
        const Name *list = check_string_text(checker, *argument, "a sanitizer");
        for (const char *name = list ? list->text : ""; *name; name += *name == ',') {
            size_t length = strcspn(name, ",");
            Sanitizers named = sanitizers_named(name, length);
            if (!named)
                REPORT(checker, attribute->location, UNKNOWN_ATTRIBUTE,
                       arena_string(&checker->ast->arena, name, length));
            parsed->symbol.no_sanitize |= named == SANITIZE_UNDEFINED ? SANITIZE_BY_UBSAN : named;
            name += length;
        }
    }
}

void sanitizer_read_one(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed) {
    (void)checker;
    const char *name = attribute->name->text;
    parsed->symbol.no_sanitize |= feature_is_word(name, "no_sanitize_thread") ? SANITIZE_THREAD
                                  : feature_is_word(name, "no_sanitize_undefined")
                                      ? SANITIZE_BY_UBSAN
                                      : SANITIZE_ADDRESS;
}

void sanitizer_read_nonnull_result(Checker *checker, const AstAttribute *attribute,
                                   ParsedAttributes *parsed) {
    (void)checker, (void)attribute;
    parsed->symbol.returns_nonnull = true;
}
