typedef int T;
void f(void) { for (int T;;) if (1); T x; }
