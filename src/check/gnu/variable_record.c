/* GNU C's structs and unions whose members have variably modified types.
 *
 *     struct { int count; char text[n]; long total; }
 *
 * Such a type is laid out at run time, where it is declared. As for a variable length array, the
 * results are kept in temporaries, and the assignments to those collect in checker->sizes.
 */
#include "check/gnu/gnu.h"

/* The first free bit is `bits` after the byte that `base` numbers. */
typedef struct Layout {
    Checker *checker;
    Location location;
    Symbol *base;
    uint64_t bits;
} Layout;

static AstExpr *number(const Layout *layout, uint64_t value) {
    Checker *checker = layout->checker;
    return make_integer(checker, layout->location, basic(checker, TYPE_UNSIGNED_LONG), value);
}

static AstExpr *combine(const Layout *layout, AstExprKind op, AstExpr *a, AstExpr *b) {
    return make_node(layout->checker, layout->location, op, a->type, a, b);
}

static AstExpr *value_of(const Layout *layout, Symbol *variable) {
    return make_name(layout->checker, layout->location, variable);
}

static void move_to(Layout *layout, AstExpr *byte) {
    Checker *checker = layout->checker;
    AstExpr *assignment = make_saved(checker, byte);
    checker->sizes = make_comma(checker, checker->sizes, assignment);
    layout->base = assignment->left->symbol;
    layout->bits = 0;
}

static void align(Layout *layout, uint64_t alignment) {
    AstExpr *past = combine(layout, EXPR_ADD, value_of(layout, layout->base),
                            number(layout, (layout->bits + 7) / 8 + alignment - 1));
    move_to(layout, combine(layout, EXPR_BIT_AND, past, number(layout, -alignment)));
}

/* As in gcc, a bit-field at a variable offset may straddle the units of its type. */
static void place_bit_field(Layout *layout, Member *field, uint32_t asked, Packing packing) {
    if (packing.is_microsoft)
        REPORT(layout->checker, field->location, UNSUPPORTED,
               "under 'ms_struct', a bit-field at a variable offset");
    if (!field->bit_width)
        align(layout, MAX(field->type->alignment, asked));
    else if (asked)
        align(layout, packing.limit ? MIN(asked, packing.limit) : asked);
    field->offset_variable = layout->base;
    field->offset = layout->bits / 8;
    field->bit_offset = layout->bits % 8;
    field->is_packed = true;
    layout->bits += field->bit_width;
}

static void lay_out_struct(Layout *layout, const Record *record, const Member *written,
                           Packing packing) {
    for (uint32_t i = 0; i < record->count; i++) {
        Member *member = &record->members[i];
        if (!layout->base && !member->type->is_variable)
            continue;
        if (member->is_bit_field) {
            place_bit_field(layout, member, written[i].alignment, packing);
            continue;
        }
        if (layout->base) {
            align(layout, member->alignment);
            member->offset_variable = layout->base;
            member->offset = 0;
        }
        AstExpr *start =
            layout->base ? value_of(layout, layout->base) : number(layout, member->offset);
        move_to(layout, combine(layout, EXPR_ADD, start,
                                make_size(layout->checker, layout->location, member->type)));
    }
}

static void lay_out_union(Layout *layout, const Type *type) {
    Checker *checker = layout->checker;
    move_to(layout, number(layout, type->size));
    for (uint32_t i = 0; i < type->record->count; i++) {
        const Type *member = type->record->members[i].type;
        if (!member->is_variable)
            continue;
        AstExpr *larger = combine(layout, EXPR_CONDITIONAL, value_of(layout, member->size_variable),
                                  value_of(layout, layout->base));
        larger->test = make_node(checker, layout->location, EXPR_GREATER, basic(checker, TYPE_INT),
                                 larger->left, larger->right);
        move_to(layout, larger);
    }
}

void variable_record_complete(Checker *checker, Type *type, const Member *written,
                              Packing packing) {
    Layout layout = {.checker = checker, .location = type->tag->location};
    bool is_variable = false;
    for (uint32_t i = 0; i < type->record->count; i++) {
        is_variable |= written[i].type->is_variable;
        if (written[i].type->is_variably_modified)
            check_extension(checker, written[i].location, NO_EDITION,
                            "a member of variably modified type");
    }
    if (is_variable) {
        if (type->kind == TYPE_UNION)
            lay_out_union(&layout, type);
        else
            lay_out_struct(&layout, type->record, written, packing);
        align(&layout, type->alignment);
    }
    for (Type *variant = type; variant; variant = variant->next_variant) {
        variant->is_variably_modified = true;
        variant->is_variable = is_variable;
        variant->size_variable = layout.base;
        variant->size = is_variable ? 0 : variant->size;
        if (is_variable && (variant->qualifiers & TYPE_ATOMIC))
            REPORT(checker, layout.location, BAD_QUALIFIER, "_Atomic",
                   check_type_text(checker, type));
    }
}

void variable_record_declare(Checker *checker, AstDeclaration *declaration) {
    declaration->layout = statement_open_guard(checker, GUARD_LAYOUT);
    declaration->layout->call = checker->sizes;
    checker->sizes = NULL;
}

/* If the block declares the value's type, the value is in room that the block would give back. */
void variable_record_keep_value(const AstStmt *block) {
    bool declares_type = false;
    for (Guard *guard = block->exit.from; guard != block->exit.to; guard = guard->outer) {
        declares_type |= guard->kind == GUARD_LAYOUT;
        guard->holds_alloca |= declares_type;
    }
}
