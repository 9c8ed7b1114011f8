/* Small helpers for the words of a command line. */
#include "private.h"

int find_word(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return -1;
}

void add_strings(Arena *arena, Strings *strings, const char *const *more) {
    for (; *more; more++)
        VECTOR_PUSH(arena, *strings, *more);
}

Strings split_at(Arena *arena, const char *text, const char *separators) {
    Strings pieces = {0};
    for (size_t length;; text += length + 1) {
        length = strcspn(text, separators);
        VECTOR_PUSH(arena, pieces, arena_string(arena, text, length));
        if (!text[length])
            return pieces;
    }
}

void write_escaped(Buffer *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (strchr(special, *text))
            buffer_char(out, '\\');
        buffer_char(out, *text);
    }
}
