// A debugger knows the names that typeof, casts and sizeof use.
// RUN: for level in -O0 -O2; do \
// RUN:   lrcc -g $level %s -o %t && llvm-dwarfdump --verify %t && \
// RUN:   %{gdb} -ex 'whatis of_type' -ex 'whatis of_variable' -ex 'whatis of_member' -ex 'whatis of_call' \
// RUN:     -ex 'whatis atomic' -ex 'print *(pair_t *)numbers' -ex 'print sizeof(measured_t)' \
// RUN:     -ex 'print sizeof(struct Tagged)' -ex 'whatis unused_t' -ex 'print 0' %t 2>&1 | FileCheck %s || exit 1; \
// RUN: done
typedef struct { int x; } P;
typedef unsigned count_t;
struct Holder { count_t counts[2]; } holder;
P make(void);

__typeof__(P) *of_type; // CHECK: type = P *
__typeof__(*of_type) of_variable; // CHECK-NEXT: type = P{{$}}
__typeof__(holder.counts[0]) of_member; // CHECK-NEXT: type = count_t
__typeof__(make()) of_call; // CHECK-NEXT: type = P{{$}}
_Atomic(count_t) atomic; // CHECK-NEXT: type = _Atomic count_t

typedef struct { int first, second; } pair_t; // CHECK-NEXT: $1 = {first = 3, second = 4}
typedef char measured_t[7]; // CHECK-NEXT: $2 = 7
struct Tagged { long a, b; }; // CHECK-NEXT: $3 = 16
typedef int unused_t; // CHECK-NEXT: No symbol "unused_t"

int numbers[] = {3, 4};
int main(void) {
    return (pair_t *)numbers == 0 || sizeof(measured_t) == sizeof(struct Tagged);
}
