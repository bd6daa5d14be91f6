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

size_t total_bytes(const std::vector<prim_array> &arrays)
{
    size_t bytes = 0;
    for (const prim_array &array : arrays)
        bytes += array.kind == PRIM_KIND_WRAPPED ? array.count * prim_type_size(array.type) : 0;
    return bytes;
}

template <class T> T *reserve_items(Buffer &buffer, int skip, int64_t count, size_t size = sizeof(T))
{
    return reinterpret_cast<T *>(buffer.reserve((skip + count) * size) + skip * size);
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

std::vector<const Workload *> find_workloads(const char *filter)
{
    static const std::vector<Workload> families[] = {transform_workloads(), reduce_workloads(),   scan_workloads(),
                                                     sort_workloads(),      select_workloads(),   run_workloads(),
                                                     segment_workloads(),   histogram_workloads()};
    std::vector<const Workload *> found;
    for (const auto &family : families) {
        for (const Workload &workload : family) {
            if (selected(workload.name.c_str(), filter) ||
                (workload.family == Family::group && selected("group", filter)))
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
        if (seen.emplace(each.workload, each.extra_flags).second)
            calls.emplace_back(each, size_operands(each, each.n / 16 + 1));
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
    const std::vector<int32_t> &drawn = draw_segments();
    operands = size_operands(cell, static_cast<int>(drawn.size()) - 1);
    operands.stream = stream;
    reserve_arrays();
    if (operands.places)
        fill_places(operands.places, operands);
    if (operands.length)
        check_cuda(cudaMemcpyAsync(operands.length, &operands.n, sizeof(int32_t), cudaMemcpyHostToDevice, stream));
    if (w.parts == Parts::segments)
        check_cuda(cudaMemcpyAsync(operands.offsets, drawn.data(), drawn.size() * sizeof drawn[0],
                                   cudaMemcpyHostToDevice, stream));
    else if (operands.offsets)
        fill_even_offsets(operands, operands.row_length);
    w.fill(operands, cell.shape, cell.seed);
    return operands;
}

// Of use only where the parts are segments.
const std::vector<int32_t> &Rig::draw_segments()
{
    std::vector<int32_t> &drawn = drawn_offsets[{cell.workload->part_length, cell.n, cell.seed}];
    if (drawn.empty() && cell.workload->parts == Parts::segments)
        drawn = draw_offsets(*cell.workload, cell.n, cell.seed);
    return drawn;
}

void Rig::reserve_arrays()
{
    const Workload &w = *cell.workload;
    Operands &o = operands;
    o.in = reserve_items<char>(input, cell.in_offset, o.in_count, w.in.size);
    o.out = reserve_items<char>(output, cell.out_offset, o.out_count, w.out.size);
    o.index = reserve_items<int64_t>(index, 0, 1);
    o.counts = reserve_items<int32_t>(counts, 0, w.counts);
    o.check_memory = check_memory.reserve(CHECK_BYTES);
    if (gives_places(w)) {
        o.places = reserve_items<int32_t>(places, cell.in_offset, o.in_count);
        o.out_places = reserve_items<int32_t>(out_places, cell.out_offset, o.out_count);
    }
    if (w.beside.name)
        o.beside = reserve_items<char>(beside, cell.in_offset, o.beside_count, w.beside.size);
    for (size_t i = 0; i < w.further.size(); i++)
        o.further[i] = reserve_items<char>(further[i], cell.out_offset, o.out_count, w.further[i].size);
    if (w.capacity_over_count)
        o.length = reserve_items<int32_t>(length, 0, 1);
    if (o.segments)
        o.offsets = reserve_items<int32_t>(offsets, 0, o.segments + int64_t{1});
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
    return {"CUB", enqueue, true};
}

size_t Rig::primgen_scratch() const
{
    size_t bytes = 0;
    if (Call(cell, operands).pass_to(prim_scratch_size, queue, &bytes))
        throw Refusal{prim_error()};
    return bytes;
}

size_t Rig::input_bytes() const
{
    const size_t bytes = total_bytes(Call(cell, operands).in);
    return cell.workload->capacity_over_count ? bytes / cell.workload->capacity_over_count : bytes;
}

size_t Rig::output_bytes() const
{
    const Workload &w = *cell.workload;
    if (w.counts > 1) // a partition writes each item once
        return operands.n * w.out.size;
    Operands written = operands;
    if (w.result == Result::kept) {
        check_cuda(cudaMemcpy(&written.out_count, operands.counts, sizeof(int32_t), cudaMemcpyDeviceToHost));
        written.out_count = std::clamp(written.out_count, 0, operands.out_count);
    } else if (w.capacity_over_count) {
        written.out_count = operands.n;
    }
    return total_bytes(Call(cell, written).out);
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
    const Call call(cell, operands);
    for (const prim_array &array : call.out)
        check_cuda(cudaMemsetAsync(array.memory, POISON, array.count * prim_type_size(array.type), stream));
    double us = time_batch(side, 1);
    if (prim_finish(queue)) // reports the faults that only the device sees
        throw Refusal{prim_error()};
    Operands written = operands;
    written.from_cub = side.is_cub;
    long long place = cell.workload->first_wrong(written);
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
