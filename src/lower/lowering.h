/* What the files of the lowering stage share.
 *
 * Lowering is one walk over the tree. An expression is lowered in one of three ways: for its Value
 * (expression.c), for the Place that it designates (place.c), or as a branch (condition.c). The
 * subfolders hold what most programs never use.
 */
#ifndef LRCC_LOWER_LOWERING_H
#define LRCC_LOWER_LOWERING_H

#include "lower/value.h"

typedef struct Global Global;
typedef struct SanitizerState SanitizerState;

typedef struct OpenScope {
    IrScope *scope;
    IrNamedObject **end; /* of its list */
    uint32_t block_depth;
} OpenScope;

typedef struct DebugState {
    VECTOR(OpenScope) scopes;
    VECTOR(IrNamedObject *) objects;
    uint32_t sited_count; /* the values below this have their final locations */
} DebugState;

/* The state of the function being lowered. */
typedef struct FunctionState {
    const AstFunction *source;
    IrBlock *break_target, *continue_target;
    IrBlock *dispatch; /* where every computed goto goes, with its target in `destination` */
    IrValue destination;
    bool has_inner_landing; /* it may lead into a statement expression */
    /* A slot's lifetime is an interval of `clock`, a counter. The live slots are listed: those that
     * last until the end of a block, and those that last until the end of a statement.
     */
    uint32_t clock, block_start;
    uint32_t latest_entry_point; /* the time of a label, or of a call such as setjmp */
    VECTOR(IrSlot *) block_slots, temporaries;
    CodeOptions options;
    Sanitizers sanitizers;        /* see sanitize/ */
    bool marks_sizes;             /* see builtin/fortify.c */
    Guard *cleanup;               /* the innermost in scope, or NULL */
    const Place *pending_result;  /* of a return that is running shared cleanups */
    bool names_itself_indirectly; /* through another symbol with the same link name */
    IrBlock *exit; /* where every return goes if variables are kept, with its value in `result` */
    IrValue result;
    IrValue result_address; /* under ms_abi or for a variable size, if the caller passes one */
    uint32_t block_depth;
    IrValue case_mark;          /* the latest that lower_mark made for a `case` */
    const Place *chain, *frame; /* see gnu/nested.c; each may be NULL */
    DebugState debug;
} FunctionState;

struct Lowering {
    IrBuilder ir;
    FunctionState function;
    Arena scratch; /* lasts for one function */

    IrUnit *unit;
    NameTable *names;
    Types *types;
    Diagnostics *diag;
    LowerOptions options;
    LowerOutput output;
    uint32_t last_rank;
    bool has_size_queries; /* in some function, so symbols must record their sizes */
    bool has_warned_of_passing;
    Arena arena;
    VECTOR(Global *) globals;
    VECTOR(AstFunction *) needed; /* deferred bodies whose turn has come */
    bool is_cloning; /* so this body will be lowered again, once the `bindings` are cleared */
    VECTOR(void **) bindings;
    IrSymbol *cpu_words, *cpu_detector; /* see cpu/query.c */
    SanitizerState *sanitizer;
    Map globals_by_name;
    Map sections; /* the first symbol defined in each */
    Map used_types;
    Map wide_aggregates;                       /* see passing.c */
    Map constants;                             /* private symbols, by their interned bytes */
    Map library;                               /* see builtin/library.c */
    Map formula_words;                         /* see intrinsic/formula.c */
    const IrAggregate *pairs[2][TYPE_COMPLEX]; /* by is_complex, and the kind of the parts */
};

/* Sets a `lowered` field in the tree to something that belongs to the function being lowered. */
static inline void *lower_bind(Lowering *lower, void **field, void *value) {
    if (UNLIKELY(lower->is_cloning))
        VECTOR_PUSH(&lower->arena, lower->bindings, field);
    return *field = value;
}

/* Lowers the inline bodies that have become needed, and then passes the function to the output. */
void lower_hand_on(Lowering *lower, IrFunction *function, uint32_t already_needed);

/* ---- Shorthand for building IR ---- */

static inline const Type *lower_basic_type(const Lowering *lower, TypeKind kind) {
    return lower->types->basic[kind];
}

static inline IrValue lower_constant(Lowering *lower, IrType type, int64_t bits) {
    return ir_constant(lower->ir.function, type, bits);
}

static inline IrValue lower_compare_immediate(Lowering *lower, IrCondition condition, IrValue a,
                                              int64_t b) {
    IrValue constant = lower_constant(lower, ir_type(lower->ir.function, a), b);
    return ir_compare(&lower->ir, condition, a, constant);
}

static inline IrValue lower_emit(Lowering *lower, IrOp op, IrType type, IrValue a) {
    return ir_emit(&lower->ir, (IrInst){.op = op, .type = type, .a = a});
}

/* Any floating operation that rounds, or may raise an exception, comes through here. */
static inline IrValue lower_floating_operation(Lowering *lower, IrInst inst) {
    if (UNLIKELY(lower->function.options & CODE_STRICT_FLOATS))
        inst.flags |= IR_VOLATILE;
    return ir_compute(&lower->ir, inst);
}

static inline IrValue lower_floating_unary(Lowering *lower, IrOp op, const Type *result,
                                           IrValue a) {
    return lower_floating_operation(lower,
                                    (IrInst){.op = op, .type = lower_value_type(result), .a = a});
}

static inline IrBlock *lower_new_block(Lowering *lower) {
    return ir_block_new(lower->ir.function);
}

/* Goes on at a block that no later jump will target, and says whether control can come there. The
 * block is left out if nothing has jumped to it.
 */
static inline bool lower_join(Lowering *lower, IrBlock *block) {
    if (block->predecessors.count)
        ir_start_block(&lower->ir, block);
    return lower->ir.block != NULL;
}

/* ---- function.c ---- */

/* Gives NULL for a body that must not be used. */
IrFunction *lower_function(Lowering *lower, const AstFunction *source);

/* Adds a scalar parameter, and gives what arrives. */
IrValue lower_take_word(Lowering *lower, IrType type);

/* The value may be IR_NONE. */
void lower_return_value(Lowering *lower, IrValue value);

/* ---- local.c ---- */

typedef struct BlockScope {
    uint32_t outer_start, first_slot;
    Guard *outer_cleanup;
} BlockScope;

BlockScope lower_open_scope(Lowering *lower);
void lower_close_scope(Lowering *lower, BlockScope scope);

/* At a label, or a call such as setjmp: a longjmp may lead back into the blocks that are open. */
void lower_note_entry_point(Lowering *lower);

bool lower_is_optimizing(const Lowering *lower);

/* Ends the lives of the temporaries that have been made since there were `count`. */
void lower_end_temporaries(Lowering *lower, uint32_t count);

/* Memory that lasts until the end of the statement. */
Place lower_temporary(Lowering *lower, const Type *type);

/* Variables for a Value of this type. */
Value lower_new_variables(Lowering *lower, const Type *type, const char *name);

/* Room that lasts for the whole call: variables if they will do, and else a slot. */
Place *lower_new_place(Lowering *lower, const Type *type, uint32_t alignment, const char *name,
                       bool needs_memory);

/* The same for an address. */
Place *lower_new_pointer(Lowering *lower, const char *name, bool needs_memory);

/* Takes room from the stack, and gives its address. */
IrValue lower_take_stack(Lowering *lower, IrValue size, uint32_t alignment);

/* Makes room for an automatic object until the end of the block, unless it has some. */
const Place *lower_allocate(Lowering *lower, Symbol *symbol);

/* Where an automatic object is. If it has a variable size or is an enclosing function's, where its
 * address is kept. */
const Place *lower_local(Lowering *lower, Symbol *symbol);

/* Whether a call may write its result straight into this object, since it cannot see it. */
bool lower_is_private(const Lowering *lower, const Symbol *symbol);

void lower_initialize(Lowering *lower, Symbol *symbol, const Initializer *initializer);
void lower_declaration(Lowering *lower, const AstDeclaration *declaration);

/* Runs the cleanups of the scopes that control leaves, and frees their arrays if `frees_stack`. */
void lower_leave(Lowering *lower, AstExit exit, bool frees_stack);

/* The size in bytes, as an i64. */
IrValue lower_size_of(Lowering *lower, const Type *type);

/* ---- statement.c ---- */

/* A Label's `lowered`. The last two are only for a label whose address is taken. */
typedef struct LabelTarget {
    IrBlock *block;
    IrBlock *landing; /* where the indirect jump arrives, to go on to `block` */
    IrSymbol *symbol; /* the landing's address */
} LabelTarget;

LabelTarget *lower_label_target(Lowering *lower, Label *label);
void lower_statement(Lowering *lower, AstStmt *stmt);
Value lower_statement_expression(Lowering *lower, const AstExpr *expr);

/* A bare jump may leave no instruction behind, and so nowhere for a breakpoint. */
void lower_stop(Lowering *lower);

/* Nor anything for coverage to count. */
static inline IrValue lower_mark(Lowering *lower, Location location) {
    if (LIKELY(!lower->options.marks_statements) || !lower->ir.block)
        return IR_NONE;
    IrValue mark = ir_emit(&lower->ir, (IrInst){.op = IR_STOP, .detail = IR_STATEMENT_MARK});
    lower->ir.function->places[mark].location = location;
    return mark;
}

/* ---- loop.c ---- */

/* A loop that tests first. Between its beginning and its end come its test and its body. */
typedef struct Loop {
    IrBlock *top, *end;
    IrValue index; /* of one that counts: an i64 variable */
    int64_t step;
} Loop;

Loop lower_begin_loop(Lowering *lower);
void lower_loop_while(Lowering *lower, Loop loop, IrValue condition);
void lower_end_loop(Lowering *lower, Loop loop);

/* A loop whose `index` goes from 0 up to just below `limit`. Its body comes next. */
Loop lower_begin_count(Lowering *lower, IrValue limit, int64_t step);

/* ---- place.c and bit_field.c ---- */

/* For an lvalue, or any expression of struct or union type. */
void lower_find(Lowering *lower, const AstExpr *expr, Place *place);
IrValue lower_address(Lowering *lower, const Place *place);
IrAccess lower_access(const Place *place, IrType type, int64_t offset);
Value lower_load(Lowering *lower, const Place *place);
void lower_store(Lowering *lower, const Place *place, Value value);
void lower_set(Lowering *lower, Value variables, Value value);

/* The value as it is now: a variable or a struct would be read only when its user runs. */
Value lower_detach(Lowering *lower, const Type *type, Value value);
Value lower_snapshot(Lowering *lower, Value value); /* of a scalar */

/* Puts a value in a temporary. */
Place lower_spill(Lowering *lower, const Type *type, Value value);
void lower_copy_memory(Lowering *lower, IrValue to, IrValue from, uint64_t size, bool is_volatile);
void lower_zero_memory(Lowering *lower, IrValue address, uint64_t size, bool is_volatile);

/* Whether the aligned object of the bit-field's type that holds it has no other memory location. */
bool lower_has_container(const Type *record, const Member *member);

Value lower_load_bit_field(Lowering *lower, const Place *place);
void lower_store_bit_field(Lowering *lower, const Place *place, Value value);

/* What the bit-field would hold after a store of this value. */
Value lower_cut_to_bit_field(Lowering *lower, const Place *place, Value value);

/* ---- expression.c, assignment.c and condition.c ---- */

/* Gives the instructions that follow this expression's place in the source. Returns the place that
 * they had, which the caller puts back once the expression is done.
 *
 * For a debugger or coverage, a name, a constant or an implicit conversion stays on its user's
 * line. Otherwise `next` would stop at each line of a long call.
 */
static inline Location lower_enter(Lowering *lower, const AstExpr *expr) {
    Location outer = lower->ir.location;
    if (LIKELY(!lower->options.keeps_lines) ||
        !(expr->kind == EXPR_NAME || expr->kind == EXPR_FLOAT || expr->is_implicit))
        lower->ir.location = expr->location;
    return outer;
}

/* Unless `is_used`, only the effects matter, and the result may be anything. */
Value lower_evaluate(Lowering *lower, const AstExpr *expr, bool is_used);

static inline Value lower_value(Lowering *lower, const AstExpr *expr) {
    return lower_evaluate(lower, expr, true);
}

static inline void lower_discard(Lowering *lower, const AstExpr *expr) {
    lower_evaluate(lower, expr, false);
}

/* An ASSIGN; and a COMPOUND_ASSIGN or POSTFIX. */
Value lower_assignment(Lowering *lower, const AstExpr *expr, bool is_used);
Value lower_update(Lowering *lower, const AstExpr *expr, bool is_used);

/* Stores a value, and gives what the place then holds if that `is_used`. */
Value lower_assign(Lowering *lower, const Place *place, Value value, bool is_used);

/* What a COMPOUND_ASSIGN or POSTFIX makes of the old value, in its `computation` type. */
Value lower_updated(Lowering *lower, const AstExpr *expr, Value old, Value right);

/* `op` is POINTER_ADD or POINTER_SUBTRACT, and `type` is the pointer's. */
Value lower_step_pointer(Lowering *lower, AstExprKind op, const Type *type, Value pointer,
                         Value count);

/* The bytes in `count` elements of this type. */
IrValue lower_scale(Lowering *lower, const Type *element, IrValue count);

IrCondition lower_condition_of(AstExprKind comparison);

/* `flags` is IR_LIKELY, IR_UNLIKELY or 0. */
void lower_branch(Lowering *lower, const AstExpr *test, IrBlock *if_true, IrBlock *if_false,
                  unsigned flags);

/* 1 if the test's being nonzero is as `wanted`, else 0. */
IrValue lower_truth(Lowering *lower, const AstExpr *test, bool wanted);
Value lower_logical(Lowering *lower, const AstExpr *expr, bool is_used);
Value lower_conditional(Lowering *lower, const AstExpr *expr, bool is_used);

/* ---- arithmetic.c, convert.c and complex.c ---- */

/* A constant of any real or pointer type, given as an INTEGER's or FLOAT's bits are. */
Value lower_literal(Lowering *lower, const Type *type, uint64_t low, uint64_t high);
Value lower_zero(Lowering *lower, const Type *type);

/* The instructions for an operator, and its name in libgcc's functions for __float128. */
typedef struct Operation {
    IrOp if_signed, if_unsigned;
    const char *helper;
} Operation;

/* For both, `op` is one of EXPRS_ARITHMETIC. */
Operation lower_operation(AstExprKind op);
Value lower_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b);
Value lower_negate(Lowering *lower, const Type *type, Value value);
IrValue lower_absolute(Lowering *lower, IrValue integer);
Value lower_complement(Lowering *lower, const Type *type, Value value);

/* The condition is from IR_EQ to IR_LE, and means what C's operator does for this type. */
IrValue lower_compare(Lowering *lower, IrCondition condition, const Type *type, Value a, Value b);

/* The same for real floating types, but a quiet NaN raises no exception (C17 7.12.14). */
IrValue lower_compare_quietly(Lowering *lower, IrCondition condition, const Type *type, Value a,
                              Value b);

Value lower_convert(Lowering *lower, Value value, const Type *from, const Type *to);

/* Extends the low bits of an integer of a narrow type, after they may have spilled over. */
IrValue lower_normalize(Lowering *lower, const Type *type, IrValue value);

Value lower_wrap_bit_precise(Lowering *lower, const Type *type, Value value);

/* A _BitInt is held extended from its own width. In memory, the bits above that may be anything. */
static inline Value lower_wrap(Lowering *lower, const Type *type, Value value) {
    return UNLIKELY(type->precision) ? lower_wrap_bit_precise(lower, type, value) : value;
}

/* How libgcc's function names call this type: "di", "df" and so on. */
const char *lower_mode_name(const Type *type);

/* The square of its modulus. */
IrValue lower_complex_norm(Lowering *lower, const Type *type, Value value);

/* An operand without a `second` is real. */
Value lower_complex_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b);

/* ---- half.c: _Float16 ---- */

/* Between the bits in memory and the value, of a real or complex number. `to` is IR_I32 or IR_F32.
 */
Value lower_half_reinterpret(Lowering *lower, Value value, IrType to);

/* One of the two real types is _Float16. */
Value lower_half_convert(Lowering *lower, Value value, const Type *from, const Type *to);
Value lower_half_arithmetic(Lowering *lower, AstExprKind op, Value a, Value b);
Value lower_half_negate(Lowering *lower, Value value);
Value lower_half_to_float(Lowering *lower, Value value);

/* ---- passing.c and call.c ---- */

IrPassing lower_passing(Lowering *lower, const Type *type);

/* Without wide registers, as for an argument that matches a `...`. */
IrPassing lower_unnamed_passing(Lowering *lower, const Type *type);

/* Whether only the caller has a register for the type. The callee may be NULL. */
bool lower_is_too_wide_for(const Lowering *lower, const Symbol *callee, const Type *type);

/* Refuses a call for which only the callee has the registers. Through a pointer, that is NULL. */
void lower_check_passing(Lowering *lower, const Symbol *callee, const Type *type,
                         Location location);

/* Once in a unit, if the way that a vector travels depends on the processor's features. */
void lower_warn_of_passing(Lowering *lower, const Symbol *function, const Type *type,
                           Location location);

/* The bytes in the widest vector register that the function may use. It may be 0. */
uint32_t lower_widest_vector(const Lowering *lower);

/* The type in memory that carries so many bytes of a vector, from 1 to 64. */
IrType lower_type_of_bytes(uint64_t size);

/* That of a whole vector, if this function holds it in a register. Otherwise IR_VOID. */
IrType lower_carrier(const Lowering *lower, const Type *vector);

static inline bool lower_is_held_vector(const Lowering *lower, const Type *type) {
    return UNLIKELY(type->kind == TYPE_VECTOR) && lower_carrier(lower, type);
}

/* A struct, a union, a wide _BitInt or a vector that is not held: its Value is an address. */
static inline bool lower_is_aggregate(const Lowering *lower, const Type *type) {
    return (type_is_record_or_vector(type) && !lower_is_held_vector(lower, type)) ||
           type_is_wide(type);
}

/* lower_value_type, for vectors too. */
static inline IrType lower_held_type(const Lowering *lower, const Type *type) {
    return lower_is_held_vector(lower, type) ? ir_widened(lower_carrier(lower, type))
                                             : lower_value_type(type);
}

/* A struct or union result goes to `destination`, or to a temporary if that is IR_NONE. */
Value lower_call(Lowering *lower, const AstExpr *expr, IrValue destination, bool is_used);

/* A call that leaves its struct or union at `destination`. */
Value lower_call_into(Lowering *lower, const AstExpr *expr, IrValue destination);

/* Calls a function of libgcc or the C library, whose arguments all have one type. */
Value lower_call_helper(Lowering *lower, const Type *result, const Type *argument_type,
                        const Value *arguments, uint32_t count, const char *name_format, ...)
    PRINTF_LIKE(6);

#endif
