// What the simulator's libhiprtc.so exports: the parts of hiprtc and of its code object manager that primgen uses.
#ifndef SIM_HIPRTC_H
#define SIM_HIPRTC_H

#include <stddef.h>

enum {
    HIPRTC_SUCCESS = 0,
    HIPRTC_ERROR_OUT_OF_MEMORY = 1,
    HIPRTC_ERROR_INVALID_INPUT = 3,
    HIPRTC_ERROR_INVALID_PROGRAM = 4,
    HIPRTC_ERROR_INVALID_OPTION = 5,
    HIPRTC_ERROR_COMPILATION = 6,
    HIPRTC_ERROR_INTERNAL_ERROR = 11,
};

struct program;

#pragma GCC visibility push(default)
int hiprtcCreateProgram(struct program **program, const char *source, const char *name, int header_count,
                        const char **headers, const char **header_names);
int hiprtcCompileProgram(struct program *program, int option_count, const char **options);
int hiprtcGetProgramLogSize(struct program *program, size_t *size);
int hiprtcGetProgramLog(struct program *program, char *log);
int hiprtcGetCodeSize(struct program *program, size_t *size);
int hiprtcGetCode(struct program *program, char *code);
int hiprtcDestroyProgram(struct program **program);
int amd_comgr_get_isa_count(size_t *count);
int amd_comgr_get_isa_name(size_t index, const char **name);
#pragma GCC visibility pop

#endif
