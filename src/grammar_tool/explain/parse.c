/* The `parse` command: the LR parsing algorithm itself, run on Bison's tables, a line to a step. */
#include "explain.h"

/* The most symbols shown of the stack and of the input. */
enum { STACK_SHOWN = 8, INPUT_SHOWN = 8 };

typedef struct Row {
    const char *cells[3]; /* the stack, the input and the move */
} Row;

typedef struct Parse {
    Automaton *automaton;
    Symbols input; /* ends with the end of input */
    uint32_t position;
    VECTOR(const State *) states;
    Forest trees; /* one for each state but the lowest */
    VECTOR(Row) rows;
} Parse;

static bool read_sentence(Parse *parse, const char *sentence) {
    Automaton *automaton = parse->automaton;
    char *rest = arena_string(&automaton->grammar->arena, sentence, strlen(sentence));
    for (char *word; (word = strtok_r(rest, " \t\r\n", &rest));) {
        Symbol *symbol = grammar_find_symbol(automaton->grammar, word);
        if (!symbol)
            return false;
        if (!symbol->is_terminal)
            return complain("%s is a nonterminal, and a sentence holds only tokens", word);
        VECTOR_PUSH(&automaton->grammar->arena, parse->input, symbol);
    }
    VECTOR_PUSH(&automaton->grammar->arena, parse->input, automaton->grammar->end);
    return true;
}

/* ---- The rows ---- */

static const char *take(Parse *parse, Buffer *text) {
    const char *copy = arena_printf(&parse->automaton->grammar->arena, "%s", buffer_text(text));
    text->length = 0;
    return copy;
}

static void describe_move(Buffer *text, const Parse *parse, Move move) {
    if (move.kind == MOVE_REDUCE) {
        buffer_string(text, "reduce ");
        text_rule(text, parse->automaton->grammar->rules.items[move.number]);
    } else if (move.kind == MOVE_SHIFT) {
        buffer_string(text, "shift");
    } else {
        buffer_string(text, move.kind == MOVE_ACCEPT ? "accept" : "error");
    }
}

static void add_row(Parse *parse, Move move) {
    Row row;
    Buffer text = {0};
    uint32_t depth = parse->states.count, lowest = depth > STACK_SHOWN ? depth - STACK_SHOWN : 1;
    buffer_string(&text, lowest > 1 ? "…" : "0");
    for (uint32_t i = lowest; i < depth; i++)
        buffer_printf(&text, " %s %u", parse->states.items[i]->symbol->name,
                      parse->states.items[i]->number);
    row.cells[0] = take(parse, &text);

    uint32_t left = parse->input.count - parse->position;
    for (uint32_t i = 0; i < left && i <= INPUT_SHOWN; i++)
        buffer_printf(&text, "%s%s", i ? " " : "",
                      i < INPUT_SHOWN ? parse->input.items[parse->position + i]->name : "…");
    row.cells[1] = take(parse, &text);

    describe_move(&text, parse, move);
    row.cells[2] = take(parse, &text);
    buffer_free(&text);
    VECTOR_PUSH(&parse->automaton->grammar->arena, parse->rows, row);
}

static void print_rows(Buffer *out, const Parse *parse) {
    size_t stack_width = 0, input_width = 0;
    VECTOR_EACH (row, parse->rows) {
        stack_width = MAX(stack_width, text_width(row->cells[0]) + 3);
        input_width = MAX(input_width, text_width(row->cells[1]) + 3);
    }
    VECTOR_EACH (row, parse->rows) {
        buffer_string(out, row->cells[0]);
        text_tab(out, stack_width);
        buffer_string(out, row->cells[1]);
        text_tab(out, stack_width + input_width);
        buffer_printf(out, "%s\n", row->cells[2]);
    }
    buffer_char(out, '\n');
}

/* ---- The algorithm ---- */

/* Pushes a token, or else takes a rule's right side off the stack and pushes its left side. */
static void push(Parse *parse, const Symbol *symbol, const Rule *rule) {
    Arena *arena = &parse->automaton->grammar->arena;
    Tree *tree = ARENA_NEW(arena, Tree);
    *tree = (Tree){.symbol = symbol, .rule = rule};
    if (rule && rule->right.count) {
        parse->states.count -= rule->right.count;
        parse->trees.count -= rule->right.count;
        tree->children = arena_copy(arena, parse->trees.items + parse->trees.count,
                                    rule->right.count * sizeof(Tree *));
    }
    const State *next = state_after(parse->automaton, VECTOR_LAST(parse->states), symbol);
    VECTOR_PUSH(arena, parse->states, next);
    VECTOR_PUSH(arena, parse->trees, tree);
}

/* Gives the kind of the last move. That is a reduction only if the parser was going in circles,
 * as one with conflicts can.
 */
static MoveKind run(Parse *parse) {
    const Automaton *automaton = parse->automaton;
    for (size_t patience = automaton->states.count * 10; patience; patience--) {
        const Symbol *token = parse->input.items[parse->position];
        Move move = VECTOR_LAST(parse->states)->moves[token->index];
        /* Bison shifts the end of input and then accepts. The textbooks make that one move. */
        if (move.kind == MOVE_SHIFT &&
            automaton->states.items[move.number]->moves[0].kind == MOVE_ACCEPT)
            move.kind = MOVE_ACCEPT;
        add_row(parse, move);
        if (move.kind == MOVE_SHIFT) {
            push(parse, token, NULL);
            if (parse->position + 1 == parse->input.count)
                continue;
            parse->position++;
            patience = (size_t)automaton->states.count * (parse->states.count + 10);
        } else if (move.kind == MOVE_REDUCE) {
            const Rule *rule = automaton->grammar->rules.items[move.number];
            push(parse, rule->left, rule);
        } else {
            return move.kind;
        }
    }
    return MOVE_REDUCE;
}

static void print_error(Buffer *out, const Parse *parse) {
    const Automaton *automaton = parse->automaton;
    const State *state = VECTOR_LAST(parse->states);
    buffer_printf(out, "Token %u, %s, has no move in state %u:\n", parse->position + 1,
                  parse->input.items[parse->position]->name, state->number);
    VECTOR_EACH (item, state->items) {
        if (!item_is_kernel(item))
            continue;
        buffer_string(out, "  ");
        text_item(out, item);
        buffer_char(out, '\n');
    }
    buffer_string(out, "Expected:");
    for (uint32_t i = 0; i < automaton->grammar->terminal_count; i++)
        if (state->moves[i].kind != MOVE_ERROR &&
            automaton->grammar->symbols.items[i] != automaton->grammar->error)
            text_word(out, 9, automaton->grammar->symbols.items[i]->name);
    buffer_char(out, '\n');
}

bool parse_print(Buffer *out, Automaton *automaton, const char *sentence) {
    Parse parse = {.automaton = automaton};
    if (!read_sentence(&parse, sentence))
        return false;
    VECTOR_PUSH(&automaton->grammar->arena, parse.states, automaton->initial);
    VECTOR_PUSH(&automaton->grammar->arena, parse.rows, (Row){{"stack", "input", "move"}});
    MoveKind last = run(&parse);
    print_rows(out, &parse);
    if (last == MOVE_ERROR)
        print_error(out, &parse);
    else if (last == MOVE_REDUCE)
        buffer_string(out, "The parser is going in circles: see `lrcc-grammar conflicts`.\n");
    else if (parse.trees.count)
        text_derivation(out, 0, parse.trees.items[0]);
    return last == MOVE_ACCEPT;
}
