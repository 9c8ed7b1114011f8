/* Attributes: GNU C's `__attribute__((...))`, C23's `[[...]]`, and _Alignas. */
#ifndef LRCC_CHECK_ATTRIBUTE_H
#define LRCC_CHECK_ATTRIBUTE_H

#include "check/checker.h"

void attribute_read(Checker *checker, AstAttribute *attributes, ParsedAttributes *parsed);
long attribute_exists(const char *name, bool is_standard);

/* Apply `vector_size` to the type that the specifiers name, and `mode` to the declared type. */
Type *attribute_vector_type(Checker *checker, Type *type, const ParsedAttributes *parsed,
                            Location location);
Type *attribute_mode_type(Checker *checker, Type *type, const ParsedAttributes *parsed,
                          Location location);

/* Applies those that make a typedef or a type name differ from the type it is given. */
Type *attribute_variant_type(Checker *checker, Type *type, const ParsedAttributes *parsed);

/* Adds to what earlier declarations have said of the symbol. */
void attribute_merge(Checker *checker, Symbol *symbol, const Attributes *added, Location location);
void attribute_combine(Checker *checker, Attributes *all, const Attributes *added,
                       Location location);
void attribute_check_alignas(Checker *checker, const ParsedAttributes *parsed, const Type *type,
                             Location location, const char *forbidden_on);

bool attribute_takes_arguments(Checker *checker, const AstAttribute *attribute);

/* Gives NULL after an error. */
Name *attribute_string_argument(Checker *checker, const AstAttribute *attribute);

/* ---- boundary.c ---- */

void boundary_read_vector_convention(Checker *checker, const AstAttribute *attribute,
                                     ParsedAttributes *parsed);
void boundary_read_realignment(Checker *checker, const AstAttribute *attribute,
                               ParsedAttributes *parsed);
void boundary_read_patch_area(Checker *checker, const AstAttribute *attribute,
                              ParsedAttributes *parsed);
void boundary_read_exemption(Checker *checker, const AstAttribute *attribute,
                             ParsedAttributes *parsed);
void boundary_read_clearing(Checker *checker, const AstAttribute *attribute,
                            ParsedAttributes *parsed);
void boundary_combine(Boundary *all, Boundary added);

/* ---- convention.c, copy.c and query.c ---- */

void convention_read(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed);
void convention_read_tracking(Checker *checker, const AstAttribute *attribute,
                              ParsedAttributes *parsed);

/* The declared type, with the calling conventions that have been read. */
Type *convention_apply(Checker *checker, const AstDeclarator *declarator, Type *type,
                       const ParsedAttributes *parsed);
void attribute_read_copy(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed);

/* Adds the attributes of a type, and of the member that `expr` is, if it is one. It may be NULL. */
void attribute_gather(Checker *checker, const AstExpr *expr, const Type *type, Location location,
                      ParsedAttributes *parsed);
AstExpr *attribute_check_query(Checker *checker, AstExpr *expr);

/* ---- declaration.c ---- */

/* Gives the declarator's symbol its attributes, its asm label and _Noreturn. */
void attribute_declare(Checker *checker, const AstDeclaration *declaration,
                       const AstDeclarator *declarator, ParsedAttributes *parsed);

/* Checks `weak`, `section` and `alias`, which have just been added to the symbol's attributes. */
void attribute_check_linkage(Checker *checker, Symbol *symbol, const Attributes *added,
                             Location location);
Guard *attribute_guard_cleanup(Checker *checker, Symbol *symbol);
CodeOptions attribute_code_options(const Checker *checker, const Symbol *symbol);
void attribute_report_forbidden_calls(Checker *checker, const AstFunction *function);

/* sanitizer.c */
void sanitizer_read_list(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed);
void sanitizer_read_one(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed);
void sanitizer_read_nonnull_result(Checker *checker, const AstAttribute *attribute,
                                   ParsedAttributes *parsed);

/* deprecation.c. `flags` has one of these. The second is for a typedef name or a tag. */
enum { ATTRIBUTES_OF_DEPRECATION = ATTRIBUTE_DEPRECATED | ATTRIBUTE_UNAVAILABLE };
void deprecation_check(Checker *checker, Location use, AstWord declared, uint32_t flags);
void deprecation_check_type(Checker *checker, const AstDeclaration *declaration);

#endif
