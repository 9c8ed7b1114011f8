// Values outlive a call that the dynamic linker binds lazily, in a library made without -fPIC.
// RUN: lrcc -O2 -shared -Wl,-z,lazy %s -o %t.so && lrcc -DMAIN %s %t.so -o %t && %t
long sum(volatile long *v);

#ifdef MAIN
int main(void) { return sum((long[]){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0}) != 78; }
#else
__attribute__((noinline)) long triple(long x) { return 3 * x; }

long sum(volatile long *v) {
    long a = v[0], b = v[1], c = v[2], d = v[3], e = v[4], f = v[5];
    long g = v[6], h = v[7], i = v[8], j = v[9], k = v[10], l = v[11];
    v[12] = triple(v[12]);
    return a + b + c + d + e + f + g + h + i + j + k + l;
}
#endif
