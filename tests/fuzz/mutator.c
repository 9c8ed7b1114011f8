/* How the fuzzer changes an input.
 *
 * Random bytes nearly always make a syntax error, and then the later stages never run. So most
 * changes put a piece of text in the place of another of its kind: a word for a word, a number for
 * a number, a line for a line. The piece comes from the same input, from another, or from a list.
 */
#include "base/base.h"

#include <ctype.h>

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer chose the names. */
size_t LLVMFuzzerMutate(char *text, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(char *text, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const char *text, size_t size, const char *other,
                                 size_t other_size, char *out, size_t room, unsigned seed);
/* NOLINTEND(readability-identifier-naming) */

typedef enum Kind { WORD, NUMBER, OPERATOR, BRACKETS, LINE, KIND_COUNT } Kind;

typedef struct Piece {
    const char *start;
    size_t size;
} Piece;

static const char unusual[] =
    " 0 1 2 3 7 8 16 31 32 33 63 64 65 127 128 255 256 65535 2147483647 2147483648 4294967295u "
    "0x7fffffffffffffff 0x8000000000000000 18446744073709551615u 0.0 0.5f 1e308 1e4000L 2i 1wb "
    "+ - * / % << >> & | ^ && || < <= > >= == != = += -= *= /= %= <<= >>= &= |= ^= ++ -- ! ~ "
    "void _Bool char short int long unsigned float double __int128 __float128 _Complex _Atomic "
    "const volatile static extern register inline _Thread_local struct union sizeof "
    "(long double) (_Complex float) (unsigned __int128) (_BitInt(37)) (void *) (0) (-1) () "
    "i8 i16 i32 i64 f32 f64 ";

static size_t below(unsigned *seed, size_t limit) {
    return (size_t)rand_r(seed) % limit;
}

static bool belongs(Kind kind, char character) {
    if (kind == LINE)
        return character != '\n';
    if (kind == OPERATOR)
        return character && strchr("+-*/%<>&|^=!~", character);
    return isalnum((uint8_t)character) || character == '_' || (kind == NUMBER && character == '.');
}

/* The piece of a kind that holds the byte at `at`, or an empty one. */
static Piece piece_at(Piece text, size_t at, Kind kind) {
    const char *bytes = text.start;
    size_t start = at, end = at;
    if (kind == BRACKETS) {
        for (int depth = 0; bytes[at] == '(' && end < text.size && (depth || end == at); end++)
            depth += (bytes[end] == '(') - (bytes[end] == ')');
        return (Piece){bytes + at, end - at};
    }
    while (end < text.size && belongs(kind, bytes[end]))
        end++;
    while (end > at && start && belongs(kind, bytes[start - 1]))
        start--;
    if (kind == LINE)
        return (Piece){bytes + start, end > at ? MIN(end + 1, text.size) - start : 0};
    bool fits = !isdigit((uint8_t)bytes[start]) == (kind != NUMBER);
    return (Piece){bytes + start, fits ? end - start : 0};
}

static Piece find_piece(Piece text, Kind kind, unsigned *seed) {
    size_t first = text.size ? below(seed, text.size) : 0;
    for (size_t i = 0; i < text.size; i++) {
        Piece piece = piece_at(text, (first + i) % text.size, kind);
        if (piece.size)
            return piece;
    }
    return (Piece){text.start, 0};
}

/* Writes `text` to `out`, with one piece from `source` in it. A line may also be added or lost. */
static size_t graft(Piece text, Piece source, char *out, size_t room, unsigned *seed) {
    Kind kind = below(seed, KIND_COUNT);
    bool changes_kind = kind != LINE && kind != OPERATOR && !below(seed, 4);
    Piece old = find_piece(text, changes_kind ? below(seed, 2) : kind, seed);
    Piece new = find_piece(source, kind, seed);
    if (kind == LINE && below(seed, 3))
        (below(seed, 3) ? &old : &new)->size = 0;
    Buffer result = {0};
    buffer_append(&result, text.start, old.start - text.start);
    buffer_append(&result, new.start, new.size);
    buffer_append(&result, old.start + old.size, text.size - result.length + new.size - old.size);
    size_t size = MIN(result.length, room);
    memcpy(out, buffer_text(&result), size);
    buffer_free(&result);
    return size;
}

size_t LLVMFuzzerCustomMutator(char *text, size_t size, size_t room, unsigned seed) {
    Piece whole = {text, size}, list = {unusual, sizeof unusual - 1};
    size_t choice = below(&seed, 16);
    if (choice < 3)
        return LLVMFuzzerMutate(text, size, room);
    if (choice == 3 && size < room) { /* one more space picks other options */
        memmove(text + 1, text, size);
        text[0] = ' ';
        return size + 1;
    }
    return graft(whole, choice < 9 ? list : whole, text, room, &seed);
}

size_t LLVMFuzzerCustomCrossOver(const char *text, size_t size, const char *other,
                                 size_t other_size, char *out, size_t room, unsigned seed) {
    return graft((Piece){text, size}, (Piece){other, other_size}, out, room, &seed);
}
