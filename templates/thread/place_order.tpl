@-- Orders places by their `keys` (a thread/either): i stands for item i of the first array, and ~j for item j of the second.
DEVICE int ${self}_before(i64 a, i64 b) { return ${order}_before($keys(a < 0, a, ~a, 0), $keys(b < 0, b, ~b, 0)); }
