/* Finds the table in a student's file, and cuts it into fields.
 *
 * The file may be CSV with commas or semicolons, TSV, Markdown, or text in columns, and may hold
 * other things too. No name or option says which. So it is cut in each of those ways, and the line
 * that looks most like a row of the grammar's symbols shows both the way and where the table
 * starts.
 */
#include "private.h"

#include <ctype.h>
#include <iconv.h>

enum { LARGEST_FILE = 4 << 20, TAB_WIDTH = 8 };

/* The first three are by their separators. In the last two, spaces part the columns. */
typedef enum Dialect {
    COMMAS,
    SEMICOLONS,
    TABS,
    MARKDOWN,
    WIDE_GAPS,
    ANY_GAPS,
    DIALECT_COUNT
} Dialect;

typedef struct Field {
    const char *text;
    uint32_t bars;   /* in columns of text: how many `|` come before it, */
    uint32_t offset; /* and how far it is from the last of them */
} Field;

typedef struct Record {
    uint32_t number;
    VECTOR(Field) fields;
    uint32_t bars;
    bool is_blank, is_ruler;
} Record;

typedef struct Cutter {
    Grammar *grammar;
    Dialect dialect;
    const char *at;
    uint32_t line;
} Cutter;

/* ---- Symbols ---- */

static void add_spelling(Grammar *grammar, Map *spellings, const char *text, Symbol *symbol) {
    uintptr_t name = (uintptr_t)name_intern_string(&grammar->names, text_normalized(grammar, text));
    if (!map_get(spellings, name))
        map_put(&grammar->arena, spellings, name, symbol);
}

Map grid_spellings(Grammar *grammar) {
    static const char *const ends[] = {"$", "$end", "#", "⊣", "EOF", "eof", "end"};
    Map spellings = {0};
    VECTOR_EACH (symbol, grammar->symbols)
        add_spelling(grammar, &spellings, (*symbol)->name, *symbol);
    VECTOR_EACH (symbol, grammar->symbols) {
        const char *name = (*symbol)->name, *bare = text_unquoted(grammar, name);
        if (*name == '<' && !(*symbol)->is_terminal)
            bare = arena_string(&grammar->arena, name + 1, strcspn(name + 1, ">"));
        add_spelling(grammar, &spellings, bare, *symbol);
        add_spelling(grammar, &spellings, arena_printf(&grammar->arena, "'%s'", bare), *symbol);
        if ((*symbol)->identifier)
            add_spelling(grammar, &spellings, (*symbol)->identifier, *symbol);
    }
    /* Spreadsheets put capitals on headings. */
    VECTOR_EACH (symbol, grammar->symbols) {
        char *name = arena_printf(&grammar->arena, "%s", (*symbol)->name);
        for (char *at = name; (*symbol)->is_terminal && name[1] && *at; at++) {
            *at = (char)toupper((unsigned char)*at);
            if (at == name || !at[1])
                add_spelling(grammar, &spellings, name, *symbol);
        }
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        add_spelling(grammar, &spellings, ends[i], grammar->end);
    return spellings;
}

Symbol *grid_symbol(Grammar *grammar, const Map *spellings, const char *text) {
    return *text ? map_get(spellings, (uintptr_t)name_intern_string(&grammar->names, text)) : NULL;
}

/* ---- Bytes to text ---- */

static bool is_utf8(const Buffer *bytes) {
    size_t at = 0;
    for (size_t length = 1; length && at < bytes->length; at += length)
        length = utf8_length(bytes->bytes + at, bytes->length - at);
    return at == bytes->length;
}

/* Besides UTF-8, Excel saves text as UTF-16, or in Windows's code page. Gives NULL for others. */
static char *decode(Arena *arena, Buffer *bytes) {
    const char *start = buffer_text(bytes);
    bool is_utf16 = !strncmp(start, "\xff\xfe", 2) || !strncmp(start, "\xfe\xff", 2);
    size_t left = bytes->length, room = 3 * left;
    char *text = ARENA_ARRAY(arena, char, room + 1), *in = bytes->bytes, *end = text;
    iconv_t converter = iconv_open("UTF-8", is_utf16         ? "UTF-16"
                                            : is_utf8(bytes) ? "UTF-8"
                                                             : "WINDOWS-1252");
    if ((intptr_t)converter == -1)
        return NULL;
    iconv(converter, &in, &left, &end, &room);
    iconv_close(converter);
    if (left || text + strlen(text) != end)
        return NULL;
    end = text;
    for (in = text + (strncmp(text, "\ufeff", 3) ? 0 : 3); *in; in++)
        if (*in != '\r' || in[1] != '\n')
            *end++ = *in == '\r' ? '\n' : *in;
    *end = '\0';
    return text;
}

/* ---- Text to records ---- */

static void add_field(Cutter *cutter, Record *record, const char *text, uint32_t offset) {
    text = *text ? text_normalized(cutter->grammar, text) : "";
    record->is_blank &= !*text;
    VECTOR_PUSH(&cutter->grammar->arena, record->fields, (Field){text, record->bars, offset});
}

/* RFC 4180. A quote that does not enclose the whole field is a part of it. */
static bool cut_quoted(Cutter *cutter, Buffer *field, char separator) {
    const char *at = cutter->at + strspn(cutter->at, " ");
    uint32_t lines = 0;
    if (*at++ != '"')
        return false;
    for (; *at && (*at != '"' || *++at == '"'); at++) {
        buffer_char(field, *at);
        lines += *at == '\n';
    }
    bool is_closed = at[-1] == '"';
    at += strspn(at, " ");
    if (!is_closed || (*at && *at != separator && *at != '\n'))
        return false;
    cutter->at = at;
    cutter->line += lines;
    return true;
}

static void cut_separated(Cutter *cutter, Record *record, Buffer *field) {
    const char stops[] = {",;\t"[cutter->dialect], '\n', '\0'};
    for (;; cutter->at++) {
        field->length = 0;
        if (!cut_quoted(cutter, field, stops[0])) {
            field->length = 0;
            buffer_append(field, cutter->at, strcspn(cutter->at, stops));
            cutter->at += field->length;
        }
        const char *text = buffer_text(field);
        add_field(cutter, record, csv_unguard(text + strspn(text, " ")), 0);
        if (*cutter->at != stops[0])
            return;
    }
}

static void cut_markdown(Cutter *cutter, Record *record, Buffer *field) {
    for (;; cutter->at++, record->bars++) {
        field->length = 0;
        for (; *cutter->at && !strchr("|\n", *cutter->at); cutter->at++) {
            bool is_escape = *cutter->at == '\\' && cutter->at[1] && cutter->at[1] != '\n';
            if (is_escape)
                buffer_char(field, *cutter->at++);
            if (is_escape || *cutter->at != '`')
                buffer_char(field, *cutter->at);
        }
        const char *text = text_normalized(cutter->grammar, buffer_text(field));
        field->length = 0;
        markdown_unescape(field, text);
        add_field(cutter, record, buffer_text(field), 0);
        if (*cutter->at != '|')
            return;
    }
}

static bool is_gap(char byte) {
    return !byte || strchr(" \t\n", byte);
}

static bool is_bar(const char *at) {
    return *at == '|' && is_gap(at[1]);
}

static void cut_aligned(Cutter *cutter, Record *record, Buffer *field) {
    uint32_t column = 0, origin = 0;
    const char *at = cutter->at;
    while (*at && *at != '\n') {
        if (is_gap(*at) || is_bar(at)) {
            column = *at == '\t' ? align_up(column + 1, TAB_WIDTH) : column + 1;
            record->bars += *at == '|';
            origin = *at++ == '|' ? column : origin;
            continue;
        }
        field->length = 0;
        while (!is_gap(*at) ||
               (cutter->dialect == WIDE_GAPS && *at == ' ' && !is_gap(at[1]) && !is_bar(at + 1)))
            buffer_char(field, *at++);
        add_field(cutter, record, buffer_text(field), column - origin);
        column += output_width(buffer_text(field));
    }
    cutter->at = at;
}

static Record cut_record(Cutter *cutter) {
    Record record = {.number = ++cutter->line, .is_blank = true};
    size_t drawn = strspn(cutter->at, "-=+|: `"); /* with Markdown's fence */
    record.is_ruler = drawn == strcspn(cutter->at, "\n") && strcspn(cutter->at, "-=`") < drawn;
    Buffer field = {0};
    if (cutter->dialect < MARKDOWN)
        cut_separated(cutter, &record, &field);
    else
        (cutter->dialect == MARKDOWN ? cut_markdown : cut_aligned)(cutter, &record, &field);
    buffer_free(&field);
    cutter->at += *cutter->at == '\n';
    return record;
}

/* ---- Records to the table ---- */

/* No other line has so many tokens, and so little besides symbols and a heading for the names. */
static int heading_score(Grammar *grammar, const Map *spellings, const Record *record) {
    bool is_seen[MOST_COLUMNS] = {0};
    int tokens = 0, others = 0;
    VECTOR_EACH (field, record->fields) {
        const Symbol *symbol = grid_symbol(grammar, spellings, field->text);
        bool is_new = symbol && !is_seen[symbol->index];
        tokens += is_new && symbol->is_terminal && !symbol->is_useless;
        others += !is_new && *field->text;
        if (symbol)
            is_seen[symbol->index] = true;
    }
    return record->fields.count < 2 ? 0 : 4 * tokens - MAX(others - 1, 0);
}

static uint32_t distance(const Field *a, const Field *b) {
    return a->bars != b->bars ? NONE : MAX(a->offset, b->offset) - MIN(a->offset, b->offset);
}

static uint32_t count_between_bars(const Record *record, uint32_t bars) {
    uint32_t count = 0;
    VECTOR_EACH (field, record->fields)
        count += field->bars == bars;
    return count;
}

/* In text, a field belongs to the heading that starts nearest to it; but if there is a field for
 * each heading, they go in order. Gives false if two would fall in one column.
 */
static bool align(Arena *arena, const Record *headings, const Record *record, Line *line) {
    const Field *first = headings->fields.items, *end = first + headings->fields.count,
                *free_from = first;
    for (const Field *heading = first; heading < end; heading++)
        VECTOR_PUSH(arena, line->fields, "");
    VECTOR_EACH (field, record->fields) {
        bool is_full =
            count_between_bars(record, field->bars) == count_between_bars(headings, field->bars);
        const Field *best = is_full ? free_from : first;
        for (const Field *heading = best; heading < end; heading++)
            if (is_full ? best->bars != field->bars
                        : distance(heading, field) < distance(best, field))
                best = heading;
        if (field == record->fields.items && field->bars == first->bars && first + 1 < end &&
            (first[1].bars != field->bars || field->offset + 2 < first[1].offset))
            best = first; /* the row's name, however it is aligned */
        if (best < free_from || best == end || best->bars != field->bars)
            return false;
        line->fields.items[best - first] = field->text;
        free_from = best + 1;
    }
    return true;
}

static uint32_t filled_count(const Record *record) {
    uint32_t count = 0;
    VECTOR_EACH (field, record->fields)
        count += *field->text != '\0';
    return count;
}

/* The table ends where its bars do, or at a title after a blank line. */
static bool cut_table(Grid *grid, Cutter *cutter, const Map *spellings, const char *file) {
    Arena *arena = &cutter->grammar->arena;
    Record headings = cut_record(cutter);
    bool is_aligned = cutter->dialect > MARKDOWN, follows_blank = false;
    const Field *first = headings.fields.items;
    if (is_aligned && (first->bars || first->offset > 1) &&
        grid_symbol(cutter->grammar, spellings, first->text)) {
        VECTOR_PUSH(arena, headings.fields, (Field){0});
        memmove(headings.fields.items + 1, headings.fields.items,
                (headings.fields.count - 1) * sizeof(Field));
        headings.fields.items[0] = (Field){.text = ""};
    }
    for (Record record = headings;; record = cut_record(cutter)) {
        if (!record.is_blank && !record.is_ruler) {
            if ((headings.bars && !record.bars) || (follows_blank && filled_count(&record) < 2))
                break;
            Line line = {.number = record.number};
            if (is_aligned && !align(arena, &headings, &record, &line))
                return complain("%s:%u: the cells do not line up with the headings; keep each "
                                "under its own, or save the table as CSV",
                                file, record.number);
            for (uint32_t i = 0; !is_aligned && i < record.fields.count; i++)
                VECTOR_PUSH(arena, line.fields, record.fields.items[i].text);
            VECTOR_PUSH(arena, *grid, line);
        }
        follows_blank = record.is_blank;
        if (!*cutter->at)
            break;
    }
    return true;
}

bool grid_read(Grid *grid, Grammar *grammar, const Map *spellings, const char *file,
               Buffer *bytes) {
    if (bytes->length > LARGEST_FILE)
        return complain("'%s' is larger than 4 MiB", file);
    const char *text = decode(&grammar->arena, bytes);
    if (!text)
        return complain("'%s' is not text; save a spreadsheet as CSV", file);
    if (strstr(text, "\n  shift to state ") || strstr(text, "\n  on "))
        return complain("'%s' lists its moves row by row; write the table with --format=csv", file);
    Cutter best = {0};
    int best_score = 0;
    for (Dialect dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        for (Cutter cutter = {grammar, dialect, .at = text}; *cutter.at;) {
            Cutter before = cutter;
            Record record = cut_record(&cutter);
            int score = record.fields.count > 4 * MOST_COLUMNS
                            ? 0
                            : heading_score(grammar, spellings, &record);
            if (score > best_score) {
                best_score = score;
                best = before;
            }
        }
    }
    if (!best_score)
        return complain("'%s' has no table: no row of headings names the symbols of '%s'", file,
                        grammar->file);
    return cut_table(grid, &best, spellings, file);
}
