#!/usr/bin/perl
# Which files the command writes, and what it calls them.
use strict;
use warnings;
use lib 'tests/cli';
use Command;
use Test::More;

sub sources { return [ sort grep {/\.(cu|hip|cl)$/} keys %{ generate(@_) } ] }

my %extension = (cuda => 'cu', hip => 'hip', opencl => 'cl');
my @cuda      = '--backend=cuda';

my $default = primgen('--type=float');
succeeded $default, 'a type is enough';
for my $backend (sort keys %extension) {
    for my $primitive (@PRIMITIVES) {
        my $stem = "out/$backend/${primitive}_float";
        ok $default->{files}{"$stem.$extension{$backend}"}, "$stem.$extension{$backend} is written";
        like $default->{files}{"$stem.h"}, qr/\b${primitive}_float_$backend\(/, 'with a header for its launcher';
    }
}
is_deeply [ grep { !m{^out/(cuda|hip|opencl)/[^/]+$} } keys %{ $default->{files} } ], [], 'and nothing elsewhere';

is_deeply sources(qw(--type=float --only=reduce --op=max --block=256), @cuda), ['cuda/reduce_float_max_b256.cu'],
    'a name goes on with each option that was given';
is_deeply sources(qw(--block=256 --op=max --only=reduce --type=float), @cuda), ['cuda/reduce_float_max_b256.cu'],
    'whatever their order';
is_deeply sources('--type=float', '--only=scan,argmax', '--backend=hip,opencl'),
    [qw(hip/argmax_float.hip hip/scan_float.hip opencl/argmax_float.cl opencl/scan_float.cl)],
    '--only and --backend choose';
is_deeply sources('--type=float,double', '--block=128,256', '--only=scan', @cuda),
    [ map {"cuda/scan_$_.cu"} qw(double_b128 double_b256 float_b128 float_b256) ], 'lists give their cross product';
is scalar @{ sources('--type=float', '--items=4,8', '--arch=sm_80,sm_90', '--only=scan', @cuda) }, 4,
    'of items and architectures too';
like "@{ sources(qw(--type=float --only=scan --arch=gfx90c:xnack-)) }", qr{^hip/\w+\.hip$},
    'an architecture implies its back end, and leaves a name that C allows';

my $named = generate(qw(--type=float --only=scan --name=running_total), @cuda);
is_deeply [ sort keys %$named ], [qw(cuda/running_total.cu cuda/running_total.h)], '--name names the files';
like $named->{'cuda/running_total.h'}, qr/\brunning_total_cuda$_\(/, "and the symbol running_total_cuda$_"
    for '', '_bytes', '_init';

my @pair = ('--type=struct pair { int a, b; }', @cuda);
unlike "@{ sources(@pair, '--op={a.a + b.a, a.b + b.b}', '--init={0, 0}') }", qr/argm/,
    'primitives that do not suit the type are left out';

my %spellings = (
    float    => [qw(f32 float32)],
    double   => [qw(f64 float64)],
    half     => [qw(f16 float16 __half)],
    bfloat16 => [qw(bf16 __nv_bfloat16)],
    int      => [qw(i32 int32 int32_t)],
    uint8    => [ 'u8',  'uint8_t',  'unsigned char' ],
    uint64   => [ 'u64', 'uint64_t', 'unsigned long long' ],
);
for my $type (sort keys %spellings) {
    my $expected = generate("--type=$type", '--only=reduce', @cuda);
    is_deeply generate("--type=$_", '--only=reduce', @cuda), $expected, "$_ is $type" for @{ $spellings{$type} };
}

done_testing;
