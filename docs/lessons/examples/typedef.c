typedef int T;
void f(void) { T * x; }
void g(int T, int x) { T * x; }
