// A type as the first operand of _Generic is matched as it is, with no conversion.
// RUN: lrcc -fsyntax-only %s
struct unknown;
_Static_assert(_Generic(const int, int: 0, const int: 1), "");
_Static_assert(_Generic(int[2], int *: 0, int[2]: 1), "");
_Static_assert(_Generic(void(int), void (*)(int): 0, void(int): 1), "");
_Static_assert(_Generic(struct unknown, void: 0, struct unknown: 1), "");
_Static_assert(_Generic((const int)0, int: 1, const int: 0), "");
