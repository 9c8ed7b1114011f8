/* Linked into every program and shared library.
 *
 * The C library's atexit records which module a function belongs to, as the value of that module's
 * __dso_handle. When the module is unloaded, __cxa_finalize runs the functions so recorded.
 */
__attribute__((visibility("hidden"))) void *const __dso_handle = (void *)&__dso_handle;

__attribute__((weak)) void run_exit_functions(void *module) __asm__("__cxa_finalize");

__attribute__((destructor)) static void finalize(void) {
    if (run_exit_functions)
        run_exit_functions(__dso_handle);
}
