// Compiles only if runtime/vendor/ agrees with the vendor's header that a CHECK_ macro chooses.
#include <cstddef>
#include <type_traits>

#define _Alignas alignas
#include "runtime/vendor/driver.h"
#include "runtime/vendor/opencl.h"
#include "runtime/vendor/rtc.h"

// Whether our type can stand for theirs in a call. Our void pointer stands for any handle, CUdeviceptr too.
template <class Ours, class Theirs> constexpr bool fits()
{
    using namespace std;
    if constexpr (is_pointer_v<Ours> && is_void_v<remove_pointer_t<Ours>>)
        return is_pointer_v<Theirs> || is_same_v<remove_cv_t<Theirs>, unsigned long long>;
    else if constexpr (is_pointer_v<Ours> && is_pointer_v<Theirs>)
        return fits<remove_pointer_t<Ours>, remove_pointer_t<Theirs>>();
    else if constexpr (is_integral_v<Ours> && (is_integral_v<Theirs> || is_enum_v<Theirs>))
        return sizeof(Ours) == sizeof(Theirs);
    else if constexpr (is_class_v<Ours> && is_class_v<Theirs>)
        return sizeof(Ours) == sizeof(Theirs);
    else
        return false;
}

template <class Ours> struct signature;
template <class Result, class... Ours> struct signature<Result(Ours...)> {
    template <class TheirResult, class... Theirs> static constexpr bool matches(TheirResult (*)(Theirs...))
    {
        if constexpr (sizeof...(Ours) == sizeof...(Theirs))
            return fits<Result, TheirResult>() && (fits<Ours, Theirs>() && ...);
        else
            return false;
    }
};

int sample(size_t *, long);
static_assert(signature<int(size_t *, long)>::matches(sample));
static_assert(!signature<int(int *, long)>::matches(sample) && !signature<int(size_t *, int)>::matches(sample));
static_assert(!signature<int(size_t *)>::matches(sample) && !signature<void *(size_t *, long)>::matches(sample));

#define FUNCTION(result, name, parameters) static_assert(signature<result parameters>::matches(name), #name);
#define FIRST_VENDOR(ours, first, second, parameters) FUNCTION(int, first, parameters)
#define SECOND_VENDOR(ours, first, second, parameters) FUNCTION(int, second, parameters)
#define OWN(name, parameters) FUNCTION(int, name, parameters)
#define OWN_OPTIONAL(name, optional, parameters) FUNCTION(int, name, parameters)
#define EQUAL(ours, theirs) static_assert((long)(ours) == (long)(theirs), #ours);
#define FIELD(ours, our_field, theirs, their_field) EQUAL(offsetof(ours, our_field), offsetof(theirs, their_field))

#if defined(CHECK_CUDA)
#include <cuda.h>
DRIVER_FUNCTIONS(FIRST_VENDOR)
CUDA_FUNCTIONS(OWN_OPTIONAL)
EQUAL(DRIVER_OUT_OF_MEMORY, CUDA_ERROR_OUT_OF_MEMORY)
EQUAL(DRIVER_STREAM_NON_BLOCKING, CU_STREAM_NON_BLOCKING)
EQUAL(DRIVER_CAPTURE_RELAXED, CU_STREAM_CAPTURE_MODE_RELAXED)
EQUAL(CUDA_PROCESSORS, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)
EQUAL(CUDA_INTEGRATED, CU_DEVICE_ATTRIBUTE_INTEGRATED)
EQUAL(CUDA_MAJOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
EQUAL(CUDA_MINOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)
EQUAL(CUDA_POOLS, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED)
EQUAL(CUDA_MOST_DYNAMIC_SHARED, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
EQUAL(CUDA_EARLY_LAUNCH, CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION)
// Their constant is a cast to a handle, which a constant expression cannot hold.
#define CUstream long
EQUAL(CUDA_LAST_SPECIAL_STREAM, CU_STREAM_PER_THREAD)
EQUAL(sizeof(launch_attribute), sizeof(CUlaunchAttribute))
FIELD(launch_attribute, id, CUlaunchAttribute, id)
FIELD(launch_attribute, value, CUlaunchAttribute, value.programmaticStreamSerializationAllowed)
FIELD(launch_configuration, grid, CUlaunchConfig, gridDimX)
FIELD(launch_configuration, block, CUlaunchConfig, blockDimX)
FIELD(launch_configuration, shared_bytes, CUlaunchConfig, sharedMemBytes)
FIELD(launch_configuration, stream, CUlaunchConfig, hStream)
FIELD(launch_configuration, attributes, CUlaunchConfig, attrs)
FIELD(launch_configuration, attribute_count, CUlaunchConfig, numAttrs)

#elif defined(CHECK_NVRTC)
#include <nvrtc.h>
RTC_FUNCTIONS(FIRST_VENDOR)
NVRTC_FUNCTIONS(OWN)

#elif defined(CHECK_HIP)
#define __HIP_PLATFORM_AMD__
#define __HIP_DISABLE_CPP_FUNCTIONS__
#include <hip/hip_runtime_api.h>
// A header has the properties of its own release only.
#if HIP_VERSION_MAJOR < 6
#define hipGetDevicePropertiesR0600 hipGetDeviceProperties
EQUAL(HIP_ARCH_OFFSET, offsetof(hipDeviceProp_t, gcnArchName))
#else
EQUAL(HIP_ARCH_OFFSET_R0600, offsetof(hipDeviceProp_t, gcnArchName))
#endif
// C++ gets overloads of this one.
constexpr hipError_t (*malloc_async)(void **, size_t, hipStream_t) = hipMallocAsync;
#define hipMallocAsync malloc_async
static_assert(HIP_PROPERTIES_BYTES >= sizeof(hipDeviceProp_t));
DRIVER_FUNCTIONS(SECOND_VENDOR)
HIP_FUNCTIONS(OWN_OPTIONAL)
static_assert(signature<hip_error_name>::matches(hipGetErrorName));
EQUAL(DRIVER_OUT_OF_MEMORY, hipErrorOutOfMemory)
EQUAL(DRIVER_STREAM_NON_BLOCKING, hipStreamNonBlocking)
EQUAL(DRIVER_CAPTURE_RELAXED, hipStreamCaptureModeRelaxed)
EQUAL(HIP_INTEGRATED, hipDeviceAttributeIntegrated)
EQUAL(HIP_PROCESSORS, hipDeviceAttributeMultiprocessorCount)
EQUAL(HIP_POOLS, hipDeviceAttributeMemoryPoolsSupported)

#elif defined(CHECK_HIPRTC)
#define __HIP_PLATFORM_AMD__
#include <hip/hiprtc.h>
RTC_FUNCTIONS(SECOND_VENDOR)

#elif defined(CHECK_COMGR)
#if __has_include(<amd_comgr/amd_comgr.h>)
#include <amd_comgr/amd_comgr.h>
#else
#include <amd_comgr.h>
#endif
COMGR_FUNCTIONS(OWN)

#elif defined(CHECK_OPENCL)
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#define CONSTANT(name, value) static_assert(OPEN##name == (name), #name);
OPENCL_FUNCTIONS(FUNCTION)
OPENCL_CONSTANTS(CONSTANT)

#else
#error "no CHECK_ macro is defined"
#endif
