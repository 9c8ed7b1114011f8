/* Sets up one translation unit as the options say, and sends it through the stages. */
#include "library.h"

#include "check/check.h"

static void add_folders(Preprocessor *pp, const Strings *folders, bool is_system) {
    VECTOR_EACH (folder, *folders)
        pp_add_include_folder(pp, *folder, is_system);
}

static void redefine(Preprocessor *pp, const char *name, const char *definition) {
    pp_undefine(pp, name);
    pp_define(pp, definition);
}

/* The C library goes by the last two in claiming Annexes F and G. */
static void withdraw_ieee_claims(Preprocessor *pp, CodeOptions code) {
    CodeOptions departures =
        CODE_FINITE_MATH | CODE_NO_SIGNED_ZEROS | CODE_RECIPROCAL_MATH | CODE_UNSAFE_MATH;
    if (code & CODE_FINITE_MATH)
        redefine(pp, "__FINITE_MATH_ONLY__", "__FINITE_MATH_ONLY__=1");
    if (code & departures)
        redefine(pp, "__GCC_IEC_559", "__GCC_IEC_559=0");
    if (code & (departures | CODE_LIMITED_COMPLEX_RANGE))
        redefine(pp, "__GCC_IEC_559_COMPLEX", "__GCC_IEC_559_COMPLEX=0");
}

static void define_code_macros(Preprocessor *pp, const Options *options) {
    static const struct {
        CodeOptions needed;
        const char *macro;
    } macros[] = {{CODE_EXCEPTIONS, "__EXCEPTIONS"},
                  {CODE_NO_TRAPPING_MATH, "__NO_TRAPPING_MATH__"},
                  {CODE_NO_MATH_ERRNO, "__NO_MATH_ERRNO__"},
                  {CODE_NO_SIGNED_ZEROS, "__NO_SIGNED_ZEROS__"},
                  {CODE_RECIPROCAL_MATH, "__RECIPROCAL_MATH__"},
                  {CODE_REORDERS_FLOATS, "__ASSOCIATIVE_MATH__"},
                  {CODE_UNSAFE_MATH | CODE_FINITE_MATH | CODE_NO_SIGNED_ZEROS |
                       CODE_NO_TRAPPING_MATH | CODE_NO_MATH_ERRNO,
                   "__FAST_MATH__"},
                  {CODE_ROUNDING_MATH, "__ROUNDING_MATH__"},
                  {CODE_SIGNALING_NANS, "__SUPPORT_SNAN__"}};
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        if ((options->language.code & macros[i].needed) == macros[i].needed)
            pp_define(pp, macros[i].macro);
    for (const CodeMacro *row = options->language.target->code_macros; row && row->mask; row++)
        if ((options->language.code & row->mask) == row->options)
            pp_define(pp, row->definition);
    withdraw_ieee_claims(pp, options->language.code);
    static const char *const protectors[] = {"__SSP__", "__SSP_ALL__=2", "__SSP_STRONG__=3",
                                             "__SSP_EXPLICIT__=4"};
    int protector =
        FIND_WORD(options->protector ?: "", "-fstack-protector", "-fstack-protector-all",
                  "-fstack-protector-strong", "-fstack-protector-explicit");
    if (protector >= 0)
        pp_define(pp, protectors[protector]);
    static const char *const flows[] = {NULL, "__CET__=1", "__CET__=2", "__CET__=3"};
    int flow = options->language.protects_branches + 2 * options->language.protects_returns;
    if (flow)
        pp_define(pp, flows[flow]);
}

static void define_option_macros(Preprocessor *pp, const Options *options) {
    if (options->opt.level)
        pp_define(pp, "__OPTIMIZE__");
    if (!options->opt.level || (options->language.code & CODE_NO_INLINE))
        pp_define(pp, "__NO_INLINE__");
    if (options->opt.small)
        pp_define(pp, "__OPTIMIZE_SIZE__");
    pp_define(pp, "__PIC__=2");
    pp_define(pp, "__pic__=2");
    if (!options->opt.shared) {
        pp_define(pp, "__PIE__=2");
        pp_define(pp, "__pie__=2");
    }
    define_code_macros(pp, options);
    if (options->language.sanitizers.enabled & SANITIZE_ADDRESS)
        pp_define(pp, "__SANITIZE_ADDRESS__");
    if (options->language.sanitizers.enabled & SANITIZE_THREAD)
        pp_define(pp, "__SANITIZE_THREAD__");
    if (options->pthread)
        pp_define(pp, "_REENTRANT");
}

static void start_preprocessor(Unit *unit) {
    const Options *options = unit->options;
    Preprocessor *pp = pp_new(&unit->names, unit->diag, &options->language, check_has_feature);
    unit->pp = pp;
    if (unit->input->kind == INPUT_PREPROCESSED)
        pp_set_input_kind(pp, PP_PREPROCESSED);
    if (unit->input->kind == INPUT_ASSEMBLY_WITH_MACROS)
        pp_set_input_kind(pp, PP_ASSEMBLER);
    if (options->keeps_definitions && options->goal == GOAL_PREPROCESSED)
        pp_keep_definitions(pp);
    if (options->debug_level >= 3)
        unit->macro_history = pp_keep_history(pp);
    VECTOR_EACH (folder, options->quote_folders)
        pp_add_quote_folder(pp, *folder);
    add_folders(pp, &options->folders, false);
    add_folders(pp, &options->system_folders, true);
    add_folders(pp, &unit->driver->standard_folders, true);
    add_folders(pp, &options->last_folders, true);
    if (options->dependencies.lists_missing)
        pp_list_missing_files(pp);
    if (!options->language.only_standard_macros)
        define_option_macros(pp, options);
    if (options->freestanding)
        redefine(pp, "__STDC_HOSTED__", "__STDC_HOSTED__=0");
    VECTOR_EACH (macro, options->macros)
        (macro->is_definition ? pp_define : pp_undefine)(pp, macro->text);
    VECTOR_EACH (path, options->first_includes)
        pp_include_first(pp, *path);
}

static void remember_files_read(Unit *unit) {
    uint32_t count;
    const PpFile *files = pp_files(unit->pp, &count);
    for (uint32_t i = 0; i < count; i++) {
        FileIdentity identity = {files[i].source->device, files[i].source->inode};
        VECTOR_PUSH(&unit->driver->arena, unit->driver->files_read, identity);
    }
}

static PpOutput preprocessed_form(const Options *options) {
    if (options->goal != GOAL_PREPROCESSED)
        return PP_MARKED_TEXT;
    if (options->prints_macros)
        return PP_MACROS;
    return options->no_line_markers ? PP_PLAIN_TEXT : PP_MARKED_TEXT;
}

static bool compile_source(Unit *unit) {
    const Options *options = unit->options;
    start_preprocessor(unit);
    if (!pp_open(unit->pp, unit->input->text))
        return false;
    if (options->dependencies.replaces_output) {
        pp_skip_all(unit->pp);
    } else if (options->goal == GOAL_PREPROCESSED ||
               unit->input->kind == INPUT_ASSEMBLY_WITH_MACROS) {
        pp_print(unit->pp, preprocessed_form(options), unit->out);
    } else if (options->goal == GOAL_TOKENS) {
        grammar_mark_keywords(&unit->names, &options->language);
        view_take_tokens(unit->view, unit->pp);
        views_write(unit);
    } else {
        back_end_start(unit);
        front_end_run(unit);
    }
    remember_files_read(unit);
    /* Preprocessed text has lost its includes: its rule would replace a better one. */
    bool needs_rule = options->dependencies.is_wanted && !unit->first_try &&
                      unit->input->kind != INPUT_PREPROCESSED;
    return !diag_error_count(unit->diag) && (!needs_rule || dependencies_write(unit));
}

/* The back end trusts its input, so IR from a file is verified first. */
static bool read_ir(Unit *unit, const char *text, IrFunctions *functions) {
    const char *path = unit->input->text;
    Buffer error = {0};
    bool is_valid = ir_read(&unit->ir, path, text, functions, &error);
    if (!is_valid)
        diag_write_to_host(unit->options->diag.host, &error);
    else if (!ir_verify_unit(&unit->ir, *functions, &error))
        is_valid = driver_error("%s: %s", path, buffer_text(&error));
    buffer_free(&error);
    return is_valid;
}

static bool compile_ir(Unit *unit) {
    IrFunctions functions = {0};
    bool is_valid = unit->first_try ? read_ir(unit, unit->first_try->ir_text.bytes, &functions)
                                    : files_read(unit->input->text, &unit->ir_text) &&
                                          read_ir(unit, buffer_text(&unit->ir_text), &functions);
    if (is_valid)
        back_end_start(unit);
    VECTOR_EACH (function, functions) {
        if (is_valid)
            back_end_add_function(unit, *function);
        else
            ir_function_free(*function);
    }
    if (is_valid)
        back_end_finish(unit);
    return is_valid && !diag_error_count(unit->diag);
}

static void free_unit(Unit *unit) {
    if (unit->view)
        view_free(unit->view);
    if (unit->profiling)
        profiling_free(unit->profiling);
    back_end_free(unit);
    buffer_free(&unit->ir_text);
    if (unit->pp)
        pp_free(unit->pp);
    diag_free(unit->diag);
    name_table_free(&unit->names);
}

static bool assemble_output(Unit *unit) {
    Buffer text = *unit->out;
    *unit->out = (Buffer){0};
    bool succeeded = assemble(unit->driver, unit->input, &text, unit->out);
    buffer_free(&text);
    return succeeded;
}

/* At -O0, machine code is written as functions arrive, so an asm may come too late to change that.
 * Few units have one, and those simply start again, as text for the assembler. So does one with a
 * late global register variable.
 */
static bool compile_unit(Driver *driver, const Input *input, const Unit *first_try, bool is_last,
                         Buffer *out) {
    const Options *options = &driver->options;
    Unit unit = {.driver = driver,
                 .options = options,
                 .input = input,
                 .ir.target = options->language.target,
                 .ir.features = options->language.cpu.features,
                 .ir.fixed_registers =
                     first_try ? first_try->ir.fixed_registers : options->language.fixed_registers,
                 .out = out,
                 .first_try = first_try,
                 .diag = diag_new(),
                 .frees_memory = FREES_AT_EXIT || !is_last || library_job()};
    if (options->view.stage)
        unit.view = view_new(options->view, unit.diag);
    DiagOptions diag_options = options->diag;
    diag_options.earlier = first_try ? first_try->diag : NULL;
    diag_configure(unit.diag, diag_options);
    VECTOR_EACH (warning, options->warnings)
        diag_choose_warning(unit.diag, warning->name, warning->choice);
    bool succeeded = profiling_start(&unit) &&
                     (input->kind == INPUT_IR ? compile_ir(&unit) : compile_source(&unit));
    if (succeeded && unit.profiling && !back_end_must_restart(&unit))
        succeeded = profiling_write_files(&unit);
    diag_finish(unit.diag);
    if (diag_has_stopped(unit.diag) && driver->standard_folders.count) /* at an #include, perhaps */
        cross_explain_missing(driver, &driver->standard_folders, "stdio.h");
    if (succeeded && (back_end_needs_text(&unit) || back_end_wrote_for_assembler(&unit)))
        succeeded = library_may_run("as", "an object file with inline assembly");
    if (succeeded && back_end_must_restart(&unit))
        succeeded = compile_unit(driver, input, &unit, is_last, out);
    else if (succeeded && back_end_wrote_for_assembler(&unit))
        succeeded = assemble_output(&unit);
    if (unit.frees_memory)
        free_unit(&unit);
    return succeeded;
}

bool compile(Driver *driver, const Input *input, bool is_last, Buffer *out) {
    return compile_unit(driver, input, NULL, is_last, out);
}
