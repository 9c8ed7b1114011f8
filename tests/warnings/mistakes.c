// RUN: lrcc -fsyntax-only -O2 -Wall -Wextra %s 2>&1 | grep -v "^ " | FileCheck --implicit-check-not=warning: %s
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum fruit { APPLE }; enum color { RED };
struct point { int x, y; };
struct line { struct point from, to; };
struct point lone = {1}; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wmissing-field-initializers]
struct line flat = {1, 2, {3, 4}}; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wmissing-braces]
struct line zero = {0}, named = {.from = {1}}, whole = {{1, 2}, {3, 4}};
int static late; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wold-style-declaration]
const int fixed(void); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wignored-qualifiers]

int compare(enum fruit fruit, unsigned u, unsigned char byte) {
    late = fruit == RED; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wenum-compare]
    fruit = RED; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wenum-conversion]
    late = u < 0; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wtype-limits]
    late = byte == 256; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wtype-limits]
    return fruit == APPLE || (int)fruit == RED || u > 0 || byte == 255;
}

int sizes(int list[4], char *text) {
    late = sizeof list; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wsizeof-array-argument]
    late = sizeof text / sizeof *text; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wsizeof-pointer-div]
    return list[*text]; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wchar-subscripts]
}

void library(char *text, struct point *point) {
    char small[4];
    strlen(text); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wunused-value]
    strcpy(small, "four"); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wstringop-overflow]
    memset(small + 1, 0, 4); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wstringop-overflow]
    memcpy(text, small, 5); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wstringop-overread]
    sprintf(small, "%s%d", "ab", -1); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wformat-overflow]
    memset(point, 0, sizeof point); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wsizeof-pointer-memaccess]
    memset(text, 4, 0); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wmemset-transposed-args]
    memcpy(NULL, text, 1); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wnonnull]
    free(small); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wfree-nonheap-object]
    strcpy(small, "two"), sprintf(small, "%.2s%d", "abc", 1), memset(point, 0, sizeof *point);
    void *link = point;
    memcpy(&link, link, sizeof link);
    if (sizeof small > 8)
        memset(small, 0, 8);
}

void layout(int n) {
    if (n) // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wmisleading-indentation]
        puts("a");
        puts("b");
    if (n)
        puts("a");
    else // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wmisleading-indentation]
        puts("b");
        puts("c");
    while (n--) puts("a"); puts("b"); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wmisleading-indentation]
    if (n)
        puts("a");
#ifdef NEVER
    if (n > 1)
#endif
        puts("b");
}
