/* A call of an intrinsic, and the function that stands in for one whose address is taken. */
#include "lower/intrinsic/private.h"
#include "lower/symbols.h"

static bool check_features(Lowering *lower, const Intrinsic *intrinsic, const AstExpr *call) {
    CpuFeatures missing = intrinsic->features & ~lower->ir.function->features;
    if (missing && lower->ir.block) {
        const char *name = target_feature_name(lower->types->target->cpu, missing);
        diag_report(lower->diag, call->callee->location, DIAG_INTRINSIC_NEEDS_FEATURE,
                    intrinsic->name, name, name);
    }
    return !missing;
}

/* An operand that is no constant yet may become one by inlining, so the back end judges that. */
static bool check_immediate(Lowering *lower, const Intrinsic *intrinsic, const AstExpr *call,
                            uint32_t index, IrValue value) {
    const IntrinsicImmediate *immediate = intrinsic->parameters[index].immediate;
    const IrInst *inst = &lower->ir.function->insts[value];
    if (!immediate || inst->op != IR_CONSTANT || intrinsic_allows(immediate, inst->bits))
        return true;
    if (lower->ir.block)
        diag_report(lower->diag, call->arguments.items[index]->location, DIAG_BUILTIN_ARGUMENT,
                    index + 1, intrinsic->name, immediate->meaning);
    return false;
}

/* Code that cannot be reached may have any fault, as in gcc. */
Value lower_intrinsic_call(Lowering *lower, const Symbol *callee, const AstExpr *call) {
    const Intrinsic *intrinsic = formula_find_intrinsic(lower, callee->name);
    IrValue arguments[MOST_INTRINSIC_PARAMETERS];
    bool is_valid = check_features(lower, intrinsic, call);
    for (uint32_t i = 0; i < intrinsic->parameter_count; i++) {
        arguments[i] = lower_value(lower, call->arguments.items[i]).first;
        is_valid &= check_immediate(lower, intrinsic, call, i, arguments[i]);
    }
    if (!is_valid)
        return call->type->kind == TYPE_VOID
                   ? lower_scalar(IR_NONE)
                   : lower_load(lower, (Place[]){lower_temporary(lower, call->type)});
    IrValue result = formula_apply(lower, intrinsic, arguments);
    return lower_scalar(
        result ? operation_convert(lower, result, lower_held_type(lower, call->type)) : IR_NONE);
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
