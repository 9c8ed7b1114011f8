/* --emit=ast and --emit=typed-ast: one walk copies either form of the syntax tree into Nodes.
 *
 * As written, a declaration is its specifiers and declarators. Once checked, each declarator is a
 * name with a type, and each expression has a type, with the checker's conversions in their places.
 */
#include "view/kinds.h"
#include "view/private.h"

#include <inttypes.h>

typedef struct Walk {
    View *view;
    bool is_checked;
} Walk;

static void add_expr(const Walk *walk, Node *parent, const char *role, const AstExpr *expr);
static Node *add_statement(const Walk *walk, Node *parent, const char *role,
                           const AstStmt *statement);
static void add_attributes(const Walk *walk, Node *parent, const AstAttribute *attribute);
static void add_type_name(const Walk *walk, Node *parent, const AstDeclaration *type_name);

static Node *add(const Walk *walk, Node *parent, const char *kind, Location location) {
    return tree_add(walk->view, parent, (Node){.kind = kind, .location = location});
}

static const char *name_text(const Name *name) {
    return name ? name->text : NULL;
}

static void mark_scoping(Node *node, Scoping scoping, const void *syntax) {
    node->scoping = scoping;
    node->syntax = syntax;
}

static void add_statements(const Walk *walk, Node *parent, const char *role, const AstStmt *item) {
    for (; item; item = item->next)
        add_statement(walk, parent, role, item);
}

static void add_exprs(const Walk *walk, Node *parent, const char *role, AstExprs exprs) {
    VECTOR_EACH (expr, exprs)
        add_expr(walk, parent, role, *expr);
}

/* ---- Expressions ---- */

static const char *expr_text(const Walk *walk, const AstExpr *expr, ExprShape shape) {
    switch (shape) {
    case SHAPE_CONSTANT: return spell_constant(walk->view, expr);
    case SHAPE_WORD:
    case SHAPE_MEMBER: return name_text(expr->name);
    case SHAPE_STRING: return spell_string(walk->view, expr->string);
    case SHAPE_BUILTIN: return spell_plainly(walk->view, kinds_builtin_name(expr->op));
    case SHAPE_UPDATE: {
        const char *sign = ast_operator_text(expr->op);
        return arena_printf(&walk->view->arena, "%s%s", sign, expr->is_increment ? sign : "=");
    }
    case SHAPE_UNARY:
    case SHAPE_BINARY: return expr->is_implicit ? NULL : ast_operator_text(expr->kind);
    case SHAPE_LEAF:
    case SHAPE_LITERAL:
    case SHAPE_CONDITIONAL:
    case SHAPE_CALL:
    case SHAPE_LIST:
    case SHAPE_BLOCK:
    case SHAPE_TYPED:
    case SHAPE_GENERIC:
    case SHAPE_QUESTION:
    case SHAPE_TWO_TYPES: break;
    }
    return NULL;
}

static void add_designators(const Walk *walk, Node *parent, const AstDesignator *designator) {
    for (; designator; designator = designator->next) {
        Node *node = add(walk, parent, "designator", designator->location);
        node->text = name_text(designator->name);
        add_expr(walk, node, NULL, designator->index);
        add_expr(walk, node, "last", designator->last);
    }
}

static void add_associations(const Walk *walk, Node *parent, const AstAssociation *item) {
    for (; item; item = item->next) {
        Node *node = add(walk, parent, item->type_name ? "association" : "default", NO_LOCATION);
        add_type_name(walk, node, item->type_name);
        add_expr(walk, node, NULL, item->value);
    }
}

/* A checked initializer has no braces left: it is stores at offsets, or finished bytes. */
static void add_initializer(const Walk *walk, Node *parent, const Symbol *symbol,
                            const Initializer *initializer, const AstExpr *written) {
    Arena *arena = &walk->view->arena;
    bool is_scalar = type_is_scalar(symbol->type);
    if (symbol->storage != STORAGE_AUTOMATIC && is_scalar && written->kind != EXPR_BRACES) {
        add_expr(walk, parent, "value", written);
    } else if (symbol->storage != STORAGE_AUTOMATIC) {
        Node *data =
            tree_add(walk->view, parent,
                     (Node){"data", "value", .measure = MEASURE_SIZE, .bytes = initializer->size});
        VECTOR_EACH (address, initializer->addresses)
            add_expr(walk, data, arena_printf(arena, "at %" PRIu64, address->offset),
                     address->base);
    }
    add_expr(walk, parent, "first", initializer->setup);
    if (initializer->needs_zeroing)
        add(walk, parent, "zero-fill", NO_LOCATION)->is_implicit = true;
    VECTOR_EACH (store, initializer->values)
        add_expr(walk, parent,
                 is_scalar ? "value" : arena_printf(arena, "at %" PRIu64, store->offset),
                 store->value);
}

static void add_literal(const Walk *walk, Node *node, const AstLiteral *literal) {
    if (walk->is_checked) {
        add_initializer(walk, node, literal->symbol, literal->initializer, literal->braces);
        return;
    }
    add_type_name(walk, node, literal->type_name);
    add_expr(walk, node, NULL, literal->braces);
}

static void add_operands(const Walk *walk, Node *node, const AstExpr *expr, ExprShape shape) {
    switch (shape) {
    case SHAPE_LEAF:
    case SHAPE_CONSTANT:
    case SHAPE_WORD:
    case SHAPE_STRING: break;
    case SHAPE_LITERAL: add_literal(walk, node, expr->literal); break;
    case SHAPE_UNARY:
    case SHAPE_MEMBER: add_expr(walk, node, NULL, expr->left); break;
    case SHAPE_BINARY:
    case SHAPE_UPDATE:
        add_expr(walk, node, NULL, expr->left);
        add_expr(walk, node, NULL, expr->right);
        break;
    case SHAPE_CONDITIONAL:
        add_expr(walk, node, "test", expr->test);
        add_expr(walk, node, "then", expr->left);
        add_expr(walk, node, "else", expr->right);
        break;
    case SHAPE_CALL:
        add_expr(walk, node, "callee", expr->callee);
        add_exprs(walk, node, NULL, expr->arguments);
        break;
    case SHAPE_BUILTIN:
    case SHAPE_LIST: add_exprs(walk, node, NULL, expr->elements); break;
    case SHAPE_BLOCK: add_statement(walk, node, NULL, expr->block); break;
    case SHAPE_TYPED:
        add_type_name(walk, node, expr->type_name);
        add_designators(walk, node, expr->designators);
        add_expr(walk, node, NULL, expr->left);
        break;
    case SHAPE_GENERIC:
        add_type_name(walk, node, expr->controlling_type);
        add_expr(walk, node, NULL, expr->left);
        add_associations(walk, node, expr->associations);
        break;
    case SHAPE_QUESTION:
        add_type_name(walk, node, expr->type_name);
        add_expr(walk, node, NULL, expr->left);
        add_attributes(walk, node, expr->attribute);
        break;
    case SHAPE_TWO_TYPES:
        add_type_name(walk, node, expr->type_name);
        add_type_name(walk, node, expr->other_type_name);
        break;
    }
}

static const char *offset_text(View *view, const Member *member) {
    return member->offset_variable ? "offset known at run time"
                                   : arena_printf(&view->arena, "offset %" PRIu64, member->offset);
}

/* What the kind and the type of a checked expression leave unsaid. */
static const char *expr_note(View *view, const AstExpr *expr, ExprShape shape) {
    if (expr->kind == EXPR_ADDRESS && expr->is_implicit && expr->left->type->kind == TYPE_ARRAY)
        return "array to pointer";
    if (expr->kind == EXPR_ADDRESS && expr->is_implicit && expr->left->type->kind == TYPE_FUNCTION)
        return "function to pointer";
    if (expr->kind == EXPR_NAME && expr->symbol->is_temporary)
        return "temporary";
    if (shape == SHAPE_MEMBER)
        return offset_text(view, expr->member);
    if (shape == SHAPE_UPDATE && expr->computation->unqualified != expr->type->unqualified)
        return arena_printf(&view->arena, "computed as %s", spell_type(view, expr->computation));
    return NULL;
}

static void add_expr(const Walk *walk, Node *parent, const char *role, const AstExpr *expr) {
    if (!expr)
        return;
    ExprForm form = kinds_of_expression(expr->kind);
    Node *node = add(walk, parent, spell_plainly(walk->view, form.name), expr->location);
    node->role = role;
    node->text = expr_text(walk, expr, form.shape);
    if (walk->is_checked && expr->type) {
        node->type = spell_type(walk->view, expr->type);
        node->is_implicit = expr->is_implicit && form.shape != SHAPE_CONSTANT;
        node->note = expr_note(walk->view, expr, form.shape);
    }
    add_operands(walk, node, expr, form.shape);
}

/* ---- Declarations as written ---- */

static const char *keywords_text(const Walk *walk, const AstDeclaration *declaration,
                                 uint32_t keywords) {
    /* The order in which a programmer would write them. */
    const uint32_t groups[] = {KEYWORDS_STORAGE | KEYWORDS_FUNCTION, KEYWORDS_QUALIFIER,
                               KEYWORD_SIGNED | KEYWORD_UNSIGNED | KEYWORD_SHORT,
                               KEYWORD_LONG | KEYWORD_LONG_LONG, UINT32_MAX};
    Buffer *text = &walk->view->scratch;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        EACH_BIT (bit, keywords & groups[i])
            buffer_printf(text, "%s%s", text->length ? " " : "",
                          ast_specifier_text(declaration, 1U << bit));
        keywords &= ~groups[i];
    }
    return text->length ? view_keep_scratch(walk->view) : NULL;
}

static void add_attributes(const Walk *walk, Node *parent, const AstAttribute *attribute) {
    for (; attribute && !walk->is_checked; attribute = attribute->next) {
        Node *node =
            add(walk, parent, attribute->name ? "attribute" : "alignas", attribute->location);
        node->text = name_text(attribute->name);
        add_exprs(walk, node, NULL, attribute->arguments);
    }
}

static void add_enumerators(const Walk *walk, Node *parent, const AstEnumerator *item) {
    for (; item; item = item->next) {
        Node *node = add(walk, parent, "enumerator", item->location);
        node->text = item->name->text;
        mark_scoping(node, SCOPING_ENUMERATOR, item);
        add_expr(walk, node, "value", walk->is_checked ? item->symbol->constant : item->value);
    }
}

static const char *specifier_name(AstSpecifierKind kind) {
    switch (kind) {
    case SPECIFIER_TYPEDEF_NAME: return "typedef-name";
    case SPECIFIER_STRUCT:
    case SPECIFIER_UNION:
    case SPECIFIER_ENUM: return scope_tag_keyword(kind);
    case SPECIFIER_TYPEOF: return "typeof";
    case SPECIFIER_TYPEOF_UNQUAL: return "typeof-unqual";
    case SPECIFIER_ATOMIC: return "atomic";
    }
    return "specifier";
}

static Node *add_specifier_node(const Walk *walk, Node *parent, const AstSpecifier *specifier) {
    Node *node = add(walk, parent, specifier_name(specifier->kind), specifier->location);
    node->text = name_text(specifier->name);
    if (specifier->has_body && specifier->name)
        mark_scoping(node, SCOPING_TAG, specifier);
    if (specifier->kind == SPECIFIER_ENUM)
        add_enumerators(walk, node, specifier->enumerators);
    return node;
}

static void add_specifiers(const Walk *walk, Node *parent, const AstDeclaration *declaration) {
    const AstSpecifier *specifier = declaration->specifier;
    if (declaration->keywords)
        add(walk, parent, "specifiers", declaration->location)->text =
            keywords_text(walk, declaration, declaration->keywords);
    add_attributes(walk, parent, declaration->attributes);
    if (!specifier)
        return;
    Node *node = add_specifier_node(walk, parent, specifier);
    add_attributes(walk, node, specifier->attributes);
    add_type_name(walk, node, specifier->type_name);
    if (specifier->kind == SPECIFIER_STRUCT || specifier->kind == SPECIFIER_UNION)
        add_statements(walk, node, "member", specifier->members);
    else if (specifier->kind != SPECIFIER_ENUM)
        add_expr(walk, node, NULL, specifier->expr);
}

static void add_declaration(const Walk *walk, Node *node, const AstDeclaration *declaration);

/* They read outward from the name: `*a[3]` is an array-of, then a pointer-to. */
static void add_derivation(const Walk *walk, Node *parent, const AstDerivation *derivation) {
    const char *kind = derivation->kind == DERIVE_ARRAY      ? "array-of"
                       : derivation->kind == DERIVE_FUNCTION ? "function-returning"
                                                             : "pointer-to";
    Node *node = add(walk, parent, kind, derivation->location);
    node->text = derivation->is_star ? "*" : keywords_text(walk, NULL, derivation->keywords);
    node->note = derivation->is_variadic ? "variadic" : NULL;
    add_attributes(walk, node, derivation->attributes);
    if (derivation->kind == DERIVE_ARRAY)
        add_expr(walk, node, "length", derivation->length);
    if (derivation->kind != DERIVE_FUNCTION)
        return;
    node->scoping = SCOPING_PROTOTYPE;
    for (const AstDeclaration *item = derivation->forward_parameters; item; item = item->next)
        add_declaration(walk, add(walk, node, "forward-parameter", item->location), item);
    for (const AstDeclaration *item = derivation->parameters; item; item = item->next)
        add_declaration(walk, add(walk, node, "parameter", item->location), item);
}

static void add_declaration(const Walk *walk, Node *node, const AstDeclaration *declaration) {
    add_specifiers(walk, node, declaration);
    for (const AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        if (!item->name && !item->derivations.first && !item->value)
            continue;
        Node *declarator = add(walk, node, "declarator", item->location);
        declarator->text = name_text(item->name);
        mark_scoping(declarator, SCOPING_DECLARATOR, item);
        for (const AstDerivation *step = item->derivations.first; step; step = step->next)
            add_derivation(walk, declarator, step);
        add_expr(walk, declarator, "asm", item->asm_label);
        add_attributes(walk, declarator, item->attributes);
        add_expr(walk, declarator, "value", item->value);
    }
}

static void add_type_name(const Walk *walk, Node *parent, const AstDeclaration *type_name) {
    if (type_name)
        add_declaration(walk, add(walk, parent, "type-name", type_name->location), type_name);
}

static void add_function(const Walk *walk, Node *node, const AstFunction *function) {
    node->text = ast_first_declarator(function->declaration)->name->text;
    node->scoping = SCOPING_FUNCTION;
    add_declaration(walk, node, function->declaration);
    Node *parameters = node->last->first;
    if (parameters && parameters->scoping == SCOPING_PROTOTYPE)
        parameters->scoping = SCOPING_PARAMETERS;
    add_statements(walk, node, "parameters", function->parameter_declarations);
    add_statement(walk, node, NULL, function->body)->scoping = SCOPING_BODY;
}

/* ---- Declarations, once checked ---- */

Node syntax_tree_symbol(View *view, const Symbol *symbol) {
    static const char kinds[][12] = {[SYMBOL_OBJECT] = "variable",
                                     [SYMBOL_FUNCTION] = "function",
                                     [SYMBOL_TYPEDEF] = "typedef",
                                     [SYMBOL_ENUMERATOR] = "enumerator",
                                     [SYMBOL_ERROR] = "error"};
    return (Node){.kind = symbol->is_parameter ? "parameter" : kinds[symbol->kind],
                  .text = name_text(symbol->name),
                  .type = spell_type(view, symbol->type),
                  .location = symbol->location};
}

static void add_layout(const Walk *walk, Node *node, const Type *type) {
    Arena *arena = &walk->view->arena;
    node->measure = type->is_variable ? MEASURE_NOTHING : MEASURE_SIZE;
    node->bytes = type->size;
    for (uint32_t i = 0; type_is_record(type) && i < type->record->count; i++) {
        const Member *member = &type->record->members[i];
        Node *child = add(walk, node, "member", member->location);
        child->text = name_text(member->name);
        child->type = spell_type(walk->view, member->type);
        child->note = offset_text(walk->view, member);
        if (member->is_bit_field)
            child->note = arena_printf(arena, "%s, bit %d, width %d", child->note,
                                       member->bit_offset, member->bit_width);
    }
}

static void add_checked_declaration(const Walk *walk, Node *node,
                                    const AstDeclaration *declaration) {
    const AstSpecifier *specifier = declaration->specifier;
    if (specifier && specifier->has_body)
        add_layout(walk, add_specifier_node(walk, node, specifier), specifier->tag->type);
    if (declaration->layout)
        add_expr(walk, node, "layout", declaration->layout->call);
    for (const AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        Node *declared = tree_add(walk->view, node, syntax_tree_symbol(walk->view, item->symbol));
        declared->location = item->location;
        add_expr(walk, declared, "sizes", item->sizes);
        if (item->initializer)
            add_initializer(walk, declared, item->symbol, item->initializer, item->value);
    }
}

static void add_checked_function(const Walk *walk, Node *node, const AstFunction *function) {
    *node = syntax_tree_symbol(walk->view, function->symbol);
    VECTOR_EACH (parameter, function->parameters)
        tree_add(walk->view, node, syntax_tree_symbol(walk->view, parameter->symbol));
    add_expr(walk, node, "sizes", function->sizes);
    add_statement(walk, node, NULL, function->body);
}

/* ---- Statements ---- */

static void add_asm_operands(const Walk *walk, Node *parent, const char *kind,
                             const AstAsmOperand *operand) {
    for (; operand; operand = operand->next) {
        Node *node = add(walk, parent, kind, operand->constraint->location);
        node->text = spell_string(walk->view, operand->constraint->string);
        add_expr(walk, node, NULL, operand->value);
    }
}

static void add_asm(const Walk *walk, Node *node, const AstAsm *assembly) {
    node->text = keywords_text(walk, NULL, assembly->keywords);
    add_expr(walk, node, NULL, assembly->template);
    add_asm_operands(walk, node, "output", assembly->outputs);
    add_asm_operands(walk, node, "input", assembly->inputs);
    add_exprs(walk, node, "clobber", assembly->clobbers);
    add_exprs(walk, node, NULL, assembly->labels);
}

/* A selection or a loop is a block (C17 6.8.4p3, 6.8.5p5). */
static void add_control(const Walk *walk, Node *node, const AstStmt *statement, StmtLayout layout) {
    node->scoping = SCOPING_STATEMENT;
    if (layout == LAYOUT_DO)
        add_statement(walk, node, "body", statement->body);
    if (layout == LAYOUT_FOR)
        add_statement(walk, node, "start", statement->start);
    add_expr(walk, node, "test", statement->expr);
    if (layout == LAYOUT_FOR)
        add_expr(walk, node, "step", statement->step);
    if (layout != LAYOUT_DO)
        add_statement(walk, node, layout == LAYOUT_IF ? "then" : "body", statement->body);
    if (layout == LAYOUT_IF)
        add_statement(walk, node, "else", statement->otherwise);
}

static void add_parts(const Walk *walk, Node *node, const AstStmt *statement, StmtLayout layout) {
    switch (layout) {
    case LAYOUT_LEAF: break;
    case LAYOUT_VALUE: add_expr(walk, node, NULL, statement->expr); break;
    case LAYOUT_BLOCK:
        node->scoping = SCOPING_BLOCK;
        add_statements(walk, node, NULL, statement->body);
        break;
    case LAYOUT_IF:
    case LAYOUT_CONTROL:
    case LAYOUT_DO:
    case LAYOUT_FOR: add_control(walk, node, statement, layout); break;
    case LAYOUT_NAMED:
        node->text = statement->name->text;
        node->scoping = statement->kind == STMT_LABEL ? SCOPING_LABEL : SCOPING_NONE;
        add_statement(walk, node, NULL, statement->body);
        break;
    case LAYOUT_CASE:
        add_expr(walk, node, "value", statement->expr);
        if (statement->last != statement->expr)
            add_expr(walk, node, "last", statement->last);
        add_statement(walk, node, NULL, statement->body);
        break;
    case LAYOUT_ASM: add_asm(walk, node, statement->assembly); break;
    case LAYOUT_DECLARATION:
        (walk->is_checked ? add_checked_declaration : add_declaration)(walk, node,
                                                                       statement->declaration);
        break;
    case LAYOUT_FUNCTION:
        (walk->is_checked ? add_checked_function : add_function)(walk, node, statement->function);
        break;
    case LAYOUT_ASSERTION:
        add_expr(walk, node, "test", statement->expr);
        add_expr(walk, node, NULL, statement->message);
        break;
    case LAYOUT_ATTRIBUTES: add_attributes(walk, node, statement->attributes); break;
    }
}

static Node *add_statement(const Walk *walk, Node *parent, const char *role,
                           const AstStmt *statement) {
    if (!statement)
        return NULL;
    StmtForm form = kinds_of_statement(statement->kind);
    Node *node = add(walk, parent, spell_plainly(walk->view, form.name), statement->location);
    node->role = role;
    add_parts(walk, node, statement, form.layout);
    return node;
}

Node *syntax_tree_add(View *view, Node *parent, const AstStmt *external, bool is_checked) {
    return add_statement(&(Walk){view, is_checked}, parent, NULL, external);
}
