/* -Wformat: compares the arguments of printf, scanf and their kin with the format (C17 7.21.6).
 *
 * As in gcc, the sign of an integer is not compared, but `long` and `long long` are told apart.
 */
#include "check/constant/constant.h"
#include "check/warn/buffer/buffer.h"

/* The C library's headers leave these to the compiler. Arguments follow the format. */
static const struct {
    char name[16];
    FormatAttribute format;
} library[] = {{"printf", {false, 1, 2}},        {"fprintf", {false, 2, 3}},
               {"sprintf", {false, 2, 3}},       {"snprintf", {false, 3, 4}},
               {"__printf_chk", {false, 2, 3}},  {"__fprintf_chk", {false, 3, 4}},
               {"__sprintf_chk", {false, 4, 5}}, {"__snprintf_chk", {false, 5, 6}},
               {"scanf", {true, 1, 2}},          {"fscanf", {true, 2, 3}},
               {"sscanf", {true, 2, 3}}};

static FormatAttribute format_of(Checker *checker, const Symbol *function) {
    if (function->attributes->format.position)
        return function->attributes->format;
    const char *name = warn_library_name(checker, function);
    for (size_t i = 0; i < COUNT_OF(library); i++)
        if (name[0] == library[i].name[0] && strcmp(name, library[i].name) == 0)
            return library[i].format;
    return (FormatAttribute){0};
}

typedef struct Reader {
    Checker *checker;
    const AstExpr *call, *resolved;
    Location location;      /* of the format */
    const char *start, *at; /* the conversion being read, from its '%' */
    uint32_t next;          /* the index of the next argument */
    bool is_scanf;
    Output *output; /* of what has been read of a printf format, or NULL if that is not wanted */
} Reader;

static bool accept(Reader *reader, const char *text) {
    size_t length = strlen(text);
    bool is_there = strncmp(reader->at, text, length) == 0;
    reader->at += is_there ? length : 0;
    return is_there;
}

static const char *conversion_text(const Reader *reader) {
    return arena_string(&reader->checker->ast->arena, reader->start,
                        (size_t)(reader->at - reader->start));
}

/* ---- Arguments ---- */

static bool suits(const Type *type, const Type *wanted) {
    if (wanted->kind == TYPE_POINTER)
        return type->kind == TYPE_POINTER &&
               (wanted->base->kind == TYPE_VOID || suits(type->base, wanted->base));
    if (type_is_integer(type) && type_is_integer(wanted))
        return wanted->size == 1 ? type->size == 1 : type->kind / 2 == wanted->kind / 2;
    return type->kind == wanted->kind;
}

/* The conversion that prints a type, or that reads into it. NULL if there is no plain one. */
static const char *conversion_for(const Type *type, bool is_scanf) {
    static const char *const texts[] = {
        [TYPE_INT] = "%d",         [TYPE_UNSIGNED_INT] = "%u",
        [TYPE_LONG] = "%ld",       [TYPE_UNSIGNED_LONG] = "%lu",
        [TYPE_LONG_LONG] = "%lld", [TYPE_UNSIGNED_LONG_LONG] = "%llu",
        [TYPE_FLOAT] = "%f",       [TYPE_DOUBLE] = "%f",
        [TYPE_LONG_DOUBLE] = "%Lf"};
    if (!is_scanf && type->kind == TYPE_POINTER)
        return type->base->kind == TYPE_CHAR ? "%s" : "%p";
    if (is_scanf && type->kind != TYPE_POINTER)
        return NULL;
    type = is_scanf ? type->base : type;
    if (is_scanf && type->kind == TYPE_DOUBLE)
        return "%lf";
    return type->kind < COUNT_OF(texts) ? texts[type->kind] : NULL;
}

static void advise(const Reader *reader, const AstExpr *argument, const Type *wanted) {
    const char *conversion = conversion_for(argument->type, reader->is_scanf);
    if (reader->is_scanf)
        hint_conversion(reader->checker, argument->kind == EXPR_CONVERT ? argument->left : argument,
                        wanted);
    else
        hint_underline(reader->checker, argument);
    if (conversion && reader->at[-1] != '*')
        diag_suggest(reader->checker->diag, NO_LOCATION, (Guess){"", conversion, 0});
}

/* Gives false if there is no argument left. */
static bool take_argument(Reader *reader, const Type *wanted) {
    Checker *checker = reader->checker;
    if (reader->next >= reader->call->arguments.count) {
        REPORT(checker, reader->location, FORMAT_LACKS_ARGUMENT, conversion_text(reader));
        return false;
    }
    const AstExpr *argument = reader->call->arguments.items[reader->next++];
    if (suits(argument->type, wanted) || convert_field_behind(argument) ||
        (argument->kind == EXPR_CONVERT && convert_field_behind(argument->left)))
        return true;
    advise(reader, argument, wanted);
    REPORT(checker, argument->location, FORMAT_MISMATCH, conversion_text(reader),
           check_type_text(checker, wanted), reader->next,
           check_type_text(checker, argument->type->unqualified));
    return true;
}

/* ---- Conversions ---- */

/* A length modifier, as the signed integer that it stands for. */
static TypeKind read_length(Reader *reader) {
    static const struct {
        char text[3];
        TypeKind kind;
    } lengths[] = {{"hh", TYPE_SIGNED_CHAR}, {"h", TYPE_SHORT},     {"ll", TYPE_LONG_LONG},
                   {"l", TYPE_LONG},         {"L", TYPE_LONG_LONG}, {"q", TYPE_LONG_LONG},
                   {"j", TYPE_LONG},         {"z", TYPE_LONG},      {"Z", TYPE_LONG},
                   {"t", TYPE_LONG}};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        if (*reader->at == *lengths[i].text && accept(reader, lengths[i].text))
            return lengths[i].kind;
    return TYPE_INT;
}

/* The type of what a conversion prints or stores, or NULL if there is no such conversion. For a
 * string it is the type of one character.
 */
static Type *converted_type(const Reader *reader, char letter, TypeKind length) {
    Checker *checker = reader->checker;
    if (strchr("din", letter))
        return basic(checker, length);
    if (strchr("ouxXbB", letter))
        return basic(checker, length + 1);
    if (strchr("aAeEfFgG", letter))
        return basic(checker, length == TYPE_LONG_LONG                 ? TYPE_LONG_DOUBLE
                              : reader->is_scanf && length == TYPE_INT ? TYPE_FLOAT
                                                                       : TYPE_DOUBLE);
    if (strchr(reader->is_scanf ? "csCS[" : "csCS", letter))
        return basic(checker, length == TYPE_LONG || letter == 'C' || letter == 'S'
                                  ? checker->types.wchar_type->kind
                                  : TYPE_CHAR);
    return letter == 'p' ? type_pointer(&checker->types, basic(checker, TYPE_VOID)) : NULL;
}

/* Reads the length and the letter. Gives 0, after saying so, if they are not valid. */
static char read_letter(Reader *reader, Type **type) {
    TypeKind length = read_length(reader);
    char letter = *reader->at;
    reader->at += letter != '\0';
    *type = letter ? converted_type(reader, letter, length) : NULL;
    if (*type)
        return letter;
    /* These start the lengths of types that lrcc lacks. */
    if (letter != 'H' && letter != 'D' && letter != 'w')
        REPORT(reader->checker, reader->location, FORMAT_UNKNOWN, conversion_text(reader));
    return 0;
}

/* A width or a precision. One that an argument gives is taken for 0. */
static bool read_amount(Reader *reader, uint64_t *amount) {
    size_t digits = strspn(reader->at, "0123456789");
    *amount = digits ? MIN(strtoull(reader->at, NULL, 10), INT32_MAX) : 0;
    reader->at += digits;
    return !accept(reader, "*") || take_argument(reader, basic(reader->checker, TYPE_INT));
}

/* A program's own `printf` may well take a null string. */
static bool is_of_library(const Reader *reader) {
    return *warn_library_name(reader->checker, warn_callee(reader->call));
}

/* This and the next give false if the rest of the format cannot be matched with the arguments. */
static bool read_printf_conversion(Reader *reader) {
    Types *types = &reader->checker->types;
    size_t flag_count = strspn(reader->at, "-+ #0'I");
    Conversion conversion = {.precision = UNKNOWN_SIZE,
                             .has_sign = strcspn(reader->at, "+ ") < flag_count,
                             .has_prefix = memchr(reader->at, '#', flag_count)};
    uint32_t first = reader->next;
    reader->at += flag_count;
    if (!read_amount(reader, &conversion.width) ||
        (accept(reader, ".") && !read_amount(reader, &conversion.precision)))
        return false;
    conversion.has_star = reader->next != first;
    if (accept(reader, "m")) {
        if (reader->output)
            reader->output->is_unbounded = true;
        return true;
    }
    Type *type;
    char letter = read_letter(reader, &type);
    if (!letter || !take_argument(reader, strchr("sSn", letter)   ? type_pointer(types, type)
                                          : type_is_integer(type) ? type_promoted(types, type)
                                                                  : type))
        return false;
    const AstExpr *argument = reader->resolved->arguments.items[reader->next - 1];
    if (letter == 's' && argument->type->kind == TYPE_POINTER &&
        warn_without_casts(argument)->kind == EXPR_INTEGER && bounds_is_null(argument) &&
        is_of_library(reader))
        REPORT(reader->checker, argument->location, FORMAT_PRINTS_NULL, conversion_text(reader));
    conversion.letter = letter;
    conversion.type = type;
    if (reader->output)
        output_add_conversion(reader->output, conversion, argument);
    return true;
}

static bool read_scanf_conversion(Reader *reader) {
    Types *types = &reader->checker->types;
    bool is_skipped = accept(reader, "*");
    reader->at += strspn(reader->at, "0123456789'I");
    /* Before C99 took the letter, GNU C's %as meant %ms. */
    if (*reader->at == 'a' && reader->at[1] && strchr("sS[", reader->at[1]))
        return false;
    bool allocates = accept(reader, "m");
    Type *type;
    char letter = read_letter(reader, &type);
    if (letter == '[') {
        accept(reader, "^");
        accept(reader, "]");
        reader->at += strcspn(reader->at, "]");
        accept(reader, "]");
    }
    if (!letter || is_skipped)
        return letter;
    return take_argument(reader, type_pointer(types, allocates ? type_pointer(types, type) : type));
}

static void count_text(const Reader *reader, uint64_t length) {
    if (reader->output)
        output_add_text(reader->output, length);
}

/* Gives false if it has had to stop. */
static bool read_format(Reader *reader) {
    while ((reader->start = strchr(reader->at, '%'))) {
        count_text(reader, (uint64_t)(reader->start - reader->at));
        reader->at = reader->start + 1;
        if (accept(reader, "%"))
            count_text(reader, 1);
        else if (!(reader->is_scanf ? read_scanf_conversion : read_printf_conversion)(reader))
            return false;
    }
    count_text(reader, strlen(reader->at) + 1);
    const AstExprs *arguments = &reader->call->arguments;
    if (reader->next < arguments->count)
        REPORT(reader->checker, arguments->items[reader->next]->location, FORMAT_EXTRA_ARGUMENT,
               reader->next + 1);
    return true;
}

/* ---- Calls ---- */

/* Whether a format is what some variable holds, which could be anything. */
static bool is_variable_text(const AstExpr *format) {
    const AstExpr *holder = format->kind == EXPR_ADDRESS ? format->left : format;
    return holder->is_lvalue && holder->kind != EXPR_STRING &&
           !(holder->type->qualifiers & TYPE_CONST) &&
           (holder == format || holder->type->kind == TYPE_ARRAY);
}

bool warn_of_format(Checker *checker, const AstExpr *call, const AstExpr *resolved,
                    const Symbol *function, Output *output) {
    FormatAttribute format = format_of(checker, function);
    uint32_t count = call->arguments.count;
    if (!format.position || format.position > count || format.first <= format.position)
        return false;
    const AstExpr *last = VECTOR_LAST(call->arguments);
    if (last->kind == EXPR_BUILTIN && last->op == BUILTIN_VA_PACK)
        return false;
    const AstExpr *text = call->arguments.items[format.position - 1];
    if (format.first > count && is_variable_text(text))
        REPORT(checker, text->location, FORMAT_NOT_LITERAL);
    else if (is_variable_text(text))
        REPORT(checker, text->location, FORMAT_UNCHECKED);
    /* POSIX's "%2$s" takes arguments in any order. */
    const char *bytes = warn_literal_at(text);
    if (!bytes || strchr(bytes, '$'))
        return false;
    return read_format(&(Reader){checker, call, resolved, text->location, bytes, bytes,
                                 format.first - 1U, format.is_scanf, output});
}
