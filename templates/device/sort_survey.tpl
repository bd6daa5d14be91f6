@-- Plans a level, with one block for each bucket: its digits, the tasks of its tiles and the records of its children.
@-- The first level has `roots` buckets: the whole input, or the long segments among the empty records of device/sort_windows.
@local K, BLOCK, TILE, DIGITS, small = order.T, shape.survey.BLOCK, shape.TILE, shape.DIGITS, shape.survey
@local sample = use("block/sample", { shape = small, TILE = TILE, segmented = segmented })
@self.together = shape.tuning.compare_all > 0 and small.votes and not (segmented or order.compares) or false
@local choose = use("block/splitters", {
@    name = "digits", order = order, shape = small, level = level, sample = sample, DIGITS = DIGITS, together = self.together,
@    radix_bits = shape.radix and shape.BITS,
@})
@local stripes, sum = use("block/stripes", { shape = small }), use("block/sum", { shape = small })
typedef struct {
    ${choose}_shared choose;
    ${sample}_shared runs;
    u32 first_slot, first_child, child_slot, table, allowed;
} ${self}_shared;

// The digits that bring buckets down to `goal` items in `left` levels. Early levels take more than their share, since
// their buckets come out uneven, but make none smaller than `smallest`.
DEVICE int ${self}_digits(i64 count, i64 goal, i64 smallest, int left)
{
    const float wanted = (float)count / (float)goal * 1.4f;
    int digits = 0;
    ROLLED for (int step = ${DIGITS // 2}; step && left > 1; step /= 2) {
        float reach = 1;
        ROLLED for (int level = 0; level < left; level++)
            reach *= (float)(digits + step);
        digits += reach < wanted ? step : 0;
    }
    return (int)least(left > 1 ? digits + 1 : $DIGITS, div_up(count, smallest));
}

// Finds room for a group's records. One thread calls it.
DEVICE void ${self}_reserve(SHARED ${self}_shared *s, GLOBAL sort_counts *counts, GLOBAL sort_tile_task *tasks, bucket from, extent all,
                            u32 digits, int left, int root, ${segmented and "i64 total" or "int writes"})
{
    const u32 tiles = (u32)div_up(all.count, $TILE), child_slots = left > 1 ? (u32)(all.count / $TILE) + digits : 0;
    const u32 table = (u32)div_up((i64)tiles * (digits + 1), 16);
    s->allowed = 1;
    if (root) {
@if segmented then
            // Offsets that decrease can make segments overlap, and need more records than there are.
            const u32 share = (u32)(all.count / ${TILE // 16});
            if ((i64)add_global(&counts->buckets, share) + share > total / ${TILE // 16}) {
                add_global(&counts->buckets, 0 - share);
                s->allowed = 0;
                return;
            }
            s->first_slot = add_global(&counts->slots, tiles);
@else
            const sort_counts none = {0, 0, 0, 0}, own = {1, tiles, table, 0}, next = {digits, child_slots, 0, 0};
            ROLLED for (int level = 2; writes && level <= left; level++)
                counts[level] = none;
            if (writes)
                counts[0] = own, counts[1] = next;
            s->first_slot = s->first_child = s->child_slot = s->table = 0;
            return;
@end
    } else {
        // Siblings have neighbouring slots, so that they read the cache lines that they share at about the same time.
        s->first_slot = from.slot + (u32)((all.start - from.start) / $TILE);
        ROLLED for (i64 spare = s->first_slot + tiles; spare <= from.slot + (all.start + all.count - from.start) / $TILE; spare++)
            tasks[spare].count = 0;
    }
    const u32 first_child = add_global(&counts[1].buckets, digits), child_slot = add_global(&counts[1].slots, child_slots);
    s->table = add_global(&counts->table, table), s->first_child = first_child, s->child_slot = child_slot;
}
@local list = concat({ ("const %s *from_keys"):format(K.name), level.counts, "const bucket *buckets" }, level.earlier, level.records(false),
@    { "bucket *children", "i64 roots", "i64 total", "i64 goal", "i64 smallest", "i64 left", "i64 per_digit", "i64 spare", "i64 seed", counted },
@    shape.radix and { "radix_plan *plan", "i64 tries_radix" } or {})
@self.kernel = kernel("survey", BLOCK, list, function()
    i64 end = roots ? roots : counts->buckets;
    @if segmented then
        // Most often no window has a long segment, which the threads find out faster together.
        u32 found = !roots;
        ROLLED for (i64 index = block_index() + thread_index() * block_count(); index < roots; index += $BLOCK * block_count())
            found |= buckets[index].entry != 0;
        ${sum}_post_for_total(&s->runs.begins, found);
        sync_block();
        end = ${sum}_total(&s->runs.begins) ? end : 0;
        sync_block();
    @end
    // Several blocks may survey the whole input together. They all find the same, and the first writes it.
    const int together = ${self.together and "roots && block_count() > 1" or "0"}, writes = !together || block_index() == 0;
    ROLLED for (i64 index = together ? 0 : block_index(); index < end; index += block_count()) {
    @if segmented then
            const bucket from = buckets[index];
            if (roots && from.entry == 0)
                continue;
    @else
            bucket from = plain_bucket(0, ${counted.cut("total")});
            if (!roots)
                from = buckets[index];
    @end
        const extent all = ${sample}_measure(&s->runs, earlier_table, from);
        const i64 tiles = div_up(all.count, $TILE);
        sort_group group = {${level.scale and (order.numeric and "{0, 0, 0}, " or "{0, 0, 0, 0}, ") or ""}all.start, 0, 0, (u32)tiles,
                            ${self}_digits(all.count, goal, smallest, (int)left), 0, 0};

        if (thread_index() == 0)
            ${self}_reserve(s, counts, tasks, from, all, (u32)group.digits, (int)left, roots != 0, ${segmented and "total" or "writes"});
    @if counted.any and shape.radix then
            // Too few keys for samples leave no plan.
            if (tries_radix && group.digits < 2 && writes && thread_index() == 0)
                plan->digits = 0;
    @end
        sync_block();
        if (s->allowed && all.count) {
            group.first_child = s->first_child, group.table = s->table;
            ROLLED for (int d = fresh_thread_index(); writes && d < group.digits; d += $BLOCK) {
                const bucket child = {all.start, (i64)group.table * 16 + d * tiles, s->child_slot + (u32)d, (int)tiles, group.tiles};
                children[group.first_child + d] = child;
            }
            const i64 stride = div_up(all.count, least(per_digit * group.digits, ${small.TILE}));
            const int count = group.digits > 1 ? (int)(all.count / stride) : 0;
            const ${sample}_sampling samples = {stride, (u64)seed + (u64)(all.start + left) * 0x9e3779b97f4a7c15ul, count};
            SHARED i64 *address = s->choose.tile.address;
            $sample(&s->runs, address, tasks + s->first_slot, earlier_table, from, all.count, samples, (u32)index);
            if (count) {
                @stripes.declare(K, "key")
                @stripes.each(function(exists)
                    const i64 at = (address + first)[step];
                    if ($exists)
                        key[k] = from_keys[at];
                @end)
                $choose(&s->choose, &group, key, samples, (int)spare, splitters + group.first_child,
                        cells + ${level.CELLS // 4} * (i64)group.first_child, together${shape.radix and ", tries_radix ? plan : 0" or ""});
            }
            if (writes && thread_index() == 0)
                groups[index] = group;
        }
        sync_block();
    }
@end, { shared = { type = self.name .. "_shared", bytes = small.bytes.survey } })
