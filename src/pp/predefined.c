/* The macros that are defined before any file is read (C17 6.10.8).
 *
 * They are written as a system header would have them, so each costs only its name until it is
 * used. The values follow from the System V x86-64 ABI and from IEEE 754.
 */
#include "private.h"

// clang-format off
#define DEFINE(name, value) "#define " name " " value "\n"

/* lrcc says it is GNU C 4.8.5. With no __GNUC__, glibc would define __attribute__ away, and some of
 * its structures would change size. From 4.9 on, packages expect vector intrinsics.
 */
static const char compiler[] =
    DEFINE("__lrcc__", "1")
    DEFINE("__lrcc_version__", "\"" LRCC_VERSION "\"")
    DEFINE("__VERSION__", "\"lrcc " LRCC_VERSION "\"")
    DEFINE("__GNUC__", "4") DEFINE("__GNUC_MINOR__", "8") DEFINE("__GNUC_PATCHLEVEL__", "5");

static const char target[] =
    DEFINE("__x86_64__", "1") DEFINE("__x86_64", "1") DEFINE("__amd64__", "1") DEFINE("__amd64", "1")
    DEFINE("__linux__", "1") DEFINE("__linux", "1") DEFINE("__gnu_linux__", "1")
    DEFINE("__unix__", "1") DEFINE("__unix", "1") DEFINE("__ELF__", "1")
    DEFINE("__LP64__", "1") DEFINE("_LP64", "1") DEFINE("__code_model_small__", "1")
    DEFINE("__USER_LABEL_PREFIX__", "") DEFINE("__REGISTER_PREFIX__", "")
    DEFINE("__ORDER_LITTLE_ENDIAN__", "1234") DEFINE("__ORDER_BIG_ENDIAN__", "4321")
    DEFINE("__ORDER_PDP_ENDIAN__", "3412")
    DEFINE("__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__")
    DEFINE("__FLOAT_WORD_ORDER__", "__ORDER_LITTLE_ENDIAN__")
    DEFINE("__STDC_EMBED_NOT_FOUND__", "0") DEFINE("__STDC_EMBED_FOUND__", "1")
    DEFINE("__STDC_EMBED_EMPTY__", "2") DEFINE("__BITINT_MAXWIDTH__", "128")
    DEFINE("__CHAR_BIT__", "8") DEFINE("__BIGGEST_ALIGNMENT__", "16");

#define SIZE(type, bytes) DEFINE("__SIZEOF_" type "__", bytes)

static const char sizes[] =
    SIZE("SHORT", "2") SIZE("INT", "4") SIZE("LONG", "8") SIZE("LONG_LONG", "8")
    SIZE("INT128", "16") SIZE("POINTER", "8") SIZE("FLOAT", "4") SIZE("DOUBLE", "8")
    SIZE("LONG_DOUBLE", "16") SIZE("FLOAT80", "16") SIZE("FLOAT128", "16") SIZE("SIZE_T", "8")
    SIZE("PTRDIFF_T", "8") SIZE("WCHAR_T", "4") SIZE("WINT_T", "4");

#define INTEGER(name, type, greatest) \
    DEFINE("__" name "_TYPE__", type) DEFINE("__" name "_MAX__", greatest)
#define PAIR_8(name) INTEGER(name, "signed char", "0x7f") INTEGER("U" name, "unsigned char", "0xff")
#define PAIR_16(name) \
    INTEGER(name, "short int", "0x7fff") INTEGER("U" name, "short unsigned int", "0xffff")
#define PAIR_32(name) \
    INTEGER(name, "int", "0x7fffffff") INTEGER("U" name, "unsigned int", "0xffffffffU")
#define SIGNED_64(name) INTEGER(name, "long int", "0x7fffffffffffffffL")
#define UNSIGNED_64(name) INTEGER(name, "long unsigned int", "0xffffffffffffffffUL")
#define PAIR_64(name) SIGNED_64(name) UNSIGNED_64("U" name)
#define CONSTANT(name, form) DEFINE("__" name "_C(c)", form)

static const char exact_integers[] =
    PAIR_8("INT8") PAIR_16("INT16") PAIR_32("INT32") PAIR_64("INT64")
    PAIR_8("INT_LEAST8") PAIR_16("INT_LEAST16") PAIR_32("INT_LEAST32") PAIR_64("INT_LEAST64")
    PAIR_8("INT_FAST8") PAIR_64("INT_FAST16") PAIR_64("INT_FAST32") PAIR_64("INT_FAST64")
    CONSTANT("INT8", "c") CONSTANT("INT16", "c") CONSTANT("INT32", "c") CONSTANT("INT64", "c ## L")
    CONSTANT("UINT8", "c") CONSTANT("UINT16", "c") CONSTANT("UINT32", "c ## U")
    CONSTANT("UINT64", "c ## UL") CONSTANT("INTMAX", "c ## L") CONSTANT("UINTMAX", "c ## UL");

static const char other_integers[] =
    DEFINE("__SCHAR_MAX__", "0x7f") DEFINE("__SHRT_MAX__", "0x7fff")
    DEFINE("__INT_MAX__", "0x7fffffff") DEFINE("__LONG_MAX__", "0x7fffffffffffffffL")
    DEFINE("__LONG_LONG_MAX__", "0x7fffffffffffffffLL")
    DEFINE("__SCHAR_WIDTH__", "8") DEFINE("__SHRT_WIDTH__", "16") DEFINE("__INT_WIDTH__", "32")
    DEFINE("__LONG_WIDTH__", "64") DEFINE("__LONG_LONG_WIDTH__", "64")
    DEFINE("__SIZE_WIDTH__", "64") DEFINE("__PTRDIFF_WIDTH__", "64")
    DEFINE("__INTPTR_WIDTH__", "64") DEFINE("__INTMAX_WIDTH__", "64")
    PAIR_64("INTPTR") PAIR_64("INTMAX") SIGNED_64("PTRDIFF") UNSIGNED_64("SIZE")
    INTEGER("WCHAR", "int", "0x7fffffff") DEFINE("__WCHAR_MIN__", "(-__WCHAR_MAX__ - 1)")
    INTEGER("WINT", "unsigned int", "0xffffffffU") DEFINE("__WINT_MIN__", "0U")
    INTEGER("SIG_ATOMIC", "int", "0x7fffffff")
    DEFINE("__SIG_ATOMIC_MIN__", "(-__SIG_ATOMIC_MAX__ - 1)")
    DEFINE("__CHAR16_TYPE__", "short unsigned int") DEFINE("__CHAR32_TYPE__", "unsigned int");

#define DIGITS(type, binary, decimal, round_trip)                                        \
    DEFINE("__" type "_MANT_DIG__", binary) DEFINE("__" type "_DIG__", decimal)          \
    DEFINE("__" type "_DECIMAL_DIG__", round_trip) DEFINE("__" type "_HAS_DENORM__", "1") \
    DEFINE("__" type "_HAS_INFINITY__", "1") DEFINE("__" type "_HAS_QUIET_NAN__", "1")
#define EXPONENTS(type, least, greatest, least_10, greatest_10)                               \
    DEFINE("__" type "_MIN_EXP__", "(" least ")") DEFINE("__" type "_MAX_EXP__", greatest)    \
    DEFINE("__" type "_MIN_10_EXP__", "(" least_10 ")") DEFINE("__" type "_MAX_10_EXP__", greatest_10)
#define VALUES(type, greatest, least, epsilon, least_subnormal)            \
    DEFINE("__" type "_MAX__", greatest) DEFINE("__" type "_MIN__", least) \
    DEFINE("__" type "_EPSILON__", epsilon) DEFINE("__" type "_DENORM_MIN__", least_subnormal)

static const char floating[] =
    DEFINE("__FLT_RADIX__", "2") DEFINE("__FLT_EVAL_METHOD__", "0") DEFINE("__DECIMAL_DIG__", "21")
    DEFINE("__FINITE_MATH_ONLY__", "0")
    DIGITS("FLT", "24", "6", "9") EXPONENTS("FLT", "-125", "128", "-37", "38")
    VALUES("FLT", "3.40282346638528859812e+38F", "1.17549435082228750797e-38F",
           "1.1920928955078125e-7F", "1.40129846432481707092e-45F")
    DIGITS("DBL", "53", "15", "17") EXPONENTS("DBL", "-1021", "1024", "-307", "308")
    VALUES("DBL", "1.79769313486231570815e+308", "2.22507385850720138309e-308",
           "2.22044604925031308085e-16", "4.94065645841246544177e-324")
    DIGITS("LDBL", "64", "18", "21") EXPONENTS("LDBL", "-16381", "16384", "-4931", "4932")
    VALUES("LDBL", "1.18973149535723176502e+4932L", "3.36210314311209350626e-4932L",
           "1.08420217248550443401e-19L", "3.64519953188247460253e-4951L");

#define LOCK_FREE(type) DEFINE("__GCC_ATOMIC_" type "_LOCK_FREE", "2")
#define HAS_SWAP(bytes) DEFINE("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_" bytes, "1")

static const char atomics[] =
    DEFINE("__ATOMIC_RELAXED", "0") DEFINE("__ATOMIC_CONSUME", "1") DEFINE("__ATOMIC_ACQUIRE", "2")
    DEFINE("__ATOMIC_RELEASE", "3") DEFINE("__ATOMIC_ACQ_REL", "4") DEFINE("__ATOMIC_SEQ_CST", "5")
    LOCK_FREE("BOOL") LOCK_FREE("CHAR") LOCK_FREE("CHAR16_T") LOCK_FREE("CHAR32_T")
    LOCK_FREE("WCHAR_T") LOCK_FREE("SHORT") LOCK_FREE("INT") LOCK_FREE("LONG") LOCK_FREE("LLONG")
    LOCK_FREE("POINTER") DEFINE("__GCC_ATOMIC_TEST_AND_SET_TRUEVAL", "1")
    HAS_SWAP("1") HAS_SWAP("2") HAS_SWAP("4") HAS_SWAP("8");
// clang-format on

static const char *version_macro(int year) {
    switch (year) {
    case 1989: return "";
    case 1994: return DEFINE("__STDC_VERSION__", "199409L");
    case 1999: return DEFINE("__STDC_VERSION__", "199901L");
    case 2011: return DEFINE("__STDC_VERSION__", "201112L");
    case 2017: return DEFINE("__STDC_VERSION__", "201710L");
    default: return DEFINE("__STDC_VERSION__", "202311L");
    }
}

void pp_write_predefined(const Preprocessor *pp, Buffer *out) {
    const Language *language = pp->lexicon.language;
    bool has_unicode = language->year >= (language->gnu ? 1999 : 2011);
    bool has_gnu_inline = language->gnu89_inline || language->year < 1999;
    buffer_string(out, DEFINE("__STDC__", "1") DEFINE("__STDC_HOSTED__", "1"));
    buffer_string(out, pp->input_kind == PP_ASSEMBLER ? DEFINE("__ASSEMBLER__", "1")
                                                      : version_macro(language->year));
    if (has_unicode)
        buffer_string(out, DEFINE("__STDC_UTF_16__", "1") DEFINE("__STDC_UTF_32__", "1"));
    if (language->only_standard_macros)
        return;
    const char *const groups[] = {
        compiler,
        target,
        sizes,
        exact_integers,
        other_integers,
        floating,
        atomics,
        language->gnu ? DEFINE("linux", "1") DEFINE("unix", "1") : DEFINE("__STRICT_ANSI__", "1"),
        has_gnu_inline ? DEFINE("__GNUC_GNU_INLINE__", "1") : DEFINE("__GNUC_STDC_INLINE__", "1"),
        language->unsigned_char ? DEFINE("__CHAR_UNSIGNED__", "1") : "",
    };
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        buffer_string(out, groups[i]);
}
