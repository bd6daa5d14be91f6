// Compiles HIP text with the host's g++. The code object is a shared library with ASan and UBSan checks.
#include "hiprtc.h"

#include "fiber.h"
#include "rewrite.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// Built in, because primgen's cache knows a compiler by its library's file.
__asm__(".pushsection .rodata\n"
        "shim_text:\n"
        ".incbin \"tests/sim/abi.h\"\n"
        ".incbin \"tests/sim/shim.hpp\"\n"
        ".byte 0\n"
        ".popsection");
extern const char shim_text[] __attribute__((visibility("hidden")));

#define TRIPLE "amdgcn-amd-amdhsa--"
static const char *const isas[] = {
    TRIPLE "gfx803", TRIPLE "gfx900",  TRIPLE "gfx906",  TRIPLE "gfx908",  TRIPLE "gfx90a",  TRIPLE "gfx90c",
    TRIPLE "gfx942", TRIPLE "gfx1030", TRIPLE "gfx1031", TRIPLE "gfx1100", TRIPLE "gfx1201",
};
enum { ISA_COUNT = sizeof isas / sizeof *isas };

// Descriptors of files in memory, so that a killed process leaves nothing behind.
struct program {
    int source, log, code;
    bool compiled;
};

// g++ gets nothing but PATH, since a preloaded ASan would fail it for leaks. It is read on loading: in a second
// namespace, `environ` dangles once the application has called setenv.
static char path_variable[8192];

__attribute__((constructor)) static void remember_path(void)
{
    const char *path = getenv("PATH");
    snprintf(path_variable, sizeof path_variable, "PATH=%s", path ? path : "/usr/bin:/bin");
}

static bool is_known(const char *arch)
{
    size_t length = strcspn(arch, ":");
    for (size_t i = 0; i < ISA_COUNT; i++) {
        const char *known = isas[i] + strlen(TRIPLE);
        if (strlen(known) == length && strncmp(known, arch, length) == 0)
            return true;
    }
    return false;
}

static bool write_source(int file, const char *source, const char *name)
{
    int copy = fcntl(file, F_DUPFD_CLOEXEC, 0);
    FILE *out = copy < 0 ? NULL : fdopen(copy, "w");
    if (!out)
        return false;
    fprintf(out, "#line 1 \"shim\"\n%s#line 1 \"%s\"\n", shim_text, name ? name : "program");
    rewrite_source(out, source);
    return fclose(out) == 0;
}

static int run_compiler(const struct program *program, const char *arch)
{
    char define_arch[128], limit_stack[64];
    snprintf(define_arch, sizeof define_arch, "-DSIM_ARCH=\"%s\"", arch);
    snprintf(limit_stack, sizeof limit_stack, "-Werror=stack-usage=%d", FIBER_STACK / 4 * 3);
    // clang-format off
    char *arguments[] = {
        SIM_CXX, "-xc++", "-std=c++17", "-", "-o", "/proc/self/fd/1", "-pipe", "-nostdinc", define_arch, limit_stack,
        "-fno-exceptions", "-fno-rtti", "-ffp-contract=off", "-fno-math-errno", "-fno-diagnostics-show-caret",
        // A barrier or shuffle is known by its return address, so the optimiser must neither copy nor merge calls.
        "-Og", "-fno-thread-jumps", "-g1",
        "-fsanitize=address,undefined,bounds-strict", "-fno-sanitize=vptr,null", "-fno-sanitize-recover=all",
        "-fno-sanitize-address-use-after-scope", "--param=asan-use-after-return=0", "-ftrivial-auto-var-init=pattern",
        // The sanitizers' libraries and libm come from the application.
        "-shared", "-fPIC", "-fvisibility=hidden", "-fno-gnu-unique", "-Wl,-Bsymbolic", "-nostdlib", "-lgcc", NULL,
    };
    // clang-format on
    char *environment[] = {path_variable, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, program->source, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, program->code, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, program->log, STDERR_FILENO);
    lseek(program->source, 0, SEEK_SET);
    pid_t child;
    int error = posix_spawn(&child, SIM_CXX, &actions, NULL, arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (error) {
        dprintf(program->log, "cannot run %s: %s\n", SIM_CXX, strerror(error));
        return HIPRTC_ERROR_INTERNAL_ERROR;
    }
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return HIPRTC_ERROR_INTERNAL_ERROR;
    return status == 0 ? HIPRTC_SUCCESS : HIPRTC_ERROR_COMPILATION;
}

static size_t size_of(int file)
{
    struct stat status;
    return fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
}

static int read_all(int file, char *to)
{
    size_t size = size_of(file);
    return pread(file, to, size, 0) == (ssize_t)size ? HIPRTC_SUCCESS : HIPRTC_ERROR_INTERNAL_ERROR;
}

int hiprtcCreateProgram(struct program **program, const char *source, const char *name, int header_count,
                        const char **headers, const char **header_names)
{
    (void)headers, (void)header_names;
    if (!source || header_count != 0)
        return HIPRTC_ERROR_INVALID_INPUT;
    struct program *made = *program = malloc(sizeof *made);
    if (!made)
        return HIPRTC_ERROR_OUT_OF_MEMORY;
    *made = (struct program){.source = memfd_create("source", MFD_CLOEXEC),
                             .log = memfd_create("log", MFD_CLOEXEC),
                             .code = memfd_create("code", MFD_CLOEXEC)};
    if (made->source >= 0 && made->log >= 0 && made->code >= 0 && write_source(made->source, source, name))
        return HIPRTC_SUCCESS;
    hiprtcDestroyProgram(program);
    return HIPRTC_ERROR_INTERNAL_ERROR;
}

// Only the architecture counts among the options. Without -fwrapv, UBSan shows signed overflow in the templates.
int hiprtcCompileProgram(struct program *program, int option_count, const char **options)
{
    static const char flag[] = "--offload-arch=";
    const char *arch = NULL;
    for (int i = 0; i < option_count; i++)
        if (strncmp(options[i], flag, strlen(flag)) == 0)
            arch = options[i] + strlen(flag);
    if (!arch)
        return HIPRTC_ERROR_INVALID_OPTION;
    if (!is_known(arch)) {
        dprintf(STDERR_FILENO, "simulator: hiprtc kills the process for an unknown architecture, such as %s\n", arch);
        abort();
    }
    int result = run_compiler(program, arch);
    program->compiled = result == HIPRTC_SUCCESS;
    return result;
}

// As in hiprtc, the log has no terminating zero.
int hiprtcGetProgramLogSize(struct program *program, size_t *size)
{
    *size = size_of(program->log);
    return HIPRTC_SUCCESS;
}

int hiprtcGetProgramLog(struct program *program, char *log)
{
    return read_all(program->log, log);
}

int hiprtcGetCodeSize(struct program *program, size_t *size)
{
    *size = size_of(program->code);
    return program->compiled ? HIPRTC_SUCCESS : HIPRTC_ERROR_INVALID_PROGRAM;
}

int hiprtcGetCode(struct program *program, char *code)
{
    return program->compiled ? read_all(program->code, code) : HIPRTC_ERROR_INVALID_PROGRAM;
}

int hiprtcDestroyProgram(struct program **program)
{
    if (!*program)
        return HIPRTC_ERROR_INVALID_PROGRAM;
    close((*program)->source);
    close((*program)->log);
    close((*program)->code);
    free(*program);
    *program = NULL;
    return HIPRTC_SUCCESS;
}

int amd_comgr_get_isa_count(size_t *count)
{
    *count = ISA_COUNT;
    return 0;
}

int amd_comgr_get_isa_name(size_t index, const char **name)
{
    if (index >= ISA_COUNT)
        return 2; // AMD_COMGR_STATUS_ERROR_INVALID_ARGUMENT
    *name = isas[index];
    return 0;
}
