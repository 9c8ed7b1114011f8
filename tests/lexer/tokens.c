// The longest match wins, and every token knows where it is.
// RUN: lrcc --emit=tokens %s | cut -f2- | tr -s ' \t\n' ' ' | FileCheck %s
// RUN: lrcc --emit=tokens %s | FileCheck --check-prefix=PLACE %s

a+++b
// CHECK: identifier a punctuator ++ punctuator + identifier b
// PLACE: tokens.c:[[@LINE-2]]:1 identifier a
// PLACE-NEXT: tokens.c:[[@LINE-3]]:2 punctuator ++
// PLACE-NEXT: tokens.c:[[@LINE-4]]:4 punctuator +

0xE+1 1.2.3 .5e-3f 1..2
// CHECK-SAME: number 0xE+1 number 1.2.3 number .5e-3f number 1..2

x..y....
// CHECK-SAME: identifier x punctuator . punctuator . identifier y punctuator ... punctuator .

<::><%%>>>=<<=
// CHECK-SAME: punctuator <: punctuator :> punctuator <% punctuator %> punctuator >>= punctuator <<=

L'\'' u8"\\" "/* no */" Lx"a" '"'
// CHECK-SAME: character L'\'' string u8"\\" string "/* no */" identifier Lx string "a" character '"'

p/*/ * */q/**//r
// CHECK-SAME: identifier p identifier q punctuator / identifier r

$a a$ caf\u00e9 café \U0001F600
// CHECK-SAME: identifier $a identifier a$ identifier café identifier café identifier 😀

spl\
iced after
// CHECK-SAME: identifier spliced identifier after
// PLACE: tokens.c:[[@LINE-3]]:1 identifier spliced
// PLACE-NEXT: tokens.c:[[@LINE-3]]:6 identifier after
