/* Writes the .gcno file, from which gcov learns each function's arcs, and the lines in each node.
 */
#include "instrument/profile/private.h"

enum { STAMP_OFFSET = 2 * sizeof(uint32_t) };

static void put_word(Profile *profile, uint32_t word) {
    buffer_append(&profile->notes, &word, sizeof word);
}

static void put_string(Profile *profile, const char *text) {
    uint32_t unit = gcov_format(profile->options.version).length_unit;
    size_t size = strlen(text) + 1;
    put_word(profile, (uint32_t)(align_up(size, unit) / unit));
    buffer_append(&profile->notes, text, size);
    for (; size % unit; size++)
        buffer_char(&profile->notes, '\0');
}

static void put_path(Profile *profile, const char *path) {
    const ProfileOptions *options = &profile->options;
    path = diag_map_prefix(&profile->scratch, options->prefixes, path);
    if (options->has_absolute_paths && path[0] != '/')
        path = arena_printf(&profile->scratch, "%s/%s", options->folder, path);
    put_string(profile, path);
}

/* Gives where the contents start, for end_record. */
static size_t begin_record(Profile *profile, uint32_t tag) {
    put_word(profile, tag);
    put_word(profile, 0);
    return profile->notes.length;
}

static void end_record(Profile *profile, size_t start) {
    size_t length =
        (profile->notes.length - start) / gcov_format(profile->options.version).length_unit;
    gcov_set_word(profile->notes.bytes + start - sizeof(uint32_t), (uint32_t)length);
}

void notes_begin(Profile *profile) {
    put_word(profile, GCOV_NOTES_MAGIC);
    put_word(profile, profile->options.version);
    put_word(profile, 0); /* the stamp */
    if (gcov_format(profile->options.version).has_checksum)
        put_word(profile, 0);
    put_string(profile, profile->options.folder);
    put_word(profile, true); /* gcov may mark a line of which only a part has run */
}

void notes_finish(Profile *profile) {
    gcov_set_word(profile->notes.bytes + STAMP_OFFSET, profile->stamp);
}

static void put_function(Profile *profile, const Graph *graph, uint32_t identity) {
    const IrFunction *function = graph->function;
    Position start = diag_position(profile->diag, function->location);
    Position end = diag_position(profile->diag, function->end);
    if (strcmp(start.file, end.file) != 0 || end.line < start.line) /* by #line or #include */
        end = start;
    size_t record = begin_record(profile, GCOV_FUNCTION);
    put_word(profile, identity);
    put_word(profile, 0);
    put_word(profile, graph->checksum);
    put_string(profile, function->symbol->name);
    put_word(profile, false); /* the compiler did not make it up */
    put_path(profile, start.file);
    put_word(profile, start.line);
    put_word(profile, start.column);
    put_word(profile, end.line);
    put_word(profile, end.column);
    end_record(profile, record);
}

static void put_arcs(Profile *profile, const Graph *graph, uint32_t number) {
    const Node *node = &graph->nodes.items[number];
    size_t record = begin_record(profile, GCOV_ARCS);
    put_word(profile, number);
    for (uint32_t i = node->first_arc; i < node->first_arc + node->arc_count; i++) {
        put_word(profile, graph->arcs.items[i].to);
        put_word(profile, graph->arcs.items[i].flags);
    }
    end_record(profile, record);
}

/* ---- Lines ---- */

typedef VECTOR(Position) Positions;

/* A jump or a return has the place of whatever was lowered last. Where the source has one, there is
 * a mark before it.
 */
static bool stands_for_source(const IrInst *inst) {
    if (inst->op == IR_STOP)
        return inst->detail == IR_STATEMENT_MARK;
    return inst->op != IR_JUMP && inst->op != IR_JUMP_INDIRECT && inst->op != IR_RETURN &&
           inst->op != IR_UNREACHABLE;
}

static bool is_same_file(Position a, Position b) {
    return a.file == b.file || strcmp(a.file, b.file) == 0;
}

static int compare_lines(const void *a, const void *b) {
    const Position *first = a;
    const Position *second = b;
    if (!is_same_file(*first, *second))
        return strcmp(first->file, second->file);
    return (first->line > second->line) - (first->line < second->line);
}

static void add_position(Profile *profile, Positions *positions, Location location) {
    location = ir_site(&profile->unit->debug, location, NULL).location;
    if (location == NO_LOCATION)
        return;
    Position position = diag_position(profile->diag, location);
    if (position.line &&
        (!positions->count || compare_lines(&VECTOR_LAST(*positions), &position) != 0))
        VECTOR_PUSH(&profile->scratch, *positions, position);
}

static Positions lines_of(Profile *profile, const Graph *graph, uint32_t number) {
    const IrFunction *function = graph->function;
    const Node *node = &graph->nodes.items[number];
    Positions positions = {0};
    if (number == FIRST_NODE)
        add_position(profile, &positions, function->location);
    IrValue end = function->places[node->last].next;
    for (IrValue value = node->first; value != end; value = function->places[value].next)
        if (stands_for_source(&function->insts[value]))
            add_position(profile, &positions, function->places[value].location);
    if (positions.count > 1)
        qsort(positions.items, positions.count, sizeof(Position), compare_lines);
    return positions;
}

/* A 0 comes before the name of a file, and a 0 with no name ends the list. */
static void put_lines(Profile *profile, uint32_t number, Positions positions) {
    if (!positions.count)
        return;
    size_t record = begin_record(profile, GCOV_LINES);
    put_word(profile, number);
    VECTOR_EACH (position, positions) {
        bool starts_file = position == positions.items || !is_same_file(position[-1], *position);
        if (starts_file) {
            put_word(profile, 0);
            put_path(profile, position->file);
        }
        if (starts_file || position[-1].line != position->line)
            put_word(profile, position->line);
    }
    put_word(profile, 0);
    put_word(profile, 0);
    end_record(profile, record);
}

void notes_add(Profile *profile, const Graph *graph, uint32_t identity) {
    put_function(profile, graph, identity);
    size_t record = begin_record(profile, GCOV_BLOCKS);
    put_word(profile, graph->nodes.count);
    end_record(profile, record);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        if (graph->nodes.items[node].arc_count)
            put_arcs(profile, graph, node);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        if (graph->nodes.items[node].block)
            put_lines(profile, node, lines_of(profile, graph, node));
}
