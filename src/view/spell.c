/* The text that the trees show for types, constants and strings. It lasts as long as the view. */
#include "view/private.h"

#include <ctype.h>
#include <inttypes.h>

const char *spell_plainly(View *view, const char *name) {
    for (; *name; name++)
        buffer_char(&view->scratch, *name == '_' ? (char)'-' : (char)tolower(*name));
    return view_keep_scratch(view);
}

const char *spell_type(View *view, const Type *type) {
    if (!type)
        return NULL;
    type_print(&view->scratch, type);
    return view_keep_scratch(view);
}

const char *spell_constant(View *view, const AstExpr *constant) {
    Arena *arena = &view->arena;
    uint64_t low = constant->bits[0], high = constant->bits[1];
    if (constant->kind == EXPR_FLOAT) {
        float_print(&view->scratch, type_format(constant->type), (FloatBits)high << 64 | low,
                    constant->type->size <= 4 ? 7 : 15);
        return view_keep_scratch(view);
    }
    if (high == 0)
        return arena_printf(arena, "%" PRIu64, low);
    if (high == UINT64_MAX && (int64_t)low < 0 && !constant->type->is_unsigned)
        return arena_printf(arena, "%" PRId64, (int64_t)low);
    return arena_printf(arena, "0x%" PRIx64 "%016" PRIx64, high, low);
}

const char *spell_string(View *view, const AstString *string) {
    VECTOR_EACH (piece, string->pieces)
        buffer_printf(&view->scratch, "%s%s", view->scratch.length ? " " : "", piece->name->text);
    if (!string->pieces.count)
        buffer_printf(&view->scratch, "\"%s\"", string->bytes);
    return view_keep_scratch(view);
}
