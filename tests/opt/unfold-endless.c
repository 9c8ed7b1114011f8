// A function that never returns can take in a copy of itself.
// RUN: lrcc -O2 --verify-each %s -o %t && %t
void exit(int status);
int left = 20;

void spin(void) {
    for (;;) {
        if (!--left)
            exit(0);
        spin();
        spin();
    }
}

void endless(void) {
    for (;;) {
        endless();
        endless();
    }
}

int main(void) { return spin(), 1; }
