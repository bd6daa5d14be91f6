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
    # Three parts have no default tests.
    for my $primitive (grep { $_ ne 'partition_three' } @PRIMITIVES) {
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

is_deeply sources(qw(--type=uint32 --only=sort_pairs --descending --bits=8:32), '--value-type=double,half', @cuda),
    [ map {"cuda/sort_pairs_uint32_${_}_descending_bits_8_32.cu"} qw(double half) ], 'value types and bits are spelt out';
unlike "@{ sources(qw(--type=float --value-type=double), @cuda) }", qr{/(?!\w+_(pairs|by_key|flagged)_)},
    'a value type leaves only the primitives on pairs, keys or flags';

# The parameters of a primitive's launcher, or of the function with this suffix.
sub parameters {
    my ($suffix, @flags) = @_;
    my ($list) = generate('--name=f', @cuda, @flags)->{'cuda/f.h'} =~ /\bf_cuda$suffix\((.*?)\);/s;
    return $list =~ s/\s+/ /gr =~ s/^void \*workspace, |, void \*stream$//gr;
}
my @segments = qw(--type=float --only=segmented_argsort);
like parameters('', qw(--type=float --only=sort_pairs --value-type=counting:uint8)),
    qr/^const float \*keys, int64_t values, float \*sorted_keys, uint8_t \*sorted_values, int64_t n$/,
    'outputs are plain arrays of their inputs\' types';
like parameters('', qw(--type=float --only=sort_pairs --out-type=float+rows:int)),
    qr/\*sorted_keys, int32_t \*sorted_values, int64_t sorted_values_length,/, 'unless each is given a kind';
like parameters('', @segments, '--index-type=int32'), qr/int32_t \*offsets, int32_t \*indices/,
    'offsets have the type of indices';
like parameters('', @segments, '--offset-type=uint32'), qr/uint32_t \*offsets, int64_t \*indices/, 'or their own';
is parameters('', @segments, '--offset-type=none'),
    'const float *keys, int64_t keys_row_length, int64_t *indices, int64_t n', 'without them, a row length is asked for';
is parameters('_bytes', @segments, '--offset-type=none'), 'int64_t n, int64_t keys_row_length', 'by the size query too';
like parameters('', qw(--type=float --only=partition_three --index-type=int32), '--where=x < 0, x < 9'),
    qr/float \*first, float \*second, float \*third, int32_t \*counts, int64_t n(, int64_t \w+_room){3}$/,
    'each part of a partition has its own room';
like parameters('', qw(--type=float+int --only=select), '--where=x0 < x1', '--out-type=float+int'),
    qr/float \*out0, int32_t \*out1, int64_t \*count, int64_t n, int64_t room$/, 'the outputs of a selection share theirs';
like parameters('', qw(--type=int --only=reduce_by_key --value-type=half --out-type=none+float --index-type=none)),
    qr/\*values, float \*totals, int64_t n,/, 'outputs that are not wanted are left out';
like parameters('', qw(--type=half --only=histogram --edge-type=int8)), qr/int8_t \*edges, uint32_t \*counts/,
    'edges have a type of their own, and counters are words';
unlike generate(qw(--type=float --only=segmented_scan --offset-type=none --name=f), @cuda)->{'cuda/f.h'}, qr/_status/,
    'a launcher that cannot meet a fault has no status function';

my $named = generate(qw(--type=float --only=scan --name=running_total), @cuda);
is_deeply [ sort keys %$named ], [qw(cuda/running_total.cu cuda/running_total.h)], '--name names the files';
like $named->{'cuda/running_total.h'}, qr/\brunning_total_cuda$_\(/, "and the symbol running_total_cuda$_"
    for '', '_bytes', '_init';

my @pair = ('--type=struct pair { int a, b; }', @cuda);
unlike "@{ sources(@pair, '--op={a.a + b.a, a.b + b.b}', '--init={0, 0}') }", qr/argm/,
    'primitives that do not suit the type are left out';

for my $case ([ '--block=1024', 'scan' ], [ '--block=512 --items=16', 'reduce' ], [ '--where=x>0', 'partition' ]) {
    my ($flags, $kept) = @$case;
    like "@{ sources('--type=float', split ' ', $flags) }", qr{cuda/${kept}_float_}, "so are those that $flags does not";
}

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
