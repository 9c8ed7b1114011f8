// Uses what obj_sample defines, and prints what it finds.
#include <stdint.h>
#include <stdio.h>

extern const char *const pointer;
extern unsigned char sparse[4000], zeros[1 << 20];
extern char rax[], café[], __start_listed[], __stop_listed[];
extern const int distance;
extern const short lost;
extern __thread int tls_clear;
char overridden[] = "strong";
long tentative[3] = {1, 2, 3};
char *get_dollar(void), *get_string(void), *get_missing(void);
int tls_sum(void), choose(long index, int second, int third);
double three(void);

void on_early_start(void) { puts("early"); }
void on_late_start(void) { puts("late"); }
void on_end(void) { puts("end"); }

int main(void) {
    printf("strings: %s|%d|%s %s %s %s\n", pointer, (int)(pointer - get_string()), get_dollar(),
           rax, café, overridden);
    printf("data: %d %d %d %d %d\n", sparse[0], sparse[1], sparse[500], sparse[999], sparse[3999]);
    printf("zeros: %d %d\n", zeros[sizeof zeros - 1], (int)((uintptr_t)zeros % 4096));
    printf("listed: %s %s %d\n", __start_listed, __start_listed + 8,
           (int)(__stop_listed - __start_listed));
    tls_clear += 30;
    printf("weak: %d, tls: %d, constants: %g\n", get_missing() == NULL, tls_sum(), three());
    printf("labels: %d %d %d, %d %d\n", choose(0, 7, 8), choose(1, 7, 8), choose(3, 7, 8), distance,
           lost);
}
