/* Decides what is shown, and passes each stage's result to the file that can show it. */
#include "view/private.h"

const char *view_stage_name(ViewStage stage) {
    static const char names[][12] = {"",    "tokens", "trace",     "parse-tree",
                                     "ast", "scopes", "typed-ast", "ir",
                                     "ssa", "opt",    "intervals", ""};
    return names[stage];
}

ViewStage view_find_stage(const char *name) {
    for (ViewStage stage = VIEW_NOTHING; stage < VIEW_PAGE; stage++)
        if (strcmp(view_stage_name(stage), name) == 0)
            return stage;
    return VIEW_NOTHING;
}

bool view_is_graph(ViewStage stage) {
    return stage >= VIEW_PARSE_TREE && stage <= VIEW_OPT;
}

View *view_new(ViewOptions options, Diagnostics *diag) {
    View *view = memory_zeroed(sizeof *view);
    *view = (View){.options = options,
                   .diag = diag,
                   .observer = {view, trace_observe},
                   .trace = {.look_ahead = -1,
                             .reduction = -1,
                             .unmended_error = -1,
                             .is_declaration_shown = true},
                   .ast.kind = "translation-unit",
                   .typed_ast.kind = "translation-unit",
                   .scopes.kind = "file-scope"};
    if (options.stage == VIEW_PAGE)
        diag_listen(diag, (DiagListener){view, page_hear});
    return view;
}

void view_free(View *view) {
    VECTOR_EACH (function, view->functions) {
        buffer_free(&(*function)->versions);
        buffer_free(&(*function)->code);
        buffer_free(&(*function)->latest_text);
    }
    buffer_free(&view->items);
    buffer_free(&view->scratch);
    buffer_free(&view->messages);
    arena_free(&view->arena);
    free(view);
}

const char *view_keep_scratch(View *view) {
    const char *text = buffer_text(&view->scratch);
    text = arena_string(&view->arena, text, view->scratch.length);
    view->scratch.length = 0;
    return text;
}

Text view_symbol(View *view, int symbol) {
    while (view->symbol_texts.count <= (uint32_t)symbol) {
        grammar_write_symbol(&view->scratch, (int)view->symbol_texts.count);
        size_t length = view->scratch.length;
        Text text = {view_keep_scratch(view), length};
        VECTOR_PUSH(&view->arena, view->symbol_texts, text);
    }
    return view->symbol_texts.items[symbol];
}

/* ---- What is shown ---- */

static bool wants(const View *view, ViewStage stage) {
    return view->options.stage == stage || view->options.stage == VIEW_PAGE;
}

bool view_shows_place(const View *view, Location location) {
    return view->options.with_headers || !diag_in_system_header(view->diag, location);
}

/* `name` is NULL for what is no function. One that is asked for by name is shown wherever it is. */
static bool shows(const View *view, const char *name, Location location) {
    if (view->options.function)
        return name && strcmp(name, view->options.function) == 0;
    return view_shows_place(view, location);
}

static bool takes_function(View *view, ViewStage stage, const IrFunction *function) {
    bool is_shown = wants(view, stage) && shows(view, function->symbol->name, function->location);
    view->found_function |= is_shown;
    return is_shown;
}

bool view_found_function(const View *view) {
    return view->found_function || !view->options.function;
}

/* ---- Taking results ---- */

const GrammarObserver *view_observer(View *view) {
    bool is_wanted = view->options.stage <= VIEW_PARSE_TREE || view->options.stage == VIEW_PAGE;
    return is_wanted ? &view->observer : NULL;
}

/* Dates a root's children after `known`. Their places would not do: one macro may define several.
 */
static void note_step(const View *view, const Node *root, const Node *known) {
    if (view->options.stage == VIEW_PAGE)
        for (Node *child = known ? known->next : root->first; child; child = child->next)
            child->step = view->trace.steps.count - 1;
}

void view_take_parsed(View *view, const AstStmt *external) {
    const char *name = external->kind == STMT_FUNCTION
                           ? ast_first_declarator(external->function->declaration)->name->text
                           : NULL;
    view->latest = NULL;
    if (!shows(view, name, external->location))
        return;
    view->trace.is_declaration_shown = true;
    view->found_function |= view->options.stage < VIEW_IR || view->options.stage == VIEW_PAGE;
    const Node *known = view->ast.last;
    if (wants(view, VIEW_AST) || wants(view, VIEW_SCOPES) || wants(view, VIEW_TYPED_AST))
        view->latest = syntax_tree_add(view, &view->ast, external, false);
    note_step(view, &view->ast, known);
}

/* After an error the checker's promises about the tree no longer hold. */
void view_take_checked(View *view, const AstStmt *external) {
    if (!view->latest || diag_error_count(view->diag))
        return;
    const Node *known_scope = view->scopes.last, *known_typed = view->typed_ast.last;
    if (wants(view, VIEW_SCOPES))
        scopes_add(view, view->latest);
    if (wants(view, VIEW_TYPED_AST))
        syntax_tree_add(view, &view->typed_ast, external, true);
    note_step(view, &view->scopes, known_scope);
    note_step(view, &view->typed_ast, known_typed);
}

void view_take_lowered(View *view, const IrFunction *function) {
    if (!takes_function(view, VIEW_IR, function))
        return;
    if (view->options.stage == VIEW_PAGE)
        page_add_version(view, "lower", function);
    else
        code_add(view, function);
}

void view_take_pass(View *view, const char *pass, const IrFunction *function) {
    if (takes_function(view, VIEW_PAGE, function))
        page_add_version(view, pass, function);
}

void view_take_optimized(View *view, const IrFunction *function) {
    ViewStage stage = view->options.stage;
    if ((stage == VIEW_SSA || stage == VIEW_OPT) && takes_function(view, stage, function))
        code_add(view, function);
}

void view_take_code(View *view, const IrFunction *function, const ObjCode *code,
                    const Listing *listing) {
    Buffer *out = &view->items;
    if (!takes_function(view, VIEW_INTERVALS, function))
        return;
    if (view->options.stage == VIEW_PAGE) {
        page_add_code(view, function, code, listing);
    } else if (view->options.format == VIEW_JSON) {
        json_open(out, NULL, '{');
        json_text(out, "name", function->symbol->name);
        intervals_write_json(view, listing, out);
        buffer_char(out, '}');
    } else {
        buffer_string(out, out->length ? "\n" : "");
        intervals_write_text(view, function, listing, out);
    }
}

/* ---- Writing ---- */

static const Node *tree_of_stage(View *view) {
    switch (view->options.stage) {
    case VIEW_PARSE_TREE: return parse_tree_build(view);
    case VIEW_AST: return &view->ast;
    case VIEW_SCOPES: return &view->scopes;
    case VIEW_TYPED_AST: return &view->typed_ast;
    default: return NULL;
    }
}

/* Only the parser knows where a function starts and ends. */
static void add_parsed_tokens(View *view) {
    VECTOR_EACH (step, view->trace.steps) {
        const TraceToken *shifted = trace_shifted_token(&view->trace, step);
        if (shifted)
            tokens_add(view, shifted->token);
    }
}

static void write_contents(View *view, const IrUnit *unit, Buffer *out) {
    ViewStage stage = view->options.stage;
    bool is_json = view->options.format == VIEW_JSON;
    const Node *tree = tree_of_stage(view);
    if (tree) {
        tree_write(view, tree, out);
        return;
    }
    if (stage == VIEW_TRACE) {
        (is_json ? steps_write_json : steps_write_text)(view, out);
        return;
    }
    if (stage == VIEW_TOKENS)
        add_parsed_tokens(view);
    else if (stage != VIEW_INTERVALS && view->options.format != VIEW_DOT)
        code_write_symbols(view, unit, out);
    if (is_json)
        json_array(out, stage == VIEW_TOKENS ? "tokens" : "functions", &view->items);
    else
        buffer_append(out, view->items.bytes, view->items.length);
}

void view_write(View *view, const SourceFile *source, const IrUnit *unit, Buffer *out) {
    const char *name = view_stage_name(view->options.stage);
    if (view->trace.is_too_long)
        return;
    if (view->options.stage == VIEW_PAGE) {
        page_write(view, source, unit->target, out);
        return;
    }
    if (view->options.format == VIEW_JSON) {
        json_open(out, NULL, '{');
        json_text(out, "stage", name);
    } else if (view->options.format == VIEW_DOT) {
        buffer_printf(out, "digraph \"%s\" {\n  node [shape=box, fontname=monospace];\n", name);
    }
    write_contents(view, unit, out);
    if (view->options.format != VIEW_TEXT)
        buffer_string(out, "}\n");
}

void view_write_position(const View *view, Location location, Buffer *out) {
    Position position = diag_position(view->diag, location);
    write_number(out, " <", position.line);
    write_number(out, ":", position.column);
    buffer_char(out, '>');
}

void json_place(const View *view, Buffer *out, Location location) {
    if (location == NO_LOCATION)
        return;
    if (view->options.stage == VIEW_PAGE) {
        json_number(out, "at", location);
        return;
    }
    Position position = diag_position(view->diag, location);
    json_text(out, "file", position.file);
    json_number(out, "line", position.line);
    json_number(out, "column", position.column);
}
