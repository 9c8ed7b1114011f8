// RUN: not lrcc -fsyntax-only %s 2>&1 | grep -v '^ ' | FileCheck --implicit-check-not=warning: --implicit-check-not=error: %s
#define OLD __attribute__((deprecated))
#define GONE __attribute__((unavailable))
#define CALL(function) function##_away()
struct OLD node { struct node *next; };
struct GONE lost { int a; };
struct parts { int old OLD, gone GONE, fine; } parts;
enum { STALE OLD, REMOVED GONE = 4, FRESH };
typedef int missing GONE;
int taken_away(void) GONE;
missing also_missing(void) GONE;
struct node *old_head OLD;

struct node *head;  // CHECK: :[[@LINE]]:8: warning: 'node' is deprecated
struct lost *found; // CHECK: :[[@LINE]]:8: error: 'lost' is unavailable
missing number;     // CHECK: :[[@LINE]]:1: error: 'missing' is unavailable
int use(void) {
    parts.old = 1;  // CHECK: :[[@LINE]]:11: warning: 'old' is deprecated
    parts.gone = 1; // CHECK: :[[@LINE]]:11: error: 'gone' is unavailable
    parts.fine = STALE;   // CHECK: :[[@LINE]]:18: warning: 'STALE' is deprecated
    parts.fine = REMOVED; // CHECK: :[[@LINE]]:18: error: 'REMOVED' is unavailable
    return CALL(taken) + FRESH; // CHECK: :[[@LINE]]:17: error: 'taken_away' is unavailable
}
