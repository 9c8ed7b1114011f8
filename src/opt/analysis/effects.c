/* Side-effect (mod/ref) analysis: sums up what a function writes, so that its callers can keep
 * other values in registers across a call.
 *
 *     static void push(Stack *s, long x) { s->items[s->top++] = x; }
 *
 * writes a long, and an int at top's offset, but no pointer, double or static counter. What happens
 * on the way to abort or longjmp is left out, since no caller goes on from there.
 */
#include "opt/analysis/analysis.h"

static const Effects UNKNOWN_EFFECTS = {.is_known = false};

/* ---- Sets ---- */

static uint32_t member_bit(uint32_t alias) {
    uint32_t member = alias >> IR_ALIAS_CLASS_BITS;
    return member ? 2U << member % 31 : 1;
}

static uint64_t object_bit(const IrSymbol *symbol) {
    return UINT64_C(1) << symbol->index % 64;
}

static void add_type(TypeSet *set, uint32_t alias) {
    set->members[alias & IR_ALIAS_CLASS_MASK] |= member_bit(alias);
}

static bool may_have_type(const TypeSet *set, uint32_t alias) {
    uint32_t class = alias & IR_ALIAS_CLASS_MASK;
    uint32_t members = set->members[class];
    for (uint32_t other = 0; class == IR_ALIAS_ANY && other < COUNT_OF(set->members); other++)
        members |= set->members[other];
    bool is_member = class != IR_ALIAS_ANY && alias != class;
    return set->members[IR_ALIAS_ANY] || (is_member ? members & (1 | member_bit(alias)) : members);
}

static void add_effects(Effects *sum, const Effects *more) {
    sum->is_known &= more->is_known;
    sum->objects |= more->objects;
    for (uint32_t class = 0; class < COUNT_OF(sum->by_name.members); class ++) {
        sum->through_pointers.members[class] |= more->through_pointers.members[class];
        sum->by_name.members[class] |= more->by_name.members[class];
    }
}

/* ---- One call ---- */

static bool is_of_floats(const IrFunction *function, const IrInst *call) {
    for (uint32_t i = IR_FIRST_ARGUMENT; i < call->count; i++)
        if (!ir_is_float(ir_type(function, call->call->operands[i])))
            return false;
    return ir_is_float(call->type);
}

/* These never call back into the program, so they cannot reach a static object by its name. */
static const Effects *effects_of_library(const IrFunction *function, const IrInst *call,
                                         const char *name) {
    static const Effects sets_errno = {true, .through_pointers.members[IR_ALIAS_INT] = 1};
    static const Effects writes_bytes = {true, .through_pointers.members[IR_ALIAS_ANY] = 1};
    static const char *const writers[] = {"memcpy", "memmove", "memset", "mempcpy", "strcpy",
                                          "stpcpy", "strncpy", "strcat", "strncat", "malloc",
                                          "calloc", "free",    "realloc"};
    if (is_of_floats(function, call))
        return &sets_errno;
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        if (name[0] == writers[i][0] && strcmp(name, writers[i]) == 0)
            return &writes_bytes;
    return &UNKNOWN_EFFECTS;
}

/* An aggregate result is not counted. */
static const Effects *effects_of_call(const Pass *pass, const IrInst *call) {
    static const Effects none = {.is_known = true};
    if (call->call->flags & IR_CALL_NO_WRITES)
        return &none;
    const IrSymbol *callee = direct_callee(pass->function, call);
    if (!callee || (call->call->flags & (IR_CALL_CATCHES | IR_CALL_RETURNS_TWICE)))
        return &UNKNOWN_EFFECTS;
    if (callee->is_library)
        return effects_of_library(pass->function, call, callee->name);
    const Summary *summary = summary_of_callee(pass, callee);
    return summary ? &summary->effects : &UNKNOWN_EFFECTS;
}

bool effects_may_write(const Pass *pass, const IrInst *call, const MemoryLocation *location) {
    const Effects *effects = effects_of_call(pass, call);
    if (!effects->is_known || call->call->result ||
        (location->symbol && (effects->objects & object_bit(location->symbol))))
        return true;
    return !location->never_escapes &&
           (may_have_type(&effects->through_pointers, location->alias) ||
            (!location->object && may_have_type(&effects->by_name, location->alias)));
}

/* ---- A body ---- */

static void add_write(Effects *effects, MemoryLocation location) {
    if (!location.object)
        add_type(&effects->through_pointers, location.alias);
    if (location.symbol)
        effects->objects |= object_bit(location.symbol);
    if (location.symbol && !location.never_escapes)
        add_type(&effects->by_name, location.alias);
}

static bool is_in_frame(const IrFunction *function, IrValue address) {
    return function->insts[address].op == IR_SLOT;
}

/* An atomic operation is a fence too, even on a slot. */
static void add_instruction(Effects *effects, const Aliasing *aliasing, const IrInst *inst) {
    const IrFunction *function = aliasing->pass->function;
    if (inst->flags & IR_VOLATILE) {
        effects->is_known = false;
    } else if (inst->op == IR_CALL) {
        IrValue result = inst->call->operands[IR_RESULT_ADDRESS];
        effects->is_known &= !result || is_in_frame(function, result);
        if (direct_callee(function, inst) != function->symbol ||
            (inst->call->flags & IR_CALL_CATCHES))
            add_effects(effects, effects_of_call(aliasing->pass, inst));
    } else if (inst->op == IR_STORE || inst->op == IR_COPY_MEMORY || inst->op == IR_ZERO_MEMORY) {
        add_write(effects, alias_location(aliasing, inst));
    } else if ((runs_other_code(inst) && inst->op != IR_CHECK) ||
               ir_has_trait(inst, IR_SYNCHRONIZES) ||
               (is_writer(inst) && !is_in_frame(function, inst->a))) {
        effects->is_known = false;
    }
}

/* Those of a function's call flags that one of its instructions leaves true. */
static uint32_t flags_allowed_by(const Aliasing *aliasing, const IrInst *inst) {
    const uint32_t both = IR_CALL_NO_READS | IR_CALL_NO_WRITES;
    const IrFunction *function = aliasing->pass->function;
    if (inst->flags & IR_VOLATILE)
        return 0;
    if (inst->op == IR_CALL && (inst->call->result || inst->call->aggregates))
        return 0;
    if (inst->op == IR_CALL)
        return direct_callee(function, inst) == function->symbol ? IR_CALL_NO_READS
                                                                 : inst->call->flags & both;
    if (inst->op == IR_LOAD || inst->op == IR_STORE) {
        MemoryLocation location = alias_location(aliasing, inst);
        bool is_own = location.object && !location.symbol;
        return is_own || location.is_constant ? both : inst->op == IR_LOAD ? IR_CALL_NO_WRITES : 0;
    }
    bool is_harmless =
        !ir_has_trait(inst, IR_EFFECT | IR_READS) || inst->op == IR_PARAMETER ||
        (ir_has_trait(inst, IR_TERMINATOR) && inst->op != IR_TRAP && inst->op != IR_UNREACHABLE);
    return is_harmless ? both : 0;
}

Effects effects_of_body(Pass *pass) {
    IrFunction *function = pass->function;
    Aliasing aliasing = {pass, .escapes = ARENA_ARRAY(pass->arena, bool, function->slots.count)};
    Effects effects = {.is_known = true};
    if (function->result.type && !function->result.aggregate && !function->symbol->never_inline)
        effects.call_flags = IR_CALL_NO_READS | IR_CALL_NO_WRITES;
    IR_EACH_BLOCK (block, function) {
        bool is_dead_end = never_returns_from(function, block);
        IR_EACH_INST (value, function, block) {
            if (effects.call_flags)
                effects.call_flags &= flags_allowed_by(&aliasing, &function->insts[value]);
            if (!is_dead_end)
                add_instruction(&effects, &aliasing, &function->insts[value]);
            if (!effects.is_known)
                return UNKNOWN_EFFECTS;
        }
        /* A call that writes nothing may be dropped, which one that may loop for ever must not. */
        VECTOR_EACH (edge, block->successors)
            if (edge->block->index <= block->index)
                effects.call_flags &= ~IR_CALL_NO_WRITES;
    }
    return effects;
}
