@-- Reports offsets of `segments` that decrease or point outside the input. Rows need no check, and then all of this is empty.
@local faults, wrong = segments.checked and use("device/faults"), segments.checked and use("thread/wrong_segment")
@self.list, self.passed = { faults and faults.bundle or nil }, faults and "faults, " or ""
@self.declared = faults and ("const %s faults, "):format(faults.bundle.name) or ""
@function self.one(head, tail)
    @if faults then
        if ($wrong((u64)$head, (u64)$tail, cuts.items)) {
            @faults.report(wrong.FAULT)
        }
    @end
@end
@function self.host()
    @use("device/checks").segments(segments.checked)
    @if faults then faults.host() end
@end
