/* The simplifier's work on memory.
 *
 * A load first looks for a load or store of the same address that dominates it. Only if there is
 * one does it walk back along every path to there, asking whether anything between may write those
 * bytes. The walk visits just the instructions that write, and gives up after a fixed number.
 */
#include "opt/scalar/simplify.h"

enum { WALK_LIMIT = 150, REMEMBERED_CALLS = 8, LARGEST_INLINE_COPY = 128 };

/* An available value: the latest point at which the contents of an address were known. */
typedef struct Available {
    IrValue base;
    int32_t offset;
    IrValue value;  /* has them in its low bytes */
    IrType type;    /* in memory */
    IrValue store;  /* that put them there, if one did */
    IrValue writer; /* the last in `block` up to then */
    uint32_t read_count;
    const IrBlock *block;
    struct Available *older; /* with the same hash */
} Available;

struct MemoryState {
    Aliasing aliasing;
    IrValue *previous_writer; /* by value, within its block */
    IrValue *last_writer;     /* by block id */
    uint32_t *walked;         /* by block id: the number of the latest walk that came there */
    uint32_t walk_count;
    uint32_t read_count; /* of the instructions so far that may read memory */
    IrValue const_calls[REMEMBERED_CALLS];
    uint32_t const_call_count;
    Available **available;
    uint32_t available_capacity;
};

MemoryState *memory_state_new(Simplifier *simplifier) {
    IrFunction *function = simplifier->function;
    Arena *arena = simplifier->pass->arena;
    MemoryState *memory = ARENA_NEW(arena, MemoryState);
    memory->aliasing = alias_analyze(simplifier->pass);
    memory->previous_writer = ARENA_UNCLEARED(arena, IrValue, function->value_count);
    memory->last_writer = ARENA_ARRAY(arena, IrValue, function->blocks.count);
    memory->walked = ARENA_ARRAY(arena, uint32_t, function->blocks.count);
    memory->available_capacity = simplifier->numbered_capacity / 4;
    memory->available = ARENA_ARRAY(arena, Available *, memory->available_capacity);
    IR_EACH_BLOCK (block, function) {
        IrValue writer = IR_NONE;
        IR_EACH_INST (value, function, block) {
            memory->previous_writer[value] = writer;
            writer = is_writer(&function->insts[value]) ? value : writer;
        }
        memory->last_writer[block->id] = writer;
    }
    return memory;
}

/* ---- What is known ---- */

static inline Available **available_list(Simplifier *simplifier, const IrInst *access) {
    MemoryState *memory = simplifier->memory;
    Available **list =
        &memory->available[hash_word((uint64_t)access->a << 32 | (uint32_t)access->offset) &
                           (memory->available_capacity - 1)];
    while (*list && !ir_dominates(&simplifier->pass->flow.dominators, (*list)->block,
                                  simplifier->builder.block))
        *list = (*list)->older;
    return list;
}

static Available *find_available(Simplifier *simplifier, const IrInst *access) {
    Available *available = *available_list(simplifier, access);
    for (int tries = 0; available && tries < 8; available = available->older, tries++)
        if (available->base == access->a && available->offset == access->offset)
            return available;
    return NULL;
}

static void remember(Simplifier *simplifier, IrValue access, IrValue value) {
    MemoryState *memory = simplifier->memory;
    IrInst inst = definition(simplifier, access);
    bool is_store = inst.op == IR_STORE;
    Available **list = available_list(simplifier, &inst);
    Available available = {inst.a,
                           inst.offset,
                           value,
                           inst.detail,
                           is_store ? access : IR_NONE,
                           is_store ? access : memory->previous_writer[access],
                           memory->read_count,
                           simplifier->builder.block,
                           *list};
    *list = arena_copy(simplifier->pass->arena, &available, sizeof available);
}

typedef struct Walk {
    MemoryState *memory;
    const Available *available;
    MemoryLocation location;
    int steps_left;
} Walk;

/* Whether the bytes are unchanged on every path from the known point to just after `writer`. */
static bool is_undisturbed(Walk *walk, const IrBlock *block, IrValue writer) {
    MemoryState *memory = walk->memory;
    IrValue stop = block == walk->available->block ? walk->available->writer : IR_NONE;
    for (; writer != stop; writer = memory->previous_writer[writer])
        if (--walk->steps_left < 0 || alias_may_write(&memory->aliasing, writer, &walk->location))
            return false;
    if (block == walk->available->block)
        return true;
    VECTOR_EACH (edge, block->predecessors) {
        if (--walk->steps_left < 0)
            return false;
        if (memory->walked[edge->block->id] == memory->walk_count)
            continue;
        memory->walked[edge->block->id] = memory->walk_count;
        if (!is_undisturbed(walk, edge->block, memory->last_writer[edge->block->id]))
            return false;
    }
    return true;
}

/* ---- Loads ---- */

/* What a load would give, if the low bytes of `value` were in memory there. */
static IrValue as_loaded(Simplifier *simplifier, IrValue value, IrInst load) {
    IrType type = definition(simplifier, value).type;
    if (type == load.detail)
        return value;
    if (ir_is_vector(type))
        return start_of_vector(simplifier, value, load);
    if (ir_type_size(type) > 8 || ir_type_size(load.type) > 8)
        return IR_NONE;
    if (!ir_is_integer(type))
        value =
            make(simplifier,
                 (IrInst){.op = IR_BITCAST, .type = type == IR_F32 ? IR_I32 : IR_I64, .a = value});
    if (ir_is_narrow(load.detail))
        return make(
            simplifier,
            (IrInst){.op = IR_EXTEND, .type = load.type, .detail = load.detail, .a = value});
    if (ir_type_size(type) > ir_type_size(load.type))
        value = make(simplifier, (IrInst){.op = IR_TRUNCATE, .type = IR_I32, .a = value});
    return ir_is_integer(load.type)
               ? value
               : make(simplifier, (IrInst){.op = IR_BITCAST, .type = load.type, .a = value});
}

static const IrData *constant_at(const Simplifier *simplifier, IrInst address) {
    return address.op == IR_SYMBOL ? constant_data(simplifier->pass->optimizer, address.symbol)
                                   : NULL;
}

static int compare_with_relocation(const void *range, const void *item) {
    const IrRelocation *wanted = range;
    const IrRelocation *relocation = item;
    return (wanted->offset >= relocation->offset + relocation->size) -
           (wanted->offset + wanted->size <= relocation->offset);
}

static IrValue load_constant(Simplifier *simplifier, IrInst load) {
    IrInst address = definition(simplifier, load.a);
    const IrData *data = constant_at(simplifier, address);
    int64_t offset = data ? (int64_t)address.addend + load.offset : -1;
    IrRelocation range = {.offset = offset, .size = ir_type_size(load.detail)};
    if (offset < 0 || load.type == IR_F80 || range.offset + range.size > data->size)
        return IR_NONE;
    const IrRelocation *found = data->relocation_count
                                    ? bsearch(&range, data->relocations, data->relocation_count,
                                              sizeof range, compare_with_relocation)
                                    : NULL;
    if (found) {
        if (found->offset != range.offset || found->size != range.size || load.detail != IR_I64 ||
            found->minus || found->symbol->is_label)
            return IR_NONE;
        IrFunction *function = simplifier->function;
        return make(simplifier, (IrInst){.op = IR_ADD,
                                         .type = IR_I64,
                                         .flags = IR_IN_BOUNDS,
                                         .a = ir_symbol_address(function, found->symbol, 0),
                                         .b = ir_constant(function, IR_I64, found->addend)});
    }
    int64_t words[IR_LARGEST_VECTOR / sizeof(int64_t)] = {0};
    if (range.offset < data->byte_count)
        memcpy(words, data->bytes + range.offset, MIN(range.size, data->byte_count - range.offset));
    if (ir_is_vector(load.type))
        return ir_vector_constant(simplifier->function, load.type, words);
    return ir_constant(simplifier->function, load.type, ir_extend_bits(load.detail, words[0]));
}

static IrValue simplify_load(Simplifier *simplifier, IrValue value) {
    MemoryState *memory = simplifier->memory;
    IrInst load = definition(simplifier, value);
    IrValue result = load_constant(simplifier, load);
    if (result)
        return result;
    const Available *available = find_available(simplifier, &load);
    if (available && ir_type_size(available->type) >= ir_type_size(load.detail)) {
        Walk walk = {memory, available, alias_location(&memory->aliasing, &load), WALK_LIMIT};
        memory->walk_count++;
        if (is_undisturbed(&walk, simplifier->builder.block, memory->previous_writer[value]))
            result = as_loaded(simplifier, available->value, load);
    }
    memory->read_count += !result;
    if (!result || available->block != simplifier->builder.block ||
        available->writer != memory->previous_writer[value])
        remember(simplifier, value, result ? result : value);
    return result;
}

bool is_still_in_memory(const Simplifier *simplifier, IrValue load) {
    const IrFunction *function = simplifier->function;
    if (ir_has_effect(&function->insts[load]))
        return false;
    IrValue value = function->places[simplifier->builder.before].previous;
    for (int steps = 0; value && value != load && steps < WALK_LIMIT / 2; steps++) {
        if (is_writer(&function->insts[value]))
            return false;
        value = function->places[value].previous;
    }
    return value == load;
}

/* ---- Stores ---- */

/* A store is dead if the same block stores there again, with nothing read in between. An f80 does
 * not fill its 16 bytes.
 */
static void simplify_store(Simplifier *simplifier, IrValue value) {
    IrFunction *function = simplifier->function;
    IrInst store = definition(simplifier, value);
    if (ir_is_integer(ir_type(function, store.b)))
        function->insts[value].b =
            simplest_low_bytes(simplifier, store.b, ir_type_size(store.detail));
    Available *available = find_available(simplifier, &store);
    if (available && available->store && available->block == simplifier->builder.block &&
        available->read_count == simplifier->memory->read_count &&
        ir_type_size(available->type) <= ir_type_size(store.detail) &&
        (available->type != IR_V128 || store.detail != IR_F80)) {
        delete_value(function, available->store);
        available->store = IR_NONE;
        simplifier->changed = true;
    }
    remember(simplifier, value, store.b);
}

/* Moves constants from an access's address to its offset, so that equal addresses look equal. */
static void normalize_address(Simplifier *simplifier, IrValue value) {
    IrFunction *function = simplifier->function;
    IrInst access = definition(simplifier, value);
    IrInst base = definition(simplifier, access.a);
    int64_t constant = base.op == IR_SLOT || base.op == IR_SYMBOL ? base.addend
                       : base.op == IR_ADD && ir_is_constant(function, base.b)
                           ? definition(simplifier, base.b).bits
                           : 0;
    if (!constant || !fits_int32(constant) || !ir_is_small_offset(constant + access.offset))
        return;
    access.offset += (int32_t)constant;
    access.a = base.op == IR_ADD    ? base.a
               : base.op == IR_SLOT ? ir_slot_address(function, base.slot, 0)
                                    : ir_symbol_address(function, base.symbol, 0);
    function->insts[value] = access;
}

/* ---- Blocks of memory, and the library's functions for them ---- */

/* One of a size that a register holds becomes a plain store, of a load or of zero. */
static void simplify_block_operation(Simplifier *simplifier, IrValue value) {
    IrInst inst = definition(simplifier, value);
    int64_t size = definition(simplifier, inst.op == IR_COPY_MEMORY ? inst.c : inst.b).bits;
    if (size > 8 || !is_power_of_two(size))
        return;
    IrType type = ir_integer_of_size(size);
    IrValue stored = inst.op == IR_COPY_MEMORY
                         ? ir_load(&simplifier->builder, (IrAccess){.base = inst.b, .type = type})
                         : ir_constant(simplifier->function, size == 8 ? IR_I64 : IR_I32, 0);
    if (inst.op == IR_COPY_MEMORY)
        normalize_address(simplifier, stored);
    simplifier->function->insts[value] =
        (IrInst){.op = IR_STORE, .detail = type, .a = inst.a, .b = stored};
    simplifier->changed = true;
}

static bool is_call_to(const IrFunction *function, const IrInst *call, const char *name,
                       uint32_t argument_count) {
    const IrSymbol *callee = direct_callee(function, call);
    return call->count == IR_FIRST_ARGUMENT + argument_count && strcmp(callee->name, name) == 0 &&
           ir_type(function, call->call->operands[IR_FIRST_ARGUMENT]) == IR_I64 &&
           !call->call->aggregates;
}

static IrValue fold_string_length(Simplifier *simplifier, IrInst string) {
    KnownBytes known = constant_bytes(simplifier->pass->optimizer, &string);
    return known.count ? ir_constant(simplifier->function, IR_I64,
                                     (int64_t)strnlen(known.bytes, known.count))
                       : IR_NONE;
}

/* A few bytes that are only tested for being equal can be compared as integers: two, if they
 * overlap. The difference stands in for the result.
 */
static IrValue compare_in_place(Simplifier *simplifier, IrValue value, const IrValue *arguments) {
    IrFunction *function = simplifier->function;
    IrInst size = definition(simplifier, arguments[2]);
    IrInst user = definition(simplifier, function->places[value].next);
    bool tests_equality =
        user.op == IR_BRANCH || (user.op == IR_COMPARE && ir_is_equality(user.detail) &&
                                 user.b == ir_constant(function, IR_I32, 0));
    if (size.op != IR_CONSTANT || size.bits < 1 || size.bits > 16 || !tests_equality ||
        user.a != value || simplifier->use_counts[value] != 1 ||
        ir_type(function, value) != IR_I32 || ir_type(function, arguments[1]) != IR_I64)
        return IR_NONE;
    IrBuilder *builder = &simplifier->builder;
    int64_t width = INT64_C(1) << MIN(3, 63 - __builtin_clzll(size.bits));
    IrValue differences[2] = {0};
    for (int i = 0; i < 1 + (width < size.bits); i++) {
        IrValue sides[2];
        for (int side = 0; side < 2; side++) {
            sides[side] = ir_load(builder, (IrAccess){arguments[side], ir_integer_of_size(width),
                                                      .offset = i * (size.bits - width)});
            normalize_address(simplifier, sides[side]);
            sides[side] =
                load_constant(simplifier, definition(simplifier, sides[side])) ?: sides[side];
        }
        differences[i] = ir_binary(builder, IR_XOR, sides[0], sides[1]);
    }
    simplifier->memory->read_count++;
    IrValue any =
        differences[1] ? ir_binary(builder, IR_OR, differences[0], differences[1]) : differences[0];
    return make(simplifier, (IrInst){.op = IR_COMPARE,
                                     .type = IR_I32,
                                     .detail = IR_NE,
                                     .a = any,
                                     .b = ir_constant(function, ir_type(function, any), 0)});
}

/* Inlining and folding can make a size constant after lowering has made the call. The result of
 * these, their first argument, must not be used: the call's value becomes the operation.
 */
static IrValue simplify_library_call(Simplifier *simplifier, IrValue value) {
    IrFunction *function = simplifier->function;
    IrInst call = definition(simplifier, value);
    const IrValue *arguments = call.call->operands + IR_FIRST_ARGUMENT;
    if (is_call_to(function, &call, "strlen", 1) && call.type == IR_I64)
        return fold_string_length(simplifier, definition(simplifier, arguments[0]));
    if (is_call_to(function, &call, "memcmp", 3))
        return compare_in_place(simplifier, value, arguments);
    bool copies = is_call_to(function, &call, "memcpy", 3);
    if ((!copies && !is_call_to(function, &call, "memset", 3)) || simplifier->use_counts[value])
        return IR_NONE;
    IrInst size = definition(simplifier, arguments[2]);
    IrInst second = definition(simplifier, arguments[1]);
    if (size.op != IR_CONSTANT || size.type != IR_I64 || size.bits <= 0 ||
        size.bits > LARGEST_INLINE_COPY)
        return IR_NONE;
    if (copies && second.type == IR_I64)
        function->insts[value] =
            (IrInst){.op = IR_COPY_MEMORY, .operands = {arguments[0], arguments[1], arguments[2]}};
    else if (!copies && second.op == IR_CONSTANT && second.bits == 0)
        function->insts[value] =
            (IrInst){.op = IR_ZERO_MEMORY, .a = arguments[0], .b = arguments[2]};
    return IR_NONE;
}

/* Value numbering for calls such as the one behind `errno`. */
static IrValue find_equal_call(Simplifier *simplifier, IrValue value) {
    MemoryState *memory = simplifier->memory;
    IrInst call = definition(simplifier, value);
    for (int i = 0; i < REMEMBERED_CALLS; i++) {
        IrInst other = definition(simplifier, memory->const_calls[i]);
        if (other.header == call.header && other.count == call.count &&
            memcmp(other.call->operands, call.call->operands, call.count * sizeof(IrValue)) == 0 &&
            ir_dominates(&simplifier->pass->flow.dominators,
                         ir_block_of(simplifier->function, memory->const_calls[i]),
                         simplifier->builder.block))
            return memory->const_calls[i];
    }
    memory->const_calls[memory->const_call_count++ % REMEMBERED_CALLS] = value;
    return IR_NONE;
}

IrValue simplify_access(Simplifier *simplifier, IrValue value) {
    IrInst inst = definition(simplifier, value);
    if (is_const_call(&inst) && inst.type) {
        simplifier->memory->read_count++; /* it may unwind, to code that reads */
        return find_equal_call(simplifier, value);
    }
    const IrSymbol *callee = inst.op == IR_CALL ? direct_callee(simplifier->function, &inst) : NULL;
    IrValue result =
        callee && callee->is_library ? simplify_library_call(simplifier, value) : IR_NONE;
    bool is_plain = !(inst.flags & IR_VOLATILE);
    inst = definition(simplifier, value);
    simplifier->memory->read_count +=
        !is_plain || (inst.op != IR_LOAD && ir_has_trait(&inst, IR_READS));
    if (is_plain && (inst.op == IR_COPY_MEMORY || inst.op == IR_ZERO_MEMORY))
        simplify_block_operation(simplifier, value);

    IrOp op = definition(simplifier, value).op;
    if (op == IR_LOAD || op == IR_STORE)
        normalize_address(simplifier, value);
    if (op == IR_STORE && is_plain)
        simplify_store(simplifier, value);
    return op == IR_LOAD && is_plain ? simplify_load(simplifier, value) : result;
}
