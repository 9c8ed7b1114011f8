/* The parser: tokens to trees, by the LALR(1) grammar in c.y. */
#ifndef LRCC_GRAMMAR_H
#define LRCC_GRAMMAR_H

#include "ast/ast.h"
#include "pp/pp.h"

/* Takes one external declaration: a STMT_DECLARATION, STMT_FUNCTION, STMT_STATIC_ASSERT, STMT_ASM
 * or STMT_ATTRIBUTES. The parser holds no other part of the tree meanwhile, so this may call
 * ast_release.
 */
typedef void GrammarConsumer(void *context, AstStmt *external);

typedef struct GrammarInput {
    Preprocessor *pp; /* already opened */
    NameTable *names;
    Diagnostics *diag;
    const Language *language;
    Ast *ast;
    GrammarConsumer *consume;
    void *context;
} GrammarInput;

/* Parses a whole translation unit. After a syntax error it skips to the end of the statement or
 * declaration and goes on, so what `consume` gets is always well formed.
 */
void grammar_parse(const GrammarInput *input);

#endif
