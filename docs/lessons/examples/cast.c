typedef char T;
int f(void) { return (T) - 1; }
int g(int T) { return (T) - 1; }
