// One instruction covers several operations where the machine has one for that.
// RUN: lrcc --target=aarch64-linux-gnu -O2 --verify-each -S %s -o - | FileCheck %s

// CHECK-LABEL: element:
// CHECK: ldrsh w0, [x0, w1, sxtw #1]
int element(short *array, int index) { return array[index]; }

// CHECK-LABEL: multiply_add:
// CHECK: smaddl x0, w0, w1, x2
long multiply_add(int a, int b, long c) { return (long)a * b + c; }

// CHECK-LABEL: field:
// CHECK: ubfx w0, w0, #5, #3
unsigned field(unsigned word) { return word >> 5 & 7; }

// CHECK-LABEL: mask:
// CHECK: and x0, x0, #0xff00ff00ff00ff
long mask(long word) { return word & 0x00ff00ff00ff00ff; }

// CHECK-LABEL: shifted:
// CHECK: eor x0, x0, x1, lsr #7
unsigned long shifted(unsigned long a, unsigned long b) { return a ^ b >> 7; }

// CHECK-LABEL: larger:
// CHECK: csel
long larger(long a, long b) { return a > b ? a : b; }

// CHECK-LABEL: on_bit:
// CHECK: tb{{n?}}z w0, #4,
void act(void);
void on_bit(int flags) {
    if (flags & 16)
        act();
}

// CHECK-LABEL: copy:
// CHECK: ldp q
// CHECK-NEXT: stp q
struct Four { long words[4]; };
void copy(struct Four *to, const struct Four *from) { *to = *from; }

// CHECK-LABEL: add_all:
// CHECK: add v{{[0-9]+}}.4s
void add_all(int *restrict sums, const int *terms, int count) {
    for (int i = 0; i < count; i++)
        sums[i] += terms[i];
}

_Static_assert((char)-1 > 0 && __LDBL_MANT_DIG__ == 113, "as AAPCS64 has them");
_Static_assert(_Alignof(struct { char c; int : 0; } __attribute__((packed))) == 4, "likewise");
