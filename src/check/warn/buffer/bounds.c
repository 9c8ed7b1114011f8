/* What can be told of an argument from how it is written: the bounds of an integer, the room at a
 * pointer, and the length of a string. Each looks only a few levels down.
 */
#include "check/constant/constant.h"
#include "check/warn/buffer/buffer.h"

enum { DEEPEST = 12 };

/* The one value that a variable is ever given, or else the expression itself. One that is tested
 * may be used only where the test has ruled that value out.
 */
static const AstExpr *untested_value(const AstExpr *expr) {
    const Local *local = expr->kind == EXPR_NAME ? warn_local_of(expr->symbol) : NULL;
    return local && !local->is_tested && !local->may_be_null ? warn_only_value(local) ?: expr
                                                             : expr;
}

bool bounds_is_null(const AstExpr *pointer) {
    pointer = warn_without_casts(pointer);
    const Local *local = pointer->kind == EXPR_NAME ? warn_local_of(pointer->symbol) : NULL;
    if (local)
        return local->may_be_null && !local->value_count && !local->is_tested &&
               warn_is_private(pointer->symbol);
    return pointer->kind == EXPR_INTEGER && !integer_value(pointer);
}

const AstExpr *bounds_measured_string(const AstExpr *value) {
    value = warn_as_written(untested_value(warn_as_written(value)));
    return warn_is_call_of_strlen(value) ? value->arguments.items[0] : NULL;
}

/* ---- Integers ---- */

static Bounds bounds_of_type(const Type *type) {
    ValueRange range = warn_range_of_type(type, NULL);
    __int128 high = ((__int128)1 << MIN(range.bits, 64)) - 1;
    return (Bounds){range.may_be_negative ? ~high : 0, high};
}

static bool find_bounds(const AstExpr *value, int depth, Bounds *bounds);
static uint64_t string_length(const AstExpr *pointer, int depth);

static bool find_bounds_of_operation(const AstExpr *value, int depth, Bounds *bounds) {
    Bounds a, b;
    bool knows_left = find_bounds(value->left, depth, &a);
    if (!find_bounds(value->right, depth, &b) || b.low < 0 || b.high > INT64_MAX)
        return false;
    AstExprKind kind = value->kind;
    bool is_exact = knows_left && a.low == a.high && b.low == b.high;
    if (kind == EXPR_BIT_AND)
        *bounds = is_exact ? (Bounds){a.low & b.low, a.low & b.low} : (Bounds){0, b.high};
    else if (kind == EXPR_REMAINDER && b.low) /* a negative one is taken to be ruled out */
        *bounds = is_exact ? (Bounds){a.low % b.low, a.low % b.low} : (Bounds){0, b.high - 1};
    else if (knows_left && kind == EXPR_ADD)
        *bounds = (Bounds){a.low + b.low, a.high + b.high};
    else if (knows_left && kind == EXPR_SUBTRACT)
        *bounds = (Bounds){a.low - b.high, a.high - b.low};
    else if (knows_left && kind == EXPR_MULTIPLY && a.low >= 0)
        *bounds = (Bounds){a.low * b.low, a.high * b.high};
    else
        return false;
    return true;
}

static bool find_exact_bounds(const AstExpr *value, int depth, Bounds *bounds) {
    if (value->kind == EXPR_INTEGER) {
        *bounds = (Bounds){integer_value(value), integer_value(value)};
        return true;
    }
    if (value->kind == EXPR_CONVERT)
        return find_bounds(value->left, depth, bounds);
    if (untested_value(value) != value)
        return find_bounds(untested_value(value), depth, bounds);
    if (expr_is_arithmetic(value->kind))
        return find_bounds_of_operation(value, depth, bounds);
    if (warn_is_call_of_strlen(value)) {
        bounds->low = bounds->high = string_length(value->arguments.items[0], depth);
        return bounds->low != UNKNOWN_SIZE;
    }
    Bounds other;
    if (value->kind != EXPR_CONDITIONAL || is_literal(value->test) ||
        !find_bounds(value->left, depth, bounds) || !find_bounds(value->right, depth, &other))
        return false;
    *bounds = (Bounds){MIN(bounds->low, other.low), MAX(bounds->high, other.high)};
    return true;
}

static bool find_bounds(const AstExpr *value, int depth, Bounds *bounds) {
    if (!depth || !type_is_integer(value->type) || value->type->size > 8 ||
        !find_exact_bounds(value, depth - 1, bounds))
        return false;
    if (bounds->low == bounds->high && value->type->kind != TYPE_BOOL)
        bounds->low = bounds->high = integer_wrapped(value->type, bounds->low);
    Bounds whole = bounds_of_type(value->type);
    return bounds->low >= whole.low && bounds->high <= whole.high;
}

Bounds bounds_of_integer(const AstExpr *value, bool *is_shown) {
    Bounds bounds;
    *is_shown = find_bounds(value, DEEPEST, &bounds);
    if (*is_shown)
        return bounds;
    const AstExpr *written = warn_as_written(value);
    bool is_widened = type_is_integer(written->type) && written->type->size < value->type->size &&
                      (written->type->is_unsigned || !value->type->is_unsigned);
    return bounds_of_type(is_widened ? written->type : value->type);
}

/* ---- Room ---- */

static Room find_room(const AstExpr *pointer, int depth);

static Room no_room(void) {
    return (Room){.size = UNKNOWN_SIZE};
}

static Room room_of_whole(const AstExpr *object) {
    const Type *type = object->type;
    /* Another unit, or a linker script, may define it with another type. */
    bool is_elsewhere = object->kind == EXPR_NAME && !object->symbol->is_defined &&
                        !object->symbol->is_tentative &&
                        object->symbol->linkage == LINKAGE_EXTERNAL && type->kind != TYPE_ARRAY;
    bool may_be_larger = is_elsewhere || !type->is_complete || type->is_variable || !type->size ||
                         (type_is_record(type) && type->record->has_flexible_array);
    return (Room){.origin = object, .size = may_be_larger ? UNKNOWN_SIZE : type->size};
}

/* `count` elements further on. */
static Room moved(Room room, const AstExpr *count, int64_t element_size, int depth) {
    Bounds bounds;
    bool is_constant = find_bounds(count, depth, &bounds) && bounds.low == bounds.high;
    int64_t distance;
    room.has_varying_offset |= !is_constant ||
                               __builtin_mul_overflow(bounds.low, element_size, &distance) ||
                               __builtin_add_overflow(room.offset, distance, &room.offset);
    if (room.has_varying_offset)
        room.offset = 0;
    return room;
}

static Room room_of_lvalue(const AstExpr *lvalue, int depth) {
    AstExprKind kind = lvalue->kind;
    if (!depth || !lvalue->is_lvalue)
        return no_room();
    if (kind == EXPR_NAME || kind == EXPR_STRING || kind == EXPR_COMPOUND_LITERAL)
        return room_of_whole(lvalue);
    if (kind == EXPR_INDEX && !lvalue->type->is_variable)
        return moved(find_room(lvalue->left, depth), lvalue->right, (int64_t)lvalue->type->size,
                     depth);
    if (kind != EXPR_MEMBER && kind != EXPR_ARROW)
        return kind == EXPR_DEREFERENCE ? find_room(lvalue->left, depth) : no_room();
    Room room = (kind == EXPR_ARROW ? find_room : room_of_lvalue)(lvalue->left, depth - 1);
    if (!room.has_varying_offset &&
        __builtin_add_overflow(room.offset, lvalue->member->offset, &room.offset))
        return no_room();
    return room;
}

static Room room_of_allocation(const AstExpr *call, int depth) {
    const Symbol *callee = call->kind == EXPR_CALL ? warn_callee(call) : NULL;
    bool is_alloca = call->kind == EXPR_BUILTIN && call->op == BUILTIN_ALLOCA;
    const uint8_t *positions =
        callee ? callee->attributes->size_arguments : (uint8_t[]){is_alloca, 0};
    if (!positions[0])
        return no_room();
    Room room = {.origin = call, .size = 1};
    for (int i = 0; i < 2 && positions[i]; i++) {
        Bounds factor;
        if (positions[i] > call->arguments.count ||
            !find_bounds(call->arguments.items[positions[i] - 1], depth, &factor) ||
            __builtin_mul_overflow(room.size, factor.high, &room.size))
            return (Room){.origin = call, .size = UNKNOWN_SIZE};
    }
    return room;
}

static Room find_room(const AstExpr *pointer, int depth) {
    pointer = warn_without_casts(pointer);
    AstExprKind kind = pointer->kind;
    if (depth-- <= 0 || pointer->type->kind != TYPE_POINTER)
        return no_room();
    if (kind == EXPR_ADDRESS)
        return room_of_lvalue(pointer->left, depth);
    if (kind == EXPR_CALL || kind == EXPR_BUILTIN)
        return room_of_allocation(pointer, depth);
    if ((kind == EXPR_POINTER_ADD || kind == EXPR_POINTER_SUBTRACT) &&
        !pointer->type->base->is_variable) {
        int64_t size = (int64_t)pointer->type->base->size;
        return moved(find_room(pointer->left, depth), pointer->right,
                     kind == EXPR_POINTER_ADD ? size : -size, depth);
    }
    const Local *local = kind == EXPR_NAME ? warn_local_of(pointer->symbol) : NULL;
    if (!local || !warn_only_value(local))
        return no_room();
    Room room = find_room(warn_only_value(local), depth);
    room.is_tested |= local->is_tested;
    return room;
}

Room room_in_object(const AstExpr *pointer) {
    return find_room(pointer, DEEPEST);
}

uint64_t room_left(Room room) {
    return room.size == UNKNOWN_SIZE || (uint64_t)room.offset > room.size
               ? UNKNOWN_SIZE
               : room.size - (uint64_t)room.offset;
}

Room room_for_string(const Checker *checker, const AstExpr *pointer) {
    Room room = room_in_object(pointer);
    uint64_t in_member = check_room_in_member(pointer, checker->language->strict_flex_arrays);
    if (in_member >= room_left(room))
        return room;
    return (Room){.origin = pointer->kind == EXPR_ADDRESS ? pointer->left : NULL,
                  .size = in_member};
}

void room_show(Checker *checker, Room room) {
    const AstExpr *origin = room.origin;
    if (!origin)
        return;
    if (origin->kind == EXPR_CALL || origin->kind == EXPR_BUILTIN)
        REPORT(checker, origin->location, ALLOCATED_HERE);
    else if ((origin->kind == EXPR_MEMBER || origin->kind == EXPR_ARROW) && origin->member->name)
        REPORT(checker, origin->member->location, DECLARED_HERE, origin->member->name->text);
    else
        hint_variable(checker, origin);
}

/* ---- Strings ---- */

/* The STRING that a local array starts with, if nothing can write to it. Or NULL. */
static const AstExpr *unchanged_text(const Symbol *array) {
    const Local *local = warn_local_of(array);
    return local && local->value_count == 1 && !local->address_count && !array->is_captured &&
                   local->value && local->value->kind == EXPR_STRING
               ? local->value
               : NULL;
}

static uint64_t string_length(const AstExpr *pointer, int depth) {
    Room room = find_room(pointer, depth);
    uint64_t left = room_left(room);
    if (left == UNKNOWN_SIZE || room.has_varying_offset || room.is_tested)
        return UNKNOWN_SIZE;
    if (room.origin->kind == EXPR_STRING)
        return strnlen(room.origin->string->bytes + room.offset, left);
    if (room.origin->kind != EXPR_NAME)
        return UNKNOWN_SIZE;
    const AstExpr *text = unchanged_text(room.origin->symbol);
    if (text && (uint64_t)room.offset < text->string->size)
        return strnlen(text->string->bytes + room.offset, left);
    const Initializer *data = room.origin->symbol->static_value;
    if (!data || data->addresses.count)
        return UNKNOWN_SIZE;
    ConstantSlice part = constant_slice(data, (uint64_t)room.offset, left);
    return part.byte_count ? strnlen((const char *)part.bytes, part.byte_count) : 0;
}

uint64_t bounds_string_length(const AstExpr *pointer) {
    return string_length(pointer, DEEPEST);
}
