/* What the parser says of wrong or unportable syntax, and how it goes on. errors.c has the plan. */
#ifndef LRCC_GRAMMAR_ERRORS_H
#define LRCC_GRAMMAR_ERRORS_H

#include "grammar/parser.h"

/* Reports that no move fits the look-ahead. `top` points at the top of the stack of states. */
void errors_report(Parser *parser, const ParserState *top);

/* Skips what is left of the broken statement or declaration. Gives false if the input ends in it,
 * or if it has been repaired, and so the parser must start again.
 */
bool errors_skip(Parser *parser);

/* Whether the function that has just been reduced ended too early, for want of a `{`. If so, this
 * has reported and repaired that, and the parser must start again.
 */
bool errors_repair_early_end(Parser *parser);

/* Warns that the look-ahead, a `}`, follows a member that has no `;`. */
void errors_unended_member(Parser *parser);
void errors_stack_full(Parser *parser, Location location);

/* ---- extension.c: -pedantic ---- */

void extension_note(Parser *parser, Location location, Edition since, const char *what);

/* Follows the reduction of `__extension__` and its operand. After an expression, the parser has
 * read one more token.
 */
void extension_allow(Parser *parser, bool has_look_ahead);
void extension_report(Parser *parser);

#endif
