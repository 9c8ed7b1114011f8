// A volatile bit-field is read and written at its type's width, unless that would touch another
// member.
// RUN: lrcc --target=aarch64-linux-gnu -O2 -S %s -o - | FileCheck %s
struct Register { unsigned low : 8, middle : 8; int high : 16; };

// CHECK-LABEL: get:
// CHECK: ldr [[WORD:w[0-9]+]], [x0]
// CHECK-NEXT: ubfx w0, [[WORD]], #8, #8
unsigned get(volatile struct Register *device) { return device->middle; }

// CHECK-LABEL: get_signed:
// CHECK: ldr [[WORD:w[0-9]+]], [x0]
// CHECK-NEXT: asr w0, [[WORD]], #16
int get_signed(volatile struct Register *device) { return device->high; }

// CHECK-LABEL: set:
// CHECK: ldr w{{[0-9]+}}, [x0]
// CHECK: str w{{[0-9]+}}, [x0]
void set(volatile struct Register *device, unsigned value) { device->middle = value; }

// CHECK-LABEL: plain:
// CHECK: strb w1, [x0, #1]
void plain(struct Register *copy, unsigned value) { copy->middle = value; }

struct Crowded { char before; unsigned second : 8, : 0, third : 8; char after; };

// CHECK-LABEL: crowded:
// CHECK: strb w1, [x0, #1]
// CHECK: strb w1, [x0, #4]
void crowded(volatile struct Crowded *both, unsigned value) {
    both->second = value;
    both->third = value;
}
