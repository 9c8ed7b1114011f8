%token NUMBER
%left '+'
%left '*'
%%
e : e '+' e
  | e '*' e
  | NUMBER
  ;
