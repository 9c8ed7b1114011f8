// REQUIRES: x86_64
// RUN: lrcc -fsyntax-only -Wconversion %s 2>&1 | grep -v "^ " | FileCheck --implicit-check-not=warning: %s
#include <stdio.h>
#include <sys/select.h>
enum color { RED };
struct { unsigned mode : 3; } bits;
void take(short);
unsigned char byte; char letter; int i; unsigned u; long l; float f; double d; enum color color;

char warned(void) {
    byte = i; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
    byte += i; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
    byte |= 300; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
    i = l * 2; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
    take(i); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
    bits.mode = byte; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
    f = i; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
    d = f * i; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
    byte = i ? 1 : u; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
    letter = 200; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
    f = d; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wfloat-conversion]
    f = 0.1; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wfloat-conversion]
    f = 0xffffffff; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wfloat-conversion]
    i = 1.5; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wfloat-conversion]
    i *= d; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wfloat-conversion]
    letter |= byte; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wsign-conversion]
    u = EOF; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wsign-conversion]
    u = l ? i : u; // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wsign-conversion]
    return getchar(); // CHECK: :[[@LINE]]:{{.*}} warning: {{.*}} [-Wconversion]
}

void silent(fd_set *set) {
    byte = byte + 1, byte += byte, byte <<= i, byte = ~byte, byte++, bits.mode += 1;
    byte = i & 0xff, byte = u >> 24, byte = (i & 15) + '0', byte = (unsigned char)i, byte &= ~1;
    f = 1.5, f = byte, i = 2.0, d = i, l = u, byte = color, color = l, letter &= 1u;
    FD_SET(i, set);
}
