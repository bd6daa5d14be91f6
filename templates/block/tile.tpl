@-- A tile in shared memory, where each thread has a run of ITEMS neighbouring items.
@local T, V = op.T, shape.width
@-- An odd number of packs from run to run keeps the threads on different banks.
@local PITCH = ITEMS + (BLOCK > 1 and ITEMS // V % 2 == 0 and V or 0)
@self.T, self.op, self.ITEMS, self.handle = T, op, ITEMS, ("SHARED %s_shared *"):format(self.name)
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

// Where item `at` of the tile is.
DEVICE SHARED $T *${self}_item(${self.handle}s, u32 at) { return s->item + ${PITCH > ITEMS and ("at / %d * %d + at %% %d"):format(ITEMS, PITCH, ITEMS) or "at"}; }
