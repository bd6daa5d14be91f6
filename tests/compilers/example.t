#!/usr/bin/perl
# The examples of generated files build by the lines at their top, and for old GPUs. They are run if they can be.
use strict;
use warnings;
use lib qw(tests/cli tests/compilers);
use Command;
use Compilers;
use Test::More;

my @WARNINGS      = qw(-Wall -Wextra);
my @NVCC_WARNINGS = ('-Wno-deprecated-gpu-targets', '-Xcompiler', join ',', @WARNINGS);

my $devices = primgen('devices')->{out};
my ($nvcc12, $headers, $libraries) = map { tool "cuda12/$_" } qw(bin/nvcc targets/x86_64-linux/include lib);
my @runtime = map { ("-L$_", '-Xlinker', "-rpath=$_") } $libraries // ();

sub check_example {
    my ($example, $output, @old) = @_;
    my $folder = folder();
    mkdir "$folder/build" and symlink "$ROOT/examples", "$folder/examples" or die "$folder: $!";
    my %arguments = map { my ($name, @rest) = split; $name => \@rest } read_file("examples/$example") =~ m{^// (.*)}mg;
    succeeded run($folder, $PRIMGEN, @{ $arguments{'build/primgen'} }), "the files of $example are generated";

    # Builds by the example's line for a compiler, and runs the program if there is a device that matches.
    my $build = sub {
        my ($name, $line, $device, @compiler) = @_;
        succeeded run_compiler($folder, @compiler, @{ $arguments{$line} }), "it builds with $name" or return;
        like run($folder, $arguments{$line}[-1])->{out}, $output, 'and is right' if $devices =~ $device;
    };
    $build->('nvcc', nvcc => qr/^cuda/m, 'nvcc', @NVCC_WARNINGS) if have 'nvcc';

    # CUDA 13 has dropped the old GPUs. The builds for them hold PTX, which any newer one runs.
    if ($libraries) {
        # conda-forge keeps nvvm above the targets' folders.
        my @layout = ('--target-directory=..', "-I$headers", @runtime);
        $build->("nvcc for $_", nvcc => qr/^cuda/m, $nvcc12, "-arch=$_", @layout, @NVCC_WARNINGS) for @old;
    } else {
        absent 'there is no cuda12 under PRIMGEN_TOOLS';
    }
    if (my @clang = $arguments{'clang++'} ? clang_for_cuda : ()) {
        $build->('Clang', 'clang++' => qr/^cuda/m, @clang, '--cuda-include-ptx=all', @runtime, @WARNINGS);
    }

    # hipcc would choose nvcc where it finds it.
    if (have 'hipcc') {
        local $ENV{HIP_PLATFORM} = 'amd';
        my @targets = map {"--offload-arch=$_"} qw(gfx906 gfx1030);
        $build->('hipcc', hipcc => qr/^hip.*gfx(906|1030)/m, 'hipcc', @targets, @WARNINGS);
    }
}

check_example 'sort_pairs.cu', qr/^100000 of 100000 pairs are right/, 'sm_61';
check_example 'histogram.cu', qr/\A255 1 0\n\z/, qw(sm_61 sm_70);

done_testing;
