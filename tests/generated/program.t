#!/usr/bin/perl
# program.c, built from generated files with the vendor's tools alone, gives right results on every device.
use strict;
use warnings;
use lib 'tests/cli';
use Command;
use Test::More;

my $here     = "$ROOT/tests/generated";
my $folder   = folder();
my @warnings = qw(-Wall -Wextra -Werror);
my @sorts    = (
    [qw(--name=pairs --only=sort_pairs --type=float --value-type=int32 --descending --counted=int32)],
    [qw(--name=segments --only=segmented_sort --type=float --offset-type=int32)],
);

for my $flags (
    [qw(--type=float --block=256), '--only=transform,reduce,argmin,argmax,scan'],
    @sorts,
    [qw(--name=counted_scan --only=scan --type=float --counted=int32 --exclusive --init=5)],
    [ qw(--name=dot --only=reduce --type=float+counting:int64 --out-type=int64), '--map=(i64)x0 * x1' ],
    [ qw(--name=above --only=select --type=float --values=limit:float), '--where=x > limit' ],
    [qw(--name=run_sums --only=reduce_by_key --type=int32 --value-type=float --out-type=none+float)],
    [qw(--name=segment_sums --only=segmented_reduce --type=float --offset-type=int32)],
    [qw(--name=row_sums --only=segmented_reduce --type=float --offset-type=none)],
    [qw(--name=decode --only=run_length_decode --type=float --offset-type=int32)],
    [qw(--name=even_bins --only=histogram_even --type=float --out-type=float)],
    [qw(--name=given_bins --only=histogram --type=float --out-type=float)],
    [   qw(--name=weigh --only=transform --type=float),
        '--values=limit:float,table:float[]',
        '--map=x > limit ? x * table[i % 4] : limit'
    ],
    )
{
    succeeded run($folder, $PRIMGEN, @$flags, '.'), "primgen @$flags";
}

# Builds the program and runs it on each device that matches, and returns how many there were.
sub build_and_run {
    my ($backend, $wanted, @compiler) = @_;
    my $program = "$folder/$backend/program";
    succeeded run($folder, @compiler, "-I$backend", '-o', $program), "it builds with $compiler[0]" or return;
    my $listing = run($folder, $program);
    is $listing->{status}, 0, "it looks for $backend devices";
    my @devices = split /\n/, $listing->{out};
    my @chosen  = grep { $devices[$_] =~ $wanted } 0 .. $#devices;
    succeeded run($folder, $program, $_), "it is right on $devices[$_]" for @chosen;
    return scalar @chosen;
}

my @sources = ("$here/program.c", "$here/opencl.c", glob "$folder/opencl/*.c");
my @cc      = (qw(cc -std=c99 -O2 -DUSE_OPENCL), @warnings, @sources, '-lOpenCL');
my $gpus    = build_and_run('opencl', qr/(?<!\(CPU\))$/, @cc);
# PoCL takes minutes to compile a sort that is meant for a GPU.
succeeded run($folder, $PRIMGEN, @$_, '--arch=cpu', '.'), "primgen @$_ --arch=cpu" for @sorts;
my $cpus = build_and_run('opencl', qr/\(CPU\)$/, @cc);
ok $gpus || $cpus, 'OpenCL has a device';

if (have 'nvcc') {
    my @cuda    = ("$here/program.c", "$here/cuda.c", glob "$folder/cuda/*.cu");
    my $devices = build_and_run('cuda', qr/./, qw(nvcc -O2 -Xcompiler), join(',', @warnings), @cuda);
    Test::More->builder->skip('there is no NVIDIA GPU to run on') if defined $devices && !$devices;
}

done_testing;
