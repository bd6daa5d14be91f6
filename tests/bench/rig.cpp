#include "rig.h"

#include "method.h"
#include "report.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>
#include <map>
#include <thread>
#include <unistd.h>

namespace
{

constexpr double BATCH_US = 2000;
constexpr int POISON = 0x7b; // far from any true result, in every type
constexpr unsigned PATIENCE_SECONDS = 20;

// Names the cell in a report of a fault or a hang.
char current_cell[512] = "setting up";

void give_up(int)
{
    for (const char *text : {"No answer from the GPU: ", static_cast<const char *>(current_cell), "\n"}) {
        if (write(STDERR_FILENO, text, strlen(text)) < 0)
            break;
    }
    _exit(EXIT_FAILURE);
}

prim_type type_code(ItemType type)
{
    static const std::map<std::string, prim_type> scalars = {{"i8", PRIM_I8},     {"i16", PRIM_I16}, {"i32", PRIM_I32},
                                                             {"i64", PRIM_I64},   {"u8", PRIM_U8},   {"u16", PRIM_U16},
                                                             {"u32", PRIM_U32},   {"u64", PRIM_U64}, {"f16", PRIM_F16},
                                                             {"bf16", PRIM_BF16}, {"f32", PRIM_F32}, {"f64", PRIM_F64}};
    auto scalar = scalars.find(type.name);
    if (scalar != scalars.end())
        return scalar->second;
    prim_type code = 0;
    check_prim(prim_struct(&code, type.name, type.size));
    return code;
}

int output_count(const Cell &cell)
{
    return cell.workload->result == Result::items ? cell.n : 1;
}

// A cell as the arguments of prim_run.
class Call
{
  public:
    Call(const Cell &cell, const Operands &o)
        : primitive(cell.workload->primitive), flags(cell.workload->flags),
          in(prim_wrap(o.in, type_code(cell.workload->in), cell.n)), out{prim_wrap(o.out, type_code(cell.workload->out),
                                                                                   output_count(cell)),
                                                                         prim_wrap(o.index, PRIM_I64, 1)},
          outputs(cell.workload->result == Result::value_and_index ? 2 : 1)
    {
        if (!cell.extra_flags.empty())
            flags += (flags.empty() ? "" : " ") + cell.extra_flags;
    }

    // Calls prim_run, or a function that ends in the same parameters.
    template <class Function, class... Leading> int pass_to(Function function, Leading... leading) const
    {
        prim_options options = {flags.c_str(), nullptr, 0};
        return function(leading..., primitive, &in, 1, out, outputs, flags.empty() ? nullptr : &options);
    }

  private:
    const char *primitive;
    std::string flags;
    prim_array in, out[2];
    int outputs;
};

} // namespace

void check_cuda(cudaError_t status)
{
    if (status != cudaSuccess)
        fail("%s: %s", current_cell, cudaGetErrorString(status));
}

size_t input_bytes(const Cell &cell)
{
    return cell.n * cell.workload->in.size;
}

size_t output_bytes(const Cell &cell)
{
    return output_count(cell) * cell.workload->out.size;
}

std::vector<const Workload *> find_workloads(const char *filter)
{
    static const std::vector<Workload> families[] = {transform_workloads(), reduce_workloads(), scan_workloads()};
    std::vector<const Workload *> found;
    for (const auto &family : families) {
        for (const Workload &workload : family) {
            if (selected(workload.name.c_str(), filter))
                found.push_back(&workload);
        }
    }
    if (found.empty())
        fail("no workload has \"%s\" in its name", filter);
    return found;
}

int run_program(const std::function<bool()> &body)
{
    try {
        return body() ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const Refusal &refusal) {
        fail("%s: %s", current_cell, refusal.reason.c_str());
    } catch (const std::exception &error) {
        fail("%s", error.what());
    }
}

char *Buffer::reserve(size_t bytes)
{
    if (!memory || bytes > capacity) {
        check_cuda(cudaFree(memory));
        capacity = bytes + (size_t{1} << 20); // so that a slice's offset does not move it
        check_cuda(cudaMalloc(&memory, capacity));
    }
    return static_cast<char *>(memory);
}

Rig::Rig()
{
    cudaDeviceProp device;
    check_cuda(cudaGetDeviceProperties(&device, 0));
    check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    check_cuda(cudaEventCreate(&start));
    check_cuda(cudaEventCreate(&stop));
    check_prim(prim_attach(&queue, "cuda", stream));
    signal(SIGALRM, give_up);
    int version = cub_version();
    printf("%s: primgen %s against CUB %d.%d.%d\n", device.name, prim_version(), version / 100000, version / 100 % 1000,
           version % 100);
}

void Rig::precompile(const std::vector<Cell> &cells) const
{
    std::vector<Call> calls;
    calls.reserve(cells.size());
    for (const Cell &each : cells)
        calls.emplace_back(each, Operands{});
    std::atomic<size_t> next{0};
    // Errors are left for the timed call to report.
    auto work = [&] {
        prim_queue *own = nullptr;
        if (cudaSetDevice(0) != cudaSuccess || prim_attach(&own, "cuda", stream))
            return;
        for (size_t i = next++; i < calls.size(); i = next++)
            calls[i].pass_to(prim_prepare, own);
        prim_close(own);
    };
    const char *jobs = getenv("BENCH_JOBS");
    std::vector<std::thread> workers(jobs ? strtoul(jobs, nullptr, 10) : std::thread::hardware_concurrency());
    for (std::thread &worker : workers)
        worker = std::thread(work);
    for (std::thread &worker : workers)
        worker.join();
}

const Operands &Rig::load(const Cell &next)
{
    cell = next;
    const Workload &w = *cell.workload;
    snprintf(current_cell, sizeof current_cell, "%s, %d %s items, offsets %d and %d%s%s", w.name.c_str(), cell.n,
             SHAPE_NAMES[static_cast<int>(cell.shape)], cell.in_offset, cell.out_offset,
             cell.extra_flags.empty() ? "" : ", ", cell.extra_flags.c_str());
    size_t in_skip = cell.in_offset * w.in.size, out_skip = cell.out_offset * w.out.size;
    operands = {input.reserve(in_skip + input_bytes(cell)) + in_skip,
                output.reserve(out_skip + output_bytes(cell)) + out_skip,
                reinterpret_cast<int64_t *>(index.reserve(sizeof(int64_t))),
                cell.n,
                stream,
                check_memory.reserve(CHECK_BYTES)};
    w.fill(operands, cell.shape, cell.seed);
    return operands;
}

Side Rig::primgen() const
{
    auto enqueue = [q = queue, call = Call(cell, operands)] {
        if (call.pass_to(prim_run, q))
            throw Refusal{prim_error()};
    };
    return {"primgen", enqueue};
}

Side Rig::cub()
{
    size_t bytes = 0;
    check_cuda(cell.workload->cub(nullptr, bytes, operands));
    auto enqueue = [call = cell.workload->cub, scratch = cub_scratch.reserve(bytes), bytes, o = operands] {
        size_t available = bytes;
        check_cuda(call(scratch, available, o));
    };
    return {"CUB", enqueue};
}

size_t Rig::primgen_scratch() const
{
    size_t bytes = 0;
    check_prim(Call(cell, operands).pass_to(prim_scratch_size, queue, &bytes));
    return bytes;
}

double Rig::time_batch(const Side &side, int calls) const
{
    check_cuda(cudaEventRecord(start, stream));
    for (int i = 0; i < calls; i++)
        side.enqueue();
    check_cuda(cudaEventRecord(stop, stream));
    alarm(PATIENCE_SECONDS);
    check_cuda(cudaEventSynchronize(stop));
    alarm(0);
    float ms = 0;
    check_cuda(cudaEventElapsedTime(&ms, start, stop));
    return ms * 1e3 / calls;
}

std::vector<double> Rig::time(const std::vector<Side> &sides) const
{
    struct Series {
        int calls;
        double us[BATCHES];
    };
    std::vector<Series> series(sides.size());
    for (size_t i = 0; i < sides.size(); i++) {
        time_batch(sides[i], 1); // loads the kernels
        series[i].calls = std::max(1, static_cast<int>(BATCH_US / time_batch(sides[i], 1)));
    }
    for (int batch = 0; batch < BATCHES; batch++) {
        for (size_t i = 0; i < sides.size(); i++)
            series[i].us[batch] = time_batch(sides[i], series[i].calls);
    }
    std::vector<double> medians(sides.size());
    for (size_t i = 0; i < sides.size(); i++)
        medians[i] = median(series[i].us, BATCHES);
    return medians;
}

bool Rig::check(const Side &side) const
{
    check_cuda(cudaMemsetAsync(operands.out, POISON, output_bytes(cell), stream));
    check_cuda(cudaMemsetAsync(operands.index, POISON, sizeof *operands.index, stream));
    time_batch(side, 1);
    long long place = cell.workload->first_wrong(operands);
    if (place >= 0)
        fprintf(stderr, "%s is wrong at item %lld: %s\n", side.name, place, current_cell);
    return place < 0;
}

std::vector<Timing> Rig::race(const std::vector<Side> &sides) const
{
    std::vector<double> us = time(sides);
    std::vector<Timing> timings(sides.size());
    for (size_t i = 0; i < sides.size(); i++)
        timings[i] = {us[i], check(sides[i])};
    return timings;
}
