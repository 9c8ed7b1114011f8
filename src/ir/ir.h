/* Three-address code: the one form that lowering writes, passes improve and the back end reads.
 *
 * A function is an array of 16-byte instructions, and a value is the index of the instruction that
 * computes it, so every temporary has one definition, which dominates its uses. C's scalar locals
 * are VARIABLE values, which SET assigns any number of times, until the optimizer turns them into
 * phis. Whatever needs an address lives in a slot of the frame. ops.def lists the operations.
 */
#ifndef LRCC_IR_H
#define LRCC_IR_H

#include "diag/diag.h"
#include "ir/debug.h"

/* ---- Types ---- */

typedef enum IrType {
    IR_VOID,
    /* Types of values. A pointer is an i64. A v128 is only moved and passed: it holds __float128.
     */
    IR_I32,
    IR_I64,
    IR_F32,
    IR_F64,
    IR_F80,
    IR_V128,
    /* Narrow integers, in memory or as the source of EXTEND. S32 and U32 widen to i64. */
    IR_S8,
    IR_U8,
    IR_S16,
    IR_U16,
    IR_S32,
    IR_U32,
    IR_TYPE_COUNT
} IrType;

/* On floats, NE and the U conditions also hold for a NaN. So each has its exact opposite. */
typedef enum IrCondition {
    IR_EQ,
    IR_NE,
    IR_LT,
    IR_GE,
    IR_GT,
    IR_LE,
    IR_ULT,
    IR_UGE,
    IR_UGT,
    IR_ULE,
    IR_CONDITION_COUNT
} IrCondition;

static inline bool ir_is_integer(IrType type) {
    return type == IR_I32 || type == IR_I64;
}

static inline bool ir_is_signed(IrType narrow) {
    return narrow == IR_S8 || narrow == IR_S16 || narrow == IR_S32;
}

/* The unsigned type in memory of 1, 2, 4 or 8 bytes. */
static inline IrType ir_integer_of_size(uint64_t size) {
    return size == 1 ? IR_U8 : size == 2 ? IR_U16 : size == 4 ? IR_I32 : IR_I64;
}

/* Whether an addend or offset leaves room for the others that share a 32-bit displacement. */
static inline bool ir_is_small_offset(int64_t offset) {
    return offset >= -(1 << 28) && offset <= 1 << 28;
}

static inline uint32_t ir_type_size(IrType type) {
    static const uint8_t sizes[IR_TYPE_COUNT] = {0, 4, 8, 4, 8, 16, 16, 1, 1, 2, 2, 4, 4};
    return sizes[type];
}

/* The condition that holds just when this one fails, for operands of this type. */
IrCondition ir_negate_condition(IrCondition condition, IrType type);

/* The condition that gives the same answer with the operands exchanged. */
IrCondition ir_swap_condition(IrCondition condition);

/* For integers, given as constants hold them. */
bool ir_condition_holds(IrCondition condition, int64_t a, int64_t b);

/* What EXTEND makes of these bits. */
int64_t ir_extend_bits(IrType from, int64_t bits);

/* What a calling convention needs to know of a struct, union, complex number or __int128. */
typedef struct IrAggregate {
    uint64_t size;
    uint32_t alignment;
    bool is_complex;
    uint32_t member_count; /* listed only if the size is at most 16, or it is complex */
    const struct IrMember *members;
} IrAggregate;

/* How one argument or result travels: as a scalar, or as an aggregate named by its i64 address. */
typedef struct IrPassing {
    IrType type;
    const IrAggregate *aggregate;
} IrPassing;

/* In declaration order. An array is listed by element, and a bit-field as the u8s it touches. */
typedef struct IrMember {
    uint32_t offset;
    IrPassing passing;
} IrMember;

/* ---- Symbols and data ---- */

typedef enum IrLinkage {
    IR_EXTERNAL,
    IR_WEAK,
    IR_COMMON,
    IR_INTERNAL,
    IR_PRIVATE /* internal, and left out of the symbol table: strings, labels */
} IrLinkage;

typedef enum IrVisibility {
    IR_VISIBLE,
    IR_INTERNAL_VISIBILITY,
    IR_HIDDEN,
    IR_PROTECTED
} IrVisibility;

typedef struct IrSymbol IrSymbol;
typedef struct IrFunction IrFunction;

/* The `size` bytes at `offset` hold symbol + addend, less the address of `minus` if there is one.
 */
typedef struct IrRelocation {
    uint64_t offset;
    uint32_t size;
    IrSymbol *symbol, *minus;
    int64_t addend;
} IrRelocation;

/* The definition of an object. The `bytes` come first and may be fewer than `size`; zeros follow.
 */
typedef struct IrData {
    uint64_t size, byte_count;
    const uint8_t *bytes;
    uint32_t relocation_count; /* in order of offset, each within `bytes` */
    const IrRelocation *relocations;
    bool is_read_only;
} IrData;

enum { IR_DEFAULT_PRIORITY = 65536 };

struct IrSymbol {
    const char *name; /* as the linker sees it; NULL if private, when `index` tells it apart */
    uint32_t index;   /* in IrUnit.symbols */
    IrLinkage linkage;
    IrVisibility visibility;
    uint32_t alignment;  /* 0 gives a function the usual one */
    const char *section; /* NULL for the usual one */
    IrData *data;
    IrSymbol *alias; /* defines this symbol as another name for that one */
    uint32_t constructor_priority,
        destructor_priority; /* 0 if it is none, else up to the default */
    bool is_function;
    bool is_label; /* of a block whose address is taken */
    bool is_thread_local;
    bool is_defined; /* in this unit, as far as it has been read */
    bool is_kept;    /* written out even if nothing refers to it */

    /* What the source says of a function. */
    bool is_inline;
    bool is_inline_only; /* its body serves for inlining, and is never written out (C17 6.7.4p7) */
    bool always_inline, never_inline;
    bool is_cold;
    bool is_indirect;  /* its `alias` is called at load time, and gives the function to use */
    bool is_unguarded; /* even under -fstack-protector */
    bool is_library;   /* the C library's function of this name, which passes may reason about */
};

/* Registers: the general ones in the hardware's numbering, the vector ones, and the x87's stack. */
enum { IR_ASM_XMM0 = 16, IR_ASM_ST0 = 32, IR_ASM_REGISTER_COUNT = 40 };

typedef enum IrAsmKind {
    IR_ASM_REGISTER, /* the one that `place` numbers, holding the value if there is one */
    IR_ASM_MEMORY,   /* at the value */
    IR_ASM_CONSTANT, /* the value, which must have become a leaf by the time of selection */
    IR_ASM_FLAG      /* `place` is a condition, in the hardware's numbering */
} IrAsmKind;

typedef struct IrAsmOperand {
    uint8_t kind, place;
    uint8_t size; /* at most 8; it picks a register's name */
    bool is_output;
} IrAsmOperand;

/* Inline assembly. In an ASM's text, %[2] or %[k2] is an operand, with any modifier as gcc has
 * them;
 * %[l0] is the first label; %= is a number of its own; and %% is a %. If there are labels, the last
 * operand is an output that says which was taken, counting from 1.
 */
typedef struct IrAsm {
    const char *text;
    Position position;  /* for the assembler's messages; the file may be NULL */
    uint64_t clobbered; /* registers that may change early, by bit; on the x87, inputs it pops */
    uint32_t label_count;
    const IrAsmOperand *operands;
} IrAsm;

/* A run of plain text, or else an escape. */
typedef struct IrAsmPiece {
    const char *text;
    size_t length;
    char modifier; /* or 0 */
    uint32_t index;
} IrAsmPiece;

IrAsmPiece ir_asm_next_piece(const char **text);

/* The symbols of one translation unit. A zeroed IrUnit is empty. */
typedef struct IrUnit {
    Arena arena; /* also holds names, data and aggregates */
    VECTOR(IrSymbol *) symbols;
    VECTOR(const IrAsm *) assembly; /* outside functions, to be written as it is */
    bool needs_assembler;           /* there is some, or an ASM with text */
    IrDebug debug;
} IrUnit;

/* Adds a symbol, which keeps `name` without copying it. */
IrSymbol *ir_symbol_new(IrUnit *unit, const char *name, IrLinkage linkage);
void ir_unit_free(IrUnit *unit);

static inline bool ir_symbol_is_internal(const IrSymbol *symbol) {
    return symbol->linkage >= IR_INTERNAL;
}

/* ---- Instructions ---- */

typedef uint32_t IrValue;
enum { IR_NONE = 0 };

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
    IR_MEMORY = IR_EFFECT | IR_READS | IR_WRITES,
    IR_ENDS = IR_EFFECT | IR_TERMINATOR
};

typedef struct IrOpInfo {
    const char *text;
    uint16_t operand_count, traits;
} IrOpInfo;

extern const IrOpInfo ir_ops[IR_OP_COUNT];

static inline bool ir_is_shift(IrOp op) {
    return op >= IR_SHL && op <= IR_ROL;
}

static inline bool ir_is_question(IrOp op) {
    return op >= IR_IS_CONSTANT && op <= IR_VA_COUNT;
}

enum IrFlags {
    IR_VOLATILE = 1 << 0, /* LOAD, STORE, COPY_MEMORY, ZERO_MEMORY */
    IR_NO_WRAP = 1 << 1,  /* ADD, SUB, MUL, NEG, SHL: signed overflow is undefined */
    IR_LIKELY = 1 << 2,   /* BRANCH: the source expects the first successor */
    IR_UNLIKELY = 1 << 3
};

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
    IR_ALIAS_CLASS_MASK = 7
} IrAliasClass;

static inline uint32_t ir_member_alias(IrAliasClass class, uint64_t member_offset) {
    return class | (uint32_t)(1 + member_offset % 511) << 3;
}

typedef struct IrSlot {
    uint32_t index; /* in IrFunction.slots */
    uint32_t alignment;
    uint64_t size;
    const char *name; /* or NULL */
    /* Slots whose lifetimes do not overlap may share memory. A lifetime is a span of the source,
     * from `born` up to but not including `dies`, in any rising numbering. Both 0: the whole call.
     */
    uint32_t born, dies;
    uint32_t layer; /* how deeply it was inlined. Only lifetimes in one layer can be compared. */
} IrSlot;

enum IrCallFlags {
    IR_CALL_VARIADIC = 1 << 0, /* or without a prototype */
    IR_CALL_RETURNS_TWICE = 1 << 1,
    IR_CALL_NO_WRITES = 1 << 2, /* the `pure` attribute */
    IR_CALL_NO_READS = 1 << 3,  /* with NO_WRITES, the `const` attribute */
    IR_CALL_FORWARDS = 1 << 4,  /* inlining adds the variable arguments of the function it is in */
    IR_CALL_OUTSIDE = 1 << 5    /* not to the callee's inline body */
};

/* A call's operands: the callee, where an aggregate result goes (or none), then the arguments. */
enum { IR_CALLEE, IR_RESULT_ADDRESS, IR_FIRST_ARGUMENT };

typedef struct IrCall {
    uint32_t flags;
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
        uint32_t op : 8, type : 4, detail : 4, flags : 4, alias : 12;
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
        };
        union {
            int64_t bits;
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
    IrSymbol *label;     /* if the address is taken; then only a JUMP_INDIRECT leads here */
    struct IrLoop *loop; /* the innermost, as of the last ir_analyze_flow */
    uint32_t index; /* in the layout, as of the last ir_analyze_flow or ir_remove_unreachable */
    bool is_placed;
};

/* Where an instruction stands, kept apart so that the instructions themselves stay dense. */
typedef struct IrPlace {
    IrValue previous, next;
    uint32_t block;
    Location location;
} IrPlace;

struct IrFunction {
    IrSymbol *symbol;
    Location location;
    IrScope *scope; /* of its body; NULL without -g */
    IrPassing result;
    VECTOR(IrPassing) parameters;
    bool is_variadic;
    bool calls_setjmp; /* then it has no variables that live across such a call: they are slots */
    bool is_ssa;

    IrInst *insts; /* by value. Adding a value may move the array. */
    IrPlace *places;
    uint32_t value_count, value_capacity;
    VECTOR(IrBlock *) blocks; /* by id */
    VECTOR(IrBlock *) layout; /* the blocks in use, in order. No edge leads to the first. */
    VECTOR(IrSlot *) slots;

    IrValue *leaves; /* a hash table, so that equal constants and addresses are one value */
    uint32_t leaf_count, leaf_capacity;
    Arena arena;
};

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

/* Points `operand` at each operand, some of which may be IR_NONE. The body must add no value. */
#define IR_EACH_OPERAND(operand, inst)                                                            \
    for (IrValue *operand = ir_operands(inst), *operand##_end = operand + ir_operand_count(inst); \
         operand != operand##_end; operand++)

static inline bool ir_has_trait(const IrInst *inst, unsigned traits) {
    return ir_ops[inst->op].traits & traits;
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

/* Whether it moves the stack pointer, or gives away where the frame is. */
static inline bool ir_uses_stack(const IrInst *inst) {
    return inst->op >= IR_ALLOCA && inst->op <= IR_VA_START;
}

static inline IrType ir_type(const IrFunction *function, IrValue value) {
    return function->insts[value].type;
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

/* ---- Editing ---- */

/* Adds a value that is in no block yet. */
IrValue ir_value_new(IrFunction *function, IrInst inst, Location location);

/* Puts `value` into `block` ahead of `before`, or at the end if that is IR_NONE. */
void ir_insert(IrFunction *function, IrBlock *block, IrValue before, IrValue value);

/* Takes `value` out of its block. It may be inserted again. */
void ir_unlink(IrFunction *function, IrValue value);

/* Adds a phi at the start of `block`, with IR_NONE for each predecessor. */
IrValue ir_phi_new(IrFunction *function, IrBlock *block, IrType type);

/* Gives `from` one more successor. The phis of `to` get IR_NONE for it, as their last input. */
void ir_add_edge(IrFunction *function, IrBlock *from, IrBlock *to);

/* Points one successor of `from` at `to`, adjusting the phis at both targets likewise. */
void ir_redirect_edge(IrFunction *function, IrBlock *from, uint32_t successor, IrBlock *to);

/* Makes the block end in a jump to one of its successors, and drops the other edges. */
void ir_keep_successor(IrFunction *function, IrBlock *block, uint32_t successor);
void ir_remove_successors(IrFunction *function, IrBlock *block);

/* Gives the successors of `from` to `to`, which has none. */
void ir_move_successors(IrBlock *from, IrBlock *to);

/* Puts a block that only jumps on an edge. The caller places it. */
IrBlock *ir_split_edge(IrFunction *function, IrBlock *from, uint32_t successor);

/* Moves what follows `value`, and the successors, to a new block. The caller places that, and ends
 * the old one.
 */
IrBlock *ir_split_block(IrFunction *function, IrValue value);

/* Drops the blocks that the entry cannot reach. Says whether there were any. */
bool ir_remove_unreachable(IrFunction *function);

/* ---- Building ---- */

/* The builder folds constants and plain identities, so a result may be an existing value. */
typedef struct IrBuilder {
    IrFunction *function;
    IrBlock *block; /* NULL after a terminator: what is built then goes to an unreachable block */
    IrValue before; /* where in the block to insert; IR_NONE for the end */
    Location location;
} IrBuilder;

/* Places `block` and goes on in it. An unfinished current block jumps to it. */
void ir_start_block(IrBuilder *builder, IrBlock *block);

/* Inserts any instruction as it is. */
IrValue ir_emit(IrBuilder *builder, IrInst inst);

/* The value that a pure instruction equals, if that is a leaf or one of its operands. Otherwise
 * IR_NONE, and `inst` may have been put in its usual form, with a constant on the right.
 */
IrValue ir_fold(IrFunction *function, IrInst *inst);

/* Folds a pure instruction, or else inserts it. */
IrValue ir_compute(IrBuilder *builder, IrInst inst);

IrValue ir_unary(IrBuilder *builder, IrOp op, IrType type, IrValue a);
IrValue ir_binary(IrBuilder *builder, IrOp op, IrValue a, IrValue b);

/* As ir_binary, with an integer constant of the right type as b. */
IrValue ir_immediate(IrBuilder *builder, IrOp op, IrValue a, int64_t b);
IrValue ir_compare(IrBuilder *builder, IrCondition condition, IrValue a, IrValue b);
IrValue ir_select(IrBuilder *builder, IrValue condition, IrValue if_true, IrValue if_false);
IrValue ir_extend(IrBuilder *builder, IrType type, IrType from, IrValue a);
void ir_set(IrBuilder *builder, IrValue variable, IrValue value);

/* What a load or store touches. */
typedef struct IrAccess {
    IrValue base;
    IrType type; /* in memory */
    int64_t offset;
    uint16_t alias;
    bool is_volatile;
} IrAccess;

/* Gives an i32 for s8 to u16, and an i64 for s32 and u32. */
IrValue ir_load(IrBuilder *builder, IrAccess access);

/* An integer wider than the type in memory is cut to it. */
void ir_store(IrBuilder *builder, IrAccess access, IrValue value);

/* A call with room for its operands, all IR_NONE. Fill it in, then pass it to ir_emit. */
IrInst ir_call_new(IrFunction *function, IrType result, uint32_t argument_count);

/* An ASM with one value, or IR_NONE, for each of the operands that `assembly` describes. */
IrInst ir_asm_new(IrFunction *function, const IrAsm *assembly, const IrValue *values,
                  uint32_t count);

/* Terminators. Each does nothing where the builder has no block. */
void ir_jump(IrBuilder *builder, IrBlock *target);
void ir_branch(IrBuilder *builder, IrValue condition, IrBlock *if_true, IrBlock *if_false,
               unsigned flags);

/* Ends the block with RETURN, TRAP, UNREACHABLE or JUMP_INDIRECT. The last needs ir_add_edge for
 * each labelled block, and a function has at most one: every computed goto jumps to it.
 */
void ir_end(IrBuilder *builder, IrOp op, IrValue operand);

typedef struct IrSwitchArm {
    int64_t low, high; /* as constants of the value's type, compared as signed */
    IrBlock *target;
} IrSwitchArm;

/* The arms are disjoint and in any order; this sorts them. */
void ir_switch(IrBuilder *builder, IrValue value, IrBlock *otherwise, IrSwitchArm *arms,
               uint32_t count);

/* ---- Text and checks ---- */

void ir_print_function(Buffer *out, const IrFunction *function);

/* Prints a symbol's declaration, with its data if it has any. */
void ir_print_symbol(Buffer *out, const IrSymbol *symbol);

/* Prints the assembly that stands outside functions. */
void ir_print_unit_assembly(Buffer *out, const IrUnit *unit);

typedef VECTOR(IrFunction *) IrFunctions;

/* Reads what the printers write, adding to `unit` and to `functions`, which grows in the unit's
 * arena. On bad text, writes `path:line:column: error: ...` to `error` and gives false.
 */
bool ir_read(IrUnit *unit, const char *path, const char *text, IrFunctions *functions,
             Buffer *error);

/* Checks all that this header and ops.def promise. If not so, says why in `error`. */
bool ir_verify(const IrFunction *function, Buffer *error);

/* ---- Dominators ---- */

/* The dominator tree of the blocks that the entry reaches. Arrays are by block id. */
typedef struct IrDominators {
    uint32_t count;
    IrBlock **order;    /* the reachable blocks in reverse postorder */
    IrBlock **preorder; /* the same, in a walk down the tree that keeps children in that order */
    IrBlock **parent;   /* NULL for the entry and for unreachable blocks */
    uint32_t *enter, *leave; /* a block's subtree is preorder[enter] up to preorder[leave] */
} IrDominators;

IrDominators ir_dominators(const IrFunction *function, Arena *arena);

/* Both blocks must be reachable. A block dominates itself. */
static inline bool ir_dominates(const IrDominators *tree, const IrBlock *a, const IrBlock *b) {
    return tree->enter[a->id] <= tree->enter[b->id] && tree->enter[b->id] < tree->leave[a->id];
}

/* ---- Loops and frequencies ---- */

/* A natural loop: the blocks that reach a back edge to `header` without leaving its dominance. A
 * cycle with several entries is not a loop here, so no pass may assume that all cycles are listed.
 */
typedef struct IrLoop {
    IrBlock *header;
    struct IrLoop *parent;
    uint32_t number;     /* in IrFlow.loops */
    uint32_t first, end; /* its blocks are layout[first], the header, up to layout[end] */
    bool is_innermost;
} IrLoop;

typedef struct IrFlow {
    IrDominators dominators;
    VECTOR(IrLoop *) loops; /* each before the loops around it */
} IrFlow;

/* Drops unreachable blocks, and lays the rest out in reverse postorder, each loop in one piece. */
IrFlow ir_analyze_flow(IrFunction *function, Arena *arena);

static inline bool ir_loop_contains(const IrLoop *loop, const IrBlock *block) {
    return loop->first <= block->index && block->index < loop->end;
}

static inline bool ir_is_loop_header(const IrBlock *block) {
    return block->loop && block->loop->header == block;
}

/* Guesses how often each block runs. Needs a fresh ir_analyze_flow. */
void ir_estimate_frequencies(IrFunction *function, Arena *arena);

/* ---- Rewriting ---- */

/* Computes a division or remainder by a constant without dividing. Gives IR_NONE if the divisor is
 * not constant, or is one that traps.
 */
IrValue ir_divide_by_constant(IrBuilder *builder, IrInst division);

/* Whether a SELECT of floats is a < b ? a : b, or one of the three like it. */
bool ir_is_minimum_or_maximum(const IrFunction *function, const IrInst *select);

#endif
