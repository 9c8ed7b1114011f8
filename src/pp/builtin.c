/* Macros whose value is worked out at each use (C17 6.10.8), and operators that act like them. */
#include "private.h"

#include <time.h>

#define LATEST_SOURCE_DATE 253402300799 /* the end of the year 9999 */

static void become_number(Preprocessor *pp, Token *token, int64_t value) {
    buffer_decimal(pp_empty_scratch(pp), value);
    token->kind = TOKEN_NUMBER;
    token->spelling = pp_intern_scratch(pp);
}

static void become_string(Preprocessor *pp, Token *token, const char *text) {
    pp_quote(pp_empty_scratch(pp), text);
    token->kind = TOKEN_STRING;
    token->spelling = pp_intern_scratch(pp);
}

static void become_path(Preprocessor *pp, Token *token, const char *path) {
    become_string(pp, token,
                  diag_map_prefix(&pp->arena, &pp->lexicon.language->macro_prefixes, path));
}

static void become_time(Preprocessor *pp, Token *token, const char *format, const struct tm *when) {
    diag_report(pp->diag, token->location, DIAG_DATE_OR_TIME, token->spelling->text);
    char text[64] = "";
    strftime(text, sizeof text, format, when);
    become_string(pp, token, text);
}

static void expand_line(Preprocessor *pp, Token *token) {
    become_number(pp, token, diag_position(pp->diag, token->location).line);
}

static void expand_file(Preprocessor *pp, Token *token) {
    become_path(pp, token, diag_position(pp->diag, token->location).file);
}

static void expand_file_name(Preprocessor *pp, Token *token) {
    const char *path = diag_position(pp->diag, token->location).file;
    const char *slash = strrchr(path, '/');
    become_string(pp, token, slash ? slash + 1 : path);
}

static void expand_base_file(Preprocessor *pp, Token *token) {
    become_path(pp, token, pp->files.items->source->path);
}

static void expand_include_level(Preprocessor *pp, Token *token) {
    become_number(pp, token, pp->open_files.count - 1);
}

static void expand_counter(Preprocessor *pp, Token *token) {
    become_number(pp, token, pp->counter++);
}

/* Under a host there is no clock, nor a time zone, which the C library reads from a file. C17
 * 6.10.8.1 then allows any valid date.
 */
static const struct tm start_of_1970 = {.tm_mday = 1, .tm_year = 70, .tm_wday = 4};

/* SOURCE_DATE_EPOCH stands in for the clock, so that a build can be repeated byte for byte. */
static const struct tm *translation_time(Preprocessor *pp, Location location) {
    if (diag_has_host(pp->diag))
        return &start_of_1970;
    if (pp->time)
        return pp->time;
    pp->time = ARENA_NEW(&pp->arena, struct tm);
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    if (!epoch) {
        localtime_r(&(time_t){time(NULL)}, pp->time);
        return pp->time;
    }
    char *end;
    time_t seconds = strtoll(epoch, &end, 10);
    if (end == epoch || *end || seconds < 0 || seconds > LATEST_SOURCE_DATE)
        diag_report(pp->diag, location, DIAG_BAD_SOURCE_DATE);
    else
        gmtime_r(&seconds, pp->time);
    return pp->time;
}

static void expand_date(Preprocessor *pp, Token *token) {
    become_time(pp, token, "%b %e %Y", translation_time(pp, token->location));
}

static void expand_time(Preprocessor *pp, Token *token) {
    become_time(pp, token, "%H:%M:%S", translation_time(pp, token->location));
}

static void expand_timestamp(Preprocessor *pp, Token *token) {
    struct tm when = start_of_1970;
    if (!diag_has_host(pp->diag))
        localtime_r(&(time_t){pp_current_file(pp)->header->source->modified}, &when);
    become_time(pp, token, "%a %b %e %H:%M:%S %Y", &when);
}

static bool expect(Preprocessor *pp, Token found, TokenKind kind, const char *what, Token name) {
    if (found.kind != kind)
        pp_expected(pp, found, what, name.spelling->text);
    return found.kind == kind;
}

static bool open_operand(Preprocessor *pp, Token name) {
    return expect(pp, pp_read(pp), TOKEN_LEFT_PAREN, "'('", name);
}

static void expand_has_include(Preprocessor *pp, Token *token) {
    bool is_found = false;
    if (open_operand(pp, *token)) {
        is_found = pp_has_include(pp, is_spelled(*token, "__has_include_next"));
        expect(pp, pp_expand(pp), TOKEN_RIGHT_PAREN, "')'", *token);
    }
    become_number(pp, token, is_found);
}

static void expand_has_embed(Preprocessor *pp, Token *token) {
    become_number(pp, token, open_operand(pp, *token) ? pp_has_embed(pp) : 0);
}

/* The operand is NAME, or for an attribute PREFIX::NAME. */
static long ask_about_feature(Preprocessor *pp, Token name, PpFeature kind) {
    if (!open_operand(pp, name))
        return 0;
    Token feature = pp_expand(pp);
    if (!expect(pp, feature, TOKEN_NAME, "a name", name))
        return 0;
    bool is_known = pp->has_feature != NULL;
    Token next = pp_expand(pp);
    if (next.kind == TOKEN_COLON_COLON && kind != PP_BUILTIN) {
        is_known &= is_spelled(feature, "gnu") || is_spelled(feature, "__gnu__");
        kind = PP_ATTRIBUTE;
        feature = pp_expand(pp);
        next = pp_expand(pp);
    }
    is_known &= expect(pp, next, TOKEN_RIGHT_PAREN, "')'", name);
    return is_known ? pp->has_feature(pp->lexicon.language, kind, feature.spelling->text) : 0;
}

static void expand_has_builtin(Preprocessor *pp, Token *token) {
    become_number(pp, token, ask_about_feature(pp, *token, PP_BUILTIN));
}

static void expand_has_attribute(Preprocessor *pp, Token *token) {
    become_number(pp, token, ask_about_feature(pp, *token, PP_ATTRIBUTE));
}

static void expand_has_c_attribute(Preprocessor *pp, Token *token) {
    become_number(pp, token, ask_about_feature(pp, *token, PP_C_ATTRIBUTE));
}

static bool is_enabled_sanitizer(const Preprocessor *pp, const char *feature) {
    Sanitizers named = feature_is_word(feature, "address_sanitizer")  ? SANITIZE_ADDRESS
                       : feature_is_word(feature, "thread_sanitizer") ? SANITIZE_THREAD
                       : feature_is_word(feature, "leak_sanitizer")   ? SANITIZE_LEAK
                       : feature_is_word(feature, "undefined_behavior_sanitizer")
                           ? SANITIZE_UNDEFINED
                           : 0;
    return pp->lexicon.language->sanitizers.enabled & named;
}

/* __has_feature asks whether the dialect has something, and __has_extension whether it works. */
static void expand_has_feature(Preprocessor *pp, Token *token) {
    enum { NEVER = 9999 };
    static const struct {
        char name[36];
        uint16_t since;
    } features[] = {{"attribute_deprecated_with_message", 0},
                    {"attribute_unavailable_with_message", 0},
                    {"enumerator_attributes", 0},
                    {"tls", 0},
                    {"c_alignas", 2011},
                    {"c_alignof", 2011},
                    {"c_atomic", 2011},
                    {"c_generic_selections", 2011},
                    {"c_static_assert", 2011},
                    {"c_thread_local", 2011},
                    {"cxx_binary_literals", 2023},
                    {"gnu_asm_goto_with_outputs", NEVER},
                    {"gnu_asm_goto_with_outputs_full", NEVER}};
    int year = is_spelled(*token, "__has_extension") ? NEVER : pp->lexicon.language->year;
    Token name = open_operand(pp, *token) ? pp_expand(pp) : *token;
    bool is_present = false;
    if (name.spelling != token->spelling && expect(pp, name, TOKEN_NAME, "a name", *token) &&
        expect(pp, pp_expand(pp), TOKEN_RIGHT_PAREN, "')'", *token)) {
        is_present = is_enabled_sanitizer(pp, name.spelling->text);
        for (size_t i = 0; i < COUNT_OF(features); i++)
            is_present |=
                feature_is_word(name.spelling->text, features[i].name) && year >= features[i].since;
    }
    become_number(pp, token, is_present);
}

/* In a macro's argument, _Pragma waits until the argument has been put in its place. */
static void expand_pragma(Preprocessor *pp, Token *token) {
    if (pp->list_depth)
        return;
    if (open_operand(pp, *token)) {
        Token string = pp_expand(pp);
        if (expect(pp, string, TOKEN_STRING, "a string literal", *token) &&
            expect(pp, pp_read(pp), TOKEN_RIGHT_PAREN, "')'", *token))
            pp_do_pragma_operator(pp, string);
    }
    token->kind = TOKEN_END;
}

static const struct {
    const char *name;
    void (*expand)(Preprocessor *pp, Token *token);
} builtins[] = {
    {"__LINE__", expand_line},
    {"__FILE__", expand_file},
    {"__FILE_NAME__", expand_file_name},
    {"__BASE_FILE__", expand_base_file},
    {"__INCLUDE_LEVEL__", expand_include_level},
    {"__COUNTER__", expand_counter},
    {"__DATE__", expand_date},
    {"__TIME__", expand_time},
    {"__TIMESTAMP__", expand_timestamp},
    {"__has_include", expand_has_include},
    {"__has_include_next", expand_has_include},
    {"__has_embed", expand_has_embed},
    {"__has_builtin", expand_has_builtin},
    {"__has_attribute", expand_has_attribute},
    {"__has_c_attribute", expand_has_c_attribute},
    {"__has_cpp_attribute", expand_has_attribute},
    {"__has_feature", expand_has_feature},
    {"__has_extension", expand_has_feature},
    {"_Pragma", expand_pragma},
};

void pp_define_builtins(Preprocessor *pp) {
    Macro *macros = ARENA_ARRAY(&pp->arena, Macro, COUNT_OF(builtins));
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        macros[i].builtin = i + 1;
        name_intern_string(pp->lexicon.names, builtins[i].name)->macro = &macros[i];
    }
}

bool pp_expand_builtin(Preprocessor *pp, Token *token) {
    if (pp->builtin_depth == NESTING_LIMIT) {
        diag_report(pp->diag, token->location, DIAG_PP_TOO_DEEP, "macro expansion", NESTING_LIMIT);
        return false;
    }
    pp->builtin_depth++;
    builtins[token->spelling->macro->builtin - 1].expand(pp, token);
    pp->builtin_depth--;
    return token->kind != TOKEN_END;
}
