/* The preprocessor (C17 6.10): a stream of tokens with directives obeyed and macros replaced. */
#ifndef LRCC_PP_H
#define LRCC_PP_H

#include "lexer/lexer.h"

typedef struct Preprocessor Preprocessor;

/* `has_feature` answers __has_builtin, __has_attribute and __has_c_attribute, which only later
 * stages can do truthfully. If it is NULL, the answer is 0.
 */
typedef enum PpFeature { PP_BUILTIN, PP_ATTRIBUTE, PP_C_ATTRIBUTE } PpFeature;
typedef long PpHasFeature(PpFeature kind, const char *name);

Preprocessor *pp_new(NameTable *names, Diagnostics *diag, const Language *language,
                     PpHasFeature *has_feature);
void pp_free(Preprocessor *pp);

/* Adds a folder to the end of the search path for #include. */
void pp_add_include_folder(Preprocessor *pp, const char *path, bool is_system);

/* Starts on the main file, or reports why it cannot be read. */
bool pp_open(Preprocessor *pp, const char *path);

/* The next token for the parser: always one of C's, since stray characters are reported here.
 * Gives TOKEN_END for ever at the end of input, or after a fatal error.
 */
Token pp_next(Preprocessor *pp);

/* The greatest member alignment that `#pragma pack` allows after the latest token, or 0. */
uint32_t pp_pack_alignment(const Preprocessor *pp);

#endif
