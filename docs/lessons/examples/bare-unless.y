%token UNLESS NAME
%%
statement : UNLESS sum statement | sum ';' | ';' | block ;
block     : '{' statement '}' ;
sum       : sum '-' operand | operand ;
operand   : '-' operand | NAME ;
