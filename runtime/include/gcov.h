/* For a program built with --coverage or -fprofile-generate. The system's libgcov has the
 * functions.
 */
#ifndef _LRCC_GCOV_H
#define _LRCC_GCOV_H

#ifdef __cplusplus
extern "C" {
#endif

/* Adds the counts so far to the .gcda files. Nothing more is written until after a reset. */
void __gcov_dump(void);

/* Sets every counter to 0. */
void __gcov_reset(void);

#ifdef __cplusplus
}
#endif

#endif
