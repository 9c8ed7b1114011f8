%token a
%%
s : l a ;
n : %empty ;
l : n l | %empty ;
