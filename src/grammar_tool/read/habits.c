/* People bring habits from other notations: a semicolon after each rule, a start rule with `$`,
 * the brackets and stars of EBNF. Each of those signs could also be a terminal, so the whole draft
 * is looked at to tell which, and the user is told where doubt remains.
 */
#include "draft.h"

#include <ctype.h>

static Piece *last_piece(const Alternative *alternative) {
    return alternative->right.count ? &VECTOR_LAST(alternative->right) : NULL;
}

static bool ends_with(const Alternative *alternative, const char *sign) {
    return alternative->right.count && piece_is(last_piece(alternative), sign);
}

/* Whether the draft quotes a terminal that would do without, as those who quote them all do. */
static bool quotes_freely(const Draft *draft) {
    VECTOR_EACH (alternative, draft->alternatives) {
        VECTOR_EACH (piece, alternative->right)
            if (piece->kind == PIECE_QUOTED && !strpbrk(piece->text, "|#$>;., ") &&
                !strstr(piece->text, "//"))
                return true;
    }
    return false;
}

/* ---- A sign that closes each rule ---- */

static bool ends_rule(const Draft *draft, const Alternative *alternative) {
    return alternative == &VECTOR_LAST(draft->alternatives) ||
           alternative[1].left.line != alternative->left.line;
}

/* If every rule ends with the sign, and no other alternative does, it is not a terminal. Tells
 * whether that is so.
 */
static bool drop_closing(Draft *draft, const char *sign) {
    uint32_t rules = 0, closed = 0, inner = 0;
    const Alternative *open = NULL;
    bool is_sure = draft_is_yacc(draft) && *sign == ';';
    VECTOR_EACH (alternative, draft->alternatives) {
        bool is_last = ends_rule(draft, alternative), has_sign = ends_with(alternative, sign);
        rules += is_last;
        closed += is_last && has_sign;
        inner += !is_last && has_sign;
        open = is_last && !has_sign ? alternative : open;
        is_sure |= has_sign && alternative->is_closed;
    }
    if (!is_sure && !inner && closed >= 2 && closed + 1 == rules)
        draft_warn(draft, &open->left,
                   "only this rule does not end with '%s', so that is read as a terminal in the "
                   "others",
                   sign);
    if (!is_sure && (inner || closed < rules))
        return false;
    if (!is_sure && !quotes_freely(draft))
        draft_warn(draft, last_piece(&VECTOR_LAST(draft->alternatives)),
                   "the %s that ends each rule is left out; if it is a terminal, write '%s'", sign,
                   sign);
    VECTOR_EACH (alternative, draft->alternatives)
        alternative->right.count -= ends_rule(draft, alternative) && ends_with(alternative, sign);
    return true;
}

/* ---- The user's own start rule ---- */

static bool is_on_right(const Draft *draft, const char *name) {
    VECTOR_EACH (alternative, draft->alternatives) {
        VECTOR_EACH (piece, alternative->right)
            if (piece->text == name)
                return true;
    }
    return false;
}

/* S' → S is the rule that would be added anyway, and S → E $ says only what always holds. */
static void drop_augmentation(Draft *draft) {
    Alternative *first = draft->alternatives.items;
    const char *start = first->left.text;
    if (is_on_right(draft, start))
        return;
    uint32_t count = 0;
    const Piece *end = NULL;
    VECTOR_EACH (alternative, draft->alternatives) {
        count += alternative->left.text == start;
        if (alternative->left.text == start && ends_with(alternative, "$"))
            end = &alternative->right.items[--alternative->right.count];
    }
    const char *inner = first->right.count == 1 ? first->right.items[0].text : "";
    if (count == 1 && draft->alternatives.count > 1 && first[1].left.text == inner &&
        !strncmp(start, inner, strlen(inner)) && !strcmp(start + strlen(inner), "'")) {
        draft->alternatives.items++;
        draft->alternatives.count--;
        draft->added_start = start;
    } else if (end) {
        draft_warn(draft, end, "$ is left out here: the end of the input always follows %s", start);
    }
}

/* ---- Signs that may not be meant as terminals ---- */

/* How many more brackets the alternative opens than it closes. */
static int open_brackets(const Alternative *alternative) {
    int depth = 0;
    VECTOR_EACH (piece, alternative->right)
        if (piece->kind == PIECE_SIGN)
            depth += !!strchr("([{", *piece->text) - !!strchr(")]}", *piece->text);
    return depth;
}

/* As in `x ( a | b )`: the bracket is closed in a later alternative of the same rule. */
static bool opens_choice(const Draft *draft, const Alternative *alternative) {
    if (alternative->right.count < 2 || open_brackets(alternative) <= 0)
        return false;
    int depth = 0;
    while (!depth && !ends_rule(draft, alternative))
        depth = open_brackets(++alternative);
    return depth < 0;
}

/* Whether each letter of the word is a nonterminal. */
static bool is_string_of_nonterminals(Draft *draft, const char *word) {
    while (*word && draft_has(&draft->nonterminals, draft_intern(draft, word, 1)))
        word++;
    return !*word;
}

/* As in `item*` or `( a b )+`, but not in `R*`, `SS+`, `E*T` or `E * T`. */
static bool is_suffix(Draft *draft, const Alternative *alternative, const Piece *piece) {
    if (piece == alternative->right.items || piece->is_after_blank || !strchr("*+?", *piece->text))
        return false;
    return (piece == last_piece(alternative) || piece[1].is_after_blank) &&
           (strlen(piece[-1].text) > 1 || piece_is(piece - 1, ")")) &&
           !is_string_of_nonterminals(draft, piece[-1].text);
}

/* As in `T { + T }`: in a language's own brackets, an operator or a comma seldom comes first. */
static bool is_repetition(const Alternative *alternative, const Piece *piece) {
    return strchr("{[", *piece->text) && piece != last_piece(alternative) &&
           piece[1].kind == PIECE_SIGN && strchr("+-*/,;(", *piece[1].text);
}

static const Piece *find_ebnf(Draft *draft) {
    bool is_quoting = quotes_freely(draft);
    VECTOR_EACH (alternative, draft->alternatives) {
        if (opens_choice(draft, alternative))
            return &alternative[1].opening;
        VECTOR_EACH (piece, alternative->right)
            if (piece->kind == PIECE_SIGN && !piece->text[1] &&
                !draft_has(&draft->tokens, piece->text) &&
                (is_suffix(draft, alternative, piece) || is_repetition(alternative, piece) ||
                 (is_quoting && strchr("{[*+?", *piece->text))))
                return piece;
    }
    return NULL;
}

static bool check_signs(Draft *draft, const Alternative *alternative) {
    VECTOR_EACH (piece, alternative->right) {
        if (piece_is(piece, "$"))
            return draft_error(draft, piece,
                               "$ is the end of the input; for a terminal, write '$'");
        if (draft_is_yacc(draft) && (piece_is(piece, "{") || piece_is(piece, ";")))
            return draft_error(draft, piece,
                               "for a terminal, write '%s'; actions, and several rules on a line, "
                               "need Bison and a file whose name ends in .y",
                               piece->text);
        if (piece_is(piece, "...") && alternative->right.count == 1)
            draft_warn(draft, piece, "... is read as a terminal; write out every alternative");
        if (piece->kind == PIECE_WORD && strlen(piece->text) == 3 && piece->text[1] == '-' &&
            strstr("0-9 1-9 a-z A-Z", piece->text))
            draft_warn(draft, piece, "%s is not read as a range; write out every alternative",
                       piece->text);
    }
    return true;
}

/* Whether the text has only signs, single letters and the grammar's nonterminals. */
static bool looks_like_symbols(Draft *draft, const char *text) {
    while (*text) {
        size_t length = 0;
        while (isalnum((unsigned char)text[length]) || text[length] & 0x80 ||
               (length && (text[length] == '\'' || text[length] == '_')))
            length++;
        if (length > 1 && !draft_has(&draft->nonterminals, draft_intern(draft, text, length)))
            return false;
        text += MAX(length, 1);
    }
    return true;
}

/* `A -> a # B` may have the terminal #. A number, as in `# 1` or `// (2)`, labels the rule. */
static void query_comment(Draft *draft, const Piece *comment) {
    const char *mark = *comment->text == '#' ? "#" : "//";
    const char *rest = comment->text + strlen(mark);
    bool is_label = strpbrk(rest, "0123456789") && !rest[strspn(rest, "0123456789(). \t")];
    if (!is_label && looks_like_symbols(draft, rest))
        draft_warn(draft, comment, "%s starts a comment; for a terminal, write '%s'", mark, mark);
}

/* ---- Remarks in other notations ---- */

/* How many words from the piece on are like prose: neither letters nor known names. */
static uint32_t prose_after(const Draft *draft, const Alternative *alternative,
                            const Piece *piece) {
    uint32_t count = 0;
    for (; piece <= last_piece(alternative); piece++)
        count += piece->kind == PIECE_WORD && strlen(piece->text) > 2 &&
                 strcmp(piece->text, "num") != 0 && !draft_has(&draft->tokens, piece->text) &&
                 !draft_has(&draft->nonterminals, piece->text);
    return count;
}

/* As in `-- a sum`, `% a sum`, `(* a sum *)`, `; adds two terms` or the rule's number, `(1)`. */
static bool starts_remark(const Draft *draft, const Alternative *alternative, const Piece *piece) {
    const Piece *last = last_piece(alternative);
    if (!piece->is_after_blank || piece == last || draft_has(&draft->tokens, piece->text))
        return false;
    if (piece_is(piece, "(") && !piece[1].is_after_blank)
        return piece_is(piece + 1, "*") ? prose_after(draft, alternative, piece)
                                        : piece > alternative->right.items && piece + 2 == last &&
                                              !piece[1].text[strspn(piece[1].text, "0123456789")];
    if (piece_is(piece, ";"))
        return piece + 2 < last && prose_after(draft, alternative, piece) == last - piece;
    return (piece_is(piece, "--") || piece_is(piece, "%")) &&
           prose_after(draft, alternative, piece);
}

static const Piece *find_remark(const Draft *draft) {
    VECTOR_EACH (alternative, draft->alternatives) {
        VECTOR_EACH (piece, alternative->right)
            if (starts_remark(draft, alternative, piece))
                return piece;
    }
    return NULL;
}

bool habits_allow_for(Draft *draft) {
    if (!drop_closing(draft, ";") && !drop_closing(draft, "."))
        drop_closing(draft, ",");
    drop_augmentation(draft);
    VECTOR_EACH (alternative, draft->alternatives)
        if (!check_signs(draft, alternative))
            return false;
    VECTOR_EACH (comment, draft->comments)
        query_comment(draft, comment);
    const Piece *remark = find_remark(draft), *sign = find_ebnf(draft);
    if (remark)
        draft_warn(draft, remark,
                   "%s and what follows are read as symbols; start a comment with # or //, or "
                   "write '%s' if it is a terminal",
                   remark->text, remark->text);
    else if (sign)
        draft_warn(draft, sign,
                   "this looks like EBNF, but brackets, *, + and ? are read as terminals; write a "
                   "rule for each group, option or repetition, or declare the sign with %%token");
    return true;
}
