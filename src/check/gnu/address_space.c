/* Named address spaces, such as `__seg_gs`: where their qualifiers may stand.
 *
 * An address in one means nothing in another, so only a cast converts a pointer between them.
 */
#include "check/gnu/gnu.h"

void address_space_forbid(Checker *checker, const Type *type, Location location, const char *what) {
    unsigned space = type->qualifiers & TYPE_ADDRESS_SPACE;
    if (space)
        REPORT(checker, location, ADDRESS_SPACE_MISPLACED, what, ast_keyword_text(space));
}

void address_space_require_same(Checker *checker, const Type *a, const Type *b, Location location) {
    if ((a->qualifiers ^ b->qualifiers) & TYPE_ADDRESS_SPACE)
        REPORT(checker, location, ADDRESS_SPACES_DIFFER, check_type_text(checker, a),
               check_type_text(checker, b));
}
