int squares(int a, int b) { return (a - b) * (a + b); }

int below(char c, unsigned u, double d) { return c + u < d; }

int distance(int a, int b) {
    int d = a - b;
    if (d < 0)
        d = -d;
    return d;
}
