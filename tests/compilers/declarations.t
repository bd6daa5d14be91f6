#!/usr/bin/perl
# The runtime's own declarations of the vendors' functions, constants and layouts agree with the real headers.
use strict;
use warnings;
use lib qw(tests/cli tests/compilers);
use Command;
use Compilers;
use Test::More;

my @folders = (
    '/usr/include',
    ($ENV{CUDA_HOME} || '/usr/local/cuda') . '/include',
    ($ENV{ROCM_PATH} || '/opt/rocm') . '/include',
    map { tool $_ } qw(cuda12/targets/x86_64-linux/include hip6/include),
);
my %headers = (
    CUDA   => ['cuda.h'],
    NVRTC  => ['nvrtc.h'],
    HIP    => ['hip/hip_runtime_api.h'],
    HIPRTC => ['hip/hiprtc.h'],
    COMGR  => [ 'amd_comgr.h', 'amd_comgr/amd_comgr.h' ],
    OPENCL => ['CL/cl.h'],
);

for my $check (sort keys %headers) {
    my @found = grep { my $folder = $_; grep { -e "$folder/$_" } @{ $headers{$check} } } @folders;
    absent "$headers{$check}[0] is not installed" unless @found;
    succeeded run('.', qw(c++ -std=c++17 -fsyntax-only -I.), "-I$_", "-DCHECK_$check", 'tests/compilers/declarations.cpp'),
        "$check in $_"
        for @found;
}

done_testing;
