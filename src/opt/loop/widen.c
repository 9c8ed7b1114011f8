/* Sign extension elimination: an int that goes round a loop, and is extended again and again to be
 * an index, is kept in 64 bits. It is then extended only where it gets a new value.
 *
 *     int i = from;                         long i = from;
 *     while (f(a[(long)i])) i++;            while (f(a[i])) i++;
 *
 * A web is a set of phis, and of constant steps that cannot overflow, that feed one another. Each
 * is widened whole or not at all. Leaves dead code, and keeps the flow.
 */
#include "opt/loop/loop.h"

static const float LEAST_GAIN = 0.5F;

typedef struct Member {
    IrValue leader; /* of its web, by union-find; IR_NONE for a value that is in none */
    IrValue wide;
    float gain; /* in a leader: how many fewer extensions would run */
} Member;

typedef struct Widener {
    IrFunction *function;
    Member *members; /* by value, for those that there were at the start */
    VECTOR(IrValue) links, extensions;
} Widener;

static bool is_link(const IrFunction *function, const IrInst *inst) {
    return inst->type == IR_I32 &&
           (inst->op == IR_PHI || (inst->op == IR_ADD && (inst->flags & IR_NO_WRAP) &&
                                   ir_is_constant(function, inst->b)));
}

static Member *web_of(const Widener *work, IrValue value) {
    Member *members = work->members;
    while (members[value].leader != value)
        value = members[value].leader = members[members[value].leader].leader;
    return &members[value];
}

static uint32_t source_count(const IrInst *link) {
    return link->op == IR_PHI ? link->count : 1;
}

/* Says whether any extension is in a loop. */
static bool list_values(Widener *work, Arena *arena) {
    const IrFunction *function = work->function;
    bool is_in_loop = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            if (is_link(function, inst)) {
                VECTOR_PUSH(arena, work->links, value);
            } else if (inst->op == IR_EXTEND && ir_type_size(inst->detail) == 4 &&
                       is_link(function, &function->insts[inst->a])) {
                VECTOR_PUSH(arena, work->extensions, value);
                is_in_loop |= block->loop && inst->detail == IR_S32;
            }
        }
    }
    return is_in_loop;
}

/* An extension with zeros is free, but only after an operation on 32 bits. */
static void find_webs(const Widener *work) {
    IrFunction *function = work->function;
    VECTOR_EACH (link, work->links)
        work->members[*link].leader = *link;
    VECTOR_EACH (link, work->links) {
        for (uint32_t i = 0; i < source_count(&function->insts[*link]); i++) {
            IrValue source = ir_operands(&function->insts[*link])[i];
            Member *web = web_of(work, *link);
            if (!work->members[source].leader) {
                if (!ir_is_constant(function, source))
                    web->gain -= ir_block_of(function, reader_of(function, *link, i))->frequency;
            } else if (web_of(work, source) != web) {
                web->gain += web_of(work, source)->gain;
                web_of(work, source)->leader = web->leader;
            }
        }
    }
    VECTOR_EACH (extension, work->extensions) {
        const IrInst *inst = &function->insts[*extension];
        float saving = inst->detail == IR_S32 ? 1 : widens_with_sign(function, inst) ? 0 : -1;
        web_of(work, inst->a)->gain += saving * ir_block_of(function, *extension)->frequency;
    }
}

static void add_wide_form(const Widener *work, IrValue link) {
    IrFunction *function = work->function;
    IrInst inst = function->insts[link];
    if (inst.op == IR_PHI) {
        work->members[link].wide = ir_phi_new(function, ir_block_of(function, link), IR_I64);
        return;
    }
    inst.type = IR_I64;
    inst.b = ir_constant(function, IR_I64, function->insts[inst.b].bits);
    IrBuilder builder = builder_before(function, link);
    work->members[link].wide = ir_emit(&builder, inst);
}

/* The narrow form becomes the low half of the wide one. */
static void connect_wide_form(const Widener *work, IrValue link) {
    IrFunction *function = work->function;
    IrValue wide = work->members[link].wide;
    IrInst narrow = function->insts[link];
    for (uint32_t i = 0; i < source_count(&narrow); i++) {
        IrValue source = ir_operands(&narrow)[i];
        IrBuilder builder = builder_before(function, reader_of(function, wide, i));
        IrValue extended =
            work->members[source].wide ?: ir_extend(&builder, IR_I64, IR_S32, source);
        ir_operands(&function->insts[wide])[i] = extended;
    }
    function->insts[link] = (IrInst){.op = IR_TRUNCATE, .type = IR_I32, .a = wide};
    if (narrow.op == IR_PHI) {
        IrBlock *block = ir_block_of(function, link);
        ir_unlink(function, link);
        ir_insert(function, block, first_after_phis(function, block), link);
    }
}

bool widen_indexes(Pass *pass) {
    IrFunction *function = pass->function;
    Widener work = {.function = function};
    if (!pass->flow.loops.count || !list_values(&work, pass->arena))
        return false;
    work.members = ARENA_ARRAY(pass->arena, Member, function->value_count);
    find_webs(&work);
    bool changed = false;
    VECTOR_EACH (link, work.links) {
        if (web_of(&work, *link)->gain > LEAST_GAIN) {
            add_wide_form(&work, *link);
            changed = true;
        }
    }
    if (!changed)
        return false;
    VECTOR_EACH (extension, work.extensions) {
        IrValue wide = work.members[function->insts[*extension].a].wide;
        if (wide && widens_with_sign(function, &function->insts[*extension]))
            function->insts[*extension] = (IrInst){.op = IR_COPY, .type = IR_I64, .a = wide};
    }
    VECTOR_EACH (link, work.links)
        if (work.members[*link].wide)
            connect_wide_form(&work, *link);
    return true;
}
