void lock(void), unlock(void);

void f(int skip) {
    if (skip)
        goto end;
    lock();
    defer unlock();
end:;
}
