// cub_compile ARCH: prints the microseconds that NVRTC takes over one CUB block reduce, with the toolkit's headers.
#include "method.h"
#include "report.h"

#include <limits.h>
#include <nvrtc.h>

static const char source[] = "#include <cub/block/block_reduce.cuh>\n"
                             "extern \"C\" __global__ void sum(const float *in, float *out)\n"
                             "{\n"
                             "    using Reduce = cub::BlockReduce<float, 256>;\n"
                             "    __shared__ Reduce::TempStorage storage;\n"
                             "    float total = Reduce(storage).Sum(in[threadIdx.x]);\n"
                             "    if (threadIdx.x == 0)\n"
                             "        *out = total;\n"
                             "}\n";

static void check_nvrtc(nvrtcResult status)
{
    if (status != NVRTC_SUCCESS)
        fail("%s", nvrtcGetErrorString(status));
}

static void fail_with_log(nvrtcProgram program)
{
    size_t size;
    check_nvrtc(nvrtcGetProgramLogSize(program, &size));
    char *log = malloc(size);
    if (!log)
        fail("out of memory");
    check_nvrtc(nvrtcGetProgramLog(program, log));
    fail("NVRTC refused CUB; is CUDA_HOME right?\n%.1000s", log);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        fail("usage: cub_compile ARCH");
    const char *toolkit = toolkit_folder();
    char arch[64], include[PATH_MAX], cccl[PATH_MAX];
    snprintf(arch, sizeof arch, "-arch=%s", argv[1]);
    snprintf(include, sizeof include, "-I%s/include", toolkit);
    snprintf(cccl, sizeof cccl, "-I%s/include/cccl", toolkit);
    const char *options[] = {arch, "-std=c++17", cccl, include, "-no-cache"};
    int major, minor;
    check_nvrtc(nvrtcVersion(&major, &minor));
    bool has_cache = major * 100 + minor >= 1209;

    double start = now_us();
    nvrtcProgram program;
    check_nvrtc(nvrtcCreateProgram(&program, source, "sum.cu", 0, NULL, NULL));
    if (nvrtcCompileProgram(program, (int)(sizeof options / sizeof *options) - !has_cache, options) != NVRTC_SUCCESS)
        fail_with_log(program);
    printf("%f\n", now_us() - start);
    check_nvrtc(nvrtcDestroyProgram(&program));
    return EXIT_SUCCESS;
}
