/* Lvalues: finding the object that an expression designates, and reading and writing it.
 *
 * A Place keeps its constant offset apart from its address, so `p->a.b[2]` costs no instruction
 * until it is used, and then one.
 */
#include "lower/atomic/atomic.h"
#include "lower/debug.h"
#include "lower/gnu/gnu.h"
#include "lower/sanitize/sanitize.h"
#include "lower/symbols.h"
#include "lower/vector/vector.h"
#include "lower/wide/wide.h"

static void add_offset(Place *place, uint64_t offset) {
    place->offset = (int64_t)((uint64_t)place->offset + offset);
}

IrValue lower_address(Lowering *lower, const Place *place) {
    if (place->offset == 0)
        return place->at.first;
    return ir_step_address(&lower->ir, IR_ADD, place->at.first,
                           lower_constant(lower, IR_I64, place->offset));
}

/* ---- Finding. Each of these fills in or adjusts a Place that starts as zeros. ---- */

static void find_place(Lowering *lower, const AstExpr *expr, Place *place);

static void find_static(Lowering *lower, const AstExpr *expr, Place *place) {
    IrSymbol *symbol = lower_static_base(lower, expr);
    place->at.first = ir_symbol_address(lower->ir.function, symbol, 0);
    if (symbol->is_thread_local)
        place->at.first = lower_emit(lower, IR_THREAD_ADDRESS, IR_I64, place->at.first);
}

static void find_named(Lowering *lower, const AstExpr *expr, Place *place) {
    Symbol *symbol = expr->symbol;
    if (symbol->kind == SYMBOL_OBJECT && symbol->storage == STORAGE_AUTOMATIC) {
        const Place *local = lower_local(lower, symbol);
        *place = local->holds_address ? (Place){.at = lower_load(lower, local)} : *local;
    } else if (UNLIKELY(check_is_global_register(symbol))) {
        *place = lower_register_place(lower, symbol);
    } else if (UNLIKELY(symbol->is_nested)) {
        place->at.first = lower_nested_address(lower, expr);
    } else {
        find_static(lower, expr, place);
    }
}

static void find_literal(Lowering *lower, const AstExpr *expr, Place *place) {
    const AstLiteral *literal = expr->literal;
    if (literal->symbol->storage != STORAGE_AUTOMATIC) {
        find_static(lower, expr, place);
        return;
    }
    *place = *lower_allocate(lower, literal->symbol);
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_variable(lower, literal->symbol);
    lower_initialize(lower, literal->symbol, literal->initializer);
}

static void find_element(Lowering *lower, const AstExpr *sum, Place *place);

/* What a pointer points to. Seeing through `&` and `+` keeps offsets, and knowledge of unions. */
static void find_pointee(Lowering *lower, const AstExpr *pointer, Place *place) {
    if (pointer->kind == EXPR_POINTER_ADD) {
        Location outer = lower_enter(lower, pointer);
        find_element(lower, pointer, place);
        lower->ir.location = outer;
    } else if (pointer->kind == EXPR_ADDRESS) {
        find_place(lower, pointer->left, place);
        place->member = NULL;
    } else {
        place->at = lower_value(lower, pointer);
    }
}

/* For an INDEX or a POINTER_ADD. */
static void find_element(Lowering *lower, const AstExpr *sum, Place *place) {
    const AstExpr *pointer = sum->left, *index = sum->right;
    if (UNLIKELY(check_is_lanes_of_vector(pointer)))
        lower_find_lanes(lower, pointer->left, index, place);
    else
        find_pointee(lower, pointer, place);
    const Type *element = pointer->type->base;
    bool is_fixed = index->kind == EXPR_INTEGER && !element->is_variable;
    IrValue count = is_fixed ? IR_NONE : lower_value(lower, index).first;
    if (UNLIKELY(lower->function.sanitizers) && sum->kind == EXPR_INDEX)
        sanitize_index(lower, sum, place, count ?: lower_value(lower, index).first);
    if (is_fixed)
        add_offset(place, index->bits[0] * element->size);
    else
        place->at.first = ir_step_address(&lower->ir, IR_ADD, place->at.first,
                                          lower_scale(lower, element, count));
}

static Value detach_array(Lowering *lower, const Type *type, const Place *place) {
    return lower_detach(lower, type, lower_scalar(lower_address(lower, place)));
}

static void find_member(Lowering *lower, const AstExpr *expr, Place *place) {
    bool is_arrow = expr->kind == EXPR_ARROW;
    const Type *record = is_arrow ? expr->left->type->base : expr->left->type;
    (is_arrow ? find_pointee : find_place)(lower, expr->left, place);
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_member(lower, expr, place);
    add_offset(place, expr->member->offset);
    if (UNLIKELY(expr->member->offset_variable))
        lower_variable_offset(lower, expr->member, place);
    if (UNLIKELY(!expr->is_lvalue) && expr->type->kind == TYPE_ARRAY) /* C17 6.2.4p8 */
        *place = (Place){.at = detach_array(lower, expr->type, place), .may_alias = true};
    place->member = expr->member;
    place->has_container = expr->member->is_bit_field &&
                           lower->types->target->has_whole_containers &&
                           lower_has_container(record, expr->member);
    if (lower->options.debug_level)
        lower_debug_use_type(lower, record);
    place->may_alias |= record->kind == TYPE_UNION || record->may_alias;
}

static void find_complex_part(Lowering *lower, const AstExpr *expr, Place *place) {
    find_place(lower, expr->left, place);
    bool is_imaginary = expr->kind == EXPR_IMAGINARY;
    if (place->is_variable)
        place->at = lower_scalar(is_imaginary ? place->at.second : place->at.first);
    else if (is_imaginary)
        add_offset(place, expr->type->size);
    place->member = NULL;
}

static void find_place(Lowering *lower, const AstExpr *expr, Place *place) {
    Location outer = lower_enter(lower, expr);
    switch ((AstExprKind)expr->kind) {
    case EXPR_NAME: find_named(lower, expr, place); break;
    case EXPR_STRING: find_static(lower, expr, place); break;
    case EXPR_COMPOUND_LITERAL: find_literal(lower, expr, place); break;
    case EXPR_DEREFERENCE: find_pointee(lower, expr->left, place); break;
    case EXPR_INDEX: find_element(lower, expr, place); break;
    case EXPR_MEMBER:
    case EXPR_ARROW: find_member(lower, expr, place); break;
    case EXPR_REAL:
    case EXPR_IMAGINARY:
        find_complex_part(lower, expr, place);
        break;
        /* One of these that comes here gives a struct or union, and so its address. */
    case EXPRS_NEVER_LVALUE: place->at = lower_value(lower, expr); break;
    }
    lower->ir.location = outer;
}

void lower_find(Lowering *lower, const AstExpr *expr, Place *place) {
    *place = (Place){0};
    find_place(lower, expr, place);
    place->type = expr->type;
    place->qualifiers = expr->type->qualifiers;
}

/* ---- Reading and writing ---- */

static uint16_t alias_of(const Place *place) {
    static const uint8_t classes[TYPE_VECTOR + 1] = {
        [TYPE_SHORT] = IR_ALIAS_SHORT,     [TYPE_UNSIGNED_SHORT] = IR_ALIAS_SHORT,
        [TYPE_INT] = IR_ALIAS_INT,         [TYPE_UNSIGNED_INT] = IR_ALIAS_INT,
        [TYPE_LONG] = IR_ALIAS_LONG,       [TYPE_UNSIGNED_LONG] = IR_ALIAS_LONG,
        [TYPE_LONG_LONG] = IR_ALIAS_LONG,  [TYPE_UNSIGNED_LONG_LONG] = IR_ALIAS_LONG,
        [TYPE_INT128] = IR_ALIAS_LONG,     [TYPE_UNSIGNED_INT128] = IR_ALIAS_LONG,
        [TYPE_FLOAT] = IR_ALIAS_FLOAT,     [TYPE_DOUBLE] = IR_ALIAS_DOUBLE,
        [TYPE_FLOAT32] = IR_ALIAS_FLOAT,   [TYPE_FLOAT64] = IR_ALIAS_DOUBLE,
        [TYPE_FLOAT32X] = IR_ALIAS_DOUBLE, [TYPE_POINTER] = IR_ALIAS_POINTER};
    IrAliasClass class = classes[place->type->kind];
    if (class == IR_ALIAS_ANY || place->may_alias || place->type->may_alias ||
        lower_is_bit_field(place))
        return IR_ALIAS_ANY;
    return place->member ? ir_member_alias(class, place->member->offset) : class;
}

IrAccess lower_access(const Place *place, IrType type, int64_t offset) {
    return (IrAccess){.base = place->at.first,
                      .type = type,
                      .offset = (int64_t)((uint64_t)place->offset + offset),
                      .alias = alias_of(place),
                      .is_volatile = place->qualifiers & TYPE_VOLATILE};
}

void lower_copy_memory(Lowering *lower, IrValue to, IrValue from, uint64_t size, bool is_volatile) {
    if (size > 0)
        ir_emit(&lower->ir,
                (IrInst){.op = IR_COPY_MEMORY,
                         .flags = is_volatile ? IR_VOLATILE : 0,
                         .operands = {to, from, lower_constant(lower, IR_I64, (int64_t)size)}});
}

void lower_zero_memory(Lowering *lower, IrValue address, uint64_t size, bool is_volatile) {
    if (size > 0)
        ir_emit(&lower->ir,
                (IrInst){.op = IR_ZERO_MEMORY,
                         .flags = is_volatile ? IR_VOLATILE : 0,
                         .operands = {address, lower_constant(lower, IR_I64, (int64_t)size)}});
}

static void copy_object(Lowering *lower, IrValue to, IrValue from, const Type *type,
                        bool is_volatile) {
    if (UNLIKELY(type->is_variable))
        lower_variable_copy(lower, to, from, type);
    else
        lower_copy_memory(lower, to, from, type->size, is_volatile);
}

/* A volatile struct is read here and now, into a temporary. */
static IrValue load_record(Lowering *lower, const Place *place) {
    IrValue address = lower_address(lower, place);
    if (!(place->qualifiers & TYPE_VOLATILE) || !type_is_record_or_vector(place->type))
        return address;
    IrValue copy = lower_temporary(lower, place->type).at.first;
    copy_object(lower, copy, address, place->type, true);
    return copy;
}

Value lower_load(Lowering *lower, const Place *place) {
    const Type *type = place->type;
    if (place->is_variable)
        return UNLIKELY(place->is_lane) ? lower_lane_load(lower, place) : place->at;
    if (UNLIKELY(place->is_register))
        return lower_register_load(lower, place);
    if (UNLIKELY(place->qualifiers & (TYPE_ATOMIC | TYPE_ADDRESS_SPACE)) &&
        type->kind != TYPE_ARRAY)
        return place->qualifiers & TYPE_ATOMIC ? lower_atomic_load(lower, place)
                                               : lower_address_space_load(lower, place);
    if (!type_is_scalar(type))
        return lower_is_held_vector(lower, type) ? lower_vector_load(lower, place)
                                                 : lower_scalar(load_record(lower, place));
    if (UNLIKELY(type_is_wide(type)))
        return lower_wide_load(lower, place);
    if (lower_is_bit_field(place))
        return lower_load_bit_field(lower, place);
    IrType memory = lower_memory_type(type);
    Value value = lower_scalar(ir_load(&lower->ir, lower_access(place, memory, 0)));
    if (lower_is_pair(type))
        value.second = ir_load(&lower->ir, lower_access(place, memory, (int64_t)type->size / 2));
    if (UNLIKELY(type_is_half(type)))
        return lower_half_reinterpret(lower, value, IR_F32);
    return lower_wrap(lower, type, value);
}

static IrValue snapshot(Lowering *lower, IrValue value) {
    const IrInst *inst = &lower->ir.function->insts[value];
    return inst->op == IR_VARIABLE ? lower_emit(lower, IR_COPY, inst->type, value) : value;
}

Value lower_snapshot(Lowering *lower, Value value) {
    value.first = snapshot(lower, value.first);
    value.second = snapshot(lower, value.second);
    return value;
}

/* Only the expression that made a temporary can reach it. */
static bool is_temporary(const Lowering *lower, IrValue address) {
    const IrInst *inst = &lower->ir.function->insts[address];
    const FunctionState *state = &lower->function;
    return inst->op == IR_SLOT && state->temporaries.count &&
           inst->slot == VECTOR_LAST(state->temporaries);
}

Value lower_detach(Lowering *lower, const Type *type, Value value) {
    if (type_is_scalar(type) || lower_is_held_vector(lower, type))
        return lower_snapshot(lower, value);
    return is_temporary(lower, value.first) ? value : lower_spill(lower, type, value).at;
}

void lower_set(Lowering *lower, Value variables, Value value) {
    if (value.second == variables.first) /* as in `wide <<= 64` */
        value.second = snapshot(lower, value.second);
    ir_set(&lower->ir, variables.first, value.first);
    if (variables.second)
        ir_set(&lower->ir, variables.second, value.second);
}

void lower_store(Lowering *lower, const Place *place, Value value) {
    const Type *type = place->type;
    if (place->is_variable) {
        if (UNLIKELY(place->is_lane))
            lower_lane_store(lower, place, value);
        else
            lower_set(lower, place->at, value);
    } else if (UNLIKELY(place->is_register)) {
        lower_register_store(lower, place, value);
    } else if (UNLIKELY(place->qualifiers & TYPE_ATOMIC)) {
        lower_atomic_store(lower, place, value);
    } else if (UNLIKELY(place->qualifiers & TYPE_ADDRESS_SPACE)) {
        lower_address_space_store(lower, place, value);
    } else if (lower_is_held_vector(lower, type)) {
        lower_vector_store(lower, place, value);
    } else if (!type_is_scalar(type)) {
        copy_object(lower, lower_address(lower, place), value.first, type,
                    place->qualifiers & TYPE_VOLATILE);
    } else if (UNLIKELY(type_is_wide(type))) {
        lower_wide_store(lower, place, value);
    } else if (lower_is_bit_field(place)) {
        lower_store_bit_field(lower, place, value);
    } else {
        IrType memory = lower_memory_type(type);
        if (UNLIKELY(type_is_half(type)))
            value = lower_half_reinterpret(lower, value, IR_I32);
        ir_store(&lower->ir, lower_access(place, memory, 0), value.first);
        if (lower_is_pair(type))
            ir_store(&lower->ir, lower_access(place, memory, (int64_t)type->size / 2),
                     value.second);
    }
}

Place lower_spill(Lowering *lower, const Type *type, Value value) {
    Place place = lower_temporary(lower, type);
    place.may_alias = true;
    lower_store(lower, &place, value);
    return place;
}
