/* GNU C's nested functions, by static links (Aho et al., "Compilers", 7.3.5).
 *
 * A nested function is a function of its own in the IR, lowered once something needs it. What it
 * captures stays where it is. The function that has those objects lists them in a *frame* record:
 *
 *     its own static chain | the address of each shared object | room for trampolines
 *
 * A nested function's *static chain*, a hidden first parameter, points to the frame of the one
 * around it. A caller that has only a pointer knows nothing of that. So the pointer is to a
 * *trampoline*, a few instructions in the frame which load the chain and jump to the function.
 */
#include "lower/gnu/gnu.h"
#include "lower/symbols.h"

enum { WORD = 8, LINK_OFFSET = 0, FIRST_SHARED_OFFSET = WORD };

const IrAggregate lower_static_chain = {.size = WORD,
                                        .alignment = WORD,
                                        .is_static_chain = true,
                                        .member_count = 1,
                                        .members = &(const IrMember){0, {IR_I64, NULL}}};

static Nest *own_nest(const Lowering *lower) {
    return lower->function.source->nest;
}

/* ---- Frames ---- */

static IrAccess word_at(IrValue base, int64_t offset) {
    return (IrAccess){base, IR_I64, .offset = offset};
}

static int64_t shared_offset(uint32_t index) {
    return FIRST_SHARED_OFFSET + WORD * (int64_t)index;
}

/* With NULL, this is the size of the whole frame. */
static int64_t trampoline_offset(const Lowering *lower, const Nest *owner, const Nest *function) {
    int64_t offset = shared_offset(owner->shared.count);
    for (uint32_t i = 0; i < owner->inner.count && owner->inner.items[i] != function; i++)
        offset += owner->inner.items[i]->needs_chain ? lower->types->target->trampoline.size : 0;
    return offset;
}

/* The frame of this function, or of the one around it that has this depth. */
static IrValue frame_at(Lowering *lower, uint32_t depth) {
    uint32_t links = own_nest(lower)->depth - depth;
    if (!links)
        return lower->function.frame->at.first;
    IrValue frame = lower_load(lower, lower->function.chain).first;
    while (--links)
        frame = ir_load(&lower->ir, word_at(frame, LINK_OFFSET));
    return frame;
}

static void fill_frame(Lowering *lower, const Nest *nest) {
    int64_t size = trampoline_offset(lower, nest, NULL);
    if (size == FIRST_SHARED_OFFSET)
        return;
    Type *words = type_array(lower->types, lower->types->basic[TYPE_UNSIGNED_LONG], size / WORD);
    lower->function.frame = lower_new_place(lower, words, WORD, "frame", true);
    IrValue frame = frame_at(lower, nest->depth);
    if (nest->needs_chain)
        ir_store(&lower->ir, word_at(frame, LINK_OFFSET), frame_at(lower, nest->depth - 1));
    for (uint32_t i = 0; i < nest->shared.count; i++)
        ir_store(&lower->ir, word_at(frame, shared_offset(i)),
                 lower_local(lower, nest->shared.items[i])->at.first);
}

/* ---- The way in ---- */

void lower_take_chain(Lowering *lower) {
    if (!own_nest(lower)->needs_chain)
        return;
    IrFunction *function = lower->ir.function;
    VECTOR_PUSH(&function->arena, function->parameters, (IrPassing){IR_I64, &lower_static_chain});
    lower->function.chain = lower_new_pointer(lower, "chain", true);
    lower_emit(lower, IR_RECEIVE, IR_VOID, lower->function.chain->at.first);
}

/* Gives the symbol a place in this function. A type's size, and the address of an object of
 * variable size, cannot change while this function runs, and so are copied.
 */
static void bind_capture(Lowering *lower, Capture capture) {
    Symbol *symbol = capture.symbol;
    IrValue frame = frame_at(lower, symbol->depth);
    IrValue word = ir_load(&lower->ir, word_at(frame, shared_offset(capture.index)));
    bool is_size = symbol->is_temporary && type_is_integer(symbol->type);
    if (is_size || symbol->type->is_variable)
        word = ir_load(&lower->ir, word_at(word, 0));
    Place *place = lower_new_pointer(lower, symbol->name ? symbol->name->text : NULL, true);
    place->holds_address = !is_size;
    lower_store(lower, place, lower_scalar(word));
    symbol->lowered = place;
}

void lower_enter_nest(Lowering *lower) {
    const Nest *nest = own_nest(lower);
    VECTOR_EACH (capture, nest->captures)
        bind_capture(lower, *capture);
    fill_frame(lower, nest);
    lower_prepare_labels(lower);
    VECTOR_EACH (inner, nest->inner)
        lower_global(lower, (*inner)->symbol)->deferred = (*inner)->function;
}

void lower_forget_nest(Lowering *lower, const Nest *nest) {
    VECTOR_EACH (inner, nest->inner)
        lower_global(lower, (*inner)->symbol)->deferred = NULL;
}

void lower_nested_definition(Lowering *lower, const AstFunction *function) {
    const AstExpr *sizes = ast_first_declarator(function->declaration)->sizes;
    if (sizes)
        lower_discard(lower, sizes);
}

/* ---- Calls and addresses ---- */

const Nest *lower_chained_callee(Lowering *lower, const AstExpr *call) {
    const AstExpr *callee = call->callee;
    while (callee->kind == EXPR_ADDRESS || callee->kind == EXPR_DEREFERENCE)
        callee = callee->left;
    if (callee->kind != EXPR_NAME || !callee->symbol->is_nested)
        return NULL;
    const Nest *nest = check_nest_of(own_nest(lower), callee->symbol);
    return nest->needs_chain ? nest : NULL;
}

IrValue lower_chain_for(Lowering *lower, const Nest *callee) {
    Value frame = lower_scalar(frame_at(lower, callee->outer->depth));
    return lower_spill(lower, lower_basic_type(lower, TYPE_UNSIGNED_LONG), frame).at.first;
}

/* Each byte is written once, with its final value: another thread may be running an earlier copy.
 */
static IrValue write_trampoline(Lowering *lower, const Nest *nest, IrValue function) {
    const TargetTrampoline *code = &lower->types->target->trampoline;
    IrValue frame = frame_at(lower, nest->outer->depth);
    int64_t start = trampoline_offset(lower, nest->outer, nest);
    for (int64_t at = 0; at < code->size;) {
        IrValue address = at == code->function_offset ? function
                          : at == code->chain_offset  ? frame
                                                      : IR_NONE;
        ir_store(&lower->ir, (IrAccess){frame, address ? IR_I64 : IR_U8, .offset = start + at},
                 address ?: lower_constant(lower, IR_I32, code->bytes[at]));
        at += address ? WORD : 1;
    }
    IrValue first =
        ir_step_address(&lower->ir, IR_ADD, frame, lower_constant(lower, IR_I64, start));
    if (!lower->types->target->has_coherent_instruction_cache) {
        const Type *word = lower_basic_type(lower, TYPE_UNSIGNED_LONG);
        Value ends[] = {lower_scalar(first),
                        lower_scalar(ir_immediate(&lower->ir, IR_ADD, first, code->size))};
        lower_call_helper(lower, lower_basic_type(lower, TYPE_VOID), word, ends, 2,
                          "__clear_cache");
    }
    return first;
}

IrValue lower_nested_address(Lowering *lower, const AstExpr *name) {
    const Nest *nest = check_nest_of(own_nest(lower), name->symbol);
    IrSymbol *symbol = lower_symbol(lower, name->symbol);
    IrValue function = ir_symbol_address(lower->ir.function, symbol, 0);
    if (!nest->needs_chain)
        return function;
    if (!symbol->has_trampoline)
        diag_report(lower->diag, name->location, DIAG_TRAMPOLINE, name->symbol->name->text);
    symbol->has_trampoline = lower->unit->has_trampolines = true;
    return write_trampoline(lower, nest, function);
}
