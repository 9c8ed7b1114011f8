// The views show the chosen machine's types, instructions and registers.
// RUN: aarch64-linux-gnu-lrcc --emit=intervals -O2 %s | FileCheck %s
// RUN: aarch64-linux-gnu-lrcc --emit=ir %s | FileCheck --check-prefix=IR %s
// RUN: aarch64-linux-gnu-lrcc --explore --format=json %s -o - | FileCheck --check-prefix=PAGE %s
void stop(void);

double scale(double x, char count) {
    stop();
    return x * count;
}

// CHECK:     bl stop
// CHECK:     fmul %v{{[0-9]+}}, %v
// CHECK:     %v{{[0-9]+}} count x19
// IR: extend.u8
// PAGE: "machine":"AArch64"
// PAGE: bl\tstop
