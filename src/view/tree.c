/* Prints any tree of Nodes: as an indented outline, as nested JSON objects, or for Graphviz. */
#include "view/private.h"

#include <inttypes.h>

/* Deeper than this, a line gives its depth as a number, so that the output stays linear. */
enum { INDENT_LIMIT = 60 };

void tree_adopt(Node *parent, Node *child) {
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
}

Node *tree_add(View *view, Node *parent, Node node) {
    Node *copy = arena_copy(&view->arena, &node, sizeof node);
    if (parent)
        tree_adopt(parent, copy);
    return copy;
}

/* `convert : long (implicit)`, or `object n : int (4 bytes, parameter)`. */
static void write_label(const Node *node, Buffer *out) {
    buffer_string(out, node->kind);
    if (node->text)
        write_word(out, " ", node->text);
    if (node->type)
        write_word(out, " : ", node->type);
    const char *separator = " (";
    if (node->is_implicit) {
        buffer_string(out, " (implicit");
        separator = ", ";
    }
    if (node->measure) {
        buffer_printf(out, "%s%" PRIu64 " byte%s%s", separator, node->bytes,
                      node->bytes == 1 ? "" : "s",
                      node->measure == MEASURE_STACK ? " of stack" : "");
        separator = ", ";
    }
    if (node->note)
        write_word(out, separator, node->note);
    if (node->is_implicit || node->measure || node->note)
        buffer_char(out, ')');
}

/* `margin` holds the lines that run down from the node's ancestors. */
static void write_outline(View *view, const Node *node, Buffer *margin, int depth, Buffer *out) {
    size_t outer_length = margin->length;
    buffer_append(out, margin->bytes, margin->length);
    if (depth > INDENT_LIMIT) {
        buffer_printf(out, "[%d] ", depth);
    } else if (depth > 0) {
        buffer_string(out, node->next ? "├─" : "└─");
        buffer_string(margin, node->next ? "│ " : "  ");
    }
    if (node->role)
        write_word(out, node->role, ": ");
    write_label(node, out);
    if (node->location)
        view_write_position(view, node->location, out);
    buffer_char(out, '\n');
    for (const Node *child = node->first; child; child = child->next)
        write_outline(view, child, margin, depth + 1, out);
    margin->length = outer_length;
}

void tree_write_json(View *view, const char *key, const Node *root, Buffer *out) {
    json_open(out, key, '{');
    json_text(out, "kind", root->kind);
    json_text(out, "role", root->role);
    json_text(out, "text", root->text);
    json_text(out, "type", root->type);
    json_text(out, "note", root->note);
    if (root->is_implicit)
        json_true(out, "implicit");
    if (root->measure)
        json_number(out, root->measure == MEASURE_STACK ? "stack_bytes" : "bytes",
                    (int64_t)root->bytes);
    json_place(view, out, root->location);
    if (root->step)
        json_number(out, "step", root->step);
    if (root->first) {
        json_open(out, "children", '[');
        for (const Node *child = root->first; child; child = child->next)
            tree_write_json(view, NULL, child, out);
        buffer_char(out, ']');
    }
    buffer_char(out, '}');
}

static void write_dot(View *view, const Node *node, uint32_t *count, Buffer *out) {
    uint32_t number = (*count)++;
    write_label(node, &view->scratch);
    buffer_printf(out, "  n%u [label=\"", number);
    json_dot_text(out, view->scratch.bytes, view->scratch.length);
    buffer_printf(out, "\"%s];\n", node->is_implicit ? ", style=dashed" : "");
    view->scratch.length = 0;
    for (const Node *child = node->first; child; child = child->next) {
        buffer_printf(out, "  n%u -> n%u", number, *count);
        if (child->role)
            buffer_printf(out, " [label=\"%s\"]", child->role);
        buffer_string(out, ";\n");
        write_dot(view, child, count, out);
    }
}

void tree_write(View *view, const Node *root, Buffer *out) {
    if (view->options.format == VIEW_JSON) {
        tree_write_json(view, "tree", root, out);
    } else if (view->options.format == VIEW_DOT) {
        buffer_string(out, "  ordering=out;\n");
        write_dot(view, root, &(uint32_t){0}, out);
    } else {
        Buffer margin = {0};
        write_outline(view, root, &margin, 0, out);
        buffer_free(&margin);
    }
}
