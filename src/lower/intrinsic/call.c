/* A call of an intrinsic, and the function that stands in for one whose address is taken. */
#include "lower/intrinsic/private.h"
#include "lower/symbols.h"

static bool check_features(Lowering *lower, const Intrinsic *intrinsic, const AstExpr *call) {
    CpuFeatures missing = intrinsic->features & ~lower->ir.function->features;
    if (missing && lower->ir.block) {
        const CpuRules *cpu = lower->types->target->cpu;
        const char *name = target_feature_name(cpu, missing);
        diag_report(lower->diag, call->callee->location, DIAG_INTRINSIC_NEEDS_FEATURE,
                    intrinsic->name, cpu->option_prefix, name, name);
    }
    return !missing;
}

/* An operand that is no constant yet may become one by inlining, so the back end judges that. */
static bool check_immediate(Lowering *lower, const Intrinsic *intrinsic, const AstExpr *call,
                            uint32_t index, const IntrinsicImmediate *immediate, IrValue value) {
    const IrInst *inst = &lower->ir.function->insts[value];
    if (!immediate || inst->op != IR_CONSTANT || intrinsic_allows(immediate, inst->bits))
        return true;
    if (lower->ir.block)
        diag_report(lower->diag, call->arguments.items[index]->location, DIAG_BUILTIN_ARGUMENT,
                    index + 1, intrinsic->name, immediate->meaning);
    return false;
}

/* A formula sees one IR value for each vector of a struct. A 128-bit integer is one vector to it.
 */
static bool goes_through_memory(const Lowering *lower, const Type *type) {
    return lower_is_aggregate(lower, type) || lower_is_pair(type);
}

static IrAccess part_at(IrValue address, IntrinsicType type, uint32_t index) {
    return (IrAccess){address, lower_type_of_bytes(type.vector_size),
                      .offset = (int64_t)index * type.vector_size};
}

static void take_apart(Lowering *lower, const AstExpr *argument, IntrinsicType type,
                       IrValue *parts) {
    Value value = lower_value(lower, argument);
    if (lower_is_pair(argument->type))
        value = lower_spill(lower, argument->type, value).at;
    parts[0] = value.first;
    if (type.vector_size && goes_through_memory(lower, argument->type))
        for (uint32_t i = 0; i < intrinsic_part_count(type); i++)
            parts[i] = ir_load(&lower->ir, part_at(value.first, type, i));
}

static Value put_together(Lowering *lower, const Type *result, IntrinsicType type,
                          const IrValue *parts, IrValue destination) {
    if (!goes_through_memory(lower, result))
        return lower_scalar(parts[0]
                                ? operation_convert(lower, parts[0], lower_held_type(lower, result))
                                : IR_NONE);
    Place place =
        destination ? lower_memory_place(result, destination) : lower_temporary(lower, result);
    for (uint32_t i = 0; i < intrinsic_part_count(type); i++) {
        IrAccess access = part_at(place.at.first, type, i);
        ir_store(&lower->ir, access, operation_convert(lower, parts[i], access.type));
    }
    return lower_load(lower, &place);
}

/* Code that cannot be reached may have any fault, as in gcc. */
Value lower_intrinsic_call(Lowering *lower, const Symbol *callee, const AstExpr *call,
                           IrValue destination) {
    const Intrinsic *intrinsic = formula_find_intrinsic(lower, callee->name);
    IrValue arguments[MOST_INTRINSIC_PARAMETERS], results[MOST_INTRINSIC_PARTS];
    bool is_valid = check_features(lower, intrinsic, call);
    uint32_t index = 0;
    INTRINSIC_EACH_PARAMETER (parameter, intrinsic) {
        IrValue *parts = &arguments[parameter - intrinsic->parameters];
        take_apart(lower, call->arguments.items[index], parameter->type, parts);
        is_valid &= check_immediate(lower, intrinsic, call, index++, parameter->immediate, *parts);
    }
    if (!is_valid)
        return call->type->kind == TYPE_VOID
                   ? lower_scalar(IR_NONE)
                   : lower_load(lower, (Place[]){lower_temporary(lower, call->type)});
    formula_apply(lower, intrinsic, arguments, results);
    return put_together(lower, call->type, intrinsic->result, results, destination);
}

static AstExpr *new_expr(Lowering *lower, AstExprKind kind, Type *type, Location location) {
    AstExpr *expr = ARENA_NEW(&lower->arena, AstExpr);
    *expr = (AstExpr){.kind = kind, .type = type, .location = location};
    return expr;
}

static AstExpr *new_name(Lowering *lower, Symbol *symbol) {
    AstExpr *name = new_expr(lower, EXPR_NAME, symbol->type, symbol->location);
    name->symbol = symbol;
    name->is_lvalue = symbol->kind == SYMBOL_OBJECT;
    return name;
}

/* `return intrinsic(parameters);` */
static AstStmt *new_body(Lowering *lower, const AstFunction *function, Symbol *intrinsic) {
    Location location = intrinsic->location;
    AstExpr *call = new_expr(lower, EXPR_CALL, intrinsic->type->base, location);
    call->callee =
        new_expr(lower, EXPR_ADDRESS, type_pointer(lower->types, intrinsic->type), location);
    call->callee->left = new_name(lower, intrinsic);
    VECTOR_EACH (parameter, function->parameters)
        VECTOR_PUSH(&lower->arena, call->arguments, new_name(lower, parameter->symbol));
    AstStmt *body = ARENA_NEW(&lower->arena, AstStmt);
    *body = (AstStmt){.kind = STMT_RETURN, .location = location, .expr = call};
    return body;
}

Global *lower_intrinsic_global(Lowering *lower, Symbol *intrinsic) {
    AstFunction *function = ARENA_NEW(&lower->arena, AstFunction);
    function->symbol = arena_copy(&lower->arena, intrinsic, sizeof *intrinsic);
    function->symbol->linkage = LINKAGE_INTERNAL;
    function->symbol->is_defined = function->symbol->is_inline = true;
    function->features = formula_find_intrinsic(lower, intrinsic->name)->features;
    function->end = intrinsic->location;
    for (uint32_t i = 0; i < intrinsic->type->parameter_count; i++) {
        Symbol *symbol = ARENA_NEW(&lower->arena, Symbol);
        *symbol = (Symbol){.name = name_intern_string(lower->names, "operand"),
                           .location = intrinsic->location,
                           .storage = STORAGE_AUTOMATIC,
                           .is_parameter = true,
                           .type = intrinsic->type->parameters[i],
                           .attributes = intrinsic->attributes};
        VECTOR_PUSH(&lower->arena, function->parameters, (AstParameter){symbol, symbol->type});
    }
    function->body = new_body(lower, function, intrinsic);
    Global *global = intrinsic->lowered = lower_global(lower, function->symbol);
    global->deferred = function;
    return global;
}
