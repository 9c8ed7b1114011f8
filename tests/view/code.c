// Three-address code, SSA, flow graphs and intervals.
// RUN: lrcc --emit=ir --function=sum %s | FileCheck --check-prefix=IR %s
// RUN: lrcc --emit=ssa --function=larger %s | FileCheck --check-prefix=SSA %s
// RUN: lrcc --emit=opt --function=seven %s | FileCheck --check-prefix=OPT %s
// RUN: lrcc --emit=opt -O0 --function=seven %s | FileCheck --check-prefix=PLAIN %s
// RUN: lrcc --emit=ir --format=dot --function=larger %s | FileCheck --check-prefix=DOT %s
// RUN: lrcc --emit=ir --format=json --function=larger %s | FileCheck --check-prefix=JSON %s
// RUN: x86_64-linux-gnu-lrcc --emit=intervals --function=sum %s | FileCheck --check-prefix=FITS %s
// RUN: x86_64-linux-gnu-lrcc --emit=intervals --function=crowded %s | FileCheck --check-prefix=SPILLS %s
// RUN: x86_64-linux-gnu-lrcc --emit=intervals --function=crowded --format=json %s | FileCheck --check-prefix=SPILLS-JSON %s
int sum(void) {
    int a = 1, b = 2, c = 3;
    return a + b * c;
}
// IR:      t1 = b * c
// IR-NEXT: t2 = a + t1

// FITS: imull
// FITS: %v{{[0-9]+}} a %r{{[a-z0-9]+}} {{[0-9]+}} [1,{{[0-9]+}})
// FITS: 0 of {{[0-9]+}} spilled

int larger(int a, int b) {
    if (a < b)
        a = b;
    return a;
}
// SSA: t4 = phi.i32 [L1: t1, L2: t2]
// SSA-NEXT: return t4

// DOT:      f1_L1 [label="L1:\l a = t1\l b = t2\l t3 = a < b\l if t3 goto L2 else L3\l"];
// DOT-NEXT: f1_L1 -> f1_L2 [label=true];
// DOT-NEXT: f1_L1 -> f1_L3 [label=false];

// JSON: {"label":1,"id":{{[0-9]+}},"successors":[2,3],"instructions":[
// JSON: {"text":"t3 = a < b","id":{{[0-9]+}},"file":"{{.*}}code.c","line":23,"column":11}

int seven(void) { return sum(); }
// OPT: return 7
// PLAIN: call

int next(void);
int crowded(void) {
    int a = next(), b = next(), c = next(), d = next(), e = next(), f = next(), g = next();
    return next() + a + b + c + d + e + f + g;
}
// SPILLS: slot 0 {{.*}} spilled
// SPILLS: {{[1-9]}} of {{[0-9]+}} spilled
// SPILLS-JSON: "place":"slot 0","spilled":true
