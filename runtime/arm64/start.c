/* Linked into every program and shared library. x64/start.s explains it. */
__attribute__((visibility("hidden"))) void *const __dso_handle = (void *)&__dso_handle;

__attribute__((weak)) void run_exit_functions(void *module) __asm__("__cxa_finalize");

__attribute__((destructor)) static void finalize(void) {
    if (run_exit_functions)
        run_exit_functions(__dso_handle);
}
