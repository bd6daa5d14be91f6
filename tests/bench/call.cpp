#include "call.h"

#include "report.h"

#include <map>

namespace
{

constexpr int IMAGE_GAP = 64; // items between rows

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

int output_count(const Workload &w, const Operands &o)
{
    switch (w.result) {
    case Result::value:
    case Result::value_and_index:
        return 1;
    case Result::top:
        return std::min(w.k(o.n), o.n);
    case Result::per_segment:
        return o.segments;
    case Result::bins:
        return w.setting.bins * w.setting.active;
    case Result::decoded:
        return o.n;
    default:
        return o.in_count;
    }
}

} // namespace

Operands size_operands(const Cell &cell, int drawn_segments)
{
    const Workload &w = *cell.workload;
    Operands o = {};
    o.setting = w.setting;
    o.n = o.in_count = cell.n;
    if (w.capacity_over_count)
        o.n = std::max(1, cell.n / w.capacity_over_count);
    if (w.parts == Parts::rows || w.parts == Parts::image) {
        o.row_length = static_cast<int>(w.part_length(0, cell.n));
        o.pitch = o.row_length + (w.parts == Parts::image ? IMAGE_GAP : 0);
        const int rows = std::clamp(cell.n / o.row_length, 1, INT_MAX / o.pitch);
        o.n = rows * o.row_length;
        o.in_count = rows * o.pitch;
        o.segments = w.parts == Parts::rows ? rows : 0;
    } else if (w.parts == Parts::segments) {
        o.segments = drawn_segments;
    } else if (w.parts == Parts::empty_segments) {
        o.segments = cell.n;
    }
    if (w.result == Result::decoded)
        o.in_count = o.segments;
    o.beside_count = w.result == Result::bins ? w.setting.bins + 1 : o.in_count;
    o.out_count = output_count(w, o);
    return o;
}

bool gives_places(const Workload &workload)
{
    return workload.result == Result::pairs || workload.result == Result::indices || workload.result == Result::top;
}

Call::Call(const Cell &cell, const Operands &o) : primitive(cell.workload->primitive), flags(cell.workload->flags)
{
    list_inputs(*cell.workload, o);
    list_outputs(*cell.workload, o);
    divide(*cell.workload, o);
    if (!cell.extra_flags.empty())
        flags += (flags.empty() ? "" : " ") + cell.extra_flags;
}

void Call::list_inputs(const Workload &w, const Operands &o)
{
    in = {prim_wrap(o.in, type_code(w.in), o.in_count)};
    if (w.result == Result::pairs)
        in.push_back(prim_wrap(o.places, PRIM_I32, o.in_count));
    if (w.beside.name) {
        in.push_back(prim_wrap(o.beside, type_code(w.beside), o.beside_count));
    } else if (w.result == Result::bins) {
        in.push_back(prim_constant(&w.setting.low, PRIM_F64, 1));
        in.push_back(prim_constant(&w.setting.high, PRIM_F64, 1));
    }
    if (w.capacity_over_count) {
        for (prim_array &array : in)
            array = prim_counted(array, prim_wrap(o.length, PRIM_I32, 1));
    }
}

void Call::list_outputs(const Workload &w, const Operands &o)
{
    if (w.result != Result::indices)
        out.push_back(prim_wrap(o.out, type_code(w.out), o.out_count));
    if (w.result == Result::value_and_index)
        out.push_back(prim_wrap(o.index, PRIM_I64, 1));
    if (gives_places(w))
        out.push_back(prim_wrap(o.out_places, PRIM_I32, o.out_count));
    for (size_t i = 0; i < w.further.size(); i++)
        out.push_back(prim_wrap(o.further[i], type_code(w.further[i]), o.out_count));
    if (w.counts)
        out.push_back(prim_wrap(o.counts, PRIM_I32, w.counts));
}

void Call::divide(const Workload &w, const Operands &o)
{
    auto cut_in_rows = [&](std::vector<prim_array> &arrays) {
        for (prim_array &array : arrays)
            array = prim_rows(array, o.row_length, o.pitch);
    };
    if (w.parts == Parts::halves) {
        for (size_t i = 0, count = in.size(); i < count; i++) {
            in.push_back(prim_slice(in[i], o.n / 2, o.n - o.n / 2));
            in[i] = prim_slice(in[i], 0, o.n / 2);
        }
    } else if (w.parts == Parts::image) {
        in[0] = prim_rows(in[0], o.row_length, o.pitch);
    } else if (w.parts == Parts::rows) {
        cut_in_rows(in);
        if (w.result != Result::per_segment)
            cut_in_rows(out);
        in.push_back(PRIM_NONE);
    } else if (o.segments && w.result != Result::decoded) {
        in.push_back(prim_wrap(o.offsets, PRIM_I32, o.segments + int64_t{1}));
    }
}
