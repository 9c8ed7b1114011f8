/* A step of the build: fails if the rules of c.y use a token that the parser is never given.
 *
 * Such a rule would compile, and never match. The one argument is the path of c.y, for the message.
 */
#include "c.tab.h"
#include "grammar/hooks/hooks.h"

#include <ctype.h>
#include <stdio.h>

/* A token that only lends its precedence is shifted nowhere. */
static bool is_used(int terminal) {
    for (int state = 0; state < hooks_state_count(); state++)
        if (hooks_accessing_symbol(state) == terminal)
            return true;
    return false;
}

static bool is_made(int terminal) {
    for (size_t kind = 0; kind < COUNT_OF(feed_terminals); kind++)
        if (feed_terminals[kind] == terminal)
            return true;
    return terminal == TERMINAL_YYerror || keywords_make(terminal) || feed_makes(terminal);
}

static const char *remedy(const char *name) {
    if (!isalpha((unsigned char)name[0]) && name[0] != '_')
        return "Name it in c.y, as `%token ARROW \"->\";` does, and add a line to lexer/c.l, like\n"
               "  `\"->\" return TOKEN_ARROW;`.";
    return "If it is a keyword, give it a %token in c.y and a row in grammar/keywords.c. If the\n"
           "  feed makes it, list it in feed_makes, in grammar/feed.c.";
}

int main(int count, char **arguments) {
    int status = 0;
    for (int terminal = 0; terminal < hooks_terminal_count(); terminal++) {
        if (is_made(terminal) || !is_used(terminal))
            continue;
        const char *name = hooks_symbol_name(terminal);
        fprintf(stderr, "%s: error: the rules use the token \"%s\", but nothing makes it\n  %s\n",
                arguments[count - 1], name, remedy(name));
        status = 1;
    }
    return status;
}
