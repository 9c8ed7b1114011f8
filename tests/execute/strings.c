// String literals of each width, and the function's name.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"
#include <uchar.h>
#include <wchar.h>

int main(void) {
    const char *with_nul = "a\0b", *other = "a\0c";
    EXPECT(with_nul[2] == 'b' && other[2] == 'c' && sizeof("ab" "cd") == 5 && "\xff"[0] == (char)-1);
    wchar_t wide[] = L"é" "z";
    const char16_t *pair = u"😀";
    const char32_t *one = U"😀";
    EXPECT(COUNT_OF(wide) == 3 && wide[0] == 0xe9 && wcslen(L"four") == 4);
    EXPECT(pair[0] == 0xd83d && pair[1] == 0xde00 && one[0] == 0x1f600 && (long)one % 4 == 0);
    EXPECT(strcmp(u8"é", "\303\251") == 0 && strcmp(__func__, "main") == 0);
}
