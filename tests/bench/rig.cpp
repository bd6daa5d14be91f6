#include "rig.h"

#include "method.h"
#include "report.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>
#include <set>
#include <thread>
#include <unistd.h>

namespace
{

constexpr double BATCH_US = 2000;
constexpr double LONG_CALL_US = 30000; // such a call is timed once
constexpr int POISON = 0x7b;           // far from any true result, in every type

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

// Rows take only whole ones.
int input_count(const Cell &cell)
{
    return cell.workload->parts == Parts::rows
               ? cell.n - static_cast<int>(cell.n % cell.workload->part_length(0, cell.n))
               : cell.n;
}

int output_count(const Cell &cell)
{
    Result result = cell.workload->result;
    if (result == Result::value || result == Result::value_and_index)
        return 1;
    return result == Result::top ? std::min(cell.workload->k(cell.n), cell.n) : input_count(cell);
}

bool gives_places(const Workload &workload)
{
    return workload.result == Result::pairs || workload.result == Result::indices || workload.result == Result::top;
}

// A cell as the arguments of prim_run.
class Call
{
  public:
    Call(const Cell &cell, const Operands &o) : primitive(cell.workload->primitive), flags(cell.workload->flags)
    {
        const Workload &w = *cell.workload;
        const int n = input_count(cell), out_count = output_count(cell);
        in = {prim_wrap(o.in, type_code(w.in), n)};
        if (w.result == Result::pairs)
            in.push_back(prim_wrap(o.places, PRIM_I32, n));
        if (w.result != Result::indices)
            out.push_back(prim_wrap(o.out, type_code(w.out), out_count));
        if (w.result == Result::value_and_index)
            out.push_back(prim_wrap(o.index, PRIM_I64, 1));
        if (gives_places(w))
            out.push_back(prim_wrap(o.out_places, PRIM_I32, out_count));

        if (w.parts == Parts::halves)
            cut_in_halves(n);
        else if (w.parts == Parts::rows)
            cut_in_rows(w.part_length(0, n));
        else if (w.parts == Parts::segments)
            in.push_back(prim_wrap(o.offsets, PRIM_I32, o.segments + 1));
        if (!cell.extra_flags.empty())
            flags += (flags.empty() ? "" : " ") + cell.extra_flags;
    }

    // Calls prim_run, or a function that ends in the same parameters.
    template <class Function, class... Leading> int pass_to(Function function, Leading... leading) const
    {
        prim_options options = {flags.c_str(), nullptr, 0};
        return function(leading..., primitive, in.data(), static_cast<int>(in.size()), out.data(),
                        static_cast<int>(out.size()), flags.empty() ? nullptr : &options);
    }

  private:
    void cut_in_halves(int n)
    {
        for (size_t i = 0, count = in.size(); i < count; i++) {
            in.push_back(prim_slice(in[i], n / 2, n - n / 2));
            in[i] = prim_slice(in[i], 0, n / 2);
        }
    }

    void cut_in_rows(int64_t length)
    {
        for (std::vector<prim_array> *arrays : {&in, &out}) {
            for (prim_array &array : *arrays)
                array = prim_rows(array, length, length);
        }
        in.push_back(PRIM_NONE);
    }

    const char *primitive;
    std::string flags;
    std::vector<prim_array> in, out;
};

template <class T> T *reserve_items(Buffer &buffer, int skip, int count, size_t size = sizeof(T))
{
    return reinterpret_cast<T *>(buffer.reserve((size_t{1} * skip + count) * size) + skip * size);
}

} // namespace

void check_cuda(cudaError_t status)
{
    if (status != cudaSuccess)
        fail("%s: %s", current_cell, cudaGetErrorString(status));
}

void report_refusal(const Refusal &refusal)
{
    alarm(0); // of the batch that it cut short
    fprintf(stderr, "Refused: %s: %.1000s\n", current_cell, refusal.reason.c_str());
}

size_t input_bytes(const Cell &cell)
{
    const Workload &w = *cell.workload;
    return input_count(cell) * (w.in.size + (w.result == Result::pairs ? sizeof(int32_t) : 0));
}

size_t output_bytes(const Cell &cell)
{
    const Workload &w = *cell.workload;
    return output_count(cell) *
           ((w.result == Result::indices ? 0 : w.out.size) + (gives_places(w) ? sizeof(int32_t) : 0));
}

std::vector<const Workload *> find_workloads(const char *filter)
{
    static const std::vector<Workload> families[] = {transform_workloads(), reduce_workloads(), scan_workloads(),
                                                     sort_workloads()};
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

char *Buffer::reserve(size_t bytes)
{
    if (!memory || bytes > capacity) {
        check_cuda(cudaFree(memory));
        capacity = bytes + (size_t{1} << 20); // so that a slice's offset does not move it
        check_cuda(cudaMalloc(&memory, capacity));
    }
    return static_cast<char *>(memory);
}

Rig::Rig(unsigned patience_seconds) : patience(patience_seconds)
{
    cudaDeviceProp device;
    check_cuda(cudaGetDeviceProperties(&device, 0));
    check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    check_cuda(cudaEventCreate(&start));
    check_cuda(cudaEventCreate(&stop));
    check_prim(prim_attach(&queue, "cuda", stream));
    signal(SIGALRM, give_up);
    device_name = device.name;
}

void Rig::precompile(const std::vector<Cell> &cells) const
{
    std::vector<Call> calls;
    std::set<std::pair<const Workload *, std::string>> seen;
    std::vector<Cell> largest_first = cells;
    std::stable_sort(largest_first.begin(), largest_first.end(),
                     [](const Cell &a, const Cell &b) { return a.n > b.n; });
    for (const Cell &each : largest_first) {
        Operands unplaced = {};
        unplaced.segments = each.n / 16 + 1;
        if (seen.emplace(each.workload, each.extra_flags).second)
            calls.emplace_back(each, unplaced);
    }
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
    size_t threads = jobs ? strtoul(jobs, nullptr, 10) : std::thread::hardware_concurrency();
    std::vector<std::thread> workers(std::min(threads, calls.size()));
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
             name_of(cell.shape), cell.in_offset, cell.out_offset, cell.extra_flags.empty() ? "" : ", ",
             cell.extra_flags.c_str());
    operands = {};
    operands.n = input_count(cell);
    operands.out_count = output_count(cell);
    operands.stream = stream;
    operands.in = reserve_items<char>(input, cell.in_offset, operands.n, w.in.size);
    operands.out = reserve_items<char>(output, cell.out_offset, operands.out_count, w.out.size);
    operands.index = reserve_items<int64_t>(index, 0, 1);
    operands.check_memory = check_memory.reserve(CHECK_BYTES);
    if (gives_places(w)) {
        operands.places = reserve_items<int32_t>(places, cell.in_offset, operands.n);
        operands.out_places = reserve_items<int32_t>(out_places, cell.out_offset, operands.out_count);
        fill_places(operands);
    }
    if (w.part_length)
        load_offsets();
    w.fill(operands, cell.shape, cell.seed);
    return operands;
}

void Rig::load_offsets()
{
    std::vector<int32_t> &drawn = drawn_offsets[{cell.workload, operands.n, cell.seed}];
    if (drawn.empty())
        drawn = draw_offsets(*cell.workload, operands.n, cell.seed);
    operands.segments = static_cast<int>(drawn.size()) - 1;
    operands.offsets = reserve_items<int32_t>(offsets, 0, operands.segments + 1);
    check_cuda(cudaMemcpyAsync(operands.offsets, drawn.data(), drawn.size() * sizeof drawn[0], cudaMemcpyHostToDevice,
                               stream));
}

Side Rig::primgen() const
{
    auto enqueue = [q = queue, call = Call(cell, operands)] {
        if (call.pass_to(prim_run, q))
            throw Refusal{prim_error()};
    };
    return {"primgen", enqueue};
}

size_t Rig::cub_scratch_size() const
{
    size_t bytes = 0;
    check_cuda(cell.workload->cub(nullptr, bytes, operands));
    return bytes;
}

Side Rig::cub()
{
    size_t bytes = cub_scratch_size();
    auto enqueue = [call = cell.workload->cub, scratch = cub_scratch.reserve(bytes), bytes, o = operands] {
        size_t available = bytes;
        check_cuda(call(scratch, available, o));
    };
    return {"CUB", enqueue};
}

size_t Rig::primgen_scratch() const
{
    size_t bytes = 0;
    if (Call(cell, operands).pass_to(prim_scratch_size, queue, &bytes))
        throw Refusal{prim_error()};
    return bytes;
}

double Rig::time_batch(const Side &side, int calls) const
{
    check_cuda(cudaEventRecord(start, stream));
    alarm(calls > 1 ? patience : 0); // a single call may compile, and many may wait for room in the queue
    for (int i = 0; i < calls; i++)
        side.enqueue();
    check_cuda(cudaEventRecord(stop, stream));
    alarm(patience);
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
        double us = time_batch(sides[i], 1);
        std::fill_n(series[i].us, BATCHES, us);
        series[i].calls = us > LONG_CALL_US ? 0 : std::max(1, static_cast<int>(BATCH_US / us));
    }
    for (int batch = 0; batch < BATCHES; batch++) {
        for (size_t i = 0; i < sides.size(); i++) {
            if (series[i].calls)
                series[i].us[batch] = time_batch(sides[i], series[i].calls);
        }
    }
    std::vector<double> medians(sides.size());
    for (size_t i = 0; i < sides.size(); i++)
        medians[i] = median(series[i].us, BATCHES);
    return medians;
}

Timing Rig::check(const Side &side) const
{
    check_cuda(cudaMemsetAsync(operands.out, POISON, operands.out_count * cell.workload->out.size, stream));
    if (operands.out_places)
        check_cuda(cudaMemsetAsync(operands.out_places, POISON, operands.out_count * sizeof(int32_t), stream));
    check_cuda(cudaMemsetAsync(operands.index, POISON, sizeof *operands.index, stream));
    double us = time_batch(side, 1);
    long long place = cell.workload->first_wrong(operands);
    if (place >= 0)
        fprintf(stderr, "%s is wrong at item %lld: %s\n", side.name, place, current_cell);
    return {us, place < 0};
}

std::vector<Timing> Rig::race(const std::vector<Side> &sides) const
{
    std::vector<double> us = time(sides);
    std::vector<Timing> timings(sides.size());
    for (size_t i = 0; i < sides.size(); i++)
        timings[i] = {us[i], check(sides[i]).right};
    return timings;
}
