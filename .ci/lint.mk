# `make lint`: formatting, linters and the compiler's strict checks, with warnings as errors.

lint_source := $(LIB_SOURCES) $(wildcard cli/*.c)
lint_tests := $(wildcard examples/*.c tests/suite/*.c tests/support/*.c tests/sim/*.c tests/shims/*.c tests/bench/*.c)
lint_formatted := $(shell find gen runtime cli examples tests -regex '.*\.\(c\|h\|cpp\|hpp\|cu\|cuh\)')
lint_toolkit = $(abspath $(dir $(shell command -v nvcc))..)

.PHONY: lint lint-format lint-lua lint-scripts lint-strict
lint: lint-format lint-lua lint-scripts lint-strict $(addprefix lint-tidy/,$(lint_source) $(lint_tests))

lint-format:
	clang-format --dry-run --Werror $(lint_formatted)

lint-lua:
	@rm -rf build/lint && mkdir -p build/lint
	@for file in templates/*/*.tpl; do \
		$(LUA) -e 'print(dofile("gen/lua/expander.lua").translate(io.read("a")))' <$$file \
			>build/lint/$$(echo $$file | tr / _).lua; \
	done
	luacheck --quiet --no-color gen templates build/lint

lint-scripts:
	shellcheck .ci/run tests/run

lint-strict: build/templates.inc
	$(CC) $(LIB_FLAGS) $(WARNINGS) -Werror -fsyntax-only $(lint_source)
	$(CXX) -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ runtime/primgen.h

lint-tidy/%: % build/templates.inc
	@clang-tidy --quiet $< -- $(LIB_FLAGS) -Iruntime -Itests/support -isystem $(lint_toolkit)/include -DTOOLKIT='""' \
		-DSIM_CXX='""' 2>/dev/null
