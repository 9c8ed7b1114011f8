// What C23 adds, at run time.
// RUN: lrcc -std=c23 -Werror -O0 --verify-each %s -o %t && %t
// RUN: lrcc -std=gnu23 -Werror -O2 --verify-each %s -o %t && %t
#include "Inputs/expect.h"

#include <stddef.h>

typedef struct {
    int count, small : 4;
    double ratio;
    struct Inner {
        char name[4];
        int *nothing;
    } inner;
} Shape;

constexpr Shape shape = {3, -2, 0.5, {"abc", nullptr}};
constexpr Shape same = shape;
constexpr _Complex double root = 1.0 + 2.0i;
static_assert(same.count == 3 && shape.small == -2 && shape.inner.name[1] == 'b');
static_assert((constexpr int){4} == 4 && (int)__imag__ root == 2 && !shape.inner.nothing);
static struct Inner inner = shape.inner;
static double ratio = shape.ratio * 3;
thread_local int own = shape.count;

enum Small : signed char { LOW = -128, HIGH = 127 };

static int next(void) {
    return ++*&(static int){10};
}

[[nodiscard("why")]] static int first(int value, [[maybe_unused]] int, ...) {
    return value;
}

int main(int count, char *[]) {
    constexpr int lengths[] = {2, 5};
    constexpr auto twice = lengths[1] * 2;
    char fixed[twice] = {1}, variable[count + 3] = {};
    EXPECT(sizeof fixed == 10 && !variable[3] && lengths[count] == 5);
    EXPECT(strcmp(inner.name, "abc") == 0 && ratio == 1.5 && own == 3);
    EXPECT(next() == 11 && next() == 12 && (static thread_local int){7} == 7);

    auto pointer = fixed;
    typeof_unqual(shape) copy = {};
    nullptr_t null = nullptr;
    bool truth = pointer;
    copy.count = 0b1'01;
    EXPECT(*pointer == 1 && copy.count == 5 && !copy.inner.nothing && !null && truth == true);
    enum Small small = LOW;
    switch (small) {
    case LOW: int after_label = first(1, 2); count += after_label; [[fallthrough]];
    case HIGH: break;
    default: unreachable();
    }
    EXPECT(sizeof small == 1 && count == 2);
last:
}
