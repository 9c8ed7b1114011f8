// RUN: lrcc -E -P %s | FileCheck --match-full-lines --strict-whitespace %s
#define ONE 1
#define quote(x) #x
#define value(x) quote(x)
#define join(a, b) a ## b
#define join3(a, b, c) a ## b ## c

quote(ONE) value(ONE) quote() quote(  a  +/**/b
c ) quote("\n" '"' \n) quote(<: %:)
// CHECK:"ONE" "1" "" "a + b c" "\"\\n\" '\"' \n" "<: %:"

join(ON, E) join(ONE, 2) join(1e, +) join(<<, =) join(L, "a") join(a b, c d)
// CHECK-NEXT:1 ONE2 1e+ <<= L"a" a bc d

[join3(, , )] [join3(a, , c)] [join3(, b, )] [join3(, , c)]
// CHECK-NEXT:[] [ac] [b] [c]

#define hashes # ## #
value(x hashes y)
// CHECK-NEXT:"x ## y"

#define log(format, ...) put(format, ## __VA_ARGS__)
#define named(rest...) put(0, ## rest)
log(a) log(a, ) log(a, ONE, c) named() named(b)
// CHECK-NEXT:put(a) put(a,) put(a, 1, c) put(0) put(0,b)

#define NOTHING
#define call(f, ...) f(0 __VA_OPT__(, ) __VA_ARGS__)
#define glue(a, ...) a ## __VA_OPT__(x y) ## z
#define say(...) #__VA_OPT__((__VA_ARGS__))
call(f) call(f, NOTHING) call(f, 1, 2) glue(a) glue(a, 1) say() say(ONE)
// CHECK-NEXT:f(0 ) f(0 ) f(0 , 1, 2) az ax yz "" "(1)"
