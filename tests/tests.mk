# The tests.
#
#   make test-programs   only builds. tests/run then needs nothing but build/ and prove
#   make test            builds and runs them, on every device and in the simulator
#   make stress          the same with whole products of types and operators, and more seeds
#
# Each program in tests/suite/ is built twice: plain for real devices, and sanitized, library and all, for the simulator.

test_dir := build/tests
test_suite := $(basename $(notdir $(wildcard tests/suite/*.c)))
test_support := $(filter-out child,$(basename $(notdir $(wildcard tests/support/*.c))))
test_sanitize := -fsanitize=address,undefined -fno-sanitize-recover=undefined
# The reference for expressions is C that wraps and does not contract.
test_flags = -std=c11 -D_GNU_SOURCE -O2 -g1 -Wall -Wextra $(WERROR) -fwrapv -ffp-contract=off -pthread -MMD -MP \
	-Iruntime -Itests/support $(shell pkg-config --cflags cmocka)
test_libraries = -lprimgen $(shell pkg-config --libs cmocka) -lm -ldl -pthread

.PHONY: test-programs test stress
test-programs: build/primgen sim $(test_dir)/locale/comma/LC_NUMERIC $(test_dir)/libcmocka.so.0 \
	$(test_dir)/libolder_nvrtc.so \
	$(foreach flavour,plain sanitized,$(addprefix $(test_dir)/$(flavour)/,child $(test_suite:=.t)))

test: test-programs
	tests/run

stress: test-programs
	PRIMGEN_TEST_STRESS=1 tests/run

# $(1) is the flavour, $(2) its flags and $(3) its library's folder, from the programs'.
define test_rules
$(test_dir)/objects/$(1)/%.o: tests/%.c
	@mkdir -p $$(@D) $(test_dir)/$(1)
	$$(CC) $$(test_flags) $(2) -c $$< -o $$@

$(test_dir)/$(1)/child: $(test_dir)/objects/$(1)/support/child.o
$(test_suite:%=$(test_dir)/$(1)/%.t): $(test_dir)/$(1)/%.t: $(test_dir)/objects/$(1)/suite/%.o \
	$(test_support:%=$(test_dir)/objects/$(1)/support/%.o)
$(addprefix $(test_dir)/$(1)/,child $(test_suite:=.t)):
	$$(CC) $(2) $$^ -o $$@ -L$$(@D)/$(3) $$(test_libraries) -Wl,-rpath,'$$$$ORIGIN/$(3):$$$$ORIGIN/..'
endef
$(eval $(call test_rules,plain,,../..))
$(eval $(call test_rules,sanitized,$(test_sanitize),.))
$(addprefix $(test_dir)/plain/,child $(test_suite:=.t)): | build/libprimgen.so
$(addprefix $(test_dir)/sanitized/,child $(test_suite:=.t)): | $(test_dir)/sanitized/libprimgen.so

$(test_dir)/objects/library/%.o: %.c | build/templates.inc
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LIB_FLAGS) -g1 -fPIC -fvisibility=hidden $(test_sanitize) -MMD -MP -c $< -o $@

$(test_dir)/sanitized/libprimgen.so: $(LIB_SOURCES:%.c=$(test_dir)/objects/library/%.o)
	@mkdir -p $(@D)
	$(CC) -shared $(test_sanitize) -Wl,-z,nodelete $^ -o $@ $(LIB_LIBS)

$(test_dir)/libolder_nvrtc.so: tests/shims/older_nvrtc.c
	@mkdir -p $(@D)
	$(CC) -std=c11 -O2 -Wall -Wextra $(WERROR) -shared -fPIC $< -o $@ -ldl

# For a machine that is given build/ and has no cmocka.
$(test_dir)/libcmocka.so.0:
	@mkdir -p $(@D)
	cp -L "$$($(CC) -print-file-name=$(@F))" $@

# localedef gives status 1 for a locale with one category.
$(test_dir)/locale/comma/LC_NUMERIC: tests/support/comma.locale tests/support/comma.charmap
	@mkdir -p $(@D)
	localedef --quiet -c -i $< -f $(word 2,$^) $(@D) || [ $$? = 1 ]

-include $(wildcard $(test_dir)/objects/*/*/*.d)
