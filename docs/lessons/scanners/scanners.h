/* Three scanners for one small language. Each cuts a text into tokens, and passes them on. */
#ifndef SCANNERS_H
#define SCANNERS_H

#include <stddef.h>

typedef enum Kind { END, NUMBER, IDENT, PLUS, UNKNOWN } Kind;

typedef void Visit(Kind kind, const char *lexeme, size_t length, void *context);
typedef void Scanner(char *text, size_t length, Visit *visit, void *context);

Scanner scan_by_hand, scan_classic, scan_reentrant;

#endif
