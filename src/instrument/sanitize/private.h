/* What the files of this folder share. */
#ifndef LRCC_INSTRUMENT_SANITIZE_PRIVATE_H
#define LRCC_INSTRUMENT_SANITIZE_PRIVATE_H

#include "instrument/instrument.h"

/* Objects and their red zones are laid out in units of this many bytes. */
enum { WORD = 8, RED_ZONE = 32 };

/* A family of functions has one for each of 1, 2, 4 and 8 bytes. Some have one more, for any size.
 */
enum { FIXED_SIZES = 4, ANY_SIZE = FIXED_SIZES, FRAME_CLASSES = 11 };

typedef enum AtomicCall {
    ATOMIC_LOAD,
    ATOMIC_STORE,
    ATOMIC_EXCHANGE,
    ATOMIC_ADD,
    ATOMIC_CAS,
    ATOMIC_CALL_COUNT
} AtomicCall;

/* Other threads may add no symbol, so all that the libraries offer is declared at the start. */
struct Sanitizer {
    IrUnit *unit;
    const SanitizerChoices *choices;
    Diagnostics *diag;
    bool makes_code;

    struct AddressLibrary {
        IrSymbol *reports[2][FIXED_SIZES + 1]; /* of loads, and of stores */
        IrSymbol *wants_fake_frames, *new_frame[FRAME_CLASSES], *free_frame[FRAME_CLASSES];
        IrSymbol *poison, *unpoison, *poison_alloca, *unpoison_allocas, *no_return;
    } address;
    VECTOR(IrSymbol *) objects; /* with red zones */
    VECTOR(uint64_t) sizes;     /* of those, without them */

    struct ThreadLibrary {
        IrSymbol *accesses[2][FIXED_SIZES + 1];
        IrSymbol *atomics[ATOMIC_CALL_COUNT][FIXED_SIZES];
        IrSymbol *fence, *enter, *leave;
    } thread;
};

#define CALL_LIBRARY(builder, callee, result, ...)                     \
    instrument_call(builder, callee, result, (IrValue[]){__VA_ARGS__}, \
                    sizeof((IrValue[]){__VA_ARGS__}) / sizeof(IrValue))

static inline IrValue word_constant(IrBuilder *builder, uint64_t number) {
    return ir_constant(builder->function, IR_I64, (int64_t)number);
}

static inline IrBuilder builder_before(IrFunction *function, IrValue value) {
    return (IrBuilder){function, ir_block_of(function, value), value,
                       function->places[value].location};
}

/* ---- library.c ---- */

IrSymbol *sanitizer_function(Sanitizer *sanitizer, const char *format, ...) PRINTF_LIKE(2);

/* Inserts just after the parameters, at the function's own location. */
IrBuilder sanitizer_builder_at_entry(IrFunction *function);

/* ---- frame.c, dynamic_stack.c and thread.c: the parts of sanitizer_finish_function ---- */

void sanitizer_guard_frame(const Sanitizer *sanitizer, IrFunction *function);
void sanitizer_guard_dynamic_stack(const Sanitizer *sanitizer, IrFunction *function);
void sanitizer_call_thread_library(const Sanitizer *sanitizer, IrFunction *function);

#endif
