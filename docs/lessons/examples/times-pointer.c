int scale(int a, int *p) { return a**p; }
