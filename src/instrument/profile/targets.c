/* Under -fprofile-generate, counts which of the unit's functions each indirect call reaches.
 *
 * libgcov can only add counters together, and addresses change from run to run. So a call has a row
 * of counters for each hexadecimal digit in the low bits of a function's identity, and adds one in
 * each row. A function was reached at most as often as the least of its counters says: this is the
 * count-min sketch of Cormode and Muthukrishnan. Other units' functions count as identity 0.
 */
#include "instrument/profile/private.h"

enum { DIGIT_BITS = 4, ROW_LENGTH = 1 << DIGIT_BITS, ROW_COUNT = SKETCH_SIZE / ROW_LENGTH };
enum { KEY_BITS = ROW_COUNT * DIGIT_BITS, COUNTER_SIZE = sizeof(uint64_t) };
enum { SMALLEST_CACHE = 256, LARGEST_CACHE = 1 << 20, ENTRIES_PER_FUNCTION = 8 };

uint32_t targets_key(uint32_t identity) {
    return identity % (1 << KEY_BITS);
}

/* Each row adds a digit to the keys so far. Few of its counters can hold a large share. */
Estimates targets_estimate(const CounterList *sketches, uint32_t site, float least, Arena *arena) {
    Estimates estimates = {0};
    VECTOR_PUSH(arena, estimates, (Estimate){0, (float)UINT64_MAX});
    for (uint32_t row = 0; row < ROW_COUNT; row++) {
        Estimates shorter = estimates;
        estimates = (Estimates){0};
        for (uint32_t digit = 0; digit < ROW_LENGTH; digit++) {
            float count =
                (float)counts_get(sketches, site * SKETCH_SIZE + row * ROW_LENGTH + digit);
            if (count < least)
                continue;
            VECTOR_EACH (each, shorter)
                VECTOR_PUSH(
                    arena, estimates,
                    (Estimate){each->key | digit << row * DIGIT_BITS, MIN(each->count, count)});
        }
    }
    return estimates;
}

float targets_total(const CounterList *sketches, uint32_t site) {
    float total = 0;
    for (uint32_t digit = 0; digit < ROW_LENGTH; digit++)
        total += (float)counts_get(sketches, site * SKETCH_SIZE + digit);
    return total;
}

Sites targets_find_sites(const IrFunction *function, Arena *arena) {
    Sites sites = {0};
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            if (inst->op == IR_CALL &&
                function->insts[inst->call->operands[IR_CALLEE]].op != IR_SYMBOL)
                VECTOR_PUSH(arena, sites, value);
        }
    }
    return sites;
}

void targets_count(Profile *profile, IrFunction *function, CountedFunction *counted) {
    Sites sites = targets_find_sites(function, &profile->scratch);
    if (!sites.count)
        return;
    if (!profile->target_counter.function)
        profile->target_counter = instrument_start_function(profile->unit, "gcov.target");
    IrSymbol *counter = profile->target_counter.function->symbol;
    counter->never_inline = true;
    counted->targets = counters_new(profile->unit, sites.count * SKETCH_SIZE);
    for (uint32_t i = 0; i < sites.count; i++) {
        IrValue site = sites.items[i];
        IrBuilder builder = {function, ir_block_of(function, site), site,
                             function->places[site].location};
        IrValue arguments[] = {function->insts[site].call->operands[IR_CALLEE],
                               ir_symbol_address(function, counted->targets.symbol,
                                                 (int32_t)(i * SKETCH_SIZE * COUNTER_SIZE))};
        instrument_call(&builder, counter, IR_VOID, arguments, COUNT_OF(arguments));
    }
}

/* ---- Which functions a pointer may reach ---- */

static void note_address(Profile *profile, IrSymbol *symbol) {
    if (symbol->is_function)
        map_put(&profile->arena, &profile->addressed, symbol->index, symbol);
}

void targets_note_addresses(Profile *profile, IrFunction *function) {
    for (IrValue value = 1; value < function->value_count; value++) {
        IrInst *inst = &function->insts[value];
        IR_EACH_OPERAND (operand, inst)
            if (function->insts[*operand].op == IR_SYMBOL &&
                !(inst->op == IR_CALL && operand == &inst->call->operands[IR_CALLEE]))
                note_address(profile, function->insts[*operand].symbol);
    }
}

void targets_note_addresses_in_data(Profile *profile) {
    VECTOR_EACH (symbol, profile->unit->symbols)
        for (uint32_t i = 0; (*symbol)->data && i < (*symbol)->data->relocation_count; i++)
            note_address(profile, (*symbol)->data->relocations[i].symbol);
}

/* To name any other would have it written out, and some can be compiled only where inlined. */
bool targets_may_name(const Profile *profile, const IrSymbol *symbol) {
    return !symbol->is_inline_only && !symbol->always_inline && !symbol->call_message &&
           (!ir_symbol_is_internal(symbol) || map_get(&profile->addressed, symbol->index));
}

/* ---- The function that counts ---- */

static IrValue element(IrBuilder *builder, IrValue array, IrValue number, int shift, int length) {
    IrValue index = ir_immediate(builder, IR_SHR, number, shift);
    index = ir_immediate(builder, IR_AND, index, length - 1);
    return ir_binary(builder, IR_ADD, array, ir_immediate(builder, IR_MUL, index, COUNTER_SIZE));
}

/* Gives the address, and below it the key. */
static IrValue look_up(Profile *profile, IrBuilder *builder, IrValue address) {
    IrFunction *function = builder->function;
    IrValue key = ir_constant(function, IR_I64, 0);
    VECTOR_EACH (counted, profile->counted) {
        if (!targets_may_name(profile, counted->symbol))
            continue;
        IrValue own = ir_symbol_address(function, counted->symbol, 0);
        IrValue own_key = ir_constant(function, IR_I64, targets_key(counted->identity));
        key = ir_select(builder, ir_compare(builder, IR_EQ, address, own), own_key, key);
    }
    return ir_binary(builder, IR_OR, ir_immediate(builder, IR_SHL, address, KEY_BITS), key);
}

/* A miss tests for each function in turn, so a larger unit must not miss more often. */
static int cache_size(const Profile *profile) {
    uint32_t size = SMALLEST_CACHE;
    while (size < LARGEST_CACHE && size / ENTRIES_PER_FUNCTION < profile->counted.count)
        size *= 2;
    return (int)size;
}

/* It takes the address and the call's counters. An entry of its cache is one word, so that threads
 * cannot tear it.
 */
IrFunction *targets_build_counter(Profile *profile) {
    IrBuilder builder = profile->target_counter;
    IrFunction *function = builder.function;
    IrValue parameters[2];
    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        VECTOR_PUSH(&function->arena, function->parameters, (IrPassing){IR_I64, NULL});
        parameters[i] = ir_emit(&builder, (IrInst){.op = IR_PARAMETER, .type = IR_I64});
    }
    IrValue address = parameters[0], sketch = parameters[1];
    int size = cache_size(profile);
    IrValue cache = ir_symbol_address(function, counters_new(profile->unit, size).symbol, 0);
    IrAccess cached = {element(&builder, cache, address, DIGIT_BITS, size), IR_I64,
                       .is_volatile = true};
    IrValue entry = ir_variable(function, IR_I64, NULL);
    ir_set(&builder, entry, ir_load(&builder, cached));
    IrBlock *miss = ir_block_new(function), *hit = ir_block_new(function);
    IrValue cached_address = ir_immediate(&builder, IR_SHR, entry, KEY_BITS);
    ir_branch(&builder, ir_compare(&builder, IR_EQ, cached_address, address), hit, miss, IR_LIKELY);
    ir_start_block(&builder, miss);
    ir_set(&builder, entry, look_up(profile, &builder, address));
    ir_store(&builder, cached, entry);
    ir_start_block(&builder, hit);
    for (int row = 0; row < ROW_COUNT; row++) {
        IrValue start =
            ir_immediate(&builder, IR_ADD, sketch, (int64_t)row * ROW_LENGTH * COUNTER_SIZE);
        counters_add_one(&builder, element(&builder, start, entry, row * DIGIT_BITS, ROW_LENGTH),
                         profile->options.is_atomic);
    }
    ir_end(&builder, IR_RETURN, IR_NONE);
    return function;
}
