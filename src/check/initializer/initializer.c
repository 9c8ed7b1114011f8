/* Initializers (C17 6.7.9): working out which part of an object each expression is for.
 *
 * The walk keeps a stack of the aggregates that it is inside, with its position in each. A
 * designator sets the positions; a value that is too small for the current part goes down into it,
 * as if its braces had been written; a full aggregate is left for the next part of the one around.
 */
#include "check/initializer/initializer.h"
#include "check/attribute/attribute.h"
#include "check/constant/constant.h"
#include "check/initializer/store.h"
#include "check/warn/warn.h"

/* A part of the object. */
typedef struct Part {
    Type *type;
    uint64_t offset;
    const Member *bit_field;
} Part;

typedef struct Level {
    Part aggregate;
    uint64_t index; /* of the current element or member */
} Level;

/* GNU C's `[first ... last] = value` is walked for the last element, and copied to the others. */
typedef struct Range {
    uint64_t stride, copies;
} Range;

/* The most stores that ranges may add to one initializer. */
enum { RANGE_LIMIT = 1 << 24 };

typedef struct Walk {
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
} Walk;

static void fill_braces(Walk *walk, Part part, AstExpr *braces);

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type_is_record_or_vector(type);
}

static void emit(Walk *walk, const Store *store) {
    if (walk->ranges.count)
        VECTOR_PUSH(&walk->checker->ast->arena, walk->log, *store);
    store_apply(&walk->stores, store);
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

static void enter(Walk *walk, Part aggregate) {
    VECTOR_PUSH(&walk->checker->ast->arena, walk->levels, (Level){aggregate, 0});
    skip_padding(&VECTOR_LAST(walk->levels));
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
static void reach(Walk *walk, Part array, uint64_t length) {
    walk->length = MAX(walk->length, length);
    walk->extent = MAX(walk->extent, array.offset + length * array.type->base->size);
}

/* The part at the innermost position, which is about to be given a value. */
static Part current_part(Walk *walk) {
    const Level *level = &VECTOR_LAST(walk->levels);
    Type *type = level->aggregate.type;
    uint64_t offset = level->aggregate.offset;
    if (!type_is_record(type)) {
        if (!type->is_complete)
            reach(walk, level->aggregate, level->index + 1);
        return (Part){type->base, offset + level->index * type->base->size, NULL};
    }
    const Member *member = &type->record->members[level->index];
    if (type->kind == TYPE_UNION)
        emit(walk, &(Store){.kind = STORE_SELECT,
                            .offset = offset,
                            .size = type->size,
                            .member = member,
                            .record = type->record});
    return (Part){member->type, offset + member->offset, member->is_bit_field ? member : NULL};
}

/* Whether nothing in the object comes after the current part. */
static bool is_at_end(const Walk *walk) {
    VECTOR_EACH (level, walk->levels) {
        const Type *type = level->aggregate.type;
        if (type->kind == TYPE_ARRAY ||
            (type->kind == TYPE_STRUCT && level->index + 1 < part_count(type)))
            return false;
    }
    return true;
}

/* GNU C lets the flexible array member of a static struct have elements. */
static bool may_fill(Walk *walk, Part part, const AstExpr *value) {
    bool is_empty = value->kind == EXPR_BRACES && !value->elements.count;
    if (part.type->is_complete)
        return true;
    check_extension(walk->checker, value->location, NO_EDITION,
                    "a value for a flexible array member");
    if (is_empty || (walk->stores.is_static && is_at_end(walk)))
        return true;
    REPORT(walk->checker, value->location, FLEXIBLE_ARRAY_INITIALIZED);
    return false;
}

/* ---- Values ---- */

static bool is_string_for(const Type *type, const AstExpr *value) {
    return value->kind == EXPR_STRING && type->kind == TYPE_ARRAY && type_is_integer(type->base);
}

static void store_string(Walk *walk, Part array, AstExpr *string) {
    Checker *checker = walk->checker;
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
        reach(walk, array, string->type->length);
    else if (size - unit->size > array.type->size)
        REPORT(checker, string->location, STRING_TOO_LONG, check_type_text(checker, array.type));
    if (array.type->is_complete)
        size = MIN(size, array.type->size);
    emit(
        walk,
        &(Store){.kind = STORE_CLEAR, .offset = array.offset, .size = MAX(size, array.type->size)});
    if (size)
        emit(walk, &(Store){.offset = array.offset, .size = size, .value = string});
}

/* A value that a range will copy must still be evaluated only once. */
static AstExpr *evaluated_once(Walk *walk, AstExpr *value) {
    if (!walk->ranges.count || walk->stores.is_static || is_literal(value) || is_error(value))
        return value;
    AstExpr *assignment = make_saved(walk->checker, value);
    walk->stores.result->setup = make_comma(walk->checker, walk->stores.result->setup, assignment);
    return make_name(walk->checker, value->location, assignment->left->symbol);
}

/* C23 6.7.2p6. What is no real constant passes here, and is judged when it is stored. */
static bool is_held_exactly(const AstExpr *value, const Type *type) {
    const Type *from = value->type;
    Constant before;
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
static void store_value(Walk *walk, Part part, AstExpr *value) {
    Checker *checker = walk->checker;
    if (is_string_for(part.type, value)) {
        store_string(walk, part, value);
    } else if (part.type->kind == TYPE_ARRAY && value->kind == EXPR_COMPOUND_LITERAL &&
               walk->stores.is_static &&
               type_compatible(part.type->unqualified, value->type->unqualified)) {
        if (UNLIKELY(checker->wants_warnings))
            pedantic_check_initial_value(checker, value, true);
        if (!part.type->is_complete)
            reach(walk, part, value->type->length);
        emit(walk, &(Store){.offset = part.offset, .size = value->type->size, .value = value});
    } else if (part.type->kind == TYPE_ARRAY) {
        if (!is_error(value))
            REPORT(checker, value->location, ARRAY_NEEDS_BRACES);
    } else {
        if (UNLIKELY(walk->is_constexpr) && !is_held_exactly(value, part.type))
            REPORT(checker, value->location, CONSTEXPR_INEXACT,
                   check_type_text(checker, part.type->unqualified));
        const Member *field = part.bit_field;
        Purpose purpose = {.text = "initialization", .location = walk->location, .field = field};
        value = convert_as_assigned(checker, convert_to_value(checker, value), part.type, &purpose);
        if (UNLIKELY(checker->wants_warnings) && (walk->stores.is_static || walk->levels.count))
            pedantic_check_initial_value(checker, value, walk->stores.is_static);
        uint64_t size = field ? (field->bit_offset + field->bit_width + 7U) / 8 : part.type->size;
        emit(walk, &(Store){.offset = part.offset,
                            .size = size,
                            .member = field,
                            .value = evaluated_once(walk, value)});
    }
}

/* Whether the value is for the whole of an aggregate, and not for its first scalar. */
static bool fills_whole(const Type *type, const AstExpr *value) {
    return is_string_for(type, value) || type_same_record(type, value->type);
}

static void report_excess(Walk *walk, AstExpr *value, const Type *type) {
    REPORT(walk->checker, value->location, EXCESS_ELEMENTS, check_type_text(walk->checker, type));
    if (value->kind != EXPR_BRACES && value->kind != EXPR_DESIGNATED)
        check_expr(walk->checker, value);
}

/* Gives a value, or a list in braces, to the part at the innermost position, and moves on. */
static void fill_current(Walk *walk, AstExpr **value) {
    bool is_list = (*value)->kind == EXPR_BRACES;
    if (!is_list)
        *value = check_expr(walk->checker, *value);
    for (Part part = current_part(walk); may_fill(walk, part, *value); part = current_part(walk)) {
        if (is_list) {
            fill_braces(walk, part, *value);
        } else if (!is_aggregate(part.type) || fills_whole(part.type, *value)) {
            store_value(walk, part, *value);
        } else {
            if (UNLIKELY(walk->checker->wants_warnings) && !walk->lacks_braces)
                walk->lacks_braces =
                    warn_of_missing_braces(walk->checker, walk->list, *value, part.type);
            enter(walk, part);
            if (!is_full(&VECTOR_LAST(walk->levels)))
                continue;
            report_excess(walk, *value, part.type);
            walk->levels.count--;
        }
        break;
    }
    advance(&VECTOR_LAST(walk->levels));
}

/* ---- Designators ---- */

static bool suits(Walk *walk, const AstDesignator *designator, const Type *type) {
    if (designator->name ? type_is_record(type) : type->kind == TYPE_ARRAY)
        return true;
    if (type->kind != TYPE_ERROR)
        REPORT(walk->checker, designator->location, DESIGNATOR_MISFIT,
               designator->name ? "a member" : "an array", check_type_text(walk->checker, type));
    return false;
}

static bool designate_member(Walk *walk, const AstDesignator *designator) {
    for (;;) {
        Level *level = &VECTOR_LAST(walk->levels);
        const Type *type = level->aggregate.type;
        const Member *member = type_find_member(type, designator->name);
        if (!member) {
            hint_no_such_member(walk->checker, type, designator->name, designator->location);
            return false;
        }
        level->index = member - type->record->members;
        if (member->name)
            return true;
        enter(walk, current_part(walk));
    }
}

static bool designate_element(Walk *walk, const AstDesignator *designator) {
    Checker *checker = walk->checker;
    const AstExpr *first =
        check_integer_constant(checker, designator->index, "an array designator");
    const AstExpr *last =
        designator->last ? check_integer_constant(checker, designator->last, "an array designator")
                         : first;
    if (designator->last)
        check_extension(checker, designator->location, NO_EDITION, "a range in a designator");
    if (is_error(first) || is_error(last))
        return false;
    Level *level = &VECTOR_LAST(walk->levels);
    const Type *type = level->aggregate.type;
    if (first->bits[1] || last->bits[1] || last->bits[0] >= part_count(type) ||
        first->bits[0] > last->bits[0]) {
        REPORT(checker, first->location, DESIGNATOR_OUT_OF_BOUNDS, check_type_text(checker, type));
        return false;
    }
    level->index = last->bits[0];
    if (first->bits[0] < last->bits[0] && type->base->size)
        VECTOR_PUSH(&checker->ast->arena, walk->ranges,
                    (Range){type->base->size, last->bits[0] - first->bits[0]});
    return true;
}

static bool designate(Walk *walk, AstDesignator *designator) {
    for (;; designator = designator->next) {
        if (!(designator->name ? designate_member : designate_element)(walk, designator))
            return false;
        if (!designator->next)
            return true;
        Part part = current_part(walk);
        if (!suits(walk, designator->next, part.type) ||
            !may_fill(walk, part, &(AstExpr){.location = designator->location}))
            return false;
        enter(walk, part);
    }
}

/* Copies what has been logged since `mark` to the other elements of each range above `outer`. */
static void copy_ranges(Walk *walk, uint32_t outer, uint32_t mark, Location location) {
    while (walk->ranges.count > outer) {
        Range range = VECTOR_POP(walk->ranges);
        uint32_t end = walk->log.count;
        if (mark == end)
            continue;
        if (range.copies > (RANGE_LIMIT - walk->copied) / (end - mark)) {
            REPORT(walk->checker, location, RANGES_TOO_LARGE, RANGE_LIMIT);
            walk->ranges.count = outer;
            break;
        }
        walk->copied += range.copies * (end - mark);
        for (uint64_t copy = range.copies; copy > 0; copy--)
            for (uint32_t i = mark; i < end; i++) {
                Store store = walk->log.items[i];
                store.offset -= copy * range.stride;
                emit(walk, &store);
            }
    }
    if (!outer)
        walk->log.count = 0;
}

/* ---- Lists ---- */

static void fill_aggregate(Walk *walk, Part aggregate, const AstExpr *braces) {
    uint32_t depth = walk->levels.count + 1;
    const AstExpr *outer_list = walk->list;
    bool was_designated = walk->is_designated;
    walk->list = braces;
    enter(walk, aggregate);
    VECTOR_EACH (element, braces->elements) {
        if ((*element)->kind == EXPR_DESIGNATED) {
            check_extension(walk->checker, (*element)->location, C99, "a designator");
            walk->is_designated = true;
            uint32_t outer = walk->ranges.count, mark = walk->log.count;
            AstDesignator *path = (*element)->designators;
            walk->levels.count = depth;
            if (suits(walk, path, aggregate.type) && designate(walk, path))
                fill_current(walk, &(*element)->left);
            copy_ranges(walk, outer, mark, path->location);
            continue;
        }
        while (walk->levels.count > depth && is_full(&VECTOR_LAST(walk->levels))) {
            walk->levels.count--;
            advance(&VECTOR_LAST(walk->levels));
        }
        if (is_full(&VECTOR_LAST(walk->levels)))
            report_excess(walk, *element, aggregate.type);
        else
            fill_current(walk, element);
    }
    const Level *last = &VECTOR_LAST(walk->levels);
    if (UNLIKELY(walk->checker->wants_warnings) && !walk->is_designated &&
        walk->levels.count == depth && !is_full(last))
        warn_of_missing_member(walk->checker, braces, aggregate.type, last->index);
    walk->list = outer_list;
    walk->is_designated = was_designated;
    walk->levels.count = depth - 1;
}

/* `{1}` for a scalar, or `{"text"}` for an array of characters. */
static void fill_single(Walk *walk, Part part, AstExpr *braces) {
    Checker *checker = walk->checker;
    AstExprs elements = braces->elements;
    if (!elements.count) {
        store_value(walk, part,
                    make_integer(checker, braces->location, basic(checker, TYPE_INT), 0));
    } else if (elements.items[0]->kind == EXPR_DESIGNATED) {
        suits(walk, elements.items[0]->designators, part.type);
    } else if (elements.items[0]->kind == EXPR_BRACES) {
        fill_single(walk, part, elements.items[0]);
    } else {
        elements.items[0] = check_expr(checker, elements.items[0]);
        store_value(walk, part, elements.items[0]);
    }
    for (uint32_t i = 1; i < elements.count; i++)
        report_excess(walk, elements.items[i], part.type);
}

static void fill_braces(Walk *walk, Part part, AstExpr *braces) {
    AstExprs elements = braces->elements;
    if (part.type->kind == TYPE_ERROR)
        return;
    if (!elements.count)
        check_extension(walk->checker, braces->location, C23, "empty braces as an initializer");
    if (!is_aggregate(part.type) ||
        (elements.count && is_string_for(part.type, elements.items[0]))) {
        fill_single(walk, part, braces);
    } else {
        emit(walk, &(Store){.kind = STORE_CLEAR, .offset = part.offset, .size = part.type->size});
        fill_aggregate(walk, part, braces);
    }
}

/* Why an object of this type cannot have this initializer, or NULL. */
static const char *obstacle_to_initializing(Checker *checker, const Type *type) {
    if (type->is_variable || (type->kind == TYPE_ARRAY && type->base->is_variable))
        return "it is a variable length array";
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
    Walk walk = {.checker = checker,
                 .is_constexpr = symbol->is_constexpr,
                 .location = symbol->location,
                 .stores = {.checker = checker,
                            .result = result,
                            .is_static = checker->in_static_initializer,
                            .is_lasting = is_readable}};
    if ((*value)->kind == EXPR_BRACES) {
        fill_braces(&walk, (Part){.type = type}, *value);
    } else {
        *value = check_expr(checker, *value);
        store_value(&walk, (Part){.type = type}, *value);
    }
    if (type->kind == TYPE_ARRAY && !type->is_complete) {
        symbol->type = type_array(&checker->types, type->base, walk.length);
        if (type->alignment > symbol->type->alignment)
            attribute_merge(checker, symbol, &(Attributes){.alignment = type->alignment},
                            symbol->location);
    }
    result->size = MAX(symbol->type->size, walk.extent);
    store_finish(&walk.stores);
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
