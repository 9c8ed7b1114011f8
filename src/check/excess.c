/* Excess precision (C23 5.2.5.3.3, H.3): constants and operations of type _Float16 are worked out
 * in float. Only an assignment, a cast, an argument or a `return` rounds them.
 *
 * So `a * b` becomes a product of floats under a CONVERT to _Float16, which gives it its type. That
 * node is marked `has_excess`, and whatever would convert it again takes the product instead.
 */
#include "check/checker.h"

Type *excess_type_of_half(Checker *checker, Type *half) {
    if (checker->language->no_excess_precision)
        return half;
    Type *real = basic(checker, TYPE_FLOAT);
    return half->kind == TYPE_COMPLEX ? type_complex(&checker->types, real) : real;
}

AstExpr *excess_keep(Checker *checker, AstExpr *value, Type *half) {
    if (type_is_half(value->type))
        return value;
    AstExpr *rounded =
        make_node(checker, value->location, EXPR_CONVERT, half->unqualified, value, NULL);
    rounded->has_excess = true;
    return rounded;
}
