/* How gcov's files differ between releases of gcc. Each fact here was read off the files and the
 * assembler text that those releases write.
 */
#include "instrument/profile/private.h"

#include <ctype.h>

/* From the top: a letter for the tens of the major number, its units, the minor number, and a mark
 * for the kind of release.
 */
int gcov_release(GcovVersion version) {
    int tens = (int)(version >> 24) - 'A';
    int units = (int)(version >> 16 & 0xff);
    int mark = (int)(version & 0xff);
    if (tens < 0 || tens > 9 || !isdigit(units) || !isdigit((int)(version >> 8 & 0xff)) ||
        (mark != '*' && !isalpha(mark)))
        return 0;
    return 10 * tens + units - '0';
}

/* The library accepts only its own version, to the last character, which distributions vary. It
 * keeps that in one object, before a pointer that starts as null.
 */
GcovVersion gcov_version_of_library(const Buffer *archive) {
    static const char padding_and_pointer[12];
    size_t size = sizeof(GcovVersion) + sizeof padding_and_pointer;
    for (size_t at = 0; at + size <= archive->length; at += 2) {
        const char *object = archive->bytes + at;
        if (gcov_release(gcov_get_word(object)) &&
            !memcmp(object + sizeof(GcovVersion), padding_and_pointer, sizeof padding_and_pointer))
            return gcov_get_word(object);
    }
    return 0;
}

GcovFormat gcov_format(GcovVersion version) {
    static const uint8_t counter_kinds[NEWEST_GCOV + 1] = {
        [OLDEST_GCOV] = 9, 8, 8, 8, 8, 9, 10, 10};
    int release = gcov_release(version);
    return (GcovFormat){.length_unit = release >= 12 ? 1 : sizeof(uint32_t),
                        .has_checksum = release >= 12,
                        .counter_kinds = counter_kinds[release]};
}

uint32_t gcov_get_word(const char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

void gcov_set_word(char *bytes, uint32_t word) {
    memcpy(bytes, &word, sizeof word);
}
