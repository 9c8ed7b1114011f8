/* Makes the parser faster in two ways, and changes neither the actions it runs nor their order.
 *
 * This is included at the start of yyparse. The skeleton has YY_REDUCE_PRINT just before actions.
 * A grammar that outgrows the cases below is just parsed in the usual way.
 */
#if YYNRULES < 512

/* 1. Unit rules. A lone `x` is reduced by half a dozen rules in a row that have one symbol and no
 * action. They leave the value and the location as they are, and change only the top state. Which
 * state the chain ends in depends on the state below, the first rule and the look-ahead. So each
 * chain is followed once, and remembered.
 */
static const bool has_action[YYNRULES + 1] = {
#include "c.actions.def"
};

#define IS_UNIT_RULE(rule) (yyr2[rule] == 1 && !has_action[rule])

enum { CHAIN_BITS = 10 };

struct {
    uint32_t key;
    int end;
} chains[1 << CHAIN_BITS] = {0};

if (false) {
skip_unit_rules:;
    uint32_t key = (uint32_t)yyssp[-1] << 17 | yyn << 8 | (uint8_t)yychar;
    uint32_t slot = key * 0x9E3779B1U >> (32 - CHAIN_BITS);
    if (UNLIKELY(chains[slot].key != key)) {
        do {
            yystate = hooks_goto(yyssp[-1], yyr1[yyn]);
            bool must_read =
                yychar == TERMINAL_YYEMPTY && !yypact_value_is_default(yypact[yystate]);
            yyn = must_read ? 0 : -hooks_action(yystate, yychar);
        } while (yyn > 0 && IS_UNIT_RULE(yyn));
        chains[slot].key = key;
        chains[slot].end = yystate;
    }
    yystate = chains[slot].end;
    *yyssp = (yy_state_t)yystate;
    yylen = 0;
    goto yybackup;
}

/* 2. Other rules. To reduce, the skeleton looks up the rule's length, then the state that this
 * uncovers, then the next state. Each look-up waits for the one before. This starts each reduction
 * with a case for every rule, in which the rule's number is a constant. The C compiler does the
 * look-ups itself, and merges this switch with the one over the actions.
 */
#define FOR_RULE(number)                               \
    case number:                                       \
        if ((number) > YYNRULES)                       \
            __builtin_unreachable();                   \
        if (IS_UNIT_RULE(MIN(number, YYNRULES)))       \
            goto skip_unit_rules;                      \
        yyn = (number);                                \
        yylen = yyr2[MIN(number, YYNRULES)];           \
        yyval = yyvsp[1 - yylen];                      \
        YYLLOC_DEFAULT(yyloc, (yylsp - yylen), yylen); \
        break;

#define FOR_4_RULES(n) \
    FOR_RULE(4 * (n)) FOR_RULE(4 * (n) + 1) FOR_RULE(4 * (n) + 2) FOR_RULE(4 * (n) + 3)
#define FOR_16_RULES(n) \
    FOR_4_RULES(4 * (n)) FOR_4_RULES(4 * (n) + 1) FOR_4_RULES(4 * (n) + 2) FOR_4_RULES(4 * (n) + 3)
#define FOR_64_RULES(n)   \
    FOR_16_RULES(4 * (n)) \
    FOR_16_RULES(4 * (n) + 1) FOR_16_RULES(4 * (n) + 2) FOR_16_RULES(4 * (n) + 3)
#define FOR_256_RULES(n)  \
    FOR_64_RULES(4 * (n)) \
    FOR_64_RULES(4 * (n) + 1) FOR_64_RULES(4 * (n) + 2) FOR_64_RULES(4 * (n) + 3)

#undef YY_REDUCE_PRINT
#define YY_REDUCE_PRINT(number)       \
    switch (number) {                 \
        FOR_256_RULES(0)              \
        FOR_256_RULES(1)              \
    default: __builtin_unreachable(); \
    }
#endif
