/* Linked into every program and shared library. x64/start.s explains it. */
__attribute__((visibility("hidden"))) void *const __dso_handle = (void *)&__dso_handle;

__attribute__((weak)) void __cxa_finalize(void *module);

__attribute__((destructor)) static void finalize(void) {
    if (__cxa_finalize)
        __cxa_finalize(__dso_handle);
}
