/* Calls whose arguments cannot be right: a null pointer, a size that does not suit its buffer, text
 * that does not fit, or memory that `free` cannot take.
 *
 * Calls are judged at the end of their function, when it is known which variables only ever hold
 * one value. Such a variable stands for that value, so `p = malloc(4)` tells the room at `p`.
 */
#ifndef LRCC_CHECK_WARN_BUFFER_H
#define LRCC_CHECK_WARN_BUFFER_H

#include "check/warn/locals.h"

/* ---- bounds.c ---- */

/* The values that an integer can have. */
typedef struct Bounds {
    __int128 low, high;
} Bounds;

/* `*is_shown` tells whether the expression shows its bounds, as `n % 100` does. If not, they are
 * those of its type, and tests elsewhere may have narrowed them.
 */
Bounds bounds_of_integer(const AstExpr *value, bool *is_shown);

#define UNKNOWN_SIZE UINT64_MAX

/* Where a pointer points. */
typedef struct Room {
    const AstExpr *origin; /* a name, a literal, a member or the call that allocates; or NULL */
    uint64_t size;         /* of the origin, or UNKNOWN_SIZE */
    int64_t offset;        /* 0 if it varies */
    bool has_varying_offset;
    bool is_tested; /* it came through a variable that some test looks at */
} Room;

Room room_in_object(const AstExpr *pointer);

/* The same, but within the nearest member: a string may not run on into the next one. */
Room room_for_string(const Checker *checker, const AstExpr *pointer);

/* The most bytes that can be left, or UNKNOWN_SIZE. */
uint64_t room_left(Room room);

/* Adds a note that shows where the room comes from. */
void room_show(Checker *checker, Room room);

/* The length of the string at a pointer, or UNKNOWN_SIZE. One that lacks its terminator is as long
 * as the room that is left.
 */
uint64_t bounds_string_length(const AstExpr *pointer);

/* The string whose `strlen` a value is, or NULL. */
const AstExpr *bounds_measured_string(const AstExpr *value);
bool bounds_is_null(const AstExpr *pointer);

/* ---- condition.c ---- */

/* Sets `may_fold` in each of a function's conditions, for the second to look up. */
void conditions_judge(Locals *locals);
bool conditions_may_fold(const Locals *locals, uint32_t number);

/* ---- output.c: how much `printf` writes ---- */

typedef struct Output {
    uint64_t least;
    uint64_t likely;        /* if numbers are as large as their expressions show that they can be */
    uint64_t most;          /* if they are as large as their types allow, and arrays are full */
    uint64_t longest_array; /* the most that one `%s` can take from an array */
    bool is_unbounded;      /* some part has no known limit */
    const Map *built;       /* by output_key_of: the arrays that the function has put text in */
} Output;

typedef struct Conversion {
    char letter;
    const Type *type; /* of what is printed */
    uint64_t width;
    uint64_t precision; /* UNKNOWN_SIZE if there is none */
    bool has_sign, has_prefix, has_star;
} Conversion;

/* The variable or the member that a pointer is to, if that is an array. Or 0. */
uintptr_t output_key_of(const AstExpr *pointer);
void output_add_text(Output *output, uint64_t length);
void output_add_conversion(Output *output, Conversion conversion, const AstExpr *argument);

/* In ../format.c. Checks a call's format, and measures it if `output` is not NULL. `resolved` is as
 * in a PendingCall. Gives false if there is no format that can be read to its end.
 */
bool warn_of_format(Checker *checker, const AstExpr *call, const AstExpr *resolved,
                    const Symbol *function, Output *output);

/* ---- argument.c: what is wrong whatever the buffers hold ---- */

void warn_of_null_arguments(Checker *checker, const AstExpr *call, const Symbol *function);

typedef struct SizeArguments {
    const AstExpr *size, *target, *source; /* the last two may be NULL */
    bool bounds_target;                    /* the size should be that of the target */
} SizeArguments;

void warn_of_size_argument(Checker *checker, const AstExpr *call, const char *name,
                           SizeArguments arguments);

/* ---- library.c ---- */

/* Whether warn_of_calls has anything to say of calls of a function. */
bool warn_judges_calls_of(Checker *checker, const Symbol *function);
void warn_of_calls(Checker *checker, Locals *locals);

/* Notes that a function always frees the argument at this position, counted from 1. */
void warn_learn_of_freeing(Checker *checker, Symbol *function, uint32_t position);

/* The argument that a call frees or closes, or NULL. */
const AstExpr *warn_freed_pointer(Checker *checker, const AstExpr *call);

#endif
