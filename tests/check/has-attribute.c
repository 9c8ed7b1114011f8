// __builtin_has_attribute gives gcc's answers, and refuses what lrcc has forgotten.
// REQUIRES: x86_64
// RUN: lrcc -fsyntax-only %s && gcc -fsyntax-only %s
// RUN: lrcc --emit=ast %s | grep "attribute noreturn"
// RUN: not lrcc -fsyntax-only -DFORGOTTEN %s 2>&1 | FileCheck %s
#define HAS(...) _Static_assert(__builtin_has_attribute(__VA_ARGS__), "")
#define LACKS(...) _Static_assert(!__builtin_has_attribute(__VA_ARGS__), "")

__attribute__((noreturn, cold, section("own"), visibility("hidden"))) void stop(void);
__attribute__((const, ms_abi)) int plain(void);
HAS(stop, noreturn); HAS(stop, __cold__); LACKS(stop, const); HAS(plain, const); LACKS(plain, pure);
HAS(stop, section); HAS(stop, section("own")); LACKS(stop, section("other")); LACKS(plain, section);
HAS(stop, visibility("hidden")); HAS(plain, ms_abi); LACKS(stop, ms_abi);

__attribute__((aligned(8))) int wide;
typedef __attribute__((aligned(32), may_alias)) int Aligned;
HAS(wide, aligned); HAS(wide, aligned(8)); LACKS(wide, aligned(4)); LACKS(int, aligned);
HAS(Aligned, aligned(32)); HAS(Aligned, may_alias);

struct __attribute__((packed)) Tight { int number; };
struct { char bytes[4] __attribute__((nonstring)), text[4]; } *record;
char bytes[4] __attribute__((nonstring));
HAS(struct Tight, packed); LACKS(*record, packed);
HAS(record->bytes, nonstring); LACKS(record->text, nonstring); HAS(bytes, nonstring);
LACKS("text", nonstring);

typedef int Four __attribute__((vector_size(16)));
HAS(Four, vector_size); HAS(Four, vector_size(16)); LACKS(Four, vector_size(8));

#ifdef FORGOTTEN
int leaf = __builtin_has_attribute(stop, leaf); // CHECK: :[[@LINE]]:12: error: asking about this attribute is not supported
#endif
