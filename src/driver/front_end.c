/* The stages that know C: parse, bind names, check types, lower.
 *
 * Each external declaration goes through all four as soon as it has been parsed. Then the next one
 * reuses the memory of its tree, which is still in the processor's cache.
 */
#include "check/check.h"
#include "grammar/grammar.h"
#include "private.h"
#ifdef HAS_lower
#include "lower/lower.h"
#endif

#ifdef HAS_grammar
typedef struct FrontEnd {
    Diagnostics *diag;
    Ast ast;
    Scopes *scopes;
    Checker *checker;
#ifdef HAS_lower
    Lowering *lowering; /* NULL under -fsyntax-only */
#endif
} FrontEnd;

#ifdef HAS_lower
static bool should_lower(const FrontEnd *front) {
    return front->lowering && !diag_error_count(front->diag);
}
#endif

static void take_external(void *context, __attribute__((unused)) AstStmt *external) {
    FrontEnd *front = context;
#ifdef HAS_scope
    scope_bind(front->scopes, external);
#endif
#ifdef HAS_check
    check_external(front->checker, external);
#endif
#ifdef HAS_lower
    if (should_lower(front) && lower_external(front->lowering, external))
        ast_keep(&front->ast);
    else
#endif
        ast_release(&front->ast);
}

static void start(FrontEnd *front, Unit *unit) {
    __attribute__((unused)) const Options *options = unit->options;
    front->diag = unit->diag;
#ifdef HAS_scope
    front->scopes = scope_new(unit->diag, &options->language, &front->ast);
#endif
#ifdef HAS_check
    front->checker =
        check_new(&unit->names, unit->diag, &options->language, &front->ast, front->scopes);
#endif
#ifdef HAS_lower
    if (options->goal == GOAL_CHECKED)
        return;
    LowerOptions lower_options = {.wrapv = options->wrapv,
                                  .common = options->common,
                                  .no_builtin = options->no_builtin,
                                  .visibility = options->visibility};
    front->lowering = lower_new(&unit->ir, &unit->names, check_types(front->checker), unit->diag,
                                lower_options, (LowerOutput){unit, back_end_add_function});
#endif
}

static void finish(__attribute__((unused)) FrontEnd *front) {
#ifdef HAS_check
    __attribute__((unused)) Symbols definitions = check_finish(front->checker);
#endif
#ifdef HAS_lower
    if (should_lower(front))
        lower_finish(front->lowering, definitions);
#endif
}

static void free_front_end(FrontEnd *front) {
#ifdef HAS_lower
    if (front->lowering)
        lower_free(front->lowering);
#endif
#ifdef HAS_check
    check_free(front->checker);
#endif
#ifdef HAS_scope
    scope_free(front->scopes);
#endif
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
                                  .context = &front});
    finish(&front);
    back_end_finish(unit);
    if (unit->frees_memory)
        free_front_end(&front);
}
#else
void front_end_run(Unit *unit) {
    while (pp_next(unit->pp).kind != TOKEN_END)
        continue;
}
#endif
