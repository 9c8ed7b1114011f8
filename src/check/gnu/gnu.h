/* GNU C's extensions that need code of their own. */
#ifndef LRCC_CHECK_GNU_H
#define LRCC_CHECK_GNU_H

#include "check/checker.h"

/* address_space.c. The first reports a type that is in one; the second two that are apart. */
void address_space_forbid(Checker *checker, const Type *type, Location location, const char *what);
void address_space_require_same(Checker *checker, const Type *a, const Type *b, Location location);

/* asm.c */
void check_asm(Checker *checker, AstStmt *statement);
void check_register_variable(Checker *checker, const Symbol *symbol, Location location);

/* declaration.c */
void check_forward_parameters(Checker *checker, const AstDerivation *function);

/* For one that has been declared already, or whose type is in an address space. */
void check_unusual_parameter(Checker *checker, const AstDeclarator *declarator, Type *type);

/* Gives the declarator a function's symbol, which the second then finds from the one it had. */
void check_hidden_function(Checker *checker, AstDeclarator *declarator);
Symbol *check_function_behind(const Checker *checker, Symbol *symbol);

/* expression.c */
AstExpr *check_complex_part(Checker *checker, AstExpr *expr);
AstExpr *check_types_compatible(Checker *checker, AstExpr *expr);
AstExpr *check_label_address(Checker *checker, AstExpr *expr);
AstExpr *check_statement_expression(Checker *checker, AstExpr *expr);
void check_omitted_operand(Checker *checker, AstExpr *expr);
void check_computed_goto(Checker *checker, AstStmt *jump);
void check_stack_pointer_stays(Checker *checker, const Symbol *assigned, Location location);

/* global_register.c */
bool global_register_is_named(const AstDeclaration *declaration);
void check_global_register(Checker *checker, const AstDeclaration *declaration,
                           const AstDeclarator *declarator);

/* nested.c */
void check_nested_function(Checker *checker, AstFunction *function);
void nested_declare(Checker *checker, Symbol *symbol);
void nested_require_definitions(Checker *checker, const Nest *nest);

/* In a nested function: for each symbol that it names, and each type that it comes to have. */
void nested_note_symbol(Checker *checker, Symbol *symbol);
void nested_note_type(Checker *checker, const Type *type);

/* variable_record.c */

/* For a struct or union with a member of variably modified type, once `type_complete_record` has
 * taken the members' sizes for 0. `written` are the members as they were before that.
 */
void variable_record_complete(Checker *checker, Type *type, const Member *written, Packing packing);

/* Gives the declaration what its specifiers have left in checker->sizes. */
void variable_record_declare(Checker *checker, AstDeclaration *declaration);

/* For a statement expression whose value is of variable size. */
void variable_record_keep_value(const AstStmt *block);

/* weak.c */
void weak_note_declaration(Checker *checker, Symbol *symbol);
void weak_make_reference(Checker *checker, Symbol *symbol, Attributes *added, Location location);
void weak_finish(Checker *checker);

#endif
