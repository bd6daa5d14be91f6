@-- The state of one thread's pass over items in order: their total so far, and the `outputs` that a scan goes to.
@self.handle = self.name .. " *"
typedef struct {
    ${outputs.handle}outputs;
    int started;
    $T total;
} $self;
