/* The tree's constructors, which the grammar's actions call. Part of ast.h. */
