/* Splits a typed sentence into tokens, and writes tokens so that they read back.
 *
 * A grammar comes with no scanner, so its tokens' names must serve. A token may be spelled by its
 * name, its identifier, or its name without the quotes. Spaces are needed only where the split
 * would be in doubt:
 *
 *   - Only splits that use up the whole text count.
 *   - Among operators the longest wins, as in any scanner: `<=` is not `<` and `=`.
 *   - A word that is a token is that token. Another word may be several, but in only one way.
 *   - Failing all that, `x`, `42`, `"a"` and `'a'` stand for the tokens that are called identifier,
 *     number, string and character, if the grammar has them.
 */
#include "private.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_TEXT = 1 << 20, MOST_TOKENS_LISTED = 30 };

typedef enum Class { CLASS_NAME, CLASS_NUMBER, CLASS_STRING, CLASS_CHARACTER, CLASS_COUNT } Class;

/* What a token may be called, in any case, to stand for a class. */
static const char *const class_names[CLASS_COUNT][5] = {
    [CLASS_NAME] = {"name", "identifier", "ident"},
    [CLASS_NUMBER] = {"number", "num", "integer"},
    [CLASS_STRING] = {"string", "string literal", "string_literal"},
    [CLASS_CHARACTER] = {"character", "character constant", "char_literal"}};

typedef struct Spelling {
    const char *text;
    uint32_t length;
    Symbol *token;
} Spelling;

typedef VECTOR(Spelling) Spellings;

struct Lexicon {
    Grammar *grammar;
    Spellings by_first_byte[256];
    const char **plain; /* by token: its simplest spelling that is safe among any others */
    Symbol *classes[CLASS_COUNT];
    Symbols markers, unmarked_after; /* see find_markers */
};

/* ---- Characters ---- */

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool is_inside_word(const char *text, size_t at) {
    return at && is_word_byte(text[at - 1]) && is_word_byte(text[at]);
}

/* ---- The lexicon ---- */

/* The first token to ask for a spelling keeps it. Tells whether that is this one. */
static bool add_spelling(Lexicon *lexicon, Map *taken, const char *text, Symbol *token) {
    Grammar *grammar = lexicon->grammar;
    const Name *name = name_intern_string(&grammar->names, text_normalized(grammar, text));
    if (name->length && !map_get(taken, (uintptr_t)name)) {
        map_put(&grammar->arena, taken, (uintptr_t)name, token);
        VECTOR_PUSH(&grammar->arena, lexicon->by_first_byte[(uint8_t)name->text[0]],
                    (Spelling){name->text, name->length, token});
    }
    return map_get(taken, (uintptr_t)name) == token;
}

/* Whether a longer spelling could swallow this one and what follows it. */
static bool starts_phrase(const Lexicon *lexicon, const char *text) {
    size_t length = strlen(text);
    VECTOR_EACH (other, lexicon->by_first_byte[(uint8_t)*text])
        if (other->length > length && other->text[length] == ' ' &&
            !memcmp(other->text, text, length))
            return true;
    return false;
}

static bool is_start_token(const Grammar *grammar, const Symbol *token) {
    VECTOR_EACH (rule, grammar->accept->rules)
        if (start_token(*rule) == token)
            return true;
    return false;
}

static void add_spellings(Lexicon *lexicon) {
    Grammar *grammar = lexicon->grammar;
    Symbol **tokens = grammar->symbols.items;
    Map taken = {0};
    for (uint32_t i = 0; i < grammar->terminal_count; i++) {
        lexicon->plain[i] = tokens[i]->name;
        if (is_start_token(grammar, tokens[i]))
            continue;
        add_spelling(lexicon, &taken, tokens[i]->name, tokens[i]);
        if (tokens[i]->identifier)
            add_spelling(lexicon, &taken, tokens[i]->identifier, tokens[i]);
    }
    for (uint32_t i = 0; i < grammar->terminal_count; i++) {
        const char *bare = text_unquoted(grammar, tokens[i]->name);
        if (bare != tokens[i]->name && add_spelling(lexicon, &taken, bare, tokens[i]))
            lexicon->plain[i] = bare;
    }
    add_spelling(lexicon, &taken, "$", grammar->end);
    for (uint32_t i = 0; i < grammar->terminal_count; i++) {
        if (!starts_phrase(lexicon, lexicon->plain[i]) && !strchr(lexicon->plain[i], ' '))
            continue;
        /* In quotes, even a name that has none cannot be taken for a part of another. */
        const char *quoted = tokens[i]->name;
        if (!grammar->is_bison && text_unquoted(grammar, quoted) == quoted)
            quoted = arena_printf(&grammar->arena, "'%s'", quoted);
        lexicon->plain[i] =
            add_spelling(lexicon, &taken, quoted, tokens[i]) ? quoted : tokens[i]->name;
    }
}

static void find_classes(Lexicon *lexicon) {
    Grammar *grammar = lexicon->grammar;
    for (uint32_t i = grammar->terminal_count; i--;) {
        Symbol *token = grammar->symbols.items[i];
        const char *bare = text_unquoted(grammar, token->name);
        for (Class class = 0; class < CLASS_COUNT; class ++)
            for (const char *const *name = class_names[class]; *name; name++)
                if (!strcasecmp(*name, bare) ||
                    (token->identifier && !strcasecmp(*name, token->identifier)))
                    lexicon->classes[class] = token;
    }
}

/* A scanner may send each name as two tokens, the second of which says what sort of name it is, as
 * lrcc's does. Such markers show in the rules: they come only after a name, have no text of their
 * own, and are missing only where certain tokens come before the name. The commonest is put first.
 */
static void find_markers(Lexicon *lexicon) {
    Grammar *grammar = lexicon->grammar;
    const Symbol *name = lexicon->classes[CLASS_NAME];
    uint32_t *uses = ARENA_ARRAY(&grammar->arena, uint32_t, grammar->symbols.count);
    uint32_t *after_name = ARENA_ARRAY(&grammar->arena, uint32_t, grammar->symbols.count);
    Symbols markers = {0};
    VECTOR_EACH (rule, grammar->rules) {
        const Symbol *previous = NULL;
        VECTOR_EACH (symbol, (*rule)->right) {
            uses[(*symbol)->index]++;
            if (previous == name && !after_name[(*symbol)->index]++)
                VECTOR_PUSH(&grammar->arena, markers, *symbol);
            previous = *symbol;
        }
        uint32_t count = (*rule)->right.count;
        if (previous == name && (count < 2 || !(*rule)->right.items[count - 2]->is_terminal))
            return;
        if (previous == name)
            VECTOR_PUSH(&grammar->arena, lexicon->unmarked_after, (*rule)->right.items[count - 2]);
    }
    VECTOR_EACH (marker, markers) {
        uint32_t index = (*marker)->index;
        if (!(*marker)->is_terminal || uses[index] != after_name[index] ||
            !isupper((unsigned char)(*marker)->name[0]))
            return;
        if (uses[index] > uses[markers.items[0]->index])
            SWAP(*marker, markers.items[0]);
    }
    if (markers.count > 1)
        lexicon->markers = markers;
}

Lexicon *lexicon_new(Grammar *grammar) {
    Lexicon *lexicon = ARENA_NEW(&grammar->arena, Lexicon);
    lexicon->grammar = grammar;
    lexicon->plain = ARENA_ARRAY(&grammar->arena, const char *, grammar->terminal_count);
    add_spellings(lexicon);
    find_classes(lexicon);
    if (lexicon->classes[CLASS_NAME])
        find_markers(lexicon);
    return lexicon;
}

void lexicon_json(Buffer *out, const char *key, Grammar *grammar) {
    const Lexicon *lexicon = lexicon_new(grammar);
    json_open(out, key, '{');
    json_open(out, "spellings", '[');
    for (size_t byte = 0; byte < COUNT_OF(lexicon->by_first_byte); byte++) {
        VECTOR_EACH (spelling, lexicon->by_first_byte[byte]) {
            json_open(out, NULL, '[');
            json_text(out, NULL, spelling->text);
            json_text(out, NULL, spelling->token->name);
            buffer_char(out, ']');
        }
    }
    buffer_char(out, ']');
    json_open(out, "classes", '{');
    for (Class class = 0; class < CLASS_COUNT; class ++)
        if (lexicon->classes[class])
            json_text(out, class_names[class][0], lexicon->classes[class]->name);
    buffer_char(out, '}');
    write_names(out, "markers", &lexicon->markers);
    write_names(out, "unmarked_after", &lexicon->unmarked_after);
    write_texts(out, "plain", &(Texts){lexicon->plain, grammar->terminal_count, 0});
    buffer_char(out, '}');
}

const char *sentence_text(const Lexicon *lexicon, const Symbols *tokens) {
    Buffer text = {0};
    VECTOR_EACH (token, *tokens)
        buffer_printf(&text, "%s%s", text.length ? " " : "", lexicon->plain[(*token)->index]);
    return tokens->count ? text_keep(lexicon->grammar, &text) : "ε";
}

/* ---- Splitting ---- */

typedef struct Splitter {
    const Lexicon *lexicon;
    Grammar *grammar;
    const char *text;
    size_t length;
    bool *may_end; /* by offset: whether a token may end there */
} Splitter;

/* The tokens that may start at one place. */
typedef struct Choice {
    Spelling longest, other; /* with no token if there is none */
    bool is_class;
} Choice;

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_word_byte(text[length]) || (text[length] == '.' && isdigit((unsigned char)*text)))
        length++;
    return length;
}

/* 0 if the quote is not closed. */
static size_t quoted_length(const char *text) {
    for (size_t i = 1; text[i]; i += text[i] == '\\' && text[i + 1] ? 2 : 1)
        if (text[i] == *text)
            return i + 1;
    return 0;
}

static const Symbol *find_nonterminal(const Splitter *splitter, const char *word, size_t length) {
    Grammar *grammar = splitter->grammar;
    const Symbol *symbol = grammar_lookup(grammar, arena_string(&grammar->arena, word, length));
    return symbol && !symbol->is_terminal ? symbol : NULL;
}

static Spelling class_at(const Splitter *splitter, size_t at) {
    const char *text = splitter->text + at;
    Class class = *text == '"'                    ? CLASS_STRING
                  : *text == '\''                 ? CLASS_CHARACTER
                  : isdigit((unsigned char)*text) ? CLASS_NUMBER
                                                  : CLASS_NAME;
    Symbol *token = splitter->lexicon->classes[class];
    if (!token || is_inside_word(splitter->text, at) || (at && text[-1] == '\\'))
        return (Spelling){0};
    size_t length =
        class == CLASS_NAME || class == CLASS_NUMBER ? word_length(text) : quoted_length(text);
    if (!length || !splitter->may_end[at + length] ||
        (class == CLASS_NAME && find_nonterminal(splitter, text, length)))
        return (Spelling){0};
    return (Spelling){text, length, token};
}

static Choice choice_at(const Splitter *splitter, size_t at) {
    Choice choice = {0};
    VECTOR_EACH (spelling, splitter->lexicon->by_first_byte[(uint8_t)splitter->text[at]]) {
        if (spelling->length > splitter->length - at || !splitter->may_end[at + spelling->length] ||
            memcmp(spelling->text, splitter->text + at, spelling->length) != 0)
            continue;
        bool is_longest = spelling->length > choice.longest.length;
        choice.other = is_longest ? choice.longest : *spelling;
        choice.longest = is_longest ? *spelling : choice.longest;
    }
    return choice.longest.token ? choice : (Choice){class_at(splitter, at), .is_class = true};
}

static size_t skip_space(const Splitter *splitter, size_t at) {
    return at + (splitter->text[at] == ' ');
}

/* For a text that cannot be split: names the word at which reading from the left gets stuck. */
static const char *describe_unknown(const Splitter *splitter) {
    Grammar *grammar = splitter->grammar;
    memset(splitter->may_end, true, splitter->length + 1);
    for (size_t i = 0; splitter->lexicon->classes[CLASS_NAME] && i < splitter->length; i++)
        splitter->may_end[i] = !is_inside_word(splitter->text, i);
    size_t at = 0;
    for (Choice choice; at < splitter->length && (choice = choice_at(splitter, at)).longest.token;)
        at = skip_space(splitter, at + choice.longest.length);
    while (is_inside_word(splitter->text, at))
        at--;
    const char *word = splitter->text + at;
    size_t length = word_length(word);
    if (!length)
        length = MAX(utf8_length(word, splitter->length - at), 1);
    length += strspn(word + length, "'");
    if (find_nonterminal(splitter, word, length))
        return arena_printf(&grammar->arena,
                            "%.*s is a nonterminal, and a sentence holds only tokens", (int)length,
                            word);
    Buffer message = {0};
    buffer_printf(&message, "'%s' has no symbol called %.*s, at character %zu of the sentence",
                  grammar->file, (int)length, word,
                  text_width(arena_string(&grammar->arena, splitter->text, at)) + 1);
    if (grammar->terminal_count <= MOST_TOKENS_LISTED) {
        const char *lead = "; its tokens are";
        for (uint32_t i = 0; i < grammar->terminal_count; i++) {
            const Symbol *token = grammar->symbols.items[i];
            if (token == grammar->end || token == grammar->error || is_start_token(grammar, token))
                continue;
            buffer_printf(&message, "%s %s", lead, splitter->lexicon->plain[i]);
            lead = "";
        }
    }
    return text_keep(grammar, &message);
}

static const char *describe_doubt(const Splitter *splitter, size_t at, const Choice *choice) {
    size_t start = at, end = at + choice->longest.length;
    while (is_inside_word(splitter->text, start))
        start--;
    while (is_inside_word(splitter->text, end))
        end++;
    return arena_printf(&splitter->grammar->arena,
                        "%.*s can be split in more than one way, with %s or with %s: put spaces "
                        "between the tokens",
                        (int)(end - start), splitter->text + start, choice->longest.text,
                        choice->other.text);
}

static bool is_among(const Symbols *tokens, const Symbol *token) {
    VECTOR_EACH (each, *tokens)
        if (*each == token)
            return true;
    return false;
}

/* After the token of a word that is none: adds its marker if it needs one, and says so once. */
static void finish_class(const Splitter *splitter, Spelling word, size_t next, Sentence *sentence,
                         Map *noted) {
    const Lexicon *lexicon = splitter->lexicon;
    Arena *arena = &splitter->grammar->arena;
    uint32_t count = sentence->tokens.count;
    const char *note =
        arena_printf(arena, "Read %.*s as %s", (int)word.length, word.text, word.token->name);
    if (word.token == lexicon->classes[CLASS_NAME] && lexicon->markers.count &&
        !(count > 1 && is_among(&lexicon->unmarked_after, sentence->tokens.items[count - 2])) &&
        !is_among(&lexicon->markers, choice_at(splitter, next).longest.token)) {
        VECTOR_PUSH(arena, sentence->tokens, lexicon->markers.items[0]);
        note = arena_printf(arena, "%s %s", note, lexicon->markers.items[0]->name);
    }
    Name *name = name_intern_string(&splitter->grammar->names, note);
    if (!map_get(noted, (uintptr_t)name))
        VECTOR_PUSH(arena, sentence->notes, arena_printf(arena, "%s.", note));
    map_put(arena, noted, (uintptr_t)name, name);
}

static const char *split(const Splitter *splitter, Sentence *sentence) {
    Grammar *grammar = splitter->grammar;
    Map noted = {0};
    for (size_t at = 0, next; at < splitter->length; at = next) {
        Choice choice = choice_at(splitter, at);
        size_t end = at + choice.longest.length;
        next = skip_space(splitter, end);
        if (choice.other.token &&
            (is_inside_word(splitter->text, at) || is_inside_word(splitter->text, end)))
            return describe_doubt(splitter, at, &choice);
        if (choice.longest.token != grammar->end)
            VECTOR_PUSH(&grammar->arena, sentence->tokens, choice.longest.token);
        else if (next < splitter->length)
            return arena_printf(&grammar->arena,
                                "%s is the end of the input, so it can only come last",
                                choice.longest.text);
        if (choice.is_class)
            finish_class(splitter, choice.longest, next, sentence, &noted);
        if (sentence->tokens.count > LONGEST_SENTENCE)
            return arena_printf(&grammar->arena, "the sentence has more than %d tokens",
                                LONGEST_SENTENCE);
    }
    return NULL;
}

const char *sentence_read(const Lexicon *lexicon, const char *text, Sentence *sentence) {
    Grammar *grammar = lexicon->grammar;
    *sentence = (Sentence){.start_rule = grammar->start_rule};
    if (strlen(text) > LONGEST_TEXT)
        return "the sentence is longer than 1 MiB";
    text = text_normalized(grammar, text);
    if ((!strcmp(text, "ε") || !strcmp(text, "ϵ")) && !grammar_lookup(grammar, text))
        return NULL;
    size_t length = strlen(text);
    Splitter splitter = {lexicon, grammar, text, length,
                         ARENA_ARRAY(&grammar->arena, bool, length + 1)};
    splitter.may_end[length] = true;
    for (size_t at = length; at--;)
        splitter.may_end[at] = text[at] == ' ' ? splitter.may_end[at + 1]
                                               : choice_at(&splitter, at).longest.token != NULL;
    return splitter.may_end[0] ? split(&splitter, sentence) : describe_unknown(&splitter);
}
