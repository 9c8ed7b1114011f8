/* The grammar of C: ISO C23 (annex A.2), what older editions allowed, and GNU C.
 *
 * Bison turns this file into an LALR(1) parser. That parser keeps a stack of the symbols it has
 * recognized, and looks at one token. It either *shifts* the token onto the stack, or *reduces*:
 * it replaces the right side of a rule, on top of the stack, by the rule's left side, and runs the
 * action in braces. Each action here is a call that builds one piece of the tree (src/ast). In it,
 * $name is a symbol's value and @name its location; $$ and @$ are those of the left side.
 *
 * The parser checks form and leaves meaning to later passes. It accepts `1 = 2` and `short float`,
 * since the type checker can explain those better. It knows just one thing about meaning, because
 * it has to: which names are typedefs. Part 1 says why.
 *
 *   1. Names and scopes     4. Declarators       7. Statements
 *   2. Expressions          5. Initializers      8. External definitions
 *   3. Declarations         6. Attributes        9. Tokens, and the C around the parser
 */

%require "3.6"
%expect 0                     /* a conflict, two moves for one token, stops the build */
%define parse.error custom    /* the files in errors/ word the syntax errors */

%define api.pure full         /* no global variables: what the actions need comes as parameters */
%param {Parser *parser}
%parse-param {Ast *ast}

%define api.value.type union  /* a value has the C type that %nterm or %token gives in <brackets> */
%locations
%define api.location.type {Location}

%define api.token.raw         /* a token's code is its column in the tables */
%define api.token.prefix {TERMINAL_}

%start translation_unit

%%

/* ================================================================================================
 * 1. Names and scopes
 *
 * `T * x;` declares a pointer if T is a typedef, and multiplies if it is not. No grammar can tell,
 * so the parser keeps a table of typedef names (names.c), which the token feed consults.
 *
 * But when? In `for (int T;;) if (1); T x;` the parser must read the last T, to see that it is not
 * `else`, before it can end the loop whose variable hides the typedef. Asked then, the table gives
 * the wrong answer. So the feed sends each identifier as two tokens: NAME, which is enough to end
 * the loop, and then TYPE or VARIABLE, which is worked out only when the parser asks for it. The
 * idea is from Jourdan and Pottier, "A simple, possibly correct LR parser for C11" (2017).
 */

/* A declaration may stand among the rules, if a semicolon ends it. */
%token <Name *> NAME "identifier";
%token TYPE VARIABLE;

typedef_name
  : NAME TYPE
  ;

/* Tags and labels have name spaces of their own (6.2.3), so any name will do. */
identifier
  : NAME TYPE
  | NAME VARIABLE
  ;

/* An empty rule is a way to run an action in the middle of another. This one marks the table, so
 * that names_close_scope can undo what is declared from here on.
 */
open_scope
  : %empty { $$ = names_open_scope(parser); }
  ;

/* After `int f(int (` the parser cannot know whether a parameter list starts, so it could not know
 * whether to reduce an open_scope. Marking at every such parenthesis puts the choice off.
 */
scope_paren
  : "(" { $$ = names_open_scope(parser); }
  ;

/* Error recovery throws symbols off the stack. If one stands for an open scope, this closes it.
 * (Bison then warns of any rule that ignores such a value, unless it says `(void)$mark`.)
 */
%destructor { names_close_scope(parser, $$); } <ScopeMark>;

/* The types of this part's values. The parser copies one at each move, so all fit a pointer. */
%nterm <Name *> typedef_name identifier;
%nterm <ScopeMark> open_scope scope_paren;

/* ================================================================================================
 * 2. Expressions (6.5)
 *
 * Each kind of expression includes the one before it. So a lone `x` is reduced to primary, then to
 * postfix, to unary, and so on. A rule with no action passes on the value of its first symbol.
 */

primary_expression
  : NAME[name] VARIABLE           { $$ = ast_word(ast, @name, EXPR_NAME, $name); }
  | constant
  | predefined_identifier
  | string
  | "(" expression[inner] ")"     { $$ = ast_parenthesized($inner); }
  | generic_selection
  | gnu_primary_expression
  ;

constant
  : NUMBER[spelling]              { $$ = ast_word(ast, @spelling, EXPR_NUMBER, $spelling); }
  | CHARACTER[spelling]           { $$ = ast_word(ast, @spelling, EXPR_CHARACTER, $spelling); }
  | "true"                        { $$ = ast_expr(ast, @$, EXPR_TRUE); }
  | "false"                       { $$ = ast_expr(ast, @$, EXPR_FALSE); }
  | "nullptr"                     { $$ = ast_expr(ast, @$, EXPR_NULLPTR); }
  ;

predefined_identifier
  : "__func__"                    { $$ = ast_expr(ast, @$, EXPR_FUNCTION_NAME); }
  ;

/* Adjacent literals are one string (5.1.1.2, phase 6). Every list in this grammar recurses on the
 * left, as this one does: then each item is reduced as it comes, and the stack stays short.
 */
string
  : STRING[piece]                 { $$ = ast_string(ast, @piece, NULL, $piece); }
  | string[start] STRING[piece]   { $$ = ast_string(ast, @piece, $start, $piece); }
  ;

generic_selection
  : "_Generic" "(" assignment_expression[control] "," generic_association_list[list] ")"
      { $$ = ast_generic(ast, @$, $control, $list); }
  | "_Generic" "(" type_name[control] "," generic_association_list[list] ")"
      { $$ = ast_generic_on_type(ast, @$, $control, $list); }
  ;

generic_association_list
  : generic_association[item] { $$ = ast_list(ast, $item); }
  | generic_association_list[list] "," generic_association[item]
      { $$ = ast_append(ast, $list, $item); }
  ;

generic_association
  : type_name[type] ":" assignment_expression[value]  { $$ = ast_association(ast, $type, $value); }
  | "default" ":" assignment_expression[value]        { $$ = ast_association(ast, NULL, $value); }
  ;

/* Only a member can follow "." or "->", so there the feed sends NAME alone. */
postfix_expression
  : primary_expression
  | postfix_expression[array] "["[op] expression[index] "]"
      { $$ = ast_binary(ast, @op, EXPR_INDEX, $array, $index); }
  | postfix_expression[callee] "(" ")"
      { $$ = ast_call(ast, @$, $callee, NULL); }
  | postfix_expression[callee] "(" argument_list[arguments] ")"
      { $$ = ast_call(ast, @$, $callee, $arguments); }
  | postfix_expression[record] "." NAME[name]
      { $$ = ast_member(ast, @name, EXPR_MEMBER, $record, $name); }
  | postfix_expression[pointer] "->" NAME[name]
      { $$ = ast_member(ast, @name, EXPR_ARROW, $pointer, $name); }
  | postfix_expression[operand] "++"[op]
      { $$ = ast_increment(ast, @op, EXPR_POSTFIX, EXPR_ADD, $operand); }
  | postfix_expression[operand] "--"[op]
      { $$ = ast_increment(ast, @op, EXPR_POSTFIX, EXPR_SUBTRACT, $operand); }
  | "(" type_name[type] ")" braced_initializer[braces]
      { $$ = ast_compound_literal(ast, @$, $type, $braces); }
  ;

/* An argument is not a full `expression`, or the comma between two would be an operator. */
argument_list
  : assignment_expression[item]
      { $$ = ast_push(ast, NULL, $item); }
  | argument_list[list] "," assignment_expression[item]
      { $$ = ast_push(ast, $list, $item); }
  ;

/* sizeof takes no cast: `sizeof (int) - 1` subtracts. In the standard, "++" and "--" take none
 * either. Here they do, so that the type checker can say why `++(int)x` is wrong.
 */
unary_expression
  : postfix_expression
  | "++" cast_expression[x]
      { $$ = ast_increment(ast, @$, EXPR_COMPOUND_ASSIGN, EXPR_ADD, $x); }
  | "--" cast_expression[x]
      { $$ = ast_increment(ast, @$, EXPR_COMPOUND_ASSIGN, EXPR_SUBTRACT, $x); }
  | unary_operator[op] cast_expression[x]
      { $$ = ast_unary(ast, @$, $op, $x); }
  | "sizeof" unary_expression[x]        { $$ = ast_unary(ast, @$, EXPR_SIZEOF, $x); }
  | "sizeof" "(" type_name[type] ")"    { $$ = ast_with_type(ast, @$, EXPR_SIZEOF, $type, NULL); }
  | "_Alignof" "(" type_name[type] ")"  { $$ = ast_with_type(ast, @$, EXPR_ALIGNOF, $type, NULL); }
  /* GNU C's */
  | "_Alignof" unary_expression[x]      { $$ = ast_unary(ast, @$, EXPR_ALIGNOF, $x); }
  | "&&" identifier[name]               { $$ = ast_word(ast, @name, EXPR_LABEL_ADDRESS, $name); }
  | "__extension__" cast_expression[x]  { $$ = $x; extension_allow(parser, true); }
  ;

unary_operator
  : "&"         { $$ = EXPR_ADDRESS; }
  | "*"         { $$ = EXPR_DEREFERENCE; }
  | "+"         { $$ = EXPR_PLUS; }
  | "-"         { $$ = EXPR_NEGATE; }
  | "~"         { $$ = EXPR_COMPLEMENT; }
  | "!"         { $$ = EXPR_NOT; }
  | "__real__"  { $$ = EXPR_REAL; }
  | "__imag__"  { $$ = EXPR_IMAGINARY; }
  ;

/* `(T) - 1` is a cast and `(x) - 1` a subtraction: the typedef table decides again. */
cast_expression
  : unary_expression
  | "(" type_name[type] ")" cast_expression[x]
      { $$ = ast_with_type(ast, @$, EXPR_CAST, $type, $x); }
  ;

/* The standard has a nonterminal for each of ten levels of binary operator (6.5.5 to 6.5.14). Here
 * one stands for them all, and its rules are ambiguous: with `1 + 2` on the stack and `*` next, the
 * parser could reduce the sum or shift the star. So Bison compares the rule's precedence, that of
 * its last token, with the next token's. The higher one wins, and on a tie %left reduces.
 *
 * Precedence settles conflicts silently, so tests/grammar lists each one that it settles.
 */
%left "||";  /* the lowest */
%left "&&";
%left "|";
%left "^";
%left "&";
%left "==" "!=";
%left "<" ">" "<=" ">=";
%left "<<" ">>";
%left "+" "-";
%left "*" "/" "%";

binary_expression
  : cast_expression
  | binary_expression[a] "*"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_MULTIPLY, $a, $b); }
  | binary_expression[a] "/"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_DIVIDE, $a, $b); }
  | binary_expression[a] "%"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_REMAINDER, $a, $b); }
  | binary_expression[a] "+"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_ADD, $a, $b); }
  | binary_expression[a] "-"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_SUBTRACT, $a, $b); }
  | binary_expression[a] "<<"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_SHIFT_LEFT, $a, $b); }
  | binary_expression[a] ">>"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_SHIFT_RIGHT, $a, $b); }
  | binary_expression[a] "<"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_LESS, $a, $b); }
  | binary_expression[a] ">"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_GREATER, $a, $b); }
  | binary_expression[a] "<="[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_LESS_EQUAL, $a, $b); }
  | binary_expression[a] ">="[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_GREATER_EQUAL, $a, $b); }
  | binary_expression[a] "=="[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_EQUAL, $a, $b); }
  | binary_expression[a] "!="[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_NOT_EQUAL, $a, $b); }
  | binary_expression[a] "&"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_BIT_AND, $a, $b); }
  | binary_expression[a] "^"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_BIT_XOR, $a, $b); }
  | binary_expression[a] "|"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_BIT_OR, $a, $b); }
  | binary_expression[a] "&&"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_AND, $a, $b); }
  | binary_expression[a] "||"[op] binary_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_OR, $a, $b); }
  ;

/* GNU C lets the middle operand be left out. */
conditional_expression
  : binary_expression
  | binary_expression[test] "?"[op] expression_opt[a] ":" conditional_expression[b]
      { $$ = ast_conditional(ast, @op, $test, $a, $b); }
  ;

/* On the left the standard has a unary_expression, which makes `a + b = c` a syntax error. Here it
 * is the type checker that refuses it, and says that a sum cannot be assigned to.
 */
assignment_expression
  : conditional_expression
  | conditional_expression[a] assignment_operator[op] assignment_expression[b]
      { $$ = ast_assignment(ast, @op, $op, $a, $b); }
  ;

assignment_operator
  : "="    { $$ = EXPR_ASSIGN; }
  | "*="   { $$ = EXPR_MULTIPLY; }
  | "/="   { $$ = EXPR_DIVIDE; }
  | "%="   { $$ = EXPR_REMAINDER; }
  | "+="   { $$ = EXPR_ADD; }
  | "-="   { $$ = EXPR_SUBTRACT; }
  | "<<="  { $$ = EXPR_SHIFT_LEFT; }
  | ">>="  { $$ = EXPR_SHIFT_RIGHT; }
  | "&="   { $$ = EXPR_BIT_AND; }
  | "^="   { $$ = EXPR_BIT_XOR; }
  | "|="   { $$ = EXPR_BIT_OR; }
  ;

expression
  : assignment_expression
  | expression[a] ","[op] assignment_expression[b]
      { $$ = ast_binary(ast, @op, EXPR_COMMA, $a, $b); }
  ;

expression_opt
  : %empty { $$ = NULL; }
  | expression
  ;

/* Whether it really is constant, with no assignment in it, is for the type checker to say. */
constant_expression
  : assignment_expression
  ;

/* Most of GNU C's builtins parse as calls. These cannot, since they take types. */
gnu_primary_expression
  : "(" compound_statement[block] ")"
      { $$ = ast_statement_expression(ast, @$, $block); }
  | "__builtin_va_arg" "(" assignment_expression[list] "," type_name[type] ")"
      { $$ = ast_with_type(ast, @$, EXPR_VA_ARG, $type, $list); }
  | "__builtin_convertvector" "(" assignment_expression[vector] "," type_name[type] ")"
      { $$ = ast_with_type(ast, @$, EXPR_CONVERT_VECTOR, $type, $vector); }
  | "__builtin_offsetof" "(" type_name[type] "," member_designator[path] ")"
      { $$ = ast_offsetof(ast, @$, $type, $path); }
  | "__builtin_types_compatible_p" "(" type_name[first] "," type_name[second] ")"
      { $$ = ast_types_compatible(ast, @$, $first, $second); }
  | "__builtin_has_attribute" "(" assignment_expression[x] "," attribute ")"
      { $$ = ast_has_attribute(ast, @$, NULL, $x, $attribute); }
  | "__builtin_has_attribute" "(" type_name[type] "," attribute ")"
      { $$ = ast_has_attribute(ast, @$, $type, NULL, $attribute); }
  ;

member_designator
  : identifier[name]  { $$ = ast_list(ast, ast_member_designator(ast, @name, $name)); }
  | member_designator[list] designator[item]  { $$ = ast_append(ast, $list, $item); }
  ;

/* The types of this part's values. */
%nterm <AstExpr *> primary_expression constant predefined_identifier string generic_selection
       postfix_expression unary_expression cast_expression binary_expression conditional_expression
       assignment_expression expression expression_opt constant_expression gnu_primary_expression;
%nterm <AstList *> generic_association_list member_designator;
%nterm <AstAssociation *> generic_association;
%nterm <AstExprs *> argument_list;
%nterm <AstExprKind> unary_operator assignment_operator;

/* ================================================================================================
 * 3. Declarations (6.7)
 *
 * `static int *p, a[3];` has specifiers (`static int`), then declarators (`*p` and `a[3]`).
 */

declaration
  : init_declarator_list[list] ";"        { $$ = ast_declaration_statement(ast, $list); }
  | declaration_specifiers[alone] ";"     { $$ = ast_declaration_statement(ast, $alone); }
  | untyped_specifiers[alone] ";"         { $$ = ast_declaration_statement(ast, $alone); }
  | "enum" attributes_opt[attributes] identifier[tag] enum_type_specifier[type] ";"
      { $$ = ast_enum_declaration(ast, ast_enum(ast, @tag, $attributes, $tag, $type)); }
  | static_assert_declaration
  | "__extension__" declaration[inner]    { $$ = $inner; extension_allow(parser, false); }
  /* A broken declaration still declares its names, or each use of one would be another error. */
  | init_declarator_list[list] error      { RECOVER(); $$ = ast_declaration_statement(ast, $list); }
  | declared[list] "=" error
      { RECOVER();
        $$ = ast_declaration_statement(ast, ast_initialize($list, ast_expr(ast, @$, EXPR_ERROR))); }
  ;

static_assert_declaration
  : "_Static_assert" "(" constant_expression[test] ")" ";"
      { $$ = ast_static_assert(ast, @$, $test, NULL); }
  | "_Static_assert" "(" constant_expression[test] "," string[message] ")" ";"
      { $$ = ast_static_assert(ast, @$, $test, $message); }
  ;

/* A name's scope starts right after its declarator (6.2.1p7), so in `T *T = malloc(sizeof *T)` the
 * last T is the variable. Hence a reduction between each declarator and its initializer. Unlike the
 * standard's, this list starts with the specifiers, so that each step can look for `typedef`.
 */
init_declarator_list
  : declared
  | declared[list] "=" initializer[value] { $$ = ast_initialize($list, $value); }
  ;

declared
  : first_declarator
  | old_style_head
  | init_declarator_list[list] "," gnu_attributes_opt[attributes] declarator
      { $$ = names_declare(parser, ast_declare($list, ast_attribute_declarator($declarator,
                                                                               $attributes))); }
  | declared[list] "asm" "(" string[name] ")" gnu_attributes_opt[attributes]
      { $$ = ast_asm_label($list, $name, $attributes); }
  ;

/* With no type specifier, the type is int (C89) or inferred (C23's `auto x = 1`). Such a
 * declarator cannot start with a typedef name: in `const T`, T is the type.
 */
first_declarator
  : declaration_specifiers[specifiers] declarator
      { $$ = names_declare(parser, ast_declare($specifiers, $declarator)); }
  | untyped_specifiers[specifiers] plain_declarator[declarator]
      { $$ = names_declare(parser, ast_declare($specifiers, $declarator)); }
  ;

/* Is T the type, or the name being declared? In `const T : 5` it is the type, and in
 * `unsigned T : 4` the name, because there is a type already (6.7.2p2). An LR parser remembers such
 * things by having a nonterminal for each case, so there are three kinds of specifier list:
 *
 *   untyped    static const          a type may follow
 *   keyword    static unsigned       more type keywords may follow, but no typedef name
 *   complete   static struct s       no other type may follow
 *
 * They serve for members and type names too, where the checker refuses storage classes.
 */
declaration_specifiers
  : keyword_specifiers
  | complete_specifiers
  ;

untyped_specifiers
  : modifier                                { $$ = ast_modify(ast_specifiers(ast, @$), $modifier); }
  | attributes modifier  { $$ = ast_modify(ast_attributed(ast, @$, $attributes), $modifier); }
  | untyped_specifiers[list] modifier       { $$ = ast_modify($list, $modifier); }
  | untyped_specifiers[list] attribute_specifier[item]  { $$ = ast_add_attributes($list, $item); }
  ;

keyword_specifiers
  : type_keyword[word]
      { $$ = ast_modify(ast_specifiers(ast, @$), $word); }
  | attributes type_keyword[word]
      { $$ = ast_modify(ast_attributed(ast, @$, $attributes), $word); }
  | untyped_specifiers[list] type_keyword[word]         { $$ = ast_modify($list, $word); }
  | keyword_specifiers[list] type_keyword[word]         { $$ = ast_modify($list, $word); }
  | keyword_specifiers[list] modifier                   { $$ = ast_modify($list, $modifier); }
  | keyword_specifiers[list] attribute_specifier[item]  { $$ = ast_add_attributes($list, $item); }
  ;

complete_specifiers
  : type_specifier[type]                    { $$ = ast_add_type(ast_specifiers(ast, @$), $type); }
  | attributes type_specifier[type]
      { $$ = ast_add_type(ast_attributed(ast, @$, $attributes), $type); }
  | untyped_specifiers[list] type_specifier[type]       { $$ = ast_add_type($list, $type); }
  | complete_specifiers[list] modifier                  { $$ = ast_modify($list, $modifier); }
  | complete_specifiers[list] attribute_specifier[item] { $$ = ast_add_attributes($list, $item); }
  ;

/* Any specifier that is not a type. */
modifier
  : storage_class_specifier[word]   { $$ = ast_keyword(ast, $word); }
  | type_qualifier[word]            { $$ = ast_keyword(ast, $word); }
  | function_specifier[word]        { $$ = ast_keyword(ast, $word); }
  | alignment_specifier
  ;

storage_class_specifier
  : "typedef"        { $$ = KEYWORD_TYPEDEF; }
  | "extern"         { $$ = KEYWORD_EXTERN; }
  | "static"         { $$ = KEYWORD_STATIC; }
  | "auto"           { $$ = KEYWORD_AUTO; }
  | "register"       { $$ = KEYWORD_REGISTER; }
  | "_Thread_local"  { $$ = KEYWORD_THREAD_LOCAL; }
  | "constexpr"      { $$ = KEYWORD_CONSTEXPR; }
  ;

type_qualifier
  : "const"          { $$ = KEYWORD_CONST; }
  | "volatile"       { $$ = KEYWORD_VOLATILE; }
  | "restrict"       { $$ = KEYWORD_RESTRICT; }
  | "_Atomic"        { $$ = KEYWORD_ATOMIC; }
  | "__seg_fs"       { $$ = KEYWORD_SEG_FS; }
  | "__seg_gs"       { $$ = KEYWORD_SEG_GS; }
  ;

function_specifier
  : "inline"         { $$ = KEYWORD_INLINE; }
  | "_Noreturn"      { $$ = KEYWORD_NORETURN; }
  ;

alignment_specifier
  : "_Alignas" "(" constant_expression[value] ")"  { $$ = ast_alignas(ast, @$, $value); }
  | "_Alignas" "(" type_name[type] ")"
      { $$ = ast_alignas(ast, @$, ast_with_type(ast, @type, EXPR_ALIGNOF, $type, NULL)); }
  ;

type_keyword
  : "void"           { $$ = ast_keyword(ast, KEYWORD_VOID); }
  | "_Bool"          { $$ = ast_keyword(ast, KEYWORD_BOOL); }
  | "char"           { $$ = ast_keyword(ast, KEYWORD_CHAR); }
  | "short"          { $$ = ast_keyword(ast, KEYWORD_SHORT); }
  | "int"            { $$ = ast_keyword(ast, KEYWORD_INT); }
  | "long"           { $$ = ast_keyword(ast, KEYWORD_LONG); }
  | "float"          { $$ = ast_keyword(ast, KEYWORD_FLOAT); }
  | "double"         { $$ = ast_keyword(ast, KEYWORD_DOUBLE); }
  | "signed"         { $$ = ast_keyword(ast, KEYWORD_SIGNED); }
  | "unsigned"       { $$ = ast_keyword(ast, KEYWORD_UNSIGNED); }
  | "_Complex"       { $$ = ast_keyword(ast, KEYWORD_COMPLEX); }
  | "__int128"       { $$ = ast_keyword(ast, KEYWORD_INT128); }
  | "_Float32"[name] { $$ = ast_float_n(ast, $name); }
  | "__auto_type"    { $$ = ast_keyword(ast, KEYWORD_AUTO_TYPE); }
  | "_Decimal64"     { $$ = ast_keyword(ast, KEYWORD_UNSUPPORTED); }
  | "_BitInt" "(" constant_expression[width] ")"  { $$ = ast_bit_precise(ast, $width); }
  ;

type_specifier
  : NAME[name] TYPE { $$ = ast_typedef_name(ast, @name, $name); }
  | struct_or_union_specifier
  | enum_specifier
  | typeof_specifier
  | ATOMIC_BEFORE_PAREN "(" type_name[type] ")"
      { $$ = ast_type_operator(ast, @$, SPECIFIER_ATOMIC, $type, NULL); }
  ;

typeof_specifier
  : typeof_keyword[kind] "(" expression[of] ")"
      { $$ = ast_type_operator(ast, @$, $kind, NULL, $of); }
  | typeof_keyword[kind] "(" type_name[of] ")"
      { $$ = ast_type_operator(ast, @$, $kind, $of, NULL); }
  ;

typeof_keyword
  : "typeof"         { $$ = SPECIFIER_TYPEOF; }
  | "typeof_unqual"  { $$ = SPECIFIER_TYPEOF_UNQUAL; }
  ;

/* An attribute after the closing brace could be the next specifier, and so be about the declared
 * names. GNU C says that it is about the struct: the longer reading wins. Part 7 explains SHORTER.
 */
struct_or_union_specifier
  : struct_or_union[kind] attributes_opt[attributes] identifier[tag]
      { $$ = ast_tagged(ast, @tag, $kind, $attributes, $tag); }
  | struct_or_union[kind] attributes_opt[attributes] tag_opt[tag]
    "{" members "}"[pack] gnu_attributes_opt[after] %prec SHORTER
      { $$ = ast_members(ast_tagged(ast, $tag ? @tag : @$, $kind, $attributes, $tag),
                         $members, $pack, $after); }
  ;

struct_or_union
  : "struct"  { $$ = SPECIFIER_STRUCT; }
  | "union"   { $$ = SPECIFIER_UNION; }
  ;

tag_opt
  : %empty { $$ = NULL; }
  | identifier
  ;

/* Old compilers let the last member go without its `;`, and GNU C still does. */
members
  : member_declaration_list
  | member_declaration_list[list] member_declarator_list[last]
      { errors_unended_member(parser);
        $$ = ast_append(ast, $list, ast_declaration_statement(ast, $last)); }
  ;

member_declaration_list
  : %empty                                                  { $$ = NULL; }
  | member_declaration_list[list] member_declaration[item]  { $$ = ast_append(ast, $list, $item); }
  ;

member_declaration
  : member_declarator_list[list] ";"            { $$ = ast_declaration_statement(ast, $list); }
  | declaration_specifiers[anonymous] ";"       { $$ = ast_declaration_statement(ast, $anonymous); }
  | static_assert_declaration
  | "__extension__" member_declaration[inner]   { $$ = $inner; extension_allow(parser, false); }
  | ";"  { $$ = NULL; extension_note(parser, @$, NO_EDITION, "an extra ';' among members"); }
  | member_declarator_list[list] error  { RECOVER(); $$ = ast_declaration_statement(ast, $list); }
  | error                               { RECOVER(); $$ = NULL; }
  ;

/* Members hide no typedefs, so nothing here touches the table. */
member_declarator_list
  : declaration_specifiers[list] member_declarator[item]      { $$ = ast_declare($list, $item); }
  | untyped_specifiers[list] plain_declarator[item]           { $$ = ast_declare($list, $item); }
  | member_declarator_list[list] "," gnu_attributes_opt[attributes] member_declarator[item]
      { $$ = ast_declare($list, ast_attribute_declarator($item, $attributes)); }
  ;

member_declarator
  : declarator
  | declarator ":" constant_expression[width] gnu_attributes_opt[attributes]
      { $$ = ast_bit_field($declarator, $width, $attributes); }
  | ":" constant_expression[width] gnu_attributes_opt[attributes]
      { $$ = ast_bit_field(ast_abstract(ast, @$), $width, $attributes); }
  ;

enum_specifier
  : "enum" attributes_opt[attributes] identifier[tag]
      { $$ = ast_enum(ast, @tag, $attributes, $tag, NULL); }
  | "enum" attributes_opt[attributes] tag_opt[tag]
    "{" enumerator_list[list] enum_comma_opt "}" gnu_attributes_opt[after] %prec SHORTER
      { $$ = ast_enumerators(ast_enum(ast, $tag ? @tag : @$, $attributes, $tag, NULL),
                             $list, $after); }
  | "enum" attributes_opt[attributes] enum_type_specifier[type]
    "{" enumerator_list[list] enum_comma_opt "}" gnu_attributes_opt[after] %prec SHORTER
      { $$ = ast_enumerators(ast_enum(ast, @$, $attributes, NULL, $type), $list, $after); }
  | "enum" attributes_opt[attributes] identifier[tag] enum_type_specifier[type]
    "{" enumerator_list[list] enum_comma_opt "}" gnu_attributes_opt[after] %prec SHORTER
      { $$ = ast_enumerators(ast_enum(ast, @tag, $attributes, $tag, $type), $list, $after); }
  ;

enum_type_specifier
  : COLON_BEFORE_TYPE keyword_specifiers[type]  { $$ = ast_type_name(ast, $type); }
  | COLON_BEFORE_TYPE typedef_name[name]
      { $$ = ast_type_name(ast, ast_add_type(ast_specifiers(ast, @name),
                                             ast_typedef_name(ast, @name, $name))); }
  | COLON_BEFORE_TYPE typeof_specifier[type]
      { $$ = ast_type_name(ast, ast_add_type(ast_specifiers(ast, @type), $type)); }
  ;

enumerator_list
  : enumerator[item]                            { $$ = ast_list(ast, $item); }
  | enumerator_list[list] "," enumerator[item]  { $$ = ast_append(ast, $list, $item); }
  ;

/* An enumerator is an ordinary name, and hides a typedef once its value has been read. */
enumerator
  : identifier[name] attributes_opt[list]
      { $$ = names_declare_enumerator(parser, ast_enumerator(ast, @name, $name, $list, NULL)); }
  | identifier[name] attributes_opt[list] "=" constant_expression[value]
      { $$ = names_declare_enumerator(parser, ast_enumerator(ast, @name, $name, $list, $value)); }
  ;

enum_comma_opt
  : %empty
  | ","  { extension_note(parser, @$, C99, "a comma after the last enumerator"); }
  ;

/* The types of this part's values. */
%nterm <AstStmt *> declaration static_assert_declaration member_declaration;
%nterm <AstDeclaration *> init_declarator_list declared first_declarator declaration_specifiers
       untyped_specifiers keyword_specifiers complete_specifiers member_declarator_list
       enum_type_specifier;
%nterm <AstModifier *> modifier alignment_specifier type_keyword;
%nterm <uint32_t> storage_class_specifier type_qualifier function_specifier;
%nterm <AstSpecifier *> type_specifier typeof_specifier struct_or_union_specifier enum_specifier;
%nterm <AstSpecifierKind> typeof_keyword struct_or_union;
%nterm <Name *> tag_opt;
%nterm <AstList *> members member_declaration_list enumerator_list;
%nterm <AstDeclarator *> member_declarator;
%nterm <AstEnumerator *> enumerator;

/* ================================================================================================
 * 4. Declarators (6.7.6)
 *
 * A declarator reads outward from its name, suffixes before stars: `*a[3]` is an array of pointers,
 * and `(*a)[3]` a pointer to an array. The parser reduces them in just that order.
 *
 * The standard's direct-declarator is split in three, by its first token, because some places must
 * leave out those that start with a typedef name.
 */

declarator
  : plain_declarator
  | renaming_declarator
  ;

plain_declarator
  : named_declarator
  | nested_declarator
  | pointer declarator { $$ = ast_derive($declarator, $pointer); }
  ;

named_declarator
  : NAME[name] VARIABLE                   { $$ = ast_declarator(ast, @name, $name); }
  | named_declarator[inner] suffix        { $$ = ast_derive($inner, $suffix); }
  ;

/* As the last T in `typedef int T; void f(void) { long T; }`. */
renaming_declarator
  : NAME[name] TYPE                       { $$ = ast_declarator(ast, @name, $name); }
  | renaming_declarator[inner] suffix     { $$ = ast_derive($inner, $suffix); }
  ;

nested_declarator
  : scope_paren[mark] declarator[inner] ")"             { (void)$mark; $$ = $inner; }
  | scope_paren[mark] attributes declarator[inner] ")"
      { (void)$mark; $$ = ast_attribute_nested($inner, $attributes); }
  | nested_declarator[inner] suffix       { $$ = ast_derive($inner, $suffix); }
  ;

pointer
  : "*"                                     { $$ = ast_derivation(ast, @$, DERIVE_POINTER); }
  | pointer[star] type_qualifier[word]      { $$ = ast_qualify($star, $word, NULL); }
  | pointer[star] attribute_specifier[item] { $$ = ast_qualify($star, 0, $item); }
  ;

suffix
  : array_suffix
  | function_suffix
  | attribute_specifier[item] { $$ = ast_attribute_suffix(ast, @$, $item); }
  ;

array_suffix
  : array_start[array] "]"                                { $$ = $array; }
  | array_start[array] assignment_expression[length] "]"  { $$ = ast_bound($array, $length); }
  | array_start[array] "*" "]"                            { $$ = ast_star_bound($array); }
  ;

array_start
  : "["                                     { $$ = ast_derivation(ast, @$, DERIVE_ARRAY); }
  | array_start[array] type_qualifier[word] { $$ = ast_qualify($array, $word, NULL); }
  | array_start[array] "static"             { $$ = ast_qualify($array, KEYWORD_STATIC, NULL); }
  | array_start[array] gnu_attribute_specifier[item]  { $$ = ast_qualify($array, 0, $item); }
  ;

/* Parameters go out of scope at the `)`. But if a body follows, those nearest to the name come back
 * (6.2.1p4), so names_close_parameters notes in the tree which typedefs they hid.
 */
function_suffix
  : scope_paren[mark] ")"
      { $$ = names_close_parameters(parser, $mark, ast_parameters(ast, @$, NULL, false)); }
  | scope_paren[mark] "..." ")"
      { $$ = names_close_parameters(parser, $mark, ast_parameters(ast, @$, NULL, true)); }
  | scope_paren[mark] parameter_list[list] ")"
      { $$ = names_close_parameters(parser, $mark, ast_parameters(ast, @$, $list, false)); }
  | scope_paren[mark] parameter_list[list] "," "..." ")"
      { $$ = names_close_parameters(parser, $mark, ast_parameters(ast, @$, $list, true)); }
  | scope_paren[mark] forward_lists[forward] parameter_list[list] ellipsis_opt[more] ")"
      { $$ = names_close_parameters(parser, $mark, ast_parameters(ast, @$, $list, $more));
        $$->forward_parameters = ast_first($forward); }
  ;

/* GNU C can declare a parameter ahead of its place: `void f(int n; char text[n], int n)`. */
forward_lists
  : parameter_list[list] ";"  { $$ = $list; }
  | forward_lists[list] parameter_list[more] ";"
      { $$ = ast_append(ast, $list, ast_first($more)); }
  ;

ellipsis_opt
  : %empty     { $$ = false; }
  | "," "..."  { $$ = true; }
  ;

parameter_list
  : parameter_declaration[item]                           { $$ = ast_list(ast, $item); }
  | parameter_list[list] "," parameter_declaration[item]  { $$ = ast_append(ast, $list, $item); }
  ;

parameter_declaration
  : declaration_specifiers[specifiers] parameter_declarator[declarator]
      { $$ = names_declare(parser, ast_declare($specifiers, $declarator)); }
  | untyped_specifiers[specifiers] plain_parameter_declarator[declarator]
      { $$ = names_declare(parser, ast_declare($specifiers, $declarator)); }
  | type_name
  ;

/* `int f(int (T))` is ambiguous. Is the parameter an int named T, or an unnamed function that takes
 * a T? The standard says the latter (6.7.6.3p11). So here are the declarators again, with one
 * change: what is in parentheses is "plain", and does not start with a typedef name.
 */
parameter_declarator
  : plain_parameter_declarator
  | renaming_declarator
  ;

plain_parameter_declarator
  : named_declarator
  | nested_parameter_declarator
  | pointer parameter_declarator[inner]       { $$ = ast_derive($inner, $pointer); }
  ;

nested_parameter_declarator
  : scope_paren[mark] plain_parameter_declarator[inner] ")"  { (void)$mark; $$ = $inner; }
  | scope_paren[mark] attributes plain_parameter_declarator[inner] ")"
      { (void)$mark; $$ = ast_attribute_nested($inner, $attributes); }
  | nested_parameter_declarator[inner] suffix { $$ = ast_derive($inner, $suffix); }
  ;

/* A type name is a declaration with the name left out (6.7.7). */
type_name
  : declaration_specifiers[list]                            { $$ = ast_type_name(ast, $list); }
  | untyped_specifiers[list]                                { $$ = ast_type_name(ast, $list); }
  | declaration_specifiers[list] abstract_declarator[item]  { $$ = ast_declare($list, $item); }
  | untyped_specifiers[list] abstract_declarator[item]      { $$ = ast_declare($list, $item); }
  ;

abstract_declarator
  : direct_abstract_declarator
  | pointer                             { $$ = ast_derive(ast_abstract(ast, @$), $pointer); }
  | pointer abstract_declarator[inner]  { $$ = ast_derive($inner, $pointer); }
  ;

direct_abstract_declarator
  : array_suffix[suffix]                { $$ = ast_derive(ast_abstract(ast, @$), $suffix); }
  | function_suffix[suffix]             { $$ = ast_derive(ast_abstract(ast, @$), $suffix); }
  | scope_paren[mark] abstract_declarator[inner] ")"  { (void)$mark; $$ = $inner; }
  | scope_paren[mark] attributes abstract_declarator[inner] ")"
      { (void)$mark; $$ = ast_attribute_nested($inner, $attributes); }
  | direct_abstract_declarator[inner] suffix          { $$ = ast_derive($inner, $suffix); }
  ;

/* The types of this part's values. */
%nterm <AstDeclarator *> declarator plain_declarator named_declarator renaming_declarator
       nested_declarator parameter_declarator plain_parameter_declarator nested_parameter_declarator
       abstract_declarator direct_abstract_declarator;
%nterm <AstDerivation *> pointer suffix array_suffix array_start function_suffix;
%nterm <AstList *> parameter_list forward_lists;
%nterm <bool> ellipsis_opt;
%nterm <AstDeclaration *> parameter_declaration type_name;

/* ================================================================================================
 * 5. Initializers (6.7.9)
 */

initializer
  : assignment_expression
  | braced_initializer
  ;

braced_initializer
  : "{" "}"                                   { $$ = ast_braces(ast, @$, NULL); }
  | "{" initializer_list[list] comma_opt "}"  { $$ = ast_braces(ast, @$, $list); }
  ;

comma_opt
  : %empty
  | ","
  ;

initializer_list
  : designated_initializer[item]    { $$ = ast_push(ast, NULL, $item); }
  | initializer_list[list] "," designated_initializer[item]  { $$ = ast_push(ast, $list, $item); }
  ;

/* The last two forms are GNU C's, from before C99. */
designated_initializer
  : initializer
  | designator_list[path] "=" initializer[value]  { $$ = ast_designated(ast, $path, $value); }
  | array_designator[index] initializer[value]
      { extension_note(parser, @$, NO_EDITION, "a designator without '='");
        $$ = ast_designated(ast, ast_list(ast, $index), $value); }
  | identifier[name] ":" initializer[value]
      { extension_note(parser, @$, NO_EDITION, "a designator with ':'");
        $$ = ast_designated(ast, ast_list(ast, ast_member_designator(ast, @name, $name)), $value); }
  ;

designator_list
  : designator[item]                        { $$ = ast_list(ast, $item); }
  | designator_list[list] designator[item]  { $$ = ast_append(ast, $list, $item); }
  ;

designator
  : array_designator
  | "." NAME[name] { $$ = ast_member_designator(ast, @name, $name); }
  ;

array_designator
  : "[" constant_expression[index] "]"  { $$ = ast_array_designator(ast, @$, $index, NULL); }
  | "[" constant_expression[index] "..." constant_expression[last] "]"
      { $$ = ast_array_designator(ast, @$, $index, $last); }
  ;

/* The types of this part's values. */
%nterm <AstExpr *> initializer braced_initializer designated_initializer;
%nterm <AstExprs *> initializer_list;
%nterm <AstList *> designator_list;
%nterm <AstDesignator *> designator array_designator;

/* ================================================================================================
 * 6. Attributes: C23's (6.7.13) and GNU C's
 *
 * `attributes` cannot be empty, and the rules that start with it are written twice, with and
 * without. An optional list at the start of a declaration would be a conflict: the parser would
 * have to reduce the empty list before it could see whether a declaration or an expression follows.
 */

attributes
  : attribute_specifier[item]                   { $$ = ast_list(ast, $item); }
  | attributes[list] attribute_specifier[item]  { $$ = ast_append(ast, $list, $item); }
  ;

attributes_opt
  : %empty { $$ = NULL; }
  | attributes
  ;

gnu_attributes_opt
  : %empty                                                  { $$ = NULL; }
  | gnu_attributes_opt[list] gnu_attribute_specifier[item]  { $$ = ast_append(ast, $list, $item); }
  ;

attribute_specifier
  : gnu_attribute_specifier
  | open_attributes attribute_list[list] "]" "]"          { $$ = ast_standard_attributes($list); }
  ;

/* An unknown attribute may have any tokens as arguments. They go before the parser sees them. */
open_attributes
  : "[[" { attributes_drop_unknown_arguments(parser); }
  ;

gnu_attribute_specifier
  : "__attribute__" "(" "(" attribute_list[list] ")" ")"  { $$ = ast_first($list); }
  ;

attribute_list
  : attribute[item]                           { $$ = ast_list(ast, $item); }
  | attribute_list[list] "," attribute[item]  { $$ = ast_append(ast, $list, $item); }
  ;

/* The feed splits `::` in two, as `asm("" ::: "memory")` needs. */
attribute
  : %empty { $$ = NULL; }
  | attribute_name[name] attribute_arguments[arguments]
      { $$ = ast_attribute(ast, @name, NULL, $name, $arguments); }
  | attribute_name[prefix] ":" colon attribute_name[name] attribute_arguments[arguments]
      { $$ = ast_attribute(ast, @name, $prefix, $name, $arguments); }
  ;

attribute_name
  : identifier
  | "const"
  | "volatile"
  | "_Noreturn"
  ;

attribute_arguments
  : %empty                                { $$ = NULL; }
  | "(" ")"                               { $$ = NULL; }
  | "(" attribute_argument_list[list] ")" { $$ = $list; }
  ;

attribute_argument_list
  : attribute_argument[item]              { $$ = ast_push(ast, NULL, $item); }
  | attribute_argument_list[list] "," attribute_argument[item]
      { $$ = ast_push(ast, $list, $item); }
  ;

/* The word in `mode(byte)` means the same even if the program has a typedef of that name. */
attribute_argument
  : assignment_expression
  | typedef_name[name] { $$ = ast_word(ast, @name, EXPR_NAME, $name); }
  ;

/* The types of this part's values. */
%nterm <AstList *> attributes attributes_opt gnu_attributes_opt attribute_list;
%nterm <AstAttribute *> attribute_specifier gnu_attribute_specifier attribute;
%nterm <Name *> attribute_name;
%nterm <AstExprs *> attribute_arguments attribute_argument_list;
%nterm <AstExpr *> attribute_argument;

/* ================================================================================================
 * 7. Statements (6.8)
 */

statement
  : label statement[body] { $$ = ast_labeled($label, $body); }
  | unlabeled_statement
  ;

unlabeled_statement
  : expression_statement
  | primary_block
  | jump_statement
  | asm_statement
  | attributes expression_statement[inner]  { $$ = ast_attribute_statement($attributes, $inner); }
  | attributes primary_block[inner]         { $$ = $inner; }
  | attributes jump_statement[inner]        { $$ = ast_attribute_jump(ast, $attributes, $inner); }
  ;

label
  : identifier[name] colon                      { $$ = ast_named(ast, @$, STMT_LABEL, $name); }
  | attributes identifier[name] colon           { $$ = ast_named(ast, @name, STMT_LABEL, $name); }
  | "case" constant_expression[value] colon     { $$ = ast_case(ast, @$, $value, NULL); }
  | "case" constant_expression[value] "..." constant_expression[last] colon
      { $$ = ast_case(ast, @$, $value, $last); }
  | "default" colon                             { $$ = ast_statement(ast, @$, STMT_DEFAULT, NULL); }
  ;

/* In `done: int x;` the feed sees a type after the colon. Here that makes no difference. */
colon
  : ":"
  | COLON_BEFORE_TYPE
  ;

expression_statement
  : expression[value] ";"   { $$ = ast_statement(ast, @$, STMT_EXPRESSION, $value); }
  | ";"                     { $$ = ast_statement(ast, @$, STMT_EMPTY, NULL); }
  ;

primary_block
  : compound_statement
  | selection_statement
  | iteration_statement
  ;

compound_statement
  : "{" open_scope[outer] block_item_list[items] "}"[end]
      { names_close_scope(parser, $outer);
        $$ = ast_block(ast, @$, $items, @end); }
  ;

block_item_list
  : %empty                                  { $$ = NULL; }
  | block_item_list[list] block_item[item]  { $$ = ast_append(ast, $list, $item); }
  ;

/* Recovering from errors. When no move fits, the parser reports that, and pops its stack until it
 * can shift the special token `error`. Bison would then drop tokens until one fits, which often is
 * in the middle of the damage. RECOVER counts brackets to the end of the statement instead.
 */
block_item
  : declaration
  | unlabeled_statement
  | label
  | "__label__" local_label_list[list] ";"  { $$ = ast_first($list); }
  | function_definition                     /* GNU C's nested functions */
  | error                                   { RECOVER(); $$ = NULL; }
  ;

local_label_list
  : identifier[name]  { $$ = ast_list(ast, ast_named(ast, @name, STMT_LOCAL_LABEL, $name)); }
  | local_label_list[list] "," identifier[name]
      { $$ = ast_append(ast, $list, ast_named(ast, @name, STMT_LOCAL_LABEL, $name)); }
  ;

/* Each selection or loop is a block, and so is each statement that it controls (6.8.4p3): an
 * enumerator declared in a cast there ends with it. In C89 it does not.
 */
secondary_block
  : open_scope[outer] statement
      { $$ = $statement;
        names_close_statement(parser, $outer, $$); }
  ;

/* The dangling else. In `if (a) if (b) x(); else y();` the parser reaches `else` with a whole inner
 * `if` on its stack. Reducing would give the else to the outer one; shifting gives it to the
 * nearest, as C wants (6.8.4.1p3). So %prec gives the short rule the precedence of SHORTER, which
 * is lower than the token's. Part 3 settles a like choice before "__attribute__".
 */
%precedence SHORTER;
%precedence "else" "__attribute__";

selection_statement
  : "if" scope_paren[outer] expression[test] ")" secondary_block[then] %prec SHORTER
      { $$ = ast_if(ast, @$, $test, $then, NULL);
        names_close_statement(parser, $outer, $$); }
  | "if" scope_paren[outer] expression[test] ")" secondary_block[then]
    "else" secondary_block[otherwise]
      { $$ = ast_if(ast, @$, $test, $then, $otherwise);
        names_close_statement(parser, $outer, $$); }
  | "switch" scope_paren[outer] expression[value] ")" secondary_block[body]
      { $$ = ast_controlled(ast, @$, STMT_SWITCH, $value, $body);
        names_close_statement(parser, $outer, $$); }
  ;

iteration_statement
  : "while" scope_paren[outer] expression[test] ")" secondary_block[body]
      { $$ = ast_controlled(ast, @$, STMT_WHILE, $test, $body);
        names_close_statement(parser, $outer, $$); }
  | "do" secondary_block[body] "while" scope_paren[outer] expression[test] ")" ";"
      { $$ = ast_controlled(ast, @$, STMT_DO, $test, $body);
        names_close_statement(parser, $outer, $$); }
  | "for" scope_paren[outer] for_start[start] expression_opt[test] ";" expression_opt[step] ")"
    secondary_block[body]
      { $$ = ast_for(ast, @$, $start, $test, $step, $body);
        names_close_statement(parser, $outer, $$); }
  ;

for_start
  : declaration
  | expression_statement
  ;

jump_statement
  : "goto" identifier[name] ";"       { $$ = ast_named(ast, @$, STMT_GOTO, $name); }
  | "goto" "*" expression[target] ";" { $$ = ast_statement(ast, @$, STMT_COMPUTED_GOTO, $target); }
  | "continue" ";"                    { $$ = ast_statement(ast, @$, STMT_CONTINUE, NULL); }
  | "break" ";"                       { $$ = ast_statement(ast, @$, STMT_BREAK, NULL); }
  | "return" expression_opt[value] ";"  { $$ = ast_statement(ast, @$, STMT_RETURN, $value); }
  ;

/* GNU C: asm volatile ("template" : outputs : inputs : clobbers : labels); */
asm_statement
  : "asm" asm_qualifiers[words] "(" asm_argument[argument] ")" ";"
      { $$ = ast_asm_statement(ast, @$, $words, $argument); }
  | "asm" asm_qualifiers[before] "goto" asm_qualifiers[after] "(" string[template]
    ":" asm_operands[outputs] ":" asm_operands[inputs] ":" asm_clobbers[clobbers]
    colon asm_labels[labels] ")" ";"
      { AstAsm *argument = ast_extended_asm(ast, $template, $outputs, $inputs, $clobbers);
        $$ = ast_asm_statement(ast, @$, $before | $after, ast_asm_goto(argument, $labels)); }
  ;

asm_qualifiers
  : %empty                            { $$ = 0; }
  | asm_qualifiers[words] "volatile"  { $$ = $words | KEYWORD_VOLATILE; }
  | asm_qualifiers[words] "inline"    { $$ = $words | KEYWORD_INLINE; }
  ;

asm_argument
  : string[template]                  { $$ = ast_basic_asm(ast, $template); }
  | string[template] ":" asm_operands[outputs]
      { $$ = ast_extended_asm(ast, $template, $outputs, NULL, NULL); }
  | string[template] ":" asm_operands[outputs] ":" asm_operands[inputs]
      { $$ = ast_extended_asm(ast, $template, $outputs, $inputs, NULL); }
  | string[template] ":" asm_operands[outputs] ":" asm_operands[inputs] ":" asm_clobbers[clobbers]
      { $$ = ast_extended_asm(ast, $template, $outputs, $inputs, $clobbers); }
  ;

asm_operands
  : %empty { $$ = NULL; }
  | asm_operand_list
  ;

asm_operand_list
  : asm_operand[item]                             { $$ = ast_list(ast, $item); }
  | asm_operand_list[list] "," asm_operand[item]  { $$ = ast_append(ast, $list, $item); }
  ;

asm_operand
  : string[constraint] "(" expression[value] ")"
      { $$ = ast_asm_operand(ast, NULL, $constraint, $value); }
  | "[" identifier[name] "]" string[constraint] "(" expression[value] ")"
      { $$ = ast_asm_operand(ast, $name, $constraint, $value); }
  ;

asm_clobbers
  : %empty { $$ = NULL; }
  | asm_clobber_list
  ;

asm_clobber_list
  : string[item]                              { $$ = ast_push(ast, NULL, $item); }
  | asm_clobber_list[list] "," string[item]   { $$ = ast_push(ast, $list, $item); }
  ;

asm_labels
  : identifier[name]
      { $$ = ast_push(ast, NULL, ast_word(ast, @name, EXPR_LABEL_ADDRESS, $name)); }
  | asm_labels[list] "," identifier[name]
      { $$ = ast_push(ast, $list, ast_word(ast, @name, EXPR_LABEL_ADDRESS, $name)); }
  ;

/* The types of this part's values. */
%nterm <AstStmt *> statement unlabeled_statement label expression_statement primary_block
       compound_statement block_item secondary_block selection_statement iteration_statement
       for_start jump_statement asm_statement;
%nterm <AstList *> block_item_list local_label_list asm_operands asm_operand_list;
%nterm <uint32_t> asm_qualifiers;
%nterm <AstAsm *> asm_argument;
%nterm <AstAsmOperand *> asm_operand;
%nterm <AstExprs *> asm_clobbers asm_clobber_list asm_labels;

/* ================================================================================================
 * 8. External definitions (6.9)
 *
 * No tree is built for the whole file. Each declaration goes on to the later stages as soon as it
 * has been reduced, and its memory is then used again.
 */

translation_unit
  : %empty
  | translation_unit external_declaration[item] { feed_deliver(parser, $item); }
  ;

external_declaration
  : declaration
  | function_definition
  | asm_statement
  | attributes ";"
      { $$ = ast_attribute_statement($attributes, ast_statement(ast, @$, STMT_EMPTY, NULL)); }
  | ";"  { $$ = NULL; extension_note(parser, @$, NO_EDITION, "an extra ';' outside a function"); }
  | bare_declarator_list[list] ";"  { $$ = ast_declaration_statement(ast, $list); }
  | bare_function_head[head] <ScopeMark>{ $$ = names_reopen_parameters(parser, $head); }[outer]
    compound_statement[body]
      { names_close_scope(parser, $outer);
        $$ = ast_function_body($head, $body); }
  | error                           { RECOVER(); $$ = NULL; }
  ;

/* An action in the middle of a rule is short for an empty nonterminal, like open_scope. */
function_definition
  : function_head[head] <ScopeMark>{ $$ = names_reopen_parameters(parser, $head); }[outer]
    compound_statement[body]
      { names_close_scope(parser, $outer);
        $$ = ast_function_body($head, $body); }
  | "__extension__" function_definition[inner] { $$ = $inner; extension_allow(parser, false); }
  ;

function_head
  : first_declarator[head]                            { $$ = ast_function(ast, $head, NULL); }
  | old_style_head[head] old_style_declarations[list]
      { $$ = ast_function(ast, $head, ast_first($list)); }
  ;

/* ---- The C of Kernighan and Ritchie: `int max(a, b) int a, b; { ... }` ----
 *
 * The standard lets any declarator be followed by declarations and a body. Then the `;` missing
 * from `int x  int y;` would be noticed only at some later brace. Here only a declarator with a
 * list of bare names may be followed by declarations.
 */
old_style_head
  : declaration_specifiers[specifiers] old_style_declarator[declarator]
      { $$ = ast_declare($specifiers, $declarator); }
  | untyped_specifiers[specifiers] old_style_declarator[declarator]
      { $$ = ast_declare($specifiers, $declarator); }
  ;

old_style_declarator
  : direct_old_style_declarator
  | pointer old_style_declarator[inner]               { $$ = ast_derive($inner, $pointer); }
  ;

direct_old_style_declarator
  : named_declarator[inner] old_style_suffix[suffix]  { $$ = ast_derive($inner, $suffix); }
  | nested_declarator[inner] old_style_suffix[suffix] { $$ = ast_derive($inner, $suffix); }
  | scope_paren[mark] old_style_declarator[inner] ")" { (void)$mark; $$ = $inner; }
  | direct_old_style_declarator[inner] array_suffix[suffix]
      { $$ = ast_derive($inner, $suffix); }
  | direct_old_style_declarator[inner] function_suffix[suffix]
      { $$ = ast_derive($inner, $suffix); }
  ;

old_style_suffix
  : scope_paren[mark] identifier_list[list] ")"
      { (void)$mark; $$ = ast_identifier_list(ast, @$, $list); }
  ;

/* Only variable names: `f(T)` is a prototype. */
identifier_list
  : NAME[name] VARIABLE { $$ = ast_list(ast, ast_bare_name(ast, @name, $name)); }
  | identifier_list[list] "," NAME[name] VARIABLE
      { $$ = ast_append(ast, $list, ast_bare_name(ast, @name, $name)); }
  ;

old_style_declarations
  : %empty                                          { $$ = NULL; }
  | old_style_declarations[list] declaration[item]  { $$ = ast_append(ast, $list, $item); }
  ;

/* At file scope, C89 needs no specifiers at all: `count = 1; main() { ... }`. */
bare_function_head
  : plain_declarator[declarator]
      { $$ = ast_function(ast, ast_declare(ast_specifiers(ast, @$), $declarator), NULL); }
  | attributes plain_declarator[declarator]
      { $$ = ast_function(ast, ast_declare(ast_attributed(ast, @$, $attributes), $declarator),
                          NULL); }
  | old_style_declarator[declarator] old_style_declarations[list]
      { $$ = ast_function(ast, ast_declare(ast_specifiers(ast, @$), $declarator),
                          ast_first($list)); }
  | attributes old_style_declarator[declarator] old_style_declarations[list]
      { $$ = ast_function(ast, ast_declare(ast_attributed(ast, @$, $attributes), $declarator),
                          ast_first($list)); }
  ;

bare_declarator_list
  : bare_declarator[item]                   { $$ = ast_declare(ast_specifiers(ast, @$), $item); }
  | bare_declarator_list[list] "," bare_declarator[item]  { $$ = ast_declare($list, $item); }
  ;

bare_declarator
  : plain_declarator
  | plain_declarator[declarator] "=" initializer[value]  { $$ = ast_valued($declarator, $value); }
  ;

/* The types of this part's values. */
%nterm <AstStmt *> external_declaration function_definition function_head bare_function_head;
%nterm <AstDeclaration *> old_style_head bare_declarator_list;
%nterm <AstDeclarator *> old_style_declarator direct_old_style_declarator bare_declarator;
%nterm <AstDerivation *> old_style_suffix;
%nterm <AstList *> identifier_list old_style_declarations;

/* ================================================================================================
 * 9. Tokens, and the C around the parser
 *
 * The rules use the tokens' quoted aliases, and so do the error messages. A punctuator has the same
 * name here as in lexer/c.l. A keyword is a row of keywords.c. The build stops at a token that the
 * rules use and nothing makes.
 */

%token <Name *> NUMBER "number" CHARACTER "character constant" STRING "string literal";

%token LEFT_BRACKET "[" RIGHT_BRACKET "]" LEFT_PAREN "(" RIGHT_PAREN ")" LEFT_BRACE "{";
%token <uint32_t> RIGHT_BRACE "}"; /* its value is the #pragma pack in force */
%token DOT "." ARROW "->" INCREMENT "++" DECREMENT "--" AMPERSAND "&" STAR "*" PLUS "+" MINUS "-"
       TILDE "~" BANG "!" SLASH "/" PERCENT "%" SHIFT_LEFT "<<" SHIFT_RIGHT ">>" LESS "<"
       GREATER ">" LESS_EQUAL "<=" GREATER_EQUAL ">=" EQUAL "==" NOT_EQUAL "!=" CARET "^" BAR "|"
       AND "&&" OR "||" QUESTION "?" COLON ":" COLON_COLON "::" SEMICOLON ";" ELLIPSIS "..."
       ASSIGN "=" STAR_ASSIGN "*=" SLASH_ASSIGN "/=" PERCENT_ASSIGN "%=" PLUS_ASSIGN "+="
       MINUS_ASSIGN "-=" SHIFT_LEFT_ASSIGN "<<=" SHIFT_RIGHT_ASSIGN ">>=" AMPERSAND_ASSIGN "&="
       CARET_ASSIGN "^=" BAR_ASSIGN "|=" COMMA "," HASH "#" HASH_HASH "##";

%token ALIGNAS "_Alignas" ALIGNOF "_Alignof" ATOMIC "_Atomic" AUTO "auto" BIT_INT "_BitInt"
       BOOL "_Bool" BREAK "break" CASE "case" CHAR "char" COMPLEX "_Complex" CONSTEXPR "constexpr"
       CONTINUE "continue" DEFAULT "default" DO "do" DOUBLE "double" ELSE "else" ENUM "enum"
       EXTERN "extern" FALSE "false" FLOAT "float" FOR "for" GENERIC "_Generic" GOTO "goto" IF "if"
       INLINE "inline" INT "int" LONG "long" NULLPTR "nullptr" REGISTER "register"
       RESTRICT "restrict" RETURN "return" SHORT "short" SIGNED "signed" SIZEOF "sizeof"
       STATIC "static" STATIC_ASSERT "_Static_assert" STRUCT "struct" SWITCH "switch"
       THREAD_LOCAL "_Thread_local" TRUE "true" TYPEDEF "typedef" TYPEOF "typeof"
       TYPEOF_UNQUAL "typeof_unqual" UNION "union" UNSIGNED "unsigned" VOID "void" WHILE "while"
       FUNCTION_NAME "__func__" OTHER_FLOAT "_Decimal64";
%token <Name *> CONST "const" VOLATILE "volatile" NORETURN "_Noreturn" FLOAT_N "_Float32";

/* GNU C's keywords. */
%token ASM "asm" ATTRIBUTE "__attribute__" AUTO_TYPE "__auto_type" EXTENSION "__extension__"
       IMAG "__imag__" INT128 "__int128" LABEL "__label__" REAL "__real__"
       OFFSETOF "__builtin_offsetof" TYPES_COMPATIBLE "__builtin_types_compatible_p"
       VA_ARG "__builtin_va_arg" CONVERT_VECTOR "__builtin_convertvector"
       HAS_ATTRIBUTE "__builtin_has_attribute" SEG_FS "__seg_fs" SEG_GS "__seg_gs";

/* In three places C needs two tokens of look-ahead, and the parser has one. So the token feed
 * (feed.c) peeks at the second token, and gives the first one a code of its own.
 */
%token ATOMIC_BEFORE_PAREN; /* `_Atomic(int)` is a type; `_Atomic` alone is a qualifier */
%token COLON_BEFORE_TYPE;   /* `enum e : long` fixes the type; `enum e : 3` is a bit-field */
%token DOUBLE_BRACKET "[["; /* `a [[unused]]` has an attribute; `a [3]` is an array */

%code requires {
#include "grammar/parser.h"
};

%code provides {
#include "grammar/feed.h" /* yylex */
};

%code {
#include "grammar/errors/errors.h"

/* A rule's location is where its first symbol starts. */
#define YYLLOC_DEFAULT(result, right, count) ((result) = YYRHSLOC(right, (count) ? 1 : 0))

/* Bison words no syntax errors here, so it calls yyerror only when its stack is full. */
#define YYMAXDEPTH PARSER_STACK_LIMIT
#define yyerror(location, parser, ast, message) errors_stack_full(parser, *(location))

/* See "Recovering from errors" in part 7. */
#define RECOVER() do { if (!errors_skip(parser)) YYABORT; yyclearin; yyerrok; } while (0)
};
