// Options that forbid a kind of jump or call.
// RUN: lrcc -O2 -S %s -o - | FileCheck --check-prefix=PLAIN %s
// RUN: lrcc -O2 -S -fno-jump-tables %s -o - | not grep 'jmp.*\*%%'
// RUN: lrcc -O2 -S -fno-optimize-sibling-calls %s -o - | FileCheck --check-prefix=CALLS %s
// RUN: lrcc -O2 -S -fno-plt -fstack-protector-strong %s -o - | FileCheck --check-prefix=TABLE %s
// RUN: %{python} %{tools}/compare_objects.py --cc 'lrcc -O2 -fno-plt -fstack-protector-all -fPIC' %s
// RUN: lrcc -O2 -fno-plt -fno-jump-tables -fstack-protector-all %s -o %t && %t | FileCheck %s
// RUN: readelf -r %t | not grep JUMP_SLOT
int puts(const char *), putchar(int) __attribute__((noplt));

// PLAIN: jmp puts@PLT
// CALLS: call puts@PLT
// TABLE: jmp *puts@GOTPCREL(%rip)
__attribute__((noinline)) int say(const char *text) {
    return puts(text);
}

// PLAIN: jmp *%
// PLAIN: *putchar@GOTPCREL(%rip)
__attribute__((noinline)) void choose(int which) {
    switch (which) {
    case 0: say("zero"); break;
    case 1: say("one"); break;
    case 2: say("two"); break;
    case 3: say("three"); break;
    case 4: say("four"); break;
    case 5: putchar('5'); break;
    }
}

// TABLE-LABEL: main:
// TABLE: call say@PLT
// TABLE: call *__stack_chk_fail@GOTPCREL(%rip)
int main(void) {
    char text[] = "start";
    say(text); // CHECK: start
    choose(3); // CHECK: three
}
