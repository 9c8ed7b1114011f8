/* Spares a comparison where an earlier instruction can set the flags, or has set them already.
 *
 *     sub x2, x0, x1;  cmp x0, x1             subs x2, x0, x1
 *     add x2, x0, x1;  cmp x2, x0;  b.lo      adds x2, x0, x1;  b.hs
 */
#include "arm64/select.h"

enum { WINDOW = 12 };

static bool sets_flags(FormId form) {
    return (form >= FORM_ADDS && form <= FORM_CMP_EXTEND) ||
           (form >= FORM_ANDS && form <= FORM_CCMN_IMM) ||
           (form >= FORM_FCMP && form <= FORM_FCMPE_ZERO);
}

static bool reads_flags(FormId form) {
    return (form >= FORM_ADC && form <= FORM_CSET) || form == FORM_FCSEL;
}

/* The same operation, but setting the flags. Any other form stays as it is. */
static FormId flag_setting_form(FormId form) {
    return form >= FORM_ADD && form <= FORM_SUB_EXTEND ? form + (FORM_ADDS - FORM_ADD)
           : form >= FORM_AND && form <= FORM_AND_NOT  ? form + (FORM_ANDS - FORM_AND)
                                                       : form;
}

/* The comparison that sets the flags as this form does. */
static FormId comparing_form(FormId form) {
    return form >= FORM_ADDS && form <= FORM_SUBS_EXTEND ? form + (FORM_CMN - FORM_ADDS)
           : form == FORM_ANDS || form == FORM_ANDS_IMM  ? form + (FORM_TST - FORM_ANDS)
                                                         : form;
}

static bool is_unshifted(const MachineInst *inst, FormId form) {
    return inst->form == form && !inst->immediate;
}

/* `setter` gives one operand of the comparison. Says whether its flags can tell the outcome, and if
 * so changes the condition to suit them. A sum is less than one of its terms if it has carried.
 */
static bool tests_result(const MachineInst *setter, const MachineInst *compare,
                         Condition *condition) {
    Register result = setter->registers[0];
    if (!sets_flags(setter->form) || setter->width != compare->width)
        return false;
    if (is_unshifted(compare, FORM_CMP_IMM)) {
        bool tests_sign = (*condition | 1) == IF_LT;
        *condition = !tests_sign ? *condition : *condition == IF_LT ? IF_MI : IF_PL;
        return tests_sign || (*condition | 1) == IF_NE;
    }
    bool is_first = compare->registers[1] == result;
    Register term = compare->registers[is_first ? 2 : 1];
    Condition is_less = is_first ? IF_LO : IF_HI;
    if (!is_unshifted(compare, FORM_CMP) || setter->form > FORM_ADDS_EXTEND || term == result ||
        (*condition | 1) != (is_less | 1) ||
        (term != setter->registers[1] &&
         !(is_unshifted(setter, FORM_ADDS) && term == setter->registers[2])))
        return false;
    *condition = *condition == is_less ? IF_HS : IF_LO;
    return true;
}

static bool reuse_flags(MachineFunction *machine, const MachineInst *compare,
                        Condition *condition) {
    bool has_reader = false;
    for (uint32_t back = 1; back <= MIN(machine->insts.count, WINDOW); back++) {
        MachineInst *inst = &machine->insts.items[machine->insts.count - back];
        if (!arm64_is_transparent(inst) || inst->registers[0] == SP)
            break;
        MachineInst setter = *inst;
        setter.form = has_reader ? inst->form : flag_setting_form(inst->form);
        bool writes_operand =
            (roles_of(inst, compare->registers[1]) | roles_of(inst, compare->registers[2])) &
            ROLE_WRITE;
        if (writes_operand ? tests_result(&setter, compare, condition)
                           : comparing_form(setter.form) == compare->form &&
                                 arm64_have_same_operands(inst, compare)) {
            inst->form = setter.form;
            return true;
        }
        if (writes_operand || sets_flags(inst->form))
            break;
        has_reader |= reads_flags(inst->form);
    }
    return false;
}

Condition arm64_add_comparison(Selector *selector, MachineInst compare, Condition condition) {
    if (!selector->arm64->optimize || !reuse_flags(selector->machine, &compare, &condition))
        arm64_add(selector, compare);
    return condition;
}
