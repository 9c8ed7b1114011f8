/* __builtin_has_attribute, which asks whether a declaration or a type has an attribute.
 *
 * The checker forgets the attributes that it ignores, and the arguments of most others. A question
 * about those is refused.
 */
#include "check/attribute/attribute.h"
#include "check/constant/constant.h"

/* What the operand's declaration says, together with what its type does. */
static ParsedAttributes attributes_of(Checker *checker, const AstExpr *operand, const Type *type,
                                      const AstAttribute *question) {
    ParsedAttributes has = {0};
    if (operand && operand->kind == EXPR_NAME)
        has.symbol = *operand->symbol->attributes;
    attribute_gather(checker, operand, type, question->location, &has);
    return has;
}

/* Gives -1 if that is not known. With no argument, any value will do. */
static int answer(Checker *checker, AstAttribute *question, const ParsedAttributes *has,
                  const Type *type) {
    const char *name = question->name->text;
    ParsedAttributes asked = {0};
    if (question->arguments.count || !attribute_takes_arguments(checker, question))
        attribute_read(checker, question, &asked);
    const Attributes *own = &has->symbol, *wanted = &asked.symbol;
    if (feature_is_word(name, "aligned"))
        return own->alignment && (!wanted->alignment || wanted->alignment == own->alignment);
    if (feature_is_word(name, "section"))
        return own->section && (!wanted->section || wanted->section == own->section);
    if (feature_is_word(name, "visibility"))
        return own->visibility && (!wanted->visibility || wanted->visibility == own->visibility);
    if (feature_is_word(name, "vector_size"))
        return type->kind == TYPE_VECTOR && (!asked.vector_size || asked.vector_size == type->size);
    if (feature_is_word(name, "ms_abi"))
        return type->is_microsoft;
    if (wanted->is_nonstring)
        return own->is_nonstring;
    if (wanted->flags && !attribute_takes_arguments(checker, question))
        return (own->flags & wanted->flags) == wanted->flags;
    return -1;
}

AstExpr *attribute_check_query(Checker *checker, AstExpr *expr) {
    AstExpr *sizes, *operand = expr->left ? check_unevaluated(checker, expr->left) : NULL;
    const Type *type = operand ? operand->type : check_type_name(checker, expr->type_name, &sizes);
    AstAttribute *question = expr->attribute;
    if (type->kind == TYPE_ERROR)
        return check_poison(checker, expr);
    int is_there = -1;
    if (question) {
        ParsedAttributes has = attributes_of(checker, operand, type, question);
        is_there = answer(checker, question, &has, type);
    }
    if (is_there < 0)
        return FAIL(checker, expr, UNSUPPORTED, "asking about this attribute");
    return become_integer(expr, basic(checker, TYPE_BOOL), is_there);
}
