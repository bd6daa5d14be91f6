@-- Writes a search that declares `found`: how many of the indices below `limit` pass `test(index)`, if those that do come first.
@-- Whatever they give, it stays within the limit. Each round tries several at once, and a whole warp shares them if `by_warp`.
@need("bits")
@if by_warp then need("votes") end
@local BITS = by_warp and 6 or 2
@self.THREADS = by_warp and "WARP" or 1
@function self.find(limit, test)
    i64 found = 0;
    ROLLED for (int shift = $limit > 0 ? (63 - leading_zeros_u64((u64)$limit)) / $BITS * $BITS : -1; shift >= 0; shift -= $BITS) {
        int passed = 0;
        UNROLLED for (int k = 1; k < ${by_warp and 65 or 4}; k += ${self.THREADS}) {
            const int step = k${by_warp and " + (int)((u32)thread_index() % WARP)" or ""};
            const i64 count = found + ((i64)step << shift), index = least(count, $limit) - 1;
            const int passes = (step < ${1 << BITS}) & (count <= $limit) & (${test("index")});
            passed += ${by_warp and "count_lanes(vote(passes))" or "passes"};
        }
        found += (i64)passed << shift;
    }
@end
