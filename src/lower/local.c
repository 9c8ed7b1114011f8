/* Automatic objects: where they live, how long, and how they are initialized.
 *
 * A scalar whose address is never taken is an IR variable. Anything else is a slot, marked with the
 * span of its block so that the back end can overlay slots. A variable length array is carved from
 * the stack when its declaration runs, and given back when control leaves its scope.
 */
#include "lower/builtin/builtin.h"
#include "lower/debug.h"
#include "lower/gnu/gnu.h"
#include "lower/sanitize/sanitize.h"
#include "lower/symbols.h"
#include "lower/vector/vector.h"

enum { STACK_ALIGNMENT = 16, MOST_CONSTANT_STORES = 16 };

/* ---- Lifetimes ---- */

BlockScope lower_open_scope(Lowering *lower) {
    FunctionState *state = &lower->function;
    BlockScope scope = {state->block_start, state->block_slots.count, state->cleanup};
    state->block_start = ++state->clock;
    state->block_depth++;
    return scope;
}

void lower_note_entry_point(Lowering *lower) {
    lower->function.latest_entry_point = lower->function.clock;
}

/* After a longjmp, control may be back in a block that it has left, at a setjmp or by way of a
 * label. The slots of such a block last for the whole call.
 */
static void end_life(FunctionState *state, IrSlot *slot) {
    if (state->source->calls_setjmp && slot->born <= state->latest_entry_point)
        slot->born = 0;
    else
        slot->dies = ++state->clock;
}

void lower_close_scope(Lowering *lower, BlockScope scope) {
    FunctionState *state = &lower->function;
    if (UNLIKELY(state->cleanup != scope.outer_cleanup))
        lower_close_cleanups(lower, scope.outer_cleanup);
    if (UNLIKELY(state->sanitizers))
        sanitize_leave_block(lower);
    while (state->block_slots.count > scope.first_slot)
        end_life(state, VECTOR_POP(state->block_slots));
    state->block_start = scope.outer_start;
    if (lower->options.debug_level)
        lower_debug_leave_block(lower);
    state->block_depth--;
}

void lower_end_temporaries(Lowering *lower, uint32_t count) {
    FunctionState *state = &lower->function;
    while (state->temporaries.count > count)
        end_life(state, VECTOR_POP(state->temporaries));
}

/* ---- Making room ---- */

static Place slot_place(Lowering *lower, const Type *type, IrSlot *slot) {
    slot->holds_array = type_holds_array(type);
    return lower_memory_place(type, ir_slot_address(lower->ir.function, slot, 0));
}

Place lower_temporary(Lowering *lower, const Type *type) {
    if (UNLIKELY(type->is_variable))
        return lower_variable_temporary(lower, type->unqualified);
    IrSlot *slot = ir_slot_new(lower->ir.function, type->size,
                               MAX(type->alignment, type->unqualified->alignment), NULL);
    slot->born = ++lower->function.clock;
    VECTOR_PUSH(&lower->scratch, lower->function.temporaries, slot);
    return slot_place(lower, type->unqualified, slot);
}

Value lower_new_variables(Lowering *lower, const Type *type, const char *name) {
    Value variables = {ir_variable(lower->ir.function, lower_held_type(lower, type), name),
                       IR_NONE};
    if (lower_is_pair(type))
        variables.second = ir_variable(lower->ir.function, lower_value_type(type), name);
    return variables;
}

bool lower_is_optimizing(const Lowering *lower) {
    return lower->options.optimize && !(lower->ir.function->options & CODE_UNOPTIMIZED);
}

/* A variable survives a longjmp only with the optimizer's help. */
Place *lower_new_place(Lowering *lower, const Type *type, uint32_t alignment, const char *name,
                       bool needs_memory) {
    Place *place = ARENA_UNCLEARED(&lower->scratch, Place, 1);
    if (needs_memory || lower->options.keeps_variables ||
        (lower->function.source->calls_setjmp && !lower_is_optimizing(lower)))
        *place =
            slot_place(lower, type, ir_slot_new(lower->ir.function, type->size, alignment, name));
    else
        *place = (Place){type, lower_new_variables(lower, type, name), .is_variable = true};
    return place;
}

Place *lower_new_pointer(Lowering *lower, const char *name, bool needs_memory) {
    const Type *type = lower_basic_type(lower, TYPE_UNSIGNED_LONG);
    return lower_new_place(lower, type, type->alignment, name, needs_memory);
}

const Place *lower_local(Lowering *lower, Symbol *symbol) {
    if (LIKELY(symbol->lowered))
        return symbol->lowered;
    const Type *type = symbol->type;
    const char *name = symbol->name ? symbol->name->text : NULL;
    bool needs_memory = symbol->is_address_taken || type_is_wide(type) ||
                        !(type_is_scalar(type) || lower_is_held_vector(lower, type)) ||
                        (type->qualifiers & (TYPE_VOLATILE | TYPE_ATOMIC));
    Place *place =
        type->is_variable
            ? lower_new_pointer(lower, name, symbol->is_captured || type->kind != TYPE_ARRAY)
            : lower_new_place(lower, type, needs_memory ? lower_alignment(symbol) : type->alignment,
                              name, needs_memory);
    place->holds_address = type->is_variable;
    return lower_bind(lower, &symbol->lowered, place);
}

/* An object lives from the start of its block, since a goto may pass its declaration (C17 6.2.4p6).
 */
const Place *lower_allocate(Lowering *lower, Symbol *symbol) {
    IrFunction *function = lower->ir.function;
    uint32_t slots_before = function->slots.count;
    const Place *place = lower_local(lower, symbol);
    if (function->slots.count > slots_before && lower->function.block_start) {
        IrSlot *slot = VECTOR_LAST(function->slots);
        slot->born = lower->function.block_start;
        VECTOR_PUSH(&lower->scratch, lower->function.block_slots, slot);
    }
    return place;
}

bool lower_is_private(const Lowering *lower, const Symbol *symbol) {
    return symbol->storage == STORAGE_AUTOMATIC && !symbol->is_address_taken &&
           !symbol->type->is_variable &&
           !(symbol->type->qualifiers & (TYPE_VOLATILE | TYPE_ATOMIC)) &&
           !lower->function.source->calls_setjmp;
}

/* ---- Variable length arrays, and leaving scopes ---- */

IrValue lower_size_of(Lowering *lower, const Type *type) {
    if (type->is_variable)
        return lower_load(lower, lower_local(lower, type->size_variable)).first;
    return lower_constant(lower, IR_I64, (int64_t)type->size);
}

static const Place *saved_stack(Lowering *lower, Guard *guard) {
    if (!guard->lowered)
        lower_bind(lower, &guard->lowered, lower_new_pointer(lower, NULL, false));
    return guard->lowered;
}

static void save_stack(Lowering *lower, Guard *guard) {
    IrValue stack = lower_emit(lower, IR_STACK_SAVE, IR_I64, IR_NONE);
    lower_store(lower, saved_stack(lower, guard), lower_scalar(stack));
}

IrValue lower_take_stack(Lowering *lower, IrValue size, uint32_t alignment) {
    IrBuilder *ir = &lower->ir;
    int64_t slack = alignment > STACK_ALIGNMENT ? alignment - 1 : 0;
    IrValue start = lower_emit(lower, IR_ALLOCA, IR_I64, ir_immediate(ir, IR_ADD, size, slack));
    return ir_immediate(ir, IR_AND, ir_immediate(ir, IR_ADD, start, slack), ~slack);
}

static void allocate_array(Lowering *lower, const AstDeclarator *declarator) {
    Symbol *symbol = declarator->symbol;
    save_stack(lower, declarator->guard);
    IrValue address =
        lower_take_stack(lower, lower_size_of(lower, symbol->type), check_alignment(symbol));
    if (check_alignment(symbol) > STACK_ALIGNMENT)
        address = lower_mark_object(lower, address, lower_size_of(lower, symbol->type));
    lower_store(lower, lower_local(lower, symbol), lower_scalar(address));
    if (declarator->initializer) { /* it can only be `{}` */
        const Type *word = lower_basic_type(lower, TYPE_UNSIGNED_LONG);
        Value arguments[] = {lower_scalar(address), lower_zero(lower, word),
                             lower_scalar(lower_size_of(lower, symbol->type))};
        lower_call_helper(lower, word, word, arguments, COUNT_OF(arguments), "memset");
    }
    if (UNLIKELY(lower->function.source->nest))
        lower_await_jumps(lower, declarator->guard);
}

void lower_leave(Lowering *lower, AstExit exit, bool frees_stack) {
    for (Guard *guard = exit.from; guard != exit.to && lower->ir.block; guard = guard->outer) {
        if (guard->kind == GUARD_CLEANUP) {
            lower_cleanup(lower, guard);
        } else if ((guard->kind == GUARD_STACK || guard->kind == GUARD_LAYOUT) && frees_stack &&
                   !guard->holds_alloca) {
            IrValue stack = lower_load(lower, saved_stack(lower, guard)).first;
            lower_emit(lower, IR_STACK_RESTORE, IR_VOID, stack);
        }
    }
}

/* ---- Initializers ---- */

/* A long, dense list of constants is copied from read-only data rather than stored one by one. */
static bool copy_constants(Lowering *lower, IrValue address, const Initializer *initializer) {
    uint64_t count = initializer->values.count;
    if (count <= MOST_CONSTANT_STORES || initializer->size > count * 16)
        return false;
    VECTOR_EACH (item, initializer->values)
        if (item->bit_field || type_is_wide(item->value->type) ||
            (item->value->kind != EXPR_INTEGER && item->value->kind != EXPR_FLOAT))
            return false;
    uint8_t *bytes = arena_zeroed(&lower->scratch, initializer->size);
    VECTOR_EACH (item, initializer->values)
        memcpy(bytes + item->offset, item->value->bits, item->value->type->size);
    IrValue constants = lower_read_only(lower, bytes, initializer->size, sizeof(uint64_t));
    lower_copy_memory(lower, address, constants, initializer->size, false);
    return true;
}

static void initialize_part(Lowering *lower, const Place *whole, const InitialValue *item) {
    const AstExpr *value = item->value;
    Place part = {.type = item->bit_field ? item->bit_field->type : value->type,
                  .at = whole->at,
                  .offset = (int64_t)item->offset,
                  .member = item->bit_field,
                  .qualifiers = whole->qualifiers & TYPE_VOLATILE,
                  .is_variable = whole->is_variable,
                  .may_alias = !type_is_scalar(whole->type)};
    if (value->type->kind == TYPE_ARRAY) {
        Place string;
        lower_find(lower, value, &string);
        lower_copy_memory(lower, lower_address(lower, &part), string.at.first, item->size,
                          part.qualifiers);
    } else {
        lower_store(lower, &part, lower_value(lower, value));
    }
}

void lower_initialize(Lowering *lower, Symbol *symbol, const Initializer *initializer) {
    Place whole = *lower_local(lower, symbol);
    bool is_volatile = symbol->type->qualifiers & TYPE_VOLATILE;
    if (initializer->setup)
        lower_discard(lower, initializer->setup);
    if (UNLIKELY(symbol->type->kind == TYPE_VECTOR)) {
        lower_vector_initialize(lower, &whole, initializer);
        return;
    }
    if (!is_volatile && copy_constants(lower, whole.at.first, initializer))
        return;
    if (initializer->needs_zeroing)
        lower_zero_memory(lower, whole.at.first, initializer->size, is_volatile);
    VECTOR_EACH (item, initializer->values) {
        const AstExpr *value = item->value;
        if (value->kind == EXPR_CALL && type_is_record(value->type) &&
            value->type->unqualified == symbol->type->unqualified &&
            lower_is_private(lower, symbol))
            lower_call_into(lower, value, whole.at.first);
        else
            initialize_part(lower, &whole, item);
    }
}

/* Where control cannot come, objects are still created: a label further on may use them. */
static void lower_declarator(Lowering *lower, const AstDeclarator *declarator) {
    Symbol *symbol = declarator->symbol;
    if (lower->options.debug_level)
        lower_debug_declare(lower, symbol);
    if (declarator->sizes && lower->ir.block)
        lower_discard(lower, declarator->sizes);
    if (!symbol || symbol->kind != SYMBOL_OBJECT || symbol->linkage != LINKAGE_NONE)
        return;
    if (symbol->storage != STORAGE_AUTOMATIC) {
        lower_define_data(lower, symbol, declarator->initializer);
        return;
    }
    const Place *place = lower_allocate(lower, symbol);
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_variable(lower, symbol);
    if (!lower->ir.block)
        return;
    lower->ir.location = declarator->location;
    if (UNLIKELY(lower->options.language->fills_automatic_objects) && !symbol->type->is_variable)
        lower_fill_object(lower, declarator);
    if (symbol->type->is_variable)
        allocate_array(lower, declarator);
    else if (declarator->initializer)
        lower_initialize(lower, symbol, declarator->initializer);
    else if (place->is_variable && !lower->options.language->fills_automatic_objects &&
             (ir_is_narrow(lower_memory_type(place->type)) || place->type->precision))
        lower_store(lower, place,
                    lower_zero(lower, place->type)); /* a narrow value must be extended */
    if (UNLIKELY(lower->options.language->fills_automatic_objects) && symbol->type->is_variable)
        lower_fill_object(lower, declarator);
    if (UNLIKELY(symbol->is_register) && !declarator->initializer)
        lower_register_variable(lower, symbol, place);
}

void lower_declaration(Lowering *lower, const AstDeclaration *declaration) {
    if (UNLIKELY(declaration->layout) && lower->ir.block) {
        save_stack(lower, declaration->layout);
        lower_discard(lower, declaration->layout->call);
        if (lower->function.source->nest)
            lower_await_jumps(lower, declaration->layout);
    }
    for (const AstDeclarator *each = ast_first_declarator(declaration); each; each = each->next) {
        lower_declarator(lower, each);
        if (UNLIKELY(each->cleanup))
            lower->function.cleanup = each->cleanup;
    }
}
