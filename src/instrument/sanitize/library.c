/* The functions of libasan and libtsan that sanitized code calls. */
#include "instrument/sanitize/private.h"

#include <stdio.h>

IrSymbol *sanitizer_function(Sanitizer *sanitizer, const char *format, ...) {
    char name[64];
    va_list parts;
    va_start(parts, format);
    int length = vsnprintf(name, sizeof name, format, parts);
    va_end(parts);
    return instrument_library_function(sanitizer->unit,
                                       arena_string(&sanitizer->unit->arena, name, length));
}

static void declare_address_library(Sanitizer *sanitizer) {
    static const char *const sizes[] = {"1", "2", "4", "8", "_n"};
    struct AddressLibrary *library = &sanitizer->address;
    bool recovers = sanitizers_recovering(sanitizer->choices) & SANITIZE_ADDRESS;
    for (int is_store = 0; is_store < 2; is_store++)
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            library->reports[is_store][i] =
                sanitizer_function(sanitizer, "__asan_report_%s%s%s", is_store ? "store" : "load",
                                   sizes[i], recovers ? "_noabort" : "");
    for (int i = 0; i < FRAME_CLASSES; i++) {
        library->new_frame[i] = sanitizer_function(sanitizer, "__asan_stack_malloc_%d", i);
        library->free_frame[i] = sanitizer_function(sanitizer, "__asan_stack_free_%d", i);
    }
    library->wants_fake_frames =
        sanitizer_function(sanitizer, "__asan_option_detect_stack_use_after_return");
    library->wants_fake_frames->is_function = false;
    library->poison = sanitizer_function(sanitizer, "__asan_poison_stack_memory");
    library->unpoison = sanitizer_function(sanitizer, "__asan_unpoison_stack_memory");
    library->poison_alloca = sanitizer_function(sanitizer, "__asan_alloca_poison");
    library->unpoison_allocas = sanitizer_function(sanitizer, "__asan_allocas_unpoison");
    library->no_return = sanitizer_function(sanitizer, "__asan_handle_no_return");
}

static void declare_thread_library(Sanitizer *sanitizer) {
    static const char *const sizes[] = {"1", "2", "4", "8", "_range"};
    static const char *const atomics[] = {[ATOMIC_LOAD] = "load",
                                          [ATOMIC_STORE] = "store",
                                          [ATOMIC_EXCHANGE] = "exchange",
                                          [ATOMIC_ADD] = "fetch_add",
                                          [ATOMIC_CAS] = "compare_exchange_val"};
    struct ThreadLibrary *library = &sanitizer->thread;
    for (int is_store = 0; is_store < 2; is_store++)
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            library->accesses[is_store][i] =
                sanitizer_function(sanitizer, "__tsan_%s%s", is_store ? "write" : "read", sizes[i]);
    for (AtomicCall call = 0; call < ATOMIC_CALL_COUNT; call++)
        for (int i = 0; i < FIXED_SIZES; i++)
            library->atomics[call][i] =
                sanitizer_function(sanitizer, "__tsan_atomic%d_%s", 8 << i, atomics[call]);
    library->fence = sanitizer_function(sanitizer, "__tsan_atomic_thread_fence");
    library->enter = sanitizer_function(sanitizer, "__tsan_func_entry");
    library->leave = sanitizer_function(sanitizer, "__tsan_func_exit");
}

Sanitizer *sanitizer_new(IrUnit *unit, const SanitizerChoices *choices, Diagnostics *diag,
                         bool makes_code) {
    Sanitizer *sanitizer = ARENA_NEW(&unit->arena, Sanitizer);
    *sanitizer = (Sanitizer){unit, choices, .diag = diag, .makes_code = makes_code};
    if (choices->enabled & SANITIZE_ADDRESS)
        declare_address_library(sanitizer);
    else
        declare_thread_library(sanitizer);
    return sanitizer;
}

IrBuilder sanitizer_builder_at_entry(IrFunction *function) {
    IrValue value = function->layout.items[0]->first;
    for (uint32_t i = 0; i < function->parameters.count; i++)
        value = function->places[value].next;
    return (IrBuilder){function, function->layout.items[0], value, function->location};
}
