// What -fprofile-use makes of the counts.
// REQUIRES: x86_64
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %{python} %S/Inputs/trained.py '' %s
// RUN: rm program.gcda && lrcc -O2 -fprofile-generate %s -o program && ./program
// RUN: lrcc -O2 -Werror -fprofile-use=program-feedback.gcda --emit=opt %s -o opt
// RUN: for prefix in ODDS CYCLE SELECT INLINE UNROLL PROMOTE; do \
// RUN:   FileCheck --check-prefix=$prefix %s < opt || exit 1; done
// RUN: lrcc -O2 -fprofile-use=program-feedback.gcda -S %s -o - | FileCheck --check-prefix=TEXT %s
// RUN: lrcc -O2 -fprofile-use=program-feedback.gcda -fprofile-partial-training -S %s -o - | not grep unlikely
int printf(const char *, ...);
#define APART __attribute__((noipa))
volatile int sink;
APART void note(int n) { sink = n; }

// Guessing takes equality for the rarer way, and a loop for 8 trips.
// ODDS-LABEL: function @odds(
// ODDS: frequency 0.{{9|89}}
// ODDS-NEXT: call @note(1)
// ODDS: frequency {{100\.0|99\.9}}
// ODDS: call @note(2)
APART void odds(int n, int trips) {
    if (n == 5)
        note(1);
    do
        note(2);
    while (--trips);
}

// A cycle with two entries is no loop, and still gets its count.
// CYCLE-LABEL: function @cycle(
// CYCLE-COUNT-2: frequency {{(49|50)\.}}
// CYCLE-LABEL: function @biased(
APART void cycle(int n, int trips) {
    if (n == 5)
        goto second;
first:
    note(4);
    if (sink < 0)
        return;
second:
    note(3);
    if (--trips)
        goto first;
}

// SELECT-LABEL: function @biased(
// SELECT-NOT: ?
// SELECT-LABEL: function @even(
// SELECT: ?
APART int biased(int a, int b) { return a > 5000 ? b + 1 : a; }
APART int even(int a, int b) { return a & 1 ? b + 1 : a; }

// INLINE-LABEL: function @calls(
// INLINE: @large(
// INLINE-NOT: @large(
// INLINE-LABEL: function @sum(
#define TEN(x) x x x x x x x x x x
unsigned large(unsigned n) {
    TEN(sink = n; n = n * sink + 7; sink = n; n ^= sink;)
    return n;
}
APART int calls(int n) { return n < 0 ? large(-n) + 1 : large(n); }

// UNROLL-LABEL: function @sum(
// UNROLL-COUNT-5: load
// UNROLL-NOT: load
// UNROLL: {{^}}}
APART unsigned sum(const unsigned char *bytes, int count) {
    unsigned hash = 0;
    for (int i = 0; i < count; i++)
        hash = hash * 31 + bytes[i];
    return hash;
}

// Its usual targets come later in the source.
// PROMOTE-LABEL: function @apply(
// PROMOTE-DAG: == @usual
// PROMOTE-DAG: == @second
// PROMOTE-DAG: 12345
// PROMOTE-NOT: @seldom
// PROMOTE: {{^}}}
APART int apply(int (*function)(int), int n) { return function(n) + 1; }
static int usual(int n) { return n ^ 12345; }
static int second(int n) { return -n; }
static int seldom(int n) { return n / 3; }

// The usual case is tested before the table.
// TEXT-LABEL: choose:
// TEXT: cmp{{.*}} $5,
// TEXT: jmp *
APART void choose(int n) {
    switch (n) {
    case 0: note(10); break;
    case 1: sink++; break;
    case 2: sink--; break;
    case 3: sink ^= 3; break;
    case 5: sink |= 1; break;
    case 6: sink = -sink; break;
    }
}

// TEXT: .text.unlikely
// TEXT-NOT: .text
// TEXT: unused:
void unused(void) { note(0); }

int main(void) {
    static const unsigned char text[200] = "Some bytes, and then zeros";
    unsigned total = 0;
    for (int i = 0; i < 1000; i++) {
        int mostly_five = i % 10 ? 5 : i % 7;
        odds(i % 10 ? 5 : 0, 100);
        cycle(mostly_five, 50);
        choose(mostly_five);
        total += biased(i, 1) + even(i, 1) + calls(0) + sum(text + i % 3, i % 190);
        total += apply(i % 50 == 0 ? seldom : i % 3 ? usual : second, i);
    }
    printf("%u\n", total);
}
