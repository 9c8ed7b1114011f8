/* What each function of the C library does with its buffers, and the calls that cannot be right.
 *
 * gcc gives some of these warnings unasked, and a plain compile must not pay for the walk. So the
 * checker tries each library call as it meets it, in silence, and asks for the walk only if the
 * call looks wrong. The walk then knows whether it can be reached.
 */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/warn/buffer/buffer.h"

typedef enum Action {
    DOES_NOTHING,
    MOVES_BYTES,    /* writes `size` bytes at the target, and reads as many at the source */
    COMPARES_BYTES, /* reads as many at both */
    COMPARES_TEXT,  /* reads no more at either */
    STORES_TEXT,    /* writes up to `size` bytes of a string */
    READS_STRING,
    COPIES_STRING,
    APPENDS_STRING, /* if there is a `size`, up to that many characters */
    PRINTS,         /* if there is a `size`, up to that many bytes */
    FREES,          /* the target */
    CLOSES          /* frees it too, but it need not come from `malloc` */
} Action;

/* Arguments count from 1. The size is multiplied by `count`, if there is one. */
typedef struct LibraryRow {
    char name[16];
    Action action : 8;
    uint8_t target, source, size, count;
} LibraryRow;

// clang-format off
static const LibraryRow rows[] = {
    {"", DOES_NOTHING, 0, 0, 0, 0},
    {"memcpy", MOVES_BYTES, 1, 2, 3, 0},      {"memmove", MOVES_BYTES, 1, 2, 3, 0},
    {"mempcpy", MOVES_BYTES, 1, 2, 3, 0},     {"bcopy", MOVES_BYTES, 2, 1, 3, 0},
    {"memset", MOVES_BYTES, 1, 0, 3, 0},      {"bzero", MOVES_BYTES, 1, 0, 2, 0},
    {"read", MOVES_BYTES, 2, 0, 3, 0},        {"pread", MOVES_BYTES, 2, 0, 3, 0},
    {"write", MOVES_BYTES, 0, 2, 3, 0},       {"pwrite", MOVES_BYTES, 0, 2, 3, 0},
    {"recv", MOVES_BYTES, 2, 0, 3, 0},        {"send", MOVES_BYTES, 0, 2, 3, 0},
    {"fread", MOVES_BYTES, 1, 0, 2, 3},       {"fwrite", MOVES_BYTES, 0, 1, 2, 3},
    {"memcmp", COMPARES_BYTES, 1, 2, 3, 0},   {"bcmp", COMPARES_BYTES, 1, 2, 3, 0},
    {"strncmp", COMPARES_TEXT, 1, 2, 3, 0},   {"strncasecmp", COMPARES_TEXT, 1, 2, 3, 0},
    {"strndup", COMPARES_TEXT, 0, 1, 2, 0},   {"memchr", COMPARES_TEXT, 0, 1, 3, 0},
    {"strncpy", STORES_TEXT, 1, 2, 3, 0},     {"stpncpy", STORES_TEXT, 1, 2, 3, 0},
    {"fgets", STORES_TEXT, 1, 0, 2, 0},       {"strftime", STORES_TEXT, 1, 0, 2, 0},
    {"strlen", READS_STRING, 0, 1, 0, 0},     {"strdup", READS_STRING, 0, 1, 0, 0},
    {"puts", READS_STRING, 0, 1, 0, 0},       {"fputs", READS_STRING, 0, 1, 0, 0},
    {"strcpy", COPIES_STRING, 1, 2, 0, 0},    {"stpcpy", COPIES_STRING, 1, 2, 0, 0},
    {"strcat", APPENDS_STRING, 1, 2, 0, 0},   {"strncat", APPENDS_STRING, 1, 2, 3, 0},
    {"sprintf", PRINTS, 1, 0, 0, 0},          {"snprintf", PRINTS, 1, 0, 2, 0},
    {"vsnprintf", PRINTS, 1, 0, 2, 0},
    {"__sprintf_chk", PRINTS, 1, 0, 0, 0},    {"__snprintf_chk", PRINTS, 1, 0, 2, 0},
    {"free", FREES, 1, 0, 0, 0},              {"realloc", FREES, 1, 0, 0, 0},
    {"reallocarray", FREES, 1, 0, 0, 0},      {"fclose", CLOSES, 1, 0, 0, 0},
    {"pclose", CLOSES, 1, 0, 0, 0},           {"closedir", CLOSES, 1, 0, 0, 0}};
// clang-format on

static const LibraryRow *row_of(Checker *checker, const Symbol *function) {
    if ((function->linkage != LINKAGE_EXTERNAL && !function->always_frees) ||
        function->kind != SYMBOL_FUNCTION)
        return rows;
    const LibraryRow *row = map_get(&checker->library_rows, (uintptr_t)function);
    if (row)
        return row;
    const char *name = warn_library_name(checker, function);
    for (row = &rows[COUNT_OF(rows) - 1]; row > rows; row--)
        if (row->name[0] == name[0] && strcmp(row->name, name) == 0)
            break;
    map_put(&checker->types.arena, &checker->library_rows, (uintptr_t)function, (void *)row);
    return row;
}

void warn_learn_of_freeing(Checker *checker, Symbol *function, uint32_t position) {
    if (position > UINT8_MAX || row_of(checker, function) != rows)
        return;
    function->always_frees = true;
    LibraryRow *row = ARENA_NEW(&checker->types.arena, LibraryRow);
    *row = (LibraryRow){.action = CLOSES, .target = (uint8_t)position};
    map_put(&checker->types.arena, &checker->library_rows, (uintptr_t)function, row);
}

static const AstExpr *argument_at(const AstExpr *call, uint32_t position, bool is_pointer) {
    const AstExpr *argument =
        position && position <= call->arguments.count ? call->arguments.items[position - 1] : NULL;
    return argument && (is_pointer ? argument->type->kind == TYPE_POINTER
                                   : type_is_integer(argument->type))
               ? argument
               : NULL;
}

const AstExpr *warn_freed_pointer(Checker *checker, const AstExpr *call) {
    const Symbol *callee = call->kind == EXPR_CALL ? warn_callee(call) : NULL;
    const LibraryRow *row = callee ? row_of(checker, callee) : rows;
    const AstExpr *pointer =
        row->action == FREES || row->action == CLOSES ? argument_at(call, row->target, true) : NULL;
    return pointer ? warn_without_casts(pointer) : NULL;
}

/* ---- One call ---- */

typedef struct Call {
    Checker *checker;
    const AstExpr *expr;
    const char *name;
    const AstExpr *target, *source, *size; /* each may be NULL */
    uint64_t bytes;                        /* the least that the size can be */
    uint64_t length_before, length_after;  /* of the string at the target, or UNKNOWN_SIZE */
    bool is_trial, looks_wrong;
    bool may_be_measured; /* a test of `strlen` may guard it */
    bool is_as_measured;  /* no string can have changed since the latest `strlen` */
    bool is_discarded;
} Call;

#define FAULT(call, room, ...)                                                         \
    ((call)->looks_wrong = true,                                                       \
     (call)->is_trial ? (void)0                                                        \
                      : (hint_underline((call)->checker, (call)->expr),                \
                         REPORT((call)->checker, (call)->expr->location, __VA_ARGS__), \
                         room_show((call)->checker, room)))

static uint64_t least_size(const AstExpr *size) {
    bool is_shown = false;
    Bounds bounds = size ? bounds_of_integer(size, &is_shown) : (Bounds){0};
    return is_shown && bounds.low > 0 ? (uint64_t)bounds.low : 0;
}

static Call start_call(Checker *checker, const AstExpr *expr, const LibraryRow *row) {
    Call call = {.checker = checker,
                 .expr = expr,
                 .name = row->name,
                 .target = argument_at(expr, row->target, true),
                 .source = argument_at(expr, row->source, true),
                 .size = argument_at(expr, row->size, false),
                 .length_before = UNKNOWN_SIZE,
                 .length_after = UNKNOWN_SIZE};
    call.bytes = least_size(call.size);
    if (row->count &&
        __builtin_mul_overflow(call.bytes, least_size(argument_at(expr, row->count, false)),
                               &call.bytes))
        call.bytes = UINT64_MAX;
    if (row->name[0] == '_') /* as _FORTIFY_SOURCE spells them */
        call.name = row->size ? "snprintf" : "sprintf";
    return call;
}

static void check_write(Call *call, Room room, uint64_t bytes) {
    if (bytes > room_left(room))
        FAULT(call, room, WRITES_PAST_END, call->name, bytes, room_left(room));
    /* In a trial, what a variable points to is not known yet. */
    else if (call->is_trial && !room.origin && bytes > call->checker->least_allocation)
        call->looks_wrong = true;
}

static void check_read(Call *call, const AstExpr *source, uint64_t bytes) {
    Room room = source && bytes ? room_in_object(source) : (Room){.size = UNKNOWN_SIZE};
    if (bytes > room_left(room))
        FAULT(call, room, READS_PAST_END, call->name, bytes, room_left(room));
    else if (call->is_trial && !room.origin && source && bytes > call->checker->least_allocation)
        call->looks_wrong = true;
}

static void check_bytes(Call *call) {
    if (call->bytes > INT64_MAX) {
        FAULT(call, (Room){0}, SIZE_IS_NEGATIVE, call->name, call->bytes);
        return;
    }
    if (call->target && call->bytes)
        check_write(call, room_in_object(call->target), call->bytes);
    if (!call->looks_wrong)
        check_read(call, call->source, call->bytes);
}

/* ---- Strings ---- */

/* Under -Wstringop-overflow=1, a string may run on into the next member. */
static Room room_at_target(const Call *call) {
    bool is_lenient =
        diag_is_chosen(call->checker->diag, call->expr->location, "stringop-overflow=1");
    return is_lenient ? room_in_object(call->target) : room_for_string(call->checker, call->target);
}

/* The length of the source, or UNKNOWN_SIZE. */
static uint64_t check_terminator(Call *call) {
    uint64_t length = call->source ? bounds_string_length(call->source) : UNKNOWN_SIZE;
    if (length == UNKNOWN_SIZE || call->size || length < room_left(room_in_object(call->source)))
        return call->may_be_measured ? UNKNOWN_SIZE : length;
    FAULT(call, room_in_object(call->source), STRING_UNTERMINATED, call->name);
    return UNKNOWN_SIZE;
}

/* `p = malloc(strlen(s)); strcpy(p, s);` */
static bool lacks_room_for_terminator(const Call *call, Room room) {
    const AstExpr *origin = room.origin;
    if (!origin || (origin->kind != EXPR_CALL && origin->kind != EXPR_BUILTIN) ||
        origin->arguments.count != 1 || !call->source || call->size ||
        !(call->is_as_measured || call->is_trial))
        return false;
    const AstExpr *measured = bounds_measured_string(origin->arguments.items[0]);
    const Local *local =
        measured && measured->kind == EXPR_NAME ? warn_local_of(measured->symbol) : NULL;
    return measured && warn_is_same(measured, call->expr->arguments.items[1]) &&
           (!local || local->value_count <= 1);
}

static void check_string_copy(Call *call, uint64_t length_before) {
    uint64_t length = check_terminator(call);
    Room room = room_at_target(call);
    if (call->size && call->bytes && call->bytes == room_left(room) && length >= call->bytes) {
        FAULT(call, room, BOUND_IS_WHOLE_ROOM, call->name, call->bytes);
        return;
    }
    if (lacks_room_for_terminator(call, room)) {
        FAULT(call, room, NO_ROOM_FOR_TERMINATOR, call->name);
        return;
    }
    if (call->size && length != UNKNOWN_SIZE)
        length = call->bytes ? MIN(length, call->bytes) : UNKNOWN_SIZE;
    if (length_before != UNKNOWN_SIZE && length_before < room_left(room) &&
        room.size != UNKNOWN_SIZE)
        room.offset += (int64_t)length_before;
    check_write(call, room, length == UNKNOWN_SIZE ? call->is_trial : length + 1);
    if (length != UNKNOWN_SIZE && length_before != UNKNOWN_SIZE && !call->looks_wrong)
        call->length_after = length_before + length;
}

/* ---- Formats ---- */

/* Whether output that may be too long is reported, at the level that has been chosen. Programs
 * often let `snprintf` cut what they add to a full array, so there the array must not fit by
 * itself.
 */
static bool may_not_fit(const Call *call, const Output *output, uint64_t room,
                        const char *second_level) {
    uint64_t array = call->may_be_measured ? 0 : output->longest_array;
    uint64_t feared = call->size ? MAX(output->likely, array + 1) : output->likely + array;
    return output->most > room &&
           (feared > room ||
            diag_is_chosen(call->checker->diag, call->expr->location, second_level));
}

static void check_overflow(Call *call, const Output *output) {
    Room room = room_for_string(call->checker, call->target);
    uint64_t left = room_left(room);
    if (output->least > left)
        FAULT(call, room, FORMAT_OVERFLOWS, call->name, "writes at least", output->least, left);
    else if (may_not_fit(call, output, left, "format-overflow=2"))
        FAULT(call, room, FORMAT_OVERFLOWS, call->name, "may write up to", output->most, left);
}

/* A caller that looks at the result can tell that the text was cut. */
static void check_truncation(Call *call, const Output *output) {
    const char *second_level = "format-truncation=2";
    bool is_shown;
    Bounds bound = bounds_of_integer(call->size, &is_shown);
    uint64_t left = (uint64_t)bound.high;
    if (!is_shown || bound.high <= 0 || output->most <= left ||
        !(call->is_discarded ||
          diag_is_chosen(call->checker->diag, call->expr->location, second_level)))
        return;
    Room room = room_for_string(call->checker, call->target);
    if (output->least > left)
        FAULT(call, room, FORMAT_TRUNCATES, call->name, "needs at least", output->least, left);
    else if (may_not_fit(call, output, left, second_level))
        FAULT(call, room, FORMAT_TRUNCATES, call->name, "may need up to", output->most, left);
}

/* To `snprintf`, a size is only a bound, which the output may never come near. */
static void check_printing(Call *call, const Output *output) {
    if (!call->size) {
        if (output)
            check_overflow(call, output);
    } else {
        Room room = room_for_string(call->checker, call->target);
        bool may_fill = !output || output->is_unbounded || output->most > room_left(room);
        if (call->bytes > room_left(room) && call->bytes < INT32_MAX && may_fill)
            FAULT(call, room, BOUND_EXCEEDS_ROOM, call->name, call->bytes, room_left(room));
        else if (output)
            check_truncation(call, output);
    }
    if (output && !call->looks_wrong && !output->is_unbounded && output->least == output->most &&
        !call->size)
        call->length_after = output->least - 1;
}

/* ---- The rest ---- */

static void check_freeing(Call *call) {
    Room room = room_in_object(call->target);
    if (!room.origin)
        return;
    const Symbol *allocator = room.origin->kind == EXPR_CALL ? warn_callee(room.origin) : NULL;
    if (!allocator && !room.is_tested && !room.has_varying_offset)
        FAULT(call, room, FREES_VARIABLE, call->name);
    else if (allocator && allocator->is_library && room.offset)
        FAULT(call, room, FREES_INSIDE, call->name, (intmax_t)room.offset);
}

static bool stores_text(Action action) {
    return action == STORES_TEXT || action == COPIES_STRING || action == APPENDS_STRING ||
           action == PRINTS;
}

static void check_by_action(Call *call, Action action, const Output *output) {
    if (!call->target && (action == FREES || stores_text(action)))
        return;
    switch (action) {
    case MOVES_BYTES: check_bytes(call); break;
    case COMPARES_BYTES:
        check_read(call, call->target, call->bytes);
        check_read(call, call->source, call->bytes);
        break;
    case STORES_TEXT: check_write(call, room_at_target(call), call->bytes); break;
    case READS_STRING: check_terminator(call); break;
    case COPIES_STRING: check_string_copy(call, 0); break;
    case APPENDS_STRING: check_string_copy(call, call->length_before); break;
    case PRINTS: check_printing(call, output); break;
    case FREES: check_freeing(call); break;
    case DOES_NOTHING:
    case COMPARES_TEXT:
    case CLOSES: break;
    }
}

/* `access(mode, pointer, length)` counts elements. */
static void check_accesses(Call *call, const Symbol *function) {
    call->name = function->name->text;
    for (const Access *access = function->attributes->accesses; access; access = access->next) {
        const AstExpr *pointer = argument_at(call->expr, access->pointer, true);
        if (!pointer || access->pointer > function->type->parameter_count)
            continue;
        const Type *parameter = function->type->parameters[access->pointer - 1];
        uint64_t count = least_size(argument_at(call->expr, access->length, false)), bytes;
        if (parameter->kind != TYPE_POINTER ||
            __builtin_mul_overflow(count, parameter->base->size, &bytes))
            continue;
        if (parameter->base->qualifiers & TYPE_CONST)
            check_read(call, pointer, bytes);
        else
            check_write(call, room_in_object(pointer), bytes);
    }
}

static void check_call_by_row(Call *call, const Symbol *function, const LibraryRow *row,
                              const Output *output) {
    if (row == rows)
        check_accesses(call, function);
    else
        check_by_action(call, row->action, output);
}

static void note_allocation(Checker *checker, const AstExpr *call) {
    uint64_t size = room_in_object(call).size;
    if (call->arguments.count == 1 && bounds_measured_string(call->arguments.items[0]))
        size = 0;
    checker->least_allocation = MIN(checker->least_allocation, size);
}

void warn_try_call(Checker *checker, const AstExpr *expr, const Symbol *function) {
    if (function->attributes->size_arguments[0])
        note_allocation(checker, expr);
    const LibraryRow *row = row_of(checker, function);
    if (row == rows && !function->attributes->accesses)
        return;
    Call call = start_call(checker, expr, row);
    call.is_trial = true;
    check_call_by_row(&call, function, row, NULL);
    /* It takes the walk to tell what a string holds already. */
    checker->has_suspect_call |=
        call.looks_wrong || (row->action == APPENDS_STRING && call.source && call.target &&
                             warn_literal_at(call.source) && room_in_object(call.target).origin);
}

/* ---- A function's calls ---- */

bool warn_judges_calls_of(Checker *checker, const Symbol *function) {
    return function->attributes->nonnull || function->attributes->accesses ||
           row_of(checker, function) != rows;
}

/* The length of what a declaration leaves in the array at `target`, or UNKNOWN_SIZE. */
static uint64_t declared_length(const AstStmt *statement, const AstExpr *target) {
    target = warn_as_written(target);
    if (statement->kind != STMT_DECLARATION || target->kind != EXPR_NAME)
        return UNKNOWN_SIZE;
    const AstDeclarator *item = statement->declaration->declarators.last;
    if (!item || item->symbol != target->symbol || !item->initializer ||
        item->initializer->values.count != 1)
        return UNKNOWN_SIZE;
    const InitialValue *store = item->initializer->values.items;
    return store->value->kind == EXPR_STRING && !store->offset
               ? strnlen(store->value->string->bytes, store->size)
               : UNKNOWN_SIZE;
}

/* A string's length is followed only from one statement to the very next. */
static uint64_t length_left_by(const AstStmt *previous, const Call *latest, const AstExpr *target) {
    if (!previous || !target)
        return UNKNOWN_SIZE;
    if (previous->kind == STMT_EXPRESSION && previous->expr == latest->expr && latest->target &&
        warn_is_same(latest->target, target))
        return latest->length_after;
    return declared_length(previous, target);
}

/* A macro may test its arguments in a way that only an optimizer sees through. */
static bool may_be_dead(Checker *checker, const PendingCall *pending, const Call *call) {
    Location location = call->expr->location;
    return pending->is_in_branch &&
           !diag_is_spelled_at(checker->diag, location, pending->function->name) &&
           !warn_is_written(checker, location, call->name);
}

/* What the earlier calls of a function leave for the next to go by. */
typedef struct History {
    Call latest;
    const PendingCall *measuring; /* the latest of `strlen` */
    Map built;                    /* as in an Output */
} History;

static void remember_call(History *history, const PendingCall *pending, Call call, Action action) {
    history->latest = call;
    if (warn_is_call_of_strlen(pending->call))
        history->measuring = pending;
    uintptr_t key = call.target ? output_key_of(call.target) : 0;
    if (key && stores_text(action) && action != STORES_TEXT)
        map_put(&call.checker->ast->arena, &history->built, key, history);
}

static void judge_call(Checker *checker, const Locals *locals, const PendingCall *pending,
                       History *history) {
    const Symbol *function = pending->function;
    const AstExpr *written = pending->call;
    const LibraryRow *row = row_of(checker, function);
    const AstExpr *target = argument_at(written, row->target, true);
    Call call = start_call(checker, pending->resolved, row);
    call.expr = written;
    call.is_discarded = pending->is_discarded;
    call.may_be_measured = locals->tests_a_length;
    call.is_as_measured =
        history->measuring && history->measuring->write_count == pending->write_count;
    bool may_not_run = conditions_may_fold(locals, pending->condition);
    if (row->action == APPENDS_STRING)
        call.length_before = length_left_by(pending->previous, &history->latest, target);
    Output output = {.built = &history->built};
    bool has_output = written->callee->type->base->is_variadic &&
                      warn_of_format(checker, written, pending->resolved, function,
                                     row->action == PRINTS ? &output : NULL);
    if (function->attributes->nonnull && !may_not_run)
        warn_of_null_arguments(checker, pending->resolved, function);
    if (call.size && !row->count)
        warn_of_size_argument(checker, written, call.name,
                              (SizeArguments){argument_at(written, row->size, false), target,
                                              argument_at(written, row->source, true),
                                              stores_text(row->action)});
    if (!may_not_run && !may_be_dead(checker, pending, &call))
        check_call_by_row(&call, function, row, has_output ? &output : NULL);
    call.target = target;
    remember_call(history, pending, call, row->action);
}

void warn_of_calls(Checker *checker, Locals *locals) {
    if (locals->calls.count)
        conditions_judge(locals);
    History history = {0};
    VECTOR_EACH (pending, locals->calls)
        judge_call(checker, locals, pending, &history);
}
