lrcc_stage(ast declaration.c expression.c statement.c tree.c)
