// Where a name is a type, and where it is not. Each assertion holds under only one reading.
// RUN: lrcc -fsyntax-only -Werror %s
#define IS(expr, type) _Static_assert(_Generic(expr, type: 1, default: 0), #expr " is " #type)
typedef char T;
typedef short U;

// The token after the loop is read before the loop's scope closes.
void after_loop(void) {
    for (int T;;)
        if (1)
            ;
    T x;
    IS(x, char);
}

// A name's scope starts at the end of its declarator.
void own_initializer(void) {
    T *T = 0, more[sizeof T];
    IS(T, char *);
    _Static_assert(sizeof more == 8, "");
}

// With a type already there, T is the member. After only a qualifier, it is the type.
struct bits {
    unsigned T : 4;
    const T : 5;
    U U;
};
IS(&((struct bits *)0)->U, short *);
_Static_assert(sizeof(struct bits) == 4, "");

// Parameters hide typedefs up to the `)`, and again in the body, but only the nearest ones.
void prototype(int T, char (*row)[sizeof(T)]);
IS(&prototype, void (*)(int, char (*)[4]));
long (*returns_function(long T))(int U) {
    IS(T, long);
    U u;
    IS(u, short);
    return 0;
}
T still_a_type;

// In a parameter, `(T)` is a parameter list. In a block, it is a declarator.
void takes_function(int(T), int(named));
IS(&takes_function, void (*)(int (*)(char), int));
void parenthesized(void) {
    long(T);
    IS(T, long);
}

// An enumerator hides a typedef after its own value, and until the end of the statement's block.
void enumerators(void) {
    if (sizeof(enum {T = sizeof(T) + 1}))
        (void)sizeof(enum {U = T});
    else
        (void)sizeof(U[T]);
    T t;
    IS(t, char);
    do
        (void)sizeof(enum {U});
    while ((U)0);
}

// Tags, members and labels may share a typedef's name.
struct T {
    T T;
};
int name_spaces(struct T *p) {
    goto T;
T:
    IS(p->T, char);
    T * declared;
    IS(declared, char *);
    return (struct T){.T = 1}.T + (T) - 1;
}

// A block may make a variable's name a type.
int variable;
void retyped(void) {
    { typedef long variable; variable x; IS(x, long); }
    variable * variable;
}
