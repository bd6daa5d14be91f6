#include "stream.h"

#include "device.h"
#include "handle.h"
#include "support.h"

#include <pthread.h>

struct stream {
    struct handle handle;
    int device;
    bool blocking; // ordered against the default stream
    int status, mode;
    struct graph *graph;
    pthread_t capturer;
};

static _Thread_local int thread_mode = hipStreamCaptureModeGlobal;

// NULL, hipStreamLegacy or hipStreamPerThread.
static bool is_default(const struct stream *stream)
{
    return (uintptr_t)stream <= 2;
}

static bool is_mode(int mode)
{
    return mode >= hipStreamCaptureModeGlobal && mode <= hipStreamCaptureModeRelaxed;
}

static bool blocks_default_stream(const struct stream *stream)
{
    return stream->blocking && stream->device == device_current();
}

static bool forbids_unsafe_calls(const struct stream *stream)
{
    if (thread_mode == hipStreamCaptureModeRelaxed || stream->mode == hipStreamCaptureModeRelaxed)
        return false;
    return pthread_equal(stream->capturer, pthread_self()) ||
           (thread_mode == hipStreamCaptureModeGlobal && stream->mode == hipStreamCaptureModeGlobal);
}

// Whether any capture is in the way.
static bool find_captures(bool (*in_the_way)(const struct stream *), bool spoil)
{
    bool found = false;
    for (struct stream *stream = NULL; (stream = handle_next(HANDLE_STREAM, stream));) {
        if (!stream->graph || !in_the_way(stream))
            continue;
        found = true;
        if (spoil)
            stream->status = hipStreamCaptureStatusInvalidated;
    }
    return found;
}

int stream_device(const struct stream *stream)
{
    return is_default(stream) ? device_current() : handle_is(HANDLE_STREAM, stream) ? stream->device : -1;
}

bool stream_is_capturing(const struct stream *stream)
{
    return handle_is(HANDLE_STREAM, stream) && stream->graph;
}

int stream_check(struct stream *stream)
{
    if (is_default(stream))
        return find_captures(blocks_default_stream, true) ? hipErrorStreamCaptureImplicit : hipSuccess;
    if (!handle_is(HANDLE_STREAM, stream))
        return hipErrorInvalidHandle;
    return stream->status == hipStreamCaptureStatusInvalidated ? hipErrorStreamCaptureInvalidated : hipSuccess;
}

int stream_submit(struct stream *stream, work_function *work, void *data, size_t size)
{
    int error = stream_check(stream);
    if (error)
        return error;
    if (!stream_is_capturing(stream))
        return work(data);
    graph_record(stream->graph, work, data, size);
    return hipSuccess;
}

int stream_check_unsafe_call(void)
{
    return find_captures(forbids_unsafe_calls, true) ? hipErrorStreamCaptureUnsupported : hipSuccess;
}

int hipStreamCreateWithFlags(struct stream **stream, unsigned flags)
{
    HOLD_LOCK;
    if (flags > hipStreamNonBlocking)
        return hipErrorInvalidValue;
    *stream = handle_new(HANDLE_STREAM, sizeof **stream);
    (*stream)->device = device_current();
    (*stream)->blocking = flags == hipStreamDefault;
    return hipSuccess;
}

int hipStreamCreate(struct stream **stream)
{
    return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

int hipStreamDestroy(struct stream *stream)
{
    HOLD_LOCK;
    if (!handle_is(HANDLE_STREAM, stream))
        return hipErrorInvalidHandle;
    if (stream->graph)
        graph_free(stream->graph);
    handle_free(HANDLE_STREAM, stream);
    return hipSuccess;
}

int hipStreamSynchronize(struct stream *stream)
{
    HOLD_LOCK;
    if (stream_is_capturing(stream)) {
        stream->status = hipStreamCaptureStatusInvalidated;
        return hipErrorStreamCaptureUnsupported;
    }
    int error = stream_check(stream);
    return error ? error : stream_check_unsafe_call();
}

int hipGetStreamDeviceId(struct stream *stream)
{
    HOLD_LOCK;
    return stream_device(stream);
}

int hipStreamBeginCapture(struct stream *stream, int mode)
{
    HOLD_LOCK;
    if (is_default(stream))
        return hipErrorStreamCaptureUnsupported;
    if (!handle_is(HANDLE_STREAM, stream))
        return hipErrorInvalidHandle;
    if (!is_mode(mode))
        return hipErrorInvalidValue;
    if (stream->graph)
        return hipErrorIllegalState;
    stream->graph = graph_new();
    stream->status = hipStreamCaptureStatusActive;
    stream->mode = mode;
    stream->capturer = pthread_self();
    return hipSuccess;
}

int hipStreamEndCapture(struct stream *stream, struct graph **graph)
{
    HOLD_LOCK;
    *graph = NULL;
    if (!stream_is_capturing(stream))
        return hipErrorIllegalState;
    if (stream->mode != hipStreamCaptureModeRelaxed && !pthread_equal(stream->capturer, pthread_self()))
        return hipErrorStreamCaptureWrongThread;
    int error = stream_check(stream);
    if (error)
        graph_free(stream->graph);
    else
        *graph = stream->graph;
    stream->graph = NULL;
    stream->status = hipStreamCaptureStatusNone;
    return error;
}

int hipStreamIsCapturing(struct stream *stream, int *status)
{
    HOLD_LOCK;
    *status = hipStreamCaptureStatusNone;
    if (is_default(stream))
        return find_captures(blocks_default_stream, false) ? hipErrorStreamCaptureImplicit : hipSuccess;
    if (!handle_is(HANDLE_STREAM, stream))
        return hipErrorInvalidHandle;
    *status = stream->status;
    return hipSuccess;
}

int hipThreadExchangeStreamCaptureMode(int *mode)
{
    if (!is_mode(*mode))
        return hipErrorInvalidValue;
    int previous = thread_mode;
    thread_mode = *mode;
    *mode = previous;
    return hipSuccess;
}

int hipGraphLaunch(struct graph *executable, struct stream *stream)
{
    HOLD_LOCK;
    if (stream_is_capturing(stream))
        return hipErrorStreamCaptureUnsupported;
    int error = stream_check(stream);
    return error ? error : graph_run(executable);
}
