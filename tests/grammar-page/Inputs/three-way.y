%token x
%%
s : a x | b x | x x ;
a : %empty ;
b : %empty ;
