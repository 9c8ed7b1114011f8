// A stale profile may not cause a function to be written out that can only be compiled inline.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: lrcc -O2 -fprofile-generate -DEARLIER %s -o stale_target && ./stale_target
// RUN: lrcc -O2 --verify-each -fprofile-use -Werror %s -o stale_target && ./stale_target
int other(int n) { return n + 1; }

#ifdef EARLIER
static inline int step(int n) { return n + 1; }
int (*volatile pointer)(int) = step;
#else
static inline int step(int n) {
    __asm__("" : : "i"(n));
    return n + 1;
}
int (*volatile pointer)(int) = other;
#endif

int main(void) {
    int n = step(0);
    for (int i = 0; i < 5000; i++)
        n = pointer(n);
    return n != 5001;
}
