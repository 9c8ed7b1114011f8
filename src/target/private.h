/* What the machines' subfolders share. */
#ifndef LRCC_TARGET_PRIVATE_H
#define LRCC_TARGET_PRIVATE_H

#include "target/target.h"

/* long and pointers take 8 bytes, and long double 16. Each type is aligned to its size. */
extern const DataModel target_lp64;

#define DEFINE TARGET_DEFINE

/* The macros behind <float.h>, for one type. */
// clang-format off
#define DIGITS(type, binary, decimal, round_trip)                                        \
    DEFINE("__" type "_MANT_DIG__", binary) DEFINE("__" type "_DIG__", decimal)          \
    DEFINE("__" type "_DECIMAL_DIG__", round_trip) DEFINE("__" type "_HAS_DENORM__", "1") \
    DEFINE("__" type "_HAS_INFINITY__", "1") DEFINE("__" type "_HAS_QUIET_NAN__", "1")
#define EXPONENTS(type, least, greatest, least_10, greatest_10)                               \
    DEFINE("__" type "_MIN_EXP__", "(" least ")") DEFINE("__" type "_MAX_EXP__", greatest)    \
    DEFINE("__" type "_MIN_10_EXP__", "(" least_10 ")") DEFINE("__" type "_MAX_10_EXP__", greatest_10)
#define VALUES(type, greatest, least, epsilon, least_subnormal)            \
    DEFINE("__" type "_MAX__", greatest) DEFINE("__" type "_MIN__", least) \
    DEFINE("__" type "_EPSILON__", epsilon) DEFINE("__" type "_DENORM_MIN__", least_subnormal) \
    DEFINE("__" type "_NORM_MAX__", greatest) DEFINE("__" type "_IS_IEC_60559__", "1")
// clang-format on

#endif
