#include "device.h"

#include "hip.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local int current;

static const char *arch_name(void)
{
    const char *name = getenv("SIM_ARCH");
    return name && *name ? name : "gfx1030";
}

static bool exists(int device)
{
    return device >= 0 && device < DEVICE_COUNT;
}

int device_current(void)
{
    return current;
}

unsigned device_wave_size(void)
{
    return strncmp(arch_name(), "gfx8", 4) == 0 || strncmp(arch_name(), "gfx9", 4) == 0 ? 64 : 32;
}

bool device_runs(const char *target)
{
    const char *arch = arch_name();
    size_t length = strcspn(target, ":");
    if (length != strcspn(arch, ":") || strncmp(target, arch, length) != 0)
        return false;
    for (const char *feature = target + length; *feature; feature += length) {
        length = 1 + strcspn(feature + 1, ":");
        if (!memmem(arch, strlen(arch), feature, length))
            return false;
    }
    return true;
}

int hipInit(unsigned flags)
{
    return flags == 0 ? hipSuccess : hipErrorInvalidValue;
}

int hipGetDeviceCount(int *count)
{
    *count = DEVICE_COUNT;
    return hipSuccess;
}

int hipGetDevice(int *device)
{
    *device = current;
    return hipSuccess;
}

int hipSetDevice(int device)
{
    if (!exists(device))
        return hipErrorInvalidDevice;
    current = device;
    return hipSuccess;
}

int hipDeviceGetName(char *name, int size, int device)
{
    if (!exists(device))
        return hipErrorInvalidDevice;
    if (size <= 0)
        return hipErrorInvalidValue;
    snprintf(name, (size_t)size, "Wave simulator %d", device);
    return hipSuccess;
}

int hipDeviceGetAttribute(int *value, int attribute, int device)
{
    if (!exists(device))
        return hipErrorInvalidDevice;
    switch (attribute) {
    case hipDeviceAttributeIntegrated:
        *value = 0;
        return hipSuccess;
    case hipDeviceAttributeMultiprocessorCount:
        *value = device == 0 ? 4 : 3;
        return hipSuccess;
    case hipDeviceAttributeMemoryPoolsSupported:
        *value = device == 0; // so that both ways to allocate can be tested
        return hipSuccess;
    default:
        return hipErrorInvalidValue;
    }
}

// Writes all of the struct, so that ASan catches a caller whose own is too small.
static int get_properties(char *properties, size_t size, size_t arch_offset, int device)
{
    memset(properties, 0, size);
    snprintf(properties + arch_offset, 256, "%s", arch_name());
    return hipDeviceGetName(properties, 256, device);
}

int hipGetDeviceProperties(void *properties, int device)
{
    return get_properties(properties, 792, 396, device);
}

int hipGetDevicePropertiesR0600(void *properties, int device)
{
    return get_properties(properties, 1472, 1160, device);
}

const char *hipGetErrorName(int error)
{
#define NAME(name, value)                                                                                              \
    if (error == (value))                                                                                              \
        return #name;
    HIP_ERRORS(NAME)
    return "hipErrorUnknown";
}
