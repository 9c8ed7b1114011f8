/* SSA construction: replaces variables with the values that were set, and with phis where several
 * of those meet (Cytron and others, "Efficiently Computing Static Single Assignment Form and the
 * Control Dependence Graph"). A phi is placed only where its variable is live.
 *
 * Other passes rely on this one to mend SSA form: they put a value in a variable and leave it.
 * Needs the flow, and keeps it.
 *
 * With n variables that are live through n blocks, SSA form has a size of n squared. So the work
 * has a budget, and the variables that it does not cover are kept in memory.
 *
 * For a debugger, each value that a variable of the source gets is noted. A note may also read a
 * variable, but does not make it live: past a join that has no phi, the note's value is unknown.
 */
#include "opt/edit.h"

/* In steps along an edge. A phi's input costs every later pass much more than one. */
enum { BASIC_BUDGET = 1 << 18, BUDGET_PER_VALUE = 64, FREE_PER_VARIABLE = 256, INPUT_COST = 32 };

typedef struct BlockList {
    IrBlock *block;
    struct BlockList *next;
} BlockList;

/* One of a stack of the values that a variable has, down the dominator tree. */
typedef struct Definition {
    IrValue value;
    const IrBlock *block;
    struct Definition *below;
} Definition;

typedef struct Variable {
    IrValue value;
    BlockList *setters, *readers; /* a reader reads it before it sets it */
    Definition *definition;
    bool is_known_to_notes;
    bool is_demoted;
    IrValue home; /* its address, if so */
} Variable;

typedef struct VariableList {
    Variable *variable;
    struct VariableList *next;
} VariableList;

typedef struct BlockMarks {
    const Variable *sets, *is_live, *has_phi; /* the latest variable that each was true of */
    bool names_variables;                     /* when SSA form is only mended, few blocks do */
    BlockList *frontier;
    VariableList
        *unmerged; /* those that notes read, and whose values meet here; the latest first */
} BlockMarks;

typedef struct Construction {
    Pass *pass;
    IrFunction *function;
    Variable **by_value; /* for the values that there were at the start */
    VECTOR(Variable *) variables;
    BlockMarks *marks; /* by block index */
    VECTOR(IrBlock *) pending, joins;
    int64_t budget;
    IrValue first_phi;
    VECTOR(Variable *) phi_variables; /* by value, from first_phi */
    const IrBlock *block;             /* whose notes are being renamed */
    IrNoteList phi_notes;
} Construction;

static void add_block(Arena *arena, BlockList **list, IrBlock *block) {
    if (!*list || (*list)->block != block)
        *list = arena_copy(arena, &(BlockList){block, *list}, sizeof(BlockList));
}

static Variable *variable_of(Construction *work, IrValue value, const IrBlock *user) {
    work->marks[user->index].names_variables = true;
    if (!work->by_value[value]) {
        work->by_value[value] =
            arena_copy(work->pass->arena, &(Variable){.value = value}, sizeof(Variable));
        VECTOR_PUSH(work->pass->arena, work->variables, work->by_value[value]);
    }
    return work->by_value[value];
}

static inline void note_read(Construction *work, IrValue value, IrBlock *block) {
    if (work->function->insts[value].op != IR_VARIABLE)
        return;
    Variable *variable = variable_of(work, value, block);
    if (!variable->setters || variable->setters->block != block)
        add_block(work->pass->arena, &variable->readers, block);
}

/* A phi reads its input at the end of the predecessor. */
static void find_accesses(Construction *work, IrBlock *block) {
    IrFunction *function = work->function;
    IR_EACH_INST (value, function, block) {
        IrInst *inst = &function->insts[value];
        if (inst->op == IR_SET) {
            note_read(work, inst->b, block);
            add_block(work->pass->arena, &variable_of(work, inst->a, block)->setters, block);
        } else if (inst->op != IR_PHI) {
            IR_EACH_OPERAND (operand, inst)
                note_read(work, *operand, block);
        }
    }
    VECTOR_EACH (edge, block->successors)
        IR_EACH_PHI (phi, function, edge->block)
            note_read(work, function->insts[phi].inputs[edge->index], block);
}

/* As in Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". */
static void find_frontiers(Construction *work) {
    IrBlock **parents = work->pass->flow.dominators.parent;
    IR_EACH_BLOCK (join, work->function) {
        VECTOR_EACH (edge, join->predecessors) {
            for (const IrBlock *runner = edge->block; runner != parents[join->id];
                 runner = parents[runner->id]) {
                BlockList **frontier = &work->marks[runner->index].frontier;
                if (*frontier && (*frontier)->block == join)
                    break;
                add_block(work->pass->arena, frontier, join);
            }
        }
    }
}

static void mark_live(Construction *work, const Variable *variable) {
    for (const BlockList *reader = variable->readers; reader; reader = reader->next) {
        work->marks[reader->block->index].is_live = variable;
        VECTOR_PUSH(work->pass->arena, work->pending, reader->block);
    }
    while (work->pending.count) {
        const IrBlock *block = VECTOR_POP(work->pending);
        work->budget -= block->predecessors.count;
        if (work->budget < 0)
            continue;
        VECTOR_EACH (edge, block->predecessors) {
            BlockMarks *marks = &work->marks[edge->block->index];
            if (marks->is_live != variable && marks->sets != variable) {
                marks->is_live = variable;
                VECTOR_PUSH(work->pass->arena, work->pending, edge->block);
            }
        }
    }
}

/* The iterated dominance frontier of the setters, as far as the variable is live. */
static void find_joins(Construction *work, const Variable *variable) {
    Arena *arena = work->pass->arena;
    work->joins.count = 0;
    for (const BlockList *setter = variable->setters; setter; setter = setter->next)
        VECTOR_PUSH(arena, work->pending, setter->block);
    while (work->pending.count) {
        const IrBlock *block = VECTOR_POP(work->pending);
        for (const BlockList *join = work->marks[block->index].frontier; join && work->budget >= 0;
             join = join->next) {
            BlockMarks *marks = &work->marks[join->block->index];
            if (marks->is_live != variable || marks->has_phi == variable)
                continue;
            marks->has_phi = variable;
            work->budget -= (int64_t)INPUT_COST * join->block->predecessors.count;
            VECTOR_PUSH(arena, work->joins, join->block);
            if (marks->sets != variable)
                VECTOR_PUSH(arena, work->pending, join->block);
        }
    }
}

static void place_phis(Construction *work, Variable *variable) {
    bool may_merge = false;
    for (const BlockList *setter = variable->setters; setter; setter = setter->next) {
        work->marks[setter->block->index].sets = variable;
        may_merge |= work->marks[setter->block->index].frontier != NULL;
    }
    if (!variable->readers || !may_merge)
        return;
    IrType type = ir_type(work->function, variable->value);
    work->budget = MAX(work->budget, FREE_PER_VARIABLE);
    mark_live(work, variable);
    find_joins(work, variable);
    variable->is_demoted = work->budget < 0;
    if (variable->is_demoted)
        return;
    VECTOR_EACH (join, work->joins) {
        ir_phi_new(work->function, *join, type);
        work->marks[(*join)->index].names_variables = true;
        VECTOR_PUSH(work->pass->arena, work->phi_variables, variable);
    }
}

/* The whole iterated dominance frontier of the setters. A phi overrides what this finds. */
static void find_unmerged(Construction *work, Variable *variable, int64_t *budget) {
    Arena *arena = work->pass->arena;
    for (const BlockList *setter = variable->setters; setter; setter = setter->next)
        VECTOR_PUSH(arena, work->pending, setter->block);
    while (work->pending.count) {
        const IrBlock *block = VECTOR_POP(work->pending);
        for (const BlockList *join = work->marks[block->index].frontier; join && --*budget >= 0;
             join = join->next) {
            VariableList **list = &work->marks[join->block->index].unmerged;
            if (*list && (*list)->variable == variable)
                continue;
            *list = arena_copy(arena, &(VariableList){variable, *list}, sizeof(VariableList));
            VECTOR_PUSH(arena, work->pending, join->block);
        }
    }
    variable->is_known_to_notes = *budget >= 0 && !variable->is_demoted;
}

/* What a variable holds before it is set. An f80 has no constants. */
static IrValue undefined_value(IrFunction *function, IrType type, IrValue user) {
    if (type != IR_F80)
        return ir_zero(function, type);
    IrBuilder builder = builder_before(function, user);
    IrValue slot = ir_slot_address(function, ir_slot_new(function, 16, 16, NULL), 0);
    return ir_load(&builder, (IrAccess){.base = slot, .type = type});
}

/* A definition from a block that the walk has left behind is dropped only when it is met. */
static inline IrValue defined_value(Construction *work, Variable *variable, const IrBlock *block) {
    while (variable->definition &&
           !ir_dominates(&work->pass->flow.dominators, variable->definition->block, block))
        variable->definition = variable->definition->below;
    return variable->definition ? variable->definition->value : IR_NONE;
}

static IrValue current_value(Construction *work, Variable *variable, const IrBlock *block,
                             IrValue user) {
    return defined_value(work, variable, block)
               ?: undefined_value(work->function, ir_type(work->function, variable->value), user);
}

static void define(Construction *work, Variable *variable, const IrBlock *block, IrValue value) {
    ir_name_value(work->function, value, work->function->insts[variable->value].name);
    if (variable->definition && variable->definition->block == block)
        variable->definition->value = value;
    else
        variable->definition =
            arena_copy(work->pass->arena, &(Definition){value, block, variable->definition},
                       sizeof(Definition));
}

static IrValue read_variable(Construction *work, Variable *variable, const IrBlock *block,
                             IrValue user) {
    IrFunction *function = work->function;
    return variable->home
               ? load_from_home(function, variable->home, ir_type(function, variable->value), user)
               : current_value(work, variable, block, user);
}

static inline IrValue renamed(Construction *work, IrValue operand, const IrBlock *block,
                              IrValue user) {
    return work->function->insts[operand].op == IR_VARIABLE
               ? read_variable(work, work->by_value[operand], block, user)
               : operand;
}

static IrValue renamed_for_note(void *context, IrValue value) {
    Construction *work = context;
    if (ir_noted_inst(work->function, value)->op != IR_VARIABLE)
        return value;
    Variable *variable = work->by_value[value];
    return variable && variable->is_known_to_notes ? defined_value(work, variable, work->block)
                                                   : IR_NONE;
}

static void rename_in_notes(Construction *work, IrNoteList list) {
    if (list)
        ir_notes_rewrite(&(IrNoteRewriter){work->function, work->function, renamed_for_note, work},
                         list);
}

static IrNoteList binding_for(const Construction *work, const Variable *variable, IrValue value) {
    uint32_t noted = work->function->insts[variable->value].debug_variable;
    return noted ? ir_binding_new(work->function, noted, value) : 0;
}

/* Renames what the notes before an instruction read, and adds those for the instruction itself. */
static void keep_notes(Construction *work, const IrBlock *block, IrValue value) {
    IrFunction *function = work->function;
    IrInst inst = function->insts[value];
    if (inst.op == IR_PHI) {
        if (value >= work->first_phi)
            work->phi_notes = ir_notes_join(
                function, work->phi_notes,
                binding_for(work, work->phi_variables.items[value - work->first_phi], value));
        return;
    }
    if (block->notes_read_variables)
        rename_in_notes(work, function->notes->before[value]);
    if (work->phi_notes)
        ir_notes_add_at_start(function, block, work->phi_notes);
    work->phi_notes = 0;
}

static void rename_in(Construction *work, const IrBlock *block) {
    IrFunction *function = work->function;
    IR_EACH_INST (value, function, block) {
        if (UNLIKELY(function->notes))
            keep_notes(work, block, value);
        IrInst inst = function->insts[value];
        if (inst.op == IR_SET) {
            Variable *variable = work->by_value[inst.a];
            IrValue source = renamed(work, inst.b, block, value);
            if (variable->home)
                store_at_home(function, variable->home, source, value);
            else
                define(work, variable, block, source);
            if (UNLIKELY(function->notes))
                ir_notes_add_before(function, value, binding_for(work, variable, source));
            replace_value(function, value, IR_NONE);
        } else if (inst.op != IR_PHI) {
            IR_EACH_OPERAND (operand, &inst)
                *operand = renamed(work, *operand, block, value);
            function->insts[value] = inst;
        } else if (value >= work->first_phi) {
            define(work, work->phi_variables.items[value - work->first_phi], block, value);
        }
    }
}

static void rename_phi_inputs(Construction *work, const IrBlock *block) {
    IrFunction *function = work->function;
    VECTOR_EACH (edge, block->successors) {
        IR_EACH_PHI (phi, function, edge->block) {
            IrValue *input = &function->insts[phi].inputs[edge->index];
            *input = phi >= work->first_phi
                         ? current_value(work, work->phi_variables.items[phi - work->first_phi],
                                         block, block->last)
                         : renamed(work, *input, block, block->last);
        }
    }
}

static void rename_with_notes(Construction *work, IrBlock *block) {
    const BlockMarks *marks = &work->marks[block->index];
    work->block = block;
    for (const VariableList *list = marks->unmerged; list; list = list->next)
        define(work, list->variable, block, IR_NONE);
    if (marks->names_variables || block->notes_read_variables)
        rename_in(work, block);
    if (block->notes_read_variables)
        rename_in_notes(work, block->edge_notes);
    block->notes_read_variables = false;
}

static void prepare_for_notes(Construction *work) {
    int64_t budget = BASIC_BUDGET + (int64_t)BUDGET_PER_VALUE * work->first_phi;
    VECTOR_EACH (variable, work->variables)
        if (work->function->insts[(*variable)->value].detail == READ_BY_NOTES)
            find_unmerged(work, *variable, &budget);
}

bool construct_ssa(Pass *pass) {
    IrFunction *function = pass->function;
    Construction work = {.pass = pass,
                         .function = function,
                         .by_value = ARENA_ARRAY(pass->arena, Variable *, function->value_count),
                         .marks = ARENA_ARRAY(pass->arena, BlockMarks, function->layout.count),
                         .budget = BASIC_BUDGET + (int64_t)BUDGET_PER_VALUE * function->value_count,
                         .first_phi = function->value_count};
    function->is_ssa = true;
    IR_EACH_BLOCK (block, function)
        find_accesses(&work, block);
    if (!work.variables.count)
        return false;
    find_frontiers(&work);
    VECTOR_EACH (variable, work.variables)
        place_phis(&work, *variable);
    /* Only now, since the new phis must be numbered in one run. */
    VECTOR_EACH (variable, work.variables)
        if ((*variable)->is_demoted)
            (*variable)->home = new_home(function, ir_type(function, (*variable)->value));
    if (function->notes)
        prepare_for_notes(&work);
    for (uint32_t i = 0; i < pass->flow.dominators.count; i++) {
        IrBlock *block = pass->flow.dominators.preorder[i];
        if (function->notes)
            rename_with_notes(&work, block);
        else if (work.marks[block->index].names_variables)
            rename_in(&work, block);
        rename_phi_inputs(&work, block);
    }
    return true;
}
