@self.bundle = bundle("values", request.values)
// The first parameter of each function that may need the named values.
#define VALUES __attribute__((unused)) const ${self.bundle} values
