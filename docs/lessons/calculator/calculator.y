/* A whole compiler: text to tokens, tokens to a tree, the tree to code for a stack machine, and a
 * machine to run it. The scanner is words.l.
 */
%code requires {
typedef enum Operation { PUSH, ADD, SUB, MUL, DIV, NEG } Operation;
typedef struct Node { Operation operation; double number; struct Node *left, *right; } Node;
}

%code provides {
int scan(void);
void scan_text(const char *text); /* starts on a text; NULL ends the scanning */
}

%code {
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[] = {"PUSH", "ADD", "SUB", "MUL", "DIV", "NEG"};

/* A command line holds under 128 KiB, and each node and each instruction needs a byte of it. */
enum { LONGEST = 1 << 17 };
#define YYMAXDEPTH (LONGEST + 8)
static Node nodes[LONGEST], *tree;
static int node_count;

static Node *node(Operation operation, double number, Node *left, Node *right) {
    nodes[node_count] = (Node){operation, number, left, right};
    return &nodes[node_count++];
}

#define yylex scan
static void yyerror(const char *message) {
    fprintf(stderr, "column %d: %s\n", yylloc.first_column, message);
}
}

%define api.value.type union
%define parse.error detailed
%locations
%token <double> NUMBER
%nterm <Node *> expression term factor

%%
input      : expression              { tree = $1; }
expression : expression '+' term     { $$ = node(ADD, 0, $1, $3); }
           | expression '-' term     { $$ = node(SUB, 0, $1, $3); }
           | term
term       : term '*' factor         { $$ = node(MUL, 0, $1, $3); }
           | term '/' factor         { $$ = node(DIV, 0, $1, $3); }
           | factor
factor     : NUMBER                  { $$ = node(PUSH, $1, NULL, NULL); }
           | '-' factor              { $$ = node(NEG, 0, $2, NULL); }
           | '(' expression ')'      { $$ = $2; }
%%

typedef struct Instruction { Operation operation; double number; } Instruction;
static Instruction code[LONGEST];
static int code_length;

static void print_tree(const Node *n) {
    if (n->operation == PUSH) {
        printf(" %.15g", n->number);
        return;
    }
    printf(" (%c", " +-*/-"[n->operation]);
    print_tree(n->left);
    if (n->right) print_tree(n->right);
    printf(")");
}

/* The code for a node leaves its value on top of the stack: the operands first, then itself. */
static void generate(const Node *n) {
    if (n->left) generate(n->left);
    if (n->right) generate(n->right);
    code[code_length++] = (Instruction){n->operation, n->number};
}

static int run(void) {
    static double stack[LONGEST];
    double *top = stack;
    for (const Instruction *next = code; next < code + code_length; next++) {
        if (next->operation == DIV && *top == 0) return fputs("division by zero\n", stderr), 1;
        switch (next->operation) {
        case PUSH: *++top = next->number; break;
        case ADD:  top--; top[0] += top[1]; break;
        case SUB:  top--; top[0] -= top[1]; break;
        case MUL:  top--; top[0] *= top[1]; break;
        case DIV:  top--; top[0] /= top[1]; break;
        case NEG:  top[0] = 0 - top[0]; break;
        }
    }
    printf("result: %.15g\n", *top);
    return 0;
}

int main(int count, char **arguments) {
    if (count != 2 || strlen(arguments[1]) >= LONGEST)
        return fputs("Usage: calculator EXPRESSION\n", stderr), 1;
    setvbuf(stdout, NULL, _IOLBF, 0);
    scan_text(arguments[1]);
    printf("tokens:");
    for (int token; (token = scan()) != YYEOF;) {
        printf(" %s", yysymbol_name(YYTRANSLATE(token)));
        if (token == NUMBER) printf("(%.15g)", yylval.NUMBER);
        printf("@%d", yylloc.first_column);
    }
    printf("\n");

    scan_text(arguments[1]);
    int failed = yyparse();
    scan_text(NULL);
    if (failed) return 1;
    printf("tree:  ");
    print_tree(tree);

    generate(tree);
    printf("\ncode:  ");
    for (int i = 0; i < code_length; i++) {
        printf("%s %s", i ? "," : "", names[code[i].operation]);
        if (code[i].operation == PUSH) printf(" %.15g", code[i].number);
    }
    printf("\n");
    return run();
}
