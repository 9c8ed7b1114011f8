/* Parse trees, as text, as JSON and in a document.
 *
 * The tree of a long sentence is as deep as the sentence is long, so these walks keep their own
 * stacks. Only tree_words recurses: it is for the small trees of examples.
 */
#include "private.h"

enum { DEEPEST_INDENT = 40, LONGEST_EXPANSION = 60 };

/* A node that is still to be written. */
typedef struct Visit {
    const Tree *tree;
    uint32_t place; /* its depth, or the number of its parent */
} Visit;

typedef VECTOR(Visit) Visits;

Tree *tree_new(Arena *arena, const Symbol *symbol, const Rule *rule) {
    Tree *tree = ARENA_NEW(arena, Tree);
    *tree = (Tree){.symbol = symbol, .rule = rule};
    if (rule)
        tree->children = ARENA_ARRAY(arena, Tree *, rule->right.count);
    return tree;
}

static void visit_children(Visits *visits, const Tree *tree, uint32_t place) {
    for (uint32_t i = tree->rule ? tree->rule->right.count : 0; i--;)
        VECTOR_PUSH(NULL, *visits, (Visit){tree->children[i], place});
}

/* Gives the last node of the chain. */
static const Tree *print_chain(Buffer *out, size_t indent, const Tree *tree) {
    buffer_string(out, tree->symbol->name);
    while (tree->rule->right.count == 1 && tree->children[0]->rule) {
        tree = tree->children[0];
        text_word(out, indent + 4, "→");
        buffer_printf(out, " %s", tree->symbol->name);
    }
    uint32_t count = tree->rule->right.count;
    text_word(out, indent + 4, count ? "→" : "→ ε");
    for (uint32_t i = 0; i < count; i++) {
        if (tree->children[i]->is_lookahead)
            text_word(out, indent + 4, "•");
        text_word(out, indent + 4, tree->children[i]->symbol->name);
    }
    buffer_char(out, '\n');
    return tree;
}

void tree_print(Buffer *out, size_t indent, const Tree *tree) {
    Visits visits = {0};
    VECTOR_PUSH(NULL, visits, (Visit){tree, 0});
    while (visits.count) {
        Visit visit = VECTOR_POP(visits);
        if (!visit.tree->rule)
            continue;
        size_t column = indent + 2 * MIN(visit.place, DEEPEST_INDENT);
        buffer_printf(out, "%*s", (int)column, "");
        if (visit.place > DEEPEST_INDENT)
            buffer_printf(out, "(level %u) ", visit.place);
        visit_children(&visits, print_chain(out, column, visit.tree), visit.place + 1);
    }
    free(visits.items);
}

void tree_json(Buffer *out, const char *key, const Tree *tree) {
    Visits visits = {0};
    VECTOR_PUSH(NULL, visits, (Visit){tree, 0});
    for (; visits.count; key = NULL) {
        tree = VECTOR_POP(visits).tree;
        if (!tree) {
            buffer_string(out, "]}");
            continue;
        }
        json_open(out, key, '{');
        json_text(out, "symbol", tree->symbol->name);
        write_flag(out, "lookahead", tree->is_lookahead);
        if (!tree->rule) {
            buffer_char(out, '}');
            continue;
        }
        json_number(out, "rule", tree->rule->number);
        json_open(out, "children", '[');
        VECTOR_PUSH(NULL, visits, (Visit){NULL, 0});
        visit_children(&visits, tree, 0);
    }
    free(visits.items);
}

void tree_document(Document *document, const char *caption, const Tree *tree) {
    DocTree *drawing = document_tree(document, caption);
    Visits visits = {0};
    VECTOR_PUSH(NULL, visits, (Visit){tree, NO_PARENT});
    while (visits.count) {
        Visit visit = VECTOR_POP(visits);
        tree = visit.tree;
        uint32_t node =
            doc_tree_node(drawing, visit.place, tree->is_lookahead ? NODE_MARKED : NODE_PLAIN, "%s",
                          tree->symbol->styled);
        if (tree->rule && !tree->rule->right.count)
            doc_tree_node(drawing, node, NODE_PLAIN, "ε");
        visit_children(&visits, tree, node);
    }
    free(visits.items);
}

/* ---- The leaves ---- */

static void add_shortest(Arena *arena, Texts *words, const Symbol *symbol) {
    Symbols tokens = {0};
    shortest_string(symbol, &tokens, LONGEST_EXPANSION);
    for (uint32_t i = 0; i < tokens.count; i++)
        VECTOR_PUSH(arena, *words, i + 1 < LONGEST_EXPANSION ? tokens.items[i]->name : "…");
    free(tokens.items);
}

/* A bracket that held only one symbol, or everything, would say nothing. */
static void add_words(Arena *arena, Texts *words, const Tree *tree, Detail detail, bool is_whole) {
    if (tree->is_lookahead)
        VECTOR_PUSH(arena, *words, "•");
    if (!tree->rule) {
        if (detail == AS_TOKENS)
            add_shortest(arena, words, tree->symbol);
        else
            VECTOR_PUSH(arena, *words, tree->symbol->name);
        return;
    }
    uint32_t count = tree->rule->right.count;
    bool is_grouped = detail == AS_GROUPS && count > 1 && !is_whole;
    if (is_grouped)
        VECTOR_PUSH(arena, *words, "[");
    for (uint32_t i = 0; i < count; i++)
        add_words(arena, words, tree->children[i], detail, is_whole && count == 1);
    if (is_grouped)
        VECTOR_PUSH(arena, *words, "]");
}

Texts tree_words(Arena *arena, const Tree *tree, Detail detail) {
    Texts words = {0};
    add_words(arena, &words, tree, detail, true);
    return words;
}
