@-- A tile in shared memory, where each thread has a run of ITEMS neighbouring items, PITCH from the next.
@self.T, self.ITEMS, self.handle = T, ITEMS, ("SHARED %s_shared *"):format(self.name)
@function self.pack(of)
@    return use("thread/pack", { name = ("shared_%s_x%d"):format(T.name, of.width), T = T, space = "SHARED", shape = of })
@end
typedef struct {
    __attribute__((aligned(16))) $T item[${BLOCK * PITCH}];
@if parameters.carries then
        $T carry[$BLOCK]; // what comes before each run
        int bare;  // the items of the very first run, if nothing comes before it
@end
} ${self}_shared;

// The run of item `at + ahead`, and where the item is. A constant `ahead` of whole runs costs nothing.
DEVICE u32 ${self}_run(u32 at, u32 ahead) { return (at + ahead % $ITEMS) / $ITEMS + ahead / $ITEMS; }
DEVICE SHARED $T *${self}_item(${self.handle}s, int at, int ahead)
{
    return s->item + at + ahead${PITCH > ITEMS and (" + %s_run(at, ahead) * %d"):format(self.name, PITCH - ITEMS) or ""};
}
