// What C23 adds.
// RUN: lrcc -std=c23 -Werror -fsyntax-only %s
// RUN: not lrcc -std=c23 -DWRONG -fsyntax-only %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=error: %s
#define IS(expr, type) static_assert(_Generic(&(typeof(expr)){}, type *: 1, default: 0))

constexpr int length = 2 + 1;
int table[length] = {};
static_assert(sizeof table == 12 && length == 3);
auto inferred = 1.5f;
IS(inferred, float);
IS(true, bool);
IS(length, const int);
typeof_unqual(length) changing;
IS(changing, int);
enum fixed : unsigned char { TOP = 255 };
static_assert(sizeof TOP == 1);
enum grows { LARGEST = 2147483647, BEYOND };
static_assert(BEYOND == 2147483648);
int *null = nullptr;
IS(true ? null : nullptr, int *);
IS(u8'a', unsigned char);
static_assert(1'000 + 0b11 == 1003 && alignof(long) == 8);
[[nodiscard]] int no_parameters();
int unnamed(int, ...) { return 0; }

#ifdef WRONG
constexpr int unset; // CHECK: :[[@LINE]]:15: error: constexpr 'unset' needs an initializer
enum over : unsigned char { FULL = 255, OVER }; // CHECK: :[[@LINE]]:41: error: the value of enumerator 'OVER' does not fit in 'unsigned char'
int number = nullptr; // CHECK: :[[@LINE]]:14: error: initialization cannot convert 'nullptr_t' to 'int'
int call(void) { return no_parameters(1); } // CHECK: :[[@LINE]]:39: error: too many arguments
constexpr unsigned negative = -1; // CHECK: :[[@LINE]]:31: error: 'unsigned int' cannot hold this value exactly
constexpr float tenths[] = {0.5, 0.1}; // CHECK: :[[@LINE]]:34: error: 'float' cannot hold this value exactly
constexpr int *address = table; // CHECK: :[[@LINE]]:16: error: {{.*}} a constexpr pointer must be null
_BitInt(1) narrow; // CHECK: :[[@LINE]]:9: error: the width of this _BitInt must be from 2 to 65535
unsigned _BitInt(65536) wide; // CHECK: :[[@LINE]]:18: error: the width of this _BitInt must be from 1 to 65535
long _BitInt(9) mixed; // CHECK: :[[@LINE]]:1: error: {{.*}}long _BitInt
#endif
