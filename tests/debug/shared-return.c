// A bare return has a place for a breakpoint, even where it only jumps to shared cleanups.
// RUN: lrcc -g %s -o %t
// RUN: %{gdb} -ex 'break %s:%(line+10)' -ex run %t 2>&1 | FileCheck %s
#define GUARDED(name) int name __attribute__((cleanup(release))) = 0
int reached;

static void release(int *variable) { (void)variable; }

static void leave(int early) {
    GUARDED(a); GUARDED(b); GUARDED(c); GUARDED(d); GUARDED(e);
    GUARDED(f); GUARDED(g); GUARDED(h); GUARDED(i);
    if (early)
        return; // CHECK: leave (early=1) at {{.*}}shared-return.c:[[@LINE]]
    reached = 1;
}

int main(void) { leave(1); }
