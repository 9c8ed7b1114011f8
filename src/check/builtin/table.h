/* A row of the table in builtin.c, and the checks that rows name in other files. */
#ifndef LRCC_CHECK_BUILTIN_TABLE_H
#define LRCC_CHECK_BUILTIN_TABLE_H

#include "check/checker.h"

typedef struct Call Call;

typedef struct Builtin {
    const char *name; /* after "__builtin_" */
    AstExpr *(*check)(Checker *checker, const Call *call);
    uint8_t least, most;   /* arguments */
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

/* overflow.c */
AstExpr *builtin_overflow(Checker *checker, const Call *call);
AstExpr *builtin_typed_overflow(Checker *checker, const Call *call);
AstExpr *builtin_overflow_p(Checker *checker, const Call *call);

/* floating.c */
AstExpr *builtin_infinity(Checker *checker, const Call *call);
AstExpr *builtin_nan(Checker *checker, const Call *call);
AstExpr *builtin_classification(Checker *checker, const Call *call);
AstExpr *builtin_isinf(Checker *checker, const Call *call);
AstExpr *builtin_quiet_comparison(Checker *checker, const Call *call);
AstExpr *builtin_complex(Checker *checker, const Call *call);
AstExpr *builtin_complex_operator(Checker *checker, const Call *call);

/* tgmath.c */
AstExpr *builtin_tgmath(Checker *checker, const Call *call);

#endif
