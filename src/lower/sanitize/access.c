/* Checks on the way to an object: null and misaligned pointers, subscripts out of bounds, and a
 * bool that holds neither 0 nor 1.
 */
#include "lower/sanitize/report.h"
#include "lower/symbols.h"

/* As libubsan numbers them. */
typedef enum Use { USE_LOAD, USE_STORE, USE_MEMBER = 3 } Use;

static bool is_decayed_array(const AstExpr *pointer) {
    return pointer->kind == EXPR_ADDRESS && pointer->is_implicit &&
           pointer->left->type->kind == TYPE_ARRAY;
}

/* Whether the place is that of a named object or a part of one, so that its address is sound. */
static bool is_named(const Lowering *lower, const Place *place) {
    IrOp op = lower->ir.function->insts[place->at.first].op;
    return place->is_variable || op == IR_SLOT || op == IR_SYMBOL || op == IR_THREAD_ADDRESS;
}

/* `size` is how many bytes must be there, or 0. */
static void check_pointer(Lowering *lower, const Type *type, const Place *place, Use use,
                          uint64_t size) {
    uint32_t alignment = sanitizes(lower, SANITIZE_ALIGNMENT) ? MAX(type->alignment, 1) : 1;
    bool tests_null = sanitizes(lower, SANITIZE_NULL) && !is_named(lower, place);
    size = sanitizes(lower, SANITIZE_OBJECT_SIZE) && size <= INT16_MAX ? size : 0;
    if (place->is_variable || (type->qualifiers & TYPE_ADDRESS_SPACE) ||
        (!tests_null && alignment == 1 && !size))
        return;
    Report report = {lower->function.sanitizers &
                         (SANITIZE_NULL | SANITIZE_ALIGNMENT | SANITIZE_OBJECT_SIZE),
                     "type_mismatch_v1",
                     {type},
                     {(uint8_t)__builtin_ctz(alignment), use},
                     2};
    sanitize_emit(lower, &report,
                  (IrCheck){tests_null ? IR_CHECK_POINTER : IR_CHECK_ALIGNED,
                            .a = lower_address(lower, place),
                            .b = lower_constant(lower, IR_I32, alignment - 1),
                            .c = lower_constant(lower, IR_I32, (int64_t)size)});
}

static bool follows_pointer(const AstExpr *lvalue);

/* One that only leads into a known object is as sound as that object's own place. */
static bool is_followed(const AstExpr *pointer) {
    while (pointer->kind == EXPR_POINTER_ADD)
        pointer = pointer->left;
    if (pointer->kind == EXPR_ADDRESS)
        return follows_pointer(pointer->left);
    return !check_is_lanes_of_vector(pointer);
}

static bool follows_pointer(const AstExpr *lvalue) {
    return (lvalue->kind == EXPR_DEREFERENCE || lvalue->kind == EXPR_INDEX) &&
           is_followed(lvalue->left);
}

/* A constant pointer under `&` is the way of offsetof. */
void sanitize_member(Lowering *lower, const AstExpr *access, const Place *record) {
    const AstExpr *left = access->left;
    const Member *member = access->member;
    bool is_arrow = access->kind == EXPR_ARROW;
    bool is_used = access != lower->sanitizer->function.addressed && type_is_scalar(member->type) &&
                   !member->is_bit_field;
    const AstExpr *pointer = left->kind == EXPR_DEREFERENCE ? left->left : left;
    bool is_offset = pointer->kind == EXPR_INTEGER && lower->sanitizer->function.addressed;
    if (!is_offset && (is_arrow ? is_followed(left) : follows_pointer(left)))
        check_pointer(lower, is_arrow ? left->type->base : left->type, record, USE_MEMBER,
                      is_used ? member->offset + member->type->size : 0);
}

/* Whether the place may lie at an address that is no multiple of `size`, as a packed member may. */
static bool may_be_unaligned(const AstExpr *lvalue, uint64_t size) {
    if (lvalue->type->alignment < size)
        return true;
    if (lvalue->kind == EXPR_MEMBER)
        return lvalue->member->offset % size || may_be_unaligned(lvalue->left, size);
    if (lvalue->kind == EXPR_ARROW)
        return lvalue->member->offset % size || lvalue->left->type->base->alignment < size;
    return (lvalue->kind == EXPR_INDEX || lvalue->kind == EXPR_DEREFERENCE) &&
           is_decayed_array(lvalue->left) && may_be_unaligned(lvalue->left->left, size);
}

/* The check that src/instrument will add sees one granule of shadow memory, and such a scalar may
 * reach into the next.
 */
static void check_both_ends(Lowering *lower, const AstExpr *lvalue, const Place *place, Use use) {
    uint64_t size = lvalue->type->size;
    bool is_race = sanitizes(lower, SANITIZE_THREAD);
    if (!type_is_scalar(lvalue->type) || size < 2 || size > IR_SHADOW_GRANULE ||
        lower_is_bit_field(place) || place->is_variable || place->is_register ||
        (place->qualifiers & (TYPE_ADDRESS_SPACE | TYPE_ATOMIC)) ||
        (!is_race && is_named(lower, place)) || !may_be_unaligned(lvalue, size))
        return;
    bool recovers = sanitizers_recovering(&lower->options.language->sanitizers) & SANITIZE_ADDRESS;
    const char *name =
        is_race ? (use == USE_STORE ? "__tsan_write_range" : "__tsan_read_range")
                : arena_printf(&lower->scratch, "__asan_report_%s_n%s",
                               use == USE_STORE ? "store" : "load", recovers ? "_noabort" : "");
    IrSymbol *handler = lower_library_symbol(lower, name_intern_string(lower->names, name));
    IrCheck check = {is_race ? IR_CHECK_RACE : IR_CHECK_RANGE,
                     recovers,
                     ir_symbol_address(lower->ir.function, handler, 0),
                     .a = lower_address(lower, place),
                     .b = lower_constant(lower, IR_I32, 0),
                     .c = lower_constant(lower, IR_I32, (int64_t)size)};
    ir_emit(&lower->ir, ir_check_new(lower->ir.function, check));
}

static void check_access(Lowering *lower, const AstExpr *lvalue, const Place *place, Use use) {
    const Type *type = lvalue->type;
    if (!type->is_complete || type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        return;
    bool is_part = lvalue->kind == EXPR_REAL || lvalue->kind == EXPR_IMAGINARY;
    Location outer = lower_enter(lower, lvalue);
    if (follows_pointer(is_part ? lvalue->left : lvalue))
        check_pointer(lower, type, place, use, type->is_variable ? 0 : type->size);
    if (sanitize_needs_alignment(lower))
        check_both_ends(lower, lvalue, place, use);
    lower->ir.location = outer;
}

void sanitize_store(Lowering *lower, const AstExpr *lvalue, const Place *place) {
    check_access(lower, lvalue, place, USE_STORE);
}

Value sanitize_load(Lowering *lower, const AstExpr *lvalue, const Place *place) {
    check_access(lower, lvalue, place, USE_LOAD);
    Value value = lower_load(lower, place);
    if (!sanitizes(lower, SANITIZE_BOOL) || place->type->kind != TYPE_BOOL || place->is_variable ||
        lower_is_bit_field(place))
        return value;
    sanitize_report_if(lower,
                       &(Report){SANITIZE_BOOL, "load_invalid_value", .types = {place->type}},
                       lower_compare_immediate(lower, IR_UGT, value.first, 1),
                       (TypedValue){place->type, value}, (TypedValue){0});
    return lower_scalar(ir_immediate(&lower->ir, IR_AND, value.first, 1));
}

/* ---- Subscripts ---- */

/* Elements of no size tell nothing of the length, which is then the greatest there is. */
static IrValue variable_length(Lowering *lower, const Type *type) {
    IrBuilder *ir = &lower->ir;
    IrValue whole = lower_size_of(lower, type), element = lower_size_of(lower, type->base);
    if (!type->base->is_variable)
        return ir_binary(ir, IR_UDIV, whole, element);
    IrValue divisor = ir_select(ir, element, element, lower_constant(lower, IR_I64, 1));
    return ir_select(ir, element, ir_binary(ir, IR_UDIV, whole, divisor),
                     lower_constant(lower, IR_I64, -1));
}

/* An IR_NONE if the array's length is not to be trusted. */
static IrValue length_of(Lowering *lower, const AstExpr *array) {
    const Type *type = array->type;
    if (!type->is_complete || (!type->base->is_variable && !type->base->size))
        return IR_NONE;
    if (type->is_variable && type->length == TYPE_VARIABLE_LENGTH)
        return variable_length(lower, type);
    if (type->is_variable || type->kind == TYPE_VECTOR)
        return lower_constant(lower, IR_I64, (int64_t)type->length);
    int strictness =
        sanitizes(lower, SANITIZE_STRICT_BOUNDS) ? 2 : lower->options.strict_flex_arrays;
    return !type->length || check_may_be_flexible(array, strictness)
               ? IR_NONE
               : lower_constant(lower, IR_I64, (int64_t)type->length);
}

/* A pointer may point just past the end of an array (C17 6.5.6p8). */
static void check_bounds(Lowering *lower, const AstExpr *element, IrValue index,
                         bool is_addressed) {
    const AstExpr *array = element->left->left, *written = element->right;
    IrValue length = length_of(lower, array);
    if (!length)
        return;
    if (written->kind == EXPR_CONVERT && written->is_implicit && lower_is_word(written->left->type))
        written = written->left;
    sanitize_report_if(
        lower, &(Report){SANITIZE_BOUNDS, "out_of_bounds", .types = {array->type, written->type}},
        ir_compare(&lower->ir, is_addressed ? IR_UGT : IR_UGE, index, length),
        (TypedValue){written->type, lower_scalar(index)}, (TypedValue){0});
}

/* An address that has wrapped faults if it is used, so only one that is taken needs a check. */
void sanitize_index(Lowering *lower, const AstExpr *element, const Place *first, IrValue index) {
    bool is_addressed = element == lower->sanitizer->function.addressed;
    bool has_bounds = is_decayed_array(element->left) || check_is_lanes_of_vector(element->left);
    if (has_bounds && sanitizes(lower, SANITIZE_BOUNDS)) {
        check_bounds(lower, element, index, is_addressed);
    } else if (is_addressed && !first->is_variable && sanitizes(lower, SANITIZE_POINTER_OVERFLOW)) {
        IrValue base = lower_address(lower, first);
        sanitize_step(lower, base, lower_scale(lower, element->type, index));
    }
}

void sanitize_find_addressed(Lowering *lower, const AstExpr *object, Place *place) {
    const AstExpr *outer = lower->sanitizer->function.addressed;
    lower->sanitizer->function.addressed = object;
    lower_find(lower, object, place);
    lower->sanitizer->function.addressed = outer;
}
