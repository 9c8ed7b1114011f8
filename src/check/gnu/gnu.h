/* GNU C's extensions that stand on their own: inline assembly, vectors and weak symbols. */
#ifndef LRCC_CHECK_GNU_H
#define LRCC_CHECK_GNU_H

#include "check/checker.h"

/* asm.c */
void check_asm(Checker *checker, AstStmt *statement);
void check_register_variable(Checker *checker, const Symbol *symbol, Location location);

/* vector.c: an lvalue of vector type, as a pointer to its first element. */
AstExpr *vector_elements(Checker *checker, AstExpr *vector);

/* weak.c */
void weak_note_declaration(Checker *checker, Symbol *symbol);
void weak_make_reference(Checker *checker, Symbol *symbol, Attributes *added, Location location);
void weak_finish(Checker *checker);

#endif
