/* For -Og: keeps a copy of each named variable in the frame, where a debugger always finds it.
 *
 *     x = a + b;                            t = a + b; home = t;
 *     return x * 2;                         return t * 2;
 *
 * Reads still come from registers, so this costs a store for each assignment. No pass drops or
 * moves these stores, so each assignment has code of its own, in the order of the source. It is the
 * same with and without -g.
 */
#include "opt/edit.h"

typedef struct Home {
    IrValue address;
    uint32_t debug_variable;
} Home;

static Home new_variable_home(IrFunction *function, IrValue variable) {
    Home home = {new_home(function, ir_type(function, variable)), 0};
    uint32_t noted = function->insts[variable].debug_variable;
    if (noted && !function->notes->variables.items[noted].is_indirect) {
        function->notes->variables.items[noted].is_indirect = true;
        function->insts[variable].debug_variable = 0;
        home.debug_variable = noted;
    }
    return home;
}

/* A variable that the entry block sets, such as a parameter, is shown once it has been. The others
 * are shown from the end of that block, since some paths may never set them.
 */
static void store_after(IrFunction *function, IrValue set, Home *home) {
    IrInst inst = function->insts[set];
    bool is_first = !home->address;
    if (is_first)
        *home = new_variable_home(function, inst.a);
    store_at_home(function, home->address, inst.b, set);
    const IrBlock *entry = function->layout.items[0];
    if (is_first && home->debug_variable)
        ir_notes_add_before(function, ir_block_of(function, set) == entry ? set : entry->last,
                            ir_binding_new(function, home->debug_variable, home->address));
}

static bool writes_named_slot(const IrFunction *function, const IrInst *inst) {
    return (inst->op == IR_STORE || inst->op == IR_COPY_MEMORY || inst->op == IR_ZERO_MEMORY) &&
           function->insts[inst->a].op == IR_SLOT && function->insts[inst->a].slot->name;
}

void give_variables_homes(Pass *pass) {
    IrFunction *function = pass->function;
    Home *homes = ARENA_ARRAY(pass->arena, Home, function->value_count);
    function->options |= CODE_NO_SIBLING_CALLS;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            if (inst->op == IR_SET && function->insts[inst->a].name)
                store_after(function, value, &homes[inst->a]);
            else if (writes_named_slot(function, inst))
                inst->flags |= IR_VOLATILE;
        }
    }
}
