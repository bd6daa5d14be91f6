@-- A launcher on the runtime API of CUDA or HIP, which differ in their prefix alone.
@local api, MOST = target.backend, math.max(1, table.unpack(map(unit.kernels, function(kernel) return #kernel.fields end)))
@self.context, self.invalid, self.scope = api .. "Stream_t stream", api .. "ErrorInvalidValue", "host::"
@local STATUS = "void *workspace, const char **fault, void *stream"
@self.unavailable = api .. "ErrorOperatingSystem"
@function self.kernel(kernel) return "(const void *)" .. kernel.name end
@function self.shape(kernel) return kernel.threads .. ", " .. kernel.dynamic_bytes end
@function self.includes() end
@function self.declarations(public)
    // A workspace is this many bytes of memory on the current device, aligned to 256. It serves ${public.reach} too.
    @public.declare("size_t " .. public.name .. "_bytes", public.sizes)
    // Sets a workspace and the kernels up on that device, once. It then serves one stream at a time.
    int ${public}_init(void *workspace, void *stream);
    // Runs on a ${api}Stream_t without waiting. Both functions return a ${api}Error_t, which is 0 for success.
    @public.arrays()
    @public.declare("int " .. public.name, "void *workspace, " .. public.arguments .. ", void *stream")
    @public.declare_status("int", STATUS)
@end
@function self.verbs()
    VERB char *address(buffer b) { return (char *)b.memory + b.offset; }

    VERB place locate(buffer b, i64 bytes)
    {
        const place found = {NULL, (uint64_t)b.memory, (uint64_t)bytes, b.memory != NULL};
        return found;
    }

    VERB i64 processors(walk *run)
    {
        int device = 0;
        if (!run->status && !run->processors)
            run->status = ${api}GetDevice(&device);
        if (!run->status && !run->processors)
            run->status = ${api}DeviceGetAttribute(&run->processors, ${api == "hip" and "hipDeviceAttributeMultiprocessorCount" or "cudaDevAttrMultiProcessorCount"}, device);
        return run->processors ? run->processors : 1;
    }

    VERB void clear(walk *run, buffer b, i64 bytes)
    {
        if (run->live && !run->status && bytes > 0)
            run->status = ${api}MemsetAsync(address(b), 0, bytes, run->stream);
    }
    @if #unit.faults > 0 then

        VERB uint32_t read_word(walk *run, buffer b)
        {
            uint32_t word = 0;
            if (!run->status)
                run->status = ${api}MemcpyAsync(&word, address(b), sizeof word, ${api}MemcpyDeviceToHost, run->stream);
            if (!run->status)
                run->status = ${api}StreamSynchronize(run->stream);
            return word;
        }
    @end

    VERB void start(walk *run, const void *kernel, i64 blocks, int threads, size_t shared, const argument *arguments, int count)
    {
        void *addresses[$MOST], *values[$MOST];
        for (int k = 0; k < count; k++) {
            addresses[k] = arguments[k].size ? NULL : address(*(const buffer *)arguments[k].value);
            values[k] = arguments[k].size ? (void *)arguments[k].value : &addresses[k];
        }
    @if target.early_launch then
            cudaLaunchAttribute early = {};
            early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
            early.val.programmaticStreamSerializationAllowed = 1;
            const cudaLaunchConfig_t configuration = {dim3(blocks), dim3(threads), shared, run->stream, &early, 1};
            run->status = cudaLaunchKernelExC(&configuration, kernel, values);
    @else
            run->status = ${api}LaunchKernel(kernel, dim3(blocks), dim3(threads), values, shared, run->stream);
    @end
    }
@end
@local function source(parts)
    @local public = parts.api
    @parts.banner()
    #include "$stem.h"

    #include <${api == "hip" and "hip/hip_runtime.h" or "cuda_runtime.h"}>
    @parts.includes()

    namespace {

    ${parts.device}

    namespace host {

    @parts.host()

    } // namespace host
    } // namespace

    size_t ${public}_bytes(${public.sizes})
    {
        host::walk run = {};
    @public.bytes()
    }

    int ${public}_init(void *workspace, void *stream)
    {
        host::walk run = {(${api}Stream_t)stream, host::wrap(workspace), 0, 0, 0, 0, 0};
    @for _, kernel in ipairs(map(unit.kernels, function(kernel) return kernel.dynamic_bytes > 0 and kernel end)) do
            if (!run.status)
                run.status = cudaFuncSetAttribute(${self.kernel(kernel)}, cudaFuncAttributeMaxDynamicSharedMemorySize, ${kernel.dynamic_bytes});
    @end
    @public.init()
    }

    int ${public.name}(void *workspace, ${public.arguments}, void *stream)
    {
        host::walk run = {(${api}Stream_t)stream, host::wrap(workspace), 0, 0, 0, 0, 0};
    @public.call()
    }
    @if #unit.faults > 0 then

        int ${public}_status($STATUS)
        {
            host::walk run = {(${api}Stream_t)stream, host::wrap(workspace), 0, 0, 0, 0, 0};
        @public.status()
        }
    @end
@end
@function self.files(parts)
@    return { { api == "hip" and ".hip" or ".cu", function() source(parts) end } }
@end
