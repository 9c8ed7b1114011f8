// Inline functions, aliases, assembler names, sections, alignment and constructors.
// RUN: lrcc -O0 --verify-each %s -o %t && %t
// RUN: lrcc -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

void never_defined(void);
static inline void unused(void) { never_defined(); }
static inline int inner(int x) { return x + 1; }
static inline int outer(int x) { return inner(x) * 2; }
static int (*const by_pointer)(int) = outer;

inline int made_external(void) { return 3; }
extern int made_external(void);
extern inline __attribute__((gnu_inline, always_inline)) int only_inline(void) { return 4; }

int original = 5;
extern int other_name __attribute__((alias("original")));
static inline int hidden_body(void) { return 6; }
int public_name(void) __attribute__((alias("hidden_body")));
unsigned long length_of(const char *) __asm__("strlen");

__attribute__((section("items"), used)) static const int first[5] = {1}, second[5] = {2};
extern const int __start_items[], __stop_items[];
_Alignas(4096) static char page[3];

static int started;
__attribute__((constructor(200))) static void late(void) { started = started * 10 + 2; }
__attribute__((constructor(101))) static void early(void) { started = 1; }

int main(void) {
    EXPECT(by_pointer(1) == 4 && OPAQUE(int (*)(void), made_external)() == 3 && only_inline() == 4);
    EXPECT(other_name == 5 && public_name() == 6 && length_of("seven!!") == 7 && started == 12);
    _Alignas(128) char local[3];
    EXPECT((long)OPAQUE(char *, page) % 4096 == 0 && (long)OPAQUE(char *, local) % 128 == 0);
    EXPECT(__stop_items - __start_items >= 10);
}
