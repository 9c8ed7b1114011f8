// RUN: lrcc --emit=tokens %s 2>%t | cut -f3 | FileCheck %s
// RUN: FileCheck --check-prefix=SAID --implicit-check-not=warning: %s < %t
// RUN: not lrcc --emit=tokens -DREFUSED %s 2>&1 | FileCheck --check-prefix=REFUSED %s
#define A 1
#pragma push_macro("A")
#pragma push_macro("B")
#undef A
#define A 2
#define B 3
A // CHECK: 2
_Pragma("pop_macro(\"A\")") A // CHECK-NEXT: 1
#pragma pop_macro("B")
B // CHECK-NEXT: B

#pragma STDC FP_CONTRACT ON
#pragma GCC diagnostic ignored "-Wall"
#pragma
#ident "kept by nobody"

#define TEXT "two"
// SAID: :[[@LINE+1]]:17: note: #pragma message: one two
#pragma message "one " TEXT
// SAID: :[[@LINE+1]]:9: warning: malformed '#pragma pack(3)' is ignored
#pragma pack(3)
// SAID: :[[@LINE+1]]:2: warning: #warning look out
#warning look   out

#ifdef REFUSED
// REFUSED: :[[@LINE+1]]:9: error: '#pragma redefine_extname f g' is not supported
#pragma redefine_extname f g
// REFUSED: :[[@LINE+1]]:9: error: '#pragma scalar_storage_order big-endian' is not supported
#pragma scalar_storage_order big-endian
#endif
