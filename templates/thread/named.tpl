@-- The hidden bundle of named values and ambient operands. Its type is not named_t, which a value `t` would hide.
@self.bundle = bundle("named", members, "hidden_t")
// The first parameter of each function that may need the named values.
#define NAMED __attribute__((unused)) const ${self.bundle} named
