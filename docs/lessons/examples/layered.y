%token NUMBER
%%
sum     : sum '+' product | product ;
product : product '*' NUMBER | NUMBER ;
