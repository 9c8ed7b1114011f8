/* GNU C's vectors, which may be copied, passed, initialized and subscripted. They have no
 * operators. */
#include "check/gnu/gnu.h"

AstExpr *vector_elements(Checker *checker, AstExpr *vector) {
    Type *element = type_qualified(&checker->types, vector->type->base, vector->type->qualifiers);
    if (vector->type->may_alias) {
        element = type_variant(&checker->types, element);
        element->may_alias = true;
    }
    convert_note_address_taken(vector);
    return make_node(checker, vector->location, EXPR_ADDRESS,
                     type_pointer(&checker->types, element), vector, NULL);
}
