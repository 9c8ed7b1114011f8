// RUN: lrcc -E -P %s | FileCheck --match-full-lines %s

// A macro's own name is left alone for ever, even when it later comes out of an argument.
#define self self + 1
#define same(x) x
same(same(self)) // CHECK: self + 1
#define ping pong
#define pong ping
ping pong // CHECK-NEXT: ping pong

// A call may start in a replacement and end in the file.
#define twice(x) 2 * x
#define alias twice
#define open twice(
alias(3) open 4) // CHECK-NEXT: 2 * 3 2 * 4
#define f(a) a * g
#define g(a) f(a)
f(2)(9) // CHECK-NEXT: 2 * 9 * g

// With no parenthesis there is no call, and one that a macro makes comes too late.
#define LEFT (
#define EMPTY
twice + twice LEFT 1) // CHECK-NEXT: twice + twice ( 1)
twice EMPTY (1) same(twice EMPTY (1)) // CHECK-NEXT: twice (1) 2 * 1

// Only parentheses protect a comma.
#define second(a, b) b
second((1, 2), (3, 4)) second([5, 6]) second(, ) // CHECK-NEXT: (3, 4) 6]

// Directives among the arguments are obeyed.
second(1,
#ifdef second
       yes
#else
       no
#endif
) // CHECK-NEXT: yes

// An argument is expanded once, and only if it is used.
#define both(a, unused) a a
both(__COUNTER__, __COUNTER__) __COUNTER__ // CHECK-NEXT: 0 0 1

#define HERE __LINE__
HERE // CHECK-NEXT: [[@LINE]]
