/* The LP64 data model, and the macros that describe it (C17 5.2.4.2, 7.20). */
#include "target/private.h"

// clang-format off
#define SIZE(type, bytes) DEFINE("__SIZEOF_" type "__", bytes)

static const char sizes[] =
    DEFINE("__LP64__", "1") DEFINE("_LP64", "1")
    SIZE("SHORT", "2") SIZE("INT", "4") SIZE("LONG", "8") SIZE("LONG_LONG", "8")
    SIZE("INT128", "16") SIZE("POINTER", "8") SIZE("FLOAT", "4") SIZE("DOUBLE", "8")
    SIZE("LONG_DOUBLE", "16") SIZE("SIZE_T", "8")
    SIZE("PTRDIFF_T", "8") SIZE("WINT_T", "4");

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
    INTEGER("WINT", "unsigned int", "0xffffffffU") DEFINE("__WINT_MIN__", "0U")
    INTEGER("SIG_ATOMIC", "int", "0x7fffffff")
    DEFINE("__SIG_ATOMIC_MIN__", "(-__SIG_ATOMIC_MAX__ - 1)")
    DEFINE("__CHAR16_TYPE__", "short unsigned int") DEFINE("__CHAR32_TYPE__", "unsigned int");

static const char floating[] =
    DEFINE("__FLT_RADIX__", "2") DEFINE("__FLT_EVAL_METHOD__", "0")
    DEFINE("__FINITE_MATH_ONLY__", "0")
    DIGITS("FLT", "24", "6", "9") EXPONENTS("FLT", "-125", "128", "-37", "38")
    VALUES("FLT", "3.40282346638528859812e+38F", "1.17549435082228750797e-38F",
           "1.1920928955078125e-7F", "1.40129846432481707092e-45F")
    DIGITS("DBL", "53", "15", "17") EXPONENTS("DBL", "-1021", "1024", "-307", "308")
    VALUES("DBL", "1.79769313486231570815e+308", "2.22507385850720138309e-308",
           "2.22044604925031308085e-16", "4.94065645841246544177e-324");

/* These two have the format of double. */
#define BINARY64(type, suffix)                                                         \
    DIGITS(type, "53", "15", "17") EXPONENTS(type, "-1021", "1024", "-307", "308")     \
    VALUES(type, "1.79769313486231570815e+308" suffix, "2.22507385850720138309e-308" suffix, \
           "2.22044604925031308085e-16" suffix, "4.94065645841246544177e-324" suffix)

static const char narrow_float_n[] =
    DEFINE("__FLT_EVAL_METHOD_TS_18661_3__", "0")
    DIGITS("FLT16", "11", "3", "5") EXPONENTS("FLT16", "-13", "16", "-4", "4")
    VALUES("FLT16", "6.5504e+4F16", "6.103515625e-5F16", "9.765625e-4F16",
           "5.9604644775390625e-8F16")
    DIGITS("FLT32", "24", "6", "9") EXPONENTS("FLT32", "-125", "128", "-37", "38")
    VALUES("FLT32", "3.40282346638528859812e+38F32", "1.17549435082228750797e-38F32",
           "1.1920928955078125e-7F32", "1.40129846432481707092e-45F32");

static const char wide_float_n[] =
    BINARY64("FLT64", "F64") BINARY64("FLT32X", "F32x")
    DIGITS("FLT128", "113", "33", "36") EXPONENTS("FLT128", "-16381", "16384", "-4931", "4932")
    VALUES("FLT128", "1.18973149535723176508575932662800702e+4932F128",
           "3.36210314311209350626267781732175260e-4932F128",
           "1.92592994438723585305597794258492732e-34F128",
           "6.47517511943802511092443895822764655e-4966F128");
// clang-format on

static const char *const macros[] = {
    sizes, exact_integers, other_integers, floating, narrow_float_n, wide_float_n, NULL};

const DataModel target_lp64 = {.of_short = {2, 2},
                               .of_int = {4, 4},
                               .of_long = {8, 8},
                               .of_long_long = {8, 8},
                               .of_int128 = {16, 16},
                               .of_pointer = {8, 8},
                               .of_float = {4, 4},
                               .of_double = {8, 8},
                               .of_long_double = {16, 16},
                               .of_float128 = {16, 16},
                               .macros = macros};
