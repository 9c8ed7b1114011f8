// RUN: lrcc -fsyntax-only -Wall -Wformat-security %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=warning: %s
#include <inttypes.h>
#include <stdio.h>
void say(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));

void right(char *text, size_t size, float real, short small, uint64_t wide, long double longer) {
    static const char fixed[] = "text";
    printf("%-*.*s %zu %5.2f %hd %c %% %m %p %" PRIx64 " %Lg\n", 1, 2, text, size, real, small, 'c',
           text, wide, longer);
    printf("%2$s %1$d", 1, text);
    printf(fixed);
    scanf("%9s %*d %zu %f %hd %[^]%d] %ms", text, &size, &real, &small, text, &text);
}

void wrong(char *text, size_t size, double real, int number) {
    printf("%d", size); // CHECK: :[[@LINE]]:18: warning: '%d' expects 'int', but argument 2 has type 'unsigned long'; did you mean '%lu'? [-Wformat]
    printf("%s", number); // CHECK: warning: '%s' expects 'char *', but argument 2 has type 'int'
    printf("%lld", 1L); // CHECK: warning: '%lld' expects 'long long', but argument 2 has type 'long'
    say(1, "%f", number); // CHECK: warning: '%f' expects 'double', but argument 3 has type 'int'
    scanf("%d", number); // CHECK: warning: '%d' expects 'int *', but argument 2 has type 'int'
    scanf("%f", &real); // CHECK: warning: '%f' expects 'float *', but argument 2 has type 'double *'
    printf("%d %u", 1); // CHECK: warning: '%u' has no argument to match it
    printf("%d", 1, 2); // CHECK: warning: the format does not use argument 3 [-Wformat-extra-args]
    printf("%y"); // CHECK: warning: '%y' is not a valid conversion
    printf("100%"); // CHECK: warning: '%' is not a valid conversion
    printf(text); // CHECK: warning: the format is not a string literal
}
