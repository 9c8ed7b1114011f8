#include <stdarg.h>
#include <stddef.h>
struct bits { int low : 3, : 0; struct { char inner; }; [[deprecated]] int old; };
enum small : char { ONE = 1, TWO };
static_assert(sizeof(struct bits) > alignof(int), "sizes");
static const char *const names[] = {[0 ... 1] = "a" "b", [2] = __builtin_constant_p(1) ? "c" : 0};
_Alignas(16) _Atomic(int) counter asm("renamed");
constexpr __int128 wide = (__int128)1 << 100;
typeof(1.5f) third = 1.0f / 3;

long everything(int n, int grid[static n][n], ...) {
    __label__ again;
    va_list list;
    va_start(list, grid);
    _Complex double z = va_arg(list, double);
    auto point = &(struct bits){.low = -1, .inner = 'x'};
    void *target = &&again;
again:
    switch (n ?: offsetof(struct bits, inner)) {
    case 1 ... 3: n <<= 1; [[fallthrough]];
    case 4: break;
    default: goto *target;
    }
    do --n; while (!n && ~n);
    while (n++ < 0 || false) continue;
    asm volatile("" : "+r"(n) : "m"(third) : "memory");
    counter += __builtin_popcount(n), (void)nullptr;
    return _Generic(n, int: +__real__ z, default: 0) + point->inner + __func__[0] + grid[1][1] +
           __builtin_types_compatible_p(int, long) + (names[1] - names[0]) + ({ -2.5L; });
}
