/* Finds what was meant: the smallest change to the tokens that lets the parser go on.
 *
 * An LR parser stops at the first token that no program could have there, but the mistake may be
 * some way back. So at each of the last few tokens, this tries dropping it, replacing it, and
 * adding another before it. Each trial runs the parser's tables without their actions. The change
 * that gets farthest wins, and among those the likeliest. The method is from Burke and Fisher, "A
 * practical method for LR and LL syntactic error diagnosis and recovery" (1987).
 */
#include "c.symbols.h"
#include "grammar/errors/private.h"

enum {
    LOOK_BACK = 32,
    LOOK_AHEAD = 2000,
    DEEPEST_STACK = 2000,
    MOST_TRIAL_TOKENS = 2000000, /* tokens tried in a whole unit; then there are no more repairs */
    MOST_GUESSES = 6, /* in one declaration: with more, it is hardly C, and is skipped instead */
    MARGIN = 3        /* room before the first token, for a change and the token before it */
};

/* How unlikely each mistake is. Each token between it and the error adds 1. */
enum { COST_SURE, COST_UNKNOWN_TYPE, COST_LINE_END, COST_EXTRA = 5, COST_WRONG = 3, COST_PAIR = 9 };

/* The tokens that are worth adding. The tables say where each can stand. */
typedef struct Candidate {
    char text[10];
    TokenKind kind;
    int cost;
} Candidate;

// clang-format off
static const Candidate candidates[] = {
    {")", TOKEN_RIGHT_PAREN, 3}, {"]", TOKEN_RIGHT_BRACKET, 3}, {";", TOKEN_SEMICOLON, 4},
    {",", TOKEN_COMMA, 4},       {REPAIR_MADE_UP_NAME, TOKEN_NAME, 4},
    {"}", TOKEN_RIGHT_BRACE, 5}, {REPAIR_MADE_UP_TYPE, TOKEN_NAME, 4},
    {":", TOKEN_COLON, 5},       {"(", TOKEN_LEFT_PAREN, 5},    {"{", TOKEN_LEFT_BRACE, 5},
    {"=", TOKEN_ASSIGN, 6},      {"[", TOKEN_LEFT_BRACKET, 6},  {"?", TOKEN_QUESTION, 7},
    {"*", TOKEN_STAR, 7},        {"struct", TOKEN_NAME, 7},     {"enum", TOKEN_NAME, 7},
    {"if", TOKEN_NAME, 7},       {"while", TOKEN_NAME, 7},      {"for", TOKEN_NAME, 7},
    {"case", TOKEN_NAME, 7},     {"do", TOKEN_NAME, 8},         {"sizeof", TOKEN_NAME, 8},
    {"\"\"", TOKEN_STRING, 8}};
// clang-format on

enum { PAIRED = 5 }; /* the first candidates, which may be missing in pairs */

typedef enum Progress { REPAIRS_NOTHING, REPAIRS_STATEMENT, REPAIRS_ALL } Progress;

typedef VECTOR(int) States;

typedef struct Search {
    Parser *parser;
    Parser feed;   /* over a copy of the tokens, in which trials make their changes */
    Token *tokens; /* that copy, from the start of the declaration */
    uint32_t error, end;
    States stack; /* the parser's, before the token at which changes are being tried */
    States trial;
    const Name *assumed_type;
    Repair best;
    Progress progress;
} Search;

/* ---- Running the tables ---- */

/* An error production accepts a mistake, with a warning. No repair should lead to one. Nor to GNU
 * C's `;` among parameters, which is far more often a slip.
 */
static bool is_error_production(GrammarRule rule) {
    return (rule.symbol == YYSYMBOL_members && rule.length == 2) ||
           rule.symbol == YYSYMBOL_forward_lists;
}

static bool shift(States *stack, int terminal) {
    for (;;) {
        int action = hooks_action(VECTOR_LAST(*stack), terminal);
        if (action >= 0) {
            VECTOR_PUSH(NULL, *stack, action);
            return action;
        }
        GrammarRule rule = grammar_rule(-1 - action);
        if (is_error_production(rule))
            return false;
        stack->count -= rule.length;
        int target = hooks_goto(VECTOR_LAST(*stack), rule.symbol);
        VECTOR_PUSH(NULL, *stack, target);
    }
}

/* Gives the parser the token at `*index`, and moves past it. No action has kept the typedef table
 * up to date, so a flag on the token stands in for that.
 */
static bool take(Search *search, States *stack, int *index) {
    Parser *feed = &search->feed;
    YYSTYPE value;
    Location location;
    feed->token = search->tokens[*index - 1];
    feed->next = MARGIN + *index;
    feed->unclassified = NULL;
    search->parser->trial_tokens++;
    if (!shift(stack, yylex(&value, &location, feed)))
        return false;
    bool is_type = feed->token.flags & WAS_TYPE || feed->unclassified == search->assumed_type;
    if (feed->unclassified && !shift(stack, is_type ? TERMINAL_TYPE : TERMINAL_VARIABLE))
        return false;
    *index = (int)feed->next - MARGIN;
    return true;
}

static States *start_trial(Search *search) {
    VECTOR_RESERVE(NULL, search->trial, search->stack.count);
    memcpy(search->trial.items, search->stack.items, search->stack.count * sizeof(int));
    search->trial.count = search->stack.count;
    return &search->trial;
}

/* The new tokens overwrite old ones for a moment, so that the rest need not move. */
static uint32_t reach_of(Search *search, const Repair *repair) {
    Token *rest = search->tokens + repair->at + repair->removed;
    Token saved[MARGIN], before = search->tokens[(int)repair->at - 1];
    memcpy(saved, rest - MARGIN, sizeof saved);
    Token *added = memcpy(rest - repair->added, repair->tokens, repair->added * sizeof(Token));
    added[-1] = before;
    States *stack = start_trial(search);
    int index = (int)(added - search->tokens);
    while (index < (int)search->end && take(search, stack, &index))
        continue;
    memcpy(rest - MARGIN, saved, sizeof saved);
    return MAX(index, 0);
}

/* ---- The changes to try ---- */

/* A made-up name, a type or a comma that is an operator stands for a kind of thing. */
static void name_addition(Search *search, Repair *repair) {
    States *stack = start_trial(search);
    Token token = repair->tokens[0];
    if (token.flags & WAS_TYPE) {
        repair->phrase = "a type";
    } else if (token.kind == TOKEN_STRING) {
        repair->phrase = "a string literal";
    } else if (is_identifier(token)) {
        repair->adds_identifier = !shift(stack, TERMINAL_NUMBER);
        repair->phrase = repair->adds_identifier ? "an identifier" : "an expression";
    } else if (token.kind == TOKEN_COMMA && shift(stack, TERMINAL_COMMA) &&
               hooks_accessing_symbol(stack->items[stack->count - 2]) == YYSYMBOL_expression) {
        repair->phrase = "an operator";
    }
}

/* A mere guess must at least get to the end of the statement or of the line. Going farther counts
 * only if it is all the way: before a second mistake, a wrong guess may get far by luck.
 */
static Progress progress_of(const Search *search, const Repair *repair) {
    const Token *tokens = search->tokens;
    if (repair->reach >= search->end)
        return REPAIRS_ALL;
    if (repair->kind == REPAIR_BY_LINES) {
        bool lacks_more_braces = tokens[search->error].kind == TOKEN_END && !repair->removed &&
                                 repair->tokens[0].kind == TOKEN_RIGHT_BRACE;
        if (repair->reach >= search->error + (lacks_more_braces ? 0 : 2))
            return REPAIRS_STATEMENT;
    }
    for (uint32_t i = MAX(search->error, repair->at + repair->removed); i < repair->reach; i++)
        if (ends_statement(tokens[i]) || (tokens[i].flags & AT_LINE_START && i > search->error + 2))
            return REPAIRS_STATEMENT;
    return REPAIRS_NOTHING;
}

static void try(Search *search, Repair repair) {
    const Repair *best = &search->best;
    if (repair.kind == REPAIR_TOKENS && repair.at < search->error)
        repair.cost += (int)(search->error - repair.at);
    if ((search->progress == REPAIRS_ALL && repair.cost >= best->cost) ||
        (repair.removed && search->tokens[repair.at].kind == TOKEN_END))
        return;
    repair.reach = reach_of(search, &repair);
    Progress progress = progress_of(search, &repair);
    bool is_likelier =
        repair.cost < best->cost || (repair.cost == best->cost && repair.reach > best->reach);
    if (progress == REPAIRS_NOTHING || progress < search->progress ||
        (progress == search->progress && !is_likelier))
        return;
    search->progress = progress;
    if (repair.added && repair.kind == REPAIR_TOKENS)
        name_addition(search, &repair);
    search->best = repair;
}

static Token make_token(Search *search, uint32_t at, TokenKind kind, const char *text) {
    Name *spelling = name_intern_string(search->parser->input.names, text);
    uint16_t flags = strcmp(text, REPAIR_MADE_UP_TYPE) == 0 ? WAS_TYPE : 0;
    return (Token){kind, flags, search->tokens[at].location, spelling};
}

static Repair addition(Search *search, uint32_t at, const Candidate *candidate) {
    return (Repair){.at = at,
                    .added = 1,
                    .tokens = {make_token(search, at, candidate->kind, candidate->text)},
                    .cost = candidate->cost};
}

/* Names are bound only after the declaration is parsed, so a local one is known by its earlier use.
 */
static bool is_known(const Search *search, uint32_t at) {
    const Token *tokens = search->tokens;
    const Name *name = tokens[at].spelling;
    for (const Token *token = tokens; token < tokens + at; token++) {
        TokenKind before = token[-1].kind, after = token[1].kind;
        bool is_cast = before == TOKEN_LEFT_PAREN && after == TOKEN_RIGHT_PAREN;
        if (token->spelling == name && before != TOKEN_DOT && before != TOKEN_ARROW &&
            after != TOKEN_NAME && after != TOKEN_STAR && after != TOKEN_LEFT_BRACE && !is_cast)
            return true;
    }
    return name->ordinary;
}

static void try_unknown_name(Search *search, uint32_t at) {
    enum { ONE_TYPO = 5 };
    Token token = search->tokens[at];
    Repair repair = {REPAIR_SPELLING, at, 1, 1, .cost = COST_SURE};
    Guess guess = {.written = token.spelling->text};
    keywords_consider(&guess);
    if (guess.best && guess.distance <= ONE_TYPO) {
        repair.tokens[0] = make_token(search, at, TOKEN_NAME, guess.best);
        try(search, repair);
    }
    /* A name that is not followed by a declarator is more likely a parameter with no type. */
    TokenKind next = search->tokens[at + 1].kind;
    bool is_alone = next != TOKEN_NAME && next != TOKEN_STAR &&
                    search->tokens[(int)at - 1].kind != TOKEN_LEFT_PAREN;
    search->assumed_type = token.spelling;
    try(search,
        (Repair){REPAIR_TYPE, at, 1, 1, {token}, .cost = is_alone ? COST_PAIR : COST_UNKNOWN_TYPE});
    search->assumed_type = NULL;
}

static void try_foreign(Search *search, uint32_t at) {
    const ForeignSpelling *row = mistakes_find_foreign(&search->tokens[at]);
    if (!row || (is_identifier(search->tokens[at]) && search->tokens[at].spelling->ordinary))
        return;
    Repair repair = {REPAIR_FOREIGN, at, row->written[1] ? 2 : 1, .cost = COST_SURE};
    for (; repair.added < 2 && row->meant[repair.added]; repair.added++)
        repair.tokens[repair.added] = make_token(search, at, row->kind, row->meant[repair.added]);
    try(search, repair);
}

/* Whether the token's place shows that this was left out before it: a `;` at the end of a line, or
 * the `if` of `else (x) {`.
 */
static bool is_plainly_missing(const Search *search, uint32_t at, Token added) {
    const Token *token = &search->tokens[at];
    if (added.kind == TOKEN_SEMICOLON)
        return at == search->error &&
               (token->flags & AT_LINE_START || token->kind == TOKEN_RIGHT_BRACE);
    return added.spelling->keyword == TERMINAL_IF && token[-1].spelling->keyword == TERMINAL_ELSE &&
           search->tokens[search->error].kind == TOKEN_LEFT_BRACE;
}

/* Whether a token starts a line further right than the line before, as if to carry that one on. */
static bool continues_line(const Search *search, uint32_t at) {
    Diagnostics *diag = search->parser->input.diag;
    const Token *token = &search->tokens[at], *above = token - 1;
    while (above > search->tokens && !(above->flags & AT_LINE_START))
        above--;
    return at && token->flags & AT_LINE_START &&
           diag_position(diag, token->location).column >
               diag_position(diag, above->location).column;
}

/* After a type, a wrong token is more likely a name or a star than one token too many. */
static bool completes_declarator(const Search *search, const Repair *repair) {
    const Token *wrong = &search->tokens[repair->at], added = repair->tokens[0];
    bool follows_type = wrong[-1].kind == TOKEN_NAME && keywords_start_type(wrong[-1].spelling);
    if (repair->at != search->error || wrong->kind == TOKEN_END)
        return false;
    if (added.kind == TOKEN_STAR)
        return follows_type && is_identifier(wrong[1]);
    return is_identifier(added) && !added.flags && (follows_type || wrong[-1].kind == TOKEN_STAR);
}

static void try_changes(Search *search, uint32_t at) {
    Token token = search->tokens[at];
    try_foreign(search, at);
    /* What starts a declaration outside any function is meant as a type, whatever it is. */
    if (is_identifier(token) && !(token.flags & WAS_TYPE) && (!at || !is_known(search, at)))
        try_unknown_name(search, at);
    /* Far from the error, a keyword is surely meant: `for (a, b, c)` is no misspelled `if`. */
    bool may_be_wrong = !token.spelling->keyword || at + 1 >= search->error;
    if (may_be_wrong)
        try(search, (Repair){.at = at, .removed = 1, .cost = COST_EXTRA});
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        Repair repair = addition(search, at, &candidates[i]);
        if (is_plainly_missing(search, at, repair.tokens[0])) {
            RepairKind kind = continues_line(search, at) ? REPAIR_TOKENS : REPAIR_BY_LINES;
            try(search, (Repair){kind, at, 0, 1, {repair.tokens[0]}, .cost = COST_LINE_END});
        }
        try(search, repair);
        repair.removed = 1;
        bool is_usual = completes_declarator(search, &repair) ||
                        (token.kind == TOKEN_SEMICOLON && candidates[i].kind == TOKEN_COLON);
        repair.cost = is_usual ? COST_WRONG : repair.cost + COST_WRONG;
        if (may_be_wrong)
            try(search, repair);
    }
    for (int i = 0; at == search->error && i < PAIRED * PAIRED; i++) {
        Repair repair = addition(search, at, &candidates[i / PAIRED]);
        repair.tokens[repair.added++] = addition(search, at, &candidates[i % PAIRED]).tokens[0];
        repair.cost = COST_PAIR;
        try(search, repair);
    }
}

static void try_brace(Search *search, BraceMismatch mismatch) {
    Repair repair = {REPAIR_BY_LINES, mismatch.at, .removed = 1, .cost = COST_SURE};
    if (mismatch.missing == TOKEN_END) {
        try(search, repair);
        return;
    }
    const char *text = mismatch.missing == TOKEN_LEFT_BRACE ? "{" : "}";
    repair.tokens[repair.added++] = make_token(search, mismatch.at, mismatch.missing, text);
    for (repair.removed = 0; repair.removed < 2; repair.removed++, repair.cost++)
        try(search, repair);
}

/* ---- The search ---- */

/* Reads on to what looks like the start of the next declaration, whose typedefs no trial can know.
 */
static uint32_t read_ahead(Parser *parser, uint32_t error) {
    int depth = 0;
    for (uint32_t i = parser->first;; i++) {
        Token token = feed_look(parser, i);
        if (token.kind == TOKEN_END)
            return i + 1;
        if (i > error + 1 && depth <= 0 && token.kind == TOKEN_NAME &&
            token.flags & AT_LINE_START && ends_statement(parser->tokens.items[i - 1]) &&
            diag_position(parser->input.diag, token.location).column == 1)
            return i;
        if (i > error + LOOK_AHEAD)
            return i;
        depth += brace_change(token);
    }
}

static void copy_tokens(Search *search) {
    Parser *parser = search->parser;
    Tokens *copy = &search->feed.tokens;
    Token end = {TOKEN_END, 0, NO_LOCATION, name_intern_string(parser->input.names, "")};
    for (int i = 0; i < MARGIN; i++)
        VECTOR_PUSH(NULL, *copy, end);
    for (uint32_t i = parser->first; i < parser->first + search->end; i++) {
        Token token = parser->tokens.items[i];
        if (i + 1 >= parser->next && token.spelling->is_typedef)
            token.flags |= WAS_TYPE;
        if (token.kind == TOKEN_COLON_COLON)
            token.kind = TOKEN_COLON; /* or the feed would move the tokens after it */
        VECTOR_PUSH(NULL, *copy, token);
    }
    VECTOR_PUSH(NULL, *copy, end);
    search->tokens = copy->items + MARGIN;
}

/* GNU C allows a `;` among parameters. So after `int f(int a;` the parser may go through many more
 * declarations before it stops. If that parenthesis never closes, the `;` is where the error is.
 */
static uint32_t earlier_error(Search *search) {
    States *stack = start_trial(search);
    uint32_t error = search->error;
    for (int at = 0; (uint32_t)at < search->error && take(search, stack, &at);) {
        int before = hooks_accessing_symbol(stack->items[stack->count - 2]);
        if (search->tokens[at - 1].kind == TOKEN_SEMICOLON && before == YYSYMBOL_parameter_list) {
            error = at - 1;
            break;
        }
    }
    int parens = 1;
    for (uint32_t i = error; i < search->end && parens && !brace_change(search->tokens[i]); i++)
        parens += paren_change(search->tokens[i]);
    return parens ? error : search->error;
}

bool repair_find(Parser *parser, uint32_t error, Repair *repair) {
    if (parser->cannot_repair || parser->trial_tokens > MOST_TRIAL_TOKENS ||
        parser->guess_count >= MOST_GUESSES)
        return false;
    Search search = {parser, {.input = parser->input}, .error = error - parser->first};
    search.end = read_ahead(parser, error) - parser->first;
    copy_tokens(&search);
    parser->trial_tokens +=
        4 * (uint64_t)search.end; /* for the passes over them that are no trials */
    BraceMismatch mismatches[MOST_BRACE_MISMATCHES];
    int mismatch_count =
        indentation_find_mismatches(parser->input.diag, search.tokens, search.end, mismatches);
    VECTOR_PUSH(NULL, search.stack, 0);
    search.error = earlier_error(&search);
    int at = 0;
    do {
        for (int i = 0; i < mismatch_count; i++)
            if (mismatches[i].at == (uint32_t)at)
                try_brace(&search, mismatches[i]);
        if ((uint32_t)at + LOOK_BACK >= search.error && search.stack.count < DEEPEST_STACK)
            try_changes(&search, at);
    } while ((uint32_t)at < search.error && take(&search, &search.stack, &at));
    *repair = search.best;
    parser->guess_count += repair->kind == REPAIR_TOKENS;
    repair->at += parser->first;
    repair->reach += parser->first;
    free(search.feed.tokens.items);
    free(search.stack.items);
    free(search.trial.items);
    return search.progress != REPAIRS_NOTHING;
}
