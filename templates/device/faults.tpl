@-- Lets kernels report a mistake in the arrays that the host cannot see. The next call that waits gives the message.
@self.bundle = bundle("faults", { "u32 *first_fault" })
@-- A launcher keeps the word in its workspace, and the runtime has one for each queue.
@self.word = unit.standalone and state(4) or "fault_word()"
@-- The host logic that comes before the launches.
@function self.host()
    buffer first_fault = ${self.word};
@end
@-- One statement, which any number of threads may run where `faults` is in scope.
@function self.report(message)
    ${self}_report(faults, ${("0x%08xu"):format(unit:fault(message))}); // $message
@end
// An earlier call's fault stays, as it may be the cause of this one.
DEVICE void ${self}_report(${self.bundle} faults, u32 code)
{
    if (!*faults.first_fault)
        *faults.first_fault = code;
}
