/* A textbook grammar as it was typed, before its pieces are known as symbols.
 *
 *   typography.c   makes the text plain
 *   notation.l     cuts it into pieces
 *   notation.y     groups them, by calling
 *   draft.c        which gathers them here
 *   habits.c       deals with closing semicolons, a start rule of the user's own, and EBNF
 *   words.c        decides which symbols each piece stands for
 *   textbook.c     runs all these, and makes the Grammar
 *
 * Where a text can be read in two ways, the reader says which it took, or refuses it.
 */
#ifndef LRCC_GRAMMAR_DRAFT_H
#define LRCC_GRAMMAR_DRAFT_H

#include "private.h"

typedef enum PieceKind {
    PIECE_SIGN,      /* + := ( */
    PIECE_WORD,      /* id E' aSb if-part */
    PIECE_BRACKETED, /* <if part> */
    PIECE_QUOTED,    /* '|' "if" */
    PIECE_EMPTY      /* %empty '' */
} PieceKind;

typedef struct Piece {
    PieceKind kind;
    const char *text; /* interned, so equal texts have one address */
    uint32_t line, column;
    bool is_after_blank;
} Piece;

typedef VECTOR(Piece) Pieces;

typedef struct Alternative {
    Piece left;
    Piece opening; /* the arrow or bar before it */
    Pieces right;
    Piece precedence; /* has no text if there is no %prec */
    bool is_closed;   /* by a semicolon on a line of its own */
} Alternative;

typedef struct Declaration {
    Piece directive;
    Pieces symbols;
} Declaration;

typedef struct Draft {
    Grammar *grammar; /* has the arena and the names */
    const char *text; /* all of it, for messages */
    VECTOR(Alternative) alternatives;
    VECTOR(Declaration) declarations;
    Pieces comments;         /* those after a rule on its line */
    const char *arrow;       /* the first one */
    Map nonterminals;        /* the names that have rules */
    Map tokens;              /* the texts that %token, %left and the like declare */
    const char *added_start; /* the S' of a rule S' → S that the user wrote, or NULL */
    bool splits_words;       /* aSb is a S b */
    uint32_t warning_count;

    /* While it is being read: */
    Piece latest;
    uint32_t line, column, separator_count;
    bool is_after_blank;
    Piece lone_name; /* started a line, and waits for an arrow on the next */
} Draft;

static inline bool piece_is(const Piece *piece, const char *sign) {
    return piece->kind == PIECE_SIGN && !strcmp(piece->text, sign);
}

/* Whether the rules are written `name : a b ;`. */
static inline bool draft_is_yacc(const Draft *draft) {
    return !strcmp(draft->arrow, ":");
}

/* ---- typography.c ---- */

/* Appends `raw` with plain line ends, spaces, quotes and signs, and a line end after it. Stops at
 * what is not text, and gives the reason; else NULL.
 */
const char *typography_clean(Buffer *clean, const Buffer *raw);

/* ---- notation.l. This and all below that give a bool have reported why if it is false. ---- */

bool notation_read(Draft *draft, const Buffer *text);

/* ---- draft.c ---- */

bool draft_error(Draft *draft, const Piece *place, const char *format, ...) PRINTF_LIKE(3);
void draft_warn(Draft *draft, const Piece *place, const char *format, ...) PRINTF_LIKE(3);

const char *draft_intern(Draft *draft, const char *text, size_t length);

/* Whether the interned text is in one of the draft's maps. */
static inline bool draft_has(const Map *map, const char *text) {
    return map_get(map, (uintptr_t)text);
}

/* For the scanner. The first moves past some text, and gives it as a piece. */
Piece draft_advance(Draft *draft, const char *text, size_t length);
void draft_note_comment(Draft *draft, const Piece *comment);

/* A sign such as `:` is an arrow only in a file whose first rule has it. */
bool draft_takes_arrow(const Draft *draft, const char *sign);

/* For the parser. */
bool draft_declaration(Draft *draft, const Piece *directive);
void draft_declare(Draft *draft, const Piece *symbol);
bool draft_rule(Draft *draft, const Piece *left, const Piece *arrow);
bool draft_alternative(Draft *draft, const Piece *bar);
bool draft_continue(Draft *draft, const Piece *symbol);
bool draft_append(Draft *draft, const Piece *symbol);
bool draft_precedence(Draft *draft, const Piece *symbol);
bool draft_end(Draft *draft);

/* ---- habits.c ---- */

/* Takes out of the draft what is no part of the grammar, and queries what may not be. */
bool habits_allow_for(Draft *draft);

/* ---- words.c ---- */

/* Sets `splits_words`. */
bool words_choose_reading(Draft *draft);

/* Appends the symbols of a right side. */
bool words_to_symbols(Draft *draft, const Pieces *pieces, Symbols *symbols);

/* The terminal that a piece stands for, taken whole. */
Symbol *words_terminal(Draft *draft, const Piece *piece);

/* Whether a terminal of this name might be taken for something else, unless %token declares it. */
bool words_needs_declaring(const char *name);

#endif
