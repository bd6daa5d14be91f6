LUA ?= lua5.4
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes $(WERROR)
PACKAGES = build-essential pkg-config perl lua5.4 liblua5.4-dev libxxhash-dev libcmocka-dev pocl-opencl-icd ocl-icd-opencl-dev

# Lua is opened at run time, by the name of the library that pkg-config describes.
LUA_LIBRARY = $(shell objdump -p $$($(CC) -print-file-name=lib$$(pkg-config --libs-only-l lua5.4 | \
	sed 's/^-l//; s/ .*//').so) | sed -n 's/ *SONAME *//p')
LIB_SOURCES = $(wildcard gen/*.c runtime/*.c)
LIB_FLAGS = -std=gnu11 -D_GNU_SOURCE -DXXH_INLINE_ALL -DXXH_NO_PREFETCH -DLUA_LIBRARY='"$(LUA_LIBRARY)"' -I. -Ibuild \
	$(shell pkg-config --cflags lua5.4 libxxhash)
LIB_LIBS = -pthread -ldl
LIB_OBJECTS = $(LIB_SOURCES:%.c=build/objects/%.o)
CLI_OBJECTS = $(patsubst %.c,build/objects/%.o,$(wildcard cli/*.c))
EMBEDDED = gen/lua/main.lua $(sort $(filter-out %/main.lua,$(wildcard gen/lua/*.lua templates/*.lua templates/*/*)))

.PHONY: all deps demo clean
.DELETE_ON_ERROR:
# Nothing may be built before its packages are there.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

all: build/primgen build/libprimgen.so

deps:
	@dpkg -s $(PACKAGES) >/dev/null 2>&1 || { sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update && $$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y $(PACKAGES); }

demo: all build/add_ten
	build/primgen --type=float --only=transform --map='x + 10' --name=add_ten out
	build/primgen devices
	build/add_ten

build/add_ten: examples/add_ten.c build/libprimgen.so
	$(CC) $< -Iruntime -Lbuild -lprimgen -Wl,-rpath,'$$ORIGIN' -o $@

build/primgen: $(CLI_OBJECTS) $(LIB_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIB_LIBS) -o $@

build/libprimgen.so: $(LIB_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,libprimgen.so,-z,defs,-z,nodelete $^ $(LIB_LIBS) -o $@

build/objects/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) $(WARNINGS) $(CFLAGS) -fPIC -fvisibility=hidden -MMD -c $< -o $@

build/objects/gen/generate.o: build/templates.inc

# The folders are listed too, so that removing a template counts as a change.
build/templates.inc: gen/embed.lua $(EMBEDDED) $(sort $(dir $(EMBEDDED)))
	@mkdir -p $(@D)
	@$(LUA) $< $(EMBEDDED) >$@

clean:
	rm -rf build

-include $(wildcard build/objects/*/*.d)
-include tests/sim/sim.mk tests/tests.mk tests/bench/bench.mk .ci/lint.mk
