/* --explore: one HTML file that holds every stage as JSON, and the script that shows them.
 *
 * The build makes the page without data, explorer.html, from page/. page/data.js describes the
 * JSON. Its stages are linked by Location: each token, node and instruction says where it is "at".
 */
#include "view/private.h"

#include "opt/opt.h"

extern const char embedded_explorer_html[];

void page_hear(void *context, Location location, Severity severity, const char *message) {
    View *view = context;
    json_open(&view->messages, NULL, '{');
    json_text(&view->messages, "severity",
              severity >= SEVERITY_ERROR  ? "error"
              : severity == SEVERITY_NOTE ? "note"
                                          : "warning");
    json_text(&view->messages, "text", message);
    if (location) {
        Position position = diag_position(view->diag, location);
        json_number(&view->messages, "at", location);
        json_text(&view->messages, "file", position.file);
        json_number(&view->messages, "line", position.line);
        VECTOR_PUSH(&view->arena, view->message_places, location);
    }
    if (view->trace.unmended_error >= 0 && severity == SEVERITY_ERROR)
        json_number(&view->messages, "step", view->trace.unmended_error);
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
    PageFunction *entry = entry_for(view, function);
    code_write_version(function, pass, &entry->latest_text, &entry->versions);
}

/* The body's text lacks its labels, which are kept by offset as its source lines are. */
static void write_assembly(const ObjCode *code, Buffer *out) {
    Buffer text = {0};
    uint32_t label = 0, line = 0;
    Location location = NO_LOCATION;
    json_open(out, "assembly", '{');
    json_open(out, "places", '[');
    for (size_t offset = 0; offset < code->body.length;) {
        for (; label < code->labels.count && code->labels.items[label].offset <= offset; label++) {
            obj_write_label(&text, code->symbol, label);
            buffer_string(&text, ":\n");
            json_number(out, NULL, NO_LOCATION);
        }
        for (; line < code->lines.count && code->lines.items[line].offset <= offset; line++)
            location = code->lines.items[line].location;
        const char *start = code->body.bytes + offset;
        size_t length = (const char *)memchr(start, '\n', code->body.length - offset) - start + 1;
        buffer_append(&text, start, length);
        json_number(out, NULL, location);
        offset += length;
    }
    buffer_char(out, ']');
    json_bytes(out, "text", text.bytes, text.length);
    buffer_char(out, '}');
    buffer_free(&text);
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
                   const Listing *listing) {
    Buffer *out = &entry_for(view, function)->code;
    intervals_write_json(view, listing, out);
    write_assembly(code, out);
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

/* Writes the inclusion that holds a place, unless `written` has it. Gives its file. */
static const SourceFile *write_file_at(View *view, Location location, Map *written, Buffer *out) {
    Location start;
    SourceFile *file = diag_file_at(view->diag, location, &start);
    if (!map_get(written, start)) {
        write_file(file, start, out);
        map_put(&view->arena, written, start, file);
    }
    return file;
}

/* Each inclusion of a file that has a shown token or a message, and in any case the main one. */
static void write_files(View *view, const SourceFile *source, Buffer *out) {
    Map written = {0};
    bool has_main = false;
    int latest = -1;
    json_open(out, "files", '[');
    VECTOR_EACH (step, view->trace.steps) {
        if (step->look_ahead <= latest)
            continue;
        latest = step->look_ahead;
        Location location = view->trace.tokens.items[latest].token.location;
        if (location && (view->options.function || view_shows_place(view, location)))
            has_main |= write_file_at(view, location, &written, out) == source;
    }
    VECTOR_EACH (location, view->message_places)
        has_main |= write_file_at(view, *location, &written, out) == source;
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

/* Steps are by far the most numerous, so each is five numbers in one long array. */
static void write_step(const TraceStep *step, int token, int error_count, Buffer *out) {
    json_number(out, NULL, step->move);
    write_number(out, ",", token);
    write_number(out, ",", step->symbol);
    write_number(out, ",", step->target);
    write_number(out, ",",
                 step->move == GRAMMAR_ERROR     ? error_count
                 : step->move == GRAMMAR_DISCARD ? (int)step->count
                                                 : step->rule);
}

static void write_expected(const Trace *trace, const TraceStep *error, Buffer *out) {
    json_open(out, NULL, '[');
    for (uint32_t i = 0; i < error->count; i++)
        json_number(out, NULL, trace->expected.items[error->first + i]);
    buffer_char(out, ']');
}

static void write_parse(View *view, Buffer *out) {
    Buffer tokens = {0}, expected = {0};
    int latest = -1, token_count = 0, error_count = 0;
    json_open(out, "moves", '[');
    for (GrammarMove move = 0; move <= GRAMMAR_ABORT; move++)
        json_text(out, NULL, trace_move_name(move));
    buffer_char(out, ']');
    json_open(out, "steps", '[');
    VECTOR_EACH (step, view->trace.steps) {
        if (step->look_ahead > latest) {
            latest = step->look_ahead;
            write_token(&view->trace.tokens.items[latest], &tokens);
            token_count++;
        }
        write_step(step, step->look_ahead < 0 ? -1 : token_count - 1, error_count, out);
        if (step->move == GRAMMAR_ERROR) {
            write_expected(&view->trace, step, &expected);
            error_count++;
        }
    }
    buffer_char(out, ']');
    json_array(out, "tokens", &tokens);
    json_array(out, "expected", &expected);
    buffer_free(&tokens);
    buffer_free(&expected);
}

static void write_data(View *view, const SourceFile *source, const Target *target, Buffer *out) {
    Buffer passes = {0};
    opt_list_passes(&passes);
    json_open(out, NULL, '{');
    json_text(out, "path", source->path);
    json_text(out, "machine", target->name);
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

void page_write(View *view, const SourceFile *source, const Target *target, Buffer *out) {
    if (view->options.format == VIEW_JSON) {
        write_data(view, source, target, out);
        buffer_char(out, '\n');
        return;
    }
    Buffer data = {0};
    write_data(view, source, target, &data);
    buffer_string(out, embedded_explorer_html);
    json_script(out, "data", &data);
    buffer_free(&data);
}
