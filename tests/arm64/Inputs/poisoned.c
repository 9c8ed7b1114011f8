/* AddressSanitizer reports just the accesses that leave their objects. It is slow to start under
 * emulation, so they are all in one program, which goes on after each report.
 */
#include <assert.h>
#include <stdlib.h>

static volatile int reports;
void __asan_on_error(void) { reports++; }
const char *__asan_default_options(void) { return "halt_on_error=0:symbolize=0"; }

#define EXPECT(count, type, bytes, offset)             \
    do {                                               \
        char *volatile hidden = bytes;                 \
        reports = 0;                                   \
        volatile type copy = *(type *)(hidden + offset); \
        assert(reports == count);                      \
    } while (0)

typedef struct { char bytes[11]; } Odd;
static char global[13];

static void check(char *bytes) {
    EXPECT(0, char, bytes, 12);
    EXPECT(0, short, bytes, 10);
    EXPECT(0, int, bytes, 8);
    EXPECT(0, long, bytes, 0);
    EXPECT(0, Odd, bytes, 2);
}

int main(void) {
    char local[13] = {0}, *heap = calloc(1, 13);
    check(global), check(local), check(heap);
    EXPECT(1, char, global, 13);
    EXPECT(1, short, local, 12);
    EXPECT(1, int, heap, 12);
    EXPECT(1, long, heap, 8);
    EXPECT(1, Odd, heap, 3);
    EXPECT(1, Odd, local, -1);
    free(heap);
    EXPECT(1, char, heap, 0);
}
