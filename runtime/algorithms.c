#include "runtime/error.h"

#include <math.h>

int prim_transform(prim_queue *q, const prim_array *in, int inputs, prim_array out, const prim_options *o)
{
    return prim_run(q, "transform", in, inputs, &out, out.kind != PRIM_KIND_NONE, o);
}

int prim_reduce(prim_queue *q, prim_array in, prim_array result, const prim_options *o)
{
    return prim_run(q, "reduce", &in, 1, &result, 1, o);
}

int prim_argmin(prim_queue *q, prim_array in, prim_array value, prim_array index, const prim_options *o)
{
    return prim_run(q, "argmin", &in, 1, (prim_array[]){value, index}, 2, o);
}

int prim_argmax(prim_queue *q, prim_array in, prim_array value, prim_array index, const prim_options *o)
{
    return prim_run(q, "argmax", &in, 1, (prim_array[]){value, index}, 2, o);
}

int prim_scan(prim_queue *q, prim_array in, prim_array out, const prim_options *o)
{
    return prim_run(q, "scan", &in, 1, &out, 1, o);
}

int prim_sort(prim_queue *q, prim_array keys, prim_array sorted, const prim_options *o)
{
    return prim_run(q, "sort", &keys, 1, &sorted, 1, o);
}

int prim_sort_pairs(prim_queue *q, prim_array keys, prim_array values, prim_array sorted_keys, prim_array sorted_values,
                    const prim_options *o)
{
    return prim_run(q, "sort_pairs", (prim_array[]){keys, values}, 2, (prim_array[]){sorted_keys, sorted_values}, 2, o);
}

int prim_argsort(prim_queue *q, prim_array keys, prim_array indices, const prim_options *o)
{
    return prim_run(q, "argsort", &keys, 1, &indices, 1, o);
}

int prim_segmented_sort(prim_queue *q, prim_array keys, prim_array offsets, prim_array sorted, const prim_options *o)
{
    return prim_run(q, "segmented_sort", (prim_array[]){keys, offsets}, 2, &sorted, 1, o);
}

int prim_segmented_sort_pairs(prim_queue *q, prim_array keys, prim_array values, prim_array offsets,
                              prim_array sorted_keys, prim_array sorted_values, const prim_options *o)
{
    return prim_run(q, "segmented_sort_pairs", (prim_array[]){keys, values, offsets}, 3,
                    (prim_array[]){sorted_keys, sorted_values}, 2, o);
}

int prim_segmented_argsort(prim_queue *q, prim_array keys, prim_array offsets, prim_array indices,
                           const prim_options *o)
{
    return prim_run(q, "segmented_argsort", (prim_array[]){keys, offsets}, 2, &indices, 1, o);
}

int prim_merge(prim_queue *q, prim_array first, prim_array second, prim_array merged, const prim_options *o)
{
    return prim_run(q, "merge", (prim_array[]){first, second}, 2, &merged, 1, o);
}

int prim_merge_pairs(prim_queue *q, prim_array first_keys, prim_array first_values, prim_array second_keys,
                     prim_array second_values, prim_array merged_keys, prim_array merged_values, const prim_options *o)
{
    return prim_run(q, "merge_pairs", (prim_array[]){first_keys, first_values, second_keys, second_values}, 4,
                    (prim_array[]){merged_keys, merged_values}, 2, o);
}

int prim_top_k(prim_queue *q, prim_array keys, prim_array top, prim_array indices, const prim_options *o)
{
    return prim_run(q, "top_k", &keys, 1, (prim_array[]){top, indices}, 2, o);
}

int prim_segmented_top_k(prim_queue *q, prim_array keys, prim_array offsets, prim_array top, prim_array indices,
                         const prim_options *o)
{
    return prim_run(q, "segmented_top_k", (prim_array[]){keys, offsets}, 2, (prim_array[]){top, indices}, 2, o);
}

int prim_select(prim_queue *q, prim_array in, prim_array out, prim_array count, const prim_options *o)
{
    return prim_run(q, "select", &in, 1, (prim_array[]){out, count}, 2, o);
}

int prim_select_flagged(prim_queue *q, prim_array in, prim_array flags, prim_array out, prim_array count,
                        const prim_options *o)
{
    return prim_run(q, "select_flagged", (prim_array[]){in, flags}, 2, (prim_array[]){out, count}, 2, o);
}

int prim_select_indices(prim_queue *q, prim_array in, prim_array indices, prim_array count, const prim_options *o)
{
    return prim_run(q, "select_indices", &in, 1, (prim_array[]){indices, count}, 2, o);
}

int prim_partition(prim_queue *q, prim_array in, prim_array first, prim_array second, prim_array counts,
                   const prim_options *o)
{
    return prim_run(q, "partition", &in, 1, (prim_array[]){first, second, counts}, 3, o);
}

int prim_partition_flagged(prim_queue *q, prim_array in, prim_array flags, prim_array first, prim_array second,
                           prim_array counts, const prim_options *o)
{
    return prim_run(q, "partition_flagged", (prim_array[]){in, flags}, 2, (prim_array[]){first, second, counts}, 3, o);
}

int prim_partition_three(prim_queue *q, prim_array in, prim_array first, prim_array second, prim_array third,
                         prim_array counts, const prim_options *o)
{
    return prim_run(q, "partition_three", &in, 1, (prim_array[]){first, second, third, counts}, 4, o);
}

int prim_unique(prim_queue *q, prim_array keys, prim_array unique, prim_array count, const prim_options *o)
{
    return prim_run(q, "unique", &keys, 1, (prim_array[]){unique, count}, 2, o);
}

int prim_unique_by_key(prim_queue *q, prim_array keys, prim_array values, prim_array unique, prim_array unique_values,
                       prim_array count, const prim_options *o)
{
    return prim_run(q, "unique_by_key", (prim_array[]){keys, values}, 2, (prim_array[]){unique, unique_values, count},
                    3, o);
}

int prim_run_length_encode(prim_queue *q, prim_array keys, prim_array unique, prim_array lengths, prim_array count,
                           const prim_options *o)
{
    return prim_run(q, "run_length_encode", &keys, 1, (prim_array[]){unique, lengths, count}, 3, o);
}

int prim_run_length_decode(prim_queue *q, prim_array values, prim_array lengths, prim_array out, prim_array count,
                           const prim_options *o)
{
    return prim_run(q, "run_length_decode", (prim_array[]){values, lengths}, 2, (prim_array[]){out, count}, 2, o);
}

int prim_reduce_by_key(prim_queue *q, prim_array keys, prim_array values, prim_array unique, prim_array totals,
                       prim_array count, const prim_options *o)
{
    return prim_run(q, "reduce_by_key", (prim_array[]){keys, values}, 2, (prim_array[]){unique, totals, count}, 3, o);
}

int prim_scan_by_key(prim_queue *q, prim_array keys, prim_array values, prim_array out, const prim_options *o)
{
    return prim_run(q, "scan_by_key", (prim_array[]){keys, values}, 2, &out, 1, o);
}

int prim_histogram(prim_queue *q, prim_array samples, prim_array edges, prim_array counts, const prim_options *o)
{
    return prim_run(q, "histogram", (prim_array[]){samples, edges}, 2, &counts, 1, o);
}

int prim_histogram_even(prim_queue *q, prim_array samples, double low, double high, prim_array counts,
                        const prim_options *o)
{
    // Host logic cannot read constants.
    if (!(low < high) || !isfinite(high - low))
        return fail(PRIM_ERROR_ARGUMENT, "histogram_even: low must be less than high, and both finite, not %g and %g",
                    low, high);
    const prim_array in[] = {samples, prim_constant(&low, PRIM_F64, 1), prim_constant(&high, PRIM_F64, 1)};
    return prim_run(q, "histogram_even", in, 3, &counts, 1, o);
}

int prim_segmented_reduce(prim_queue *q, prim_array in, prim_array offsets, prim_array out, const prim_options *o)
{
    return prim_run(q, "segmented_reduce", (prim_array[]){in, offsets}, 2, &out, 1, o);
}

int prim_segmented_argmin(prim_queue *q, prim_array in, prim_array offsets, prim_array values, prim_array indices,
                          const prim_options *o)
{
    return prim_run(q, "segmented_argmin", (prim_array[]){in, offsets}, 2, (prim_array[]){values, indices}, 2, o);
}

int prim_segmented_argmax(prim_queue *q, prim_array in, prim_array offsets, prim_array values, prim_array indices,
                          const prim_options *o)
{
    return prim_run(q, "segmented_argmax", (prim_array[]){in, offsets}, 2, (prim_array[]){values, indices}, 2, o);
}

int prim_segmented_scan(prim_queue *q, prim_array in, prim_array offsets, prim_array out, const prim_options *o)
{
    return prim_run(q, "segmented_scan", (prim_array[]){in, offsets}, 2, &out, 1, o);
}
