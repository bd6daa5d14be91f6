# The benchmarks.
#
#   make bench            builds and runs them. The GPU sections need nvcc and an NVIDIA GPU
#   make bench-programs   only builds, into build/bench/. The build/ folder can then be moved to a machine with a GPU
#
#   SECTIONS='matrix second'   the programs to run; by default all but sweep
#   FILTER='scan sum,argmax'   the workloads whose names contain one of these texts; '=sort u32' is a whole name,
#                              and '?' any character, such as a comma.
#                              'group' is all of selection, runs, segments and histograms; in sweep, the matrix's
#   SEED=2                     another draw for the second pass
#   BENCH_ARCH=sm_90           the GPU to build for; by default the one that is present
#   CCCL=path                  the folder that holds a newer cub/, cuda/ and thrust/ than the toolkit's
#
# The programs in build/bench/:
#
#   matrix [FILTER]          the rows of targets.tsv at five sizes: the JIT and generated launchers against CUB
#   second [FILTER [SEED]]   every workload at drawn sizes, data and alignments against CUB, worst first
#   limits [FILTER [TABLE]]  the tables scratch, growth (of time), hostile and aimed (input against a sort's sampling)
#   torch_top_k [FILTER]     top-k of rows against torch.topk, if python3 has PyTorch
#   startup [FILTER]         first calls with an empty cache and a warm one. CUDA_HOME says where the toolkit is
#   nvcc_time [FILTER [ARCH]]  nvcc on a generated sort and on CUB's. It needs no GPU
#   overhead [FILTER]        the host's time for a repeated call, over a bare launch
#   cpu [FILTER]             OpenCL on the CPU against plain C loops and qsort
#   sweep [OPTIONS] FILTER [FLAGS...]
#                            microseconds for CUB, the defaults, and each string of extra flags
#       -s 1000,2^20,2^22.5      the sizes; by default the matrix's
#       -f FILE                  more strings of flags, one a line; /dev/stdin works
#       -d sorted,zipf           the kinds of data, or all; data.h describes them
#       -i N, -o N               start the input or the output N items past an aligned address
#       -c, -e                   leave out CUB, or the defaults
#       -k                       then list the kernels of each call with their times. Needs the toolkit's CUPTI
#       -1                       make each call just once, for a profiler
#       -l                       list the workloads and the kinds of data
#
# Each prints a table and writes it as NAME.tsv, beside the program or in the folder BENCH_OUT. A ratio is the other
# side's time over primgen's. "floor" is a target that lies past the floor and is met by 95% of it. A wrong result gives
# a failing status, as does a call that is refused, faults or hangs, after the other calls have run; a missed target
# does not. BENCH_JOBS sets how many threads compile ahead of the timing; 0 is none.
#
# A new workload is a line at the end of its family's file, such as scan.cu or histogram.cu. To be in the matrix it
# also needs a line in targets.tsv, in launchers.cpp and among the launchers below.

SECTIONS ?= matrix second limits torch_top_k startup nvcc_time overhead cpu
SEED ?= 1
BENCH_ARCH ?= native
NVCC ?= nvcc

bench_launchers := transform_f32 reduce_f32 argmax_f32 scan_f32 scan_u32 scan_u64 \
	sort_u32 sort_f32 pairs_f32 pairs_u32 sort_u64 sort_f64 pairs_u64 sort_f16 compare_u32 segments_f32 top_f32 \
	select_f32 partition_f32 unique_u32 lengths_u32 totals_u32 segment_sums_f32 even_u8 even_f32 edges_f32
bench_transform_f32 := --only=transform --type=f32 --map='x + 10'
bench_reduce_f32 := --only=reduce --type=f32
bench_argmax_f32 := --only=argmax --type=f32
bench_scan_f32 := --only=scan --type=f32
bench_scan_u32 := --only=scan --type=u32 --exclusive
bench_scan_u64 := --only=scan --type=u64 --exclusive
bench_sort_u32 := --only=sort --type=u32
bench_sort_f32 := --only=sort --type=f32
bench_pairs_f32 := --only=sort_pairs --type=f32
bench_pairs_u32 := --only=sort_pairs --type=u32
bench_sort_u64 := --only=sort --type=u64
bench_sort_f64 := --only=sort --type=f64
bench_pairs_u64 := --only=sort_pairs --type=u64
bench_sort_f16 := --only=sort --type=f16
bench_compare_u32 := --only=sort --type=u32 --less='a < b'
bench_segments_f32 := --only=segmented_sort_pairs --type=f32 --offset-type=i32
bench_top_f32 := --only=top_k --type=f32 --index-type=i32 --unsorted
bench_select_f32 := --only=select --type=f32 --index-type=i32 --where='x > 0'
bench_partition_f32 := --only=partition --type=f32 --index-type=i32 --where='x > 0'
bench_unique_u32 := --only=unique --type=u32 --index-type=i32
bench_lengths_u32 := --only=run_length_encode --type=u32 --index-type=i32
bench_totals_u32 := --only=reduce_by_key --type=u32 --index-type=i32
bench_segment_sums_f32 := --only=segmented_reduce --type=f32 --offset-type=i32
bench_even_u8 := --only=histogram_even --type=u8 --out-type=i32
bench_even_f32 := --only=histogram_even --type=f32 --out-type=i32
bench_edges_f32 := --only=histogram --type=f32 --out-type=i32

bench_dir := build/bench
bench_objects := $(bench_dir)/objects
bench_workloads := data transform reduce scan select runs segments histogram sort \
	cub_radix_sort cub_merge cub_segmented_sort cub_top_k

# Asking the driver is slow, so other goals do not.
ifneq ($(filter bench% $(bench_dir)/%,$(MAKECMDGOALS)),)
bench_nvcc := $(shell command -v $(NVCC))
bench_gpu := $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | \
	sed -n '1s/^\([0-9]*\)\.\([0-9]\)$$/sm_\1\2/p')
endif
bench_arch := $(if $(filter native,$(BENCH_ARCH)),$(bench_gpu),$(BENCH_ARCH))
bench_toolkit := $(abspath $(dir $(bench_nvcc))..)
bench_cannot_build := $(if $(bench_nvcc),$(if $(bench_arch),,there is no NVIDIA GPU and no BENCH_ARCH),there is no nvcc)
bench_cannot_run := $(or $(bench_cannot_build),$(if $(bench_gpu),,there is no NVIDIA GPU))
bench_gpu_programs := matrix second limits sweep torch_top_k startup nvcc_time overhead first_call cub_compile
bench_sections := $(if $(bench_cannot_run),$(filter cpu,$(SECTIONS)),$(SECTIONS))
bench_second_argument = $(SEED)
bench_nvcc_time_argument = $(bench_arch)

bench_flags := -O2 -Wall -Wextra -MMD -MP -Iruntime -isystem $(bench_toolkit)/include -DTOOLKIT='"$(bench_toolkit)"'
bench_nvcc_flags := -O2 -gencode arch=$(bench_arch:sm_%=compute_%),code=$(bench_arch)
bench_link := -Lbuild -lprimgen -lm -Wl,-rpath,'$$ORIGIN/..'
bench_cuda_link := -L$(bench_toolkit)/lib64 -L$(bench_toolkit)/lib64/stubs

.PHONY: bench bench-programs bench-always
bench: $(bench_sections:%=$(bench_dir)/%)
	@$(if $(bench_cannot_run),echo 'Skipping the GPU sections: $(bench_cannot_run).')
	@status=0; $(foreach section,$(bench_sections), \
		echo; $(bench_dir)/$(section) '$(FILTER)' $(bench_$(section)_argument) || status=1;) exit $$status

bench-programs: $(addprefix $(bench_dir)/,cpu $(if $(bench_cannot_build),,$(bench_gpu_programs)))
	@$(if $(bench_cannot_build),echo 'Not building the GPU sections: $(bench_cannot_build).')

# Changes only with the settings, so CUB is compiled again only then.
$(bench_objects)/settings: bench-always
	@mkdir -p $(@D)
	@echo '$(bench_nvcc) $(bench_arch) $(CCCL)' >$@.new; cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(bench_objects)/%.o: tests/bench/%.c
	@mkdir -p $(@D)
	$(CC) -std=c11 -D_GNU_SOURCE $(bench_flags) -c $< -o $@

$(bench_objects)/%.o: tests/bench/%.cpp
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(bench_flags) -I$(bench_dir)/cuda -c $< -o $@

$(bench_objects)/%.o: tests/bench/%.cu $(bench_objects)/settings
	$(NVCC) -std=c++17 --extended-lambda $(bench_nvcc_flags) $(CCCL:%=-I%) -Iruntime -Xcompiler -Wall,-Wextra \
		-MMD -MP -c $< -o $@

bench_generated := $(bench_launchers:%=$(bench_dir)/cuda/%.cu)
$(bench_generated): $(bench_dir)/cuda/%.cu: build/primgen tests/bench/bench.mk $(bench_objects)/settings
	build/primgen $(bench_$*) --backend=cuda --arch=$(bench_arch) --name=$* $(bench_dir)

$(bench_generated:.cu=.o): %.o: %.cu
	$(NVCC) $(bench_nvcc_flags) -c $< -o $@

$(bench_objects)/launchers.o: $(bench_generated)

$(bench_dir)/targets.tsv: tests/bench/targets.tsv
	@mkdir -p $(@D)
	cp $< $@

$(bench_dir)/torch_top_k: tests/bench/torch_top_k.py | build/libprimgen.so
	install -D $< $@

$(addprefix $(bench_dir)/,cpu startup nvcc_time overhead first_call cub_compile): $(bench_dir)/%: \
		$(bench_objects)/%.o $(bench_objects)/report.o | build/libprimgen.so
	$(CC) $^ -o $@ $(bench_link) $(bench_libraries)

$(addprefix $(bench_dir)/,matrix second limits sweep): $(bench_dir)/%: \
		$(addprefix $(bench_objects)/,%.o rig.o call.o jobs.o report.o targets.o $(bench_workloads:=.o)) \
		| build/libprimgen.so $(bench_dir)/targets.tsv
	$(CXX) -s $^ -o $@ $(bench_link) $(bench_cuda_link) -lcudart_static -ldl -lrt -pthread

$(bench_dir)/matrix: $(bench_objects)/floors.o $(bench_objects)/launchers.o $(bench_generated:.cu=.o)
$(bench_dir)/limits: $(bench_objects)/aim.o
$(bench_dir)/sweep: $(bench_objects)/trace.o
$(bench_dir)/startup $(bench_dir)/nvcc_time: $(bench_objects)/process.o
$(bench_dir)/nvcc_time: | build/primgen
$(bench_dir)/startup: | $(bench_dir)/first_call $(bench_dir)/cub_compile
$(bench_dir)/overhead: private bench_libraries := $(bench_cuda_link) -lcuda
$(bench_dir)/cub_compile: private bench_libraries := $(bench_cuda_link) -lnvrtc -Wl,-rpath,$(bench_toolkit)/lib64

-include $(wildcard $(bench_objects)/*.d)
