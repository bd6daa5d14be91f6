@-- The records of one level of a sort, in which each bucket becomes a group of tiles and is cut into child buckets.
@local scale = not order.compares and use("thread/key_scale", { order = order })
@self.scale, self.CELLS = scale, 16
@use("thread/bucket")
@local function pointer(type, name, const) return ("%s%s *%s"):format(const and "const " or "", type, name) end
// A key's digit is its cell of the scale, or if the group `has_cells`, that cell's entry in a table. With a `span`, the key
// searches so many splitters from that entry on, or all of them if there is no table.
typedef struct {
@if scale then
        $scale scale;
@end
    i64 start;
    u32 first_child, table, tiles; // its table begins at entry 16 * table
    int digits, span, has_cells;
} sort_group;

// Equal keys are cut by their position in the group, so that no key is too common.
typedef struct {
    ${order.O} ordinal;
    i64 position;
} sort_splitter;

typedef struct {
    bucket from; // the group's bucket, from the tile's first run on
    int skip, count;
    u32 group, tile;
} sort_tile_task;

// What each level has handed out. The next level's follow.
typedef struct {
    u32 buckets, slots, table, tickets;
} sort_counts;

@self.bytes = { bucket = 32, group = 64, splitter = (order.O.size + 7) // 8 * 8 + 8, task = 48, counts = 16 }
@for _, record in ipairs({ { "bucket", "bucket" }, { "sort_group", "group" }, { "sort_splitter", "splitter" }, { "sort_tile_task", "task" } }) do
    typedef char ${record[1]}_fits[sizeof(${record[1]}) <= ${self.bytes[record[2]]} ? 1 : -1];
@end
@self.counts = pointer("sort_counts", "counts")
@self.earlier = { "const u16 *earlier_table" }
@function self.records(const)
@    return { pointer("sort_group", "groups", const), pointer("sort_tile_task", "tasks", const),
@        pointer("sort_splitter", "splitters", const), pointer("u32", "cells", const) }
@end
