/* The steps that take one function from IR to x86-64:
 *
 *   expand.c   rewrites, in the IR, the operations that the machine lacks.
 *   select.c   picks instructions, over virtual registers.
 *   regalloc   assigns the real ones.
 *   frame.c    lays out the stack frame.
 *   emit.c     writes the instructions, through the printer or the encoder.
 *
 * What is the same for any machine, such as the order of the blocks, comes from src/backend. What
 * only some programs need has its part of each step in one file: thread_local.c, exceptions.c,
 * control_flow.c, guard.c, probe.c and forbidden_registers.c.
 */
#include "x64/abi.h"
#include "x64/private.h"
#include "x64/scalar/scalar.h"

enum { FUNCTION_ALIGNMENT = 16 };

static void *create(CodegenOptions options) {
    X64 *x64 = memory_zeroed(sizeof *x64);
    x64->options = options;
    x64->assembler.format = options.format;
    return x64;
}

static void destroy(void *state) {
    X64 *x64 = state;
    assembler_free(&x64->assembler);
    backend_free_function(&x64->machine, &x64->arena);
    free(x64);
}

static void start_function(X64 *x64, IrFunction *function) {
    backend_start_function(&x64->machine, &x64->arena, function);
    x64->function = function;
    x64->optimize = backend_optimizes(&x64->options, function);
    x64->frame =
        (Frame){.has_pointer =
                    x64->options.keep_frame_pointer || has_option(x64, CODE_KEEP_FRAME_POINTER) ||
                    (has_option(x64, CODE_PROBE_STACK) && probe_needs_frame_pointer(function))};
    x64->needs_outer_frame = false;
    x64->tracker = NULL;
    x64->spoiled_by_tail_calls = 0;
    frame_add_object(x64, (FrameObject){0});
    x64->machine.physical_count = REGISTER_COUNT;
    x64->machine.allocatable[CLASS_INTEGER] = INTEGER_REGISTERS;
    x64->machine.allocatable[CLASS_FLOAT] = FLOAT_REGISTERS;
    x64->machine.preserved = PRESERVED_REGISTERS;
    x64->machine.record.is_wanted = x64->options.keeps_listing;
    memset(&x64->variable_registers, 0, sizeof x64->variable_registers);
    memset(&x64->asms, 0, sizeof x64->asms);
    memset(&x64->promoted, 0, sizeof x64->promoted);
    memset(&x64->landings, 0, sizeof x64->landings);
    memset(&x64->checks, 0, sizeof x64->checks);
    x64->layout = (BlockLayout){.machine = &x64->machine,
                                .arena = &x64->arena,
                                .form_kinds = x64_form_kinds,
                                .optimize = x64->optimize,
                                .small = x64->options.small && x64->optimize};
    x64->asm_error.text = x64->bad_intrinsic.text = x64->forbidden_use.text = NULL;
    uint32_t usual_alignment = x64->options.small ? 1 : FUNCTION_ALIGNMENT;
    assembler_start(&x64->assembler, function, MAX(function->symbol->alignment, usual_alignment));
}

static const ObjCode *compile(void *state, IrFunction *function) {
    X64 *x64 = state;
    fault_note_activity("instruction selection", function->symbol->name);
    start_function(x64, function);
    if (has_option(x64, CODE_PROTECT_ARRAYS | CODE_PROTECT_ALL))
        backend_add_stack_guard(function, &x64->frame);
    if (has_option(x64, CODE_NO_SSE))
        move_floats_as_integers(x64);
    if (UNLIKELY(function->features))
        scalar_use_features(x64);
    expand_operations(x64);
    IrFlow flow = backend_prepare_flow(&x64->layout, function, &abi_convention, &x64->promoted);

    if (function->notes && x64->optimize)
        start_tracking(x64);
    select_instructions(x64);
    if (x64->forbidden_use.text || x64->bad_intrinsic.text)
        return NULL;
    if (x64->frame.has_pointer || x64->frame.can_realign)
        x64->machine.allocatable[CLASS_INTEGER] &= ~REGISTER_BIT(RBP);
    x64->machine.allocatable[CLASS_INTEGER] &= ~(RegisterSet)x64->options.fixed_registers;
    if (x64->checks.items.count)
        x64->machine.allocatable[CLASS_INTEGER] &= ~REGISTER_BIT(R11);
    fault_note_activity("register allocation", function->symbol->name);
    bool has_more = (function->features & X64_HAS_AVX512VL) && x64->optimize &&
                    !x64->checks.items.count && offer_more_registers(x64);
    regalloc_run(&x64->machine, &x64->arena, x64->optimize ? &flow : NULL, x64->options.verify);
    if (has_more)
        restore_register_numbers(x64);
    fault_note_activity("code emission", function->symbol->name);
    if (x64->checks.items.count)
        plan_checks(x64);
    if (!lay_out_frame(x64))
        return NULL;

    publish_spared_registers(x64);
    if (x64->tracker)
        backend_track_allocation(x64->tracker);
    if (x64->layout.small) {
        shorten_instructions(x64);
        backend_merge_tails(&x64->layout, &x64->machine, FORM_GOTO);
    }
    place_prologue(x64);
    backend_lay_out_blocks(&x64->layout);
    if (x64->checks.items.count)
        number_check_labels(x64);
    emit_function(x64);
    x64->machine.ir = function; /* the listing shows the blocks as they were before merging */
    if (x64->options.tracks_source)
        report_slots(x64);
    return x64->asm_error.text ? NULL : &x64->assembler.code;
}

static CodegenReport report(const void *state) {
    const X64 *x64 = state;
    return (CodegenReport){x64->asm_error,
                           x64->bad_intrinsic,
                           x64->forbidden_use,
                           .frame_size = x64->frame.local_size,
                           .stack_size = x64->frame.whole_size,
                           .has_dynamic_stack = x64->frame.has_alloca};
}

const CodeGenerator x64_generator = {
    &target_x64, &x64_obj_machine, &x64_vector_machine,   x64_protection_property, create, destroy,
    compile,     report,           .listing = x64_listing};
