/* WASI has no signals. This lets the driver compile, with the few other calls that wasi-libc lacks.
 * Only the command line makes them, never driver_compile: see ../unavailable.txt.
 */
#ifndef LRCC_WASI_SIGNAL_H
#define LRCC_WASI_SIGNAL_H

typedef int sigset_t;

enum { SIGPIPE, SIGTSTP, SIGXFSZ };
enum { SIG_IGN, SIG_BLOCK, SIG_SETMASK };
enum { RENAME_EXCHANGE };

int signal(int number, int action);
int sigfillset(sigset_t *set);
int sigdelset(sigset_t *set, int number);
int sigprocmask(int how, const sigset_t *set, sigset_t *old);

int dup(int descriptor);
char *get_current_dir_name(void);
int renameat2(int old_folder, const char *old, int new_folder, const char *new, unsigned flags);

#endif
