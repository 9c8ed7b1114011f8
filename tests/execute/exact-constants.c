// A constant has the very bits that the same work gives at run time.
// RUN: lrcc --verify-each %s -o %t -latomic && %t
// RUN: lrcc -O2 --verify-each %s -o %t -latomic && %t
#include "Inputs/expect.h"

typedef unsigned __int128 Wide;
#define BIT(number) ((Wide)1 << (number))
#define SAME_BITS(a, b) (memcmp(&(__typeof__(a)){a}, &(__typeof__(a)){b}, sizeof(a)) == 0)

/* Each is just over half way between two floating numbers. */
static void wide_integers(void) {
    EXPECT((float)(BIT(127) + BIT(103) + 1) == 0x1.000002p127f);
    EXPECT((double)(BIT(127) + BIT(74) + 1) == 0x1.0000000000001p127);
    EXPECT((double)-(__int128)(BIT(126) + BIT(73) + 1) == -0x1.0000000000001p126);
    EXPECT((long double)(BIT(127) + BIT(127 - __LDBL_MANT_DIG__) + 1) == 0x1p127L * (1 + __LDBL_EPSILON__));
    EXPECT((double)(BIT(127) + BIT(74)) == 0x1p127);
    EXPECT((__float128)(BIT(127) + 1) == (__float128)OPAQUE(Wide, BIT(127) + 1));
}

static void signaling_nans(void) {
    static const union { float real; unsigned bits; } narrow = {-__builtin_nansf("5")};
    static const union { double real; long bits; } chosen = {1 ? __builtin_nans("") : 0};
    static const union { double real; long bits; } widened = {__builtin_nansf("")};
    EXPECT(narrow.bits == 0xff800005 && chosen.bits == 0x7ff4000000000000);
    EXPECT(widened.bits == 0x7ffc000000000000);
}

static void complex_numbers(void) {
    static const _Complex double negated = 1.0 - __builtin_complex(0.0, 0.0);
    EXPECT(SAME_BITS(negated, OPAQUE(double, 1) - __builtin_complex(0.0, 0.0)));
    static const _Complex long double scaled = __builtin_complex(4e3000L, 0.0L) / __builtin_complex(4e3000L, 0.0L);
    EXPECT(scaled == 1);
    static const _Complex double infinite = __builtin_complex(__builtin_inf(), __builtin_inf()) * __builtin_complex(1.0, 0.0);
    EXPECT(__real__ infinite == __builtin_inf());
    static const _Complex int quotient = (100 + 70i) / (5 + 3i);
    EXPECT(quotient == OPAQUE(_Complex int, 100 + 70i) / (5 + 3i));
}

static void atomic_copies(void) {
    union { long double real; char text[16]; } object = {.text = "fifteen letters"}, copy = {0};
    __atomic_load(&object.real, &copy.real, __ATOMIC_SEQ_CST);
    EXPECT(strcmp(copy.text, "fifteen letters") == 0);
}

static void overflow_of_fields(void) {
    struct { long n : 40; unsigned one : 1; } s = {0};
    EXPECT(__builtin_mul_overflow_p(OPAQUE(long, 1L << 20), 1L << 19, s.n));
    EXPECT(!__builtin_mul_overflow_p(OPAQUE(long, -(1L << 20)), 1L << 19, s.n));
    EXPECT(__builtin_add_overflow_p(1, 1, s.one) && !__builtin_add_overflow_p(1, 0, s.one));
}

int main(void) {
    wide_integers();
    signaling_nans();
    complex_numbers();
    atomic_copies();
    overflow_of_fields();
}
