/* Which names are keywords. That depends on the edition of C, and on whether it is GNU's. */
#include "c.tab.h"

enum { ALWAYS = 1989, NEVER = 9999 };

typedef struct Keyword {
    char text[29];
    uint8_t terminal;
    uint16_t since, since_in_gnu;
} Keyword;

#define RESERVED(text, terminal) \
    { text, TERMINAL_##terminal, ALWAYS, ALWAYS }
#define SINCE(year, text, terminal) \
    { text, TERMINAL_##terminal, year, year }
#define GNU_OR_SINCE(year, text, terminal) \
    { text, TERMINAL_##terminal, year, ALWAYS }

/* GNU C has two more spellings for some keywords, which every dialect accepts. */
#define UNDERSCORED(text, terminal) \
    RESERVED("__" text, terminal), RESERVED("__" text "__", terminal)

// clang-format off
static const Keyword keywords[] = {
    RESERVED("auto", AUTO), RESERVED("break", BREAK), RESERVED("case", CASE),
    RESERVED("char", CHAR), RESERVED("const", CONST), RESERVED("continue", CONTINUE),
    RESERVED("default", DEFAULT), RESERVED("do", DO), RESERVED("double", DOUBLE),
    RESERVED("else", ELSE), RESERVED("enum", ENUM), RESERVED("extern", EXTERN),
    RESERVED("float", FLOAT), RESERVED("for", FOR), RESERVED("goto", GOTO), RESERVED("if", IF),
    RESERVED("int", INT), RESERVED("long", LONG), RESERVED("register", REGISTER),
    RESERVED("return", RETURN), RESERVED("short", SHORT), RESERVED("signed", SIGNED),
    RESERVED("sizeof", SIZEOF), RESERVED("static", STATIC), RESERVED("struct", STRUCT),
    RESERVED("switch", SWITCH), RESERVED("typedef", TYPEDEF), RESERVED("union", UNION),
    RESERVED("unsigned", UNSIGNED), RESERVED("void", VOID), RESERVED("volatile", VOLATILE),
    RESERVED("while", WHILE),

    /* Later editions took names that programs could not have used, */
    RESERVED("_Alignas", ALIGNAS), RESERVED("_Alignof", ALIGNOF), RESERVED("_Atomic", ATOMIC),
    RESERVED("_BitInt", BIT_INT), RESERVED("_Bool", BOOL), RESERVED("_Complex", COMPLEX),
    RESERVED("_Decimal32", OTHER_FLOAT), RESERVED("_Decimal64", OTHER_FLOAT),
    RESERVED("_Decimal128", OTHER_FLOAT), RESERVED("_Imaginary", OTHER_FLOAT),
    RESERVED("_Generic", GENERIC), RESERVED("_Noreturn", NORETURN),
    RESERVED("_Static_assert", STATIC_ASSERT), RESERVED("_Thread_local", THREAD_LOCAL),
    RESERVED("_Float16", FLOAT_N), RESERVED("__func__", FUNCTION_NAME),

    /* and some that they could. */
    GNU_OR_SINCE(1999, "inline", INLINE), SINCE(1999, "restrict", RESTRICT),
    SINCE(2023, "alignas", ALIGNAS), SINCE(2023, "alignof", ALIGNOF), SINCE(2023, "bool", BOOL),
    SINCE(2023, "constexpr", CONSTEXPR), SINCE(2023, "false", FALSE),
    SINCE(2023, "nullptr", NULLPTR), SINCE(2023, "static_assert", STATIC_ASSERT),
    SINCE(2023, "thread_local", THREAD_LOCAL), SINCE(2023, "true", TRUE),
    GNU_OR_SINCE(2023, "typeof", TYPEOF), SINCE(2023, "typeof_unqual", TYPEOF_UNQUAL),

    /* GNU C. */
    GNU_OR_SINCE(NEVER, "asm", ASM), UNDERSCORED("alignof", ALIGNOF), UNDERSCORED("asm", ASM),
    UNDERSCORED("attribute", ATTRIBUTE), UNDERSCORED("complex", COMPLEX),
    UNDERSCORED("const", CONST), UNDERSCORED("imag", IMAG), UNDERSCORED("inline", INLINE),
    UNDERSCORED("int128", INT128), UNDERSCORED("real", REAL), UNDERSCORED("restrict", RESTRICT),
    UNDERSCORED("signed", SIGNED), UNDERSCORED("typeof", TYPEOF),
    UNDERSCORED("typeof_unqual", TYPEOF_UNQUAL), UNDERSCORED("volatile", VOLATILE),
    RESERVED("__auto_type", AUTO_TYPE), RESERVED("__extension__", EXTENSION),
    RESERVED("__float128", FLOAT_N), RESERVED("__label__", LABEL),
    RESERVED("__thread", THREAD_LOCAL), RESERVED("__FUNCTION__", FUNCTION_NAME),
    RESERVED("__PRETTY_FUNCTION__", FUNCTION_NAME), RESERVED("__builtin_offsetof", OFFSETOF),
    RESERVED("__builtin_types_compatible_p", TYPES_COMPATIBLE),
    RESERVED("__builtin_has_attribute", HAS_ATTRIBUTE),
    RESERVED("__builtin_va_arg", VA_ARG), RESERVED("__builtin_convertvector", CONVERT_VECTOR), RESERVED("__seg_fs", SEG_FS), RESERVED("__seg_gs", SEG_GS),
};
// clang-format on

void grammar_mark_keywords(NameTable *names, const Language *language) {
    static const char floating[][10] = {"_Float32", "_Float64", "_Float128", "_Float32x",
                                        "_Float64x"};
    for (size_t i = 0; language->has_float_keywords && i < COUNT_OF(floating); i++)
        name_intern_string(names, floating[i])->keyword = TERMINAL_FLOAT_N;
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++)
        if (language->year >= (language->gnu ? keyword->since_in_gnu : keyword->since))
            name_intern_string(names, keyword->text)->keyword = keyword->terminal;
}

bool keywords_make(int terminal) {
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++)
        if (keyword->terminal == terminal)
            return true;
    return false;
}

void keywords_consider(Guess *guess) {
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++)
        if (keyword->since_in_gnu == ALWAYS)
            diag_consider(guess, keyword->text);
}

/* Only those that can start the underlying type of an enum matter. */
bool keywords_start_type(const Name *name) {
    switch (name->keyword) {
    case TERMINAL_BOOL:
    case TERMINAL_CHAR:
    case TERMINAL_SHORT:
    case TERMINAL_INT:
    case TERMINAL_LONG:
    case TERMINAL_INT128:
    case TERMINAL_BIT_INT:
    case TERMINAL_SIGNED:
    case TERMINAL_UNSIGNED:
    case TERMINAL_FLOAT:
    case TERMINAL_DOUBLE:
    case TERMINAL_CONST:
    case TERMINAL_VOLATILE:
    case TERMINAL_TYPEOF:
    case TERMINAL_TYPEOF_UNQUAL: return true;
    default: return name->is_typedef;
    }
}
