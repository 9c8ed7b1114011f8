/* What the files of the lowering stage share.
 *
 * Lowering is one walk over the tree. An expression is lowered in one of three ways: for its Value
 * (expression.c), for the Place that it designates (place.c), or as a branch (condition.c).
 */
#ifndef LRCC_LOWER_LOWERING_H
#define LRCC_LOWER_LOWERING_H

#include "lower/lower.h"

/* A C value. Most scalars are just `first`, and a struct or union is its address. An __int128 is
 * its low and high halves, and a complex number its real and imaginary parts. An integer narrower
 * than int is always held extended to i32.
 */
typedef struct Value {
    IrValue first, second;
} Value;

/* Where an object is: in IR variables, or in memory. */
typedef struct Place {
    const Type *type;
    Value at; /* the variables, or in `first` an address, to which `offset` is added */
    int64_t offset;
    const Member *member; /* if the object is a member of a struct or union */
    uint8_t qualifiers;
    bool is_variable;
    bool may_alias; /* reached through a union or a may_alias type, so its type tells nothing */
} Place;

/* A function or static object. Symbols with one link name share it; it is their `lowered`. */
typedef struct Global {
    Name *name;            /* NULL for a compound literal */
    const Symbol *source;  /* the one that defines it, if any does; NULL for a helper of libgcc */
    IrSymbol *symbol;      /* made when first needed */
    AstFunction *deferred; /* an inline body that nothing has needed yet */
    const Symbol *marked;  /* of its several names in C, one with a `call_message`; or NULL */
} Global;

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
    /* Slots' lifetimes are read off a clock. These slots are alive: until the end of their block,
     * and of their statement.
     */
    uint32_t clock, block_start;
    VECTOR(IrSlot *) block_slots, temporaries;
    CodeOptions options;
    bool marks_sizes;             /* see fortify.c */
    Guard *cleanup;               /* the innermost in scope, or NULL */
    bool names_itself_indirectly; /* through another symbol with the same link name */
    IrBlock *exit; /* where every return goes if variables are kept, with its value in `result` */
    IrValue result;
    uint32_t block_depth;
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
    bool asks_sizes; /* some function may, so symbols tell theirs */
    Arena arena;
    VECTOR(Global *) globals;
    VECTOR(AstFunction *) needed; /* deferred bodies whose turn has come */
    Map globals_by_name;
    Map sections; /* the first symbol defined in each */
    Map used_types;
    Map constants;                             /* private symbols, by their interned bytes */
    Map library;                               /* see library.c */
    const IrAggregate *pairs[2][TYPE_COMPLEX]; /* by is_complex, and the kind of the parts */
};

/* ---- Types ---- */

static inline bool lower_is_int128(const Type *type) {
    return type->kind == TYPE_INT128 || type->kind == TYPE_UNSIGNED_INT128;
}

static inline bool lower_is_pair(const Type *type) {
    return lower_is_int128(type) || type->kind == TYPE_COMPLEX;
}

/* An integer of at most 64 bits, or a pointer. */
static inline bool lower_is_word(const Type *type) {
    return (type->kind >= TYPE_BOOL && type->kind < TYPE_INT128) || type->kind == TYPE_POINTER;
}

/* How a scalar, or each half of a pair, lies in memory. For a struct or union, its address. */
static inline IrType lower_memory_type(const Type *type) {
    switch (type->kind) {
    case TYPE_VOID: return IR_VOID;
    case TYPE_BOOL:
    case TYPE_CHAR:
    case TYPE_SIGNED_CHAR:
    case TYPE_UNSIGNED_CHAR: return type->is_unsigned ? IR_U8 : IR_S8;
    case TYPE_SHORT: return IR_S16;
    case TYPE_UNSIGNED_SHORT: return IR_U16;
    case TYPE_INT:
    case TYPE_UNSIGNED_INT: return IR_I32;
    case TYPE_FLOAT: return IR_F32;
    case TYPE_DOUBLE: return IR_F64;
    case TYPE_LONG_DOUBLE: return IR_F80;
    case TYPE_FLOAT128: return IR_V128;
    case TYPE_COMPLEX: return lower_memory_type(type->base);
    default: return IR_I64;
    }
}

static inline IrType lower_value_type(const Type *type) {
    IrType memory = lower_memory_type(type);
    return memory >= IR_S8 ? IR_I32 : memory;
}

/* The unsigned integer in memory of 1, 2, 4 or 8 bytes. */
static inline IrType lower_bytes_type(uint64_t size) {
    return size == 1 ? IR_U8 : size == 2 ? IR_U16 : size == 4 ? IR_I32 : IR_I64;
}

static inline const Type *lower_basic_type(const Lowering *lower, TypeKind kind) {
    return lower->types->basic[kind];
}

/* ---- Small steps ---- */

static inline Value lower_scalar(IrValue value) {
    return (Value){value, IR_NONE};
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

static inline Place lower_memory_place(const Type *type, IrValue address) {
    return (Place){.type = type, .at = {.first = address}, .qualifiers = type->qualifiers};
}

static inline bool lower_is_bit_field(const Place *place) {
    return place->member && place->member->is_bit_field;
}

/* ---- symbols.c ---- */

Global *lower_global(Lowering *lower, Symbol *symbol);

/* The IR's symbol for a global. Asking for it is what makes a deferred body needed. */
IrSymbol *lower_symbol(Lowering *lower, Symbol *symbol);
IrSymbol *lower_symbol_named(Lowering *lower, Name *name);

/* The function of the C library or libgcc that C knows by this name. */
IrSymbol *lower_library_symbol(Lowering *lower, Name *name);

bool lower_is_renamed(Lowering *lower, const char *library_name);

/* At an object's definition, even a tentative one. */
void lower_rank_object(Lowering *lower, Symbol *symbol);

/* Carries over what the declarations so far have said. */
void lower_update_symbol(Lowering *lower, const Global *global);

/* As lower_symbol, for the symbol's definition. */
IrSymbol *lower_define(Lowering *lower, Symbol *symbol);

/* An object's alignment, with the ABI's wish for large arrays. */
uint32_t lower_alignment(const Symbol *symbol);

/* ---- data.c ---- */

/* Defines a static object. Without an initializer it is zero. */
void lower_define_data(Lowering *lower, Symbol *symbol, const Initializer *initializer);

/* The static object that a NAME, STRING or COMPOUND_LITERAL designates, or a LABEL_ADDRESS's. */
IrSymbol *lower_static_base(Lowering *lower, const AstExpr *expr);

/* The address of read-only memory that holds these bytes. */
IrValue lower_read_only(Lowering *lower, const void *bytes, uint64_t size, uint32_t alignment);

/* ---- function.c ---- */

/* Gives NULL for a body that must not be used. */
IrFunction *lower_function(Lowering *lower, const AstFunction *source);

/* The value may be IR_NONE. */
void lower_return_value(Lowering *lower, IrValue value);

/* ---- label.c ---- */

IrBlock *lower_label_block(Lowering *lower, Label *label);
IrSymbol *lower_label_symbol(Lowering *lower, Label *label);
void lower_start_label(Lowering *lower, Label *label);
void lower_computed_goto(Lowering *lower, IrValue address);

/* At the function's end: before and after its unreachable blocks are removed. */
void lower_dispatch(Lowering *lower);
void lower_keep_label_addresses(Lowering *lower);
void lower_mend_dominance(Lowering *lower);

/* ---- debug.c: only under -g ---- */

/* Once the parameters are in place, and after the last instruction. */
void lower_debug_begin(Lowering *lower);
void lower_debug_end(Lowering *lower);

/* Before any of a declarator's code. The symbol may be NULL. */
void lower_debug_declare(Lowering *lower, const Symbol *symbol);
void lower_debug_leave_block(Lowering *lower);
void lower_debug_use_type(Lowering *lower, const Type *type);
void lower_debug_finish(Lowering *lower);

/* ---- local.c ---- */

typedef struct BlockScope {
    uint32_t outer_start, first_slot;
    Guard *outer_cleanup;
} BlockScope;

BlockScope lower_open_scope(Lowering *lower);
void lower_close_scope(Lowering *lower, BlockScope scope);

/* Ends the lives of the temporaries that have been made since there were `count`. */
void lower_end_temporaries(Lowering *lower, uint32_t count);

/* Memory that lasts until the end of the statement. */
Place lower_temporary(Lowering *lower, const Type *type);

/* Variables for a Value of this type. */
Value lower_new_variables(Lowering *lower, const Type *type, const char *name);

/* Makes room for an automatic object until the end of the block, unless it has some. */
const Place *lower_allocate(Lowering *lower, Symbol *symbol);

/* Where an automatic object is. For a variable length array, where its address is kept. */
const Place *lower_local(Lowering *lower, Symbol *symbol);

/* Whether a call may write its result straight into this object, since it cannot see it. */
bool lower_is_private(const Lowering *lower, const Symbol *symbol);

void lower_initialize(Lowering *lower, Symbol *symbol, const Initializer *initializer);
void lower_declaration(Lowering *lower, const AstDeclaration *declaration);

/* Runs the cleanups of the scopes that control leaves, and frees their arrays if `frees_stack`. */
void lower_leave(Lowering *lower, AstExit exit, bool frees_stack);

/* The size in bytes, as an i64. */
IrValue lower_size_of(Lowering *lower, const Type *type);

/* ---- cleanup.c ---- */

void lower_cleanup(Lowering *lower, Guard *guard);

/* Under -fexceptions: the flag for a call that is about to be made, and what must follow one that
 * has it. */
static inline uint32_t lower_catch_flag(const Lowering *lower) {
    return UNLIKELY(lower->function.cleanup) && (lower->function.options & CODE_EXCEPTIONS)
               ? IR_CALL_CATCHES
               : 0;
}

void lower_catch(Lowering *lower);

/* At the end of a block, for the cleanups that it declared. */
void lower_close_cleanups(Lowering *lower, Guard *outer);

/* ---- statement.c and asm.c ---- */

void lower_statement(Lowering *lower, AstStmt *stmt);
Value lower_statement_expression(Lowering *lower, const AstExpr *expr);
void lower_asm(Lowering *lower, const AstAsm *assembly);
void lower_unwind_init(Lowering *lower);
IrValue lower_setjmp(Lowering *lower, IrValue buffer);
void lower_longjmp(Lowering *lower, IrValue buffer);
void lower_file_asm(Lowering *lower, const AstAsm *assembly);

/* Gives its first value to a variable that names a register and has no initializer. */
void lower_register_variable(Lowering *lower, const Symbol *symbol, const Place *place);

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

Value lower_load_bit_field(Lowering *lower, const Place *place);
void lower_store_bit_field(Lowering *lower, const Place *place, Value value);

/* What the bit-field would hold after a store of this value. */
Value lower_cut_to_bit_field(Lowering *lower, const Place *place, Value value);

/* ---- expression.c and condition.c ---- */

/* Unless `is_used`, only the effects matter, and the result may be anything. */
Value lower_evaluate(Lowering *lower, const AstExpr *expr, bool is_used);

static inline Value lower_value(Lowering *lower, const AstExpr *expr) {
    return lower_evaluate(lower, expr, true);
}

static inline void lower_discard(Lowering *lower, const AstExpr *expr) {
    lower_evaluate(lower, expr, false);
}

/* Stores a value, and gives what the place then holds if that `is_used`. */
Value lower_assign(Lowering *lower, const Place *place, Value value, bool is_used);

/* What a COMPOUND_ASSIGN or POSTFIX makes of the old value, in its `computation` type. */
Value lower_updated(Lowering *lower, const AstExpr *expr, Value old, Value right);

/* `op` is POINTER_ADD or POINTER_SUBTRACT, and `type` is the pointer's. */
Value lower_step_pointer(Lowering *lower, AstExprKind op, const Type *type, Value pointer,
                         Value count);

/* The bytes in `count` elements of this type. */
IrValue lower_scale(Lowering *lower, const Type *element, IrValue count);

/* `flags` is IR_LIKELY, IR_UNLIKELY or 0. */
void lower_branch(Lowering *lower, const AstExpr *test, IrBlock *if_true, IrBlock *if_false,
                  unsigned flags);

/* 1 if the test's being nonzero is as `wanted`, else 0. */
IrValue lower_truth(Lowering *lower, const AstExpr *test, bool wanted);
Value lower_logical(Lowering *lower, const AstExpr *expr, bool is_used);
Value lower_conditional(Lowering *lower, const AstExpr *expr, bool is_used);

/* ---- arithmetic.c, convert.c, int128.c and complex.c ---- */

/* A constant of any real or pointer type, given as an INTEGER's or FLOAT's bits are. */
Value lower_literal(Lowering *lower, const Type *type, uint64_t low, uint64_t high);
Value lower_zero(Lowering *lower, const Type *type);

/* `op` is from EXPR_MULTIPLY to EXPR_SHIFT_RIGHT. */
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

Value lower_int128_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b);
IrValue lower_int128_compare(Lowering *lower, IrCondition condition, Value a, Value b);

/* An operand without a `second` is real. */
Value lower_complex_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b);

/* ---- passing.c, call.c, library.c, builtin.c, floating.c, overflow.c and atomic.c ---- */

IrPassing lower_passing(Lowering *lower, const Type *type);

/* A struct or union result goes to `destination`, or to a temporary if that is IR_NONE. */
Value lower_call(Lowering *lower, const AstExpr *expr, IrValue destination, bool is_used);

/* Calls a function of libgcc or the C library, whose arguments all have one type. */
Value lower_call_helper(Lowering *lower, const Type *result, const Type *argument_type,
                        const Value *arguments, uint32_t count, const char *name_format, ...)
    PRINTF_LIKE(6);

/* Does the work of a library function in place of the call, if it is simple enough. */
bool lower_library_call(Lowering *lower, const Symbol *callee, const AstExpr *call, Value *result);

Value lower_builtin(Lowering *lower, const AstExpr *expr);
Value lower_floating_builtin(Lowering *lower, BuiltinId id, AstExprs arguments);
IrValue lower_overflow_builtin(Lowering *lower, const AstExpr *expr);

/* ADD, SUBTRACT or MULTIPLY of a signed type under -ftrapv: it aborts if that overflows. */
Value lower_trapping_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a,
                                Value b);
IrValue lower_atomic_builtin(Lowering *lower, const AstExpr *expr);

Value lower_atomic_load(Lowering *lower, const Place *place);
void lower_atomic_store(Lowering *lower, const Place *place, Value value);

/* A COMPOUND_ASSIGN or POSTFIX on an atomic object. */
Value lower_atomic_update(Lowering *lower, const AstExpr *expr, const Place *place, Value right);

/* ---- atomic_large.c: the same for objects that no instruction can move ---- */

bool lower_needs_libatomic(const Type *type);
Value lower_large_atomic_load(Lowering *lower, const Place *object);
void lower_large_atomic_store(Lowering *lower, const Place *object, Value value);
Value lower_large_atomic_update(Lowering *lower, const AstExpr *expr, const Place *object,
                                Value right);
Value lower_large_atomic_builtin(Lowering *lower, const AstExpr *expr);

/* ---- fortify.c ---- */

/* A BUILTIN_CONSTANT_P or BUILTIN_OBJECT_SIZE. */
IrValue lower_question(Lowering *lower, const AstExpr *expr);

/* These serve a function that `marks_sizes`. The first lowers an ADDRESS. */
Value lower_marked_address(Lowering *lower, const AstExpr *address);
void lower_mark_parameters(Lowering *lower, IrValue *arrived);
IrValue lower_mark_object(Lowering *lower, IrValue address, IrValue size);

/* An argument of an inline function that may ask how much room is behind it. */
Value lower_wrapper_argument(Lowering *lower, const AstExpr *argument);
bool lower_checked_call(Lowering *lower, const AstExpr *call, const char *name, Value *result);

#endif
