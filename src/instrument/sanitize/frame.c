/* For -fsanitize=address: red zones around the variables whose addresses are in use.
 *
 * Those variables move into one *guarded frame*, laid out as libasan expects:
 *
 *     magic number, description, function | variable | red zone | variable | red zone
 *
 * It is a slot; or, if the library is to find uses after a return, a *fake frame* that the library
 * lends. The function poisons the red zones on entry, and clears all before it returns.
 */
#include "instrument/sanitize/private.h"

#include <inttypes.h>

/* What libasan reads in a frame's first word, and in shadow memory. */
enum { FRAME_MAGIC = 0x41b58ab3 };
enum { BEFORE_FIRST = 0xf1, BETWEEN = 0xf2, AFTER_LAST = 0xf3, OUT_OF_SCOPE = 0xf8 };

enum { SMALLEST_FAKE_FRAME = 64, LARGEST_FAKE_ALIGNMENT = 4096, LARGEST_MARKED_IN_LINE = 256 };

typedef struct Guarder {
    const struct AddressLibrary *library;
    IrFunction *function;
    int64_t shadow_offset;
    VECTOR(IrSlot *) variables;
    uint64_t size;
    IrValue own_frame; /* the slot */
    IrSlot *holder;    /* of the frame's address */
    IrValue base;      /* that address; or IR_NONE, to load it at each use */
    int fake_class;    /* or -1 */
} Guarder;

/* ---- Layout ---- */

static void find_variables(Guarder *guarder) {
    IrFunction *function = guarder->function;
    bool *is_used = ARENA_ARRAY(&function->arena, bool, function->slots.count);
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            if (inst->op == IR_CHECK && ir_check_marks_scope(ir_check_of(inst).kind))
                continue;
            IR_EACH_OPERAND (operand, inst)
                if (function->insts[*operand].op == IR_SLOT)
                    is_used[function->insts[*operand].slot->index] = true;
        }
    }
    VECTOR_EACH (slot, function->slots)
        if ((*slot)->guarded_line && is_used[(*slot)->index])
            VECTOR_PUSH(&function->arena, guarder->variables, *slot);
}

/* A larger object is likelier to be missed by more. */
static uint64_t red_zone_after(uint64_t size) {
    return size <= 16 ? 16 : size <= 128 ? 32 : size <= 512 ? 64 : size <= 4096 ? 128 : 256;
}

static void lay_out(Guarder *guarder) {
    IrFunction *function = guarder->function;
    uint32_t alignment = 2 * WORD;
    guarder->holder = ir_slot_new(function, WORD, WORD, NULL);
    guarder->size = RED_ZONE;
    VECTOR_EACH (each, guarder->variables) {
        IrSlot *slot = *each;
        alignment = MAX(alignment, slot->alignment);
        slot->moved = (IrMoved){guarder->holder, align_up(guarder->size, slot->alignment)};
        uint64_t size = MIN(slot->size, INT32_MAX); /* the back end refuses such a frame */
        guarder->size = align_up(slot->moved.offset + size + red_zone_after(size), RED_ZONE);
    }
    IrSlot *frame = ir_slot_new(function, guarder->size, alignment, NULL);
    frame->holds_array = true;
    guarder->own_frame = ir_slot_address(function, frame, 0);
    int class = 0;
    while (class < FRAME_CLASSES && guarder->size > (uint64_t)SMALLEST_FAKE_FRAME << class)
        class ++;
    bool can_be_fake =
        class < FRAME_CLASSES && alignment <= LARGEST_FAKE_ALIGNMENT && !function->calls_setjmp;
    guarder->fake_class = can_be_fake ? class : -1;
}

/* The count; then for each variable its offset, its size, and its name and line as a counted text.
 */
static void describe(const Guarder *guarder) {
    Arena *arena = &guarder->function->arena;
    Buffer text = {0};
    buffer_decimal(&text, guarder->variables.count);
    VECTOR_EACH (slot, guarder->variables) {
        const char *name =
            arena_printf(arena, "%s:%u", (*slot)->name ?: "<unknown>", (*slot)->guarded_line);
        buffer_printf(&text, " %" PRIu64 " %" PRIu64 " %zu %s", (*slot)->moved.offset,
                      MAX((*slot)->size, 1), strlen(name), name);
    }
    IrData data = {text.length + 1, text.length + 1,
                   (const uint8_t *)arena_string(arena, text.bytes, text.length),
                   .is_read_only = true};
    guarder->function->frame_description->data = arena_copy(arena, &data, sizeof data);
    guarder->function->frame_description->is_defined = true;
    buffer_free(&text);
}

/* ---- Addresses and shadow ---- */

static IrAccess holder_access(const Guarder *guarder) {
    return (IrAccess){ir_slot_address(guarder->function, guarder->holder, 0), IR_I64, .offset = 0};
}

static IrValue frame_address(const Guarder *guarder, IrBuilder *builder, int64_t offset) {
    IrValue base = guarder->base ?: ir_load(builder, holder_access(guarder));
    return ir_immediate(builder, IR_ADD, base, offset);
}

static IrValue shadow_of_frame(const Guarder *guarder, IrBuilder *builder) {
    IrValue granule =
        ir_immediate(builder, IR_SHR, frame_address(guarder, builder, 0), IR_SHADOW_SHIFT);
    return ir_immediate(builder, IR_ADD, granule, guarder->shadow_offset);
}

/* Some of the frame, from one multiple of RED_ZONE to another. A variable has the first part. */
typedef struct Span {
    uint64_t start, variable_end, end;
    uint8_t inside, outside;
} Span;

static uint8_t shadow_byte(Span span, uint64_t granule_start) {
    if (granule_start >= span.variable_end)
        return span.outside;
    uint64_t rest = span.variable_end - granule_start;
    return span.inside || rest >= IR_SHADOW_GRANULE ? span.inside : (uint8_t)rest;
}

static void write_shadow(IrBuilder *builder, IrValue shadow, Span span) {
    for (uint64_t at = span.start; at < span.end; at += RED_ZONE) {
        uint32_t word = 0;
        for (uint64_t i = RED_ZONE / IR_SHADOW_GRANULE; i-- > 0;)
            word = word << 8 | shadow_byte(span, at + i * IR_SHADOW_GRANULE);
        ir_store(builder, (IrAccess){shadow, IR_I32, .offset = (int64_t)(at >> IR_SHADOW_SHIFT)},
                 ir_constant(builder->function, IR_I32, word));
    }
}

static uint8_t red_zone_byte(const Guarder *guarder, const IrSlot *before) {
    return before == VECTOR_LAST(guarder->variables) ? AFTER_LAST : BETWEEN;
}

static void poison_red_zones(const Guarder *guarder, IrBuilder *builder) {
    IrValue shadow = shadow_of_frame(guarder, builder);
    Span span = {.outside = BEFORE_FIRST};
    VECTOR_EACH (slot, guarder->variables) {
        span.end = (*slot)->moved.offset;
        write_shadow(builder, shadow, span);
        span.variable_end = span.end + MIN((*slot)->size, INT32_MAX);
        span.start = span.variable_end - span.variable_end % RED_ZONE;
        span.outside = red_zone_byte(guarder, *slot);
    }
    span.end = guarder->size;
    write_shadow(builder, shadow, span);
}

static void mark_scope(const Guarder *guarder, IrBuilder *builder, const IrSlot *slot, bool ends) {
    uint64_t start = slot->moved.offset, end = start + slot->size;
    if (slot->size > LARGEST_MARKED_IN_LINE)
        CALL_LIBRARY(builder, ends ? guarder->library->poison : guarder->library->unpoison, IR_VOID,
                     frame_address(guarder, builder, (int64_t)start),
                     word_constant(builder, slot->size));
    else
        write_shadow(builder, shadow_of_frame(guarder, builder),
                     (Span){start, end, align_up(end, RED_ZONE), ends ? OUT_OF_SCOPE : 0,
                            red_zone_byte(guarder, slot)});
}

/* ---- The body ---- */

static const IrSlot *moved_slot(const IrFunction *function, IrValue value) {
    const IrInst *leaf = &function->insts[value];
    return leaf->op == IR_SLOT && leaf->slot->moved.holder ? leaf->slot : NULL;
}

static void move_operands(const Guarder *guarder, const IrBlock *block, IrValue value) {
    IrFunction *function = guarder->function;
    for (uint32_t i = 0; i < ir_operand_count(&function->insts[value]); i++) {
        IrValue leaf = ir_operands(&function->insts[value])[i];
        const IrSlot *slot = moved_slot(function, leaf);
        if (!slot)
            continue;
        bool is_phi = function->insts[value].op == IR_PHI;
        IrBuilder builder =
            builder_before(function, is_phi ? ir_predecessor(block, i)->last : value);
        IrValue address = frame_address(guarder, &builder,
                                        (int64_t)slot->moved.offset + function->insts[leaf].addend);
        ir_operands(&function->insts[value])[i] = address;
    }
}

static void move_variables(const Guarder *guarder) {
    IrFunction *function = guarder->function;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            IrCheck check = inst->op == IR_CHECK ? ir_check_of(inst) : (IrCheck){0};
            if (!ir_check_marks_scope(check.kind)) {
                move_operands(guarder, block, value);
                continue;
            }
            IrBuilder builder = builder_before(function, value);
            if (moved_slot(function, check.a))
                mark_scope(guarder, &builder, moved_slot(function, check.a),
                           check.kind == IR_CHECK_SCOPE_END);
            ir_unlink(function, value);
        }
    }
}

/* ---- Entry and exits. The layout is made anew meanwhile, so that blocks stay in order. ---- */

/* Leaves the builder in a new block that runs, seldom, if `condition` holds. Gives what follows. */
static IrBlock *branch_aside(IrBuilder *builder, IrValue condition) {
    IrFunction *function = builder->function;
    IrBlock *rest = ir_split_block(function, condition), *aside = ir_block_new(function);
    builder->before = IR_NONE;
    ir_branch(builder, condition, aside, rest, IR_UNLIKELY);
    ir_start_block(builder, aside);
    return rest;
}

static void rejoin(IrBuilder *builder, IrBlock *rest) {
    ir_start_block(builder, rest);
    builder->before = rest->first;
}

static void borrow_fake_frame(const Guarder *guarder, IrBuilder *builder) {
    IrFunction *function = guarder->function;
    IrValue option = ir_symbol_address(function, guarder->library->wants_fake_frames, 0);
    IrBlock *rest =
        branch_aside(builder, ir_load(builder, (IrAccess){option, IR_I32, .offset = 0}));
    IrValue fake = CALL_LIBRARY(builder, guarder->library->new_frame[guarder->fake_class], IR_I64,
                                word_constant(builder, guarder->size));
    ir_store(builder, holder_access(guarder), ir_select(builder, fake, fake, guarder->own_frame));
    rejoin(builder, rest);
}

/* A struct that is a parameter arrives before there is a frame to put it in. */
static void move_parameters(const Guarder *guarder, IrBuilder *builder) {
    IrFunction *function = guarder->function;
    IR_EACH_INST (value, function, function->layout.items[0]) {
        IrValue home = function->insts[value].a;
        const IrSlot *slot =
            function->insts[value].op == IR_RECEIVE ? moved_slot(function, home) : NULL;
        if (!slot)
            continue;
        IrValue arrival =
            ir_slot_address(function, ir_slot_new(function, slot->size, slot->alignment, NULL), 0);
        function->insts[value].a = arrival;
        if (slot->size)
            ir_emit(builder,
                    (IrInst){.op = IR_COPY_MEMORY,
                             .operands = {home, arrival, word_constant(builder, slot->size)}});
    }
}

/* Gives the block in which the body now starts. */
static IrBlock *enter_frame(Guarder *guarder) {
    IrFunction *function = guarder->function;
    IrBuilder builder = sanitizer_builder_at_entry(function);
    ir_store(&builder, holder_access(guarder), guarder->own_frame);
    if (guarder->fake_class >= 0)
        borrow_fake_frame(guarder, &builder);
    guarder->base = ir_load(&builder, holder_access(guarder));
    IrValue header[] = {word_constant(&builder, FRAME_MAGIC),
                        ir_symbol_address(function, function->frame_description, 0),
                        ir_symbol_address(function, function->symbol, 0)};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        ir_store(&builder, (IrAccess){guarder->base, IR_I64, .offset = WORD * (int64_t)i},
                 header[i]);
    poison_red_zones(guarder, &builder);
    move_parameters(guarder, &builder);
    if (!function->is_ssa || function->calls_setjmp)
        guarder->base = IR_NONE;
    return builder.block;
}

static void leave_frame(const Guarder *guarder, const IrBlock *block) {
    IrFunction *function = guarder->function;
    if (function->insts[block->last].op != IR_RETURN)
        return;
    IrBuilder builder = builder_before(function, block->last);
    ir_emit(&builder, (IrInst){.op = IR_ZERO_MEMORY,
                               .a = shadow_of_frame(guarder, &builder),
                               .b = word_constant(&builder, guarder->size >> IR_SHADOW_SHIFT)});
    if (guarder->fake_class < 0)
        return;
    IrValue base = frame_address(guarder, &builder, 0);
    IrBlock *rest = branch_aside(&builder, ir_compare(&builder, IR_NE, base, guarder->own_frame));
    CALL_LIBRARY(&builder, guarder->library->free_frame[guarder->fake_class], IR_VOID, base,
                 word_constant(&builder, guarder->size));
    rejoin(&builder, rest);
}

void sanitizer_guard_frame(const Sanitizer *sanitizer, IrFunction *function) {
    Guarder guarder = {&sanitizer->address, function,
                       .shadow_offset = sanitizer->unit->target->shadow_offset};
    if (function->slots.count)
        find_variables(&guarder);
    if (!guarder.variables.count)
        return;
    lay_out(&guarder);
    describe(&guarder);
    typeof(function->layout) blocks = function->layout;
    VECTOR_DETACH(&function->arena, blocks);
    function->layout.count = 1;
    leave_frame(&guarder, enter_frame(&guarder));
    for (uint32_t i = 1; i < blocks.count; i++) {
        VECTOR_PUSH(&function->arena, function->layout, blocks.items[i]);
        leave_frame(&guarder, blocks.items[i]);
    }
    move_variables(&guarder);
}
