/* With one thread, a lock has nothing to keep apart. */
#ifndef LRCC_WASI_PTHREAD_H
#define LRCC_WASI_PTHREAD_H

typedef char pthread_mutex_t;

#define pthread_mutex_init(mutex, attributes) ((void)(mutex))
#define pthread_mutex_lock(mutex) ((void)(mutex))
#define pthread_mutex_unlock(mutex) ((void)(mutex))

#endif
