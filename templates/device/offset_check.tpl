@-- Reports offsets of `segments` that decrease or point outside the input. Rows need no check, and then all of this is empty.
@local faults = segments.checked and use("device/faults")
@self.list, self.passed = { faults and faults.bundle or nil }, faults and "faults, " or ""
@self.declared = faults and ("const %s faults, "):format(faults.bundle.name) or ""
@function self.one(head, tail)
    @if faults then
        if ($head < 0 || $head > $tail || $tail > cuts.items) {
            @faults.report("the offsets decrease or point outside the input")
        }
    @end
@end
@function self.host()
    @use("device/checks").segments(segments.checked, request.inputs[1])
    @if faults then faults.host() end
@end
