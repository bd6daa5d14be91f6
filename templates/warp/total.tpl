@-- Gives all lanes the `kind` of total, "sum", "least", "most" or "union", of their unsigned x. The whole warp calls it.
@self.name = "warp_" .. kind .. "_" .. T.name
@local half = T.size == 8 and use("warp/total", { kind = kind, T = types.u32 })
@need(target.warp_totals and "warp_totals" or "shuffle")
DEVICE $T $self($T x)
{
@if half and kind == "sum" then
        return $half((u32)x & 0x3fffff) + ((u64)$half((u32)(x >> 22) & 0x3fffff) << 22) + ((u64)$half((u32)(x >> 44)) << 44);
@elseif half then
        const u32 high = $half((u32)(x >> 32));
        return (u64)high << 32 | $half((u32)(x >> 32) == high ? (u32)x : ${kind == "least" and "~0u" or "0"});
@elseif target.warp_totals then
        return ${kind}_of_lanes(x);
@else
        UNROLLED for (int distance = 1; distance < WARP; distance *= 2) {
            const u32 other = shuffle_word(x, thread_index() ^ distance);
            x = ${kind == "sum" and "x + other" or kind == "union" and "x | other" or ("other %s x ? other : x"):format(kind == "least" and "<" or ">")};
        }
        return x;
@end
}
