/* --explore: one HTML file that holds every stage as JSON, and the script that shows them.
 *
 * The markup, styles and script are in page/, and the build embeds them. page/data.js describes the
 * JSON. Its stages are linked by Location: each token, node and instruction says where it is "at".
 */
#include "view/private.h"

#include "opt/opt.h"

extern const char embedded_c_y[], embedded_automaton_json[];
extern const char embedded_page_html[], embedded_theme_css[], embedded_page_css[],
    embedded_script_js[];

void page_hear(void *context, Location location, Severity severity, const char *message) {
    View *view = context;
    json_open(&view->messages, NULL, '{');
    json_text(&view->messages, "severity",
              severity >= SEVERITY_ERROR  ? "error"
              : severity == SEVERITY_NOTE ? "note"
                                          : "warning");
    json_text(&view->messages, "text", message);
    json_place(view, &view->messages, location);
    buffer_char(&view->messages, '}');
}

/* ---- Functions ---- */

static PageFunction *entry_for(View *view, const IrFunction *function) {
    uintptr_t key = (uintptr_t)function->symbol;
    PageFunction *entry = map_get(&view->function_of_symbol, key);
    if (!entry) {
        entry = ARENA_NEW(&view->arena, PageFunction);
        *entry = (PageFunction){.name = function->symbol->name, .location = function->location};
        map_put(&view->arena, &view->function_of_symbol, key, entry);
        VECTOR_PUSH(&view->arena, view->functions, entry);
    }
    return entry;
}

void page_add_version(View *view, const char *pass, const IrFunction *function) {
    code_write_json(view, function, pass, &entry_for(view, function)->versions);
}

static void write_assembly_line(View *view, Location location, Buffer *out) {
    json_open(out, NULL, '{');
    json_bytes(out, "text", view->scratch.bytes, view->scratch.length);
    view->scratch.length = 0;
    json_place(view, out, location);
    buffer_char(out, '}');
}

/* The body's text lacks its labels, which are kept by offset as its source lines are. */
static void write_assembly(View *view, const ObjCode *code, Buffer *out) {
    uint32_t label = 0, line = 0;
    Location location = NO_LOCATION;
    json_open(out, "assembly", '[');
    for (size_t offset = 0; offset < code->body.length;) {
        for (; label < code->labels.count && code->labels.items[label].offset <= offset; label++) {
            obj_write_label(&view->scratch, code->symbol, label);
            buffer_char(&view->scratch, ':');
            write_assembly_line(view, NO_LOCATION, out);
        }
        for (; line < code->lines.count && code->lines.items[line].offset <= offset; line++)
            location = code->lines.items[line].location;
        const char *text = code->body.bytes + offset;
        size_t length = (const char *)memchr(text, '\n', code->body.length - offset) - text;
        buffer_append(&view->scratch, text, length);
        write_assembly_line(view, location, out);
        offset += length + 1;
    }
    buffer_char(out, ']');
}

/* Through a jump table, or to the address of a label. No operand then names the labels in use. */
static bool jumps_indirectly(const ObjCode *code) {
    VECTOR_EACH (item, code->pool)
        if (item->label_count)
            return true;
    VECTOR_EACH (label, code->labels)
        if (label->symbol)
            return true;
    return false;
}

void page_add_code(View *view, const IrFunction *function, const ObjCode *code,
                   const X64Listing *listing) {
    Buffer *out = &entry_for(view, function)->code;
    intervals_write_json(view, listing, out);
    write_assembly(view, code, out);
    if (jumps_indirectly(code))
        json_true(out, "jumpsIndirectly");
}

static void write_functions(View *view, Buffer *out) {
    json_open(out, "functions", '[');
    VECTOR_EACH (entry, view->functions) {
        const PageFunction *function = *entry;
        json_open(out, NULL, '{');
        json_text(out, "name", function->name);
        json_place(view, out, function->location);
        json_array(out, "versions", &function->versions);
        if (function->code.length) {
            json_open(out, "code", '{');
            buffer_append(out, function->code.bytes, function->code.length);
            buffer_char(out, '}');
        }
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

/* ---- The source and the parse ---- */

static void write_file(const SourceFile *file, Location start, Buffer *out) {
    json_open(out, NULL, '{');
    json_text(out, "path", file->path);
    json_number(out, "start", start);
    json_bytes(out, "text", file->text, file->length);
    json_open(out, "splices", '[');
    VECTOR_EACH (offset, file->splices)
        json_number(out, NULL, *offset);
    buffer_string(out, "]}");
}

/* Each inclusion of a file that the shown steps take a token from, and in any case the main one. */
static void write_files(View *view, const SourceFile *source, Buffer *out) {
    Map written = {0};
    bool has_main = false;
    json_open(out, "files", '[');
    VECTOR_EACH (step, view->trace.steps) {
        if (step->look_ahead < 0)
            continue;
        Location location = view->trace.tokens.items[step->look_ahead].token.location, start;
        if (!location || !(view->options.function || view_shows_place(view, location)))
            continue;
        SourceFile *file = diag_file_at(view->diag, location, &start);
        if (!map_get(&written, start))
            write_file(file, start, out);
        map_put(&view->arena, &written, start, file);
        has_main |= file == source;
    }
    if (!has_main)
        write_file(source, NO_LOCATION, out);
    buffer_char(out, ']');
}

static void write_token(const TraceToken *read, Buffer *out) {
    json_open(out, NULL, '[');
    json_number(out, NULL, read->symbol);
    json_number(out, NULL, read->token.location);
    json_text(out, NULL, read->is_decision ? "decision" : tokens_kind_name(read->token));
    json_text(out, NULL, read->symbol == GRAMMAR_END_SYMBOL ? "" : read->token.spelling->text);
    if (read->is_type)
        json_number(out, NULL, 1);
    buffer_char(out, ']');
}

/* Steps are by far the most numerous, so they are arrays, and leave the stack to be worked out. */
static void write_step(const Trace *trace, const TraceStep *step, int token, Buffer *out) {
    json_open(out, NULL, '[');
    json_text(out, NULL, trace_move_name(step->move));
    json_number(out, NULL, token);
    json_number(out, NULL, step->symbol);
    json_number(out, NULL, step->target);
    if (step->move == GRAMMAR_ERROR)
        for (uint32_t i = 0; i < step->count; i++)
            json_number(out, NULL, trace->expected.items[step->first + i]);
    else
        json_number(out, NULL, step->move == GRAMMAR_DISCARD ? (int)step->count : step->rule);
    buffer_char(out, ']');
}

static void write_parse(View *view, Buffer *out) {
    Buffer tokens = {0};
    int latest = -1, count = 0;
    json_open(out, "steps", '[');
    VECTOR_EACH (step, view->trace.steps) {
        if (step->look_ahead > latest) {
            latest = step->look_ahead;
            write_token(&view->trace.tokens.items[latest], &tokens);
            count++;
        }
        write_step(&view->trace, step, step->look_ahead < 0 ? -1 : count - 1, out);
    }
    buffer_char(out, ']');
    json_array(out, "tokens", &tokens);
    buffer_free(&tokens);

    json_text(out, "grammarText", embedded_c_y);
    buffer_printf(out, ",\"automaton\":%s", embedded_automaton_json);
    json_open(out, "ruleLines", '[');
    for (int rule = 0; rule < grammar_rule_count(); rule++)
        json_number(out, NULL, grammar_rule(rule).line);
    buffer_char(out, ']');
}

static void write_data(View *view, const SourceFile *source, Buffer *out) {
    Buffer passes = {0};
    opt_list_passes(&passes);
    json_open(out, NULL, '{');
    json_text(out, "path", source->path);
    json_text(out, "passes", buffer_text(&passes));
    write_files(view, source, out);
    json_array(out, "messages", &view->messages);
    write_parse(view, out);
    tree_write_json(view, "ast", &view->ast, out);
    tree_write_json(view, "typed", &view->typed_ast, out);
    tree_write_json(view, "scopes", &view->scopes, out);
    write_functions(view, out);
    buffer_char(out, '}');
    buffer_free(&passes);
}

void page_write(View *view, const SourceFile *source, Buffer *out) {
    if (view->options.format == VIEW_JSON) {
        write_data(view, source, out);
        buffer_char(out, '\n');
        return;
    }
    Buffer data = {0};
    write_data(view, source, &data);
    buffer_printf(out, "%s<style>\n%s%s</style>\n", embedded_page_html, embedded_theme_css,
                  embedded_page_css);
    json_script(out, "data", &data);
    buffer_printf(out, "<script>\n%s</script>\n", embedded_script_js);
    buffer_free(&data);
}
