@-- Checks a histogram's call, and chooses by its sizes among device/bin_kernels, which takes the `finder`.
@local samples = request.inputs[1]
@local CHANNELS = options.channels or 1
@local ACTIVE = options.active or CHANNELS
@if ACTIVE > CHANNELS then refuse("active=%d needs channels=%d or more", ACTIVE, ACTIVE) end
@for _, one in ipairs(concat(request.inputs, request.outputs)) do
@    if one.type.fields and not (one == samples and options.map) then
@        unsuited("%s: '%s' must be numbers, not structs%s", request.primitive, one.name, one == samples and "; give a map" or "")
@    end
@end
@local kernels = use("device/bin_kernels", { finder = finder, CHANNELS = CHANNELS, ACTIVE = ACTIVE })
@local tuning, totals, passed = kernels.tuning, kernels.totals, kernels.arguments
@local by_value, SLOTS = kernels.by_value, kernels.SLOTS
@self.ACTIVE = ACTIVE
@-- Host logic, for `bins` bins in each channel.
@function self.host()
    i64 slots = bins * $ACTIVE;
    require(slots < 2147483647, "there must be fewer than 2^31 - 1 bins in all");
    require(n < ${1 << 44}, "there must be fewer than 2^44 samples");
    @if CHANNELS > 1 then
        require(n % $CHANNELS == 0, "the number of samples must be a multiple of channels=$CHANNELS");
        @if samples.kind == "rows" then
            require(samples_length % $CHANNELS == 0, "the length of the rows must be a multiple of channels=$CHANNELS");
        @end
    @end
    if (slots == 0)
        return;
    @kernels.faults.host()
    @totals.reserve(("(slots > %d%s)"):format(SLOTS, totals.meets and "" or " || n > " .. tuning.alone))

    // A block's counters have 32 bits. Beyond the first dozen, it must have enough samples to be worth its table.
    i64 fewest = most(1, div_up(n, ${1 << 30})), resident = least(processors() * ${tuning.blocks_per_processor}, 32768);
    i64 worth = 12 + n / (least(slots, ${by_value and kernels.VALUES or SLOTS}) * ${tuning.per_slot});
    i64 slices = n <= ${tuning.alone} ? 1 : most(fewest, least(div_up(n, ${tuning.slice}), least(worth, resident)));
    if (slots <= $SLOTS${totals.meets and "" or " && slices == 1"}) {
        launch(${kernels.table}, slices, $passed);
        return;
    }
    @if by_value then
        @totals.clear()
        launch(${kernels.table}, slices, $passed);
    @else
        // With few samples, each block reads them all and has its slots to itself.
        i64 parts = div_up(slots, $SLOTS);
        if (parts > 1 && n * div_up(parts, processors()) <= ${tuning.reread}) {
            slices = 1;
            launch(${kernels.table}, parts, $passed);
            return;
        }
        @totals.clear()
        parts = div_up(slots, ${kernels.PACKED_SLOTS});
        @if not totals.meets then
            if (slots <= $SLOTS)
                launch(${kernels.table}, slices, $passed);
            else
        @end
        if (parts <= ${tuning.most_parts} && n >= slots * ${tuning.packed_from}) {
            slices = most(fewest, least(div_up(n, ${tuning.packed_slice}), most(1, processors() / parts)));
            launch(${kernels.packed}, slices * parts, $passed);
        } else {
            slices = most(fewest, least(div_up(n + slots, ${tuning.slice}), resident));
            launch(${kernels.cached}, slices, $passed);
        }
    @end
    @totals.finish()
@end
