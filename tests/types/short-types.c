// -fshort-enums, -fshort-wchar and -fms-extensions mean what they do in gcc.
// RUN: lrcc -fshort-enums -fshort-wchar -fms-extensions %s -o %t && %t
// RUN: gcc -fshort-enums -fshort-wchar -fms-extensions %s -o %t && %t
#include <stddef.h>

enum Small { SMALL = 255 };
enum Signed { BELOW = -1, ABOVE = 128 };
enum Large { LARGE = 65536 };
_Static_assert(sizeof(enum Small) == 1 && sizeof(enum Signed) == 2 && sizeof(enum Large) == 4, "");
_Static_assert(sizeof SMALL == 4 && (enum Small)-1 > 0 && (enum Signed)-1 < 0, "");

_Static_assert(sizeof(wchar_t) == 2 && __SIZEOF_WCHAR_T__ == 2 && __WCHAR_MAX__ == L'\xffff', "");
#if L'\xffff' < 0
#error "wchar_t is unsigned"
#endif
static const wchar_t text[] = L"a\U0001F600";

struct Point {
    int x, y;
};
typedef union {
    char low;
    long whole;
} Word;
struct Outer {
    char first;
    struct Point;
    Word;
    struct Inner {
        int z;
    };
};

int main(void) {
    struct Outer outer = {.y = 2, .whole = 259, 4};
    return sizeof text != 8 || text[1] != 0xd83d || text[2] != 0xde00 || sizeof outer != 32 ||
           outer.y != 2 || outer.low != 3 || outer.z != 4;
}
