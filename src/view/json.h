/* Writes JSON, for the views and for lrcc-grammar. Each function adds the comma that it needs. The
 * key is NULL in an array.
 */
#ifndef LRCC_VIEW_JSON_H
#define LRCC_VIEW_JSON_H

#include "base/base.h"

void json_open(Buffer *out, const char *key, char bracket);
void json_number(Buffer *out, const char *key, int64_t number);
void json_true(Buffer *out, const char *key);
void json_bytes(Buffer *out, const char *key, const char *text, size_t length);

/* Writes nothing for NULL. */
void json_text(Buffer *out, const char *key, const char *text);

/* An array of items that are JSON already. */
void json_array(Buffer *out, const char *key, const Buffer *items);

/* Text inside one of DOT's quoted strings. */
void json_dot_text(Buffer *out, const char *text, size_t length);

/* A finished document as an HTML script element with this id. */
void json_script(Buffer *out, const char *id, const Buffer *document);

#endif
