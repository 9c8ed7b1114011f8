/* Calls of <string.h> whose strings or sizes are known: does their work in place.
 *
 *     strcpy(p, "yes")           four bytes are copied
 *     strcmp("a", "b")           -1
 *     memset(p, ' ', 12)         two stores, which overlap
 *
 * The commonest, such as strlen, are the simplifier's, so that their results feed it at once. What
 * needs a new branch, string or callee is left to lowering (lower/builtin/library_strings.c).
 */
#include "opt/calls/calls.h"

enum { LONGEST_COPY = 128, WORD_SIZE = 8, MOST_WORDS = 6 };

typedef struct LibraryCall {
    Optimizer *optimizer;
    IrFunction *function;
    IrBuilder builder;
    const char *name;
    const IrValue *arguments;
    uint64_t size; /* the third argument, if there is a constant one; else UINT64_MAX */
} LibraryCall;

static KnownBytes bytes_of(const LibraryCall *call, uint32_t index) {
    return constant_bytes(call->optimizer, &call->function->insts[call->arguments[index]]);
}

/* With the terminator; 0 if it is not known. */
static uint64_t string_size(KnownBytes string) {
    size_t length = string.count ? strnlen(string.bytes, string.count) : 0;
    return length < string.count ? length + 1 : 0;
}

static IrValue advance(LibraryCall *call, IrValue address, uint64_t bytes) {
    return ir_step_address(&call->builder, IR_ADD, address,
                           ir_constant(call->function, IR_I64, (int64_t)bytes));
}

/* ---- Those that read ---- */

static IrValue compare(LibraryCall *call) {
    KnownBytes a = bytes_of(call, 0), b = bytes_of(call, 1);
    bool stops_at_zero = call->name[0] == 's';
    if (call->size == UINT64_MAX && strcmp(call->name, "strcmp") != 0)
        return IR_NONE;
    for (uint64_t i = 0; i < call->size; i++) {
        if (i >= a.count || i >= b.count)
            return IR_NONE;
        if (a.bytes[i] != b.bytes[i])
            return ir_constant(call->function, IR_I32,
                               (uint8_t)a.bytes[i] < (uint8_t)b.bytes[i] ? -1 : 1);
        if (stops_at_zero && !a.bytes[i])
            break;
    }
    return ir_constant(call->function, IR_I32, 0);
}

static IrValue search(LibraryCall *call) {
    KnownBytes text = bytes_of(call, 0);
    const IrInst *wanted = &call->function->insts[call->arguments[1]];
    uint64_t size = call->name[0] == 's' ? string_size(text) : call->size;
    if (wanted->op != IR_CONSTANT || !size || size > text.count)
        return IR_NONE;
    const char *found = strcmp(call->name, "strrchr") == 0
                            ? strrchr(text.bytes, (uint8_t)wanted->bits)
                            : memchr(text.bytes, (uint8_t)wanted->bits, size);
    return found ? advance(call, call->arguments[0], found - text.bytes)
                 : ir_constant(call->function, IR_I64, 0);
}

/* ---- Those that write ---- */

static IrValue copy_bytes(LibraryCall *call, uint64_t size, uint64_t result_offset) {
    if (size > LONGEST_COPY)
        return IR_NONE;
    IrValue count = ir_constant(call->function, IR_I64, (int64_t)size);
    if (size)
        ir_emit(&call->builder,
                (IrInst){.op = IR_COPY_MEMORY,
                         .operands = {call->arguments[0], call->arguments[1], count}});
    return advance(call, call->arguments[0], result_offset);
}

static IrValue copy_memory(LibraryCall *call) {
    return copy_bytes(call, call->size, strcmp(call->name, "mempcpy") == 0 ? call->size : 0);
}

static IrValue copy_string(LibraryCall *call) {
    uint64_t size = string_size(bytes_of(call, 1));
    bool gives_end = strcmp(call->name, "stpcpy") == 0;
    return size ? copy_bytes(call, size, gives_end ? size - 1 : 0) : IR_NONE;
}

/* strncpy, where it has no padding to add. */
static IrValue copy_prefix(LibraryCall *call) {
    return call->size <= string_size(bytes_of(call, 1)) ? copy_bytes(call, call->size, 0) : IR_NONE;
}

/* A block is covered by pieces of one width, of which the last may overlap the one before. */
static uint64_t piece_width(uint64_t size) {
    return size ? MIN((uint64_t)WORD_SIZE, UINT64_C(1) << (63 - __builtin_clzll(size))) : 1;
}

static IrAccess piece_at(const LibraryCall *call, uint32_t argument, uint64_t number) {
    uint64_t width = piece_width(call->size);
    return (IrAccess){call->arguments[argument], ir_integer_of_size(width),
                      .offset = (int64_t)MIN(number * width, call->size - width)};
}

static IrValue move_memory(LibraryCall *call) {
    IrValue pieces[MOST_WORDS];
    if (call->size > (uint64_t)MOST_WORDS * WORD_SIZE)
        return IR_NONE;
    uint64_t count = 0;
    for (; count * piece_width(call->size) < call->size; count++)
        pieces[count] = ir_load(&call->builder, piece_at(call, 1, count));
    for (uint64_t i = 0; i < count; i++)
        ir_store(&call->builder, piece_at(call, 0, i), pieces[i]);
    return call->arguments[0];
}

static IrValue fill_memory(LibraryCall *call) {
    if (call->size > (uint64_t)MOST_WORDS * WORD_SIZE)
        return IR_NONE;
    IrValue byte = ir_extend(&call->builder, IR_I64, IR_U8, call->arguments[1]);
    IrValue word = ir_immediate(&call->builder, IR_MUL, byte, 0x0101010101010101);
    for (uint64_t i = 0; i * piece_width(call->size) < call->size; i++)
        ir_store(&call->builder, piece_at(call, 0, i), word);
    return call->arguments[0];
}

/* ---- The pass ---- */

static const struct Expansion {
    char name[8];
    uint8_t result, arguments[3];         /* each an IrType */
    IrValue (*expand)(LibraryCall *call); /* gives IR_NONE, having emitted nothing, if it cannot */
} EXPANSIONS[] = {
    {"strcmp", IR_I32, {IR_I64, IR_I64}, compare},
    {"strncmp", IR_I32, {IR_I64, IR_I64, IR_I64}, compare},
    {"memcmp", IR_I32, {IR_I64, IR_I64, IR_I64}, compare},
    {"strchr", IR_I64, {IR_I64, IR_I32}, search},
    {"strrchr", IR_I64, {IR_I64, IR_I32}, search},
    {"memchr", IR_I64, {IR_I64, IR_I32, IR_I64}, search},
    {"memcpy", IR_I64, {IR_I64, IR_I64, IR_I64}, copy_memory},
    {"mempcpy", IR_I64, {IR_I64, IR_I64, IR_I64}, copy_memory},
    {"strcpy", IR_I64, {IR_I64, IR_I64}, copy_string},
    {"stpcpy", IR_I64, {IR_I64, IR_I64}, copy_string},
    {"strncpy", IR_I64, {IR_I64, IR_I64, IR_I64}, copy_prefix},
    {"memmove", IR_I64, {IR_I64, IR_I64, IR_I64}, move_memory},
    {"memset", IR_I64, {IR_I64, IR_I32, IR_I64}, fill_memory},
};

/* A cast may have given the call another type than the function's. */
static bool has_types(const IrFunction *function, const IrInst *inst, const struct Expansion *row) {
    uint32_t count = row->arguments[2] ? 3 : 2;
    if (inst->type != row->result || inst->count != IR_FIRST_ARGUMENT + count ||
        inst->call->aggregates)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (ir_type(function, inst->call->operands[IR_FIRST_ARGUMENT + i]) != row->arguments[i])
            return false;
    return true;
}

static IrValue expand_call(Pass *pass, IrValue site, const char *name) {
    IrFunction *function = pass->function;
    resolve_operands(function, site);
    IrInst inst = function->insts[site];
    for (const struct Expansion *row = EXPANSIONS; row < EXPANSIONS + COUNT_OF(EXPANSIONS); row++) {
        if (strcmp(name, row->name) != 0 || !has_types(function, &inst, row))
            continue;
        const IrValue *arguments = inst.call->operands + IR_FIRST_ARGUMENT;
        bool has_size = row->arguments[2] && ir_is_constant(function, arguments[2]);
        return row->expand(&(LibraryCall){
            pass->optimizer, function, builder_before(function, site), name, arguments,
            has_size ? (uint64_t)function->insts[arguments[2]].bits : UINT64_MAX});
    }
    return expand_math_call(function, site, name);
}

static bool names_library(const IrFunction *function) {
    IR_EACH_LEAF (leaf, function, IR_SYMBOL)
        if (leaf->symbol->is_library)
            return true;
    return false;
}

bool expand_library_calls(Pass *pass) {
    IrFunction *function = pass->function;
    if (!names_library(function))
        return false;
    bool changed = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            const IrSymbol *callee = inst->op == IR_CALL ? direct_callee(function, inst) : NULL;
            IrValue result =
                callee && callee->is_library ? expand_call(pass, value, callee->name) : IR_NONE;
            if (result)
                replace_value(function, value, result);
            changed |= result != IR_NONE;
        }
    }
    if (changed)
        resolve_all_operands(function);
    return changed;
}
