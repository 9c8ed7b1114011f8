/* Builds one macro call's replacement: arguments, #, ## and __VA_OPT__ (C17 6.10.3.1 to 3).
 *
 * The parts of the definition are appended in turn, and one that follows ## is then joined to the
 * token before it. Where the standard has a "placemarker" token for an empty operand, a flag
 * serves.
 */
#include "private.h"

typedef struct Builder {
    Preprocessor *pp;
    Call *call;
    TokenList *out;
    bool left_is_empty; /* the left operand of a ## here would be a placemarker */
    uint16_t spacing;   /* owed to the next token */
} Builder;

typedef struct Span {
    const Token *tokens;
    uint32_t count;
} Span;

static Argument *argument_at(const Builder *builder, uint32_t number) {
    return &builder->pp->arguments.items[builder->call->first_argument + number];
}

static Span written_argument(const Builder *builder, uint32_t number) {
    const Argument *argument = argument_at(builder, number);
    return (Span){builder->call->written.items + argument->first, argument->count};
}

static bool names_macro(Span span) {
    for (uint32_t i = 0; i < span.count; i++)
        if (span.tokens[i].spelling->macro)
            return true;
    return false;
}

/* An argument is expanded at most once, and only if it is used. */
static inline Span expanded_argument(const Builder *builder, uint32_t number) {
    TokenList *expanded = &builder->call->expanded;
    if (!argument_at(builder, number)->is_expanded) {
        Span written = written_argument(builder, number);
        if (!names_macro(written))
            return written;
        uint32_t first = expanded->count;
        Token end = pp_expand_list(builder->pp, written.tokens, expanded);
        Argument *argument = argument_at(builder, number);
        argument->first_expanded = first;
        argument->expanded_count = expanded->count - first;
        argument->is_expanded = true;
        VECTOR_PUSH(NULL, *expanded, end);
    }
    const Argument *argument = argument_at(builder, number);
    return (Span){expanded->items + argument->first_expanded, argument->expanded_count};
}

/* Long spellings count towards the expansion limit too, or # and ## could double them for ever. */
static bool count_scratch(const Builder *builder) {
    return pp_count_expanded(builder->pp, builder->pp->scratch.length / sizeof(Token),
                             builder->call->name.location);
}

static Token stringify(const Builder *builder, Span span) {
    Buffer *text = pp_empty_scratch(builder->pp);
    buffer_char(text, '"');
    for (uint32_t i = 0; i < span.count && text->length / sizeof(Token) <= EXPANSION_LIMIT; i++) {
        Token token = span.tokens[i];
        bool is_quoted = token.kind == TOKEN_STRING || token.kind == TOKEN_CHARACTER;
        if (i && token.flags & AFTER_SPACE)
            buffer_char(text, ' ');
        for (uint32_t j = 0; j < token.spelling->length; j++) {
            char character = token.spelling->text[j];
            if (character == '"' || (is_quoted && character == '\\'))
                buffer_char(text, '\\');
            buffer_char(text, character);
        }
    }
    if (!count_scratch(builder))
        text->length = 1;
    buffer_char(text, '"');
    return (Token){TOKEN_STRING, 0, builder->call->name.location, pp_intern_scratch(builder->pp)};
}

/* Scans the joined spellings in the scratch buffer, which must make exactly one token. */
static bool rescan_joined(Preprocessor *pp, Token *token) {
    TokenList scanned = pp_borrow_list(pp);
    pp_scan_text(pp, &pp->scratch, token->location, &scanned);
    bool is_one_token = scanned.count == 2;
    if (is_one_token) {
        token->kind = scanned.items[0].kind;
        token->spelling = scanned.items[0].spelling;
    }
    pp_return_list(pp, scanned);
    return is_one_token;
}

static bool paste(const Builder *builder, Token *left, Token right) {
    Preprocessor *pp = builder->pp;
    buffer_append(pp_empty_scratch(pp), left->spelling->text, left->spelling->length);
    buffer_append(&pp->scratch, right.spelling->text, right.spelling->length);
    if (!count_scratch(builder))
        return false;
    if (left->kind == TOKEN_NAME && right.kind == TOKEN_NAME) {
        left->spelling = pp_intern_scratch(pp);
    } else if (!rescan_joined(pp, left)) {
        if (pp->input_kind != PP_ASSEMBLER)
            diag_report(pp->diag, builder->call->name.location, DIAG_BAD_PASTE,
                        left->spelling->text, right.spelling->text);
        return false;
    }
    left->flags &= ~NEVER_EXPANDS;
    pp_check_poison(pp, left, 1);
    return true;
}

/* `flags` are those of the part that the tokens stand for. */
static void append(Builder *builder, Span span, uint16_t flags) {
    TokenList *out = builder->out;
    bool is_pasted = flags & AFTER_PASTE;
    if (!is_pasted)
        builder->spacing |= flags & AFTER_SPACE;
    if (!span.count || !pp_count_expanded(builder->pp, span.count, builder->call->name.location)) {
        builder->left_is_empty |= !is_pasted;
        return;
    }
    VECTOR_RESERVE(NULL, *out, out->count + span.count);
    if (!is_pasted || builder->left_is_empty || !paste(builder, &VECTOR_LAST(*out), *span.tokens)) {
        Token first = span.tokens[0];
        token_write(&out->items[out->count++], first.kind,
                    (first.flags & NEVER_EXPANDS) | builder->spacing, first.location,
                    first.spelling);
    }
    for (uint32_t i = 1; i < span.count; i++)
        out->items[out->count++] = span.tokens[i];
    builder->spacing = 0;
    builder->left_is_empty = false;
}

static void append_token(Builder *builder, Token token, uint16_t flags) {
    append(builder, (Span){&token, 1}, flags);
}

/* In GNU C, `, ## __VA_ARGS__` pastes nothing, but drops the comma if the arguments are omitted. */
static bool is_after_gnu_comma(const Builder *builder, const MacroPart *part) {
    const Macro *macro = builder->call->macro;
    return part->flags & AFTER_PASTE && macro->is_variadic &&
           part->number == macro->parameter_count - 1U && !builder->left_is_empty &&
           VECTOR_LAST(*builder->out).kind == TOKEN_COMMA;
}

static void append_parameter(Builder *builder, const MacroPart *part, uint16_t flags) {
    Span span = part->flags & PART_OPERATORS ? written_argument(builder, part->number)
                                             : expanded_argument(builder, part->number);
    if (UNLIKELY(!span.count) && !written_argument(builder, part->number).count)
        diag_report_extension(builder->pp->diag, builder->call->name.location, C99,
                              "an empty macro argument");
    if (flags & STRINGIFIED) {
        append_token(builder, stringify(builder, span), flags);
    } else if (is_after_gnu_comma(builder, part)) {
        builder->out->count -= builder->call->omits_variable_arguments;
        append(builder, span, span.count ? span.tokens->flags : 0);
    } else {
        append(builder, span, flags);
    }
}

static void append_parts(Builder *builder, const MacroPart *parts, uint32_t count,
                         uint16_t first_flags);

static void append_optional(Builder *builder, const MacroPart *part, uint16_t flags) {
    uint32_t last = builder->call->macro->parameter_count - 1;
    uint32_t count = expanded_argument(builder, last).count ? part->number : 0;
    if (flags & STRINGIFIED) {
        TokenList tokens = pp_borrow_list(builder->pp);
        Builder inner = {builder->pp, builder->call, &tokens, true, 0};
        append_parts(&inner, part + 1, count, 0);
        append_token(builder, stringify(builder, (Span){tokens.items, tokens.count}), flags);
        pp_return_list(builder->pp, tokens);
    } else if (count) {
        append_parts(builder, part + 1, count, flags);
    } else {
        append(builder, (Span){0}, flags);
    }
}

/* Most parts are tokens that need only be copied. This takes all that come in a row. */
static uint32_t append_plain_parts(Builder *builder, const MacroPart *parts, uint32_t most,
                                   uint16_t first_flags) {
    TokenList *out = builder->out;
    Location location = builder->call->name.location;
    VECTOR_RESERVE(NULL, *out, out->count + most);
    Token *token = out->items + out->count;
    unsigned flags = builder->spacing | (first_flags & AFTER_SPACE);
    token_write(token, parts->kind, flags, location, parts->spelling);
    uint32_t count = 1;
    for (; count < most && parts[count].kind < PART_PARAMETER && parts[count].flags <= AFTER_SPACE;
         count++)
        token_write(token + count, parts[count].kind, parts[count].flags, location,
                    parts[count].spelling);
    out->count += count;
    pp_count_expanded(builder->pp, count, location);
    builder->spacing = 0;
    builder->left_is_empty = false;
    return count;
}

/* What comes before a __VA_OPT__, a space or ##, applies to the first part inside it. */
static void append_parts(Builder *builder, const MacroPart *parts, uint32_t count,
                         uint16_t first_flags) {
    for (uint32_t i = 0; i < count; i++) {
        const MacroPart *part = &parts[i];
        uint16_t flags = i ? part->flags : (part->flags & ~AFTER_SPACE) | first_flags;
        if (part->kind == PART_PARAMETER) {
            append_parameter(builder, part, flags);
        } else if (part->kind == PART_OPTIONAL) {
            append_optional(builder, part, flags);
            i += part->number;
        } else if (!(flags & AFTER_PASTE)) {
            i += append_plain_parts(builder, part, count - i, flags) - 1;
        } else {
            Token token = {part->kind, 0, builder->call->name.location, part->spelling};
            append_token(builder, token, flags);
        }
    }
}

uint16_t pp_substitute(Preprocessor *pp, Call *call, TokenList *out) {
    Builder builder = {pp, call, out, true, 0};
    append_parts(&builder, call->macro->parts, call->macro->part_count, 0);
    return builder.spacing;
}
