/* GNU C's extensions that need code of their own. */
#ifndef LRCC_CHECK_GNU_H
#define LRCC_CHECK_GNU_H

#include "check/checker.h"

/* asm.c */
void check_asm(Checker *checker, AstStmt *statement);
void check_register_variable(Checker *checker, const Symbol *symbol, Location location);

/* expression.c */
AstExpr *check_complex_part(Checker *checker, AstExpr *expr);
AstExpr *check_types_compatible(Checker *checker, AstExpr *expr);
AstExpr *check_label_address(Checker *checker, AstExpr *expr);
AstExpr *check_statement_expression(Checker *checker, AstExpr *expr);
void check_omitted_operand(Checker *checker, AstExpr *expr);
void check_computed_goto(Checker *checker, AstStmt *jump);
void check_stack_pointer_stays(Checker *checker, const Symbol *assigned, Location location);

/* weak.c */
void weak_note_declaration(Checker *checker, Symbol *symbol);
void weak_make_reference(Checker *checker, Symbol *symbol, Attributes *added, Location location);
void weak_finish(Checker *checker);

#endif
