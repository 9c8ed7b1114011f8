/* Alias analysis: may two accesses touch the same bytes? They may not if they are at different
 * offsets from one base, lie in different objects, or have types or `restrict` pointers that C
 * keeps apart. A slot or a static object whose address never escapes can be reached only by name.
 *
 * Only pointer arithmetic stays in its object. An address that takes part in arithmetic on integers
 * escapes, and the result may point to any object that has escaped.
 */
#include "opt/analysis/analysis.h"

/* An address is followed back further than one may be built up without escaping. So a private slot
 * stays visible at each of its accesses while simplification rearranges them, provided that every
 * rule there that rewrites pointer arithmetic keeps IR_IN_BOUNDS.
 */
enum { ROOT_DEPTH = 8, PRIVATE_DEPTH = 3 };

/* The SLOT or SYMBOL that an address is computed from, or NULL. */
static const IrInst *address_root(const IrFunction *function, IrValue address) {
    for (int depth = 0; depth <= ROOT_DEPTH; depth++) {
        const IrInst *inst = &function->insts[resolve(function, address)];
        if (inst->op == IR_SLOT || inst->op == IR_SYMBOL)
            return inst;
        if (!is_pointer_step(inst) && inst->op != IR_COPY)
            break;
        address = inst->a;
    }
    return NULL;
}

bool alias_is_address_operand(const IrInst *inst, uint32_t operand) {
    switch (inst->op) {
    case IR_LOAD:
    case IR_STORE:
    case IR_ZERO_MEMORY:
    case IR_RECEIVE: return operand == 0;
    case IR_COPY_MEMORY: return operand < 2;
    case IR_CHECK: return true; /* it does not even use the memory */
    default: return false;
    }
}

/* A slot's address, or one made from it by pointer arithmetic. */
typedef struct Derived {
    uint32_t slot : 29; /* its index */
    uint32_t depth : 3; /* 1 for the address itself; 0 for any other value */
} Derived;

_Static_assert(PRIVATE_DEPTH + 1 < 1 << 3, "`depth` holds the deepest");

/* A comparison with any other number could show that number to be the slot's address. */
static bool compares_within_slot(const IrFunction *function, const Derived *known,
                                 const IrInst *inst) {
    return inst->op == IR_COMPARE &&
           (ir_is_constant(function, inst->b) || (known[inst->a].depth && known[inst->b].depth &&
                                                  known[inst->a].slot == known[inst->b].slot));
}

static void note_use(Aliasing *aliasing, Derived *known, IrValue value, const IrValue *operand) {
    IrFunction *function = aliasing->pass->function;
    IrInst *inst = &function->insts[value];
    Derived source = known[*operand];
    if (alias_is_address_operand(inst, operand - ir_operands(inst)))
        return;
    if (is_pointer_step(inst) && operand == &inst->a && source.depth <= PRIVATE_DEPTH)
        known[value] = (Derived){source.slot, source.depth + 1};
    else if (!compares_within_slot(function, known, inst))
        aliasing->escapes[source.slot] = true;
}

static inline void find_escapes(Aliasing *aliasing, Derived *known, IrValue value) {
    IR_EACH_OPERAND (operand, &aliasing->pass->function->insts[value])
        if (known[*operand].depth)
            note_use(aliasing, known, value, operand);
}

/* Needs the layout of the flow, in which every value but a phi's input comes before its uses. */
Aliasing alias_analyze(Pass *pass) {
    IrFunction *function = pass->function;
    Aliasing aliasing = {pass, ARENA_ARRAY(pass->arena, bool, function->slots.count),
                         restrict_analyze(pass)};
    if (!function->slots.count)
        return aliasing;
    if (function->slots.count > 1 << 29)
        internal_error("too many slots for alias analysis");
    Derived *known = ARENA_ARRAY(pass->arena, Derived, function->value_count);
    IR_EACH_LEAF (leaf, function, IR_SLOT)
        known[leaf - function->insts] = (Derived){leaf->slot->index, 1};
    VECTOR(IrValue) phis = {0};
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            if (function->insts[value].op == IR_PHI)
                VECTOR_PUSH(pass->arena, phis, value);
            else
                find_escapes(&aliasing, known, value);
        }
    }
    VECTOR_EACH (phi, phis)
        find_escapes(&aliasing, known, *phi);
    return aliasing;
}

uint64_t alias_object_size(const IrInst *address) {
    if (address->op == IR_SLOT)
        return address->slot->size;
    const IrSymbol *symbol = address->op == IR_SYMBOL ? address->symbol : NULL;
    return symbol && symbol->data && symbol->linkage != IR_WEAK ? symbol->data->size : 0;
}

/* Folding adds a constant to an object's address even if the sum is one of integers. */
static bool is_outside(const IrInst *root, int64_t offset) {
    uint64_t size = alias_object_size(root);
    return size && (uint64_t)(offset + root->addend) >= size;
}

static MemoryLocation location_at(const Aliasing *aliasing, IrValue base, int64_t offset,
                                  int64_t size) {
    const IrFunction *function = aliasing->pass->function;
    MemoryLocation location = {.base = resolve(function, base), .offset = offset, .size = size};
    if (aliasing->restrictions.origins)
        location.basis = restrict_basis(function, &aliasing->restrictions, location.base);
    const IrInst *root = address_root(function, location.base);
    /* Objects in a named section are also walked as one array, from the linker's marks. */
    if (!root || (root->op == IR_SYMBOL && root->symbol->section))
        return location;
    if (root == &function->insts[location.base]) {
        if (is_outside(root, offset))
            return location;
        location.base = IR_NONE;
        location.offset += root->addend;
    }
    if (root->op == IR_SLOT) {
        location.object = root->slot;
        location.never_escapes = location.is_private = !aliasing->escapes[root->slot->index];
        return location;
    }
    const IrSymbol *symbol = root->symbol;
    while (symbol->alias)
        symbol = symbol->alias;
    location.object = location.symbol = symbol;
    const Summary *summary = summary_of(aliasing->pass->optimizer, symbol);
    location.never_escapes = summary->is_needed && !summary->is_address_taken;
    location.is_constant = symbol->data && symbol->data->is_read_only;
    return location;
}

/* For a copy, this is what it writes. */
MemoryLocation alias_location(const Aliasing *aliasing, const IrInst *access) {
    const IrFunction *function = aliasing->pass->function;
    if (access->op == IR_COPY_MEMORY || access->op == IR_ZERO_MEMORY)
        return location_at(
            aliasing, access->a, 0,
            function->insts[access->op == IR_COPY_MEMORY ? access->c : access->b].bits);
    MemoryLocation location =
        location_at(aliasing, access->a, access->offset, ir_type_size(access->detail));
    location.alias = aliasing->pass->optimizer->options.no_strict_aliasing || ir_ordering(access)
                         ? 0
                         : access->alias;
    return location;
}

static bool types_may_overlap(uint32_t a, uint32_t b) {
    if (!(a & IR_ALIAS_CLASS_MASK) || !(b & IR_ALIAS_CLASS_MASK))
        return true;
    if ((a ^ b) & IR_ALIAS_CLASS_MASK)
        return false;
    return a == b || a <= IR_ALIAS_CLASS_MASK || b <= IR_ALIAS_CLASS_MASK;
}

bool alias_may_share_object(const MemoryLocation *a, const MemoryLocation *b) {
    if (a->object == b->object && (a->object || a->base == b->base))
        return true;
    if (a->object != b->object &&
        ((a->object && b->object) || a->never_escapes || b->never_escapes))
        return false;
    return types_may_overlap(a->alias, b->alias) && !restrict_keeps_apart(a->basis, b->basis);
}

/* Types are not asked about where the addresses tell, so that plain type punning works. */
static bool may_overlap(const IrFunction *function, const MemoryLocation *a,
                        const MemoryLocation *b) {
    if (a->base == b->base && a->object == b->object)
        return a->offset < b->offset + b->size && b->offset < a->offset + a->size;
    return alias_may_share_object(a, b) && types_may_overlap(a->alias, b->alias) &&
           !alias_are_other_elements(function, a, b);
}

bool alias_may_write(const Aliasing *aliasing, IrValue writer, const MemoryLocation *location) {
    const IrFunction *function = aliasing->pass->function;
    const IrInst *inst = &function->insts[writer];
    if (!is_writer(inst) || location->is_constant)
        return false;
    if (inst->op == IR_STORE || inst->op == IR_COPY_MEMORY || inst->op == IR_ZERO_MEMORY) {
        MemoryLocation written = alias_location(aliasing, inst);
        return may_overlap(function, &written, location);
    }
    if (location->is_private)
        return inst->op == IR_RECEIVE;
    return inst->op != IR_CALL || effects_may_write(aliasing->pass, inst, location);
}
