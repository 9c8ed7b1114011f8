/* --emit=ir, ssa and opt: three-address code as text, as JSON, or as a flow graph.
 *
 * The notation is left to the IR's printer. It gives each instruction one line, so for JSON and DOT
 * its text is cut up again, and the lines are matched with the blocks and instructions.
 */
#include "view/private.h"

typedef struct Line {
    const char *text; /* without its indentation */
    size_t length;
    IrValue value; /* IR_NONE if it is no instruction */
} Line;

typedef struct Printed {
    Buffer text;
    VECTOR(Line) lines;
    uint32_t
        *block_starts; /* the line of each block's label, in layout order; then the last line */
    uint32_t *numbers; /* in the labels, by block id */
} Printed;

static Printed print_in_lines(const IrFunction *function) {
    Printed printed = {.block_starts =
                           memory_zeroed((function->layout.count + 1) * sizeof(uint32_t)),
                       .numbers = memory_zeroed(function->blocks.count * sizeof(uint32_t))};
    ir_print_function(&printed.text, function);
    uint32_t count = 0;
    for (const char *text = buffer_text(&printed.text); *text; text += strcspn(text, "\n") + 1) {
        if (*text == 'L' || *text == '}')
            printed.block_starts[count++] = printed.lines.count;
        text += strspn(text, " ");
        VECTOR_PUSH(NULL, printed.lines, (Line){text, strcspn(text, "\n"), IR_NONE});
    }
    /* From each block's end, since the heading stands for the first few instructions. */
    for (uint32_t i = 0; i < function->layout.count; i++) {
        IrValue value = function->layout.items[i]->last;
        printed.numbers[function->layout.items[i]->id] = i + 1;
        for (uint32_t at = printed.block_starts[i + 1] - 1; at > printed.block_starts[i]; at--) {
            printed.lines.items[at].value = value;
            value = function->places[value].previous;
        }
    }
    printed.lines.items[0].length -= strlen(" {");
    return printed;
}

static void free_printed(Printed *printed) {
    buffer_free(&printed->text);
    free(printed->lines.items);
    free(printed->block_starts);
    free(printed->numbers);
}

static void write_successors(const Printed *printed, const IrBlock *block, const char *key,
                             Buffer *out) {
    json_open(out, key, '[');
    VECTOR_EACH (edge, block->successors)
        json_number(out, NULL, printed->numbers[edge->block->id]);
    buffer_char(out, ']');
}

static void write_block_json(View *view, const IrFunction *function, const Printed *printed,
                             uint32_t index, Buffer *out) {
    const IrBlock *block = function->layout.items[index];
    json_open(out, NULL, '{');
    json_number(out, "label", index + 1);
    json_number(out, "id", block->id);
    write_successors(printed, block, "successors", out);
    json_open(out, "instructions", '[');
    for (uint32_t at = printed->block_starts[index] + 1; at < printed->block_starts[index + 1];
         at++) {
        const Line *line = &printed->lines.items[at];
        json_open(out, NULL, '{');
        json_bytes(out, "text", line->text, line->length);
        json_number(out, "id", line->value);
        json_place(view, out, function->places[line->value].location);
        buffer_char(out, '}');
    }
    buffer_string(out, "]}");
}

static void write_json(View *view, const IrFunction *function, Buffer *out) {
    Printed printed = print_in_lines(function);
    json_open(out, NULL, '{');
    json_text(out, "name", function->symbol->name);
    json_bytes(out, "heading", printed.lines.items[0].text, printed.lines.items[0].length);
    json_open(out, "locals", '[');
    for (uint32_t at = 1; at < printed.block_starts[0]; at++)
        json_bytes(out, NULL, printed.lines.items[at].text, printed.lines.items[at].length);
    buffer_char(out, ']');
    json_open(out, "blocks", '[');
    for (uint32_t i = 0; i < function->layout.count; i++)
        write_block_json(view, function, &printed, i, out);
    buffer_string(out, "]}");
    free_printed(&printed);
}

/* Without the closing brace, or what follows a label: a frequency, which any pass may revise. */
static void write_plain_lines(const Printed *printed, Buffer *out) {
    for (uint32_t i = 0; i + 1 < printed->lines.count; i++) {
        const Line *line = &printed->lines.items[i];
        bool is_label = !line->value && line->text[0] == 'L';
        buffer_append(out, line->text, is_label ? strcspn(line->text, ":") + 1 : line->length);
        buffer_char(out, '\n');
    }
}

/* The page has a dozen versions of each function, so it takes each as one text, with these columns
 * of numbers beside it.
 */
static void write_columns(const IrFunction *function, const Printed *printed, Buffer *out) {
    json_open(out, "ids", '[');
    VECTOR_EACH (line, printed->lines)
        json_number(out, NULL, line->value);
    buffer_char(out, ']');
    json_open(out, "places", '[');
    VECTOR_EACH (line, printed->lines)
        json_number(out, NULL, function->places[line->value].location);
    buffer_char(out, ']');
    json_open(out, "blockIds", '[');
    IR_EACH_BLOCK (block, function)
        json_number(out, NULL, block->id);
    buffer_char(out, ']');
    json_open(out, "successors", '[');
    IR_EACH_BLOCK (block, function)
        write_successors(printed, block, NULL, out);
    buffer_char(out, ']');
}

void code_write_version(const IrFunction *function, const char *pass, Buffer *latest, Buffer *out) {
    Printed printed = print_in_lines(function);
    Buffer text = {0};
    write_plain_lines(&printed, &text);
    if (strcmp(buffer_text(&text), buffer_text(latest)) != 0) {
        json_open(out, NULL, '{');
        json_text(out, "pass", pass);
        json_bytes(out, "text", text.bytes, text.length);
        write_columns(function, &printed, out);
        buffer_char(out, '}');
        SWAP(text, *latest);
    }
    buffer_free(&text);
    free_printed(&printed);
}

static void write_dot(const IrFunction *function, uint32_t number, Buffer *out) {
    Printed printed = print_in_lines(function);
    buffer_printf(out, "  subgraph cluster_%u {\n    fontname=monospace;\n    label=\"", number);
    json_dot_text(out, printed.lines.items[0].text, printed.lines.items[0].length);
    buffer_string(out, "\";\n");
    for (uint32_t i = 0; i < function->layout.count; i++) {
        const IrBlock *block = function->layout.items[i];
        buffer_printf(out, "    f%u_L%u [label=\"", number, i + 1);
        for (uint32_t at = printed.block_starts[i]; at < printed.block_starts[i + 1]; at++) {
            buffer_string(out, printed.lines.items[at].value ? "  " : "");
            json_dot_text(out, printed.lines.items[at].text, printed.lines.items[at].length);
            buffer_string(out, "\\l");
        }
        buffer_string(out, "\"];\n");
        bool is_branch = function->insts[block->last].op == IR_BRANCH;
        for (uint32_t turn = 0; turn < block->successors.count; turn++)
            buffer_printf(out, "    f%u_L%u -> f%u_L%u%s;\n", number, i + 1, number,
                          printed.numbers[ir_successor(block, turn)->id],
                          !is_branch ? ""
                          : turn     ? " [label=false]"
                                     : " [label=true]");
    }
    buffer_string(out, "  }\n");
    free_printed(&printed);
}

void code_add(View *view, const IrFunction *function) {
    Buffer *out = &view->items;
    view->function_count++;
    if (view->options.format == VIEW_JSON) {
        write_json(view, function, out);
    } else if (view->options.format == VIEW_DOT) {
        write_dot(function, view->function_count, out);
    } else {
        buffer_string(out, out->length ? "\n" : "");
        ir_print_function(out, function);
    }
}

/* They come before the functions, so that ir_read takes the whole text. */
void code_write_symbols(View *view, const IrUnit *unit, Buffer *out) {
    if (view->options.function)
        return;
    if (view->options.format == VIEW_TEXT) {
        ir_print_unit_assembly(out, unit);
        VECTOR_EACH (symbol, unit->symbols)
            ir_print_symbol(out, *symbol);
        buffer_string(out, unit->symbols.count && view->function_count ? "\n" : "");
        return;
    }
    json_open(out, "symbols", '[');
    VECTOR_EACH (symbol, unit->symbols) {
        ir_print_symbol(&view->scratch, *symbol);
        json_bytes(out, NULL, view->scratch.bytes, view->scratch.length - 1);
        view->scratch.length = 0;
    }
    buffer_char(out, ']');
}
