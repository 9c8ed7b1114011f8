/* The steps that take one function from IR to AArch64:
 *
 *   expand.c   rewrites, in the IR, the operations that the machine lacks.
 *   select.c   picks instructions, over virtual registers.
 *   regalloc   assigns the real ones.
 *   frame.c    lays out the stack frame.
 *   emit.c     writes the instructions, through the printer or the encoder.
 *
 * When optimizing, share.c comes before selection, reorder.c after it, and peephole.c after
 * allocation.
 */
#include "arm64/abi.h"
#include "arm64/private.h"

static void *create(CodegenOptions options) {
    Arm64 *arm64 = memory_zeroed(sizeof *arm64);
    arm64->options = options;
    return arm64;
}

static void start_function(Arm64 *arm64, IrFunction *function) {
    const CodegenOptions options = arm64->options;
    bool optimize = backend_optimizes(&options, function);
    backend_start_function(&arm64->machine, &arm64->arena, function);
    *arm64 =
        (Arm64){options,
                arm64->arena,
                function,
                optimize,
                arm64->machine,
                .needs_record = options.keep_frame_pointer ||
                                (function->options & (CODE_KEEP_FRAME_POINTER | CODE_SIGN_LEAVES)),
                .layout = {&arm64->machine, &arm64->arena, arm64_form_kinds, optimize,
                           .small = options.small && optimize},
                .assembler = arm64->assembler};
    arm64->machine.physical_count = ARM64_REGISTER_COUNT;
    arm64->machine.allocatable[CLASS_INTEGER] = ARM64_GENERAL & ~options.fixed_registers;
    arm64->machine.allocatable[CLASS_FLOAT] = ARM64_VECTOR;
    arm64->machine.record.is_wanted = options.keeps_listing;
    arm64_add_object(arm64, 0, 0);
    ObjCode *code = &arm64->assembler.code;
    arm64->assembler.format = options.format;
    arm64->assembler.function = function;
    code->symbol = function->symbol;
    code->scope = function->scope;
    code->features = function->features;
    code->alignment = MAX(function->symbol->alignment, optimize && !options.small ? 8 : INST_SIZE);
    code->pool.count = 0;
}

/* What only x86-64 does so far, or NULL. */
static const char *unsupported_feature(const IrFunction *function) {
    for (const IrInst *inst = function->insts; inst < function->insts + function->value_count;
         inst++) {
        if (inst->op == IR_CALL && (inst->call->flags & IR_CALL_MICROSOFT))
            return "the attribute 'ms_abi'";
        if (inst->type == IR_F80 || (ir_is_vector(inst->type) && inst->type != IR_V128))
            return "a type of another machine's IR";
    }
    return function->is_microsoft             ? "the attribute 'ms_abi'"
           : function->symbol->realigns_stack ? "the attribute 'force_align_arg_pointer'"
                                              : NULL;
}

static const ObjCode *compile(void *state, IrFunction *function) {
    Arm64 *arm64 = state;
    fault_note_activity("instruction selection", function->symbol->name);
    start_function(arm64, function);
    arm64->report.unsupported = (CodegenError){function->location, unsupported_feature(function)};
    if (arm64->report.unsupported.text)
        return NULL;
    if (function->options & (CODE_PROTECT_ARRAYS | CODE_PROTECT_ALL))
        backend_add_stack_guard(function, &arm64->frame);
    if (arm64->frame.guard)
        arm64->secret = backend_runtime_function(function, OBJ_STACK_SECRET);
    backend_expand_checks(function, &arm64->arena, &target_arm64);
    arm64_expand_operations(arm64);
    IrFlow flow =
        backend_prepare_flow(&arm64->layout, function, &arm64_convention, &arm64->promoted);
    if (arm64->optimize)
        arm64_share_values(arm64, &flow);
    if (function->notes && arm64->optimize)
        arm64->tracker = backend_start_tracking(&arm64->machine, function, &arm64->frame,
                                                &arm64_tracking_rules, &arm64->arena);
    arm64_select_instructions(arm64);
    if (arm64->report.bad_asm.text || arm64->report.bad_intrinsic.text)
        return NULL;
    if (arm64->optimize && function->has_vectors)
        arm64_hoist_tables(arm64, &flow);
    if (arm64_mixes_statements(arm64))
        arm64_reorder(&arm64->machine);

    fault_note_activity("register allocation", function->symbol->name);
    regalloc_run(&arm64->machine, &arm64->arena, arm64->optimize ? &flow : NULL,
                 arm64->options.verify);
    fault_note_activity("code emission", function->symbol->name);
    if (arm64_mixes_statements(arm64))
        arm64_improve_code(&arm64->machine);
    if (!arm64_lay_out_frame(arm64))
        return NULL;
    arm64_publish_spared_registers(arm64);
    if (arm64->tracker)
        backend_track_allocation(arm64->tracker);
    if (arm64->layout.small)
        backend_merge_tails(&arm64->layout, &arm64->machine, FORM_GOTO);
    arm64_place_prologue(arm64);
    if (arm64_mixes_statements(arm64) && !arm64->layout.small && !function->has_checks)
        backend_merge_tails(&arm64->layout, &arm64->machine, FORM_GOTO);
    backend_lay_out_blocks(&arm64->layout);
    arm64_emit_function(arm64);
    arm64->machine.ir = function; /* the listing shows the blocks as they were before merging */
    if (arm64->options.tracks_source)
        arm64_report_slots(arm64);
    return arm64->report.unsupported.text ? NULL : &arm64->assembler.code;
}

static void destroy(void *state) {
    Arm64 *arm64 = state;
    arm64_free_assembler(&arm64->assembler);
    backend_free_function(&arm64->machine, &arm64->arena);
    free(arm64);
}

static CodegenReport report(const void *state) {
    return ((const Arm64 *)state)->report;
}

/* ---- For the views ---- */

static void list_inst(void *state, Buffer *out, const MachineInst *inst) {
    arm64_print(&((Arm64 *)state)->assembler, out, inst);
}

static void list_register(Buffer *out, Register reg) {
    arm64_print_register(out, reg, 'x');
}

static const Listing *listing(void *state) {
    Arm64 *arm64 = state;
    return backend_list(&arm64->layout, arm64->variable_registers,
                        (ListingWriter){arm64, list_inst, list_register});
}

const CodeGenerator arm64_generator = {.target = &target_arm64,
                                       .obj_machine = &arm64_obj_machine,
                                       .vectors = &arm64_vector_machine,
                                       .property = arm64_protection_property,
                                       .create = create,
                                       .destroy = destroy,
                                       .compile = compile,
                                       .report = report,
                                       .listing = listing,
                                       .traits = {.has_plain_indexes = true,
                                                  .extends_operands = true,
                                                  .hoists_constants = true,
                                                  .has_conditional_instructions = true}};
