// A space before an empty argument outlasts the replacement that it ends.
// RUN: lrcc -E -P %s | FileCheck %s
#define QUOTE(x) #x
#define TEXT(x) QUOTE(x)
#define NONE
#define B(x) NONE x
#define PAIR(x, y) x y
#define CALL(x) <x>
TEXT([B()]) TEXT([PAIR(a,)]) TEXT([PAIR(CALL,)]) TEXT(PAIR(CALL,)(1)) TEXT(B())
// CHECK: "[ ]" "[a ]" "[CALL ]" "<1>" ""
