@-- The order of indices into an ambient `array` of keys.
@self.T, self.compares = types.u64, true
DEVICE int ${self}_before(u64 a, u64 b) { return ${order}_before($array[a], $array[b]); }
