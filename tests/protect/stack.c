// A frame that was overrun ends the program before the function returns.
// RUN: lrcc -O0 -fstack-protector --verify-each %s -o %t && %t 16 && not --crash %t 200 2>&1 | FileCheck %s
// RUN: lrcc -O2 -fstack-protector-strong --verify-each %s -o %t && %t 16 && not --crash %t 200 2>&1 | FileCheck %s
// RUN: not --crash %t 200 variable 2>&1 | FileCheck %s
// RUN: lrcc -O2 -fstack-protector-all -fno-omit-frame-pointer %s -o %t && %t 16 && not --crash %t 200 2>&1 | FileCheck %s
// CHECK: stack smashing detected
//
// RUN: lrcc -O2 -S -fstack-protector-strong %s -o - | grep -c stack_chk_fail | FileCheck --check-prefix=SOME %s
// RUN: lrcc -O2 -S -fstack-protector-all %s -o - | grep -c stack_chk_fail | FileCheck --check-prefix=ALL %s
// RUN: lrcc -O2 -S -fstack-protector-all -fno-stack-protector %s -o - | not grep stack_chk_fail
// SOME: {{^}}3{{$}}
// ALL: {{^}}5{{$}}
// RUN: lrcc -E -dM -fstack-protector-strong %s | grep '__SSP_STRONG__ 3'
int atoi(const char *);

__attribute__((noinline)) void fill(char *bytes, int count) {
    while (count--)
        *bytes++ = 'x';
}

__attribute__((noinline)) int fixed(int count) {
    char bytes[16];
    fill(bytes, count);
    return bytes[15];
}

__attribute__((noinline)) int variable(int length, int count) {
    char bytes[length];
    fill(bytes, count);
    return bytes[15];
}

int plain(int x) {
    return x + 1;
}

__attribute__((no_stack_protector)) int exempt(void) {
    char bytes[16];
    fill(bytes, 16);
    return bytes[0];
}

int main(int count, char **arguments) {
    char room[512];
    fill(room, sizeof room);
    return (count > 2 ? variable(16, atoi(arguments[1])) : fixed(atoi(arguments[1]))) != room[0];
}
