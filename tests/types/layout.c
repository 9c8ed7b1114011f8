// Sizes, alignments and offsets. gcc must agree with every one.
// REQUIRES: x86_64
// RUN: lrcc -fsyntax-only -Werror %s
// RUN: gcc -fsyntax-only -w %s
#define LAYOUT(size, alignment, ...) \
    _Static_assert(sizeof(__VA_ARGS__) == size && _Alignof(__VA_ARGS__) == alignment, #__VA_ARGS__)
#define OFFSET(offset, member, ...) \
    _Static_assert(__builtin_offsetof(__typeof__(__VA_ARGS__), member) == offset, #__VA_ARGS__)
#define PACKED __attribute__((packed))
#define ALIGNED(n) __attribute__((aligned(n)))

LAYOUT(16, 16, long double);
LAYOUT(16, 16, __int128);
LAYOUT(8, 4, _Complex float);
LAYOUT(8, 8, _Atomic _Complex float);
LAYOUT(24, 8, __builtin_va_list);
LAYOUT(0, 1, struct {});
LAYOUT(24, 8, struct { char a; long b; char c; });
LAYOUT(8, 4, union { char a[5]; int b; });
LAYOUT(8, 8, struct { char a; long rest[]; });
OFFSET(8, b[1].y, struct { char a; struct { short x, y; } b[2]; });
OFFSET(12, y, struct { char a; union { struct { int x, y; }; long l; }; });

// Bit-fields share a unit, but do not straddle one. An unnamed one adds no alignment.
LAYOUT(4, 4, struct { char a; int b : 24; });
LAYOUT(8, 4, struct { char a; int b : 25; });
LAYOUT(2, 1, struct { char a; int : 3; });
LAYOUT(5, 1, struct { char a; int : 0; char b; });
LAYOUT(5, 1, struct PACKED { char a; int b : 25; });
LAYOUT(9, 1, struct PACKED { char a; long : 0; char b; });

LAYOUT(5, 1, struct { char a; int b PACKED; });
LAYOUT(6, 2, struct PACKED { char a; int b ALIGNED(2); });
LAYOUT(64, 32, struct { char a; _Alignas(32) char b; });
LAYOUT(16, 16, struct { char a; } __attribute__((aligned)));
typedef long Loose ALIGNED(1);
LAYOUT(9, 1, struct { char a; Loose b; });

#pragma pack(push, 2)
LAYOUT(10, 2, struct { char a; long b ALIGNED(8); });
LAYOUT(6, 2, struct { char a; int b : 31; });
#pragma pack(pop)

enum wide { WIDE = 1L << 32 };
enum PACKED narrow { NARROW = -129 };
LAYOUT(8, 8, enum wide);
LAYOUT(2, 2, enum narrow);
typedef int Word __attribute__((mode(word)));
typedef _Complex float Quad __attribute__((mode(TC)));
typedef float Vector __attribute__((vector_size(16)));
LAYOUT(8, 8, Word);
LAYOUT(32, 16, Quad);
LAYOUT(16, 16, Vector);

// A qualified type that was made while its struct was incomplete is completed too.
typedef const struct late Late;
struct late { int a[3]; };
LAYOUT(12, 4, Late);

/* As in gcc: an attribute before an anonymous member is ignored, and a vector is aligned to its size. */
struct Anonymous { char c; __attribute__((aligned(16))) struct { int i; }; };
struct Lanes { char c; char __attribute__((vector_size(32))) v; };
_Static_assert(sizeof(struct Anonymous) == 8 && sizeof(struct Lanes) == 64, "");
