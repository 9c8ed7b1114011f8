// RUN: lrcc -E -P %s | FileCheck --implicit-check-not=wrong %s
#if 1 + 2 * 3 == 7 && 8 - 2 - 1 == 5 && (1 | 2 ^ 3 & 4) == 3 && 1 << 2 + 1 == 8 && -7 / 2 == -3 && \
    -7 % 2 == -1 && (0 ? 1 : 0 ? 2 : 3) == 3 && ~0 == -1 && !!5 == 1 && (1, 2) == 2
precedence // CHECK: precedence
#endif

#if -1 < 0 && -1 > 0u && (1 ? -1 : 0u) > 0 && -8 >> 1 == -4 && -1u >> 63 == 1 && -1 >> 1u < 0
signedness // CHECK-NEXT: signedness
#endif

#if (0 && 1 / 0) || (1 ? 0 : 1 % 0) || (-9223372036854775807 - 1) % -1 || 1 << 64 || unknown
wrong
#elif 1 || 1 / 0
unevaluated // CHECK-NEXT: unevaluated
#elif this is not looked at (
wrong
#endif

#define ZERO 0
#define HAS_ZERO defined(ZERO)
#if defined ZERO && HAS_ZERO && !defined(OTHER) && defined __has_include && defined __LINE__
defined // CHECK-NEXT: defined
#endif

#ifdef OTHER
wrong
#elifndef ZERO
wrong
#elifdef ZERO
elifdef // CHECK-NEXT: elifdef
#endif

#if 0
don't /* after a lone quote, this starts no comment
"/*" wrong # endif
/*
#endif
*/ wrong
wrong /* a comment does not make a line start
*/ #endif
#if 1
#else
#nonsense
#endif
// /*
/* but one may come first */ %:else
skipped // CHECK-NEXT: skipped
#endif

#if __has_include(<stddef.h>) && __has_include("conditions.c") && !__has_include(<no/such.h>)
has_include // CHECK-NEXT: has_include
#endif
