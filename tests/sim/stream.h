// Streams and the rules of capture. Work that is not captured runs at once.
#ifndef SIM_STREAM_H
#define SIM_STREAM_H

#include "graph.h"

#include <stdbool.h>

// The stream's device, or -1 for a wrong handle.
int stream_device(const struct stream *stream);
bool stream_is_capturing(const struct stream *stream);
// The error, if any, for putting work on the stream.
int stream_check(struct stream *stream);
// Runs the work, or records a copy of its data if the stream is capturing.
int stream_submit(struct stream *stream, work_function *work, void *data, size_t size);
// The error, if any, for a call that cannot be captured, such as hipMalloc. It spoils the captures that forbid it.
int stream_check_unsafe_call(void);

#endif
