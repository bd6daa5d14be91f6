// What the benchmark programs print: tables, which are also saved as TSV, and fatal errors.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct table {
    FILE *tsv;
    const char *header;
    int label_width;
    bool shown; // clear it to send further rows to the file alone
} table;

// Starts NAME.tsv. The header, which must outlive the table, and the rows are cells with tabs between them.
table table_open(const char *name, int label_width, const char *header);
__attribute__((format(printf, 2, 3))) void table_row(const table *t, const char *format, ...);
void table_close(table *t);

__attribute__((format(printf, 1, 2), noreturn)) void fail(const char *format, ...);
// Fails with primgen's message unless the status is 0.
void check_prim(int status);

const char *program_folder(void);
// CUDA_HOME, or else the toolkit that this program was built with.
const char *toolkit_folder(void);
// Whether the name contains one of the filter's comma-separated texts, or is one that follows "=". A "?" matches any
// character, such as a comma. An empty filter selects everything.
bool selected(const char *name, const char *filter);

#ifdef __cplusplus
}
#endif

#endif
