/* The walk that binds names. It visits the tree in the order of the source, opening and closing
 * scopes where C17 6.2.1 says, so that each use finds the declaration that is visible there.
 */
#include "scope/table.h"

/* Later passes recurse over the tree too. This bounds the stack that they can need. */
enum { NESTING_LIMIT = 400000 };

static void bind_expr(Scopes *scopes, AstExpr *expr);
static void bind_statement(Scopes *scopes, AstStmt *statement);
static void bind_items(Scopes *scopes, AstStmt *items);
static void bind_type_name(Scopes *scopes, AstDeclaration *type_name);
static void bind_attributes(Scopes *scopes, AstAttribute *attribute);
static void bind_specifiers(Scopes *scopes, AstDeclaration *declaration);

static bool is_too_deep(Scopes *scopes, Location location) {
    if (LIKELY(scopes->nesting < NESTING_LIMIT))
        return false;
    diag_report(scopes->diag, location, DIAG_NESTED_TOO_DEEPLY);
    return true;
}

/* ---- Expressions ---- */

static void bind_name(Scopes *scopes, AstExpr *expr, bool is_called) {
    const Binding *binding = expr->name->ordinary;
    expr->symbol = LIKELY(binding)
                       ? binding->symbol
                       : table_undeclared(scopes, (AstWord){expr->name, expr->location}, is_called);
}

static void bind_exprs(Scopes *scopes, AstExprs exprs) {
    for (uint32_t i = 0; i < exprs.count; i++)
        bind_expr(scopes, exprs.items[i]);
}

static void bind_designators(Scopes *scopes, AstDesignator *designator) {
    for (; designator; designator = designator->next) {
        bind_expr(scopes, designator->index);
        bind_expr(scopes, designator->last);
    }
}

static bool require_function(Scopes *scopes, AstExpr *expr, const char *what) {
    if (scopes->function && !scopes->in_nested_head)
        return true;
    diag_report(scopes->diag, expr->location,
                scopes->function ? DIAG_IN_NESTED_PARAMETERS : DIAG_OUTSIDE_FUNCTION, what);
    expr->kind = EXPR_ERROR;
    return false;
}

static void bind_call(Scopes *scopes, AstExpr *call) {
    if (call->callee->kind == EXPR_NAME)
        bind_name(scopes, call->callee, !call->callee->is_parenthesized);
    else
        bind_expr(scopes, call->callee);
    bind_exprs(scopes, call->arguments);
}

static void bind_generic(Scopes *scopes, AstExpr *expr) {
    bind_type_name(scopes, expr->controlling_type);
    bind_expr(scopes, expr->left);
    for (AstAssociation *item = expr->associations; item; item = item->next) {
        bind_type_name(scopes, item->type_name);
        bind_expr(scopes, item->value);
    }
}

static void bind_label_address(Scopes *scopes, AstExpr *expr) {
    if (!require_function(scopes, expr, "the address of a label"))
        return;
    expr->label = table_label(scopes, (AstWord){expr->name, expr->location});
    expr->label->is_used = expr->label->is_address_taken = true;
}

static void bind_operands(Scopes *scopes, AstExpr *expr) {
    switch ((AstExprKind)expr->kind) {
    case EXPR_CONDITIONAL:
        bind_expr(scopes, expr->test);
        /* fall through */
    case EXPRS_ARITHMETIC:
    case EXPRS_COMPARISON:
    case EXPRS_LOGICAL:
    case EXPRS_ASSIGNMENT:
    case EXPR_INDEX:
    case EXPR_COMMA:
        bind_expr(scopes, expr->left);
        bind_expr(scopes, expr->right);
        break;
    case EXPRS_UNARY:
    case EXPR_PLUS:
    case EXPR_ADDRESS:
    case EXPR_DEREFERENCE:
    case EXPR_MEMBER:
    case EXPR_ARROW:
    case EXPR_REAL:
    case EXPR_IMAGINARY: bind_expr(scopes, expr->left); break;
    case EXPR_CALL: bind_call(scopes, expr); break;
    case EXPR_CAST:
    case EXPR_SIZEOF:
    case EXPR_ALIGNOF:
    case EXPR_OFFSETOF:
    case EXPR_DESIGNATED:
        bind_type_name(scopes, expr->type_name);
        bind_designators(scopes, expr->designators);
        bind_expr(scopes, expr->left);
        break;
    case EXPR_BRACES: bind_exprs(scopes, expr->elements); break;
    case EXPR_COMPOUND_LITERAL:
        bind_type_name(scopes, expr->literal->type_name);
        bind_expr(scopes, expr->literal->braces);
        break;
    case EXPR_GENERIC: bind_generic(scopes, expr); break;
    case EXPR_CONVERT_VECTOR:
    case EXPR_VA_ARG:
        bind_expr(scopes, expr->left);
        bind_type_name(scopes, expr->type_name);
        break;
    case EXPR_HAS_ATTRIBUTE:
        bind_type_name(scopes, expr->type_name);
        bind_expr(scopes, expr->left);
        bind_attributes(scopes, expr->attribute);
        break;
    case EXPR_TYPES_COMPATIBLE:
        bind_type_name(scopes, expr->type_name);
        bind_type_name(scopes, expr->other_type_name);
        break;
    case EXPR_STATEMENT:
        if (require_function(scopes, expr, "a statement expression"))
            bind_statement(scopes, expr->block);
        break;
    case EXPR_LABEL_ADDRESS: bind_label_address(scopes, expr); break;
    case EXPR_NAME: /* these have no operands */
    case EXPR_NUMBER:
    case EXPR_CHARACTER:
    case EXPR_STRING:
    case EXPR_TRUE:
    case EXPR_FALSE:
    case EXPR_NULLPTR:
    case EXPR_FUNCTION_NAME:
    case EXPR_ERROR:
    case EXPRS_ONLY_CHECKED: break;
    }
}

static inline void bind_expr(Scopes *scopes, AstExpr *expr) {
    if (!expr || expr->kind == EXPR_NUMBER)
        return;
    if (expr->kind == EXPR_NAME) {
        bind_name(scopes, expr, false);
    } else if (is_too_deep(scopes, expr->location)) {
        expr->kind = EXPR_ERROR;
    } else {
        scopes->nesting++;
        bind_operands(scopes, expr);
        scopes->nesting--;
    }
}

/* ---- Declarations ---- */

/* A lone name may be just a word, as in `mode(SI)`. So one that is not in scope is left unbound,
 * for the checker to report if it needs a value.
 */
static void bind_attributes(Scopes *scopes, AstAttribute *attribute) {
    for (; attribute; attribute = attribute->next)
        VECTOR_EACH (argument, attribute->arguments)
            if ((*argument)->kind != EXPR_NAME || (*argument)->name->ordinary)
                bind_expr(scopes, *argument);
}

/* Whether a declarator declares a function. Only the checker can see through typeof(expression). */
static bool declares_function(const AstDeclaration *declaration, const AstDeclarator *declarator) {
    if (declarator->derivations.first)
        return ast_own_parameters(declarator);
    const AstSpecifier *specifier = declaration->specifier;
    if (!specifier)
        return false;
    if (specifier->kind == SPECIFIER_TYPEDEF_NAME)
        return specifier->symbol->has_function_type;
    if (specifier->kind != SPECIFIER_TYPEOF && specifier->kind != SPECIFIER_TYPEOF_UNQUAL)
        return false;
    if (specifier->type_name)
        return declares_function(specifier->type_name, ast_first_declarator(specifier->type_name));
    const AstExpr *expr = specifier->expr;
    while (expr->kind == EXPR_DEREFERENCE)
        expr = expr->left;
    return expr->kind == EXPR_NAME && expr->symbol->kind == SYMBOL_FUNCTION;
}

/* So in `extern typeof(*p) f;`, f is taken for a function if it has been declared as one. */
static bool may_redeclare_function(const Scopes *scopes, const AstDeclaration *declaration,
                                   const AstDeclarator *declarator) {
    const AstSpecifier *specifier = declaration->specifier;
    if (!specifier || specifier->kind == SPECIFIER_TYPEDEF_NAME ||
        specifier_has_tag(specifier->kind) || declarator->derivations.first ||
        (scopes->depth && !(declaration->keywords & KEYWORD_EXTERN)))
        return false;
    const Symbol *earlier = scope_find_linked(scopes, declarator->name);
    return earlier && earlier->kind == SYMBOL_FUNCTION;
}

static void bind_derivations(Scopes *scopes, AstDerivation *derivation);

static Symbol *declare_parameter(Scopes *scopes, const AstDeclaration *declaration,
                                 const AstDeclarator *declarator) {
    Symbol *symbol = table_declare(scopes, (AstWord){declarator->name, declarator->location},
                                   SYMBOL_OBJECT, declaration->keywords & KEYWORD_REGISTER);
    symbol->is_parameter = true;
    return symbol;
}

static inline Symbol *bind_parameter(Scopes *scopes, AstDeclaration *parameter) {
    AstDeclarator *declarator = ast_first_declarator(parameter);
    bind_type_name(scopes, parameter);
    declarator->symbol = declare_parameter(scopes, parameter, declarator);
    return declarator->symbol;
}

static void bind_forward_parameters(Scopes *scopes, AstDeclaration *parameter) {
    for (; parameter; parameter = parameter->next)
        bind_parameter(scopes, parameter)->is_forward = true;
}

static void bind_parameters(Scopes *scopes, AstDerivation *function) {
    bool outer = scopes->in_parameters;
    scopes->in_parameters = true;
    if (UNLIKELY(function->forward_parameters))
        bind_forward_parameters(scopes, function->forward_parameters);
    for (AstDeclaration *parameter = function->parameters; parameter; parameter = parameter->next)
        bind_parameter(scopes, parameter);
    scopes->in_parameters = outer;
}

static void bind_derivations(Scopes *scopes, AstDerivation *derivation) {
    uint32_t outer = scopes->nesting;
    for (; derivation; derivation = derivation->next) {
        if (is_too_deep(scopes, derivation->location))
            *derivation = (AstDerivation){.kind = DERIVE_POINTER};
        scopes->nesting++;
        bind_attributes(scopes, derivation->attributes);
        if (derivation->kind == DERIVE_ARRAY) {
            bind_expr(scopes, derivation->length);
        } else if (derivation->kind == DERIVE_FUNCTION) {
            Scope prototype = table_open(scopes);
            bind_parameters(scopes, derivation);
            table_close(scopes, prototype);
        }
    }
    scopes->nesting = outer;
}

static void bind_declarator(Scopes *scopes, AstDeclarator *declarator) {
    if (declarator->derivations.first)
        bind_derivations(scopes, declarator->derivations.first);
    if (declarator->attributes)
        bind_attributes(scopes, declarator->attributes);
}

static void bind_type_name(Scopes *scopes, AstDeclaration *type_name) {
    if (!type_name)
        return;
    bind_specifiers(scopes, type_name);
    bind_declarator(scopes, ast_first_declarator(type_name));
}

/* A struct's braces are no scope: a tag or enumerator declared among its members is seen outside.
 */
static void bind_members(Scopes *scopes, AstStmt *member) {
    for (; member; member = member->next) {
        if (member->kind != STMT_DECLARATION) {
            bind_statement(scopes, member);
            continue;
        }
        bind_specifiers(scopes, member->declaration);
        for (AstDeclarator *item = ast_first_declarator(member->declaration); item;
             item = item->next) {
            bind_declarator(scopes, item);
            bind_expr(scopes, item->value);
        }
    }
}

static void bind_enumerators(Scopes *scopes, const Tag *tag, AstEnumerator *enumerator) {
    for (; enumerator; enumerator = enumerator->next) {
        bind_attributes(scopes, enumerator->attributes);
        bind_expr(scopes, enumerator->value);
        AstWord word = {enumerator->name, enumerator->location};
        enumerator->symbol = tag->repeats ? table_repeat_enumerator(scopes, word)
                                          : table_declare(scopes, word, SYMBOL_ENUMERATOR, 0);
    }
}

static void bind_tag_body(Scopes *scopes, AstSpecifier *specifier) {
    Tag *named = specifier->tag->repeats ?: specifier->tag;
    named->is_open = true;
    if (specifier->kind == SPECIFIER_ENUM)
        bind_enumerators(scopes, specifier->tag, specifier->enumerators);
    else
        bind_members(scopes, specifier->members);
    named->is_open = false;
}

/* The parser's table is right unless error recovery dropped the typedef that it had seen. */
static Symbol *find_typedef(Scopes *scopes, const AstSpecifier *specifier) {
    const Binding *binding = specifier->name->ordinary;
    if (binding && binding->symbol->kind == SYMBOL_TYPEDEF)
        return binding->symbol;
    return table_undeclared(scopes, (AstWord){specifier->name, specifier->location}, false);
}

static void bind_specifiers(Scopes *scopes, AstDeclaration *declaration) {
    bind_attributes(scopes, declaration->attributes);
    if (UNLIKELY(declaration->precision))
        bind_expr(scopes, declaration->precision);
    AstSpecifier *specifier = declaration->specifier;
    if (!specifier)
        return;
    if (specifier->kind == SPECIFIER_TYPEDEF_NAME) {
        specifier->symbol = find_typedef(scopes, specifier);
        return;
    }
    bind_type_name(scopes, specifier->type_name);
    if (!specifier_has_tag(specifier->kind)) {
        bind_expr(scopes, specifier->expr);
        return;
    }
    bool stands_alone = !declaration->declarators.first && !declaration->keywords &&
                        (specifier->kind != SPECIFIER_ENUM || specifier->type_name);
    specifier->tag = table_tag(scopes, specifier, stands_alone);
    if (specifier->has_body)
        bind_tag_body(scopes, specifier);
    bind_attributes(scopes, specifier->attributes);
}

static Symbol *declare(Scopes *scopes, const AstDeclaration *declaration,
                       AstDeclarator *declarator) {
    bool is_function = declares_function(declaration, declarator) ||
                       may_redeclare_function(scopes, declaration, declarator);
    SymbolKind kind = is_function ? SYMBOL_FUNCTION : SYMBOL_OBJECT;
    if (declaration->keywords & KEYWORD_TYPEDEF)
        kind = SYMBOL_TYPEDEF;
    const Symbol *visible = declarator->name ? scope_file_symbol(declarator->name) : NULL;
    Symbol *symbol = table_declare(scopes, (AstWord){declarator->name, declarator->location}, kind,
                                   declaration->keywords);
    declarator->sees_earlier = symbol == visible;
    symbol->has_function_type = is_function;
    if (scopes->function)
        table_warn_of_hiding(scopes, declarator->name);
    return symbol;
}

static void bind_declaration(Scopes *scopes, AstDeclaration *declaration) {
    /* The type of `__auto_type x = x;` comes from its initializer, so there x is an outer one. */
    bool is_inferred = declaration->keywords & KEYWORD_AUTO_TYPE;
    bind_specifiers(scopes, declaration);
    for (AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        bind_declarator(scopes, item);
        if (is_inferred)
            bind_expr(scopes, item->value);
        item->symbol = declare(scopes, declaration, item);
        if (!is_inferred)
            bind_expr(scopes, item->value);
    }
}

/* ---- Function definitions ---- */

/* The `int a, b;` of a K&R definition gives types to parameters that are already in scope. */
static void bind_old_style_declaration(Scopes *scopes, AstDeclaration *declaration) {
    bind_specifiers(scopes, declaration);
    for (AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        bind_declarator(scopes, item);
        const Binding *binding = item->name->ordinary;
        if (binding && binding->symbol->is_parameter && binding->depth == scopes->depth) {
            item->symbol = binding->symbol;
        } else {
            diag_report(scopes->diag, item->location, DIAG_NOT_A_PARAMETER, item->name->text);
            item->symbol = declare_parameter(scopes, declaration, item);
        }
    }
}

static void report_undefined_label(Scopes *scopes, const AstFunction *function,
                                   const Label *label) {
    enum { MOST_CANDIDATES = 100 };
    if (diag_is_excused(scopes->diag, label->name))
        return;
    Guess guess = {.written = label->name->text};
    for (uint32_t i = 0; i < MIN(function->labels.count, MOST_CANDIDATES); i++)
        if (function->labels.items[i]->is_defined)
            diag_consider(&guess, function->labels.items[i]->name->text);
    diag_suggest(scopes->diag, label->location, guess);
    diag_report(scopes->diag, label->location, DIAG_LABEL_UNDEFINED, label->name->text);
}

static void report_undefined_labels(Scopes *scopes, const AstFunction *function) {
    VECTOR_EACH (label, function->labels)
        if ((*label)->is_used && !(*label)->is_defined)
            report_undefined_label(scopes, function, *label);
}

/* Why a definition cannot stand where it does, or DIAG_COUNT. */
static DiagId obstacle_to_definition(const Scopes *scopes, const AstDeclaration *declaration) {
    if (!ast_own_parameters(ast_first_declarator(declaration)))
        return DIAG_BODY_WITHOUT_FUNCTION;
    if (!scopes->function)
        return DIAG_COUNT;
    if (declaration->keywords & (KEYWORD_STATIC | KEYWORD_EXTERN))
        return DIAG_NESTED_FUNCTION;
    return scopes->function->depth == UINT8_MAX ? DIAG_FUNCTIONS_TOO_DEEP : DIAG_COUNT;
}

/* The parameters and the body's outermost block are one scope (C17 6.2.1p4). */
static void bind_function_body(Scopes *scopes, AstFunction *function, AstDerivation *own) {
    AstFunction *outer = scopes->function;
    LabelTable outer_labels = scopes->labels;
    scopes->labels = (LabelTable){.outer = outer ? &outer_labels : NULL};
    if (outer) {
        function->depth = outer->depth + 1;
        scopes->function = function;
        scopes->in_nested_head = true;
    }
    Scope body = table_open(scopes);
    bind_parameters(scopes, own);
    for (const AstDeclaration *item = own->parameters; item; item = item->next)
        table_warn_of_hiding(scopes, ast_first_declarator(item)->name);
    for (AstStmt *item = function->parameter_declarations; item; item = item->next)
        if (item->kind == STMT_DECLARATION)
            bind_old_style_declaration(scopes, item->declaration);
    scopes->function = function;
    scopes->in_nested_head = false;
    bind_items(scopes, function->body->body);
    table_close(scopes, body);
    scopes->function = outer;
    scopes->labels = outer_labels;
}

static void bind_function(Scopes *scopes, AstStmt *definition) {
    AstFunction *function = definition->function;
    AstDeclaration head = *function->declaration;
    AstDeclarator *declarator = ast_first_declarator(&head);
    DiagId obstacle = obstacle_to_definition(scopes, &head);
    if (obstacle != DIAG_COUNT) {
        diag_report(scopes->diag, definition->location, obstacle, declarator->name->text);
        definition->kind = STMT_DECLARATION;
        definition->declaration = function->declaration;
        definition->declaration->keywords &= scopes->function ? ~KEYWORD_STATIC : ~0;
        bind_declaration(scopes, definition->declaration);
        return;
    }
    AstDerivation *own = ast_own_parameters(declarator);
    bind_specifiers(scopes, function->declaration);
    bind_derivations(scopes, own->next);
    bind_attributes(scopes, declarator->attributes);
    if (scopes->function) /* a nested function is `auto`, whether it says so or not */
        head.keywords |= KEYWORD_AUTO;
    function->symbol = declarator->symbol = declare(scopes, &head, declarator);
    bind_function_body(scopes, function, own);
    report_undefined_labels(scopes, function);
}

/* ---- Statements ---- */

static void define_label(Scopes *scopes, AstStmt *statement) {
    Label *label = table_label(scopes, (AstWord){statement->name, statement->location});
    if (label->is_defined || label->depth != scopes->function->depth) {
        diag_report(scopes->diag, statement->location, DIAG_LABEL_REDEFINED, label->name->text);
        diag_report(scopes->diag, label->location, DIAG_DECLARED_HERE, label->name->text);
    }
    label->is_defined = true;
    label->location = statement->location;
    statement->label = label;
}

static void bind_asm(Scopes *scopes, AstAsm *assembly) {
    for (AstAsmOperand *operand = assembly->outputs; operand; operand = operand->next)
        bind_expr(scopes, operand->value);
    for (AstAsmOperand *operand = assembly->inputs; operand; operand = operand->next)
        bind_expr(scopes, operand->value);
    bind_exprs(scopes, assembly->labels);
}

/* If `Size` is no typedef, `Size *p = 0;` parses as a product, but is surely a declaration. */
static void bind_expression_statement(Scopes *scopes, AstExpr *expr) {
    const AstExpr *product = expr->kind == EXPR_ASSIGN ? expr->left : expr;
    if (product->kind == EXPR_MULTIPLY && product->left->kind == EXPR_NAME &&
        !product->left->name->ordinary) {
        const AstExpr *type = product->left, *declared = product->right;
        while (declared->kind == EXPR_DEREFERENCE || declared->kind == EXPR_INDEX)
            declared = declared->left;
        if (declared->kind == EXPR_NAME && !declared->name->ordinary)
            table_unknown_type(scopes, (AstWord){type->name, type->location}, declared->name);
    }
    bind_expr(scopes, expr);
}

static void bind_items(Scopes *scopes, AstStmt *items) {
    for (; items; items = items->next)
        bind_statement(scopes, items);
}

static void bind_block(Scopes *scopes, AstStmt *items) {
    Scope block = table_open(scopes);
    bind_items(scopes, items);
    table_close(scopes, block);
}

static void bind_clauses(Scopes *scopes, AstStmt *statement,
                         void (*bind_body)(Scopes *scopes, AstStmt *body)) {
    if (statement->kind == STMT_DO)
        bind_body(scopes, statement->body);
    if (statement->kind == STMT_FOR)
        bind_items(scopes, statement->start);
    bind_expr(scopes, statement->expr);
    bind_expr(scopes, statement->step);
    if (statement->kind != STMT_DO)
        bind_body(scopes, statement->body);
    if (statement->kind == STMT_IF)
        bind_body(scopes, statement->otherwise);
}

/* A selection or a loop is a block, and so is each statement under it (C17 6.8.4p3, 6.8.5p5). In
 * C89 only braces make one, so what a condition declares stays in scope after its statement.
 */
static void bind_control(Scopes *scopes, AstStmt *statement) {
    if (scopes->language->year < 1999 && !ast_declares_loop_variable(statement)) {
        bind_clauses(scopes, statement, bind_items);
        return;
    }
    Scope whole = table_open(scopes);
    bind_clauses(scopes, statement, bind_block);
    table_close(scopes, whole);
}

static void bind_statement(Scopes *scopes, AstStmt *statement) {
    switch ((AstStmtKind)statement->kind) {
    case STMT_BLOCK: bind_block(scopes, statement->body); break;
    case STMTS_SELECTION:
    case STMTS_LOOP: bind_control(scopes, statement); break;
    case STMT_LABEL:
        define_label(scopes, statement);
        bind_items(scopes, statement->body);
        break;
    case STMT_CASE:
    case STMT_DEFAULT:
        bind_expr(scopes, statement->expr);
        bind_expr(scopes, statement->last);
        bind_items(scopes, statement->body);
        break;
    case STMT_GOTO:
        statement->label = table_label(scopes, (AstWord){statement->name, statement->location});
        statement->label->is_used = true;
        break;
    case STMT_LOCAL_LABEL:
        statement->label =
            table_local_label(scopes, (AstWord){statement->name, statement->location});
        break;
    case STMT_EXPRESSION: bind_expression_statement(scopes, statement->expr); break;
    case STMT_ASM: bind_asm(scopes, statement->assembly); break;
    case STMT_DECLARATION: bind_declaration(scopes, statement->declaration); break;
    case STMT_FUNCTION: bind_function(scopes, statement); break;
    case STMT_ATTRIBUTES: bind_attributes(scopes, statement->attributes); break;
    case STMT_RETURN:
    case STMT_COMPUTED_GOTO:
    case STMT_STATIC_ASSERT: bind_expr(scopes, statement->expr); break;
    case STMT_EMPTY:
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_KIND_COUNT: break;
    }
}

void scope_bind(Scopes *scopes, AstStmt *external) {
    scopes->unknown = (Map){0};
    bind_statement(scopes, external);
}
