/* Decides which symbols the pieces of a right side stand for.
 *
 * Books have two styles. In `stmt -> if expr then stmt`, a word is a symbol. In `S -> aSb | ab`, a
 * letter is. A grammar has the second style if some word is made of small letters and of the
 * nonterminals whose names are one capital, and it never puts a space between two words.
 * In either style, a word that has rules or is declared stays whole.
 */
#include "draft.h"

#include <ctype.h>
#include <strings.h>

static bool is_among(const char *word, size_t length, const char *const *list) {
    for (; *list; list++)
        if (strlen(*list) == length && !strncasecmp(word, *list, length))
            return true;
    return false;
}

static bool is_epsilon(const char *word) {
    return is_among(word, strlen(word), (const char *const[]){"ε", "epsilon", NULL});
}

/* These are ε only as a whole alternative: λ is a terminal in `E -> λ x . E`. */
static bool is_epsilon_alone(const char *word) {
    static const char *const words[] = {"eps",     "λ",         "Λ",   "lambda", "∈",
                                        "<empty>", "<epsilon>", "<ε>", NULL};
    return is_among(word, strlen(word), words);
}

static bool is_whole(const Draft *draft, const char *word) {
    return draft_has(&draft->nonterminals, word) || draft_has(&draft->tokens, word);
}

static bool has_any(const char *word, int (*test)(int)) {
    while (*word && !test((unsigned char)*word))
        word++;
    return *word;
}

/* A string over one of the alphabets that books use for examples. */
static bool is_abstract(const char *word) {
    return word[1] && (!word[strspn(word, "abc")] || !word[strspn(word, "01")]);
}

bool words_needs_declaring(const char *name) {
    bool is_word = has_any(name, isalnum) && !strchr("'\"", *name);
    return is_epsilon_alone(name) || !strcmp(name, "empty") ||
           (is_word && (has_any(name, isupper) || strpbrk(name, "-<") || is_abstract(name)));
}

/* ---- Terminals' names ---- */

/* Whether the text, with spaces round it, is scanned as one piece that means nothing special. */
static bool can_go_unquoted(const char *text) {
    size_t length = strlen(text);
    bool is_word = *text != '\'' && *text != '-' && text[length - 1] != '-' && !strstr(text, "--");
    for (size_t i = 0; i < length; i++)
        is_word &= isalnum((unsigned char)text[i]) || strchr("_'-", text[i]);
    if (is_word || length == utf8_length(text, length))
        return !is_epsilon(text) && strcmp(text, "→") != 0 && !strchr("|#$'\" \t", *text);
    bool is_operator = strchr("-+*/=<>!&^~?:@%\\", *text) &&
                       !text[1 + strspn(text + 1, "-+*=>!&^~?:@%\\")] &&
                       strncmp(text, "/*", 2) != 0;
    bool is_arrow = !strcmp(text, "::=") || !strcmp(text + strspn(text, "-"), ">");
    return (is_operator && !is_arrow) || !text[strspn(text, ".")] ||
           is_among(text, length, (const char *const[]){"||", "<<", "<<=", NULL});
}

/* '+', "+" and + are one terminal. Its name has quotes only if it could not be read without. */
Symbol *words_terminal(Draft *draft, const Piece *piece) {
    const char *text = piece->text;
    if (piece->kind == PIECE_QUOTED) {
        size_t length = strlen(text) - 2;
        bool is_escaped = length == 2 && text[1] == '\\' && text[2] == text[0];
        text = draft_intern(draft, text + 1 + is_escaped, length - is_escaped);
    }
    bool is_bare = piece->kind == PIECE_WORD || piece->kind == PIECE_BRACKETED ||
                   (can_go_unquoted(text) && !draft_has(&draft->nonterminals, text));
    if (!is_bare)
        text = arena_printf(&draft->grammar->arena, strchr(text, '\'') ? "\"%s\"" : "'%s'", text);
    return grammar_symbol(draft->grammar, text);
}

/* ---- Words that are strings of letters ---- */

/* The length of the longest nonterminal such as A, A' or A1 that starts the text, or 0. */
static size_t capital_at(Draft *draft, const char *text) {
    enum { LONGEST = 12 };
    size_t length = isupper((unsigned char)*text) ? 1 : 0;
    while (
        length && length < LONGEST && text[length] &&
        (isdigit((unsigned char)text[length]) || strchr("'_", text[length]) || text[length] & 0x80))
        length++;
    while (length && !draft_has(&draft->nonterminals, draft_intern(draft, text, length)))
        length--;
    return length;
}

typedef struct Makeup {
    uint32_t nonterminals, other_capitals;
    uint32_t longest_run; /* of small letters */
} Makeup;

static Makeup makeup_of(Draft *draft, const char *word) {
    Makeup makeup = {0};
    for (uint32_t run = 0; *word;) {
        size_t length = capital_at(draft, word);
        makeup.nonterminals += length > 0;
        makeup.other_capitals += !length && (isupper((unsigned char)*word) || *word == '_');
        run = islower((unsigned char)*word) ? run + 1 : 0;
        makeup.longest_run = MAX(makeup.longest_run, run);
        word += MAX(length, 1);
    }
    return makeup;
}

static bool is_unknown_word(const Draft *draft, const Piece *piece) {
    return piece->kind == PIECE_WORD && !is_whole(draft, piece->text) && !is_epsilon(piece->text) &&
           !is_epsilon_alone(piece->text);
}

static bool is_in_capitals(const char *word) {
    return strlen(word) > 2 && !has_any(word, islower) && !has_any(word, isdigit) &&
           !strchr(word, '\'');
}

bool words_choose_reading(Draft *draft) {
    const Piece *glued = NULL, *glued_capitals = NULL;
    bool has_spaced_words = false, has_capital_tokens = false;
    VECTOR_EACH (alternative, draft->alternatives) {
        VECTOR_EACH (piece, alternative->right) {
            has_spaced_words |= piece > alternative->right.items && piece->kind == PIECE_WORD &&
                                piece[-1].kind == PIECE_WORD;
            if (!is_unknown_word(draft, piece) || strchr(piece->text, '-'))
                continue;
            Makeup makeup = makeup_of(draft, piece->text);
            const Piece **first = is_in_capitals(piece->text) ? &glued_capitals : &glued;
            has_capital_tokens |= is_in_capitals(piece->text) && makeup.other_capitals;
            if (makeup.nonterminals && !makeup.other_capitals && !*first)
                *first = piece;
        }
    }
    /* Beside THEN, ELSE is a token, even if E, L and S have rules. */
    glued = glued || has_capital_tokens ? glued : glued_capitals;
    draft->splits_words = glued;
    return !glued || !has_spaced_words ||
           draft_error(draft, glued,
                       "is %s one symbol or several? Other symbols have spaces between them: put "
                       "spaces in it too, or declare it with %%token %s",
                       glued->text, glued->text);
}

/* ---- From pieces to symbols ---- */

static void query_glued(Draft *draft, const Piece *piece) {
    draft_warn(draft, piece,
               "%s is read as one terminal; put spaces between symbols, or declare it with %%token",
               piece->text);
}

static bool are_nonterminals_capitalized(const Draft *draft) {
    VECTOR_EACH (alternative, draft->alternatives)
        if (!isupper((unsigned char)*alternative->left.text))
            return false;
    return true;
}

/* As aSB does if B's rules are missing, or ab where no other word shows the style. */
static bool looks_glued(Draft *draft, const char *word) {
    Makeup makeup = makeup_of(draft, word);
    if (!makeup.nonterminals)
        return is_abstract(word);
    if (has_any(word, islower) || has_any(word, isdigit))
        return makeup.longest_run < 3 && !strchr(word, '_');
    /* Tokens such as ID, IF and NOT have vowels that nonterminals seldom are. */
    return makeup.other_capitals == 1 && !strpbrk(word, "IOU");
}

/* Queries a new terminal whose name suggests that something else was meant. */
static void query_terminal(Draft *draft, const Piece *piece) {
    const char *name = piece->text;
    bool is_bnf = draft->alternatives.items[0].left.kind == PIECE_BRACKETED;
    bool is_capitalized = isupper((unsigned char)*name) && !isupper((unsigned char)name[1]) &&
                          are_nonterminals_capitalized(draft);
    const char *bracketed = arena_printf(&draft->grammar->arena, "<%s>", name);
    if (piece->kind == PIECE_WORD && looks_glued(draft, name))
        query_glued(draft, piece);
    else if (is_capitalized || (is_bnf && piece->kind == PIECE_BRACKETED))
        draft_warn(draft, piece,
                   "%s has no rules, so it is read as a terminal; %%token declares one", name);
    else if (!strcmp(name, "empty"))
        draft_warn(draft, piece, "empty is read as a terminal; for the empty string, write ε");
    else if (draft_has(&draft->nonterminals, draft_intern(draft, bracketed, strlen(bracketed))))
        draft_warn(draft, piece,
                   "%s is read as a terminal, and not as %s; quote it if that is meant", name,
                   bracketed);
}

/* Appends the symbol for some of a piece's text. */
static void add_symbol(Draft *draft, const Piece *piece, const char *start, size_t length,
                       Symbols *symbols) {
    Grammar *grammar = draft->grammar;
    Piece part = *piece;
    part.text = draft_intern(draft, start, length);
    for (const char *byte = piece->text; byte < start; byte++)
        part.column += (*byte & 0xc0) != 0x80;
    bool is_known = is_whole(draft, part.text);
    if (!is_known && is_epsilon(part.text))
        return;
    uint32_t count = grammar->symbols.count;
    VECTOR_PUSH(&grammar->arena, *symbols, words_terminal(draft, &part));
    if (!is_known && grammar->symbols.count > count &&
        (part.kind == PIECE_WORD || part.kind == PIECE_BRACKETED))
        query_terminal(draft, &part);
}

/* The length of the symbol that starts a string of letters. `id` and `num` are the books' own. */
static size_t letter_at(Draft *draft, const char *text, size_t run, bool starts_run) {
    size_t length = capital_at(draft, text);
    for (size_t tried = MIN(strlen(text), 32); tried > length; tried--)
        if (draft_has(&draft->tokens, draft_intern(draft, text, tried)))
            return tried;
    if (starts_run && is_among(text, run, (const char *const[]){"id", "num", NULL}))
        return run;
    if (!length)
        length = utf8_length(text, 4);
    return length + strspn(text + length, "'");
}

static void add_letters(Draft *draft, const Piece *piece, Symbols *symbols) {
    for (const char *text = piece->text; *text;) {
        size_t run = strspn(text, "abcdefghijklmnopqrstuvwxyz");
        bool starts_run = text == piece->text || !islower((unsigned char)text[-1]);
        size_t length = letter_at(draft, text, run, starts_run);
        if (starts_run && length == 1 && run > 1 && strspn(text, "abcdefghxyz") < run)
            draft_warn(draft, piece, "%.*s is read as %zu terminals; for one, add %%token %.*s",
                       (int)run, text, run, (int)run, text);
        add_symbol(draft, piece, text, length, symbols);
        text += length;
    }
}

/* `E-T` and `x-1` are subtractions, and `end-if` is a name. */
static bool has_minus(Draft *draft, const char *word) {
    for (size_t length; *word; word += length + (word[length] == '-')) {
        length = strcspn(word, "-");
        if (length == 1 || draft_has(&draft->nonterminals, draft_intern(draft, word, length)))
            return true;
    }
    return false;
}

static void add_word(Draft *draft, const Piece *piece, Symbols *symbols) {
    const char *text = piece->text;
    if (is_unknown_word(draft, piece) && draft->splits_words) {
        add_letters(draft, piece, symbols);
    } else if (is_unknown_word(draft, piece) && strchr(text, '-') && has_minus(draft, text)) {
        for (size_t length; *text; text += length) {
            length = MAX(strcspn(text, "-"), 1);
            add_symbol(draft, piece, text, length, symbols);
        }
    } else {
        add_symbol(draft, piece, text, strlen(text), symbols);
    }
}

/* `E*-E` may have two operators in it, but `E==E` hardly does. */
static bool is_odd_operator(const char *sign) {
    static const char *const usual[] = {
        "==", "!=", "<=", ">=", "<>", "<<", ">>", "++", "--", "&&",  "||", "**",
        ":=", "::", "+=", "-=", "*=", "/=", "=>", "<-", "..", "...", NULL};
    return !(*sign & 0x80) && sign[1] && !is_among(sign, strlen(sign), usual);
}

bool words_to_symbols(Draft *draft, const Pieces *pieces, Symbols *symbols) {
    VECTOR_EACH (piece, *pieces) {
        const char *text = piece->text;
        if (pieces->count == 1 && is_epsilon_alone(text) && !is_whole(draft, text))
            break;
        switch (piece->kind) {
        case PIECE_EMPTY: break;
        case PIECE_WORD: add_word(draft, piece, symbols); break;
        case PIECE_BRACKETED:
            if (!is_whole(draft, text) &&
                draft_has(&draft->nonterminals, draft_intern(draft, text + 1, strlen(text) - 2)))
                return draft_error(draft, piece,
                                   "%s has no rules, but the name inside has; take the brackets "
                                   "off, or put spaces round them if they are terminals",
                                   text);
            add_symbol(draft, piece, text, strlen(text), symbols);
            break;
        case PIECE_SIGN:
        case PIECE_QUOTED:
            if (piece->kind == PIECE_SIGN && !piece->is_after_blank && !is_whole(draft, text) &&
                is_odd_operator(text))
                query_glued(draft, piece);
            VECTOR_PUSH(&draft->grammar->arena, *symbols, words_terminal(draft, piece));
            break;
        }
    }
    return true;
}
