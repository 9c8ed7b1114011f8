// Accesses carry their constant offsets, and what C's type rules say of them.
// RUN: lrcc --emit=ir %s | FileCheck %s

struct Node {
    struct Node *next;
    int key;
    short counts[4];
    union { float real; int words[1]; } either;
    volatile long device;
    unsigned low : 3;
    int middle : 7;
    char neighbour;
};

// CHECK-LABEL: function @accesses
void accesses(struct Node *node, long i) {
    // CHECK:      [[NEXT:t[0-9]+]] = load.i64 [node] !pointer.0
    // CHECK-NEXT: store.i32 [[[NEXT]] + 48], 1 !int.8
    node->next[1].key = 1;
    // CHECK-NEXT: [[BYTES:t[0-9]+]] = i << 1
    // CHECK-NEXT: [[BASE:t[0-9]+]] = node + [[BYTES]]
    // CHECK-NEXT: store.s16 [[[BASE]] + 12], 2 !short{{$}}
    node->counts[i] = 2;
    // CHECK-NEXT: store.i32 [node + 20], 3{{$}}
    node->either.words[0] = 3;
    // CHECK-NEXT: load.i64 [node + 24] !volatile
    node->key, node->device;
    // A bit-field's store does not touch the member after it.
    // CHECK-NEXT: [[OLD:t[0-9]+]] = load.u16 [node + 32]
    // CHECK-NEXT: [[KEPT:t[0-9]+]] = [[OLD]] & -1017
    // CHECK-NEXT: [[NEW:t[0-9]+]] = [[KEPT]] | 40
    // CHECK-NEXT: store.u16 [node + 32], [[NEW]]
    node->middle = 5;
}

void use(void *);

// Objects in blocks side by side have lifetimes that do not overlap.
// CHECK-LABEL: function @lifetimes
// CHECK: slot outer size 4 align 4 lives 1 to 6
// CHECK: slot first size 100 align 16 array lives 2 to 3
// CHECK: slot second size 100 align 16 array lives 4 to 5
void lifetimes(void) {
    int outer;
    { char first[100]; use(first); }
    { char second[100]; use(second); }
    use(&outer);
}

int setjmp(void *);

// CHECK-LABEL: function @returns_twice(i32 t1) -> i32 calls_setjmp
// CHECK-NEXT: slot n size 4 align 4{{$}}
// CHECK:      call.i32 @setjmp(0L) !returns_twice
int returns_twice(int n) {
    setjmp(0);
    return n;
}

struct Pair { double real; int whole; } make(struct Pair), global;

// A result goes straight into an object only if the callee cannot see that.
// CHECK-LABEL: function @results
// CHECK:      call @make(@global as {size 16 align 8: f64 at 0, i32 at 8}) -> &local as
// CHECK-NEXT: call @make(&local as {{.*}}) -> &s1 as
// CHECK-NEXT: copy_memory @global, &s1, 16
void results(void) {
    struct Pair local = make(global);
    global = make(local);
}
