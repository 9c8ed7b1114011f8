/* The builtins that are a few of C's own operators, and so need nothing from the later stages.
 * builtin.c has their rows, and bits.c those that count bits.
 */
#include "check/builtin/builtin.h"
#include "check/builtin/table.h"
#include "check/constant/constant.h"

AstExpr *rewrite_hold(Rewrite *rewrite, AstExpr *value) {
    Leniency leniency =
        rewrite->checker->in_static_initializer ? CONST_OBJECTS_TOO : ONLY_CONSTANTS;
    Constant constant;
    if (constant_reduce_integer(value) ||
        (type_is_wide(value->type) ? wide_is_constant(value, leniency)
                                   : constant_evaluate(value, leniency, &constant)))
        return value;
    AstExpr *saved = make_saved(rewrite->checker, value);
    rewrite->effects = make_comma(rewrite->checker, rewrite->effects, saved);
    return saved->left;
}

static AstExpr *copy_of(const Rewrite *rewrite, const AstExpr *operand) {
    return operand ? arena_copy(&rewrite->checker->ast->arena, operand, sizeof *operand) : NULL;
}

AstExpr *rewrite_convert(const Rewrite *rewrite, const AstExpr *value, Type *type) {
    return convert_exactly(rewrite->checker, copy_of(rewrite, value), type);
}

AstExpr *rewrite_number(const Rewrite *rewrite, Type *type, __int128 value) {
    return rewrite_convert(rewrite,
                           make_integer(rewrite->checker, rewrite->location,
                                        basic(rewrite->checker, TYPE_INT128), value),
                           type);
}

AstExpr *rewrite_operator(const Rewrite *rewrite, AstExprKind kind, const AstExpr *left,
                          const AstExpr *right) {
    Checker *checker = rewrite->checker;
    Type *type = expr_is_comparison(kind) ? basic(checker, TYPE_INT) : left->type->unqualified;
    return constant_fold(checker, make_node(checker, rewrite->location, kind, type,
                                            copy_of(rewrite, left), copy_of(rewrite, right)));
}

AstExpr *rewrite_choice(const Rewrite *rewrite, const AstExpr *test, const AstExpr *if_true,
                        const AstExpr *if_false) {
    AstExpr *choice =
        make_node(rewrite->checker, rewrite->location, EXPR_CONDITIONAL, if_true->type->unqualified,
                  copy_of(rewrite, if_true), copy_of(rewrite, if_false));
    choice->test = copy_of(rewrite, test);
    return constant_fold(rewrite->checker, choice);
}

AstExpr *rewrite_builtin(const Rewrite *rewrite, BuiltinId id, Type *type,
                         const AstExpr *argument) {
    Checker *checker = rewrite->checker;
    AstExpr *call = make_node(checker, rewrite->location, EXPR_BUILTIN, type, NULL, NULL);
    if (argument)
        call->arguments = *ast_push(checker->ast, NULL, copy_of(rewrite, argument));
    return builtin_node(checker, call, id, type);
}

AstExpr *rewrite_finish(const Rewrite *rewrite, const AstExpr *value, Type *type) {
    return make_comma(rewrite->checker, rewrite->effects, rewrite_convert(rewrite, value, type));
}

/* addc and subc. `detail` is the operator. Each of the two steps carries if it wraps around. */
AstExpr *builtin_with_carry(Checker *checker, const Call *call) {
    Rewrite *rewrite = &(Rewrite){checker, call->expr->location, NULL};
    AstExprKind op = call->row->detail;
    AstExpr *pointer = convert_as_assigned(checker, call->arguments[3],
                                           type_pointer(&checker->types, call->result),
                                           &(Purpose){.argument = 4, .callee = call->name});
    if (is_error(pointer))
        return pointer;
    AstExpr *value = rewrite_hold(rewrite, call->arguments[0]);
    AstExpr *carry = rewrite_number(rewrite, basic(checker, TYPE_INT), 0);
    for (uint32_t i = 1; i < 3; i++) {
        AstExpr *next =
            rewrite_hold(rewrite, rewrite_operator(rewrite, op, value, call->arguments[i]));
        carry = rewrite_operator(
            rewrite, EXPR_BIT_OR, carry,
            rewrite_operator(rewrite, op == EXPR_ADD ? EXPR_LESS : EXPR_GREATER, next, value));
        value = next;
    }
    AstExpr *target =
        make_node(checker, rewrite->location, EXPR_DEREFERENCE, call->result, pointer, NULL);
    target->is_lvalue = true;
    rewrite_hold(rewrite, rewrite_operator(rewrite, EXPR_ASSIGN, target,
                                           rewrite_convert(rewrite, carry, call->result)));
    return rewrite_finish(rewrite, value, call->result);
}

/* Unlike `==`, both `<=` and `>=` raise the invalid exception for a quiet NaN. */
AstExpr *builtin_signaling_equality(Checker *checker, const Call *call) {
    if (!builtin_convert_to_common_floating(checker, call))
        return builtin_bad_argument(checker, call->expr, 0, "of a real floating type");
    Rewrite *rewrite = &(Rewrite){checker, call->expr->location, NULL};
    AstExpr *x = rewrite_hold(rewrite, call->arguments[0]);
    AstExpr *y = rewrite_hold(rewrite, call->arguments[1]);
    AstExpr *both =
        rewrite_operator(rewrite, EXPR_BIT_AND, rewrite_operator(rewrite, EXPR_LESS_EQUAL, x, y),
                         rewrite_operator(rewrite, EXPR_GREATER_EQUAL, x, y));
    return rewrite_finish(rewrite, both, both->type);
}

/* lrcc never reassociates floating operations, but may fuse them. A volatile object stops that. */
AstExpr *builtin_association_barrier(Checker *checker, const Call *call) {
    AstExpr *value = call->arguments[0];
    Type *type = value->type->unqualified;
    const Type *element = type_is_real(type) || !type->base ? type : type->base;
    if (is_literal(value) || type->kind == TYPE_POINTER || !type_is_floating(element))
        return value;
    AstExpr *saved = make_saved(checker, value);
    Symbol *temporary = saved->left->symbol;
    saved->left->type = temporary->type = type_qualified(&checker->types, type, TYPE_VOLATILE);
    return make_comma(checker, saved, make_name(checker, value->location, temporary));
}

/* With a barrier there is no speculation, so the second argument is never the result. */
AstExpr *builtin_speculation_safe_value(Checker *checker, const Call *call) {
    Type *type = call->arguments[0]->type->unqualified;
    if (!type_is_integer(type) && type->kind != TYPE_POINTER)
        return builtin_bad_argument(checker, call->expr, 0, "an integer or a pointer");
    Rewrite *rewrite = &(Rewrite){checker, call->expr->location, NULL};
    rewrite->effects = builtin_drop_arguments(checker, call->expr, 1);
    AstExpr *value = rewrite_hold(rewrite, call->arguments[0]);
    rewrite->effects = make_comma(
        checker, rewrite->effects,
        rewrite_builtin(rewrite, BUILTIN_SPECULATION_BARRIER, basic(checker, TYPE_VOID), NULL));
    return rewrite_finish(rewrite, value, type);
}

/* The alignment is in bits. */
AstExpr *builtin_aligned_alloca(Checker *checker, const Call *call) {
    AstExpr *bits = call->arguments[1];
    if (!constant_reduce_integer(bits) || !is_power_of_two(bits->bits[0]) || bits->bits[0] < 8 ||
        bits->bits[0] > INT32_MAX)
        return builtin_bad_argument(checker, call->expr, 1, "a constant power of two, from 8");
    Rewrite *rewrite = &(Rewrite){checker, call->expr->location, NULL};
    rewrite->effects = builtin_drop_arguments(checker, call->expr, 1);
    builtin_note_alloca(checker);
    Type *word = basic(checker, TYPE_UNSIGNED_LONG);
    AstExpr *slack = rewrite_number(rewrite, word, bits->bits[0] / 8 - 1);
    AstExpr *block =
        rewrite_builtin(rewrite, BUILTIN_ALLOCA, call->result,
                        rewrite_operator(rewrite, EXPR_ADD, call->arguments[0], slack));
    AstExpr *last =
        rewrite_operator(rewrite, EXPR_ADD, rewrite_convert(rewrite, block, word), slack);
    AstExpr *mask = rewrite_operator(rewrite, EXPR_COMPLEMENT, slack, NULL);
    return rewrite_finish(rewrite, rewrite_operator(rewrite, EXPR_BIT_AND, last, mask),
                          call->result);
}
