/* Output is gathered in memory, so that a failed compile writes nothing. */
#include "base/base.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

void buffer_grow(Buffer *buffer, size_t extra) {
    buffer->capacity = MAX(buffer->length + extra + 256, 2 * buffer->capacity);
    buffer->bytes = memory_resize(buffer->bytes, buffer->capacity);
}

/* Assembler text is mostly numbers, for which printf is several times slower. */
void buffer_decimal(Buffer *buffer, int64_t value) {
    char digits[20];
    char *first = digits + sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        *--first = '-';
    buffer_append(buffer, first, digits + sizeof digits - first);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = buffer_reserve(buffer, 128);
    size_t room = buffer->capacity - buffer->length;
    size_t length = vsnprintf(end, room, format, arguments);
    if (length >= room)
        vsnprintf(buffer_reserve(buffer, length + 1), length + 1, format, again);
    buffer->length += length;
    va_end(again);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(Buffer *buffer) {
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->bytes;
}

bool buffer_flush(Buffer *buffer, int descriptor) {
    for (size_t done = 0; done < buffer->length;) {
        ssize_t written = write(descriptor, buffer->bytes + done, buffer->length - done);
        if (written >= 0)
            done += written;
        else if (errno != EINTR)
            return false;
    }
    buffer->length = 0;
    return true;
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
