/* What to say about a name that nothing declares: "did you mean", or which header is missing. */
#include "private.h"

#include <ctype.h>

enum {
    LONGEST_GUESS = 64,
    MOST_GUESSES = 200 /* in a unit, since each looks at every name */
};

/* The names that programs most often use without their header. Each has a space on both sides. */
static const struct {
    const char *header, *names;
} headers[] = {
    {"stddef.h", " NULL size_t ptrdiff_t wchar_t offsetof max_align_t "},
    {"stdbool.h", " bool true false "},
    {"stdio.h", " EOF FILE stdin stdout stderr BUFSIZ SEEK_SET SEEK_CUR SEEK_END printf fprintf "
                "sprintf snprintf vprintf vfprintf vsnprintf scanf fscanf sscanf puts fputs fgets "
                "putchar getchar putc getc fputc fgetc ungetc fopen fclose fflush fread fwrite "
                "fseek ftell rewind feof ferror perror remove rename getline "},
    {"stdlib.h", " EXIT_SUCCESS EXIT_FAILURE RAND_MAX malloc calloc realloc free exit abort atexit "
                 "atoi atol atof strtol strtoul strtod rand srand qsort bsearch abs labs getenv "
                 "system "},
    {"string.h", " strlen strcpy strncpy strcat strncat strcmp strncmp strchr strrchr strstr "
                 "strtok strdup strspn strcspn strerror memcpy memmove memset memcmp memchr "},
    {"math.h", " M_PI INFINITY NAN sqrt pow exp log log2 log10 sin cos tan asin acos atan atan2 "
               "fabs floor ceil round fmod hypot isnan isinf "},
    {"ctype.h", " isalpha isdigit isalnum isspace isupper islower ispunct isprint isxdigit toupper "
                "tolower "},
    {"stdint.h",
     " int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t "
     "uintptr_t intmax_t uintmax_t SIZE_MAX INT32_MAX INT64_MAX UINT32_MAX UINT64_MAX "},
    {"limits.h", " CHAR_BIT CHAR_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX "
                 "LLONG_MAX LLONG_MIN "},
    {"float.h", " FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON "},
    {"stdarg.h", " va_list va_start va_arg va_end va_copy "},
    {"time.h", " time_t clock_t CLOCKS_PER_SEC time clock difftime localtime strftime "},
    {"assert.h", " assert static_assert "},
    {"errno.h", " errno EINVAL ENOENT ENOMEM ERANGE "},
    {"unistd.h", " ssize_t pid_t read write close fork pipe sleep usleep getpid "}};

static const char *header_of(const Name *name) {
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        for (const char *at = headers[i].names; (at = strstr(at + 1, name->text));)
            if (at[-1] == ' ' && at[name->length] == ' ')
                return headers[i].header;
    return NULL;
}

/* Damerau's edit distance, in quarters: a letter added, dropped, changed or swapped with the next
 * costs four, and a letter in the other case costs one.
 */
static size_t distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint16_t costs[LONGEST_GUESS + 1][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                costs[i][j] = 4 * (i + j);
                continue;
            }
            uint8_t x = a[i - 1], y = b[j - 1];
            int cost = costs[i - 1][j - 1] + (x == y ? 0 : tolower(x) == tolower(y) ? 1 : 4);
            cost = MIN(cost, 4 + MIN(costs[i - 1][j], costs[i][j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost = MIN(cost, costs[i - 2][j - 2] + 4);
            costs[i][j] = cost;
        }
    }
    return costs[a_length][b_length];
}

/* At most a third of the word may be wrong, and a reserved name is not offered unasked.
 * A tie goes to the first in the alphabet. */
void diag_consider(Guess *guess, const char *candidate) {
    size_t written = strlen(guess->written), length = strlen(candidate);
    size_t longer = MAX(written, length), limit = MAX(4 * longer / 3, 1);
    if (longer > LONGEST_GUESS || 4 * (longer - MIN(written, length)) > limit ||
        (ispunct((uint8_t)candidate[0]) && candidate[0] != guess->written[0]))
        return;
    size_t found = distance(guess->written, written, candidate, length);
    bool is_best = !guess->best || found < guess->distance ||
                   (found == guess->distance && strcmp(candidate, guess->best) < 0);
    if (found && found <= limit && is_best)
        *guess = (Guess){guess->written, candidate, found};
}

void diag_suggest(Diagnostics *diag, Location location, Guess guess) {
    if (!guess.best)
        return;
    diag_advise(diag, arena_printf(&diag->arena, "did you mean '%s'?", guess.best));
    diag_fix(diag, location, guess.written, guess.best);
}

const Name *diag_report_unknown(Diagnostics *diag, Location location, DiagId id, const Name *name,
                                bool (*fits)(const Name *candidate)) {
    if (diag_is_excused(diag, name))
        return NULL;
    Guess guess = {.written = name->text};
    const char *header = header_of(name);
    if (!header && !diag->hints.advice && diag->guess_count++ < MOST_GUESSES) {
        uint32_t cursor = 0;
        for (const Name *other; (other = name_next(diag->names, &cursor));)
            if (fits(other))
                diag_consider(&guess, other->text);
        diag_suggest(diag, location, guess);
    }
    diag_mention(diag, name->text);
    diag_report(diag, location, id, name->text);
    if (header)
        diag_report(diag, location, DIAG_DECLARED_IN_HEADER, name->text, header, header);
    return guess.best ? name_intern_string(diag->names, guess.best) : NULL;
}
