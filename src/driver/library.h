/* What the driver does differently under driver_compile. */
#ifndef LRCC_DRIVER_LIBRARY_H
#define LRCC_DRIVER_LIBRARY_H

#include "private.h"

/* The job that this thread is running, or NULL under the command line. */
DriverJob *library_job(void);

/* Where that job's files come from and its messages go. */
DiagHost library_host(void);

/* These report what a job cannot do, and then give false. */
bool library_check_arguments(char **arguments);
bool library_check_options(const Options *options);
bool library_may_run(const char *tool, const char *purpose);

#endif
