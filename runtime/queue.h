#ifndef RUNTIME_QUEUE_H
#define RUNTIME_QUEUE_H

#include "runtime/program.h"
#include "runtime/walk.h"

enum { QUEUE_BUCKETS = 256 };

// Device memory for state or scratch.
struct block {
    void *memory;
    size_t bytes;
    prim_allocator allocator; // zero for the back end's
    bool ordered;
};

// What a queue keeps for one kind of call.
struct instance {
    struct instance *next;
    struct record key;
    struct program *program;
    struct block state;
    uint64_t kernels_loaded;
    void *functions[];
};

struct faults {
    void *word;     // it lasts until the queue closes, since graphs hold its address
    bool pending;   // a call that can write it was made after the last wait
    bool elsewhere; // a graph, or work on a stream that the queue has left, can write it at any time
};

struct prim_queue {
    struct link link;
    struct link first_link; // holds the context and any stream of the queue's own until it closes
    bool moved;             // to another stream, so the two differ
    bool recycles;          // it has given memory back
    prim_allocator allocator;
    struct block scratch;
    struct faults faults;
    struct record kept;      // blocks that last until the queue closes
    struct record templates; // paths and texts
    struct record key;       // of the call at hand
    struct instance *instances[QUEUE_BUCKETS];
};

// Makes the queue's context current, until the back end's leave().
int queue_enter(const prim_queue *q, intptr_t *before);

// Gives a walk the state and scratch that it found it needs.
int workspace_provide(prim_queue *q, struct instance *instance, struct walk *walk, bool capturing);
// Gives back all that captured calls do not use.
void workspace_trim(prim_queue *q);
// Gives back the rest, once the queue's work is done.
void workspace_close(prim_queue *q);

// Gives a walk the word that its kernels report faults in.
int faults_provide(prim_queue *q, struct walk *walk);
// After a wait, fails once with the first fault since the last one.
int faults_collect(prim_queue *q);
void faults_close(prim_queue *q);

#endif
