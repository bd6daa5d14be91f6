// device.h on OpenCL.
#define USE_OPENCL 1
#include "device.h"

#include <stdio.h>

enum { MOST = 32 };

cl_context context;
cl_device_id device;
cl_command_queue queue;

static cl_uint find_devices(cl_device_id devices[MOST])
{
    cl_platform_id platforms[MOST];
    cl_uint platform_count = 0, count = 0;
    if (clGetPlatformIDs(MOST, platforms, &platform_count))
        return 0;
    for (cl_uint i = 0; i < platform_count && i < MOST && count < MOST; i++) {
        cl_uint found = 0;
        if (!clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MOST - count, devices + count, &found))
            count += found;
    }
    return count < MOST ? count : MOST;
}

void list_devices(void)
{
    cl_device_id devices[MOST] = {0};
    for (cl_uint i = 0, count = find_devices(devices); i < count; i++) {
        char name[256];
        MUST(clGetDeviceInfo(devices[i], CL_DEVICE_NAME, sizeof name, name, NULL));
        cl_device_type type;
        MUST(clGetDeviceInfo(devices[i], CL_DEVICE_TYPE, sizeof type, &type, NULL));
        printf("%s%s\n", name, type & CL_DEVICE_TYPE_CPU ? " (CPU)" : "");
    }
}

void open_device(int index)
{
    cl_device_id devices[MOST] = {0};
    cl_int status;
    MUST(index >= (int)find_devices(devices));
    device = devices[index];
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    MUST(status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    MUST(status);
}

void *allocate(size_t bytes)
{
    const char poison = POISON;
    cl_int status;
    cl_mem memory = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    MUST(status);
    MUST(clEnqueueFillBuffer(queue, memory, &poison, 1, 0, bytes, 0, NULL, NULL));
    return memory;
}

void upload(void *to, const void *host, size_t bytes)
{
    MUST(clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
}

void download(void *host, void *from, size_t bytes)
{
    MUST(clEnqueueReadBuffer(queue, from, CL_TRUE, 0, bytes, host, 0, NULL, NULL));
}
