/* Declaration specifiers (C17 6.7.1 to 6.7.4): from a set of keywords, or a name, to a type. */
#include "check/attribute/attribute.h"
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"
#include "check/warn/warn.h"

enum { SIGNS = KEYWORD_SIGNED | KEYWORD_UNSIGNED };

/* The multisets of C17 6.7.2p2, but for signs and _Complex. */
static TypeKind keyword_kind(uint32_t keywords) {
    switch (keywords) {
    case KEYWORD_VOID: return TYPE_VOID;
    case KEYWORD_BOOL: return TYPE_BOOL;
    case KEYWORD_CHAR: return TYPE_CHAR;
    case KEYWORD_SHORT:
    case KEYWORD_SHORT | KEYWORD_INT: return TYPE_SHORT;
    case 0:
    case KEYWORD_INT: return TYPE_INT;
    case KEYWORD_LONG:
    case KEYWORD_LONG | KEYWORD_INT: return TYPE_LONG;
    case KEYWORD_LONG | KEYWORD_LONG_LONG:
    case KEYWORD_LONG | KEYWORD_LONG_LONG | KEYWORD_INT: return TYPE_LONG_LONG;
    case KEYWORD_INT128: return TYPE_INT128;
    case KEYWORD_FLOAT: return TYPE_FLOAT;
    case KEYWORD_DOUBLE: return TYPE_DOUBLE;
    case KEYWORD_LONG | KEYWORD_DOUBLE: return TYPE_LONG_DOUBLE;
    default: return TYPE_ERROR;
    }
}

/* Of _Float32 and its kin, or of __float128. */
static TypeKind float_n_kind(const Name *keyword) {
    static const char prefix[] = "_Float";
    if (keyword->text[1] == '_')
        return TYPE_FLOAT128;
    return type_kind_of_float_size(keyword->text + strlen(prefix),
                                   keyword->length - strlen(prefix));
}

static TypeKind with_sign(TypeKind kind, uint32_t sign) {
    if (!sign)
        return kind;
    if (sign == SIGNS || !type_kind_takes_sign(kind))
        return TYPE_ERROR;
    return type_kind_of_rank(type_rank(kind), sign == KEYWORD_UNSIGNED);
}

/* The declaration may be NULL if the keywords name no type. */
static const char *keywords_text(Checker *checker, const AstDeclaration *declaration,
                                 uint32_t keywords) {
    const char *text = NULL;
    EACH_BIT (bit, keywords) {
        const char *word = ast_specifier_text(declaration, 1U << bit);
        text = text ? arena_printf(&checker->ast->arena, "%s %s", text, word) : word;
    }
    return text;
}

bool specifiers_infer_type(const Checker *checker, const AstDeclaration *declaration) {
    uint32_t named = declaration->keywords & KEYWORDS_TYPE;
    return named == KEYWORD_AUTO_TYPE ||
           (!named && !declaration->specifier && (declaration->keywords & KEYWORD_AUTO) &&
            checker->language->year >= 2023);
}

/* C23 6.7.3.1p4. */
static Type *bit_precise_type(Checker *checker, const AstDeclaration *declaration) {
    const AstExpr *width =
        constant_require_integer(checker, declaration->precision, "the width of a _BitInt");
    bool is_unsigned = declaration->keywords & KEYWORD_UNSIGNED;
    int least = is_unsigned ? 1 : 2;
    if (is_error(width))
        return basic(checker, TYPE_ERROR);
    if (integer_value(width) >= least && integer_value(width) <= TYPE_WIDEST_BIT_INT)
        return type_bit_precise(&checker->types, (uint32_t)integer_value(width), is_unsigned);
    REPORT(checker, width->location, BIT_INT_WIDTH, least, TYPE_WIDEST_BIT_INT);
    return basic(checker, TYPE_ERROR);
}

static Type *keyword_type(Checker *checker, const AstDeclaration *declaration) {
    uint32_t keywords = declaration->keywords & KEYWORDS_TYPE;
    if (!keywords && checker->language->year >= 1999 && declaration->declarators.first)
        REPORT(checker, declaration->location, IMPLICIT_INT);
    if ((keywords & ~SIGNS) == KEYWORD_BIT_INT && (keywords & SIGNS) != SIGNS)
        return bit_precise_type(checker, declaration);
    if (keywords == KEYWORD_COMPLEX)
        keywords |= KEYWORD_DOUBLE;
    uint32_t naming = keywords & ~(SIGNS | KEYWORD_COMPLEX);
    TypeKind kind =
        with_sign(UNLIKELY(naming == KEYWORD_FLOAT_N) ? float_n_kind(declaration->float_n)
                                                      : keyword_kind(naming),
                  keywords & SIGNS);
    if (!(keywords & KEYWORD_COMPLEX) && kind != TYPE_ERROR)
        return basic(checker, kind);
    if (kind != TYPE_BOOL && type_is_real(basic(checker, kind)))
        return check_complex_type(checker, type_complex(&checker->types, basic(checker, kind)),
                                  declaration->location);
    if (keywords & KEYWORD_UNSUPPORTED)
        REPORT(checker, declaration->location, UNSUPPORTED,
               "an _Imaginary or decimal floating type");
    else
        REPORT(checker, declaration->location, NO_SUCH_TYPE,
               keywords_text(checker, declaration, keywords));
    return basic(checker, TYPE_ERROR);
}

/* The operand is evaluated if its type is variably modified (C23 6.7.3.6p4). */
static Type *check_typeof(Checker *checker, AstSpecifier *specifier) {
    AstExpr *effects = NULL;
    Type *type;
    if (specifier->type_name) {
        type = check_type_name(checker, specifier->type_name, &effects);
    } else {
        AstExpr *operand = specifier->expr = check_unevaluated(checker, specifier->expr);
        if (convert_bit_field_of(operand))
            REPORT(checker, operand->location, MEASURED_BIT_FIELD, "typeof");
        type = operand->type;
        if (type->is_variably_modified)
            effects = convert_to_value(checker, operand);
    }
    if (effects)
        checker->sizes = make_comma(checker, checker->sizes, effects);
    return type;
}

static Type *check_atomic_specifier(Checker *checker, AstSpecifier *specifier) {
    Type *type = check_typeof(checker, specifier);
    if (type->qualifiers)
        REPORT(checker, specifier->location, BAD_QUALIFIER, "_Atomic()",
               check_type_text(checker, type));
    return check_qualified(checker, type, KEYWORD_ATOMIC, specifier->location);
}

static Type *specifier_type(Checker *checker, AstSpecifier *specifier) {
    switch ((AstSpecifierKind)specifier->kind) {
    case SPECIFIER_TYPEDEF_NAME:
        specifier->symbol->is_used = true;
        return specifier->symbol->type ?: basic(checker, TYPE_ERROR);
    case SPECIFIER_STRUCT:
    case SPECIFIER_UNION: return check_record(checker, specifier);
    case SPECIFIER_ENUM: return check_enum(checker, specifier);
    case SPECIFIER_TYPEOF: return check_typeof(checker, specifier);
    case SPECIFIER_TYPEOF_UNQUAL: return check_typeof(checker, specifier)->unqualified;
    case SPECIFIER_ATOMIC: return check_atomic_specifier(checker, specifier);
    }
    internal_error("a specifier of kind %d", specifier->kind);
}

/* C17 6.7.3p2 and p3. */
Type *check_qualifiers(Checker *checker, Type *type, unsigned qualifiers, Location location) {
    unsigned wrong = 0;
    if (type->kind == TYPE_ERROR)
        return type;
    const Type *element = type;
    while (element->kind == TYPE_ARRAY)
        element = element->base;
    if (element->kind != TYPE_POINTER || element->base->kind == TYPE_FUNCTION)
        wrong |= TYPE_RESTRICT;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION || type->is_variable)
        wrong |= TYPE_ATOMIC;
    unsigned all = qualifiers | type->qualifiers;
    if (UNLIKELY(all & TYPE_ADDRESS_SPACE) && (type->kind == TYPE_FUNCTION || (all & TYPE_ATOMIC) ||
                                               !checker->types.target->assembly->spaces.load ||
                                               (all & TYPE_ADDRESS_SPACE) == TYPE_ADDRESS_SPACE))
        wrong |= TYPE_ADDRESS_SPACE | TYPE_ATOMIC;
    if (qualifiers & wrong)
        REPORT(checker, location, BAD_QUALIFIER, keywords_text(checker, NULL, qualifiers & wrong),
               check_type_text(checker, type));
    return type_qualified(&checker->types, type, qualifiers & ~wrong);
}

/* C23 6.7.2p2. */
static bool storage_classes_conflict(const Checker *checker, const AstDeclaration *declaration) {
    uint32_t classes = declaration->keywords & KEYWORDS_STORAGE;
    if ((classes & KEYWORD_AUTO) && specifiers_infer_type(checker, declaration) &&
        !(classes & KEYWORD_TYPEDEF))
        classes &= ~KEYWORD_AUTO;
    if (classes & (KEYWORD_STATIC | KEYWORD_EXTERN) && !(classes & KEYWORD_CONSTEXPR))
        classes &= ~KEYWORD_THREAD_LOCAL;
    if (classes & (KEYWORD_STATIC | KEYWORD_AUTO | KEYWORD_REGISTER))
        classes &= ~KEYWORD_CONSTEXPR;
    return classes & (classes - 1);
}

static void check_keywords(Checker *checker, const AstDeclaration *declaration, uint32_t allowed) {
    uint32_t repeated = declaration->repeated & (KEYWORDS_STORAGE | KEYWORDS_TYPE);
    uint32_t forbidden = declaration->keywords & (KEYWORDS_STORAGE | KEYWORDS_FUNCTION) & ~allowed;
    if (repeated)
        REPORT(checker, declaration->location, REPEATED_KEYWORD,
               keywords_text(checker, declaration, repeated));
    else if (forbidden)
        REPORT(checker, declaration->location, MISPLACED_KEYWORD,
               keywords_text(checker, declaration, forbidden));
    else if (storage_classes_conflict(checker, declaration))
        REPORT(checker, declaration->location, STORAGE_CLASSES_CONFLICT,
               keywords_text(checker, declaration, declaration->keywords & KEYWORDS_STORAGE));
}

/* The typedef in the declaration that an expression has its type from. */
static const Symbol *typedef_of_expression(const AstExpr *expr) {
    if (expr->kind == EXPR_NAME)
        return expr->symbol->written_typedef;
    if (expr->kind == EXPR_MEMBER || expr->kind == EXPR_ARROW)
        return expr->member->written_typedef;
    if (expr->kind == EXPR_CALL)
        return typedef_of_expression(expr->callee);
    bool derives =
        expr->kind == EXPR_DEREFERENCE || expr->kind == EXPR_INDEX || expr->kind == EXPR_ADDRESS;
    return derives ? typedef_of_expression(expr->left) : NULL;
}

/* typeof and _Atomic() pass on the typedef that their operand was written with. */
static const Symbol *typedef_of(const AstSpecifier *specifier) {
    if (!specifier || specifier_has_tag(specifier->kind))
        return NULL;
    if (specifier->kind == SPECIFIER_TYPEDEF_NAME)
        return specifier->symbol;
    return specifier->type_name ? typedef_of(specifier->type_name->specifier)
                                : typedef_of_expression(specifier->expr);
}

static bool names_deprecated_tag(const AstSpecifier *specifier) {
    return specifier && specifier_has_tag(specifier->kind) && specifier->tag->deprecation;
}

Type *check_specifiers(Checker *checker, AstDeclaration *declaration, uint32_t allowed,
                       ParsedAttributes *parsed) {
    if (declaration->repeated || (declaration->keywords & (KEYWORDS_STORAGE | KEYWORDS_FUNCTION)))
        check_keywords(checker, declaration, allowed);
    Type *type = NULL;
    if (declaration->specifier)
        type = specifier_type(checker, declaration->specifier);
    else if (!(allowed & KEYWORD_AUTO_TYPE) || !specifiers_infer_type(checker, declaration))
        type = keyword_type(checker, declaration);
    if (declaration->specifier && declaration->specifier->kind == SPECIFIER_TYPEDEF_NAME)
        parsed->written_typedef = declaration->specifier->symbol;
    if (UNLIKELY(parsed->written_typedef ? parsed->written_typedef->attributes != &no_attributes
                                         : names_deprecated_tag(declaration->specifier)))
        deprecation_check_type(checker, declaration);
    if (declaration->specifier && !parsed->written_typedef)
        parsed->written_typedef = typedef_of(declaration->specifier);
    if (UNLIKELY(checker->minds_iso_c) && type)
        pedantic_check_specifiers(checker, declaration, type);
    if (UNLIKELY(checker->in_nested_function))
        nested_note_type(checker, type);
    if (declaration->attributes)
        attribute_read(checker, declaration->attributes, parsed);
    return type ? check_qualified(checker, type, declaration->keywords, declaration->location)
                : NULL;
}
