static int square(int n) { return n * n; }

int formula(int a, int b, int c) { return a + b * c; }

int main(void) { return square(6) + 2 * 3; }
