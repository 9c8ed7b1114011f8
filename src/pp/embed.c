/* #embed and __has_embed (C23 6.10.4): a file's bytes, as a list of numbers.
 *
 * The numbers are written out as text, which is then read as if it were included.
 */
#include "private.h"

#include <errno.h>

enum { EMBED_NOT_FOUND, EMBED_FOUND, EMBED_EMPTY };
enum { LIMIT, PREFIX, SUFFIX, IF_EMPTY, PARAMETER_COUNT };
enum { LARGEST_RESOURCE = 1 << 27, NUMBERS_PER_LINE = 32 };

typedef struct Embedding {
    Request request;
    TokenList parameters[PARAMETER_COUNT]; /* each ends with TOKEN_END, if it was given */
    Token unknown;                         /* a parameter that lrcc does not know */
    Buffer bytes;
} Embedding;

static int parameter_named(Token name) {
    static const char *const names[][2] = {{"limit", "__limit__"},
                                           {"prefix", "__prefix__"},
                                           {"suffix", "__suffix__"},
                                           {"if_empty", "__if_empty__"}};
    int number = 0;
    while (number < PARAMETER_COUNT && !is_spelled(name, names[number][0]) &&
           !is_spelled(name, names[number][1]))
        number++;
    return number;
}

/* After a '(', takes the tokens up to the ')' that matches it. */
static bool read_balanced(Preprocessor *pp, TokenList *tokens, const char *where) {
    for (uint32_t depth = 1;;) {
        Token token = pp_expand(pp);
        if (token.kind == TOKEN_END) {
            pp_expected(pp, token, "')'", where);
            return false;
        }
        depth += (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        VECTOR_PUSH(&pp->arena, *tokens, depth ? token : pp_marker(pp, TOKEN_END, token.location));
        if (!depth)
            return true;
    }
}

/* Reads the file's name and the parameters, and then a token of the kind `last`. */
static bool read_embedding(Preprocessor *pp, Embedding *embedding, TokenKind last,
                           const char *where) {
    if (!pp_read_request(pp, &embedding->request, where))
        return false;
    Token token = pp_expand(pp);
    while (token.kind == TOKEN_NAME) {
        Token name = token;
        int number = parameter_named(name);
        if ((token = pp_expand(pp)).kind == TOKEN_COLON_COLON) {
            pp_expand(pp);
            token = pp_expand(pp);
            number = PARAMETER_COUNT;
        }
        TokenList ignored = {0};
        TokenList *tokens = number < PARAMETER_COUNT ? &embedding->parameters[number] : &ignored;
        if (number == PARAMETER_COUNT) {
            embedding->unknown = name;
        } else if (tokens->count || token.kind != TOKEN_LEFT_PAREN) {
            pp_expected(pp, name, "each parameter once, with '(' after it", where);
            return false;
        }
        if (token.kind == TOKEN_LEFT_PAREN) {
            if (!read_balanced(pp, tokens, where))
                return false;
            token = pp_expand(pp);
        }
    }
    if (token.kind != last)
        pp_expected(pp, token, "a parameter", where);
    return token.kind == last;
}

/* Searches as #include does, but takes the file as it is. The rest is as for diag_read_bytes. */
static SourceFile *find_resource(Preprocessor *pp, const Request *request, size_t most,
                                 Buffer *bytes, int *error) {
    const char *includer = pp_current_file(pp)->header->source->path;
    const char *slash = strrchr(includer, '/');
    bool is_absolute = request->name[0] == '/';
    SourceFile *file = NULL;
    if (request->is_quoted || is_absolute) {
        int length = slash && !is_absolute ? (int)(slash + 1 - includer) : 0;
        const char *path = arena_printf(&pp->arena, "%.*s%s", length, includer, request->name);
        file = diag_read_bytes(pp->diag, path, most, bytes, error);
    }
    for (uint32_t i = request->is_quoted ? 0 : pp->quote_folder_count;
         i < pp->folders.count && !file && !is_absolute; i++) {
        const char *path =
            arena_printf(&pp->arena, "%s%s", pp->folders.items[i].path, request->name);
        file = diag_read_bytes(pp->diag, path, most, bytes, error);
    }
    return file;
}

/* Reads up to `most` bytes. On failure, errno says why. */
static bool load(Preprocessor *pp, Embedding *embedding, uint64_t most) {
    const Token *limit = embedding->parameters[LIMIT].items;
    int64_t wanted = limit ? pp_evaluate(pp, limit) : INT64_MAX;
    if (wanted < 0)
        pp_expected(pp, *limit, "a limit of 0 or more", "#embed");
    most = MIN(most, (uint64_t)MAX(wanted, 0));
    int error = ENOENT;
    SourceFile *file = find_resource(pp, &embedding->request, most, &embedding->bytes, &error);
    if (file)
        VECTOR_PUSH(&pp->arena, pp->files, (PpFile){file, pp_current_file(pp)->is_system});
    errno = !error && embedding->bytes.length > LARGEST_RESOURCE ? EFBIG : error;
    return !errno;
}

static void write_parameter(Buffer *text, const Embedding *embedding, int number) {
    if (embedding->parameters[number].count)
        pp_spell(text, embedding->parameters[number].items);
    buffer_char(text, ' ');
}

static void enter_numbers(Preprocessor *pp, const Embedding *embedding) {
    Buffer text = {0};
    size_t count = embedding->bytes.length;
    write_parameter(&text, embedding, count ? PREFIX : IF_EMPTY);
    for (size_t i = 0; i < count; i++) {
        buffer_decimal(&text, (uint8_t)embedding->bytes.bytes[i]);
        buffer_string(&text, i + 1 == count ? " " : (i + 1) % NUMBERS_PER_LINE ? "," : ",\n");
    }
    if (count)
        write_parameter(&text, embedding, SUFFIX);
    buffer_char(&text, '\n');
    pp_enter_text(pp, embedding->request.name, &text, false);
    buffer_free(&text);
}

void pp_do_embed(Preprocessor *pp, Token directive) {
    TokenList line = pp_scan_request_line(pp);
    Embedding embedding = {0};
    pp_enter_list(pp, line.items);
    bool is_valid = read_embedding(pp, &embedding, TOKEN_END, "#embed");
    while (pp_read(pp).kind != TOKEN_END)
        continue;
    pp_leave_list(pp);
    pp_return_list(pp, line);
    if (is_valid && embedding.unknown.spelling)
        pp_expected(pp, embedding.unknown, "limit, prefix, suffix or if_empty", "#embed");
    else if (is_valid && !load(pp, &embedding, LARGEST_RESOURCE + 1))
        diag_report(pp->diag, directive.location, DIAG_CANNOT_READ, embedding.request.name,
                    strerror(errno));
    else if (is_valid)
        enter_numbers(pp, &embedding);
    buffer_free(&embedding.bytes);
}

int pp_has_embed(Preprocessor *pp) {
    Embedding embedding = {0};
    bool is_found = read_embedding(pp, &embedding, TOKEN_RIGHT_PAREN, "__has_embed") &&
                    !embedding.unknown.spelling && load(pp, &embedding, 1);
    int answer = !is_found ? EMBED_NOT_FOUND : embedding.bytes.length ? EMBED_FOUND : EMBED_EMPTY;
    buffer_free(&embedding.bytes);
    return answer;
}
