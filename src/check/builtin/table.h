/* A row of the table in builtin.c, and the checks that rows name in other files. */
#ifndef LRCC_CHECK_BUILTIN_TABLE_H
#define LRCC_CHECK_BUILTIN_TABLE_H

#include "check/checker.h"

typedef struct Call Call;

typedef struct Builtin {
    const char *name; /* after "__builtin_" */
    AstExpr *(*check)(Checker *checker, const Call *call);
    uint8_t least, most;   /* arguments; UINT8_MAX for any number */
    uint8_t detail;        /* most often a BuiltinId */
    const char *signature; /* as in library.c, if the arguments have fixed types */
    bool has_variants;     /* the name may end in f, l and so on, for another floating type */
} Builtin;

struct Call {
    const Builtin *row;
    AstExpr *expr;
    AstExpr **arguments; /* checked, and converted if there is a signature */
    const Name *name;
    Type *result; /* from the signature */
};

/* cpu.c */
AstExpr *builtin_cpu_query(Checker *checker, const Call *call);

/* overflow.c */
AstExpr *builtin_overflow(Checker *checker, const Call *call);
AstExpr *builtin_typed_overflow(Checker *checker, const Call *call);
AstExpr *builtin_overflow_p(Checker *checker, const Call *call);

/* rewrite.c. A call that is being rewritten as operators. They copy the top node of each operand,
 * so one that is a leaf may be used again, and they fold what is constant.
 */
typedef struct Rewrite {
    Checker *checker;
    Location location;
    AstExpr *effects; /* to evaluate first, or NULL */
} Rewrite;

/* Evaluates the value once, and gives a leaf that has it. A constant stays as it is. */
AstExpr *rewrite_hold(Rewrite *rewrite, AstExpr *value);
AstExpr *rewrite_number(const Rewrite *rewrite, Type *type, __int128 value);
AstExpr *rewrite_convert(const Rewrite *rewrite, const AstExpr *value, Type *type);

/* The operands have the types that a checked node needs. `right` or `argument` may be NULL. */
AstExpr *rewrite_operator(const Rewrite *rewrite, AstExprKind kind, const AstExpr *left,
                          const AstExpr *right);
AstExpr *rewrite_choice(const Rewrite *rewrite, const AstExpr *test, const AstExpr *if_true,
                        const AstExpr *if_false);
AstExpr *rewrite_builtin(const Rewrite *rewrite, BuiltinId id, Type *type, const AstExpr *argument);
AstExpr *rewrite_finish(const Rewrite *rewrite, const AstExpr *value, Type *type);

AstExpr *builtin_with_carry(Checker *checker, const Call *call);
AstExpr *builtin_signaling_equality(Checker *checker, const Call *call);
AstExpr *builtin_association_barrier(Checker *checker, const Call *call);
AstExpr *builtin_speculation_safe_value(Checker *checker, const Call *call);
AstExpr *builtin_aligned_alloca(Checker *checker, const Call *call);

/* builtin.c */
void builtin_note_alloca(Checker *checker);
bool builtin_can_start_list(Checker *checker, const AstExpr *call, bool is_microsoft);

/* microsoft.c */
bool builtin_is_microsoft_list(const Checker *checker, const AstExpr *value);
AstExpr *builtin_microsoft_list_operation(Checker *checker, const Call *call);
AstExpr *builtin_microsoft_va_arg(Checker *checker, AstExpr *list, Type *type);

/* bits.c */
typedef enum BitQuery {
    BITS_LEADING_ZEROS,
    BITS_TRAILING_ZEROS,
    BITS_FIRST_LEADING_ONE,
    BITS_FIRST_TRAILING_ONE,
    BITS_COUNT_ONES,
    BITS_PARITY,
    BITS_HAS_SINGLE,
    BITS_WIDTH,
    BITS_FLOOR,
    BITS_CEILING,
    BITS_OF_COMPLEMENT = 16 /* added to one of those */
} BitQuery;

AstExpr *builtin_standard_bits(Checker *checker, const Call *call);
AstExpr *builtin_generic_ones(Checker *checker, const Call *call);
AstExpr *builtin_generic_zeros(Checker *checker, const Call *call);
AstExpr *builtin_generic_signed(Checker *checker, const Call *call);
AstExpr *builtin_swap_16_bytes(Checker *checker, const Call *call);

/* floating.c */
AstExpr *builtin_infinity(Checker *checker, const Call *call);
AstExpr *builtin_nan(Checker *checker, const Call *call);
AstExpr *builtin_classification(Checker *checker, const Call *call);
AstExpr *builtin_isinf(Checker *checker, const Call *call);
bool builtin_convert_to_common_floating(Checker *checker, const Call *call);
AstExpr *builtin_quiet_comparison(Checker *checker, const Call *call);
AstExpr *builtin_complex(Checker *checker, const Call *call);
AstExpr *builtin_complex_operator(Checker *checker, const Call *call);

/* tgmath.c */
AstExpr *builtin_tgmath(Checker *checker, const Call *call);

#endif
