/* What the files of paths/ share.
 *
 * One state stands for all the paths on which the suspect is at fault, and holds only what is true
 * on those. Where they meet sound paths, the sound ones are dropped. So after
 * `if (ready) x = get();` it is known that `ready` is zero, and `if (ready) use(x);` is not
 * entered. This is property simulation (Das, Lerner and Seigle, PLDI 2002), with one twist:
 * a test that the state cannot decide may still be tied to the fault in some way that is not seen
 * here. To depend on such a test is a *doubt*, and a fault with a doubt is not reported.
 */
#ifndef LRCC_CHECK_WARN_PATHS_PRIVATE_H
#define LRCC_CHECK_WARN_PATHS_PRIVATE_H

#include "check/warn/paths/paths.h"

/* The values that an integer or pointer variable can have. */
typedef struct Fact {
    const Symbol *variable;
    int64_t low, high;
    uint64_t excluded; /* of the values from 0 to 63, by bit */
    bool is_free;      /* it comes from outside, and may really be any of them */
} Fact;

enum { MOST_FACTS = 6 };

/* Where two paths meet, the greater is kept. */
typedef enum Status { STATUS_UNREACHED, STATUS_SOUND, STATUS_FAULTY } Status;

typedef struct State {
    Status status;
    bool is_sure; /* every path to here is faulty */
    uint32_t doubts;
    const AstExpr *cause; /* the call that freed the suspect, or the address that it was given */
    Location parting;     /* the latest test at which sound paths went the other way */
    const Symbol *alias;  /* a variable that points into the same object */
    uint32_t fact_count;
    Fact facts[MOST_FACTS];
} State;

typedef VECTOR(const Symbol *) SymbolList;

/* Where `break`, `continue` and the cases of a switch lead. */
typedef struct JumpStates {
    State *broken, *continued;
    const State *switched;
    const AstStmt *switch_statement;
} JumpStates;

typedef struct Paths {
    Checker *checker;
    const Suspect *suspect;
    State state;
    JumpStates jumps;
    Map label_states;
    SymbolList live;   /* the objects in scope whose address is taken */
    SymbolList stored; /* the variables that have been assigned to, in order */
    SymbolList called;
    uint32_t changes; /* how often the suspect has been assigned to or freed */
    uint32_t losses;  /* how often a faulty path has jumped, or may have ended */
    uint32_t depth;
    Locals *locals;
    const AstExpr *discarded; /* the latest expression statement */
    bool has_branched;
    bool only_asks; /* nothing is reported, and these are the answers: */
    bool is_read, may_leave_sound;
    bool is_reported;
} Paths;

/* ---- facts.c ---- */

void state_copy(State *to, const State *from);

/* Adds the paths of `other`. */
void state_join(State *state, const State *other);
Fact *state_find(State *state, const Symbol *variable);
void state_forget(State *state, const Symbol *variable);

/* Notes that a variable has been given a value; or, if that is NULL, any value from outside. */
void state_assign(State *state, const Symbol *variable, const AstExpr *value);

/* A test, as `variable op constant`. The variable is NULL if it has no such form. */
typedef struct Comparison {
    const Symbol *variable;
    AstExprKind op;
    int64_t constant;
} Comparison;

Comparison state_read_test(State *state, const AstExpr *test);

/* Keeps the paths on which a comparison has this result, which may be none. */
void state_assume(State *state, Comparison comparison, bool result);

/* Whether the facts say that a variable comes from outside. */
bool state_is_free(State *state, const Symbol *variable);

/* The variable whose value an expression has, if facts can be kept about it. Or NULL. */
const Symbol *fact_variable_of(const AstExpr *value);
bool fact_can_describe(const Symbol *variable);

/* ---- faults.c: what each event means for the suspect ---- */

/* From the most harmless on, so that they can be compared. */
typedef enum Use {
    USE_COPY,    /* the value may never be looked at */
    USE_OPERAND, /* it is computed with */
    USE_EQUALITY,
    USE_ACCESS, /* it is followed as a pointer, passed to a function or stored in memory */
    USE_RETURN
} Use;

/* The address of an lvalue is taken. */
void fault_expose(Paths *paths, const AstExpr *lvalue);
void fault_declare(Paths *paths, const AstDeclarator *declarator);

/* An lvalue whose value is taken. */
void fault_read(Paths *paths, const AstExpr *lvalue, Use use);

/* `value` is NULL if it is not known. */
void fault_store(Paths *paths, const AstExpr *target, const AstExpr *value);

/* These come before and after a call's arguments have been read. The first tells whether the call
 * frees the suspect again, so that they need not be.
 */
bool fault_frees_again(Paths *paths, const AstExpr *call);
void fault_call(Paths *paths, const AstExpr *call);
void fault_leave_function(Paths *paths);

/* ---- expression.c ---- */

void follow_value(Paths *paths, const AstExpr *expr, Use use);
void follow_initializer(Paths *paths, const Initializer *initializer);
void follow_store(Paths *paths, const AstExpr *target, const AstExpr *value);

/* Leaves the paths on which a test holds in the present state, and the rest in `otherwise`. With
 * `may_always_hold`, the program may well count on its holding, as on a loop's first test.
 */
void follow_test(Paths *paths, const AstExpr *test, State *otherwise, bool may_always_hold);

/* Whether a value comes from outside, so that nothing earlier can have a bearing on it. */
bool follow_is_free(Paths *paths, const AstExpr *value);

/* What held where paths parted. */
typedef struct Fork {
    Location location;
    bool is_faulty;
    uint32_t doubts, changes, losses;
} Fork;

Fork fork_start(Paths *paths, Location location);

/* Joins the present state with that at the end of the other arm. */
void fork_end(Paths *paths, Fork fork, const State *other);

/* Gives false, for good, once the function has taken too long or nests too deeply. */
static inline bool follow_has_fuel(Paths *paths) {
    enum { DEEPEST = 256, MOST_STEPS = 200000 };
    uint32_t *steps = &paths->locals->steps;
    *steps = paths->depth > DEEPEST ? MOST_STEPS : MIN(*steps + 1, MOST_STEPS);
    return *steps < MOST_STEPS;
}

/* ---- follow.c ---- */

void follow_statement(Paths *paths, const AstStmt *statement);

#endif
