#include "greet.h"

#include <math.h>
#include <pthread.h>

static void *work(void *name) {
    return greet(name) == 1 ? name : 0;
}

int main(int argc, char **argv) {
    (void)argv;
    pthread_t thread;
    void *result;
    pthread_create(&thread, 0, work, "world");
    pthread_join(thread, &result);
    return !result || cbrt(argc) != 1;
}
