/* Initializers (C17 6.7.9): working out which part of an object each expression is for.
 *
 * A cursor tracks the "current object" (6.7.9p17): a stack of aggregates, with a position in each.
 * A designator sets the positions; a value that is too small for the current part goes down into
 * it, as if its braces had been written; a full aggregate is left for the next part of the one
 * around.
 */
#include "check/initializer/initializer.h"
#include "check/attribute/attribute.h"
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"
#include "check/initializer/store.h"
#include "check/warn/warn.h"

/* A part of the object. */
typedef struct Subobject {
    Type *type;
    uint64_t offset;
    const Member *bit_field;
} Subobject;

typedef struct Level {
    Subobject aggregate;
    uint64_t index; /* of the current element or member */
} Level;

/* GNU C's `[first ... last] = value` is done for the last element, and copied to the others. */
typedef struct Range {
    uint64_t stride, copies;
} Range;

/* The most stores that ranges may add to one initializer. */
enum { RANGE_LIMIT = 1 << 24 };

typedef struct Cursor {
    Checker *checker;
    Stores stores;
    VECTOR(Level) levels;
    VECTOR(Range) ranges;
    VECTOR(Store) log; /* what has been stored under the ranges */
    uint64_t copied;
    uint64_t length; /* that the object's array of unknown length has reached */
    uint64_t extent; /* and where that ends */
    bool is_constexpr;
    Location location;   /* of the object */
    const AstExpr *list; /* the innermost braces around an aggregate's values */
    bool is_designated;  /* that list, or one around it, has had a designator */
    bool lacks_braces;   /* that has been reported */
} Cursor;

static void fill_braces(Cursor *cursor, Subobject part, AstExpr *braces);

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type_is_record_or_vector(type);
}

static void emit(Cursor *cursor, const Store *store) {
    if (cursor->ranges.count)
        VECTOR_PUSH(&cursor->checker->ast->arena, cursor->log, *store);
    store_apply(&cursor->stores, store);
}

/* ---- Positions ---- */

static bool is_padding(const Member *member) {
    return member->is_bit_field && !member->name;
}

static void skip_padding(Level *level) {
    const Record *record =
        type_is_record(level->aggregate.type) ? level->aggregate.type->record : NULL;
    while (record && level->index < record->count && is_padding(&record->members[level->index]))
        level->index++;
}

static void enter(Cursor *cursor, Subobject aggregate) {
    VECTOR_PUSH(&cursor->checker->ast->arena, cursor->levels, (Level){aggregate, 0});
    skip_padding(&VECTOR_LAST(cursor->levels));
}

static uint64_t part_count(const Type *type) {
    if (type_is_record(type))
        return type->record->count;
    return type->is_complete ? type->length : INT64_MAX / 2 / MAX(type->base->size, 1);
}

static bool is_full(const Level *level) {
    return level->index >= part_count(level->aggregate.type);
}

static void advance(Level *level) {
    const Type *type = level->aggregate.type;
    level->index = type->kind == TYPE_UNION ? part_count(type) : level->index + 1;
    skip_padding(level);
}

/* Notes that an array of unknown length has at least this many elements. */
static void note_length(Cursor *cursor, Subobject array, uint64_t length) {
    cursor->length = MAX(cursor->length, length);
    cursor->extent = MAX(cursor->extent, array.offset + length * array.type->base->size);
}

/* The part at the innermost position, which is about to be given a value. */
static Subobject current_part(Cursor *cursor) {
    const Level *level = &VECTOR_LAST(cursor->levels);
    Type *type = level->aggregate.type;
    uint64_t offset = level->aggregate.offset;
    if (!type_is_record(type)) {
        if (!type->is_complete)
            note_length(cursor, level->aggregate, level->index + 1);
        return (Subobject){type->base, offset + level->index * type->base->size, NULL};
    }
    const Member *member = &type->record->members[level->index];
    if (type->kind == TYPE_UNION)
        emit(cursor, &(Store){.kind = STORE_SELECT,
                              .offset = offset,
                              .size = type->size,
                              .member = member,
                              .record = type->record});
    return (Subobject){member->type, offset + member->offset, member->is_bit_field ? member : NULL};
}

/* Whether nothing in the object comes after the current part. */
static bool is_at_end(const Cursor *cursor) {
    VECTOR_EACH (level, cursor->levels) {
        const Type *type = level->aggregate.type;
        if (type->kind == TYPE_ARRAY ||
            (type->kind == TYPE_STRUCT && level->index + 1 < part_count(type)))
            return false;
    }
    return true;
}

/* GNU C lets the flexible array member of a static struct have elements. */
static bool may_fill(Cursor *cursor, Subobject part, const AstExpr *value) {
    bool is_empty = value->kind == EXPR_BRACES && !value->elements.count;
    if (part.type->is_complete)
        return true;
    check_extension(cursor->checker, value->location, NO_EDITION,
                    "a value for a flexible array member");
    if (is_empty || (cursor->stores.is_static && is_at_end(cursor)))
        return true;
    REPORT(cursor->checker, value->location, FLEXIBLE_ARRAY_INITIALIZED);
    return false;
}

/* ---- Values ---- */

static bool is_string_for(const Type *type, const AstExpr *value) {
    return value->kind == EXPR_STRING && type->kind == TYPE_ARRAY && type_is_integer(type->base);
}

static void store_string(Cursor *cursor, Subobject array, AstExpr *string) {
    Checker *checker = cursor->checker;
    const Type *element = array.type->base->unqualified, *unit = string->type->base->unqualified;
    if (unit->size == 1 ? element->size != 1 || element->kind == TYPE_BOOL
                        : !type_compatible(element, unit)) {
        REPORT(checker, string->location, STRING_MISFIT, check_type_text(checker, array.type),
               check_type_text(checker, string->type));
        return;
    }
    if (string->is_parenthesized)
        check_extension(checker, string->location, NO_EDITION, "parentheses around this string");
    if (UNLIKELY(checker->wants_warnings))
        pedantic_check_string(checker, string);
    uint64_t size = string->string->size;
    if (!array.type->is_complete)
        note_length(cursor, array, string->type->length);
    else if (size - unit->size > array.type->size)
        REPORT(checker, string->location, STRING_TOO_LONG, check_type_text(checker, array.type));
    if (array.type->is_complete)
        size = MIN(size, array.type->size);
    emit(
        cursor,
        &(Store){.kind = STORE_CLEAR, .offset = array.offset, .size = MAX(size, array.type->size)});
    if (size)
        emit(cursor, &(Store){.offset = array.offset, .size = size, .value = string});
}

/* A value that a range will copy must still be evaluated only once. */
static AstExpr *evaluated_once(Cursor *cursor, AstExpr *value) {
    if (!cursor->ranges.count || cursor->stores.is_static || is_literal(value) || is_error(value))
        return value;
    AstExpr *assignment = make_saved(cursor->checker, value);
    cursor->stores.result->setup =
        make_comma(cursor->checker, cursor->stores.result->setup, assignment);
    return make_name(cursor->checker, value->location, assignment->left->symbol);
}

/* C23 6.7.2p6. What is no real constant passes here, and is judged when it is stored. */
static bool is_held_exactly(const AstExpr *value, const Type *type) {
    const Type *from = value->type;
    Constant before;
    if (type_is_real(type) && type_is_real(from) && (type_is_wide(type) || type_is_wide(from)))
        return wide_is_held_exactly(value, type);
    if (!type_is_real(type) || !type_is_real(from) ||
        !constant_evaluate(value, CONST_OBJECTS_TOO, &before) || before.base)
        return true;
    Scalar after = scalar_convert(type, from, before.real);
    if (type_is_floating(from))
        return type_is_floating(type) && scalar_converts_exactly(type, from, before.real);
    bool changes_sign = !type_is_floating(type) && type->is_unsigned != from->is_unsigned &&
                        (after.integer < 0 || before.real.integer < 0);
    return !changes_sign && scalar_convert(from, type, after).integer == before.real.integer;
}

/* Stores a checked expression into the whole of a part. */
static void store_value(Cursor *cursor, Subobject part, AstExpr *value) {
    Checker *checker = cursor->checker;
    if (is_string_for(part.type, value)) {
        store_string(cursor, part, value);
    } else if (part.type->kind == TYPE_ARRAY && value->kind == EXPR_COMPOUND_LITERAL &&
               cursor->stores.is_static &&
               type_compatible(part.type->unqualified, value->type->unqualified)) {
        if (UNLIKELY(checker->wants_warnings))
            pedantic_check_initial_value(checker, value, true);
        if (!part.type->is_complete)
            note_length(cursor, part, value->type->length);
        emit(cursor, &(Store){.offset = part.offset, .size = value->type->size, .value = value});
    } else if (part.type->kind == TYPE_ARRAY) {
        if (!is_error(value))
            REPORT(checker, value->location, ARRAY_NEEDS_BRACES);
    } else {
        if (UNLIKELY(cursor->is_constexpr) && !is_held_exactly(excess_value(value), part.type))
            REPORT(checker, value->location, CONSTEXPR_INEXACT,
                   check_type_text(checker, part.type->unqualified));
        const Member *field = part.bit_field;
        Purpose purpose = {.text = "initialization", .location = cursor->location, .field = field};
        value = convert_as_assigned(checker, convert_to_value(checker, value), part.type, &purpose);
        if (UNLIKELY(checker->wants_warnings) && (cursor->stores.is_static || cursor->levels.count))
            pedantic_check_initial_value(checker, value, cursor->stores.is_static);
        uint64_t size = field ? (field->bit_offset + field->bit_width + 7U) / 8 : part.type->size;
        emit(cursor, &(Store){.offset = part.offset,
                              .size = size,
                              .member = field,
                              .value = evaluated_once(cursor, value)});
    }
}

/* Whether the value is for the whole of an aggregate, and not for its first scalar. */
static bool fills_whole(const Type *type, const AstExpr *value) {
    if (type->kind == TYPE_VECTOR)
        return value->type->kind == TYPE_VECTOR;
    return is_string_for(type, value) || type_same_record(type, value->type);
}

static void report_excess(Cursor *cursor, AstExpr *value, const Type *type) {
    REPORT(cursor->checker, value->location, EXCESS_ELEMENTS,
           check_type_text(cursor->checker, type));
    if (value->kind != EXPR_BRACES && value->kind != EXPR_DESIGNATED)
        check_expr(cursor->checker, value);
}

/* Gives a value, or a list in braces, to the part at the innermost position, and moves on. */
static void fill_current(Cursor *cursor, AstExpr **value) {
    bool is_list = (*value)->kind == EXPR_BRACES;
    if (!is_list)
        *value = check_expr(cursor->checker, *value);
    for (Subobject part = current_part(cursor); may_fill(cursor, part, *value);
         part = current_part(cursor)) {
        if (is_list) {
            fill_braces(cursor, part, *value);
        } else if (!is_aggregate(part.type) || fills_whole(part.type, *value)) {
            store_value(cursor, part, *value);
        } else {
            if (UNLIKELY(cursor->checker->wants_warnings) && !cursor->lacks_braces)
                cursor->lacks_braces =
                    warn_of_missing_braces(cursor->checker, cursor->list, *value, part.type);
            enter(cursor, part);
            if (!is_full(&VECTOR_LAST(cursor->levels)))
                continue;
            report_excess(cursor, *value, part.type);
            cursor->levels.count--;
        }
        break;
    }
    advance(&VECTOR_LAST(cursor->levels));
}

/* ---- Designators ---- */

static bool check_designator_kind(Cursor *cursor, const AstDesignator *designator,
                                  const Type *type) {
    if (designator->name ? type_is_record(type) : type->kind == TYPE_ARRAY)
        return true;
    if (type->kind != TYPE_ERROR)
        REPORT(cursor->checker, designator->location, DESIGNATOR_MISFIT,
               designator->name ? "a member" : "an array", check_type_text(cursor->checker, type));
    return false;
}

static bool designate_member(Cursor *cursor, const AstDesignator *designator) {
    for (;;) {
        Level *level = &VECTOR_LAST(cursor->levels);
        const Type *type = level->aggregate.type;
        const Member *member = type_find_member(type, designator->name);
        if (!member) {
            hint_no_such_member(cursor->checker, type, designator->name, designator->location);
            return false;
        }
        level->index = member - type->record->members;
        if (member->name)
            return true;
        enter(cursor, current_part(cursor));
    }
}

static bool designate_element(Cursor *cursor, const AstDesignator *designator) {
    Checker *checker = cursor->checker;
    const AstExpr *first =
        check_integer_constant(checker, designator->index, "an array designator");
    const AstExpr *last =
        designator->last ? check_integer_constant(checker, designator->last, "an array designator")
                         : first;
    if (designator->last)
        check_extension(checker, designator->location, NO_EDITION, "a range in a designator");
    if (is_error(first) || is_error(last))
        return false;
    Level *level = &VECTOR_LAST(cursor->levels);
    const Type *type = level->aggregate.type;
    if (first->bits[1] || last->bits[1] || last->bits[0] >= part_count(type) ||
        first->bits[0] > last->bits[0]) {
        REPORT(checker, first->location, DESIGNATOR_OUT_OF_BOUNDS, check_type_text(checker, type));
        return false;
    }
    level->index = last->bits[0];
    if (first->bits[0] < last->bits[0] && type->base->size)
        VECTOR_PUSH(&checker->ast->arena, cursor->ranges,
                    (Range){type->base->size, last->bits[0] - first->bits[0]});
    return true;
}

static bool designate(Cursor *cursor, AstDesignator *designator) {
    for (;; designator = designator->next) {
        if (!(designator->name ? designate_member : designate_element)(cursor, designator))
            return false;
        if (!designator->next)
            return true;
        Subobject part = current_part(cursor);
        if (!check_designator_kind(cursor, designator->next, part.type) ||
            !may_fill(cursor, part, &(AstExpr){.location = designator->location}))
            return false;
        enter(cursor, part);
    }
}

/* Copies what has been logged since `mark` to the other elements of each range above `outer`. */
static void copy_ranges(Cursor *cursor, uint32_t outer, uint32_t mark, Location location) {
    while (cursor->ranges.count > outer) {
        Range range = VECTOR_POP(cursor->ranges);
        uint32_t end = cursor->log.count;
        if (mark == end)
            continue;
        if (range.copies > (RANGE_LIMIT - cursor->copied) / (end - mark)) {
            REPORT(cursor->checker, location, RANGES_TOO_LARGE, RANGE_LIMIT);
            cursor->ranges.count = outer;
            break;
        }
        cursor->copied += range.copies * (end - mark);
        for (uint64_t copy = range.copies; copy > 0; copy--)
            for (uint32_t i = mark; i < end; i++) {
                Store store = cursor->log.items[i];
                store.offset -= copy * range.stride;
                emit(cursor, &store);
            }
    }
    if (!outer)
        cursor->log.count = 0;
}

/* ---- Lists ---- */

static void fill_aggregate(Cursor *cursor, Subobject aggregate, const AstExpr *braces) {
    uint32_t depth = cursor->levels.count + 1;
    const AstExpr *outer_list = cursor->list;
    bool was_designated = cursor->is_designated;
    cursor->list = braces;
    enter(cursor, aggregate);
    VECTOR_EACH (element, braces->elements) {
        if ((*element)->kind == EXPR_DESIGNATED) {
            check_extension(cursor->checker, (*element)->location, C99, "a designator");
            cursor->is_designated = true;
            uint32_t outer = cursor->ranges.count, mark = cursor->log.count;
            AstDesignator *path = (*element)->designators;
            cursor->levels.count = depth;
            if (check_designator_kind(cursor, path, aggregate.type) && designate(cursor, path))
                fill_current(cursor, &(*element)->left);
            copy_ranges(cursor, outer, mark, path->location);
            continue;
        }
        while (cursor->levels.count > depth && is_full(&VECTOR_LAST(cursor->levels))) {
            cursor->levels.count--;
            advance(&VECTOR_LAST(cursor->levels));
        }
        if (is_full(&VECTOR_LAST(cursor->levels)))
            report_excess(cursor, *element, aggregate.type);
        else
            fill_current(cursor, element);
    }
    const Level *last = &VECTOR_LAST(cursor->levels);
    if (UNLIKELY(cursor->checker->wants_warnings) && !cursor->is_designated &&
        cursor->levels.count == depth && !is_full(last))
        warn_of_missing_member(cursor->checker, braces, aggregate.type, last->index);
    cursor->list = outer_list;
    cursor->is_designated = was_designated;
    cursor->levels.count = depth - 1;
}

/* `{1}` for a scalar, or `{"text"}` for an array of characters. */
static void fill_single(Cursor *cursor, Subobject part, AstExpr *braces) {
    Checker *checker = cursor->checker;
    AstExprs elements = braces->elements;
    if (!elements.count) {
        store_value(cursor, part,
                    make_integer(checker, braces->location, basic(checker, TYPE_INT), 0));
    } else if (elements.items[0]->kind == EXPR_DESIGNATED) {
        check_designator_kind(cursor, elements.items[0]->designators, part.type);
    } else if (elements.items[0]->kind == EXPR_BRACES) {
        fill_single(cursor, part, elements.items[0]);
    } else {
        elements.items[0] = check_expr(checker, elements.items[0]);
        store_value(cursor, part, elements.items[0]);
    }
    for (uint32_t i = 1; i < elements.count; i++)
        report_excess(cursor, elements.items[i], part.type);
}

static void fill_braces(Cursor *cursor, Subobject part, AstExpr *braces) {
    AstExprs elements = braces->elements;
    if (part.type->kind == TYPE_ERROR)
        return;
    if (!elements.count)
        check_extension(cursor->checker, braces->location, C23, "empty braces as an initializer");
    if (!is_aggregate(part.type) ||
        (elements.count && is_string_for(part.type, elements.items[0]))) {
        fill_single(cursor, part, braces);
    } else {
        emit(cursor, &(Store){.kind = STORE_CLEAR, .offset = part.offset, .size = part.type->size});
        fill_aggregate(cursor, part, braces);
    }
}

/* Why an object of this type cannot have this initializer, or NULL. */
static const char *obstacle_to_initializing(Checker *checker, const Type *type) {
    if (type->is_variable || (type->kind == TYPE_ARRAY && type->base->is_variable))
        return type->kind == TYPE_ARRAY ? "it is a variable length array"
                                        : "its size is not constant";
    if (type->is_complete || type->kind == TYPE_ARRAY)
        return NULL;
    return arena_printf(&checker->ast->arena, "its type '%s' is incomplete",
                        check_type_text(checker, type));
}

Initializer *check_initializer(Checker *checker, Symbol *symbol, AstExpr **value) {
    Initializer *result = ARENA_NEW(&checker->ast->arena, Initializer);
    bool is_empty = (*value)->kind == EXPR_BRACES && !(*value)->elements.count;
    if (is_empty && symbol->type->is_variable && !symbol->is_temporary) {
        check_extension(checker, (*value)->location, C23, "empty braces as an initializer");
        return result; /* which lowering takes for all zeros (C23 6.7.11p4) */
    }
    const char *obstacle = obstacle_to_initializing(checker, symbol->type);
    if (obstacle) {
        REPORT(checker, symbol->location, CANNOT_INITIALIZE, check_name_text(symbol->name),
               obstacle);
        symbol->type = basic(checker, TYPE_ERROR);
    }
    Type *type = symbol->type;
    bool was_static = checker->in_static_initializer;
    checker->in_static_initializer = symbol->storage != STORAGE_AUTOMATIC;
    result->size = type->size;
    bool is_readable = symbol->storage == STORAGE_STATIC && constant_object_is_fixed(symbol);
    Cursor cursor = {.checker = checker,
                     .is_constexpr = symbol->is_constexpr,
                     .location = symbol->location,
                     .stores = {.checker = checker,
                                .result = result,
                                .is_static = checker->in_static_initializer,
                                .is_lasting = is_readable}};
    if ((*value)->kind == EXPR_BRACES) {
        fill_braces(&cursor, (Subobject){.type = type}, *value);
    } else {
        *value = check_expr(checker, *value);
        store_value(&cursor, (Subobject){.type = type}, *value);
    }
    if (type->kind == TYPE_ARRAY && !type->is_complete) {
        symbol->type = type_array(&checker->types, type->base, cursor.length);
        if (type->alignment > symbol->type->alignment)
            attribute_merge(checker, symbol, &(Attributes){.alignment = type->alignment},
                            symbol->location);
    }
    result->size = MAX(symbol->type->size, cursor.extent);
    store_finish(&cursor.stores);
    if (is_readable)
        constant_keep_object(checker, symbol, result);
    checker->in_static_initializer = was_static;
    return result;
}

/* ---- Compound literals (C17 6.5.2.5) ---- */

AstExpr *make_literal(Checker *checker, AstExpr *expr, Type *type, AstExpr *braces) {
    AstLiteral *literal = expr->literal;
    uint32_t keywords = literal->type_name ? literal->type_name->keywords : 0;
    bool was_static = checker->in_static_initializer;
    checker->in_static_initializer |= (keywords & (KEYWORD_STATIC | KEYWORD_CONSTEXPR)) != 0;
    if (keywords & KEYWORD_CONSTEXPR)
        type = type_qualified(&checker->types, type, TYPE_CONST);
    literal->symbol = make_temporary(checker, expr->location, type);
    checker->in_static_initializer = was_static;
    literal->symbol->is_constexpr = keywords & KEYWORD_CONSTEXPR;
    if ((keywords & KEYWORD_THREAD_LOCAL) && literal->symbol->storage == STORAGE_AUTOMATIC)
        REPORT(checker, expr->location, THREAD_LOCAL_IN_BLOCK, check_name_text(NULL));
    else if (keywords & KEYWORD_THREAD_LOCAL)
        literal->symbol->storage = STORAGE_THREAD;
    address_space_forbid(checker, type, expr->location, "a compound literal");
    literal->symbol->is_defined = true;
    literal->initializer = check_initializer(checker, literal->symbol, &braces);
    expr->type = literal->symbol->type;
    expr->is_lvalue = true;
    return is_error(expr) ? check_poison(checker, expr) : expr;
}

AstExpr *check_compound_literal(Checker *checker, AstExpr *expr) {
    AstExpr *sizes;
    uint32_t classes = KEYWORD_STATIC | KEYWORD_CONSTEXPR | KEYWORD_REGISTER | KEYWORD_THREAD_LOCAL;
    check_extension(checker, expr->location, C99, "compound literals");
    if (expr->literal->type_name->keywords & classes)
        check_extension(checker, expr->location, C23, "a storage class in a compound literal");
    Type *type = check_type_name_with(checker, expr->literal->type_name, classes, &sizes);
    expr = make_literal(checker, expr, type, expr->literal->braces);
    if (sizes && !is_error(expr)) {
        Initializer *initializer = expr->literal->initializer;
        initializer->setup =
            initializer->setup ? make_comma(checker, sizes, initializer->setup) : sizes;
    }
    return expr;
}
