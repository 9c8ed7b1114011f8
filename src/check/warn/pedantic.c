/* -pedantic: what GNU C allows and ISO C does not, where it takes types or a second look to tell.
 *
 * The checker reports the plainer cases itself, with check_extension. Keywords and stray
 * punctuation are the parser's, in grammar/errors/extension.c.
 */
#include "check/warn/warn.h"

static void report(Checker *checker, Location location, const char *what) {
    check_extension(checker, location, NO_EDITION, what);
}

/* ---- Expressions ---- */

void pedantic_check_sizeless(Checker *checker, Location location, const char *what,
                             const Type *type) {
    if (checker->wants_warnings && !diag_allows_extension(checker->diag, location))
        REPORT(checker, location, SIZELESS_TYPE, what, check_type_text(checker, type));
}

void pedantic_check_pointers(Checker *checker, Location location, const AstExpr *value,
                             const Type *other) {
    const Type *a = value->type->base, *b = other->base;
    if (!checker->minds_iso_c || convert_is_null_pointer(value) || other->is_nullptr)
        return;
    if ((a->kind == TYPE_VOID && b->kind == TYPE_FUNCTION) ||
        (a->kind == TYPE_FUNCTION && b->kind == TYPE_VOID))
        report(checker, location, "mixing 'void *' and a pointer to a function");
    else if (a->kind == TYPE_ARRAY && b->kind == TYPE_ARRAY && a->qualifiers != b->qualifiers)
        check_extension(checker, location, C23, "mixing pointers to arrays with other qualifiers");
}

/* C17 6.5.8p2. At least one operand is a pointer. */
void pedantic_check_ordering(Checker *checker, const AstExpr *comparison) {
    const Type *left = comparison->left->type, *right = comparison->right->type;
    if (convert_is_null_pointer(comparison->left) || convert_is_null_pointer(comparison->right)) {
        if (left->kind != right->kind)
            report(checker, comparison->location, "an ordered comparison of a pointer with zero");
    } else if (left->kind == right->kind && left->base->kind == TYPE_FUNCTION) {
        report(checker, comparison->location, "an ordered comparison of pointers to functions");
    } else if (left->kind == right->kind && left->base->is_complete != right->base->is_complete) {
        check_extension(checker, comparison->location, C11,
                        "comparing pointers to a complete and an incomplete type");
    }
}

void pedantic_check_decay(Checker *checker, const AstExpr *array) {
    const AstExpr *whole = array;
    while (whole->kind == EXPR_MEMBER)
        whole = whole->left;
    if (array->kind == EXPR_STRING)
        pedantic_check_string(checker, array);
    else if (whole->kind == EXPR_NAME && whole->symbol->is_register)
        report(checker, array->location, "using a 'register' array as a pointer");
    else if (!array->is_lvalue)
        check_extension(checker, array->location, C99, "using an array that is no lvalue");
}

/* C17 6.7.4p3. Whether the body is only an inline definition is known at the end of the unit. */
static void note_static_in_inline(Checker *checker, Location location) {
    const Symbol *function = checker->function ? checker->function->symbol : NULL;
    if (function && function->is_inline_only && !diag_allows_extension(checker->diag, location))
        VECTOR_PUSH(&checker->types.arena, checker->inline_uses, (InlineUse){function, location});
}

void pedantic_check_name(Checker *checker, const AstExpr *name) {
    Symbol *symbol = name->symbol;
    if (symbol->linkage != LINKAGE_INTERNAL)
        return;
    note_static_in_inline(checker, name->location);
    if (symbol->kind == SYMBOL_FUNCTION && !symbol->is_defined && !checker->unevaluated_depth)
        VECTOR_PUSH(&checker->types.arena, checker->promised, symbol);
}

/* C17 5.2.4.1. */
void pedantic_check_string(Checker *checker, const AstExpr *string) {
    bool is_old = checker->language->year < 1999;
    if (string->type->length - 1 > (is_old ? 509 : 4095))
        diag_report_feature(checker->diag, string->location, NO_EDITION, DIAG_OVERLENGTH_STRING,
                            is_old ? "a string of over 509 characters"
                                   : "a string of over 4095 characters");
}

/* ---- Declarations ---- */

void pedantic_check_specifiers(Checker *checker, const AstDeclaration *declaration,
                               const Type *type) {
    uint32_t keywords = declaration->keywords;
    Location location = declaration->location;
    const AstSpecifier *specifier = declaration->specifier;
    if ((declaration->repeated | (keywords & type->qualifiers)) & KEYWORDS_QUALIFIER)
        check_extension(checker, location, C99, "a repeated qualifier");
    if (keywords & KEYWORD_LONG_LONG)
        diag_report_feature(checker->diag, location, C99, DIAG_LONG_LONG, "'long long'");
    if (type->kind == TYPE_FUNCTION && (keywords & KEYWORDS_QUALIFIER))
        report(checker, location, "a qualified function type");
    if ((keywords & KEYWORD_COMPLEX) &&
        !(keywords & (KEYWORD_FLOAT | KEYWORD_DOUBLE | KEYWORD_FLOAT_N)))
        report(checker, location, "'_Complex' without a floating type");
    bool is_predeclared =
        specifier && specifier->kind == SPECIFIER_TYPEDEF_NAME && !specifier->symbol->location;
    const Name *word = is_predeclared ? specifier->name : declaration->float_n;
    if (word && strncmp(word->text, "_Float", strlen("_Float")) == 0)
        check_extension(checker, is_predeclared ? specifier->location : location, NO_EDITION,
                        "this floating type");
    if (!specifier)
        return;
    if (specifier->kind == SPECIFIER_ENUM && specifier->type_name)
        check_extension(checker, specifier->location, C23, "an enum with a fixed type");
    else if (specifier->kind == SPECIFIER_ENUM && !type->is_complete)
        report(checker, specifier->location, "naming an enum before it is defined");
}

static void check_iso_member(Checker *checker, const Member *member, const Type *record) {
    const Type *type = member->type;
    if (member->is_bit_field) {
        if (type->kind != TYPE_BOOL && (type->kind / 2 != TYPE_INT / 2 || type->tag))
            check_extension(checker, member->location, C99, "a bit-field of this type");
    } else if (!member->name) {
        check_extension(checker, member->location, C11, "an anonymous struct or union");
    }
    if (!type->is_complete)
        check_extension(checker, member->location, C99, "a flexible array member");
    else if (record->kind == TYPE_STRUCT && type_is_record(type) &&
             type->record->has_flexible_array)
        report(checker, member->location, "a member that has a flexible array member");
}

void pedantic_check_record(Checker *checker, const AstSpecifier *specifier, const Type *type) {
    bool has_name = false;
    for (uint32_t i = 0; i < type->record->count; i++) {
        const Member *member = &type->record->members[i];
        has_name |= member->name || !member->is_bit_field;
        check_iso_member(checker, member, type);
    }
    if (!has_name)
        report(checker, specifier->location, "a struct or union with no named member");
}

void pedantic_check_declaration(Checker *checker, const AstDeclaration *declaration,
                                const AstDeclarator *declarator, const Type *type) {
    Symbol *symbol = declarator->symbol;
    Location location = declarator->location;
    uint32_t keywords = declaration->keywords;
    if (!keywords && !declaration->specifier)
        report(checker, location, "a declaration with no specifiers");
    if (symbol->kind == SYMBOL_TYPEDEF && symbol->type &&
        !diag_in_system_header(checker->diag, symbol->location))
        check_extension(checker, location, C11, "defining a typedef again");
    if (symbol->kind == SYMBOL_FUNCTION && (keywords & KEYWORD_INLINE) &&
        symbol->linkage == LINKAGE_EXTERNAL && !checker->language->gnu89_inline &&
        !diag_allows_extension(checker->diag, location))
        VECTOR_PUSH(&checker->types.arena, checker->promised, symbol);
    if (symbol->kind != SYMBOL_OBJECT || !(keywords & KEYWORD_STATIC))
        return;
    if (type->kind == TYPE_ARRAY && !type->is_complete && !declarator->value && !symbol->type)
        report(checker, location, "a static array of unknown length");
    if (!(type->qualifiers & TYPE_CONST))
        note_static_in_inline(checker, location);
}

/* ---- Statements ---- */

static bool is_declaration(const AstStmt *statement) {
    return statement->kind == STMT_DECLARATION || statement->kind == STMT_STATIC_ASSERT;
}

void pedantic_check_block(Checker *checker, const AstStmt *block) {
    if (!checker->minds_iso_c)
        return;
    for (const AstStmt *item = block->body; item; item = item->next) {
        const AstStmt *next = item->next;
        if (stmt_is_labelled(item->kind) &&
            (!next || is_declaration(next) ||
             (next->kind == STMT_ATTRIBUTES && item->kind != STMT_LABEL)))
            check_extension(checker, item->location, C23, "a label with no statement after it");
        if (next && is_declaration(next) && !is_declaration(item) && item->kind != STMT_LOCAL_LABEL)
            diag_report_feature(checker->diag, next->location, C99, DIAG_LATE_DECLARATION,
                                "a declaration after a statement");
    }
}

/* ---- The end of the unit (C17 6.7.4p3 and p7, 6.9p3) ---- */

void pedantic_finish(Checker *checker) {
    Diagnostics *diag = checker->diag;
    VECTOR_EACH (use, checker->inline_uses)
        if (use->function->is_inline_only)
            diag_report_extension(diag, use->location, NO_EDITION,
                                  "something static in an inline definition");
    Map reported = {0};
    VECTOR_EACH (entry, checker->promised) {
        Symbol *function = *entry;
        if (function->is_defined || map_get(&reported, (uintptr_t)function) ||
            (function->attributes->flags & (ATTRIBUTE_WEAK_REFERENCE | ATTRIBUTE_GNU_INLINE)))
            continue;
        map_put(&checker->ast->arena, &reported, (uintptr_t)function, function);
        diag_report_extension(diag, function->location, NO_EDITION,
                              "a static or inline function that is never defined");
    }
}
