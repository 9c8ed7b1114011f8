/* The functions of the C library that lrcc knows by name.
 *
 * `__builtin_memcpy` needs no declaration, and is a call of memcpy. A call of plain `memcpy` with
 * no declaration is a mistake, but old programs make it, so it gets the right type too.
 *
 * A signature is the result, then the parameters, one letter each:
 *
 *   v void     b bool       h unsigned short   i int     u unsigned    l long    z unsigned long
 *   q long long    Q unsigned long long        d double  e long double   O unsigned __int128
 *   p void *   P const void *   s char *   S const char *   I int *   a va_list   . and more
 *   r the real type that the name's suffix gives   R a pointer to that   c its complex type
 */
#include "check/attribute/attribute.h"
#include "check/builtin/builtin.h"
#include "check/intrinsic/intrinsic.h"

typedef struct Function {
    char name[18];
    char signature[9];
} Function;

// clang-format off
static const Function functions[] = {
    {"_Exit", "vi"}, {"_exit", "vi"}, {"abort", "v"}, {"exit", "vi"}, {"abs", "ii"}, {"labs", "ll"},
    {"llabs", "qq"}, {"imaxabs", "ll"}, {"alloca", "pz"}, {"malloc", "pz"}, {"calloc", "pzz"},
    {"realloc", "ppz"}, {"aligned_alloc", "pzz"}, {"free", "vp"}, {"__clear_cache", "vpp"},
    {"posix_memalign", "ipzz"}, {"fork", "i"}, {"strftime", "zszSP"},

    {"feclearexcept", "ii"}, {"feraiseexcept", "ii"}, {"fetestexcept", "ii"}, {"fegetround", "i"},
    {"fesetround", "ii"},

    {"memchr", "pPiz"}, {"memcmp", "iPPz"}, {"memcpy", "ppPz"}, {"memmove", "ppPz"},
    {"mempcpy", "ppPz"}, {"memset", "ppiz"}, {"bcmp", "iPPz"}, {"bcopy", "vPpz"}, {"bzero", "vpz"},
    {"index", "sSi"}, {"rindex", "sSi"}, {"stpcpy", "ssS"}, {"stpncpy", "ssSz"},
    {"strcasecmp", "iSS"}, {"strcat", "ssS"}, {"strchr", "sSi"}, {"strcmp", "iSS"},
    {"strcpy", "ssS"}, {"strcspn", "zSS"}, {"strdup", "sS"}, {"strlen", "zS"},
    {"strncasecmp", "iSSz"}, {"strncat", "ssSz"}, {"strncmp", "iSSz"}, {"strncpy", "ssSz"},
    {"strndup", "sSz"}, {"strnlen", "zSz"}, {"strpbrk", "sSS"}, {"strrchr", "sSi"},
    {"strspn", "zSS"}, {"strstr", "sSS"},

    {"isalnum", "ii"}, {"isalpha", "ii"}, {"isascii", "ii"}, {"isblank", "ii"}, {"iscntrl", "ii"},
    {"isdigit", "ii"}, {"isgraph", "ii"}, {"islower", "ii"}, {"isprint", "ii"}, {"ispunct", "ii"},
    {"isspace", "ii"}, {"isupper", "ii"}, {"isxdigit", "ii"}, {"toascii", "ii"}, {"tolower", "ii"},
    {"toupper", "ii"},

    {"printf", "iS."}, {"fprintf", "ipS."}, {"sprintf", "isS."}, {"snprintf", "iszS."},
    {"vprintf", "iSa"}, {"vfprintf", "ipSa"}, {"vsprintf", "isSa"}, {"vsnprintf", "iszSa"},
    {"scanf", "iS."}, {"fscanf", "ipS."}, {"sscanf", "iSS."}, {"vscanf", "iSa"},
    {"vfscanf", "ipSa"}, {"vsscanf", "iSSa"}, {"putchar", "ii"}, {"puts", "iS"}, {"putc", "iip"},
    {"fputc", "iip"}, {"fputs", "iSp"}, {"fwrite", "zPzzp"},
    {"putchar_unlocked", "ii"}, {"putc_unlocked", "iip"}, {"fputc_unlocked", "iip"},
    {"fputs_unlocked", "iSp"}, {"fwrite_unlocked", "zPzzp"},

    /* What _FORTIFY_SOURCE calls. */
    {"__memcpy_chk", "ppPzz"}, {"__memmove_chk", "ppPzz"}, {"__mempcpy_chk", "ppPzz"},
    {"__memset_chk", "ppizz"}, {"__stpcpy_chk", "ssSz"}, {"__stpncpy_chk", "ssSzz"},
    {"__strcat_chk", "ssSz"}, {"__strcpy_chk", "ssSz"}, {"__strncat_chk", "ssSzz"},
    {"__strncpy_chk", "ssSzz"}, {"__printf_chk", "iiS."}, {"__fprintf_chk", "ipiS."},
    {"__sprintf_chk", "isizS."}, {"__snprintf_chk", "iszizS."}, {"__vprintf_chk", "iiSa"},
    {"__vfprintf_chk", "ipiSa"}, {"__vsprintf_chk", "isizSa"}, {"__vsnprintf_chk", "iszizSa"},
};
// clang-format on

/* Each of these also comes with the suffixes f, l, f32 and so on. */
// clang-format off
static const Function math_functions[] = {
    {"acos", "rr"}, {"acosh", "rr"}, {"asin", "rr"}, {"asinh", "rr"}, {"atan", "rr"},
    {"atan2", "rrr"}, {"atanh", "rr"}, {"cbrt", "rr"}, {"ceil", "rr"}, {"copysign", "rrr"},
    {"cos", "rr"}, {"cosh", "rr"}, {"erf", "rr"}, {"erfc", "rr"}, {"exp", "rr"}, {"exp10", "rr"},
    {"exp2", "rr"}, {"expm1", "rr"}, {"fabs", "rr"}, {"fdim", "rrr"}, {"floor", "rr"},
    {"fma", "rrrr"}, {"fmax", "rrr"}, {"fmin", "rrr"}, {"fmod", "rrr"}, {"frexp", "rrI"},
    {"hypot", "rrr"}, {"ilogb", "ir"}, {"ldexp", "rri"}, {"lgamma", "rr"}, {"llrint", "qr"},
    {"llround", "qr"}, {"log", "rr"}, {"log10", "rr"}, {"log1p", "rr"}, {"log2", "rr"},
    {"logb", "rr"}, {"lrint", "lr"}, {"lround", "lr"}, {"modf", "rrR"}, {"nearbyint", "rr"},
    {"nextafter", "rrr"}, {"nexttoward", "rre"}, {"pow", "rrr"}, {"remainder", "rrr"},
    {"remquo", "rrrI"}, {"rint", "rr"}, {"round", "rr"}, {"roundeven", "rr"}, {"scalbln", "rrl"},
    {"scalbn", "rri"}, {"sin", "rr"}, {"sincos", "vrRR"}, {"sinh", "rr"}, {"sqrt", "rr"},
    {"tan", "rr"}, {"tanh", "rr"}, {"tgamma", "rr"}, {"trunc", "rr"}, {"nan", "rS"},

    {"cabs", "rc"}, {"cacos", "cc"}, {"cacosh", "cc"}, {"carg", "rc"}, {"casin", "cc"},
    {"casinh", "cc"}, {"catan", "cc"}, {"catanh", "cc"}, {"ccos", "cc"}, {"ccosh", "cc"},
    {"cexp", "cc"}, {"cimag", "rc"}, {"clog", "cc"}, {"conj", "cc"}, {"cpow", "ccc"},
    {"cproj", "cc"}, {"creal", "rc"}, {"csin", "cc"}, {"csinh", "cc"}, {"csqrt", "cc"},
    {"ctan", "cc"}, {"ctanh", "cc"},
};
// clang-format on

TypeKind library_math_variant(const char *name, const char *stem) {
    size_t length = name[0] == stem[0] ? strlen(stem) : 0;
    if (!length || strncmp(name, stem, length) != 0)
        return TYPE_ERROR;
    const char *suffix = name + length;
    if (suffix[0] == 'f')
        return suffix[1] ? type_kind_of_float_size(suffix + 1, strlen(suffix + 1)) : TYPE_FLOAT;
    return !suffix[0] ? TYPE_DOUBLE : strcmp(suffix, "l") == 0 ? TYPE_LONG_DOUBLE : TYPE_ERROR;
}

static const char *find_signature(const char *name, TypeKind *real) {
    *real = TYPE_DOUBLE;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (functions[i].name[0] == name[0] && strcmp(functions[i].name, name) == 0)
            return functions[i].signature;
    for (size_t i = 0; i < COUNT_OF(math_functions); i++) {
        *real = library_math_variant(name, math_functions[i].name);
        if (*real != TYPE_ERROR)
            return math_functions[i].signature;
    }
    return NULL;
}

bool library_has(const char *name) {
    TypeKind real;
    return find_signature(name, &real);
}

static Type *letter_type(Checker *checker, char letter, TypeKind real) {
    static const char letters[] = "vbhiulzqQde";
    static const TypeKind kinds[] = {TYPE_VOID,          TYPE_BOOL,         TYPE_UNSIGNED_SHORT,
                                     TYPE_INT,           TYPE_UNSIGNED_INT, TYPE_LONG,
                                     TYPE_UNSIGNED_LONG, TYPE_LONG_LONG,    TYPE_UNSIGNED_LONG_LONG,
                                     TYPE_DOUBLE,        TYPE_LONG_DOUBLE};
    Types *types = &checker->types;
    switch (letter) {
    case 'p':
    case 's':
    case 'P':
    case 'S': {
        Type *target = basic(checker, letter == 'p' || letter == 'P' ? TYPE_VOID : TYPE_CHAR);
        return type_pointer(types, type_qualified(types, target, letter < 'a' ? TYPE_CONST : 0));
    }
    case 'I': return type_pointer(types, basic(checker, TYPE_INT));
    case 'O': return basic(checker, TYPE_UNSIGNED_INT128);
    case 'a':
        return types->va_list_type->kind == TYPE_ARRAY ? type_pointer(types, types->va_list_struct)
                                                       : types->va_list_struct;
    case 'r': return basic(checker, real);
    case 'R': return type_pointer(types, basic(checker, real));
    case 'c': return type_complex(types, basic(checker, real));
    default: return basic(checker, kinds[strchr(letters, letter) - letters]);
    }
}

Type *library_signature_type(Checker *checker, const char *signature, TypeKind real) {
    Type *function = type_function(&checker->types, letter_type(checker, *signature++, real));
    function->has_prototype = true;
    function->is_variadic = strchr(signature, '.');
    function->parameter_count = strcspn(signature, ".");
    function->parameters = ARENA_ARRAY(&checker->types.arena, Type *, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        function->parameters[i] = letter_type(checker, signature[i], real);
    return function;
}

static Type *library_type(Checker *checker, const char *name) {
    TypeKind real;
    const char *signature = find_signature(name, &real);
    return signature ? library_signature_type(checker, signature, real) : NULL;
}

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && (name[0] != (*names)[0] || strcmp(name, *names) != 0))
        names++;
    return *names;
}

bool library_never_returns(const char *name) {
    static const char *const never_return[] = {"abort", "exit", "_exit", "_Exit", NULL};
    return is_one_of(name, never_return);
}

/* `__builtin_powi` and its kin are no library's, but libgcc has them under other names. */
bool library_is_power(const char *plain_name) {
    TypeKind real = library_math_variant(plain_name, "powi");
    return real == TYPE_FLOAT || real == TYPE_DOUBLE || real == TYPE_LONG_DOUBLE;
}

void library_declare_implicitly(Checker *checker, Symbol *symbol, Location location) {
    if (intrinsic_declare(checker, symbol, location))
        return;
    const char *name = symbol->name->text, *plain = builtin_plain_name(name);
    Attributes attributes = {.flags = library_never_returns(plain) ? ATTRIBUTE_NORETURN : 0};
    symbol->type = library_type(checker, plain);
    if (plain != name && library_is_power(plain)) {
        symbol->type = library_signature_type(checker, "rri", library_math_variant(plain, "powi"));
        attributes.asm_label =
            name_intern_string(checker->names, arena_printf(&checker->ast->arena, "__powi%s2",
                                                            type_format(symbol->type->base)->mode));
    } else if (plain != name && !symbol->type) {
        REPORT(checker, location, UNKNOWN_BUILTIN, name);
        symbol->type = basic(checker, TYPE_ERROR);
    } else if (plain != name) {
        attributes.asm_label = name_intern_string(checker->names, plain);
        attributes.flags |= ATTRIBUTE_SPELLED_BUILTIN;
    } else if (checker->language->year >= 1999) {
        /* The user cannot mend a system header, and a library function's type is known. */
        bool is_allowed = (symbol->type && diag_in_system_header(checker->diag, location)) ||
                          checker->language->permissive ||
                          diag_is_relaxed(checker->diag, DIAG_IMPLICIT_FUNCTION);
        hint_undeclared_function(checker,
                                 is_allowed ? DIAG_IMPLICIT_FUNCTION : DIAG_UNDECLARED_FUNCTION,
                                 symbol->name, location);
    }
    if (!symbol->type)
        symbol->type = type_function(&checker->types, basic(checker, TYPE_INT));
    attribute_merge(checker, symbol, &attributes, location);
}

/* FILE is whatever the program says, so any two pointers count as alike. */
static bool is_passed_alike(const Type *a, const Type *b) {
    return a->kind == TYPE_POINTER ? b->kind == TYPE_POINTER : type_compatible(a, b);
}

static bool is_called_alike(const Type *declared, const Type *known) {
    if (!declared->has_prototype || declared->parameter_count != known->parameter_count ||
        declared->is_variadic != known->is_variadic || declared->is_microsoft)
        return false;
    for (uint32_t i = 0; i < known->parameter_count; i++)
        if (!is_passed_alike(declared->parameters[i], known->parameters[i]))
            return false;
    return is_passed_alike(declared->base, known->base);
}

/* As the attribute alloc_size would. */
static void note_allocator(Checker *checker, Symbol *symbol, const char *name) {
    static const struct {
        char name[16];
        uint8_t size, count;
    } allocators[] = {
        {"malloc", 1, 0}, {"calloc", 1, 2}, {"realloc", 2, 0}, {"aligned_alloc", 2, 0}};
    for (size_t i = 0; i < COUNT_OF(allocators); i++)
        if (strcmp(name, allocators[i].name) == 0)
            attribute_merge(
                checker, symbol,
                &(Attributes){.size_arguments = {allocators[i].size, allocators[i].count}},
                symbol->location);
}

/* Only <math.h> has functions from floating numbers alone. lgamma also sets `signgam`. */
static bool is_math(const Type *known, const char *name) {
    if (!known->parameter_count ||
        known->parameters[known->parameter_count - 1]->kind == TYPE_POINTER)
        return false;
    const Type *first = known->parameters[0];
    return (type_is_floating(first) || first->kind == TYPE_COMPLEX) &&
           library_math_variant(name, "lgamma") == TYPE_ERROR;
}

void library_note_first_use(Checker *checker, Symbol *symbol) {
    static const char *const return_twice[] = {"setjmp",     "sigsetjmp", "vfork",
                                               "getcontext", "savectx",   NULL};
    if (symbol->linkage != LINKAGE_EXTERNAL || symbol->type->kind != TYPE_FUNCTION)
        return;
    const char *name = check_link_name(symbol)->text;
    if (name[0] == '_')
        intrinsic_recognize(checker, symbol);
    if (is_one_of(name + strspn(name, "_"), return_twice))
        attribute_merge(checker, symbol, &(Attributes){.flags = ATTRIBUTE_RETURNS_TWICE},
                        symbol->location);
    bool may_be_known = (symbol->attributes->flags & ATTRIBUTE_SPELLED_BUILTIN) ||
                        language_has_builtin(checker->language, name);
    Type *known = may_be_known ? library_type(checker, name) : NULL;
    /* Old programs declare `char *alloca();`, and there is no such function to link with. */
    if (known && !symbol->type->has_prototype && symbol->type->base->kind == TYPE_POINTER &&
        strcmp(name, "alloca") == 0)
        symbol->is_library = true;
    else
        symbol->is_library = known && is_called_alike(symbol->type, known);
    if (!symbol->is_library)
        return;
    note_allocator(checker, symbol, name);
    symbol->is_math = is_math(known, name);
}
