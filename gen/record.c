#include "gen/record.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *record_extend(struct record *record, size_t size)
{
    if (!record->failed && record->size + size >= record->capacity) {
        const size_t capacity = record->capacity * 2 + size + 256;
        char *bytes = realloc(record->bytes, capacity);
        record->failed = !bytes;
        if (bytes) {
            record->bytes = bytes;
            record->capacity = capacity;
        }
    }
    if (record->failed)
        return NULL;
    record->size += size;
    record->bytes[record->size] = 0;
    return record->bytes + record->size - size;
}

void record_append(struct record *record, const void *bytes, size_t size)
{
    char *room = record_extend(record, size);
    if (room && size)
        memcpy(room, bytes, size);
}

void record_string(struct record *record, const char *string)
{
    record_append(record, string, strlen(string) + 1);
}

void record_format(struct record *record, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        record->failed = true;
        return;
    }
    record_string(record, text);
    free(text);
}

void record_pair(struct record *record, const char *key, const char *value)
{
    record_string(record, key);
    record_string(record, value);
}

bool record_read(struct record *record, int file)
{
    struct stat status;
    if (fstat(file, &status) || !S_ISREG(status.st_mode))
        return false;
    char *room = record_extend(record, (size_t)status.st_size);
    return room && read(file, room, (size_t)status.st_size) == status.st_size;
}

bool record_equal(const struct record *a, const struct record *b)
{
    return a->size == b->size && (!a->size || !memcmp(a->bytes, b->bytes, a->size));
}

void record_free(struct record *record)
{
    free(record->bytes);
    *record = (struct record){0};
}

struct reader reader_of(const struct record *record)
{
    return (struct reader){record->bytes, record->size ? record->bytes + record->size : record->bytes, false};
}

const char *reader_string(struct reader *reader)
{
    if (reader->at >= reader->end) {
        reader->failed = true;
        return "";
    }
    const char *string = reader->at;
    reader->at += strlen(string) + 1;
    return string;
}

int64_t reader_number(struct reader *reader, int64_t least, int64_t most)
{
    const int64_t number = strtoll(reader_string(reader), NULL, 10);
    reader->failed |= number < least || number > most;
    return reader->failed ? least : number;
}
