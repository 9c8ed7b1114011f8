/* `__builtin_add_overflow` and its kin. builtin.c has their rows. */
#include "check/builtin/builtin.h"
#include "check/builtin/table.h"
#include "check/constant/constant.h"

static bool is_plain_integer(const Type *type) {
    return type_is_integer(type) && type->kind != TYPE_BOOL && !type->tag;
}

AstExpr *builtin_overflow(Checker *checker, const Call *call) {
    for (uint32_t i = 0; i < 2; i++) {
        if (!type_is_integer(call->arguments[i]->type))
            return builtin_bad_argument(checker, call->expr, i, "an integer");
        call->arguments[i] = convert_promote(checker, call->arguments[i]);
    }
    const Type *pointer = call->arguments[2]->type;
    if (pointer->kind != TYPE_POINTER || !is_plain_integer(pointer->base) ||
        (pointer->base->qualifiers & TYPE_CONST))
        return builtin_bad_argument(checker, call->expr, 2,
                                    "a pointer to an integer that can be assigned");
    return builtin_node(checker, call->expr, call->row->detail, basic(checker, TYPE_BOOL));
}

/* As `__builtin_smull_overflow`, whose signature gives the one type of all three. */
AstExpr *builtin_typed_overflow(Checker *checker, const Call *call) {
    Type *pointer = type_pointer(&checker->types, basic(checker, call->arguments[0]->type->kind));
    call->arguments[2] =
        convert_exactly(checker,
                        convert_as_assigned(checker, call->arguments[2], pointer,
                                            &(Purpose){.argument = 3, .callee = call->name}),
                        pointer);
    return is_error(call->arguments[2]) ? call->arguments[2] : builtin_overflow(checker, call);
}

/* Gives false unless both operands are integer constants. */
static bool fold_overflow(Checker *checker, const Call *call, const Type *type, bool *overflows) {
    Arena *arena = &checker->ast->arena;
    BigInt operands[2];
    for (uint32_t i = 0; i < COUNT_OF(operands); i++)
        if (!type_is_integer(call->arguments[i]->type) ||
            !wide_evaluate(arena, call->arguments[i], ONLY_CONSTANTS, &operands[i]))
            return false;
    if (call->row->detail == BUILTIN_SUB_OVERFLOW)
        operands[1] = big_negate(arena, operands[1]);
    BigInt exact = (call->row->detail == BUILTIN_MUL_OVERFLOW ? big_multiply : big_add)(
        arena, operands[0], operands[1]);
    *overflows = big_compare(exact, big_wrap(arena, exact, type_width(type), type->is_unsigned));
    return true;
}

/* The third argument only gives a type, or a bit-field's width. */
AstExpr *builtin_overflow_p(Checker *checker, const Call *call) {
    AstExpr **arguments = call->arguments, *example = arguments[2];
    Type *type = example->type->unqualified;
    if (!is_plain_integer(type))
        return builtin_bad_argument(checker, call->expr, 2, "an integer");
    const Member *field = convert_bit_field_of(example);
    if (field)
        type = type_bit_precise(&checker->types, field->bit_width, type->is_unsigned);
    bool overflows;
    if (fold_overflow(checker, call, type, &overflows))
        return make_comma(checker, is_literal(example) ? NULL : example,
                          become_integer(call->expr, basic(checker, TYPE_BOOL), overflows));
    AstExpr *result =
        make_name(checker, example->location, make_temporary(checker, example->location, type));
    arguments[2] =
        check_expr(checker, ast_unary(checker->ast, example->location, EXPR_ADDRESS, result));
    return make_comma(checker, example, builtin_overflow(checker, call));
}
