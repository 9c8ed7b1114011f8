// RUN: lrcc -fsyntax-only -Wvla -Walloca -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition -Wcast-qual -Wcast-align=strict -Wwrite-strings -Wundef -Wnested-externs -Wredundant-decls -Wfloat-equal -Wswitch-default -Wformat=2 -Wdate-time -Wdouble-promotion -Wbad-function-cast %s 2>&1 | grep -v "^ " | FileCheck --implicit-check-not=warning: %s
// RUN: lrcc -fsyntax-only -Wcast-align -Wno-pointer-to-int-cast -Wno-int-to-pointer-cast -Werror %s
// RUN: not lrcc -fsyntax-only -Werror=missing-declarations %s 2>&1 | grep "error: no declaration comes before the definition of 'unannounced'"
// RUN: not lrcc -fsyntax-only -Werror=write-strings %s 2>&1 | grep "error: initialization discards 'const' from a string literal"
#include <alloca.h>
#include <stddef.h>
#include <stdio.h>
#if UNKNOWN // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wundef]
#elif defined OTHER && OTHER
#endif
int unspecified(); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wstrict-prototypes]
int announced(int);
int announced(n) int n; { return n; } // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wold-style-definition]
void unannounced(void) {} // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wmissing-prototypes]
extern int twice;
extern int twice; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wredundant-decls]
int twice;
char *text = "text"; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wdiscarded-qualifiers]
const char *built = __DATE__; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wdate-time]
struct pair { char first; long second; };
#define SECOND(p) ((long *)((p) + offsetof(struct pair, second)))

static void casts(const char *fixed, char **list, void *any, int n) {
    any = (char *)fixed; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wcast-qual]
    any = (const char **)list; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wcast-qual]
    any = SECOND(text); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wcast-align]
    n = (int)any; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wpointer-to-int-cast]
    any = (void *)n; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wint-to-pointer-cast]
    n = (double)announced(1); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wbad-function-cast]
    fixed = (const char *)(const char *const *)list, any = (long *)any, any = (void *)1;
}

static void declarations(int n, float f) {
    extern int inner; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wnested-externs]
    int list[n]; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wvla]
    int fixed[sizeof(int)];
    n = f == 1.0f; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wfloat-equal]
    f = f * 2.5; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wdouble-promotion]
}

static void statements(int n) {
    text = alloca(4); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Walloca]
    switch (n) { case 1: break; } // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wswitch-default]
    printf(text, n); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wformat-nonliteral]
}
int main(void) { return 0; }
