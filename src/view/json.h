/* What the views and lrcc-grammar need of JSON, beyond base.h. */
#ifndef LRCC_VIEW_JSON_H
#define LRCC_VIEW_JSON_H

#include "base/base.h"

/* An array of items that are JSON already. */
void json_array(Buffer *out, const char *key, const Buffer *items);

/* A finished document as an HTML script element with this id. */
void json_script(Buffer *out, const char *id, const Buffer *document);

#endif
