@-- A launcher in C on OpenCL 1.2. It holds the kernels' source, and builds it into a handle.
@local NAME, COUNT = unit.name, #unit.kernels
@local HANDLE = NAME .. "_handle *handle, "
@local STATUS = "cl_mem workspace, const char **fault, cl_command_queue queue"
@self.context = ("%s_handle *handle;\n    cl_command_queue queue"):format(NAME)
@self.invalid, self.scope, self.memory = "CL_INVALID_VALUE", "", "cl_mem "
@self.unavailable = "CL_OUT_OF_RESOURCES"
@function self.kernel(_, index) return ("run->handle->kernels[%d]"):format(index - 1) end
@function self.shape(kernel) return kernel.threads end
@function self.includes()

    #ifndef CL_TARGET_OPENCL_VERSION
    #define CL_TARGET_OPENCL_VERSION 120
    #endif
    #include <CL/cl.h>
@end
@function self.declarations(public)
    // Owns the built program. One thread uses it at a time. Functions return an OpenCL code, which is 0 for success.
    typedef struct ${NAME}_handle ${NAME}_handle;
    @public.declare("cl_int " .. NAME .. "_create", NAME .. "_handle **handle, cl_context context, cl_device_id device")
    void ${NAME}_destroy(${NAME}_handle *handle);

    // A workspace is a buffer of this many bytes. It serves ${public.reach} too.
    @public.declare("size_t " .. NAME .. "_bytes", HANDLE .. public.sizes)
    // Sets a workspace up, once. It then serves one queue at a time.
    cl_int ${NAME}_init(cl_mem workspace, cl_command_queue queue);
    // Runs without waiting, after the queue's earlier commands and before its later ones.
    @public.arrays()
    @public.declare("cl_int " .. NAME, HANDLE .. "cl_mem workspace, " .. public.arguments .. ", cl_command_queue queue")
    @public.declare_status("cl_int", STATUS)
@end
@function self.verbs()
    VERB i64 processors(walk *run) { return run->handle->processors; }

    VERB place locate(buffer b, i64 bytes)
    {
        cl_mem parent = NULL;
        size_t size = 0, origin = 0;
        const int known = b.memory && !clGetMemObjectInfo(b.memory, CL_MEM_SIZE, sizeof size, &size, NULL) &&
                          !clGetMemObjectInfo(b.memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, NULL) &&
                          !clGetMemObjectInfo(b.memory, CL_MEM_OFFSET, sizeof origin, &origin, NULL);
        const place found = {parent ? parent : b.memory, origin, bytes, known && (size_t)bytes <= size};
        return found;
    }

    // Keeps the order in a queue that is out of order.
    VERB void fence(walk *run)
    {
        cl_command_queue_properties properties = 0;
        if (!run->status)
            run->status = clGetCommandQueueInfo(run->queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
        if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
            run->status = clEnqueueBarrierWithWaitList(run->queue, 0, NULL, NULL);
    }

    VERB void clear(walk *run, buffer b, i64 bytes)
    {
        const char zero = 0;
        if (!run->live || bytes <= 0)
            return;
        fence(run);
        if (!run->status)
            run->status = clEnqueueFillBuffer(run->queue, b.memory, &zero, 1, b.offset, bytes, 0, NULL, NULL);
        fence(run);
    }
    @if #unit.faults > 0 then

        VERB uint32_t read_word(walk *run, buffer b)
        {
            uint32_t word = 0;
            fence(run);
            if (!run->status)
                run->status = clEnqueueReadBuffer(run->queue, b.memory, CL_TRUE, b.offset, sizeof word, &word, 0, NULL, NULL);
            return word;
        }
    @end

    VERB void start(walk *run, cl_kernel kernel, i64 blocks, size_t threads, const argument *arguments, int count)
    {
        const size_t all = blocks * threads;
        for (int k = 0, index = 0; k < count && !run->status; k++) {
            const buffer *b = arguments[k].size ? NULL : arguments[k].value;
            if (b)
                run->status = clSetKernelArg(kernel, index++, sizeof(cl_mem), &b->memory);
            if (!run->status)
                run->status = clSetKernelArg(kernel, index++, b ? 8 : arguments[k].size, b ? &b->offset : arguments[k].value);
        }
        fence(run);
        if (!run->status)
            run->status = clEnqueueNDRangeKernel(run->queue, kernel, 1, NULL, &all, &threads, 0, NULL, NULL);
        fence(run);
    }
@end
@local function source(parts)
    @local public = parts.api
    @parts.banner()
    #include "$stem.h"

    #include <stdlib.h>
    @parts.includes()

    // The text of $stem.cl.
    static const char *source[] = {
    @for line in (parts.device .. "\n"):gmatch("(.-)\n") do
            "${(line:gsub("[\\\"]", "\\%0"):gsub("%?%?", "?\\?"))}\n",
    @end
    };

    struct ${NAME}_handle {
        cl_program program;
        cl_kernel kernels[$COUNT];
        cl_uint processors;
    };

    typedef int64_t i64;

    @parts.host()

    cl_int ${NAME}_create(${NAME}_handle **handle, cl_context context, cl_device_id device)
    {
        static const char *const names[] = {${join(unit.kernels, function(kernel) return '"' .. kernel.name .. '"' end)}};
        cl_device_fp_config floats = 0;
        ${NAME}_handle *made = *handle = calloc(1, sizeof *made);
        if (!made)
            return CL_OUT_OF_HOST_MEMORY;
        cl_int status = clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(cl_uint), &made->processors, NULL);
        if (!status)
            status = clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
        if (!status)
            made->program = clCreateProgramWithSource(context, sizeof source / sizeof *source, source, NULL, &status);
        const char *flags = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
        if (!status)
            status = clBuildProgram(made->program, 1, &device, flags, NULL, NULL);
        for (int k = 0; k < $COUNT && !status; k++)
            made->kernels[k] = clCreateKernel(made->program, names[k], &status);
        if (status) {
            ${NAME}_destroy(made);
            *handle = NULL;
        }
        return status;
    }

    void ${NAME}_destroy(${NAME}_handle *handle)
    {
        for (int k = 0; handle && k < $COUNT && handle->kernels[k]; k++)
            clReleaseKernel(handle->kernels[k]);
        if (handle && handle->program)
            clReleaseProgram(handle->program);
        free(handle);
    }

    size_t ${NAME}_bytes(${NAME}_handle *handle, ${public.sizes})
    {
        walk run = {.handle = handle};
    @public.bytes()
    }

    cl_int ${NAME}_init(cl_mem workspace, cl_command_queue queue)
    {
        walk run = {.queue = queue, .workspace = wrap(workspace)};
    @public.init()
    }

    cl_int $NAME(${NAME}_handle *handle, cl_mem workspace, ${public.arguments}, cl_command_queue queue)
    {
        walk run = {.handle = handle, .queue = queue, .workspace = wrap(workspace)};
    @public.call()
    }
    @if #unit.faults > 0 then

        cl_int ${NAME}_status($STATUS)
        {
            walk run = {.queue = queue, .workspace = wrap(workspace)};
        @public.status()
        }
    @end
@end
@local function kernels(parts)
    @parts.banner()

    ${parts.device}
@end
@function self.files(parts)
@    return { { ".cl", function() kernels(parts) end }, { ".c", function() source(parts) end } }
@end
