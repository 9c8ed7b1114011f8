/* The stages that know C: parse, bind names, check types, lower.
 *
 * Each external declaration goes through all four as soon as it has been parsed. Then the next one
 * reuses the memory of its tree, which is still in the processor's cache.
 */
#include "private.h"

#include "grammar/grammar.h"
#include "lower/lower.h"

typedef struct FrontEnd {
    Diagnostics *diag;
    Preprocessor *pp;
    View *view;
    bool only_parses;
    Ast ast;
    Scopes *scopes;
    Checker *checker;
    Lowering *lowering;
} FrontEnd;

static bool should_lower(const FrontEnd *front) {
    return !front->only_parses && !diag_error_count(front->diag);
}

static void take_pragmas(FrontEnd *front) {
    for (PpWeak weak; pp_take_weak(front->pp, &weak);)
        check_weak_pragma(front->checker, weak);
}

static PpPragmas pragmas_for(FrontEnd *front, const AstStmt *external) {
    const AstFunction *function = external->kind == STMT_FUNCTION ? external->function : NULL;
    return function ? pp_pragmas(front->pp, function->body->location, function->end)
                    : pp_pragmas(front->pp, NO_LOCATION, NO_LOCATION);
}

static void take_external(void *context, AstStmt *external) {
    FrontEnd *front = context;
    if (front->view)
        view_take_parsed(front->view, external);
    if (!front->only_parses) {
        take_pragmas(front);
        scope_bind(front->scopes, external);
        check_external(front->checker, external, pragmas_for(front, external));
    }
    if (front->view)
        view_take_checked(front->view, external);
    if (should_lower(front) && lower_external(front->lowering, external))
        ast_keep(&front->ast);
    else
        ast_release(&front->ast);
    fault_note_activity(NULL, NULL);
}

static void start(FrontEnd *front, Unit *unit) {
    const Options *options = unit->options;
    front->diag = unit->diag;
    front->pp = unit->pp;
    front->view = unit->view;
    front->only_parses = options->goal == GOAL_PARSED;
    front->scopes = scope_new(unit->diag, &options->language, &front->ast);
    front->checker =
        check_new(&unit->names, unit->diag, &options->language, &front->ast, front->scopes);
    LowerOptions lower_options = {.language = &options->language,
                                  .function_alignment = options->function_alignment,
                                  .strict_flex_arrays = options->language.strict_flex_arrays,
                                  .tls_model = options->tls_model,
                                  .optimize = options->opt.level > 0,
                                  .zeros_in_data = options->zeros_in_data,
                                  .common = options->common,

                                  .debug_level = unit_debug_level(unit),
                                  .keeps_variables = unit_keeps_variables(unit),
                                  .marks_statements =
                                      unit->profiling && profile_wants_graph(&options->profile),
                                  .visibility = options->visibility};
    front->lowering = lower_new(&unit->ir, &unit->names, check_types(front->checker), unit->diag,
                                lower_options, (LowerOutput){unit, back_end_add_function});
}

static void finish(FrontEnd *front) {
    take_pragmas(front);
    Symbols definitions = check_finish(front->checker);
    if (should_lower(front))
        lower_finish(front->lowering, definitions);
}

static void free_front_end(FrontEnd *front) {
    lower_free(front->lowering);
    check_free(front->checker);
    scope_free(front->scopes);
    ast_free(&front->ast);
}

void front_end_run(Unit *unit) {
    FrontEnd front = {0};
    start(&front, unit);
    grammar_parse(&(GrammarInput){.pp = unit->pp,
                                  .names = &unit->names,
                                  .diag = unit->diag,
                                  .language = &unit->options->language,
                                  .ast = &front.ast,
                                  .consume = take_external,
                                  .context = &front,
                                  .keyword_of_tag = scope_keyword_of_tag,
                                  .observer = unit->view ? view_observer(unit->view) : NULL});
    finish(&front);
    back_end_finish(unit);
    if (unit->frees_memory)
        free_front_end(&front);
}
