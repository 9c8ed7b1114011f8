/* Makes sense of a student's table: which column names the rows, which symbol each other column is
 * for, and what the states are called.
 */
#include "private.h"

#include <ctype.h>
#include <strings.h>

/* ---- The names of states ---- */

/* `7` for 7, 7.0, I7, I_7, I₇, q7 and "state 7". NULL for a name of another form. */
static const char *number_in(Grammar *grammar, const char *name) {
    name += !strncasecmp(name, "state", 5) ? 5 : *name && strchr("IiSsQq", *name);
    name += strspn(name, " _");
    char *digits = arena_printf(&grammar->arena, "%s", name), *end = digits;
    for (; *name && strcmp(name, ".0") != 0; name++) {
        bool is_subscript = !strncmp(name, "₀", 2) && (uint8_t)name[2] - 0x80 < 10;
        if (!is_subscript && !isdigit((unsigned char)*name))
            return NULL;
        name += is_subscript ? 2 : 0;
        *end++ = is_subscript ? (char)((uint8_t)*name - 0x80 + '0') : *name;
    }
    *end = '\0';
    return *digits ? digits : NULL;
}

static uint32_t *find(const Answer *answer, const Map *map, const char *name) {
    return map_get(map, (uintptr_t)name_intern_string(&answer->key->grammar->names, name));
}

static void remember(const Answer *answer, Map *map, const char *name, uint32_t row) {
    Grammar *grammar = answer->key->grammar;
    map_put(&grammar->arena, map, (uintptr_t)name_intern_string(&grammar->names, name),
            arena_copy(&grammar->arena, &row, sizeof row));
}

static AnswerRow *add_row(Answer *answer, const char *name, uint32_t line) {
    Grammar *grammar = answer->key->grammar;
    AnswerRow *row = ARENA_NEW(&grammar->arena, AnswerRow);
    *row = (AnswerRow){name, line,
                       .cells = ARENA_ARRAY(&grammar->arena, Cell, grammar->symbols.count)};
    for (uint32_t i = 0; i < grammar->symbols.count; i++)
        row->cells[i].text = "";
    const char *number = number_in(grammar, name);
    if (number)
        remember(answer, &answer->rows_by_number, number,
                 find(answer, &answer->rows_by_number, number) ? NONE : answer->rows.count);
    remember(answer, &answer->rows_by_name, name, answer->rows.count);
    VECTOR_PUSH(&grammar->arena, answer->rows, row);
    return row;
}

uint32_t answer_find_row(Answer *answer, const char *name, bool may_add) {
    const uint32_t *row = find(answer, &answer->rows_by_name, name);
    const char *number = row ? NULL : number_in(answer->key->grammar, name);
    if (number)
        row = find(answer, &answer->rows_by_number, number);
    if (row || !number || !may_add || answer->rows.count > 2 * MOST_ROWS)
        return row ? *row : NONE;
    add_row(answer, name, 0);
    return answer->rows.count - 1;
}

/* ---- The columns ---- */

static bool has_entries(const Grid *grid, uint32_t column) {
    for (uint32_t i = 1; i < grid->count; i++)
        if (*line_field(&grid->items[i], column))
            return true;
    return false;
}

/* The first that has entries and is headed by no symbol, or else just the first. */
static uint32_t find_names(const Answer *answer, const Grid *grid) {
    const Line *headings = grid->items;
    for (uint32_t i = 0; i < headings->fields.count; i++)
        if (!grid_symbol(answer->key->grammar, &answer->spellings, line_field(headings, i)) &&
            has_entries(grid, i))
            return i;
    return !*line_field(headings, 0) && !has_entries(grid, 0);
}

/* Fills in `symbols`, by field, and the answer's columns. */
static bool read_columns(Answer *answer, const Grid *grid, uint32_t names, Symbols *symbols) {
    const Key *key = answer->key;
    Grammar *grammar = key->grammar;
    const Line *headings = grid->items;
    const char *unknown = NULL;
    bool *is_given = ARENA_ARRAY(&grammar->arena, bool, grammar->symbols.count);
    for (uint32_t i = 0; i < headings->fields.count; i++) {
        const char *text = line_field(headings, i);
        Symbol *symbol = i == names ? NULL : grid_symbol(grammar, &answer->spellings, text);
        if (symbol && !symbol->is_terminal && !key->automaton)
            return complain("%s:%u: the nonterminal %s heads a column, so this is no LL(1) table",
                            answer->file, headings->number, text);
        if (!symbol && i != names && *text && has_entries(grid, i))
            unknown = text;
        if (symbol && is_given[symbol->index])
            return complain("%s:%u: there are two columns for %s", answer->file, headings->number,
                            text);
        VECTOR_PUSH(&grammar->arena, *symbols, symbol);
        if (!symbol)
            continue;
        is_given[symbol->index] = true;
        VECTOR_PUSH(&grammar->arena, answer->columns, symbol);
    }
    answer->given_columns = answer->columns.count;
    VECTOR_EACH (symbol, key->columns)
        if (!is_given[(*symbol)->index])
            VECTOR_PUSH(&grammar->arena, answer->columns, *symbol);
    /* If no column is missing, one with another heading holds remarks. */
    return !unknown || answer->columns.count == answer->given_columns ||
           complain("%s:%u: the heading '%s' is no symbol of '%s'", answer->file, headings->number,
                    unknown, grammar->file);
}

/* ---- The rows ---- */

static bool start_row(Answer *answer, const char *name, uint32_t line) {
    Grammar *grammar = answer->key->grammar;
    const Symbol *nonterminal = NULL;
    if (!answer->key->automaton) {
        nonterminal = grid_symbol(grammar, &answer->spellings, name);
        if (!nonterminal || nonterminal->is_terminal)
            return complain("%s:%u: the row's name '%s' is no nonterminal of '%s'", answer->file,
                            line, name, grammar->file);
        name = nonterminal->name;
    }
    if (find(answer, &answer->rows_by_name, name))
        return complain("%s:%u: there are two rows called %s", answer->file, line, name);
    if (answer->rows.count == MOST_ROWS)
        return complain("%s:%u: there are more than %d rows", answer->file, line, MOST_ROWS);
    add_row(answer, name, line)->nonterminal = nonterminal;
    return true;
}

/* A line with no name goes on with the cells above it. */
static bool read_line(Answer *answer, const Line *headings, const Line *line, uint32_t names,
                      const Symbols *symbols) {
    const char *name = line_field(line, names);
    if (*name && !start_row(answer, name, line->number))
        return false;
    for (uint32_t i = 0; i < line->fields.count; i++) {
        const char *text = line_field(line, i);
        bool has_symbol = i < symbols->count && symbols->items[i];
        if (i == names || !*text || (!has_symbol && *line_field(headings, i)))
            continue;
        if (!answer->rows.count)
            return complain("%s:%u: this row has no name", answer->file, line->number);
        if (!has_symbol)
            return complain("%s:%u: '%s' is under no heading", answer->file, line->number, text);
        Cell *cell = &VECTOR_LAST(answer->rows)->cells[symbols->items[i]->index];
        if (strlen(cell->text) + strlen(text) > LONGEST_CELL)
            return complain("%s:%u: a cell is longer than %d bytes", answer->file, line->number,
                            LONGEST_CELL);
        cell->text = *cell->text
                         ? arena_printf(&answer->key->grammar->arena, "%s %s", cell->text, text)
                         : text;
    }
    return true;
}

static void list_written(Answer *answer) {
    Grammar *grammar = answer->key->grammar;
    answer->written = ARENA_ARRAY(&grammar->arena, Texts, grammar->symbols.count);
    VECTOR_EACH (symbol, grammar->symbols) {
        const char *forms[] = {(*symbol)->name, text_unquoted(grammar, (*symbol)->name),
                               (*symbol)->identifier};
        for (size_t i = 0; i < COUNT_OF(forms) && forms[i]; i++)
            VECTOR_PUSH(&grammar->arena, answer->written[(*symbol)->index],
                        text_normalized(grammar, forms[i]));
    }
}

bool answer_read(Answer *answer, const Key *key, const char *file, Buffer *bytes) {
    *answer = (Answer){key, file, .spellings = grid_spellings(key->grammar)};
    Grid grid = {0};
    if (!grid_read(&grid, key->grammar, &answer->spellings, file, bytes))
        return false;
    if (grid.count < 2)
        return complain("'%s' has no rows under its headings", file);
    uint32_t names = find_names(answer, &grid);
    Symbols symbols = {0};
    if (!read_columns(answer, &grid, names, &symbols))
        return false;
    for (uint32_t i = 1; i < grid.count; i++)
        if (!read_line(answer, grid.items, &grid.items[i], names, &symbols))
            return false;
    list_written(answer);
    for (uint32_t i = 0; i < answer->rows.count; i++) {
        AnswerRow *row = answer->rows.items[i];
        VECTOR_EACH (symbol, answer->columns)
            cell_read(answer, &row->cells[(*symbol)->index], row, *symbol);
    }
    return true;
}
