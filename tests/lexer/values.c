// The values of constants, as #if sees them.
// RUN: x86_64-linux-gnu-lrcc -w -E -P -std=gnu23 %s | FileCheck %s
#if 0x1F == 31 && 017 == 15 && 0b101 == 5 && 1'000'000 == 1000000 && 10uLL == 10 && 7LLU == 7
integers // CHECK: integers
#endif
#if 18446744073709551615 > 0 && 0x8000000000000000 > 0 && -9223372036854775807 - 1 < 0
extremes // CHECK-NEXT: extremes
#endif
#if '\n' == 10 && '\0' == 0 && '\101' == 65 && '\x41' == 65 && '\e' == 27 && '\'' == 39
escapes // CHECK-NEXT: escapes
#endif
#if '\377' == -1 && u8'\377' == 255 && L'\xffffffff' == -1 && U'\xffffffff' == 0xffffffff
signs // CHECK-NEXT: signs
#endif
#if 'ab' == 0x6162 && '\1234' == 0x5334 && 'é' == 0xc3a9
several // CHECK-NEXT: several
#endif
#if L'é' == 0xe9 && u'\u20ac' == 0x20ac && U'😀' == 0x1f600
wide // CHECK-NEXT: wide
#endif
