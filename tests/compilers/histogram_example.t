#!/usr/bin/perl
# examples/histogram.cu builds by the lines at its top, and for sm_61 and sm_70. It is run if it can be.
use strict;
use warnings;
use lib qw(tests/cli tests/compilers);
use Command;
use Compilers;
use Test::More;

my $folder = folder();
mkdir "$folder/build" and symlink "$ROOT/examples", "$folder/examples" or die "$folder: $!";
my %arguments = map { my ($name, @rest) = split; $name => \@rest } read_file('examples/histogram.cu') =~ m{^// (.*)}mg;
succeeded run($folder, $PRIMGEN, @{ $arguments{'build/primgen'} }), 'the files are generated';
my $devices = run($folder, $PRIMGEN, 'devices')->{out};

sub build {
    my ($name, $line, $device, @compiler) = @_;
    succeeded run_compiler($folder, @compiler, @{ $arguments{$line} }), "it builds with $name" or return;
    is run($folder, 'build/histogram')->{out}, "255 1 0\n", 'and is right' if $devices =~ $device;
}

my @warnings = ('-Wno-deprecated-gpu-targets', '-Xcompiler', '-Wall,-Wextra');
build 'nvcc', nvcc => qr/^cuda/m, 'nvcc', @warnings if have 'nvcc';

# CUDA 13 has dropped both. These builds hold PTX too, which any newer GPU runs.
my ($nvcc12, $headers, $libraries) = map { tool "cuda12/$_" } qw(bin/nvcc targets/x86_64-linux/include lib);
if ($libraries) {
    my @layout = ('--target-directory=..', "-I$headers", "-L$libraries", '-Xlinker', "-rpath=$libraries");
    build "nvcc for $_", nvcc => qr/^cuda/m, $nvcc12, "-arch=$_", @layout, @warnings for qw(sm_61 sm_70);
} else {
    absent 'there is no cuda12 under PRIMGEN_TOOLS';
}

if (have 'hipcc') {
    local $ENV{HIP_PLATFORM} = 'amd';
    build 'hipcc', hipcc => qr/^hip.*gfx(906|1030)/m, 'hipcc', map({"--offload-arch=$_"} qw(gfx906 gfx1030)), qw(-Wall -Wextra);
}

done_testing;
