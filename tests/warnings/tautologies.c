// Tests that have only one answer, and effects in no defined order.
// RUN: lrcc -fsyntax-only -Wall -Wextra %s 2> %t && %{python} %S/Inputs/expect.py %s < %t
// RUN: lrcc -c -o %t.o -O2 -D_FORTIFY_SOURCE=2 -Wall -Wextra %s 2> %t && %{python} %S/Inputs/expect.py %s < %t
#include <assert.h>
#include <stddef.h>
struct record { char name[8]; int count, *next; };
int ready(void), call(int, int);
__attribute__((weak)) int optional(void);
#define IS_SET(pointer) ((pointer) != NULL)
#define SAME(a, b) ((a) == (b))
#define FIRST count
char left[4], right[4];

int addresses(struct record *record) {
    int n = 0;
    if (ready) n++; // warns: address
    if (!record->name) n++; // warns: address
    if (left != NULL) n++; // warns: address
    if (n && &record->count == NULL) n++; // warns: address
    if (left == right) n++; // warns: array-compare
    assert(left != NULL);
    return n + !optional + IS_SET(left) + !record->next + (record->name == left);
}
int comparisons(struct record *record, int n, double real, _Bool flag) {
    n += record->count == record->count; // warns: tautological-compare
    n += n < n; // warns: tautological-compare
    n += (n & 4) == 3; // warns: tautological-compare
    n += (n | 4) != 3; // warns: tautological-compare
    n += flag == 2; // warns: bool-compare
    n += (n < 3) >= 0; // warns: bool-compare
    return (real != real) + SAME(n, n) + (record->count == record->FIRST) + ((n & 6) == 2) +
           (flag == 1) + (ready() == ready());
}
void order(int *list, int i, struct record *record) {
    i = i++; // warns: sequence-point
    list[i] = i++; // warns: sequence-point
    list[i++] = i; // warns: sequence-point
    call(i++, i++); // warns: sequence-point
    i += i++; // warns: sequence-point
    *list = record->count++ * record->count; // warns: sequence-point
    i = (i = 1) + 1; // warns: sequence-point
    *list++ = *list; // warns: sequence-point
    i = call(i++, 0);
    i = (i++, i);
    *list = i++ && i;
    *list = i++ ? i : -i;
    list[0] = list[1] = i++;
    *record->next++ = record->count++;
    *list = sizeof i + i++;
}
int first_element(int *list) { return &list[0] == NULL; }
