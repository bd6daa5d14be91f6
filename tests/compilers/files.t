#!/usr/bin/perl
# nvcc, Clang and hipcc compile generated files as C++14 with no warnings, and their headers are C.
use strict;
use warnings;
use lib qw(tests/cli tests/compilers);
use Command;
use Compilers;
use Test::More;

my @WARNINGS = qw(-Wall -Wextra);

sub compile_files {
    my ($round, $backend, $suffix, @compiler) = @_;
    for my $request (requests $round) {
        my $made = primgen("--backend=$backend", @$request, '.');
        my ($source, $header) = map { my $end = $_; grep {/\.$end$/} keys %{ $made->{files} } } $suffix, 'h';
        subtest "$compiler[0]: @$request" => sub {
            succeeded $made, 'generated' or return;
            my @flags = qw(-std=c++14 -O3 -c);
            push @flags, qw(-Xptxas --warn-on-spills) if $compiler[0] eq 'nvcc' && !may_spill $request;
            succeeded run_compiler($made->{folder}, @compiler, @flags, $source, qw(-o object.o)), $source;
            write_file "$made->{folder}/user.c", qq{#include "$header"\n};
            succeeded run($made->{folder}, qw(cc -std=c99 -Wpedantic -fsyntax-only user.c), @WARNINGS), "$header is C";
        };
    }
}

# One old architecture and one new, since a file without --arch chooses its paths in the preprocessor.
if (have 'nvcc') {
    compile_files 0, cuda => 'cu', 'nvcc', map({"-gencode=arch=compute_$_,code=sm_$_"} 75, 90),
        qw(-Wno-deprecated-gpu-targets -Xcompiler), join ',', @WARNINGS;
}

if (my @clang = clang_for_cuda) {
    compile_files 1, cuda => 'cu', @clang, map({"--cuda-gpu-arch=sm_$_"} 70, 90), @WARNINGS;
}

# Both wave widths. hipcc would choose nvcc where it finds it.
if (have 'hipcc') {
    local $ENV{HIP_PLATFORM} = 'amd';
    compile_files 2, hip => 'hip', 'hipcc', map({"--offload-arch=$_"} qw(gfx906 gfx1030)), @WARNINGS;
}

done_testing;
