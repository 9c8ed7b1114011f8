/* The containers of the IR: units, functions, their values, and the order of instructions. */
#include "ir/ir.h"

const IrOpInfo ir_ops[IR_OP_COUNT] = {
#define IR_OP(op, text, operand_count, traits) {operand_count, traits},
#include "ir/ops.def"
#undef IR_OP
};

enum { FIRST_VALUE_CAPACITY = 16, FIRST_LEAF_CAPACITY = 16, USUAL_EDGE_COUNT = 2 };

IrSymbol *ir_symbol_new(IrUnit *unit, const char *name, IrLinkage linkage) {
    IrSymbol *symbol = ARENA_NEW(&unit->arena, IrSymbol);
    symbol->name = name;
    symbol->index = unit->symbols.count;
    symbol->linkage = linkage;
    VECTOR_PUSH(&unit->arena, unit->symbols, symbol);
    return symbol;
}

void ir_unit_free(IrUnit *unit) {
    free(unit->debug.sites.items);
    arena_free(&unit->arena);
    *unit = (IrUnit){0};
}

IrFunction *ir_function_new(IrSymbol *symbol, Location location) {
    IrFunction *function = memory_zeroed(sizeof *function);
    function->symbol = symbol;
    function->location = location;
    ir_value_new(function, (IrInst){0}, NO_LOCATION); /* IR_NONE is a NOP of type void */
    return function;
}

void ir_function_free(IrFunction *function) {
    if (function->notes)
        ir_notes_free(function->notes);
    free(function->insts);
    free(function->places);
    arena_free(&function->arena);
    free(function);
}

IrBlock *ir_block_new(IrFunction *function) {
    struct {
        IrBlock block;
        IrEdge successors[USUAL_EDGE_COUNT], predecessors[USUAL_EDGE_COUNT];
    } *memory = arena_allocate(&function->arena, sizeof *memory);
    memory->block = (IrBlock){.id = function->blocks.count,
                              .successors = {memory->successors, 0, USUAL_EDGE_COUNT},
                              .predecessors = {memory->predecessors, 0, USUAL_EDGE_COUNT}};
    VECTOR_PUSH(&function->arena, function->blocks, &memory->block);
    return &memory->block;
}

void ir_place_block(IrFunction *function, IrBlock *block) {
    block->is_placed = true;
    VECTOR_PUSH(&function->arena, function->layout, block);
}

IrSlot *ir_slot_new(IrFunction *function, uint64_t size, uint32_t alignment, const char *name) {
    IrSlot *slot = ARENA_UNCLEARED(&function->arena, IrSlot, 1);
    *slot = (IrSlot){
        .index = function->slots.count, .alignment = alignment, .size = size, .name = name};
    VECTOR_PUSH(&function->arena, function->slots, slot);
    return slot;
}

static void resize_values(IrFunction *function, size_t capacity) {
    function->insts = memory_resize(function->insts, capacity * sizeof(IrInst));
    function->places = memory_resize(function->places, capacity * sizeof(IrPlace));
    function->value_capacity = (uint32_t)capacity;
    if (function->notes)
        ir_notes_resize(function, capacity);
}

void ir_function_shrink(IrFunction *function) {
    resize_values(function, function->value_count + function->value_count / 8);
}

static void grow_values(IrFunction *function) {
    size_t capacity = function->value_capacity;
    resize_values(function, function->is_ssa
                                ? capacity + capacity / 2 + FIRST_VALUE_CAPACITY
                                : MAX(FIRST_VALUE_CAPACITY, (capacity < 1024 ? 4 : 2) * capacity));
}

IrValue ir_value_new(IrFunction *function, IrInst inst, Location location) {
    if (UNLIKELY(function->value_count == function->value_capacity))
        grow_values(function);
    IrValue value = function->value_count++;
    /* Copied whole, an argument in two registers goes by way of the stack, and stalls there. */
    function->insts[value].header = inst.header;
    function->insts[value].count = inst.count;
    function->insts[value].bits = inst.bits;
    function->places[value] = (IrPlace){.location = location};
    return value;
}

void ir_insert(IrFunction *function, IrBlock *block, IrValue before, IrValue value) {
    IrPlace *places = function->places;
    IrValue *backward = before ? &places[before].previous : &block->last;
    IrValue after = *backward;
    places[value].previous = after;
    places[value].next = before;
    places[value].block = block->id;
    *backward = value;
    *(after ? &places[after].next : &block->first) = value;
    if (UNLIKELY(function->notes))
        ir_notes_on_insert(function, block, before, value);
}

void ir_unlink(IrFunction *function, IrValue value) {
    IrPlace *places = function->places;
    IrPlace place = places[value];
    IrBlock *block = function->blocks.items[place.block];
    *(place.previous ? &places[place.previous].next : &block->first) = place.next;
    *(place.next ? &places[place.next].previous : &block->last) = place.previous;
    if (UNLIKELY(function->notes))
        ir_notes_on_unlink(function, block, value);
}

/* ---- Leaves ---- */

/* No address goes into the hash, so the table's order is the same on every run. */
static inline IrValue *find_leaf(const IrFunction *function, IrInst leaf) {
    uint64_t key = leaf.op == IR_SYMBOL ? leaf.symbol->index
                   : leaf.op == IR_SLOT ? leaf.slot->index
                                        : (uint64_t)leaf.bits;
    key += ((uint64_t)leaf.header << 20) + ((uint64_t)leaf.count << 40);
    for (uint32_t index = hash_word(key);; index++) {
        IrValue *entry = &function->leaves[index & (function->leaf_capacity - 1)];
        const IrInst *other = &function->insts[*entry];
        if (!*entry || (other->bits == leaf.bits && other->header == leaf.header &&
                        other->addend == leaf.addend))
            return entry;
    }
}

static void grow_leaves(IrFunction *function) {
    const IrValue *old = function->leaves;
    uint32_t old_capacity = function->leaf_capacity;
    function->leaf_capacity = MAX(FIRST_LEAF_CAPACITY, 4 * old_capacity);
    function->leaves = ARENA_ARRAY(&function->arena, IrValue, function->leaf_capacity);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i])
            *find_leaf(function, function->insts[old[i]]) = old[i];
}

static inline IrValue intern_leaf(IrFunction *function, IrOp op, IrType type, int32_t addend,
                                  int64_t bits) {
    IrInst leaf = {
        .header = (IrInst){.op = op, .type = type}.header, .addend = addend, .bits = bits};
    if (UNLIKELY(2 * function->leaf_count >= function->leaf_capacity))
        grow_leaves(function);
    IrValue *entry = find_leaf(function, leaf);
    if (!*entry) {
        *entry = ir_value_new(function, leaf, NO_LOCATION);
        function->leaf_count++;
    }
    return *entry;
}

IrValue ir_constant(IrFunction *function, IrType type, int64_t bits) {
    if (type == IR_I32)
        bits = (int32_t)bits;
    else if (type == IR_F32)
        bits = (uint32_t)bits;
    return intern_leaf(function, IR_CONSTANT, type, 0, bits);
}

IrValue ir_float_constant(IrFunction *function, IrType type, double value) {
    int64_t bits = 0;
    if (type == IR_F32)
        memcpy(&bits, &(float){(float)value}, sizeof(float));
    else
        memcpy(&bits, &value, sizeof value);
    return ir_constant(function, type, bits);
}

IrValue ir_symbol_address(IrFunction *function, IrSymbol *symbol, int32_t addend) {
    return intern_leaf(function, IR_SYMBOL, IR_I64, addend, (intptr_t)symbol);
}

IrValue ir_slot_address(IrFunction *function, IrSlot *slot, int32_t addend) {
    return intern_leaf(function, IR_SLOT, IR_I64, addend, (intptr_t)slot);
}

IrValue ir_variable(IrFunction *function, IrType type, const char *name) {
    IrInst variable = {.op = IR_VARIABLE, .type = type};
    variable.name = name;
    return ir_value_new(function, variable, NO_LOCATION);
}

static IrSymbol *frozen(IrFunction *function, Map *copies, const IrSymbol *symbol) {
    IrSymbol *copy = map_get(copies, symbol->index);
    if (!copy) {
        copy = arena_copy(&function->arena, symbol, sizeof *symbol);
        map_put(&function->arena, copies, symbol->index, copy);
    }
    return copy;
}

void ir_freeze_symbols(IrFunction *function) {
    Map copies = {0};
    function->symbol = frozen(function, &copies, function->symbol);
    IR_EACH_LEAF (leaf, function, IR_SYMBOL)
        leaf->symbol = frozen(function, &copies, leaf->symbol);
}
