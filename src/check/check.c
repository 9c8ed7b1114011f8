/* The checker's beginning and end: the built-in typedefs, and what waits for the end of the unit.
 */
#include "check/attribute/attribute.h"
#include "check/builtin/builtin.h"
#include "check/gnu/gnu.h"
#include "check/intrinsic/intrinsic.h"
#include "check/warn/warn.h"

static void predeclare(Checker *checker, Scopes *scopes, const char *name, Type *type) {
    Symbol *symbol = scope_predeclare_typedef(scopes, name_intern_string(checker->names, name));
    symbol->type = type;
    symbol->attributes = &no_attributes;
}

Checker *check_new(NameTable *names, Diagnostics *diag, const Language *language, Ast *ast,
                   Scopes *scopes) {
    /* All but the first two are for a program that may declare them itself, as glibc does. */
    static const struct {
        char name[12];
        TypeKind kind;
    } aliases[] = {{"__int128_t", TYPE_INT128}, {"__uint128_t", TYPE_UNSIGNED_INT128},
                   {"_Float32", TYPE_FLOAT},    {"_Float64", TYPE_DOUBLE},
                   {"_Float32x", TYPE_DOUBLE},  {"_Float64x", TYPE_LONG_DOUBLE},
                   {"_Float128", TYPE_FLOAT128}};
    Checker *checker = memory_zeroed(sizeof *checker);
    *checker =
        (Checker){.names = names, .diag = diag, .language = language, .ast = ast, .scopes = scopes};
    checker->has_const_strings = diag_is_on(diag, DIAG_STRING_MADE_WRITABLE);
    types_start(&checker->types, names, language);
    predeclare(checker, scopes, "__builtin_va_list", checker->types.va_list_type);
    checker->microsoft_va_list =
        type_variant(&checker->types, type_pointer(&checker->types, basic(checker, TYPE_CHAR)));
    predeclare(checker, scopes, "__builtin_ms_va_list", checker->microsoft_va_list);
    predeclare(checker, scopes, "__builtin_sysv_va_list", checker->types.va_list_type);
    for (size_t i = 0; i < (language->has_float_keywords ? 2 : COUNT_OF(aliases)); i++)
        predeclare(checker, scopes, aliases[i].name, basic(checker, aliases[i].kind));
    if (language->target->long_double_format == FLOAT_EXTENDED)
        predeclare(checker, scopes, "__float80", basic(checker, TYPE_LONG_DOUBLE));
    if (language->target->has_fp16) {
        Type *half = type_variant(&checker->types, basic(checker, TYPE_FLOAT16));
        half->unqualified = half;
        half->is_fp16 = true;
        predeclare(checker, scopes, "__fp16", half);
    }
    return checker;
}

void check_free(Checker *checker) {
    VECTOR_EACH (buffer, checker->large_buffers)
        free(*buffer);
    free(checker->large_buffers.items);
    free(checker->gotos.items);
    buffer_free(&checker->text);
    types_free(&checker->types);
    free(checker);
}

Types *check_types(Checker *checker) {
    return &checker->types;
}

void check_external(Checker *checker, AstStmt *external, PpPragmas pragmas) {
    checker->pragmas = pragmas;
    checker->wants_warnings = diag_wants_warnings(checker->diag) &&
                              !diag_in_system_header(checker->diag, external->location);
    checker->minds_iso_c = false;
    if (UNLIKELY(checker->wants_warnings))
        warn_start_external(checker);
    checker->has_suspect_call = false;
    checker->least_allocation = UINT64_MAX;
    /* After a fatal error the tree may be cut short, and nothing more would be printed. */
    if (!diag_has_stopped(checker->diag))
        check_statement(checker, external);
    if ((checker->wants_warnings || checker->has_suspect_call) &&
        !diag_has_true_error(checker->diag))
        warn_walk_external(checker, external);
}

/* C17 6.9.2p2: with no other definition, it is as if there were one with the initializer {0}. */
static void finish_tentative(Checker *checker, Symbol *symbol) {
    if (!symbol->type->is_complete)
        symbol->type = block_extern_whole_type(checker, symbol);
    Type *type = symbol->type;
    if (type->kind == TYPE_ARRAY && !type->is_complete) {
        REPORT(checker, symbol->location, ONE_ELEMENT_ASSUMED, symbol->name->text);
        symbol->type = type_array(&checker->types, type->base, 1);
    } else if (!type->is_complete) {
        REPORT(checker, symbol->location, INCOMPLETE_OBJECT, symbol->name->text,
               check_type_text(checker, type));
    }
}

Symbols check_finish(Checker *checker) {
    weak_finish(checker);
    warn_of_statics(checker);
    pedantic_finish(checker);
    Symbols defined = {checker->unfinished.items, 0, checker->unfinished.capacity};
    VECTOR_EACH (entry, checker->unfinished) {
        Symbol *symbol = *entry;
        if (symbol->is_tentative && !symbol->is_defined)
            finish_tentative(checker, symbol);
        if (symbol->attributes->alias || !symbol->is_defined)
            defined.items[defined.count++] = symbol;
    }
    return defined;
}

long check_has_feature(const Language *language, PpFeature kind, const char *name) {
    return kind == PP_BUILTIN ? builtin_exists(name) || intrinsic_is_builtin(language, name)
                              : attribute_exists(name, kind == PP_C_ATTRIBUTE);
}
