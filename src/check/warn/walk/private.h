/* The walk over a checked external declaration that looks for things to warn of.
 *
 * It goes in the order of execution, and keeps track of whether control can get to where it is.
 * That alone finds a missing `return` and a case that falls through; the rest it hands to the files
 * in the folder above. A label that only a later goto leads to is taken to be out of reach, which
 * can lose a warning but never adds one.
 */
#ifndef LRCC_CHECK_WARN_WALK_PRIVATE_H
#define LRCC_CHECK_WARN_WALK_PRIVATE_H

#include "check/warn/locals.h"

/* ---- variables.c: names that are never used, or used before they are set ---- */

/* Where the walk is, as far as variables care. */
typedef struct ControlNesting {
    uint32_t branches;      /* how many ifs, loops and the like are around it */
    uint32_t loops;         /* how many of those are loops */
    uint32_t loop_branches; /* `branches` at the top of the innermost loop's body */
    bool follows_jump;      /* in the function */
    bool follows_continue;  /* in the innermost loop */
} ControlNesting;

/* Gives NULL if the symbol is not the function's own. */
Local *warn_note_declared(Checker *checker, Locals *locals, Symbol *symbol, bool has_value,
                          const ControlNesting *here);

/* A read that comes before every store, in the order of the source. */
void warn_note_early_read(Checker *checker, Local *local, Location location,
                          const ControlNesting *here);

/* `only_stores`: this mention of the name does nothing else with it. */
void warn_note_store(Local *local, bool only_stores);

/* Reports the unused and the unset ones, and adds to the suspects. */
void warn_of_locals(Checker *checker, Locals *locals);
void warn_forget_locals(const Locals *locals);

/* The same for file scope, where the verdict must wait for the end of the unit. */
void warn_note_static(Checker *checker, Symbol *symbol);

/* ---- suspects.c ---- */

void warn_add_suspect(Checker *checker, Locals *locals, SuspectKind kind, const AstExpr *lvalue);

static inline void warn_start_region(Checker *checker, Locals *locals) {
    VECTOR_PUSH(&checker->ast->arena, locals->regions, ++locals->region_count);
}

/* At a loop or a label. */
static inline void warn_end_all_regions(Locals *locals) {
    locals->first_open_region = VECTOR_LAST(locals->regions) = ++locals->region_count;
}

/* A call with the current values in place of its variables. It may be the call itself. */
const AstExpr *warn_resolve_call(Checker *checker, const Locals *locals, const AstExpr *call);

/* The pointer that is null if a test has this result. Or NULL. */
Local *warn_null_variable(Checker *checker, const AstExpr *test, bool result);
void warn_set_current(const Locals *locals, Local *local, const AstExpr *value);

/* A variable is given a value, which is NULL if it is not known. */
void warn_note_value(Checker *checker, Locals *locals, Local *local, const AstExpr *value);
void warn_note_stored_pointer(Checker *checker, Locals *locals, const AstExpr *target,
                              const AstExpr *value);
void warn_note_returned_pointer(Checker *checker, Locals *locals, const AstExpr *value);
void warn_note_freed(Checker *checker, Locals *locals, const AstExpr *pointer, bool is_in_loop);

/* ---- The walk itself ---- */

/* What holds on some path to a point, so that where two paths meet their bits are joined. It is 0
 * if control cannot get there. Each bit above these stands for a variable that may be unset.
 */
typedef uint64_t Flow;
enum {
    UNREACHABLE = 0,
    REACHED = 1,
    HAS_WORKED = 2, /* since the latest label or `[[fallthrough]]` */
    FIRST_VARIABLE = 4
};

typedef enum Truth { NEVER, SOMETIMES, ALWAYS } Truth;

/* The flow that arrives at the targets of `break` and `continue`, and the switch around. */
typedef struct Jumps {
    Flow broken, continued;
    const AstStmt *switch_statement;
    Flow switched;
    uint32_t switch_branches; /* how many are around its own cases */
} Jumps;

typedef struct FlowVisitor {
    Checker *checker;
    Flow flow;
    Flow next_variable;       /* the bit for the next one, or 0 if none is left */
    const AstExpr *whole;     /* the full expression, until it has been reported as unsequenced */
    const AstStmt *previous;  /* the statement before the present one, in its block */
    const AstExpr *discarded; /* the latest expression whose value is not used */
    uint32_t test_depth;
    uint8_t depth; /* that of the symbols which the function declares */
    Location last; /* of the latest statement that did something */
    Jumps jumps;
    Map label_flows;
    ControlNesting here;
    Locals locals;
} FlowVisitor;

/* What follows depends on a test, until `locals.condition` is set back to the result. */
static inline uint32_t start_condition(FlowVisitor *visitor, const AstExpr *test) {
    Locals *locals = &visitor->locals;
    uint32_t outer = locals->condition;
    VECTOR_PUSH(&visitor->checker->ast->arena, locals->conditions, (Condition){test, outer, false});
    locals->condition = locals->conditions.count;
    return outer;
}

/* Enters code that runs only if a test, of this truth, holds. */
static inline void start_branch(FlowVisitor *visitor, Flow before, Truth truth) {
    visitor->flow = truth == NEVER ? UNREACHABLE : before;
    visitor->here.branches++;
    warn_start_region(visitor->checker, &visitor->locals);
}

static inline Flow end_branch(FlowVisitor *visitor) {
    visitor->here.branches--;
    visitor->locals.regions.count--;
    return visitor->flow;
}

/* expression.c. A full expression goes to one of those called `whole`. */
void walk_address(FlowVisitor *visitor, const AstExpr *lvalue);
void walk_store(FlowVisitor *visitor, const AstExpr *target, const AstExpr *value,
                bool only_stores);
Truth walk_whole(FlowVisitor *visitor, const AstExpr *expr);
void walk_initializer(FlowVisitor *visitor, const Initializer *initializer);
Truth walk_value(FlowVisitor *visitor, const AstExpr *expr);
void walk_whole_discarded(FlowVisitor *visitor, const AstExpr *expr);
Truth walk_condition(FlowVisitor *visitor, const AstStmt *statement);

/* statement.c */
void walk_statement(FlowVisitor *visitor, const AstStmt *statement);

#endif
