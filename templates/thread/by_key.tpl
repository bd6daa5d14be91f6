@-- The order of indices into an ambient `array` of keys.
@self.T, self.O, self.compares = types.u64, types.u64, true
@function self.of(index) return index end
DEVICE int ${self}_before(u64 a, u64 b) { return ${order}_before($array[a], $array[b]); }
