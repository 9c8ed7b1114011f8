/* --emit and --explore: how far each has to compile, and the options that go with them. */
#include "private.h"

static Goal goal_of(const ViewOptions *view) {
    switch (view->stage) {
    case VIEW_NOTHING: break;
    case VIEW_TOKENS: return view->function ? GOAL_PARSED : GOAL_TOKENS;
    case VIEW_TRACE:
    case VIEW_PARSE_TREE:
    case VIEW_AST: return GOAL_PARSED;
    case VIEW_SCOPES:
    case VIEW_TYPED_AST: return GOAL_CHECKED;
    case VIEW_IR: return GOAL_IR;
    case VIEW_SSA:
    case VIEW_OPT: return GOAL_OPTIMIZED_IR;
    case VIEW_INTERVALS:
    case VIEW_PAGE: return GOAL_ALLOCATED;
    }
    return GOAL_LINKED;
}

static bool check_inputs(const Options *options) {
    const ViewOptions *view = &options->view;
    bool needs_source = view->stage < VIEW_IR || view->stage == VIEW_PAGE;
    uint32_t count = 0;
    VECTOR_EACH (input, options->inputs) {
        if (input->kind == INPUT_IR && needs_source)
            return driver_error("%s is IR, and this view needs C", input->text);
        count += input->kind < INPUT_FOR_LINKER;
    }
    if (count > 1 && (view->stage == VIEW_PAGE || view->format == VIEW_JSON))
        return driver_error("%s takes one source file",
                            view->stage == VIEW_PAGE ? "--explore" : "--format=json");
    return true;
}

bool views_settle_options(Options *options) {
    const ViewOptions *view = &options->view;
    if (view->format != VIEW_TEXT && !view->stage)
        return driver_error("--format goes with --emit or --explore");
    if (view->format == VIEW_DOT && view->stage == VIEW_PAGE)
        return driver_error("--explore writes a page, or with --format=json its data, but no DOT");
    if (!view->stage)
        return !view->function || driver_error("--function goes with --emit or --explore");
    if (view->format == VIEW_DOT && !view_is_graph(view->stage))
        return driver_error("--emit=%s is no tree or flow graph: use --format=text or json",
                            view_stage_name(view->stage));
    if (options->goal == GOAL_PREPROCESSED)
        return driver_error("-E and -M stop before any stage that can be shown");
    options->goal = goal_of(view);
    if (view->stage == VIEW_SSA)
        VECTOR_PUSH(&options->arena, options->lone_passes, opt_pass_number("ssa"));
    /* Without a level there would be no optimizing to show. */
    if ((view->stage == VIEW_OPT || view->stage == VIEW_PAGE) && !options->has_level &&
        !options->lone_passes.count)
        options->opt.level = 2;
    return check_inputs(options);
}

/* What the parser did with a faulty file is worth seeing. Its later stages are not. */
static bool shows_faulty_source(ViewStage stage) {
    return stage <= VIEW_AST || stage == VIEW_PAGE;
}

void views_write(Unit *unit) {
    const ViewOptions *view = &unit->options->view;
    if (!diag_error_count(unit->diag) && !view_found_function(unit->view)) {
        diag_report(unit->diag, NO_LOCATION, DIAG_NO_SUCH_FUNCTION, view->function);
        return;
    }
    uint32_t count = 0;
    const PpFile *files = unit->pp ? pp_files(unit->pp, &count) : NULL;
    if (!diag_error_count(unit->diag) || shows_faulty_source(view->stage))
        view_write(unit->view, count ? files[0].source : NULL, &unit->ir, unit->out);
}
