/* Turns the places where Bison's skeleton would print debugging text into calls to traced.c.
 *
 * This is included at the start of yyparse, after the skeleton has defined its macros. They are
 * private to Bison, so tests/view/replay.test checks the resulting trace against its tables.
 */
#undef YY_REDUCE_PRINT
#define YY_REDUCE_PRINT(number) \
    observe(parser, (GrammarEvent){.move = GRAMMAR_REDUCE, .rule = (number)-1})

#undef YY_STACK_PRINT
#define YY_STACK_PRINT(bottom, top) \
    observe(parser, (GrammarEvent){.move = GRAMMAR_ENTER, .state = *(top)})

#undef YY_SYMBOL_PRINT
#define YY_SYMBOL_PRINT(title, symbol, value, location) observe_symbol(parser, title, symbol, yyn)

#define yydestruct(title, symbol, ...) \
    (observe_symbol(parser, title, symbol, 0), yydestruct(title, symbol, __VA_ARGS__))

#define yylex(...) observe_read(parser, yylex(__VA_ARGS__))

/* The skeleton touches this counter just when it finds an error. */
#define yynerrs (*(observe_error(parser, *yyssp), &yynerrs))

#undef yyclearin
#define yyclearin \
    (observe(parser, (GrammarEvent){.move = GRAMMAR_DISCARD}), yychar = TERMINAL_YYEMPTY)

#undef YYACCEPT
#define YYACCEPT OBSERVE_END(GRAMMAR_ACCEPT, yyacceptlab)
#undef YYABORT
#define YYABORT OBSERVE_END(GRAMMAR_ABORT, yyabortlab)
#undef YYNOMEM
#define YYNOMEM OBSERVE_END(GRAMMAR_ABORT, yyexhaustedlab)

#define OBSERVE_END(ending, label)                       \
    do {                                                 \
        observe(parser, (GrammarEvent){.move = ending}); \
        goto label;                                      \
    } while (0)
