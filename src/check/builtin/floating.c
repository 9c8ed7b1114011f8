/* The builtins behind the macros of <math.h> and <complex.h>. builtin.c has their rows. */
#include "check/builtin/builtin.h"
#include "check/builtin/table.h"
#include "check/constant/constant.h"

AstExpr *builtin_infinity(Checker *checker, const Call *call) {
    (void)checker;
    return become_constant(call->expr, call->result,
                           (Scalar){.floating = float_infinity(type_format(call->result))});
}

/* The string gives the low bits. `detail` says whether the NaN is signaling. */
AstExpr *builtin_nan(Checker *checker, const Call *call) {
    Constant text;
    if (!constant_evaluate(call->arguments[0], ONLY_CONSTANTS, &text) || !text.base ||
        text.base->kind != EXPR_STRING)
        return builtin_bad_argument(checker, call->expr, 0, "a string literal");
    FloatBits payload = strtoull(text.base->string->bytes, NULL, 0);
    Scalar nan = {.floating = float_nan(type_format(call->result), payload, call->row->detail)};
    return become_constant(call->expr, call->result, nan);
}

AstExpr *builtin_classification(Checker *checker, const Call *call) {
    uint32_t last = call->expr->arguments.count - 1;
    for (uint32_t i = 0; i < last; i++) {
        if (!constant_reduce_integer(call->arguments[i]))
            return builtin_bad_argument(checker, call->expr, i, "an integer constant");
        call->arguments[i] = convert(checker, call->arguments[i], basic(checker, TYPE_INT));
    }
    if (!type_is_floating(call->arguments[last]->type))
        return builtin_bad_argument(checker, call->expr, last, "of a real floating type");
    return builtin_node(checker, call->expr, call->row->detail, basic(checker, TYPE_INT));
}

AstExpr *builtin_isinf(Checker *checker, const Call *call) {
    AstExpr *zero = make_integer(checker, call->expr->location, basic(checker, TYPE_INT), 0);
    return check_expr(checker, ast_binary(checker->ast, zero->location, EXPR_NOT_EQUAL,
                                          builtin_classification(checker, call), zero));
}

bool builtin_convert_to_common_floating(Checker *checker, const Call *call) {
    AstExpr **arguments = call->arguments;
    if (!type_is_real(arguments[0]->type) || !type_is_real(arguments[1]->type))
        return false;
    TypeKind common =
        MAX(excess_value(arguments[0])->type->kind, excess_value(arguments[1])->type->kind);
    Type *type = basic(checker, common);
    arguments[0] = convert(checker, arguments[0], type);
    arguments[1] = convert(checker, arguments[1], type);
    return type_is_floating(type);
}

AstExpr *builtin_quiet_comparison(Checker *checker, const Call *call) {
    if (!builtin_convert_to_common_floating(checker, call))
        return builtin_bad_argument(checker, call->expr, 0, "of a real floating type");
    return builtin_node(checker, call->expr, call->row->detail, basic(checker, TYPE_INT));
}

AstExpr *builtin_complex(Checker *checker, const Call *call) {
    Type *type = call->arguments[0]->type;
    if (!type_is_floating(type) || type->kind != call->arguments[1]->type->kind)
        return builtin_bad_argument(checker, call->expr, 1,
                                    "of the same real floating type as the first");
    return builtin_node(checker, call->expr, BUILTIN_COMPLEX, type_complex(&checker->types, type));
}

/* creal, cimag and conj. `detail` is the operator. */
AstExpr *builtin_complex_operator(Checker *checker, const Call *call) {
    AstExpr *operation =
        ast_unary(checker->ast, call->expr->location, call->row->detail, call->arguments[0]);
    return convert_exactly(checker, check_expr(checker, operation), call->result);
}
