/* The syntax tree: what the parser builds, and what the next passes fill in.
 *
 * The parser records the program as written. Scope analysis points names at their symbols. The type
 * checker then rewrites expressions in place; comments that start "Checked:" say what holds after
 * it, if no error has been reported. Fields named `lowered` start as NULL and belong to lowering.
 *
 * A tree lives until ast_release, and so do its labels and the symbols of its automatic variables.
 * Names, types, tags and all other symbols last for the whole translation unit.
 */
#ifndef LRCC_AST_H
#define LRCC_AST_H

#include "diag/diag.h"

typedef struct AstExpr AstExpr;
typedef struct AstStmt AstStmt;
typedef struct AstDeclaration AstDeclaration;

/* Later passes define these. */
typedef struct Symbol Symbol;
typedef struct Tag Tag;
typedef struct Label Label;
typedef struct Type Type;
typedef struct Member Member;
typedef struct Initializer Initializer;
typedef struct Guard Guard;
typedef struct Nest Nest;

typedef VECTOR(AstExpr *) AstExprs;

/* A list that can be added to. Its nodes are linked through their first field, `next`. */
typedef struct AstList {
    void *first, *last;
} AstList;

/* A name or a literal, with the place where it stands. */
typedef struct AstWord {
    Name *name;
    Location location;
} AstWord;

typedef VECTOR(AstWord) AstWords;

/* ---- Expressions ---- */

/* Checked, for every kind:
 *
 * - `type` is set. Only an lvalue's type has qualifiers; its value has type->unqualified.
 * - Reading an lvalue has no node of its own. Every other conversion has: an array or function used
 *   as a value stands under an implicit ADDRESS, and each change of representation is a CONVERT.
 * - Arithmetic on constants has been folded, to INTEGER or FLOAT.
 * - A condition, or an operand of ! && ||, has any scalar type and is to be compared with zero.
 * - Arithmetic and comparisons may also have a vector's type. One of two operands may then be a
 *   scalar of the other's element type, or a shift's int. A CONVERT to or from one keeps the bits.
 * - An operand "of type T" may have any type of the same representation: T's kind, or any pointer.
 */
typedef enum AstExprKind {
    EXPR_ERROR, /* something already reported */

    /* Constants. Only the checker makes these. */
    /* bits, low word first, extended to 128 as its integer or pointer type says. One of a wider
     * type has a value that __int128 can hold.
     */
    EXPR_INTEGER,
    EXPR_FLOAT, /* bits: the bytes of a real floating type as they lie in memory, then zeros */

    /* Lvalues. (MEMBER, REAL and IMAGINARY are so only if their operand is.) */
    EXPR_NAME,             /* name, symbol. Checked: an object or a function. */
    EXPR_STRING,           /* string. Checked: also stands for __func__. */
    EXPR_COMPOUND_LITERAL, /* literal: an unnamed object, filled each time if it is automatic */
    EXPR_DEREFERENCE,      /* *left. Checked: may give a function, an array or void. */
    EXPR_INDEX,            /* left[right]. Checked: as *(left + right), with left the pointer. */
    EXPR_MEMBER,           /* left.name. Checked: `member` is directly in left's struct or union, */
    EXPR_ARROW,     /* left->name   for each anonymous member on the way has a node of its own. */
    EXPR_REAL,      /* __real__ left. Checked: left is complex. */
    EXPR_IMAGINARY, /* __imag__ left. Likewise. */

    EXPR_ADDRESS, /* &left. If implicit, a pointer to left's first element or to a function. */
    EXPR_LABEL_ADDRESS, /* &&name: label */
    EXPR_CONVERT, /* Checked only: left, from one scalar type to another, or from any type to void
                   */

    /* Checked: left has the node's type. */
    EXPR_NEGATE,
    EXPR_COMPLEMENT, /* of a complex number, the conjugate */
    /* Checked: an int, 0 or 1. */
    EXPR_NOT,

    /* Checked: both operands have the node's arithmetic type. But if that is complex, one operand
     * may have its real type instead (C17 6.3.1.8p1).
     */
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_REMAINDER,
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_BIT_AND,
    EXPR_BIT_XOR,
    EXPR_BIT_OR,
    /* Checked: left has the node's type, and right is an int. */
    EXPR_SHIFT_LEFT,
    EXPR_SHIFT_RIGHT,
    /* Checked: an int. The operands have one arithmetic type, or both are pointers. */
    EXPR_LESS,
    EXPR_GREATER,
    EXPR_LESS_EQUAL,
    EXPR_GREATER_EQUAL,
    EXPR_EQUAL,
    EXPR_NOT_EQUAL,
    /* Checked: an int. */
    EXPR_AND,
    EXPR_OR,
    /* Checked only. Left is a pointer, and right a long that counts elements of left->type->base.
     * An element's size is that type's `size`, or is held in its `size_variable`.
     */
    EXPR_POINTER_ADD,
    EXPR_POINTER_SUBTRACT,
    EXPR_POINTER_DIFFERENCE, /* of two pointers: a long, in elements */

    EXPR_COMMA,  /* left, right */
    EXPR_ASSIGN, /* Checked: right has left's type. Gives what left then holds, if a bit-field too.
                  */
    /* left op= right, and ++left as left += 1. Checked: reads left once, converts it to
     * `computation`, applies `op` (MULTIPLY to SHIFT_RIGHT, POINTER_ADD or POINTER_SUBTRACT) with
     * right typed as that operator wants, converts back and stores. Atomic if left's type is.
     */
    EXPR_COMPOUND_ASSIGN,
    EXPR_POSTFIX, /* left++ and left--: the same, but gives the old value */
    /* test ? left : right. Checked: left is there (GNU's `a ?: b` gets a temporary), and both arms
     * have the node's type, which may be void, a struct or a union.
     */
    EXPR_CONDITIONAL,
    /* Checked: `callee` is a pointer to a function, so a direct call is an ADDRESS of a NAME. Each
     * argument has its parameter's type, or has had the default promotions.
     */
    EXPR_CALL,
    EXPR_BUILTIN, /* Checked only: `op` is a BuiltinId, with arguments as check.h says */
    /* ({ block }). Checked: unless the type is void, the block's last item is an expression
     * statement of that type, whose value is taken before the block's guards are left.
     */
    EXPR_STATEMENT,

    /* The checker replaces all of these. */
    EXPR_NUMBER,    /* name: the spelling */
    EXPR_CHARACTER, /* name: the spelling */
    EXPR_TRUE,
    EXPR_FALSE,
    EXPR_NULLPTR,
    EXPR_FUNCTION_NAME,    /* __func__ */
    EXPR_PLUS,             /* +left */
    EXPR_CAST,             /* (type_name)left */
    EXPR_SIZEOF,           /* of left or of type_name */
    EXPR_ALIGNOF,          /* likewise */
    EXPR_GENERIC,          /* _Generic(left or controlling_type, associations) */
    EXPR_VA_ARG,           /* __builtin_va_arg(left, type_name) */
    EXPR_CONVERT_VECTOR,   /* __builtin_convertvector(left, type_name) */
    EXPR_OFFSETOF,         /* __builtin_offsetof(type_name, designators) */
    EXPR_TYPES_COMPATIBLE, /* __builtin_types_compatible_p(type_name, other_type_name) */
    EXPR_HAS_ATTRIBUTE,    /* __builtin_has_attribute(left or type_name, attribute) */
    EXPR_BRACES,           /* { elements }: an initializer list */
    EXPR_DESIGNATED,       /* designators = left: an element of one */
    EXPR_KIND_COUNT
} AstExprKind;

typedef struct AstString {
    AstWords pieces;   /* adjacent literals, as spelled */
    const char *bytes; /* Checked: `size` bytes, which include the terminator */
    uint64_t size;
    void *lowered;
} AstString;

/* `.name`, `[index]`, or GNU's `[index ... last]`. */
typedef struct AstDesignator {
    struct AstDesignator *next;
    Location location;
    Name *name;
    AstExpr *index, *last;
} AstDesignator;

typedef struct AstAssociation {
    struct AstAssociation *next;
    AstDeclaration *type_name; /* NULL for `default` */
    AstExpr *value;
} AstAssociation;

typedef struct AstLiteral {
    AstDeclaration *type_name;
    AstExpr *braces;
    Symbol *symbol; /* Checked: a temporary, automatic or static */
    Initializer *initializer;
} AstLiteral;

struct AstExpr {
    AstExprKind kind : 8; /* of the enum's type, so that -Wswitch checks each switch on it */
    uint8_t op;
    bool is_implicit : 1; /* the checker added it */
    bool is_parenthesized : 1;
    bool is_increment : 1;  /* written ++ or -- */
    bool is_lvalue : 1;     /* Checked */
    bool is_enumerator : 1; /* Checked: an INTEGER that was written as one, of `enumeration` */
    bool is_size : 1;       /* Checked: an INTEGER that was written as `sizeof measured` */
    bool has_excess : 1;    /* Checked: a CONVERT to _Float16 that an operator above may skip */
    bool is_array_size : 1; /* Checked: the MULTIPLY of a variable length by an element's size */
    Location location;      /* of the operator, if there is one */
    Type *type;
    union {
        struct {
            union {
                AstExpr *left;
                Symbol *symbol;
                Label *label;
                AstString *string;
                AstLiteral *literal;
                AstStmt *block;
                AstDeclaration *other_type_name;
            };
            union {
                AstExpr *right;
                Name *name;
                AstDeclaration *type_name;
                AstAssociation *associations;
            };
            union {
                AstExpr *test;
                Type *computation;
                const Member *member;
                AstDesignator *designators;
                AstDeclaration *controlling_type;
                struct AstAttribute *attribute;
            };
        };
        struct {
            AstExpr *callee;
            union {
                AstExprs arguments, elements;
            };
        };
        struct {
            uint64_t bits[2];
            union {
                const Tag *enumeration;
                const AstExpr *measured;
            };
        };
    };
};

/* ---- Declarations ---- */

/* A set of these says which keywords a declaration has, in whatever order they came. */
typedef enum AstKeyword {
    KEYWORD_CONST = 1 << 0,
    KEYWORD_VOLATILE = 1 << 1,
    KEYWORD_RESTRICT = 1 << 2,
    KEYWORD_ATOMIC = 1 << 3,
    KEYWORD_SEG_FS = 1 << 4, /* GNU C's named address spaces */
    KEYWORD_SEG_GS = 1 << 5,
    KEYWORD_TYPEDEF = 1 << 6,
    KEYWORD_EXTERN = 1 << 7,
    KEYWORD_STATIC = 1 << 8,
    KEYWORD_AUTO = 1 << 9,
    KEYWORD_REGISTER = 1 << 10,
    KEYWORD_THREAD_LOCAL = 1 << 11,
    KEYWORD_CONSTEXPR = 1 << 12,
    KEYWORD_INLINE = 1 << 13,
    KEYWORD_NORETURN = 1 << 14,
    KEYWORD_VOID = 1 << 15,
    KEYWORD_BOOL = 1 << 16,
    KEYWORD_CHAR = 1 << 17,
    KEYWORD_SHORT = 1 << 18,
    KEYWORD_INT = 1 << 19,
    KEYWORD_LONG = 1 << 20,
    KEYWORD_LONG_LONG = 1 << 21, /* the second `long` */
    KEYWORD_INT128 = 1 << 22,
    KEYWORD_FLOAT = 1 << 23,
    KEYWORD_DOUBLE = 1 << 24,
    KEYWORD_FLOAT_N = 1 << 25, /* _Float32 and its kin, or __float128 */
    KEYWORD_SIGNED = 1 << 26,
    KEYWORD_UNSIGNED = 1 << 27,
    KEYWORD_COMPLEX = 1 << 28,
    KEYWORD_AUTO_TYPE = 1 << 29,
    KEYWORD_BIT_INT = 1 << 30,
    KEYWORD_UNSUPPORTED = 1U << 31, /* _Imaginary, _Decimal64 and its kin */

    KEYWORDS_QUALIFIER = KEYWORD_TYPEDEF - 1,
    KEYWORDS_STORAGE = KEYWORD_INLINE - KEYWORD_TYPEDEF,
    KEYWORDS_FUNCTION = KEYWORD_INLINE | KEYWORD_NORETURN,
    KEYWORDS_TYPE = ~(KEYWORD_VOID - 1U)
} AstKeyword;

/* `__attribute__((name(arguments)))`, `[[prefix::name(arguments)]]`, or, with no name, _Alignas. */
typedef struct AstAttribute {
    struct AstAttribute *next;
    Location location;
    bool is_standard;
    Name *prefix, *name;
    AstExprs arguments;
    const struct AstDerivation *enclosed; /* in `(ATTRIBUTE *p)`, the last within the parentheses */
} AstAttribute;

typedef struct AstEnumerator {
    struct AstEnumerator *next;
    Location location;
    Name *name;
    AstAttribute *attributes;
    AstExpr *value; /* or NULL */
    Symbol *symbol;
} AstEnumerator;

typedef enum AstSpecifierKind {
    SPECIFIER_TYPEDEF_NAME, /* name, symbol */
    SPECIFIER_STRUCT,       /* name or NULL, tag, members */
    SPECIFIER_UNION,
    SPECIFIER_ENUM,          /* name or NULL, tag, enumerators; type_name if the type is fixed */
    SPECIFIER_TYPEOF,        /* of expr or of type_name */
    SPECIFIER_TYPEOF_UNQUAL, /* likewise */
    SPECIFIER_ATOMIC         /* _Atomic(type_name) */
} AstSpecifierKind;

/* A type specifier that is more than a keyword. */
typedef struct AstSpecifier {
    AstSpecifierKind kind : 8;
    bool has_body;
    uint16_t pack; /* the limit that #pragma pack set, or 0 */
    Location location;
    Name *name;
    AstAttribute *attributes;
    AstDeclaration *type_name;
    union {
        Symbol *symbol;
        Tag *tag;
    };
    union {
        AstExpr *expr;
        AstStmt *members; /* declarations and static assertions */
        AstEnumerator *enumerators;
    };
} AstSpecifier;

typedef enum AstDerivationKind {
    DERIVE_POINTER,
    DERIVE_ARRAY,
    DERIVE_FUNCTION,
    DERIVE_NOTHING /* only carries attributes to ast_derive, and is in no tree */
} AstDerivationKind;

/* One step of reading a declarator outward from its name: `*a[3]` is an array, of pointers. */
typedef struct AstDerivation {
    struct AstDerivation *next;
    AstDerivationKind kind : 8;
    bool is_star : 1; /* [*] */
    bool is_variadic : 1;
    bool is_identifier_list : 1; /* K&R: each parameter is a bare name */
    Location location;
    uint32_t keywords; /* qualifiers, and `static` in brackets */
    AstAttribute *attributes;
    union {
        AstExpr *length; /* or NULL */
        AstDeclaration *parameters;
    };
    AstDeclaration *forward_parameters; /* GNU C's: those before a `;` */
    AstWords hidden_typedefs; /* those that the parameters hide, as the parser needs for the body */
} AstDerivation;

typedef struct AstDeclarator {
    struct AstDeclarator *next;
    Location location;
    bool sees_earlier; /* from scope analysis: another declaration of its symbol is visible here */
    Name *name;        /* NULL if abstract */
    AstList derivations;
    AstAttribute *attributes;
    AstExpr *asm_label;
    AstExpr *value; /* the initializer as written, or a bit-field's width */
    Symbol *symbol;

    /* Checked. To run a declarator: evaluate `sizes`; if `symbol` is an automatic object, make room
     * for it; then apply the initializer. The first and last may be NULL.
     */
    AstExpr *sizes; /* assigns the `size_variable` of each array type that this introduces */
    Initializer *initializer;
    Guard *cleanup; /* the GUARD_CLEANUP that it opens, if any */
    Guard *guard; /* the GUARD_STACK that this declarator opens, if it is a variable length array */
} AstDeclarator;

/* Specifiers and declarators. A parameter or a type name has exactly one declarator. */
struct AstDeclaration {
    AstDeclaration *next; /* among parameters */
    Location location;
    uint32_t keywords;
    uint32_t repeated; /* the keywords that came too often */
    uint32_t late;     /* those that came after some other specifier */
    AstSpecifier *specifier;
    AstExpr *precision; /* of _BitInt */
    Name *float_n;      /* how KEYWORD_FLOAT_N was spelled */
    AstAttribute *attributes;
    AstList declarators;
    Guard *layout; /* Checked: the GUARD_LAYOUT that the specifiers open, if any */
};

static inline AstDeclarator *ast_first_declarator(const AstDeclaration *declaration) {
    return declaration->declarators.first;
}

/* ---- Statements ---- */

typedef enum AstStmtKind {
    STMT_EMPTY,      /* also stands for what did not parse */
    STMT_EXPRESSION, /* expr */
    STMT_BLOCK,      /* body: the first item or NULL; exit, at the closing brace */
    STMT_IF,         /* expr, body, otherwise or NULL */
    STMT_SWITCH,     /* expr, body, cases. Checked: expr is promoted. */
    STMT_WHILE,      /* expr, body */
    STMT_DO,         /* body, expr */
    STMT_FOR,        /* start, expr, step (each may be NULL), body; exit, once the loop is over */
    /* In a block a label is an item by itself, and `body` is NULL (C23 6.8.3). */
    STMT_LABEL,   /* name, label, body */
    STMT_CASE,    /* expr, last (NULL but in GNU's `case expr ... last`), body, lowered */
    STMT_DEFAULT, /* body, lowered */
    /* A jump leaves its `exit` first. Loops and switches enclose only their `body`. */
    STMT_GOTO,          /* name, label, exit */
    STMT_COMPUTED_GOTO, /* expr, a pointer */
    STMT_CONTINUE,      /* exit */
    STMT_BREAK,         /* exit */
    STMT_RETURN, /* expr or NULL, then exit. Checked: expr has the result's type, even if void. */
    STMT_ASM,    /* assembly */
    STMT_DECLARATION, /* declaration */
    STMT_FUNCTION,    /* function. In a block, run its declarator's `sizes`. */
    /* These make no code. */
    STMT_STATIC_ASSERT, /* expr, message or NULL */
    STMT_LOCAL_LABEL,   /* GNU's __label__: name, label */
    STMT_ATTRIBUTES,    /* attributes, as in `[[fallthrough]];` */
    STMT_KIND_COUNT
} AstStmtKind;

/* The guards (see check.h) that control leaves: from, from->outer, and so on, stopping before `to`.
 */
typedef struct AstExit {
    Guard *from, *to;
} AstExit;

/* Checked: the CASE statements of a switch, by rising value. Their `expr` and `last` are INTEGERs
 * (or wide constants) of the switch's type; `last` is always set. Ranges are disjoint, and an empty
 * one is not listed.
 */
typedef struct AstCases {
    VECTOR(AstStmt *) list;
    AstStmt *otherwise; /* the DEFAULT, or NULL */
} AstCases;

typedef enum AstAsmKind {
    ASM_REGISTER,      /* the one that `place` numbers, as the target does */
    ASM_REGISTER_PAIR, /* an __int128, in the target's pair */
    ASM_MEMORY,        /* the lvalue itself */
    ASM_TEMPORARY,     /* a copy, in memory */
    ASM_CONSTANT,      /* a number or an address, at least once it has been optimized */
    ASM_FLAG           /* `place` is a condition, in the hardware's numbering */
} AstAsmKind;

typedef struct AstAsmOperand {
    struct AstAsmOperand *next;
    Name *name;          /* in brackets, or NULL */
    AstExpr *constraint; /* a STRING */
    AstExpr *value;

    /* Checked. */
    struct AstAsmOperand *tied; /* the output that an input such as "0" shares, or NULL */
    uint8_t kind, place;
    bool is_output, is_read;
    bool is_early; /* written before all inputs have been read */
} AstAsmOperand;

typedef struct AstAsm {
    uint32_t keywords; /* volatile and inline */
    bool is_goto;
    bool is_extended; /* it has a colon */
    AstExpr *template;
    AstAsmOperand *outputs, *inputs;
    AstExprs clobbers; /* STRINGs */
    AstExprs labels;   /* LABEL_ADDRESSes */

    /* Checked. `text` is the template, or empty if that is blank. In a function its only escapes
     * are %%, %=, operands such as %[2] and %[k2], and labels, from %[l0].
     */
    const char *text;
    uint64_t clobbered;      /* registers, by bit */
    AstStmt *jumps;          /* a GOTO for each label */
    uint8_t choice_register; /* free to say which of those to take */
} AstAsm;

/* A parameter arrives as `passed`, which is wider than its symbol's type in a K&R definition. */
typedef struct AstParameter {
    Symbol *symbol;
    Type *passed;
} AstParameter;

typedef struct AstFunction {
    AstDeclaration *declaration;     /* with one declarator */
    AstStmt *parameter_declarations; /* K&R */
    AstStmt *body;
    Location end; /* the closing brace */
    Symbol *symbol;
    VECTOR(Label *) labels;
    uint8_t depth; /* how many functions are around it */

    /* Checked. */
    VECTOR(AstParameter) parameters;
    AstExpr *sizes; /* to evaluate once the parameters have arrived, or NULL */
    Nest *nest;     /* NULL unless it is in a function, or has one in it */
    CodeOptions options;
    CpuFeatures features;
    bool may_ask_sizes; /* __builtin_object_size stands in it, or in a function before it */
    bool calls_setjmp;  /* or any function that returns twice */
} AstFunction;

struct AstStmt {
    AstStmt *next; /* in a block */
    AstStmtKind kind : 8;
    /* Checked: control can enter other than from the top, through a named label in it or a case of
     * a switch around it. A statement without one may be dropped where it cannot be reached.
     */
    bool has_label;
    Location location;
    union {
        AstExpr *expr;
        Name *name;
        AstAsm *assembly;
        AstDeclaration *declaration;
        AstFunction *function;
        AstAttribute *attributes;
    };
    AstStmt *body;
    union {
        AstStmt *otherwise, *start;
        AstCases *cases;
        AstExpr *last, *message;
        Label *label;
        Location end; /* of a block: its closing brace */
    };
    union {
        AstExpr *step;
        void *lowered;
    };
    AstExit exit;
};

/* ---- The tree's memory ---- */

/* A zeroed Ast is empty. */
typedef struct Ast {
    Arena arena;
    char *start; /* where the arena's free space began at the last ast_keep */
    VECTOR(Arena) kept;
} Ast;

/* Forgets everything built since the last release or keep, and reuses its memory. */
void ast_release(Ast *ast);

/* Makes everything built so far last until ast_free: for a body that is lowered later, if at all.
 */
void ast_keep(Ast *ast);
void ast_free(Ast *ast);

/* How an operator or a keyword is written, such as "+" for EXPR_ADD. NULL for other kinds. */
const char *ast_operator_text(AstExprKind kind);
const char *ast_keyword_text(AstKeyword keyword);

/* The same for one of a declaration's keywords, which tells _Float32 from _Float64. */
const char *ast_specifier_text(const AstDeclaration *declaration, AstKeyword keyword);

#include "ast/build.h"

#endif
