// Merging tails leaves far fewer instructions than variable tracking has numbered.
// RUN: aarch64-linux-gnu-lrcc -O2 -g -c %s -o %t.o && llvm-dwarfdump --verify %t.o
// RUN: x86_64-linux-gnu-lrcc -Os -g -c %s -o %t.o && llvm-dwarfdump --verify %t.o
typedef struct { const char *name; int shape; } Form;

#define ONE(n) case n: return (Form){#n, n % 3};
#define TEN(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4) ONE(n##5) ONE(n##6) ONE(n##7) ONE(n##8) ONE(n##9)

Form form_of(int kind) {
    switch (kind) { TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) }
    return (Form){"?", 0};
}
