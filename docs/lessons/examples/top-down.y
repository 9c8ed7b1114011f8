%token NUMBER
%%
sum          : product more_terms ;
more_terms   : '+' product more_terms | %empty ;
product      : NUMBER more_factors ;
more_factors : '*' NUMBER more_factors | %empty ;
