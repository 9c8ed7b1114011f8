/* Uses of what is marked `deprecated`, which is a warning, or `unavailable`, which is an error.
 *
 * Either may be used in the declaration or the body of something that has the same mark.
 */
#include "check/attribute/attribute.h"

void deprecation_check(Checker *checker, Location use, AstWord declared, uint32_t flags) {
    uint32_t own = checker->function && checker->function->symbol->attributes
                       ? checker->function->symbol->attributes->flags
                       : 0;
    if (own & ATTRIBUTE_UNAVAILABLE)
        return;
    if (flags & ATTRIBUTE_UNAVAILABLE)
        REPORT(checker, use, UNAVAILABLE, declared.name->text);
    else if (!(own & ATTRIBUTE_DEPRECATED) && diag_is_spelled_at(checker->diag, use, declared.name))
        REPORT(checker, use, DEPRECATED, declared.name->text);
    else
        return;
    REPORT(checker, declared.location, DECLARED_HERE, declared.name->text);
}

static bool has_mark(const AstAttribute *attribute, uint32_t flags) {
    for (; attribute; attribute = attribute->next)
        if (attribute->name &&
            (strstr(attribute->name->text, "unavailable") ||
             (!(flags & ATTRIBUTE_UNAVAILABLE) && strstr(attribute->name->text, "deprecated"))))
            return true;
    return false;
}

void deprecation_check_type(Checker *checker, const AstDeclaration *declaration) {
    const AstSpecifier *specifier = declaration->specifier;
    const AstDeclarator *first = ast_first_declarator(declaration);
    uint32_t flags;
    Location declared;
    if (specifier->kind == SPECIFIER_TYPEDEF_NAME) {
        flags = specifier->symbol->attributes ? specifier->symbol->attributes->flags : 0;
        declared = specifier->symbol->location;
    } else {
        flags = specifier->has_body ? 0 : specifier->tag->deprecation;
        declared = specifier->tag->location;
    }
    if ((flags & ATTRIBUTES_OF_DEPRECATION) && first && !has_mark(declaration->attributes, flags) &&
        !has_mark(first->attributes, flags))
        deprecation_check(checker, specifier->location, (AstWord){specifier->name, declared},
                          flags);
}
