/* Attributes: GNU C's `__attribute__((...))`, C23's `[[...]]`, and _Alignas. */
#ifndef LRCC_CHECK_ATTRIBUTE_H
#define LRCC_CHECK_ATTRIBUTE_H

#include "check/checker.h"

void attribute_read(Checker *checker, AstAttribute *attributes, Said *said);
long attribute_exists(const char *name, bool is_standard);

/* Apply `vector_size` to the type that the specifiers name, and `mode` to the declared type. */
Type *attribute_vector_type(Checker *checker, Type *type, const Said *said, Location location);
Type *attribute_mode_type(Checker *checker, Type *type, const Said *said, Location location);

/* Applies those that make a typedef or a type name differ from the type it is given. */
Type *attribute_variant_type(Checker *checker, Type *type, const Said *said);

/* Adds to what earlier declarations have said of the symbol. */
void attribute_merge(Checker *checker, Symbol *symbol, const Attributes *added, Location location);
void attribute_check_alignas(Checker *checker, const Said *said, const Type *type,
                             Location location, const char *forbidden_on);

/* deprecation.c. `flags` has one of these. The second is for a typedef name or a tag. */
enum { ATTRIBUTES_OF_DEPRECATION = ATTRIBUTE_DEPRECATED | ATTRIBUTE_UNAVAILABLE };
void deprecation_check(Checker *checker, Location use, AstWord declared, uint32_t flags);
void deprecation_check_type(Checker *checker, const AstDeclaration *declaration);

#endif
