/* Tells libgcov of the unit's counters: a constructor passes it a description of them, and a
 * destructor has it write them out. Each program and shared library has its own copy of libgcov.
 *
 * The description is one object in three parts, in the layout that `gcc --coverage -S` shows:
 *
 *   the unit        version, link, stamp, checksum, file name, a function to merge each kind of
 *                   counter, the number of functions, and the address of the list
 *   the list        the address of each function's record
 *   each function   the address of the unit, identity, two checksums, and for each kind in use,
 *                   the number of its counters and their address
 */
#include "instrument/profile/private.h"

enum { POINTER_SIZE = 8, FUNCTION_HEAD_SIZE = 3 * POINTER_SIZE, KIND_SIZE = 2 * POINTER_SIZE };

/* Before any constructor that a program may declare, and after any destructor. */
enum { RUNTIME_PRIORITY = 100 };

typedef struct Description {
    IrUnit *unit;
    Buffer bytes;
    VECTOR(IrRelocation) relocations;
} Description;

static void put_words(Description *description, uint32_t first, uint32_t second) {
    buffer_append(&description->bytes, (uint32_t[]){first, second}, 2 * sizeof(uint32_t));
}

/* The symbol may be NULL. */
static void put_pointer(Description *description, IrSymbol *symbol, uint64_t addend) {
    if (symbol)
        VECTOR_PUSH(&description->unit->arena, description->relocations,
                    (IrRelocation){.offset = description->bytes.length,
                                   .size = POINTER_SIZE,
                                   .symbol = symbol,
                                   .addend = (int64_t)addend});
    put_words(description, 0, 0);
}

static void define(IrUnit *unit, IrSymbol *symbol, IrData data) {
    data.size = data.byte_count;
    data.bytes = arena_copy(&unit->arena, data.bytes, data.byte_count);
    symbol->data = arena_copy(&unit->arena, &data, sizeof data);
    symbol->is_defined = true;
    symbol->alignment = POINTER_SIZE;
}

static uint32_t kinds_in_use(const Profile *profile) {
    return profile->target_counter.function ? 2 : 1;
}

static void describe_unit(const Profile *profile, Description *description, IrSymbol *whole) {
    GcovFormat format = gcov_format(profile->options.version);
    const char *path = profile->options.data_path;
    IrSymbol *name = ir_symbol_new(profile->unit, NULL, IR_PRIVATE);
    define(profile->unit, name,
           (IrData){.bytes = (const uint8_t *)path,
                    .byte_count = strlen(path) + 1,
                    .is_read_only = true});
    put_words(description, profile->options.version, 0);
    put_pointer(description, NULL, 0);
    put_words(description, profile->stamp, format.has_checksum ? profile->stamp : 0);
    put_pointer(description, name, 0);
    IrSymbol *merge = instrument_library_function(profile->unit, "__gcov_merge_add");
    for (uint32_t kind = 0; kind < format.counter_kinds; kind++)
        put_pointer(description, kind < kinds_in_use(profile) ? merge : NULL, 0);
    put_words(description, profile->counted.count, 0);
    put_pointer(description, whole, description->bytes.length + POINTER_SIZE);
}

static IrSymbol *describe(const Profile *profile) {
    IrSymbol *whole = ir_symbol_new(profile->unit, NULL, IR_PRIVATE);
    Description description = {.unit = profile->unit};
    describe_unit(profile, &description, whole);
    uint64_t records = description.bytes.length + (uint64_t)profile->counted.count * POINTER_SIZE;
    for (uint64_t i = 0; i < profile->counted.count; i++)
        put_pointer(&description, whole,
                    records + i * (FUNCTION_HEAD_SIZE + kinds_in_use(profile) * KIND_SIZE));
    VECTOR_EACH (function, profile->counted) {
        put_pointer(&description, whole, 0);
        put_words(&description, function->identity, 0);
        put_words(&description, function->checksum, 0);
        for (uint32_t kind = 0; kind < kinds_in_use(profile); kind++) {
            Counters counters = kind ? function->targets : function->arcs;
            put_words(&description, counters.count, 0);
            put_pointer(&description, counters.symbol, 0);
        }
    }
    define(profile->unit, whole,
           (IrData){.bytes = (const uint8_t *)description.bytes.bytes,
                    .byte_count = description.bytes.length,
                    .relocations = description.relocations.items,
                    .relocation_count = description.relocations.count});
    buffer_free(&description.bytes);
    return whole;
}

/* A function that only calls one of libgcov's. The argument may be NULL. */
static IrFunction *new_caller(IrUnit *unit, const char *name, const char *callee,
                              IrSymbol *argument) {
    IrBuilder builder = instrument_start_function(unit, name);
    IrValue address = argument ? ir_symbol_address(builder.function, argument, 0) : IR_NONE;
    instrument_call(&builder, instrument_library_function(unit, callee), IR_VOID, &address,
                    argument != NULL);
    ir_end(&builder, IR_RETURN, IR_NONE);
    return builder.function;
}

void register_counters(Profile *profile, IrFunctions *functions) {
    IrFunction *start = new_caller(profile->unit, "gcov.start", "__gcov_init", describe(profile));
    IrFunction *end = new_caller(profile->unit, "gcov.end", "__gcov_exit", NULL);
    start->symbol->constructor_priority = end->symbol->destructor_priority = RUNTIME_PRIORITY;
    VECTOR_PUSH(&profile->arena, *functions, start);
    VECTOR_PUSH(&profile->arena, *functions, end);
}
