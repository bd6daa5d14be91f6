#!/usr/bin/perl
# examples/sort_pairs.cu builds by the lines at its top with nvcc, Clang and hipcc, and for sm_61. It is run if it can be.
use strict;
use warnings;
use lib qw(tests/cli tests/compilers);
use Command;
use Compilers;
use Test::More;

my @WARNINGS = qw(-Wall -Wextra);

my $folder = folder();
mkdir "$folder/build" and symlink "$ROOT/examples", "$folder/examples" or die "$folder: $!";
my %arguments = map { my ($name, @rest) = split; $name => \@rest } read_file('examples/sort_pairs.cu') =~ m{^// (.*)}mg;
succeeded run($folder, $PRIMGEN, @{ $arguments{'build/primgen'} }), 'the files are generated';
my $devices = run($folder, $PRIMGEN, 'devices')->{out};

# Builds by the example's line for a compiler, and runs the program if there is a device that matches.
sub build {
    my ($name, $line, $device, @compiler) = @_;
    succeeded run_compiler($folder, @compiler, @{ $arguments{$line} }), "it builds with $name" or return;
    return unless $devices =~ $device;
    like run($folder, 'build/pairs')->{out}, qr/^100000 of 100000 pairs are right/, 'and is right';
}

my @nvcc_warnings = ('-Wno-deprecated-gpu-targets', '-Xcompiler', join ',', @WARNINGS);
build 'nvcc', nvcc => qr/^cuda/m, 'nvcc', @nvcc_warnings if have 'nvcc';

# CUDA 13 has dropped sm_61. Both builds for it hold PTX, which any newer GPU runs.
my ($nvcc12, $headers, $libraries) = map { tool "cuda12/$_" } qw(bin/nvcc targets/x86_64-linux/include lib);
my @runtime = map { ("-L$_", '-Xlinker', "-rpath=$_") } $libraries // ();
if ($libraries) {
    # conda-forge keeps nvvm above the targets' folders.
    my @layout = ('--target-directory=..', "-I$headers", @runtime);
    build 'nvcc for sm_61', nvcc => qr/^cuda/m, $nvcc12, '-arch=sm_61', @layout, @nvcc_warnings;
} else {
    absent 'there is no cuda12 under PRIMGEN_TOOLS';
}
if (my @clang = clang_for_cuda) {
    build 'Clang for sm_61', 'clang++' => qr/^cuda/m, @clang, '--cuda-include-ptx=all', @runtime, @WARNINGS;
}

# hipcc would choose nvcc where it finds it.
if (have 'hipcc') {
    local $ENV{HIP_PLATFORM} = 'amd';
    build 'hipcc', hipcc => qr/^hip.*gfx(906|1030)/m, 'hipcc', map({"--offload-arch=$_"} qw(gfx906 gfx1030)), @WARNINGS;
}

done_testing;
