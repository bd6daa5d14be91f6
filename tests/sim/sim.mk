# The wave simulator: stand-ins for the HIP libraries. Neither is sanitized itself; the kernels are.
SIM_CXX = $(shell command -v g++)
SIM_CPPFLAGS = -D_GNU_SOURCE -DSIM_CXX='"$(SIM_CXX)"'
# Fibers switch stacks behind the back of a shadow stack.
SIM_CC = gcc -std=c11 -O2 -g -Wall -Wextra $(WERROR) -fcf-protection=none -fno-omit-frame-pointer $(SIM_CPPFLAGS)
SIM_LIBRARY := -shared -fPIC -fvisibility=hidden -pthread -Wl,-z,defs

SIM_COMMON := $(wildcard tests/sim/*.h) tests/sim/sim.mk
SIM_HIPRTC := $(addprefix tests/sim/,hiprtc.c rewrite.c)
SIM_HIP := $(addprefix tests/sim/,device.c fiber.c graph.c grid.c handle.c memory.c module.c stream.c support.c watchdog.c)

.PHONY: sim
sim: build/sim/libamdhip64.so build/sim/libhiprtc.so build/sim/selftest.t

build/sim/libamdhip64.so: $(SIM_HIP) $(SIM_COMMON)
	@mkdir -p $(@D)
	$(SIM_CC) $(SIM_LIBRARY) -o $@ $(SIM_HIP) -ldl -lrt

build/sim/libhiprtc.so: $(SIM_HIPRTC) tests/sim/shim.hpp $(SIM_COMMON)
	$(if $(SIM_CXX),,$(error The wave simulator needs g++))
	@mkdir -p $(@D)
	$(SIM_CC) $(SIM_LIBRARY) -o $@ $(SIM_HIPRTC)

build/sim/selftest.t: tests/sim/selftest.c tests/sim/selftest.hip build/sim/libamdhip64.so build/sim/libhiprtc.so
	$(SIM_CC) -fsanitize=address,undefined -pthread -o $@ $< -Lbuild/sim -lamdhip64 -lhiprtc -Wl,-rpath,'$$ORIGIN'
