/* Part of ir.h: instructions, blocks and functions. */
#ifndef LRCC_IR_FUNCTION_H
#define LRCC_IR_FUNCTION_H

#include "ir/unit.h"

/* ---- Instructions ---- */

typedef uint32_t IrValue;
enum { IR_NONE = 0 };

/* Some notes for a debugger, or 0. See notes.h. */
typedef uint32_t IrNoteList;

typedef enum IrOp {
#define IR_OP(op, text, operand_count, traits) IR_##op,
#include "ir/ops.def"
#undef IR_OP
    IR_OP_COUNT
} IrOp;

enum IrTraits {
    IR_LEAF = 1 << 0,
    IR_PURE = 1 << 1, /* the result depends on the operands alone */
    IR_COMMUTES = 1 << 2,
    IR_TRAPS = 1 << 3,  /* must not run where the program would not have run it */
    IR_EFFECT = 1 << 4, /* stays where it is, even if unused */
    IR_READS = 1 << 5,
    IR_WRITES = 1 << 6,
    IR_LIST = 1 << 7, /* has any number of operands */
    IR_TERMINATOR = 1 << 8,
    /* An operation with one of these takes such operands, and gives the same type unless it
       compares. */
    IR_ON_INTEGERS = 1 << 9,
    IR_ON_FLOATS = 1 << 10,
    IR_CONVERTS = 1 << 11,
    IR_ON_ADDRESSES = 1 << 12, /* its operands are i64s, but for a value that it stores */
    IR_SHIFTS = 1 << 13,
    IR_ON_STACK = 1 << 14, /* it moves the stack pointer, or gives away where the frame is */
    IR_SYNCHRONIZES = 1 << 15,
    IR_QUERY = 1 << 16, /* for the optimizer to answer */
    IR_ON_VECTORS = 1 << 17,
    IR_VECTOR_OP = IR_PURE | IR_ON_VECTORS,
    IR_ON_NUMBERS = IR_ON_INTEGERS | IR_ON_FLOATS,
    IR_MEMORY = IR_EFFECT | IR_READS | IR_WRITES,
    IR_ENDS = IR_EFFECT | IR_TERMINATOR
};

typedef struct IrOpInfo {
    uint32_t operand_count, traits;
} IrOpInfo;

extern const IrOpInfo ir_ops[IR_OP_COUNT];

static inline bool ir_is_shift(IrOp op) {
    return ir_ops[op].traits & IR_SHIFTS;
}

static inline bool ir_is_query(IrOp op) {
    return ir_ops[op].traits & IR_QUERY;
}

/* With none of these, OBJECT_SIZE gives a constant upper bound on the whole object's rest, or -1.
 */
enum IrSizeKinds {
    IR_SIZE_OF_MEMBER = 1 << 0,
    IR_SIZE_AT_LEAST = 1 << 1, /* a lower bound, or 0 */
    IR_SIZE_DYNAMIC = 1 << 2   /* it may be worked out at run time */
};

/* Flags for different operations share bits. */
enum IrFlags {
    /* LOAD, STORE, COPY_MEMORY, ZERO_MEMORY. Also a floating operation, if the program may change
     * the rounding or test the flags: it is then never folded, merged, moved or dropped.
     */
    IR_VOLATILE = 1 << 0,
    IR_NO_WRAP = 1 << 1, /* ADD, SUB, MUL, NEG, SHL: no signed overflow. EXTEND: a >= 0. */
    IR_LIKELY = 1 << 2,  /* BRANCH: the source expects the first successor */
    IR_UNLIKELY = 1 << 1,
    /* COMPARE of floats: a quiet NaN raises no exception. EQ and NE are so without the flag. */
    IR_QUIET = 1 << 2,
    /* ADD, SUB: a is a pointer, and the result points into the same object (C17 6.5.6p8). Without
     * this it is a sum of integers, which may lead from one object to another.
     */
    IR_IN_BOUNDS = 1 << 2,
    IR_RESTRICT = 1 << 2 /* PARAMETER: a pointer with that qualifier */
};

/* The `detail` of a STOP that only shows coverage where a statement stands, and is then removed. */
enum { IR_STATEMENT_MARK = 1 };

/* What C's type rules (C17 6.5p7) say of a LOAD or STORE. Accesses of two different classes do not
 * overlap, nor do members at two different offsets in their innermost structs. Characters, union
 * members, bit-fields and may_alias types are IR_ALIAS_ANY.
 */
typedef enum IrAliasClass {
    IR_ALIAS_ANY,
    IR_ALIAS_SHORT,
    IR_ALIAS_INT,
    IR_ALIAS_LONG,
    IR_ALIAS_POINTER,
    IR_ALIAS_FLOAT,
    IR_ALIAS_DOUBLE,
    IR_ALIAS_ATOMIC, /* may overlap anything. The bits above hold an IrOrdering, in place of an
                        offset. */
    IR_ALIAS_CLASS_COUNT
} IrAliasClass;

enum { IR_ALIAS_CLASS_BITS = 3, IR_ALIAS_CLASS_MASK = (1 << IR_ALIAS_CLASS_BITS) - 1 };

static inline uint32_t ir_member_alias(IrAliasClass class, uint64_t member_offset) {
    return class | (uint32_t)(1 + member_offset % UINT8_MAX) << IR_ALIAS_CLASS_BITS;
}

static inline uint32_t ir_atomic_alias(IrOrdering ordering) {
    return IR_ALIAS_ATOMIC | ordering << IR_ALIAS_CLASS_BITS;
}

/* Where -fsanitize=address has moved a variable: `offset` past the address that a slot holds. */
typedef struct IrMoved {
    struct IrSlot *holder; /* or NULL */
    uint64_t offset;
} IrMoved;

typedef struct IrSlot {
    uint32_t index; /* in IrFunction.slots */
    uint32_t alignment;
    uint64_t size;
    const char *name; /* or NULL */
    /* Slots whose lifetimes do not overlap may share memory. A lifetime is a span of the source,
     * from `born` up to but not including `dies`, in any rising numbering. Both 0: the whole call.
     */
    uint32_t born, dies;
    bool holds_array; /* so a stack protector puts it next to the canary */
    uint32_t layer;   /* how deeply it was inlined. Only lifetimes in one layer can be compared. */
    uint32_t guarded_line; /* of its declaration, if a sanitizer is to watch this variable; or 0 */
    bool follows_scope;    /* so an inlined copy is poisoned once its call is over */
    IrMoved moved;
    uint32_t debug_variable; /* the one that it holds, in a function with notes; or 0 */
} IrSlot;

enum IrCallFlags {
    IR_CALL_VARIADIC = 1 << 0, /* or without a prototype */
    IR_CALL_RETURNS_TWICE = 1 << 1,
    IR_CALL_NO_WRITES = 1 << 2, /* the `pure` attribute: unless used, it may be dropped */
    IR_CALL_NO_READS = 1 << 3,  /* nor writes. With NO_WRITES, the `const` attribute. */
    IR_CALL_FORWARDS = 1 << 4,  /* inlining adds the variable arguments of the function it is in */
    IR_CALL_OUTSIDE = 1 << 5,   /* the callee itself must run, and nothing in its place */
    /* If an exception unwinds the callee, the call seems to return, with any result, and the
     * exception's address is in the EXCEPTION_WORD.
     */
    IR_CALL_CATCHES = 1 << 6,
    IR_CALL_MARKED = 1 << 7,    /* by the name that has the callee's `call_message` */
    IR_CALL_MICROSOFT = 1 << 8, /* by the ms_abi convention, in which each argument is one word */
    IR_CALL_UNTRACKED = 1 << 9, /* under -fcf-protection, the callee need not be a marked target */
    IR_CALL_RETURNS_BY_JUMP = 1 << 10 /* so what follows must be one */
};

/* A call's operands: the callee, where an aggregate result goes (or none), then the arguments. */
enum { IR_CALLEE, IR_RESULT_ADDRESS, IR_FIRST_ARGUMENT };

typedef struct IrCall {
    union {
        uint32_t flags;
        uint32_t code; /* of an intrinsic or a check, which has only this and its operands */
    };
    union {
        const IrAggregate *result; /* if not NULL, the CALL's own type is void */
        const IrAsm *assembly;     /* of an ASM, which has only this and its operands */
    };
    const IrAggregate **aggregates; /* one for each argument, NULL for a scalar; or NULL for all */
    IrValue operands[];
} IrCall;

/* Values from `low` to `high` go to a successor. Cases are disjoint and in signed order. */
typedef struct IrCase {
    int64_t low, high;
    uint32_t successor;
} IrCase;

typedef struct IrCases {
    uint32_t count;
    IrCase items[];
} IrCases;

typedef union IrInst {
    struct {
        uint32_t op : 8, type : 6, detail : 4, flags : 3, alias : 11;
        union {
            IrValue operands[3];
            struct {
                IrValue a, b;
                union {
                    IrValue c;
                    int32_t offset;
                };
            };
        };
    };
    /* Operations with at most one plain operand use the rest for one of these. */
    struct {
        uint32_t header;
        union {
            uint32_t count; /* of a PHI's or CALL's operands */
            int32_t addend;
            uint32_t debug_variable; /* of a VARIABLE, as for a slot */
        };
        union {
            int64_t bits;
            const uint8_t *bytes;
            IrSymbol *symbol;
            IrSlot *slot;
            const char *name; /* of a VARIABLE, or NULL */
            IrValue *inputs;
            IrCall *call;
            IrCases *cases;
            const IrPassing *passing;
        };
    };
} IrInst;

_Static_assert(sizeof(IrInst) == 16, "four instructions share a cache line");
_Static_assert(IR_OP_COUNT <= 1 << 8 && IR_TYPE_COUNT <= 1 << 6, "`op` and `type` hold every one");
_Static_assert(IR_U32 < 1 << 4 && IR_CONDITION_COUNT <= 1 << 4,
               "`detail` holds a type in memory, or a condition");
_Static_assert((IR_VOLATILE | IR_NO_WRAP | IR_LIKELY | IR_UNLIKELY | IR_QUIET | IR_IN_BOUNDS) <
                   1 << 3,
               "`flags` holds every flag");
_Static_assert(IR_ALIAS_CLASS_COUNT <= 1 << IR_ALIAS_CLASS_BITS &&
                   UINT8_MAX << IR_ALIAS_CLASS_BITS < 1 << 11,
               "`alias` holds a class, and above it a byte for an offset or an ordering");
_Static_assert(IR_NOP == 0 && IR_VOID == 0 && IR_ALIAS_ANY == 0, "a zeroed instruction is a NOP");

/* ---- Blocks and functions ---- */

typedef struct IrBlock IrBlock;

/* One end of an edge. `index` is where the other end's list holds the same edge. */
typedef struct IrEdge {
    IrBlock *block;
    uint32_t index;
} IrEdge;

struct IrBlock {
    uint32_t id;         /* unique in the function, below IrFunction.blocks.count */
    IrValue first, last; /* phis first, a terminator last */
    float frequency;     /* runs for each call of the function; 0 until estimated */
    VECTOR(IrEdge) successors, predecessors;
    /* How often a profile saw each successor taken, or NULL. Copies of a block may share them. */
    const float *weights;
    IrSymbol *label;     /* if the address is taken; then only a JUMP_INDIRECT leads here */
    struct IrLoop *loop; /* the innermost, as of the last ir_analyze_flow */
    uint32_t index; /* in the layout, as of the last ir_analyze_flow or ir_remove_unreachable */
    bool is_placed;
    bool runs_briefly;                 /* it heads a loop whose long runs are done in another way */
    bool notes_read_variables;         /* so SSA construction must rename those */
    IrNoteList last_notes, edge_notes; /* after its last instruction so far; on its ways out */
};

/* That of an edge that was never taken. */
static const float IR_LEAST_WEIGHT = 0.001F;

/* What -fprofile-use knows of a function. */
typedef struct IrProfile {
    bool is_known;
    float calls;     /* 0 if it never ran */
    float hot_count; /* what runs this often matters to the program's time */
} IrProfile;

/* Where an instruction stands, kept apart so that the instructions themselves stay dense. */
typedef struct IrPlace {
    IrValue previous, next;
    uint32_t block;
    Location location;
} IrPlace;

/* A value that a variable of the source held, before SSA construction removed the variable. */
typedef struct IrNamedValue {
    IrValue value; /* a pass may have replaced it since */
    const char *name;
} IrNamedValue;

struct IrFunction {
    IrSymbol *symbol;
    Location location;
    Location end; /* of its closing brace, if the source has one */
    IrProfile profile;
    IrScope *scope;              /* of its body; NULL without -g */
    IrSymbol *frame_description; /* for -fsanitize=address, or NULL */
    struct IrNotes *notes;       /* NULL unless it is also to be optimized */
    IrPassing result;
    VECTOR(IrPassing) parameters;
    CodeOptions options; /* without CODE_FOR_LOWERING */
    uint32_t turn;       /* to go to the back end, from 1; 0 if that is not to matter */
    CpuFeatures features;
    const CpuRules *cpu;                  /* which name those */
    const InstructionRules *instructions; /* which name its intrinsics */
    bool is_variadic;
    bool is_microsoft; /* as for IR_CALL_MICROSOFT. VA_START then stores one pointer. */
    bool calls_setjmp; /* see ir_returns_twice. Then its frame must last until it returns. */
    bool is_ssa;
    bool has_vectors; /* a hint: some operation on them has been built, or inlined */
    bool has_checks;  /* the same, for a CHECK */
    bool keeps_names; /* for the views, in named_values */

    IrInst *insts; /* by value. Adding a value may move the array. */
    IrPlace *places;
    uint32_t value_count, value_capacity;
    VECTOR(IrBlock *) blocks; /* by id */
    VECTOR(IrBlock *) layout; /* the blocks in use, in order. No edge leads to the first. */
    VECTOR(IrSlot *) slots;
    VECTOR(IrNamedValue) named_values;

    IrValue *leaves; /* a hash table, so that equal constants and addresses are one value */
    uint32_t leaf_count, leaf_capacity;
    Map vector_constants;
    Arena arena;
};

/* The builder folds constants and plain identities, so a result may be an existing value. */
typedef struct IrBuilder {
    IrFunction *function;
    IrBlock *block; /* NULL after a terminator: what is built then goes to an unreachable block */
    IrValue before; /* where in the block to insert; IR_NONE for the end */
    Location location;
} IrBuilder;

#define IR_EACH_BLOCK(block, function)                                           \
    for (IrBlock * block, **block##_at = (function)->layout.items,               \
                          **block##_end = block##_at + (function)->layout.count; \
         block##_at != block##_end && ((block) = *block##_at, true); block##_at++)

/* The body may remove or move `value`. What it inserts next to `value` is not visited. */
#define IR_EACH_INST(value, function, block)           \
    for (IrValue value = (block)->first, value##_next; \
         (value) && (value##_next = (function)->places[value].next, true); (value) = value##_next)

#define IR_EACH_PHI(value, function, block)                     \
    for (IrValue value = (block)->first, value##_next;          \
         (function)->insts[value].op == IR_PHI &&               \
         (value##_next = (function)->places[value].next, true); \
         (value) = value##_next)

/* Points `leaf` at each CONSTANT, SLOT or SYMBOL, as `kind` says, that the function has ever had.
 * The body must add no value.
 */
#define IR_EACH_LEAF(leaf, function, kind)                                           \
    for (uint32_t leaf##_at = 0; leaf##_at < (function)->leaf_capacity; leaf##_at++) \
        for (IrInst *leaf = &(function)->insts[(function)->leaves[leaf##_at]];       \
             (leaf) && (leaf)->op == (kind); (leaf) = NULL)

/* Points `operand` at each operand, some of which may be IR_NONE. The body must add no value. */
#define IR_EACH_OPERAND(operand, inst)                                                            \
    for (IrValue *operand = ir_operands(inst), *operand##_end = operand + ir_operand_count(inst); \
         operand != operand##_end; operand++)

static inline bool ir_has_trait(const IrInst *inst, unsigned traits) {
    return ir_ops[inst->op].traits & traits;
}

/* Of a load, a store, or an operation that synchronizes, which is sequential unless it says
 * otherwise. */
static inline IrOrdering ir_ordering(const IrInst *inst) {
    if ((inst->alias & IR_ALIAS_CLASS_MASK) == IR_ALIAS_ATOMIC)
        return inst->alias >> IR_ALIAS_CLASS_BITS;
    return ir_has_trait(inst, IR_SYNCHRONIZES) && inst->op != IR_BARRIER ? IR_SEQUENTIAL
                                                                         : IR_NOT_ATOMIC;
}

static inline IrValue *ir_operands(IrInst *inst) {
    if (LIKELY(!ir_has_trait(inst, IR_LIST)))
        return inst->operands;
    return inst->op == IR_PHI ? inst->inputs : inst->call->operands;
}

static inline uint32_t ir_operand_count(const IrInst *inst) {
    return ir_has_trait(inst, IR_LIST) ? inst->count : ir_ops[inst->op].operand_count;
}

/* Whether the instruction must run even if nothing uses its result. */
static inline bool ir_has_effect(const IrInst *inst) {
    return ir_has_trait(inst, IR_EFFECT) || (inst->flags & IR_VOLATILE);
}

/* Whether a COMPARE of floats raises the invalid exception even for a quiet NaN. */
static inline bool ir_signals(const IrInst *comparison) {
    return !ir_is_equality(comparison->detail) && !(comparison->flags & IR_QUIET);
}

/* Whether `name` is that of the function `stem` of <math.h>, for an f32 or an f64. */
static inline bool ir_is_math_name(const char *name, const char *stem, IrType type) {
    size_t length = strlen(stem);
    return strncmp(name, stem, length) == 0 &&
           strcmp(name + length, type == IR_F32 ? "f" : "") == 0;
}

/* Whether it moves the stack pointer, or gives away where the frame is. */
static inline bool ir_uses_stack(const IrInst *inst) {
    return ir_has_trait(inst, IR_ON_STACK);
}

/* Whether it is a call such as setjmp; or __builtin_setjmp, an asm that no register survives. */
static inline bool ir_returns_twice(const IrFunction *function, const IrInst *inst) {
    if (inst->op == IR_CALL)
        return inst->call->flags & IR_CALL_RETURNS_TWICE;
    return inst->op == IR_ASM && function->calls_setjmp &&
           !(inst->call->assembly->rules->general & ~inst->call->assembly->clobbered);
}

/* Whether the callee's `spared_registers` are sure to be ready when the back end has the caller. */
static inline bool ir_is_compiled_before(const IrSymbol *callee, const IrFunction *caller) {
    return caller->turn && callee->turn && callee->turn < caller->turn;
}

static inline IrType ir_type(const IrFunction *function, IrValue value) {
    return function->insts[value].type;
}

static inline IrPassing ir_argument_passing(const IrFunction *function, const IrCall *call,
                                            uint32_t operand) {
    return (IrPassing){ir_type(function, call->operands[operand]),
                       call->aggregates ? call->aggregates[operand - IR_FIRST_ARGUMENT] : NULL};
}

static inline bool ir_is_constant(const IrFunction *function, IrValue value) {
    return function->insts[value].op == IR_CONSTANT;
}

static inline IrBlock *ir_block_of(const IrFunction *function, IrValue value) {
    return function->blocks.items[function->places[value].block];
}

static inline IrBlock *ir_successor(const IrBlock *block, uint32_t index) {
    return block->successors.items[index].block;
}

static inline IrBlock *ir_predecessor(const IrBlock *block, uint32_t index) {
    return block->predecessors.items[index].block;
}

/* A function with no blocks yet. */
IrFunction *ir_function_new(IrSymbol *symbol, Location location);
void ir_function_free(IrFunction *function);

/* Gives back the room that the function has for more values. */
void ir_function_shrink(IrFunction *function);

/* Gives the function its own copies of the symbols that it names, so that another thread can work
 * on it while later declarations change the originals. A copy keeps the original's `index`.
 */
void ir_freeze_symbols(IrFunction *function);

/* A block joins the layout when ir_start_block or ir_place_block is called on it. */
IrBlock *ir_block_new(IrFunction *function);
void ir_place_block(IrFunction *function, IrBlock *block);

IrSlot *ir_slot_new(IrFunction *function, uint64_t size, uint32_t alignment, const char *name);

/* Leaves. A constant's bits are cut to its type. A variable may have any type of value. */
IrValue ir_constant(IrFunction *function, IrType type, int64_t bits);
IrValue ir_float_constant(IrFunction *function, IrType type, double value);
double ir_float_value(const IrInst *constant);
IrValue ir_symbol_address(IrFunction *function, IrSymbol *symbol, int32_t addend);
IrValue ir_slot_address(IrFunction *function, IrSlot *slot, int32_t addend);
IrValue ir_variable(IrFunction *function, IrType type, const char *name);

#endif
