// The last member of a struct or union may go without its `;`, at the cost of a warning.
// RUN: lrcc %s -o %t 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %t | FileCheck --check-prefix=OUTPUT %s
// RUN: not lrcc -pedantic-errors -fsyntax-only %s
// RUN: lrcc -Werror -Wno-unended-member -fsyntax-only %s
int printf(const char *, ...);

// CHECK: :[[@LINE+1]]:34: warning: expected ';' after the last member [-Wunended-member]
struct point { char tag; int x, y };
// CHECK: :[[@LINE+1]]:43: warning: expected ';' after the last member
union word { short all; unsigned char b[2] };

int main(void) {
    struct point point = {'p', 3, 4};
    union word word = {0x102};
    // OUTPUT: 12 4 1
    printf("%zu %d %d\n", sizeof point, point.y, word.b[1]);
}
