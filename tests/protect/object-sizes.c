// What __builtin_object_size and its dynamic form find.
// RUN: lrcc -O2 -fPIC --verify-each %s -o %t && %t
// RUN: lrcc -O1 -fstrict-flex-arrays=3 -DSTRICT --verify-each %s -o %t && %t
// RUN: echo '#include <string.h>' | lrcc -O2 -D_FORTIFY_SOURCE=3 -Werror -E -dM - | FileCheck %s
// CHECK-DAG: #define _FORTIFY_SOURCE 3
// CHECK-DAG: #define __USE_FORTIFY_LEVEL 3
#include "../execute/Inputs/expect.h"

typedef unsigned long Size;
#define UNKNOWN ((Size)-1)
void *malloc(Size), *calloc(Size, Size);
int _setjmp(void *);

static Size whole(const void *p) { return __builtin_object_size(p, 0); }
static Size member(const void *p) { return __builtin_object_size(p, 1); }
static Size least(const void *p) { return __builtin_object_size(p, 2); }
static Size dynamic(const void *p) { return __builtin_dynamic_object_size(p, 0); }
static Size dynamic_member(const void *p) { return __builtin_dynamic_object_size(p, 1); }
static inline __attribute__((always_inline)) Size forced(const void *p) { return __builtin_object_size(p, 0); }

struct Name { char first[8], last[8]; };
struct Person { struct Name name; int age; char notes[4]; };
char exported[8], rows[4][6];
extern char *tzname[2];
_Thread_local char local[12];
struct Person person, *volatile somebody = &person;

NOINLINE __attribute__((alloc_size(2, 3))) void *table(int tag, Size count, Size size) {
    return malloc(tag + count * size);
}

NOINLINE __attribute__((access(write_only, 1, 2))) Size promised(int *items, int count) {
    return dynamic(items + 1);
}

static void objects(int yes) {
    EXPECT(whole(exported + 1) == 7 && whole(tzname) == 16 && whole(local) == 12);
    EXPECT(whole(table(0, 3, 5)) == 15 && whole(calloc(3, 4)) == 12 && whole(somebody) == UNKNOWN);
    char *either = yes ? exported : local;
    EXPECT(whole(either) == 12 && least(either) == 8 && dynamic(either) == 8);
    EXPECT(whole(table(0, yes, 5)) == UNKNOWN && least(somebody) == 0);
    for (char *p = exported; p < exported + yes; p++)
        EXPECT(whole(p) == 8 && least(p) <= 8);
}

static void members(int one) {
    char *first = person.name.first;
    EXPECT(member(first + 2) == 6 && whole(first + 2) == 22);
    EXPECT(member(somebody->name.last) == 8);
    EXPECT(member(person.name.last - 8) == 24);
    EXPECT(dynamic_member(&person.name.first[one]) == 7);
#ifdef STRICT
    EXPECT(member(somebody->notes) == 4);
#else
    EXPECT(member(somebody->notes) == UNKNOWN);
#endif
}

static void tables(int one, char (*some)[6]) {
    EXPECT(member(rows[1]) == 18 && member(&rows[1][0]) == 6 && member(&some[0][0]) == UNKNOWN);
    EXPECT(dynamic_member(rows[one]) == 18 && dynamic_member(&rows[1][one]) == 5);
    struct { int count; struct Name names[2]; } *list = (void *)somebody;
    EXPECT(member(list->names[0].last) == 8);
}

/* A pointer may find its way from one member to another. */
static void neighbours(void) {
    struct Person *owner = (struct Person *)(person.name.last - 8);
    EXPECT(member(owner->notes) == 4 && dynamic_member(owner->notes) == 4);
    EXPECT(member((char *)((Size)person.name.first + 8)) >= 8);
}

static void short_objects(int five) {
    struct Name *small = malloc(4), *varied = malloc(five);
    EXPECT(member(small->first) == 4 && dynamic_member(varied->first) == 5);
    EXPECT(dynamic_member((char *)varied + five - 1) == 1);
    EXPECT(dynamic_member(person.name.first + five - 1) == 4);
}

static void at_run_time(int five) {
    char array[five];
    _Alignas(64) char aligned[five];
    EXPECT(dynamic(array) == 5 && dynamic(aligned) == 5 && dynamic(table(0, five, 3)) == 15);
    EXPECT(dynamic(array + five + 1) == 0 && promised((int[5]){0}, five) == 16);
    Size left = five;
    for (char *p = malloc(five); left; p++)
        EXPECT(dynamic(p) == left--);
}

/* A function that is not optimized is protected all the same. */
__attribute__((optimize("O0"))) static void beside_setjmp(void) {
    static long buffer[64];
    char *heap = malloc(9), *null = 0;
    if (!_setjmp(buffer))
        EXPECT(forced(exported) == 8 && forced(heap + 1) == 8 && !__builtin_constant_p(*null));
}

int main(void) {
    objects(OPAQUE(int, 1));
    members(OPAQUE(int, 1));
    tables(OPAQUE(int, 1), (void *)somebody);
    neighbours();
    short_objects(OPAQUE(int, 5));
    at_run_time(OPAQUE(int, 5));
    beside_setjmp();
}
