/* Initializers (C17 6.7.9) and compound literals (6.5.2.5). */
#ifndef LRCC_CHECK_INITIALIZER_H
#define LRCC_CHECK_INITIALIZER_H

#include "check/checker.h"

/* Completes the symbol's type, if it is an array of unknown length. */
Initializer *check_initializer(Checker *checker, Symbol *symbol, AstExpr **value);
AstExpr *check_compound_literal(Checker *checker, AstExpr *expr);
AstExpr *make_literal(Checker *checker, AstExpr *expr, Type *type, AstExpr *braces);

#endif
