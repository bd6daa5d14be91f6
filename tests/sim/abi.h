// What a compiled kernel and the simulator know of each other. Both C and C++; it heads every kernel's source.
#ifndef SIM_ABI_H
#define SIM_ABI_H

enum { SIM_MAX_THREADS = 1024, SIM_MAX_SHARED = 65536, SIM_MAX_ARGUMENT_BYTES = 4096, SIM_MAX_ARGUMENTS = 256 };

// The running thread's position, and the calls at which another thread may take over.
struct sim_machine {
    unsigned thread, block, block_size, grid_size;
    void *(*shared)(unsigned long size, unsigned long alignment);
    void (*barrier)(void);
    int (*permute)(int byte_address, int value);
    unsigned long (*vote)(int yes);
    void (*sleep)(void);
    void (*before_load)(void);
    void (*before_store)(void);
};

// A module exports one of these as sim_kernel_NAME for each kernel, along with sim_arch and a pointer sim_host.
struct sim_kernel {
    const char *name;
    void (*run)(void **arguments);
    unsigned max_threads;
    unsigned short argument_sizes[SIM_MAX_ARGUMENTS + 1]; // ends with 0
};

// A module exports a list of these as sim_tallies, which ends with a null name.
struct sim_tally {
    const char *name;
    int is_kernel;
    const unsigned long *entries; // a kernel's launches, or the calls of any other function by all threads
};

#endif
