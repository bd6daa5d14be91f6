// Turns a cell into the sizes of its arrays and the arguments of prim_run.
#pragma once

#include "data.h"

#include <primgen.h>

// A workload on particular data.
struct Cell {
    const Workload *workload;
    int n;
    Shape shape = Shape::random;
    int in_offset = 0, out_offset = 0; // in items, from an aligned address
    uint64_t seed = 1;
    std::string extra_flags = {}; // for primgen alone
};

// Operands with their sizes but no memory. `drawn_segments` counts where the workload's parts are segments.
Operands size_operands(const Cell &cell, int drawn_segments);
bool gives_places(const Workload &workload);

class Call
{
  public:
    Call(const Cell &cell, const Operands &o);

    // Calls prim_run, or a function that ends in the same parameters.
    template <class Function, class... Leading> int pass_to(Function function, Leading... leading) const
    {
        prim_options options = {flags.c_str(), nullptr, 0};
        return function(leading..., primitive, in.data(), static_cast<int>(in.size()), out.data(),
                        static_cast<int>(out.size()), flags.empty() ? nullptr : &options);
    }

    std::vector<prim_array> in, out;

  private:
    void list_inputs(const Workload &w, const Operands &o);
    void list_outputs(const Workload &w, const Operands &o);
    void divide(const Workload &w, const Operands &o);

    const char *primitive;
    std::string flags;
};
