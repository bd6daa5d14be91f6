@-- The hidden bundle of named values and ambient operands. Its type is not named_t, which a value `t` would hide.
@self.bundle = bundle("primgen_values", members, "hidden_t")
// The first parameter of each function that may need the named values.
#define VALUES __attribute__((unused)) const ${self.bundle} primgen_values
