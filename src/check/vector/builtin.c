/* __builtin_shuffle, __builtin_shufflevector and __builtin_convertvector. */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/vector/vector.h"

enum { LARGEST_CONSTANT_MASK = 256 };

static bool is_vector(const AstExpr *value) {
    return value->type->kind == TYPE_VECTOR;
}

/* A constant mask becomes a list of indexes, as if __builtin_shufflevector had been called. */
static bool spell_out_mask(Checker *checker, AstExpr *call) {
    const AstExpr *mask = VECTOR_LAST(call->arguments);
    const Type *type = mask->type;
    uint8_t bytes[LARGEST_CONSTANT_MASK];
    if (type->size > sizeof bytes || !constant_evaluate_vector(mask, CONST_OBJECTS_TOO, bytes))
        return false;
    uint64_t choices = --call->arguments.count * type->length;
    for (uint64_t i = 0; i < type->length; i++)
        ast_push(checker->ast, &call->arguments,
                 make_integer(checker, mask->location, basic(checker, TYPE_INT),
                              constant_lane(type, bytes, i).integer & (choices - 1)));
    return true;
}

AstExpr *vector_check_shuffle(Checker *checker, AstExpr *call) {
    AstExpr **arguments = call->arguments.items;
    uint32_t last = call->arguments.count - 1;
    Type *type = arguments[0]->type->unqualified;
    const Type *mask = arguments[last]->type;
    if (!is_vector(arguments[0]))
        return builtin_bad_argument(checker, call, 0, "a vector");
    if (last == 2 && !type_same_record(type, arguments[1]->type))
        return builtin_bad_argument(checker, call, 1, "a vector of the first one's type");
    if (mask->kind != TYPE_VECTOR || !type_is_integer(mask->base) || mask->size != type->size ||
        mask->length != type->length)
        return builtin_bad_argument(checker, call, last,
                                    "a vector of integers, as many and as wide as the first one's");
    BuiltinId id = spell_out_mask(checker, call) ? BUILTIN_CONSTANT_SHUFFLE : BUILTIN_SHUFFLE;
    return builtin_node(checker, call, id, type);
}

AstExpr *vector_check_shufflevector(Checker *checker, AstExpr *call) {
    AstExpr **arguments = call->arguments.items;
    if (!is_vector(arguments[0]))
        return builtin_bad_argument(checker, call, 0, "a vector");
    Type *element = arguments[0]->type->base;
    if (!is_vector(arguments[1]) || !type_compatible(element, arguments[1]->type->base))
        return builtin_bad_argument(checker, call, 1, "a vector of the first one's elements");
    uint64_t choices = arguments[0]->type->length + arguments[1]->type->length;
    for (uint32_t i = 2; i < call->arguments.count; i++)
        if (!constant_reduce_integer(arguments[i]) || integer_value(arguments[i]) < -1 ||
            integer_value(arguments[i]) >= choices)
            return builtin_bad_argument(
                checker, call, i,
                arena_printf(&checker->ast->arena, "a constant from -1 to %ju", choices - 1));
    uint32_t length = call->arguments.count - 2;
    if (!is_power_of_two(length))
        return FAIL(checker, call, SHUFFLE_LENGTH, length);
    return builtin_node(checker, call, BUILTIN_CONSTANT_SHUFFLE,
                        type_vector(&checker->types, element, length * element->size));
}

AstExpr *vector_check_conversion(Checker *checker, AstExpr *expr) {
    AstExpr *sizes, *value = check_value(checker, expr->left);
    Type *type = check_type_name(checker, expr->type_name, &sizes)->unqualified;
    if (is_error(value) || type->kind == TYPE_ERROR)
        return check_poison(checker, expr);
    if (!is_vector(value))
        return FAIL(checker, value, BUILTIN_ARGUMENT, 1, "__builtin_convertvector", "a vector");
    if (type->kind != TYPE_VECTOR || type->length != value->type->length)
        return FAIL(checker, expr, BUILTIN_ARGUMENT, 2, "__builtin_convertvector",
                    "a vector type with as many elements as the first has");
    expr->arguments = *ast_push(checker->ast, NULL, value);
    return builtin_node(checker, expr, BUILTIN_CONVERT_VECTOR, type);
}
