// The builtins that the checker folds, and what it tells the preprocessor about them.
// RUN: lrcc -fsyntax-only -Werror %s
#define HOLDS(...) _Static_assert(__VA_ARGS__, #__VA_ARGS__)
int variable;
char buffer[10];

HOLDS(__builtin_clz(1) == 31 && __builtin_clzl(1) == 63 && __builtin_ctzll(1ULL << 40) == 40);
HOLDS(__builtin_popcount(-1) == 32 && __builtin_parity(7) == 1 && __builtin_ffs(8) == 4);
HOLDS(__builtin_clrsb(-1) == 31 && __builtin_clrsbl(1) == 62);
HOLDS(__builtin_bswap16(0x1234) == 0x3412 && __builtin_bswap32(0x12345678) == 0x78563412);
HOLDS(__builtin_constant_p(1 + 2) && __builtin_constant_p("text") && !__builtin_constant_p(variable));
HOLDS(sizeof __builtin_choose_expr(0, variable, buffer) == 10);
HOLDS(__builtin_expect(3, 1) == 3);
HOLDS(__builtin_object_size(buffer + 3, 0) == 7 && __builtin_object_size(buffer + variable, 0) == -1UL);
HOLDS(__builtin_object_size(buffer + variable, 2) == 0);
HOLDS(__builtin_add_overflow_p(127, 1, (signed char)0) && !__builtin_mul_overflow_p(-1, -1, 0U));
HOLDS(__builtin_isinf_sign(-__builtin_inff()) == -1 && __builtin_isnan(__builtin_nanl("")));
HOLDS(__builtin_signbit(-0.0) && __builtin_fabs(-2.0) == 2 && __builtin_copysignf(1, -5) == -1);
HOLDS(__builtin_classify_type(1.0) == 8 && __builtin_classify_type(buffer) == 5);
HOLDS(__atomic_always_lock_free(8, 0) && !__atomic_always_lock_free(3, 0));
HOLDS(_Generic(__builtin_sqrtf(1), float: 1) && _Generic(__builtin_strchr("", 0), char *: 1));

HOLDS((__builtin_ffs)(2) == 2);
unsigned long (*measure)(const char *) = __builtin_strlen;

#if !__has_builtin(__builtin_mul_overflow) || !__has_builtin(__builtin_memcpy) || \
    !__has_builtin(__sync_fetch_and_add) || __has_builtin(__builtin_apply)
#error __has_builtin is wrong
#endif
#if !__has_attribute(packed) || !__has_attribute(__cleanup__) || __has_attribute(interrupt) || \
    !__has_attribute(vector_size) || !__has_attribute(target) || __has_attribute(no_such_thing)
#error __has_attribute is wrong
#endif
#if __has_c_attribute(nodiscard) != 202003 || __has_c_attribute(packed) || !__has_c_attribute(gnu::packed)
#error __has_c_attribute is wrong
#endif
