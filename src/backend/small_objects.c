/* Keeps in registers a struct of up to 16 bytes that is passed or returned in them.
 *
 * The IR names such a struct by its address, so the optimizer has had to leave it in a slot. If the
 * address serves for nothing else, each eight bytes become a variable here, or two for the halves.
 * A call, parameter or return is left with a slot that stands for other variables, one for each
 * register.
 */
#include "backend/backend.h"

enum { WORD = 8, HALF = WORD / 2, LARGEST_OBJECT = 2 * WORD };

/* In blocks crossed: by all the objects together, and by one that is promoted even past that. */
enum { LIFE_BUDGET = 1 << 19, SHORT_LIFE = 16 };

typedef struct Piece {
    IrType type; /* of the first access of just this size; void if there is none */
    bool is_written;
    IrValue variable;
    uint32_t debug_variable;
} Piece;

typedef struct Word {
    Piece whole, halves[2];
} Word;

typedef struct Object {
    Word words[2];
    bool is_passed, must_stay;
    uint32_t first_block, last_block; /* that mention it, counted from 1 */
} Object;

typedef struct Promoter {
    Arena *arena;
    const CallingConvention *convention;
    IrFunction *function;
    Object *objects; /* by slot */
    uint32_t slot_count;
    uint32_t block_count; /* walked so far */
    bool rewrites;        /* the second of the two walks */
    IrBuilder builder;
    PromotedSlots promoted;
} Promoter;

/* Some bytes of an object that is still a candidate, or else of none. */
typedef struct Bytes {
    Object *object;
    int64_t offset, size;
} Bytes;

static Bytes bytes_at(const Promoter *promoter, IrValue address, int64_t offset, int64_t size) {
    const IrInst *leaf = &promoter->function->insts[address];
    if (leaf->op != IR_SLOT || leaf->slot->index >= promoter->slot_count)
        return (Bytes){0};
    Bytes bytes = {&promoter->objects[leaf->slot->index], leaf->addend + offset, size};
    bytes.object->must_stay |= (size != HALF && size != WORD) || bytes.offset < 0 ||
                               bytes.offset % size || leaf->slot->size > LARGEST_OBJECT ||
                               (uint64_t)(bytes.offset + size) > leaf->slot->size;
    bytes.object->first_block = bytes.object->first_block ?: promoter->block_count;
    bytes.object->last_block = promoter->block_count;
    bytes.object->must_stay |= promoter->rewrites && !bytes.object->is_passed;
    return bytes.object->must_stay ? (Bytes){0} : bytes;
}

static Word *word_of(Bytes bytes) {
    return &bytes.object->words[bytes.offset / WORD];
}

static Piece *piece_of(Bytes bytes) {
    Word *word = word_of(bytes);
    return bytes.size == HALF ? &word->halves[bytes.offset % WORD / HALF] : &word->whole;
}

/* ---- Variables ---- */

static bool has_halves(const Word *word) {
    return word->halves[0].type || word->halves[1].type;
}

static bool is_split(const Word *word) {
    return has_halves(word) && !word->whole.type;
}

/* Bytes that nothing writes, such as padding, need no register. */
static IrValue variable_of(Promoter *promoter, const Word *word, Piece *piece, IrType usual) {
    IrType type = piece == &word->whole && has_halves(word) ? IR_I64 : piece->type ?: usual;
    bool is_written =
        word->whole.is_written || piece->is_written ||
        (!is_split(word) && (word->halves[0].is_written || word->halves[1].is_written));
    if (!piece->variable)
        piece->variable = is_written ? ir_variable(promoter->function, type, NULL)
                                     : ir_constant(promoter->function, type, 0);
    return piece->variable;
}

static IrValue upper_half(IrBuilder *builder, IrValue bits) {
    return ir_immediate(builder, IR_SHR, ir_reinterpret(builder, bits, IR_I64), 32);
}

static IrValue join_halves(IrBuilder *builder, IrValue low, IrValue high) {
    low = ir_reinterpret(builder, ir_reinterpret(builder, low, IR_I32), IR_I64);
    high = ir_immediate(builder, IR_SHL, ir_reinterpret(builder, high, IR_I64), 32);
    return ir_binary(builder, IR_OR, low, high);
}

static IrValue read_bytes(Promoter *promoter, Bytes bytes, IrType type) {
    IrBuilder *builder = &promoter->builder;
    Word *word = word_of(bytes);
    IrValue bits;
    if (!is_split(word)) {
        bits = variable_of(promoter, word, &word->whole, type);
        if (bytes.offset % WORD)
            bits = upper_half(builder, bits);
    } else if (bytes.size == HALF) {
        bits = variable_of(promoter, word, piece_of(bytes), type);
    } else {
        bits = variable_of(promoter, word, &word->halves[0], IR_I32);
        bits = join_halves(builder, bits, variable_of(promoter, word, &word->halves[1], IR_I32));
    }
    return ir_reinterpret(builder, bits, type);
}

/* For a debugger. */
static void bind_piece(Promoter *promoter, Bytes bytes, Piece *piece, IrValue bits) {
    IrFunction *function = promoter->function;
    const IrSlot *slot = function->slots.items[bytes.object - promoter->objects];
    const Word *word = word_of(bytes);
    uint32_t offset =
        (uint32_t)(bytes.offset / WORD * WORD) + (piece == &word->halves[1] ? HALF : 0);
    uint32_t size = MIN(piece == &word->whole ? WORD : HALF, (uint32_t)slot->size - offset);
    if (!piece->debug_variable)
        piece->debug_variable = ir_debug_piece_new(function, slot->debug_variable, offset, size);
    if (piece->debug_variable)
        ir_notes_add_after(function, function->places[promoter->builder.before].previous,
                           ir_binding_new(function, piece->debug_variable, bits));
}

static void set_piece(Promoter *promoter, Bytes bytes, Piece *piece, IrType usual, IrValue bits) {
    IrValue variable = variable_of(promoter, word_of(bytes), piece, usual);
    bits = ir_reinterpret(&promoter->builder, bits, ir_type(promoter->function, variable));
    ir_set(&promoter->builder, variable, bits);
    if (promoter->function->notes)
        bind_piece(promoter, bytes, piece, bits);
}

static void write_bytes(Promoter *promoter, Bytes bytes, IrValue bits) {
    IrBuilder *builder = &promoter->builder;
    Word *word = word_of(bytes);
    if (is_split(word) == (bytes.size == HALF)) {
        set_piece(promoter, bytes, piece_of(bytes), ir_type(promoter->function, bits), bits);
    } else if (is_split(word)) {
        set_piece(promoter, bytes, &word->halves[0], IR_I32, bits);
        set_piece(promoter, bytes, &word->halves[1], IR_I32, upper_half(builder, bits));
    } else {
        IrValue old = variable_of(promoter, word, &word->whole, IR_I64);
        bits = bytes.offset % WORD ? join_halves(builder, old, bits)
                                   : join_halves(builder, bits, upper_half(builder, old));
        set_piece(promoter, bytes, &word->whole, IR_I64, bits);
    }
}

/* ---- The uses of a slot. Each takes note on the first walk, and rewrites on the second. ---- */

/* A use of whole words leaves their type open. */
static void note(Bytes bytes, IrType type, bool writes) {
    Piece *piece = piece_of(bytes);
    piece->type = piece->type ?: type ?: bytes.size == HALF ? IR_I32 : IR_VOID;
    piece->is_written |= writes;
}

static void visit_access(Promoter *promoter, IrValue value, IrInst access) {
    Bytes bytes = bytes_at(promoter, access.a, access.offset, ir_type_size(access.detail));
    IrType type = (access.detail == IR_S32 || access.detail == IR_U32) ? IR_I32 : access.detail;
    if (!bytes.object)
        return;
    if (!promoter->rewrites) {
        note(bytes, type, access.op == IR_STORE);
    } else if (access.op == IR_STORE) {
        write_bytes(promoter, bytes, access.b);
        ir_unlink(promoter->function, value);
    } else {
        IrValue bits = read_bytes(promoter, bytes, type);
        if (access.detail == IR_S32 || access.detail == IR_U32)
            bits = ir_extend(&promoter->builder, access.type, access.detail, bits);
        promoter->function->insts[value] = (IrInst){.op = IR_COPY, .type = access.type, .a = bits};
    }
}

static void visit_block_operation(Promoter *promoter, IrValue value, IrInst inst) {
    IrFunction *function = promoter->function;
    bool is_copy = inst.op == IR_COPY_MEMORY;
    int64_t size = function->insts[is_copy ? inst.c : inst.b].bits;
    bool is_replaced = false;
    for (int64_t offset = 0; offset < MIN(size, LARGEST_OBJECT + 1); offset += WORD) {
        int64_t width = MIN(size - offset, WORD);
        Bytes target = bytes_at(promoter, inst.a, offset, width);
        Bytes source = is_copy ? bytes_at(promoter, inst.b, offset, width) : (Bytes){0};
        if (!promoter->rewrites && target.object)
            note(target, IR_VOID, true);
        if (!promoter->rewrites && source.object)
            note(source, IR_VOID, false);
        if (!promoter->rewrites || (!target.object && !source.object))
            continue;
        IrType type = piece_of(target.object ? target : source)->type ?: IR_I64;
        IrValue bits = source.object ? read_bytes(promoter, source, type)
                       : is_copy
                           ? ir_load(&promoter->builder, (IrAccess){inst.b, type, .offset = offset})
                           : ir_constant(function, type, 0);
        if (target.object)
            write_bytes(promoter, target, bits);
        else
            ir_store(&promoter->builder, (IrAccess){inst.a, type, .offset = offset}, bits);
        is_replaced = true;
    }
    if (is_replaced)
        ir_unlink(function, value);
}

static void must_stay(const Promoter *promoter, IrValue address) {
    bytes_at(promoter, address, 0, 0);
}

/* Gives the operand that is to stand for the aggregate. */
static IrValue visit_passing(Promoter *promoter, IrValue address, const RegisterParts *parts,
                             bool is_incoming) {
    IrFunction *function = promoter->function;
    PartVariables held = {0};
    if (!parts->count)
        must_stay(promoter, address);
    for (uint32_t i = 0; i < parts->count; i++) {
        RegisterPart part = parts->items[i];
        Bytes bytes = bytes_at(promoter, address, part.offset, part.size);
        if (!bytes.object)
            return address;
        if (!promoter->rewrites) {
            note(bytes, IR_VOID, is_incoming);
            bytes.object->is_passed = true;
            continue;
        }
        IrType type = part.class == CLASS_INTEGER ? ir_integer_of_size(part.size)
                      : part.size == HALF         ? IR_F32
                                                  : IR_F64;
        held.variables[i] = ir_variable(function, type, NULL);
        if (is_incoming)
            write_bytes(promoter, bytes, held.variables[i]);
        else
            ir_set(&promoter->builder, held.variables[i], read_bytes(promoter, bytes, type));
    }
    if (!held.variables[0])
        return address;
    VECTOR_PUSH(promoter->arena, promoter->promoted, held);
    return ir_slot_address(function, ir_slot_new(function, LARGEST_OBJECT, 1, NULL), 0);
}

static void visit_call(Promoter *promoter, IrValue value, IrInst inst) {
    IrValue *operands = inst.call->operands;
    AbiState state = {0};
    RegisterParts result =
        promoter->convention->place_result(&state, (IrPassing){inst.type, inst.call->result});
    must_stay(promoter, operands[IR_CALLEE]);
    for (uint32_t i = IR_FIRST_ARGUMENT; i < inst.count; i++) {
        IrPassing passing = ir_argument_passing(promoter->function, inst.call, i);
        RegisterParts parts = promoter->convention->place_argument(&state, passing);
        if (passing.aggregate)
            operands[i] = visit_passing(promoter, operands[i], &parts, false);
        else
            must_stay(promoter, operands[i]);
    }
    promoter->builder.before = promoter->function->places[value].next;
    IrFunction *function = promoter->function;
    IrNoteList later = function->notes ? ir_notes_take(function, promoter->builder.before) : 0;
    operands[IR_RESULT_ADDRESS] =
        visit_passing(promoter, operands[IR_RESULT_ADDRESS], &result, true);
    if (later)
        ir_notes_add_before(function, promoter->builder.before, later);
}

static void visit(Promoter *promoter, IrValue value, const RegisterParts *result) {
    IrFunction *function = promoter->function;
    IrInst inst = function->insts[value];
    bool is_plain = !(inst.flags & IR_VOLATILE);
    if (is_plain && (inst.op == IR_LOAD || inst.op == IR_STORE)) {
        if (inst.op == IR_STORE)
            must_stay(promoter, inst.b);
        visit_access(promoter, value, inst);
    } else if (is_plain && (inst.op == IR_COPY_MEMORY || inst.op == IR_ZERO_MEMORY)) {
        visit_block_operation(promoter, value, inst);
    } else if (inst.op == IR_CALL && (inst.call->aggregates || inst.call->result)) {
        visit_call(promoter, value, inst);
    } else if (inst.op == IR_RETURN && function->result.aggregate) {
        inst.a = visit_passing(promoter, inst.a, result, false);
        function->insts[value] = inst;
    } else if (inst.op != IR_RECEIVE) {
        IR_EACH_OPERAND (operand, &inst)
            must_stay(promoter, *operand);
    }
}

/* What a parameter adds goes after the last of them, when the argument registers are free. */
static void visit_parameters(Promoter *promoter, AbiState *state) {
    IrFunction *function = promoter->function;
    IrValue value = function->layout.items[0]->first;
    promoter->builder = backend_builder_at_entry(function);
    VECTOR_EACH (parameter, function->parameters) {
        RegisterParts parts = promoter->convention->place_argument(state, *parameter);
        if (parameter->aggregate) {
            IrValue address = visit_passing(promoter, function->insts[value].a, &parts, true);
            function->insts[value].a = address;
        }
        value = function->places[value].next;
    }
}

static void walk(Promoter *promoter) {
    IrFunction *function = promoter->function;
    AbiState state = {0};
    RegisterParts result = promoter->convention->place_result(&state, function->result);
    IR_EACH_BLOCK (block, function) {
        promoter->block_count++;
        IR_EACH_INST (value, function, block) {
            promoter->builder =
                (IrBuilder){function, block, value, function->places[value].location};
            visit(promoter, value, &result);
        }
    }
    visit_parameters(promoter, &state);
}

/* Thousands of variables through thousands of blocks would take the allocator quadratic memory. */
static void keep_long_lived_in_memory(Promoter *promoter) {
    Object *end = promoter->objects + promoter->slot_count;
    uint64_t total = 0;
    for (const Object *object = promoter->objects; object < end; object++)
        if (object->is_passed && !object->must_stay)
            total += object->last_block - object->first_block;
    if (total > LIFE_BUDGET)
        for (Object *object = promoter->objects; object < end; object++)
            object->must_stay |= object->last_block - object->first_block > SHORT_LIFE;
}

static bool passes_aggregate(const IrFunction *function) {
    for (const IrInst *inst = function->insts; inst < function->insts + function->value_count;
         inst++)
        if (inst->op == IR_RECEIVE ||
            (inst->op == IR_CALL && (inst->call->aggregates || inst->call->result)))
            return true;
    return function->result.aggregate != NULL;
}

PromotedSlots backend_promote_small_objects(IrFunction *function, Arena *arena,
                                            const CallingConvention *convention) {
    if (!function->slots.count || !passes_aggregate(function))
        return (PromotedSlots){0};
    Promoter promoter = {arena, convention, function,
                         ARENA_ARRAY(arena, Object, function->slots.count),
                         .slot_count = function->slots.count};
    walk(&promoter);
    keep_long_lived_in_memory(&promoter);
    promoter.rewrites = true;
    walk(&promoter);
    return promoter.promoted;
}
