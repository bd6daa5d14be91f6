// What NVRTC and hiprtc have in common.
#ifndef RUNTIME_RTC_H
#define RUNTIME_RTC_H

#include "runtime/backend.h"
#include "runtime/library.h"
#include "runtime/vendor/rtc.h"

struct rtc {
#define RTC_MEMBER(name, nvrtc, hiprtc, parameters) int(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    RTC_FUNCTIONS(RTC_MEMBER)
    char path[PATH_MAX];
};

// `options` ends with NULL.
int rtc_compile(const struct rtc *rtc, const char *source, const char **options, struct record *binary,
                struct record *log);
// The path of a file in the compiler's own folder.
bool rtc_neighbour(const struct rtc *rtc, const char *name, char path[PATH_MAX]);

#endif
