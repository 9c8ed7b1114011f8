/* The vocabulary of the IR's text, and the rules by which it leaves types out. The printer omits a
 * type just when these rules give it, and the reader applies the same rules, so they cannot differ.
 */
#include "ir/text.h"

#define BIT(flag) __builtin_ctz(flag)

const char *const ir_op_words[] = {
#define IR_OP(op, text, ...) text,
#include "ir/ops.def"
#undef IR_OP
    NULL};
const char *const ir_type_words[] = {
#define IR_TYPE(type, text, ...) text,
#include "ir/types.def"
#undef IR_TYPE
    NULL};
const char *const ir_ordering_words[] = {[IR_NOT_ATOMIC] = "not_atomic",
                                         [IR_RELAXED] = "relaxed",
                                         [IR_ACQUIRE] = "acquire",
                                         [IR_RELEASE] = "release",
                                         [IR_ACQUIRE_RELEASE] = "acq_rel",
                                         [IR_SEQUENTIAL] = "seq_cst",
                                         NULL};
const char *const ir_condition_words[] = {[IR_EQ] = "==",
                                          [IR_NE] = "!=",
                                          [IR_LT] = "<",
                                          [IR_GE] = ">=",
                                          [IR_GT] = ">",
                                          [IR_LE] = "<=",
                                          [IR_ULT] = "<u",
                                          [IR_UGE] = ">=u",
                                          [IR_UGT] = ">u",
                                          [IR_ULE] = "<=u",
                                          NULL};
const char *const ir_linkage_words[] = {
    [IR_EXTERNAL] = "external", [IR_WEAK] = "weak",       [IR_COMMON] = "common",
    [IR_INTERNAL] = "internal", [IR_PRIVATE] = "private", NULL};
const char *const ir_visibility_words[] = {[IR_VISIBLE] = "visible",
                                           [IR_INTERNAL_VISIBILITY] = "internal_visibility",
                                           [IR_HIDDEN] = "hidden",
                                           [IR_PROTECTED] = "protected",
                                           NULL};
const char *const ir_alias_words[] = {[IR_ALIAS_ANY] = "any",         [IR_ALIAS_SHORT] = "short",
                                      [IR_ALIAS_INT] = "int",         [IR_ALIAS_LONG] = "long",
                                      [IR_ALIAS_POINTER] = "pointer", [IR_ALIAS_FLOAT] = "float",
                                      [IR_ALIAS_DOUBLE] = "double",   NULL};
const char *const ir_call_flag_words[] = {[BIT(IR_CALL_VARIADIC)] = "variadic",
                                          [BIT(IR_CALL_RETURNS_TWICE)] = "returns_twice",
                                          [BIT(IR_CALL_NO_WRITES)] = "no_writes",
                                          [BIT(IR_CALL_NO_READS)] = "no_reads",
                                          [BIT(IR_CALL_FORWARDS)] = "forwards",
                                          [BIT(IR_CALL_OUTSIDE)] = "outside",
                                          [BIT(IR_CALL_CATCHES)] = "catches",
                                          [BIT(IR_CALL_MARKED)] = "marked",
                                          [BIT(IR_CALL_MICROSOFT)] = "ms_abi",
                                          [BIT(IR_CALL_UNTRACKED)] = "untracked",
                                          [BIT(IR_CALL_RETURNS_BY_JUMP)] = "returns_by_jump",
                                          NULL};
const char *const ir_tls_model_words[] = {
    [TLS_UNSTATED] = "any_tls_model",      [TLS_GLOBAL_DYNAMIC] = "global_dynamic",
    [TLS_LOCAL_DYNAMIC] = "local_dynamic", [TLS_INITIAL_EXEC] = "initial_exec",
    [TLS_LOCAL_EXEC] = "local_exec",       NULL};
/* From CODE_UNOPTIMIZED on. */
const char *const ir_option_words[] = {
    "unoptimized",     "no_trapping_math",      "no_inline",        "no_inline_functions",
    "no_inline_small", "no_inline_called_once", "no_library_loops", "no_sibling_calls",
    "no_jump_tables",  "keep_frame_pointer",    "no_plt",           "no_sse",
    "no_x87",          "protect_arrays",        "protect_all",      "probe_stack",
    "no_contraction",  "associative_math",      "finite_math",      "no_signed_zeros",
    "no_loop_vectors", "reciprocal_math",       "no_math_errno",    "unsafe_math",
    "no_slp_vectors",  "no_store_merging",      "sanitize_address", "sanitize_thread",
    "sign_returns",    "sign_leaves",           "mark_targets",     NULL};
_Static_assert((CodeOptions)CODE_UNOPTIMIZED << (COUNT_OF(ir_option_words) - 2) ==
                   CODE_MARK_TARGETS,
               "each option that outlasts lowering has a word");

const char *const *ir_flag_words(IrOp op) {
    static const char *const of_branch[] = {[BIT(IR_VOLATILE)] = "volatile",
                                            [BIT(IR_UNLIKELY)] = "unlikely",
                                            [BIT(IR_LIKELY)] = "likely",
                                            NULL};
    static const char *const of_comparison[] = {[BIT(IR_VOLATILE)] = "volatile",
                                                [BIT(IR_NO_WRAP)] = "nowrap",
                                                [BIT(IR_QUIET)] = "quiet",
                                                NULL};
    static const char *const of_others[] = {[BIT(IR_VOLATILE)] = "volatile",
                                            [BIT(IR_NO_WRAP)] = "nowrap",
                                            [BIT(IR_IN_BOUNDS)] = "inbounds",
                                            NULL};
    return op == IR_BRANCH ? of_branch : op == IR_COMPARE ? of_comparison : of_others;
}

const char *const ir_infix_words[IR_OP_COUNT] = {
    [IR_ADD] = "+",  [IR_SUB] = "-",   [IR_MUL] = "*",  [IR_SDIV] = "/", [IR_UDIV] = "/u",
    [IR_SREM] = "%", [IR_UREM] = "%u", [IR_AND] = "&",  [IR_OR] = "|",   [IR_XOR] = "^",
    [IR_SHL] = "<<", [IR_SHR] = ">>u", [IR_SAR] = ">>", [IR_FDIV] = "/"};

const IrSymbolFlag ir_symbol_flags[] = {
    {"label", offsetof(IrSymbol, is_label)},
    {"thread_local", offsetof(IrSymbol, is_thread_local)},
    {"kept", offsetof(IrSymbol, is_kept)},
    {"retained", offsetof(IrSymbol, is_retained)},
    {"opaque", offsetof(IrSymbol, is_opaque)},
    {"avoids_plt", offsetof(IrSymbol, avoids_plt)},
    {"inline", offsetof(IrSymbol, is_inline)},
    {"inline_only", offsetof(IrSymbol, is_inline_only)},
    {"always_inline", offsetof(IrSymbol, always_inline)},
    {"never_inline", offsetof(IrSymbol, never_inline)},
    {"call_is_error", offsetof(IrSymbol, call_is_error)},
    {"only_marked_calls", offsetof(IrSymbol, reports_only_marked)},
    {"trampoline", offsetof(IrSymbol, has_trampoline)},
    {"cold", offsetof(IrSymbol, is_cold)},
    {"unguarded", offsetof(IrSymbol, is_unguarded)},
    {"naked", offsetof(IrSymbol, is_naked)},
    {"untracked", offsetof(IrSymbol, is_untracked)},
    {"realigns_stack", offsetof(IrSymbol, realigns_stack)},
    {"clears_integers", offsetof(IrSymbol, clears_integers)},
    {"clears_floats", offsetof(IrSymbol, clears_floats)},
    {"indirect", offsetof(IrSymbol, is_indirect)},
    {"library", offsetof(IrSymbol, is_library)},
    {NULL, 0}};

static bool spells(const char *word, const char *text, size_t length) {
    return strlen(word) == length && memcmp(word, text, length) == 0;
}

int ir_find_word(const char *const *words, const char *text, size_t length) {
    for (int i = 0; words[i]; i++)
        if (spells(words[i], text, length))
            return i;
    return -1;
}

IrOp ir_find_op(const char *text, size_t length) {
    int op = ir_find_word(ir_op_words, text, length);
    return op < 0 || (ir_ops[op].traits & IR_LEAF) ? IR_NOP : (IrOp)op;
}

bool ir_is_word_character(char character) {
    unsigned char byte = character;
    return (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
           byte == '_' || byte == '$' || byte == '.' || byte >= 0x80;
}

bool ir_is_numbered(const char *text, size_t length, char letter) {
    return length > 1 && text[0] == letter && strspn(text + 1, "0123456789") >= length - 1;
}

bool ir_has_type_detail(IrOp op) {
    return op == IR_EXTEND || op == IR_LOAD || op == IR_STORE || op == IR_ATOMIC_EXCHANGE ||
           op == IR_ATOMIC_ADD || op == IR_ATOMIC_CAS || ir_has_lanes(op);
}

const char *const *ir_offset_words(IrOp op) {
    if (op == IR_VCOMPARE)
        return ir_condition_words;
    return op == IR_VCONVERT || op == IR_VCONVERT_UNSIGNED ? ir_type_words : NULL;
}

bool ir_offset_is_index(IrOp op) {
    return op == IR_VEXTRACT || op == IR_VINSERT || op == IR_VPART;
}

static bool keeps_operand_type(IrOp op) {
    return op == IR_COPY || (op != IR_COMPARE && (ir_ops[op].traits & IR_ON_NUMBERS));
}

IrType ir_implied_type(const IrFunction *function, const IrInst *inst) {
    static const IrType same_size[IR_TYPE_COUNT] = {
        [IR_I32] = IR_F32, [IR_I64] = IR_F64, [IR_F32] = IR_I32, [IR_F64] = IR_I64};
    if (keeps_operand_type(inst->op))
        return ir_type(function, inst->a);
    if (ir_has_trait(inst, IR_ON_VECTORS) && inst->op != IR_VEXTRACT)
        return ir_type(function, inst->a);
    if (ir_has_type_detail(inst->op) && inst->op != IR_STORE)
        return ir_widened(inst->detail);
    switch (inst->op) {
    case IR_COMPARE:
    case IR_IS_CONSTANT:
    case IR_VA_COUNT:
    case IR_TRUNCATE: return IR_I32;
    case IR_SELECT: return ir_type(function, inst->b);
    case IR_BITCAST: return same_size[ir_type(function, inst->a)];
    case IR_UDIV_WIDE:
    case IR_FLOAT_TO_UINT:
    case IR_THREAD_ADDRESS:
    case IR_ALLOCA:
    case IR_STACK_SAVE:
    case IR_READ_REGISTER:
    case IR_FRAME_ADDRESS:
    case IR_RETURN_ADDRESS:
    case IR_EXCEPTION_WORD:
    case IR_OBJECT_SIZE:
    case IR_IN_MEMBER:
    case IR_IN_OBJECT:
    case IR_VA_ARG: return IR_I64;
    default: return IR_VOID;
    }
}

/* Of two operands with one type, the second follows the first, and the first a non-constant. */
static IrType paired_type(const IrFunction *function, const IrValue *pair, uint32_t index) {
    if (index == 0 && ir_is_constant(function, pair[1]))
        return IR_I32;
    return ir_type(function, pair[1 - index]);
}

IrType ir_implied_operand_type(const IrFunction *function, const IrInst *inst, uint32_t index) {
    switch (inst->op) {
    case IR_PHI: return inst->type;
    case IR_CHECK: return IR_I32;
    case IR_OBJECT_SIZE: return index ? IR_I32 : IR_I64;
    case IR_UDIV_WIDE:
    case IR_IN_MEMBER:
    case IR_IN_OBJECT: return IR_I64;
    case IR_SELECT:
        return index == 0 ? IR_I32 : paired_type(function, inst->operands + 1, index - 1);
    case IR_SET:
    case IR_COMPARE: return paired_type(function, inst->operands, index);
    case IR_RETURN: return function->result.aggregate ? IR_I64 : function->result.type;
    case IR_CALL: {
        const IrAggregate **aggregates = inst->call->aggregates;
        bool is_address =
            index < IR_FIRST_ARGUMENT || (aggregates && aggregates[index - IR_FIRST_ARGUMENT]);
        return is_address ? IR_I64 : IR_I32;
    }
    default: break;
    }
    if (ir_has_trait(inst, IR_ON_VECTORS))
        return IR_I32;
    if (ir_has_trait(inst, IR_ON_ADDRESSES))
        return index > 0 && ir_has_type_detail(inst->op) ? ir_widened(inst->detail) : IR_I64;

    if (ir_ops[inst->op].operand_count == 2 && !ir_is_shift(inst->op))
        return paired_type(function, inst->operands, index);
    return IR_I32;
}

static int compare_inputs(const void *first, const void *second) {
    const IrTextInput *a = first, *b = second;
    if (a->block_number != b->block_number)
        return a->block_number < b->block_number ? -1 : 1;
    return (a->edge > b->edge) - (a->edge < b->edge);
}

void ir_sort_inputs(IrTextInput *inputs, uint32_t count) {
    if (count > 1)
        qsort(inputs, count, sizeof *inputs, compare_inputs);
}
