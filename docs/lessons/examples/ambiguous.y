%token NUMBER
%%
e : e '+' e
  | e '*' e
  | NUMBER
  ;
