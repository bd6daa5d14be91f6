// A growing run of bytes. Requests, answers and plans are records of strings, each ended by a zero byte.
#ifndef GEN_RECORD_H
#define GEN_RECORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct record {
    char *bytes; // always followed by a zero byte
    size_t size, capacity;
    bool failed; // memory ran out, so its user checks once, at the end
};

void record_append(struct record *record, const void *bytes, size_t size);
void record_string(struct record *record, const char *string);
__attribute__((format(printf, 2, 3))) void record_format(struct record *record, const char *format, ...);
void record_pair(struct record *record, const char *key, const char *value);
// Makes room for `size` more bytes, and returns them or NULL.
char *record_extend(struct record *record, size_t size);
// Appends all of an open file.
bool record_read(struct record *record, int file);
bool record_equal(const struct record *a, const struct record *b);
void record_free(struct record *record);

struct reader {
    const char *at, *end;
    bool failed; // it ran past the end, or a number was out of range
};

struct reader reader_of(const struct record *record);
const char *reader_string(struct reader *reader);
int64_t reader_number(struct reader *reader, int64_t least, int64_t most);

#endif
