/* Reads a .gcda file. Nothing in it is trusted: a damaged one gives a warning, and is not used. */
#include "instrument/profile/private.h"

enum { WORD = sizeof(uint32_t), COUNTER_SIZE = 2 * WORD, FUNCTION_SIZE = 3 * WORD };

typedef struct Reader {
    const char *at, *end;
    bool has_failed;
} Reader;

static const char *take(Reader *reader, uint64_t size) {
    reader->has_failed |= size > (uint64_t)(reader->end - reader->at);
    if (reader->has_failed)
        return NULL;
    reader->at += size;
    return reader->at - size;
}

static uint32_t take_word(Reader *reader) {
    const char *bytes = take(reader, WORD);
    return bytes ? gcov_get_word(bytes) : 0;
}

uint64_t counts_get(const CounterList *list, uint32_t index) {
    if (!list->bytes)
        return 0;
    const char *counter = list->bytes + (size_t)index * COUNTER_SIZE;
    return gcov_get_word(counter) | (uint64_t)gcov_get_word(counter + WORD) << 32;
}

/* A negative length stands for so many zeros, which the file leaves out. */
static void read_records(Profile *profile, Reader *reader, GcovFormat format) {
    Counts *current = NULL;
    for (uint32_t tag; reader->at != reader->end && (tag = take_word(reader));) {
        int64_t length = (int32_t)take_word(reader) * (int64_t)format.length_unit;
        const char *contents = length > 0 ? take(reader, (uint64_t)length) : NULL;
        if (tag == GCOV_FUNCTION && contents && length == FUNCTION_SIZE) {
            current = ARENA_NEW(&profile->arena, Counts);
            current->checksum = gcov_get_word(contents + FUNCTION_SIZE - WORD);
            map_put(&profile->arena, &profile->counts, gcov_get_word(contents), current);
        } else if ((tag == GCOV_ARC_COUNTS || tag == GCOV_TARGET_COUNTS) && current) {
            *(tag == GCOV_ARC_COUNTS ? &current->arcs : &current->targets) =
                (CounterList){contents, (uint32_t)(llabs(length) / COUNTER_SIZE)};
        } else if (tag == GCOV_SUMMARY && contents && length >= 2 * (int64_t)WORD) {
            profile->largest_count = gcov_get_word(contents + WORD);
        }
    }
}

/* The file has only the low half of the largest count in the whole program. */
static void include_own_counts(Profile *profile) {
    for (uint32_t entry = 0; entry < profile->counts.capacity; entry++) {
        const Counts *counts = profile->counts.entries[entry].value;
        for (uint32_t i = 0; counts && counts->arcs.bytes && i < counts->arcs.count; i++)
            profile->largest_count = MAX(profile->largest_count, counts_get(&counts->arcs, i));
    }
}

static const char *find_fault(Profile *profile) {
    const Buffer *data = profile->options.data;
    if (!data->length)
        return "it is empty";
    Reader reader = {.at = data->bytes, .end = data->bytes + data->length};
    if (take_word(&reader) != GCOV_DATA_MAGIC)
        return "it is not a profile";
    GcovVersion version = take_word(&reader);
    if (gcov_release(version) < OLDEST_GCOV || gcov_release(version) > NEWEST_GCOV)
        return "its version is unknown";
    GcovFormat format = gcov_format(version);
    take(&reader, format.has_checksum ? 2 * WORD : WORD);
    read_records(profile, &reader, format);
    return reader.has_failed ? "it is cut short" : NULL;
}

void counts_read(Profile *profile) {
    const char *fault = find_fault(profile);
    profile->has_counts = !fault;
    if (fault)
        diag_report(profile->diag, NO_LOCATION, DIAG_PROFILE_DAMAGED, profile->options.data_path,
                    fault);
    else
        include_own_counts(profile);
}
