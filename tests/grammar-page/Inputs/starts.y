%token id LONG "long name"
%start E T
%left '+'
%%
E : E '+' E | T ;
T : id | LONG ;
