// Libraries in a link namespace of their own, where they meet neither the application's symbols nor its locale.
#ifndef GEN_ISOLATE_H
#define GEN_ISOLATE_H

// Opens a library beside `neighbour`, or in a new namespace if that is NULL. On failure, dlerror() says why.
void *isolate_open(const char *path, void *neighbour);
// A thread calls this before it calls into the library.
void isolate_enter(void *library);

#endif
