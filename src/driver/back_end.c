/* The stages after lowering: optimize, make machine code, gather the object file.
 *
 * Functions flow through one at a time, or in a large unit on several threads. --emit takes them
 * out of the flow on the way.
 */
#include "private.h"

#include "arm64/arm64.h"
#include "x64/x64.h"

#include <unistd.h>

static int compare_faults(const void *a, const void *b) {
    const CodeFault *first = a;
    const CodeFault *second = b;
    if (first->location != second->location)
        return first->location < second->location ? -1 : 1;
    return strcmp(first->function ?: "", second->function ?: "");
}

static void report_fault(Diagnostics *diag, const CodeFault *fault) {
    if (fault->frame_size)
        diag_report(diag, fault->location, DIAG_FRAME_LARGER_THAN, fault->frame_size,
                    diag_frame_limit(diag));
    else if (!fault->text)
        diag_report(diag, fault->location, DIAG_FRAME_TOO_LARGE, fault->function);
    else if (fault->machine)
        diag_report(diag, fault->location, DIAG_NOT_ON_MACHINE, fault->text, fault->machine);
    else if (fault->is_of_intrinsic)
        diag_report(diag, fault->location, DIAG_BAD_INSTRUCTION, fault->text);
    else if (!fault->function)
        diag_report(diag, fault->location, DIAG_BAD_ASM, fault->text);
    else
        diag_report(diag, fault->location, DIAG_FORBIDDEN_REGISTERS, fault->text, fault->function);
}

/* Faults are told last, so that their place among other messages does not depend on threads, and
 * in the order of the source, which is not the order in which functions are compiled.
 */
static void report_faults(Unit *unit) {
    qsort(unit->faults.items, unit->faults.count, sizeof(CodeFault), compare_faults);
    VECTOR_EACH (fault, unit->faults)
        report_fault(unit->diag, fault);
}

/* Why a function got no code. */
static CodeFault fault_of(Unit *unit, const IrFunction *function, const CodegenReport *report) {
    if (report->unsupported.text)
        return (CodeFault){ir_site(&unit->ir.debug, report->unsupported.location, NULL).location,
                           report->unsupported.text, .machine = unit->ir.target->name};
    CodegenError bad = report->bad_intrinsic;
    if (bad.text)
        return (CodeFault){ir_site(&unit->ir.debug, bad.location, NULL).location,
                           arena_string(&unit->ir.arena, bad.text, strlen(bad.text)),
                           function->symbol->name, .is_of_intrinsic = true};
    bool is_asm = report->bad_asm.text;
    CodegenError fault = is_asm ? report->bad_asm : report->forbidden_use;
    Location location =
        fault.text ? ir_site(&unit->ir.debug, fault.location, NULL).location : function->location;
    return (CodeFault){location, fault.text, is_asm ? NULL : function->symbol->name,
                       .frame_size = 0};
}

typedef struct Compiled {
    const ObjCode *code;
    CodegenReport report;
} Compiled;

/* Runs on any thread. */
static const void *compile_function(void *context, IrFunction *function, uint32_t worker) {
    Unit *unit = context;
    if (unit->options->goal == GOAL_OPTIMIZED_IR)
        return NULL;
    if (UNLIKELY(unit->profiling))
        profiling_take_optimized(unit, function);
    if (UNLIKELY(unit->sanitizer))
        sanitizer_finish_function(unit->sanitizer, function);
    void **state = &unit->generator_states[worker];
    *state = *state ?: unit->generator->create(unit->codegen_options);
    const ObjCode *code = unit->generator->compile(*state, function);
    if (code && (worker > 0 || thread_pool_has_threads(unit->pool)))
        code = obj_copy_code(&function->arena, code); /* it may have to wait its turn */
    return arena_copy(&function->arena, &(Compiled){code, unit->generator->report(*state)},
                      sizeof(Compiled));
}

static void take_function(void *context, const IrFunction *function, const void *result) {
    Unit *unit = context;
    const Compiled *compiled = result;
    if (UNLIKELY(function->frame_description))
        sanitizers_take_description(unit, function->frame_description);
    if (unit->ir.has_call_messages)
        marked_calls_find(unit, function);
    if (compiled && compiled->code && compiled->report.frame_size > diag_frame_limit(unit->diag))
        VECTOR_PUSH(&unit->ir.arena, unit->faults,
                    (CodeFault){function->location, .frame_size = compiled->report.frame_size});
    if (UNLIKELY(unit->profiling) && compiled && compiled->code)
        profiling_take_compiled(unit, function, &compiled->report);
    if (!compiled) {
        view_take_optimized(unit->view, function);
    } else if (!compiled->code) {
        VECTOR_PUSH(&unit->ir.arena, unit->faults, fault_of(unit, function, &compiled->report));
    } else if (unit->view) {
        view_take_code(unit->view, function, compiled->code,
                       unit->generator->listing(unit->generator_states[0]));
    } else {
        obj_add_function(unit->obj, compiled->code);
    }
}

void back_end_write_function(Unit *unit, IrFunction *function) {
    take_function(unit, function, compile_function(unit, function, 0));
}

static void take_pass(void *context, const char *pass, const IrFunction *function) {
    view_take_pass(((Unit *)context)->view, pass, function);
}

static void take_symbol(void *context, const IrSymbol *symbol) {
    Unit *unit = context;
    if (UNLIKELY(unit->sanitizer) && unit->obj)
        sanitizer_add_object(unit->sanitizer, unit->ir.symbols.items[symbol->index]);
    if (unit->obj)
        obj_add_symbol(unit->obj, symbol);
}

static bool wants_text(const Options *options) {
    return options->goal <= GOAL_ASSEMBLY || options->external_assembler;
}

bool back_end_needs_text(const Unit *unit) {
    return unit->ir.needs_assembler && unit->obj && unit->codegen_options.format == OBJ_ELF;
}

bool back_end_must_restart(const Unit *unit) {
    return back_end_needs_text(unit) ||
           (unit->obj && unit->codegen_options.fixed_registers != unit->ir.fixed_registers);
}

bool back_end_wrote_for_assembler(const Unit *unit) {
    return unit->obj && unit->codegen_options.format == OBJ_TEXT && !wants_text(unit->options);
}

static ObjDebugOptions debug_options(Unit *unit) {
    const Options *options = unit->options;
    if (!options->debug_level)
        return (ObjDebugOptions){0};
    /* There is none for a library, or if the folder has been removed. */
    char *current = diag_has_host(unit->diag) ? NULL : get_current_dir_name();
    const char *folder = arena_printf(&unit->ir.arena, "%s", current ?: ".");
    free(current);
    const char *path = unit->input->text;
    return (ObjDebugOptions){
        .level = options->debug_level,
        .version = options->dwarf_version,
        .is_strict = options->strict_dwarf,
        .no_columns = options->no_debug_columns,
        .split_path =
            options->split_dwarf ? profile_side_file(unit->driver, unit->input, ".dwo") : NULL,
        .producer = "lrcc " LRCC_VERSION,
        .source_path = strcmp(path, "-") == 0 ? "<stdin>" : path,
        .folder = folder,
        .prefixes = options->debug_prefixes,
        .diag = unit->diag};
}

static void describe_macros(IrUnit *unit, const PpHistory *history) {
    static const IrMacroEventKind kinds[] = {[PP_DEFINED] = IR_MACRO_DEFINED,
                                             [PP_UNDEFINED] = IR_MACRO_UNDEFINED,
                                             [PP_ENTERED] = IR_FILE_ENTERED,
                                             [PP_LEFT] = IR_FILE_LEFT};
    unit->debug.has_macros = true;
    VECTOR_EACH (event, history->events)
        VECTOR_PUSH(&unit->arena, unit->debug.macros,
                    (IrMacroEvent){kinds[event->kind], event->location, event->text});
}

static void start_code_generation(Unit *unit) {
    const Options *options = unit->options;
    /* gdb looks for the end of a prologue only if that sets up a frame pointer. */
    bool keep_frame_pointer = unit_keeps_variables(unit);
    unit->codegen_options = (CodegenOptions){.format = OBJ_TEXT,
                                             .code = options->language.code,
                                             .is_shared = options->opt.shared,
                                             .optimize = options->opt.level > 0,
                                             .small = options->opt.small,
                                             .debug = options->opt.debug,
                                             .keep_frame_pointer = keep_frame_pointer,
                                             .traditional_tls = !options->tls_descriptors,
                                             .no_red_zone = options->no_red_zone,
                                             .tracks_branches = options->language.protects_branches,
                                             .has_shadow_stack = options->language.protects_returns,
                                             .verify = options->opt.verify_each,
                                             .tracks_source = unit->view || options->debug_level,
                                             .keeps_listing = unit->view != NULL};
}

/* This waits until code is about to be made, since an asm met by then calls for text. */
static void begin_object(Unit *unit) {
    const Options *options = unit->options;
    if (!unit->obj)
        unit->codegen_options.fixed_registers = unit->ir.fixed_registers;
    if (unit->obj || unit->view || options->goal < GOAL_ALLOCATED)
        return;
    bool is_text = wants_text(options) || unit->ir.needs_assembler ||
                   (unit->first_try && unit->first_try->ir.needs_assembler);
    ObjFormat format = unit->codegen_options.format = is_text ? OBJ_TEXT : OBJ_ELF;
    unit->obj = obj_new(
        &unit->ir, (ObjOptions){.machine = unit->generator->obj_machine,
                                .format = format,
                                .source_name = files_base_name(unit->input->text),
                                .function_sections = options->function_sections,
                                .data_sections = options->data_sections,
                                .property = unit->generator->property
                                                ? unit->generator->property(unit->codegen_options)
                                                : (ObjProperty){0},
                                .debug = debug_options(unit)});
}

/* What looks into the passes needs them to run one at a time. */
static bool may_use_threads(const Unit *unit) {
    const OptOptions *options = &unit->options->opt;
    return !unit->view && !unit->options->remarks && !options->dumped_passes &&
           !options->time_passes && !options->verify_each;
}

void back_end_start(Unit *unit) {
    unit->generator = unit->ir.target == arm64_generator.target ? &arm64_generator : &x64_generator;
    unit->ir.debug.omits_atomic = unit->options->dwarf_version < 5;
    unit->ir.debug.omits_restrict = unit->options->dwarf_version < 3;
    if (unit->options->goal >= GOAL_ALLOCATED)
        start_code_generation(unit);
    if (unit->options->goal < GOAL_OPTIMIZED_IR)
        return;
    sanitizers_start(unit);
    unit->pool = thread_pool_new((ThreadPoolOptions){
        may_use_threads(unit) ? processors_take_one : NULL, unit->driver, driver_stack_size()});
    OptOptions options = unit->options->opt;
    const Language *language = &unit->options->language;
    options.no_builtin =
        !language_has_builtin(language, "memset") || !language_has_builtin(language, "memmove");
    options.no_strict_aliasing =
        unit->input->kind == INPUT_IR && (language->code & CODE_NO_STRICT_ALIASING);
    options.report = &unit->optimizer_report;
    options.vectors = unit->generator->vectors;
    options.traits = unit->generator->traits;
    OptOutput output = {unit,
                        compile_function,
                        take_function,
                        take_symbol,
                        unit->view ? take_pass : NULL,
                        unit->options->remarks ? remarks_take : NULL};
    unit->optimizer = opt_new(&unit->ir, unit->pool, options, output);
}

static void stop_threads(Unit *unit) {
    if (!unit->pool)
        return;
    thread_pool_finish(unit->pool);
    thread_pool_free(unit->pool);
    unit->pool = NULL;
    if (unit->driver->processors)
        processors_release(unit->driver->processors);
}

static void verify_lowered(const IrFunction *function) {
    Buffer error = {0};
    if (!ir_verify(function, &error))
        internal_error("after lowering: %s", buffer_text(&error));
    buffer_free(&error);
}

void back_end_add_function(void *context, IrFunction *function) {
    Unit *unit = context;
    const Options *options = unit->options;
    if (unit->input->kind == INPUT_IR)
        function->options |= options->language.code & ~CODE_FOR_LOWERING;
    if (UNLIKELY(unit->profiling) && !profiling_take_lowered(unit, function))
        return;
    if (options->opt.verify_each && !diag_error_count(unit->diag))
        verify_lowered(function);
    function->keeps_names = unit->view != NULL;
    if (unit->view)
        view_take_lowered(unit->view, function);
    if (options->goal > GOAL_IR && !diag_error_count(unit->diag) && !back_end_must_restart(unit)) {
        if (options->opt.level == 0 || options->lone_passes.count)
            begin_object(unit); /* otherwise all functions are held until the end */
        if (UNLIKELY(unit->sanitizer))
            sanitizer_add_checks(unit->sanitizer, function);
        if (!options->lone_passes.count) {
            opt_add_function(unit->optimizer, function);
            return;
        }
        VECTOR_EACH (pass, options->lone_passes)
            opt_run_pass(unit->optimizer, *pass, function);
        if (!function->symbol->is_inline_only)
            back_end_write_function(unit, function);
    }
    ir_function_free(function);
}

/* Under --run-pass nothing finds out which symbols are needed, so all are written. */
static void take_all_symbols(Unit *unit) {
    VECTOR_EACH (symbol, unit->ir.symbols)
        if ((*symbol)->data)
            take_symbol(unit, *symbol);
    VECTOR_EACH (symbol, unit->ir.symbols)
        if ((*symbol)->alias)
            take_symbol(unit, *symbol);
}

/* Of two tries at a unit, only the second sees all its code, so these warnings are no repeats. */
static void report_on_code(Unit *unit) {
    if (back_end_must_restart(unit) && !diag_error_count(unit->diag))
        return;
    if (unit->first_try)
        diag_configure(unit->diag, unit->options->diag);
    if (unit->faults.count)
        report_faults(unit);
    marked_calls_report(unit);
}

void back_end_finish(Unit *unit) {
    const Options *options = unit->options;
    if (unit->profiling)
        profiling_end_lowering(unit);
    bool goes_on =
        options->goal >= GOAL_IR && !diag_error_count(unit->diag) && !back_end_must_restart(unit);
    if (goes_on)
        begin_object(unit);
    if (goes_on && unit->optimizer && !options->lone_passes.count)
        opt_finish(unit->optimizer);
    else if (goes_on)
        take_all_symbols(unit);
    if (goes_on && unit->sanitizer && unit->obj)
        sanitizers_finish(unit);
    stop_threads(unit);
    if (unit->faults.count || unit->marked_calls.count)
        report_on_code(unit);
    if (goes_on)
        diag_write_to_host(options->diag.host, &unit->optimizer_report);
    if (unit->macro_history)
        describe_macros(&unit->ir, unit->macro_history);
    if (goes_on && unit->obj && !diag_error_count(unit->diag))
        obj_finish(unit->obj, unit->out);
    if (unit->view)
        views_write(unit);
}

void back_end_free(Unit *unit) {
    if (unit->obj)
        obj_free(unit->obj);
    for (uint32_t worker = 0; worker < MOST_WORKERS; worker++)
        if (unit->generator_states[worker])
            unit->generator->destroy(unit->generator_states[worker]);
    if (unit->optimizer)
        opt_free(unit->optimizer);
    buffer_free(&unit->optimizer_report);
    ir_unit_free(&unit->ir);
}
