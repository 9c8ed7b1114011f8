/* GNU C's extensions that need code of their own. */
#ifndef LRCC_LOWER_GNU_H
#define LRCC_LOWER_GNU_H

#include "lower/lowering.h"

/* ---- address_space.c ---- */

Value lower_address_space_load(Lowering *lower, const Place *place);
void lower_address_space_store(Lowering *lower, const Place *place, Value value);

/* ---- asm.c ---- */

void lower_asm(Lowering *lower, const AstAsm *assembly);
void lower_unwind_init(Lowering *lower);
void lower_speculation_barrier(Lowering *lower);
IrValue lower_setjmp(Lowering *lower, IrValue buffer);
void lower_longjmp(Lowering *lower, IrValue buffer);
void lower_file_asm(Lowering *lower, const AstAsm *assembly);

/* Emits one of the target's own templates. The text must last; the operands are copied. */
void lower_template(Lowering *lower, IrAsm assembly, const IrValue *values, uint32_t count);

/* Gives its first value to a variable that names a register and has no initializer. */
void lower_register_variable(Lowering *lower, const Symbol *symbol, const Place *place);

/* ---- attribute.c ---- */

void lower_fill_object(Lowering *lower, const AstDeclarator *declarator);
void lower_naked_function(Lowering *lower);
void lower_symbol_versions(Lowering *lower, const Global *global);

/* ---- microsoft.c ---- */

/* `destination` is as for lower_call. */
Value lower_microsoft_call(Lowering *lower, const AstExpr *expr, IrValue callee, uint32_t flags,
                           IrValue destination);
void lower_microsoft_parameters(Lowering *lower);

/* What to return, given what a function of the usual convention would. */
IrValue lower_microsoft_result(Lowering *lower, IrValue usual);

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

/* Ends a `return` that has many cleanups to run, by a jump to code that all such returns share.
 * Gives false, and does nothing, if it has few.
 */
bool lower_shared_return(Lowering *lower, Value value);

/* At the end of a block, for the cleanups that it declared. */
void lower_close_cleanups(Lowering *lower, Guard *outer);

/* ---- computed_goto.c ---- */

/* The symbol that `&&label` is the address of. */
IrSymbol *lower_label_symbol(Lowering *lower, Label *label);

/* Comes just before the block of a label whose address is taken. */
void lower_label_landing(Lowering *lower, Label *label);
void lower_computed_goto(Lowering *lower, IrValue address);

/* At the end of a function: before and after its unreachable blocks are removed. */
void lower_dispatch(Lowering *lower);
void lower_finish_computed_gotos(Lowering *lower);

/* ---- global_register.c ---- */

void lower_fix_register(Lowering *lower, const Symbol *symbol);
Place lower_register_place(Lowering *lower, const Symbol *symbol);
Value lower_register_load(Lowering *lower, const Place *place);
void lower_register_store(Lowering *lower, const Place *place, Value value);

/* ---- int128.c ---- */

Value lower_int128_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b);
void lower_int128_switch(Lowering *lower, const AstStmt *stmt, Value value, IrBlock *otherwise);
IrValue lower_int128_compare(Lowering *lower, IrCondition condition, Value a, Value b);

/* ---- nested.c. All but the last are only for a function that has a `nest`. ---- */

extern const IrAggregate lower_static_chain;

/* Before the function's parameters are taken, and after. */
void lower_take_chain(Lowering *lower);
void lower_enter_nest(Lowering *lower);

void lower_nested_definition(Lowering *lower, const AstFunction *function);

/* The function that a CALL names, if that needs a chain; and the address of a copy of that. */
const Nest *lower_chained_callee(Lowering *lower, const AstExpr *call);
IrValue lower_chain_for(Lowering *lower, const Nest *callee);

/* A pointer through which anyone can call the nested function that a NAME names. */
IrValue lower_nested_address(Lowering *lower, const AstExpr *name);

/* Once the function, and those in it that are needed, have been lowered. */
void lower_forget_nest(Lowering *lower, const Nest *nest);

/* ---- nonlocal_goto.c ---- */

/* At the start and at the end of a function that has a `nest`. */
void lower_prepare_labels(Lowering *lower);
void lower_jumps_outward(Lowering *lower);

/* Where a guard opens, or for NULL where the body starts. */
void lower_await_jumps(Lowering *lower, const Guard *guard);

/* As lower_take_stack, for room that has no guard of its own. */
IrValue lower_lasting_room(Lowering *lower, IrValue size, uint32_t alignment);

/* ---- variable_record.c ---- */

Place lower_variable_temporary(Lowering *lower, const Type *type);
void lower_variable_copy(Lowering *lower, IrValue to, IrValue from, const Type *type);
void lower_variable_offset(Lowering *lower, const Member *member, Place *place);

/* At a `return`, which may have no value. Gives what is to be returned. */
Value lower_variable_result(Lowering *lower, const Type *type, Value value);

/* For a call or a definition under ms_abi. */
void lower_refuse_variable_passing(Lowering *lower, const Type *function, Location location);

#endif
