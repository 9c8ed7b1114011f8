/* `#pragma GCC poison`: from here on, a name may not stand in the source. A macro that was defined
 * earlier may still expand to it.
 */
#include "private.h"

void pp_report_poisoned(Preprocessor *pp, const Token *tokens, uint32_t count) {
    for (const Token *token = tokens; token < tokens + count; token++)
        if (token->kind == TOKEN_NAME && map_get(&pp->poisoned, (uintptr_t)token->spelling))
            diag_report(pp->diag, token->location, DIAG_POISONED, token->spelling->text);
}

/* _Pragma stands in a run of tokens whose rest has been scanned already. */
static void report_in_run(Preprocessor *pp, const Name *name) {
    const Token *token = pp->contexts.count ? pp->contexts.items[0].resume : pp->next;
    for (; token->kind != TOKEN_MORE && token->kind != TOKEN_END; token++)
        if (token->spelling == name)
            pp_report_poisoned(pp, token, 1);
}

bool pp_do_poison(Preprocessor *pp, const Token *operands) {
    for (; operands->kind == TOKEN_NAME; operands++) {
        Name *name = operands->spelling;
        if (map_get(&pp->poisoned, (uintptr_t)name))
            continue;
        map_put(&pp->arena, &pp->poisoned, (uintptr_t)name, name);
        name->macro = NULL;
        report_in_run(pp, name);
    }
    return operands->kind == TOKEN_END;
}
