/* Writes a type as a declaration without a name. That reads from the inside out, so each type has a
 * part that goes before where the name would be, and a part that goes after.
 */
#include "types/types.h"

static void print_qualifiers(Buffer *out, unsigned qualifiers, const char *after_last) {
    EACH_BIT (bit, qualifiers) {
        buffer_string(out, ast_keyword_text(1U << bit));
        buffer_string(out, qualifiers >> (bit + 1) ? " " : after_last);
    }
}

static void print_specifier(Buffer *out, const Type *type) {
    static const char *const names[TYPE_COMPLEX] = {"<error>",     "void",
                                                    "_Bool",       "char",
                                                    "signed char", "unsigned char",
                                                    "short",       "unsigned short",
                                                    "int",         "unsigned int",
                                                    "long",        "unsigned long",
                                                    "long long",   "unsigned long long",
                                                    "__int128",    "unsigned __int128",
                                                    "_BitInt",     "unsigned _BitInt",
                                                    "_Float16",    "float",
                                                    "_Float32",    "_Float32x",
                                                    "double",      "_Float64",
                                                    "_Float64x",   "long double",
                                                    "_Float128"};
    print_qualifiers(out, type->qualifiers, " ");
    if (type->is_nullptr)
        buffer_string(out, "nullptr_t");
    else if (type->is_fp16)
        buffer_string(out, "__fp16");
    else if (type->is_field_type)
        buffer_printf(out, "%s:%d", names[type->kind], type->precision);
    else if (type->precision)
        buffer_printf(out, "%s_BitInt(%d)", type->is_unsigned ? "unsigned " : "", type->precision);
    else if (type->kind == TYPE_COMPLEX)
        buffer_printf(out, "_Complex %s", names[type->base->kind]);
    else if (type->kind == TYPE_VECTOR)
        buffer_printf(out, "__vector(%ju) %s", type->length,
                      type->base->is_fp16 ? "__fp16" : names[type->base->kind]);
    else if (type->tag)
        buffer_printf(out, "%s %s", scope_tag_keyword(type->tag->kind),
                      type->tag->name ? type->tag->name->text : "<anonymous>");
    else
        buffer_string(out, names[type->kind]);
}

static bool has_suffix(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION;
}

static bool is_spelled_with_star(const Type *type) {
    return type->kind == TYPE_POINTER && !type->is_nullptr;
}

static void print_before(Buffer *out, const Type *type) {
    if (has_suffix(type)) {
        print_before(out, type->base);
    } else if (is_spelled_with_star(type)) {
        print_before(out, type->base);
        if (out->bytes[out->length - 1] != '*')
            buffer_char(out, ' ');
        buffer_string(out, has_suffix(type->base) ? "(*" : "*");
        print_qualifiers(out, type->qualifiers, "");
    } else {
        print_specifier(out, type);
    }
}

static void print_parameters(Buffer *out, const Type *function) {
    buffer_char(out, '(');
    for (uint32_t i = 0; function->has_prototype && i < function->parameter_count; i++) {
        buffer_string(out, i ? ", " : "");
        type_print(out, function->parameters[i]);
    }
    if (function->is_variadic)
        buffer_string(out, function->parameter_count ? ", ..." : "...");
    else if (function->has_prototype && !function->parameter_count)
        buffer_string(out, "void");
    buffer_string(out, function->is_microsoft ? ") __attribute__((ms_abi))" : ")");
    buffer_string(out, function->is_untracked ? " __attribute__((nocf_check))" : "");
}

void type_print(Buffer *out, const Type *type) {
    print_before(out, type);
    for (; has_suffix(type) || is_spelled_with_star(type); type = type->base) {
        if (type->kind == TYPE_POINTER)
            buffer_string(out, has_suffix(type->base) ? ")" : "");
        else if (type->kind == TYPE_FUNCTION)
            print_parameters(out, type);
        else if (!type->is_complete || type->length == TYPE_VARIABLE_LENGTH)
            buffer_string(out, type->is_complete ? "[*]" : "[]");
        else
            buffer_printf(out, "[%ju]", type->length);
    }
}
