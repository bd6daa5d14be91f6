# The requests that go through the vendors' compilers, and where those compilers are.
package Compilers;
use strict;
use warnings;

use lib 'tests/cli';
use Command;
use Exporter 'import';
use Test::More;

our @EXPORT = qw(absent tool clang_for_cuda run_compiler libraries requests may_spill compile_everything);

my @TYPES = qw(float uint8 double half int64 int16 bfloat16 uint32 int8 uint64 int32 uint16);

# Primitives that share most of their code. Each of the others is a family of its own.
my @FAMILIES = (
    qr/sort/, qr/merge/, qr/top_k/, qr/select|partition/, qr/unique|encode|reduce_by_key/, qr/scan_by_key|segmented_scan/,
    qr/segmented_/, qr/histogram/,
);
my %NEEDS = (partition_three => ['--where=x < 3, x < 9']);

my @AFFINE = (
    '--type=struct affine { float scale, shift; }',
    '--prelude=float apply(struct affine f, float x) { return x * f.scale + f.shift; }',
);
my $COMPOSE = '--op={a.scale * b.scale, apply(b, a.shift)}';

# What plain requests leave out: structs, preludes, each kind of input, named values and the math library.
my @EXTRAS = (
    [ '--only=scan',   @AFFINE, $COMPOSE ],
    [ '--only=reduce', qw(--type=half+rows:bfloat16 --out-type=float --counted=int32), '--map=x0 * x1' ],
    [
        '--only=transform', qw(--type=counting:int32+constant:double --out-type=half+double),
        '--values=k:float,table:int[]', '--map=expf(k) / sqrtf(x0) + table[i % 4], pow(x1, 1.5) + sin(x1)',
    ],
    [ '--only=reduce', @AFFINE, $COMPOSE, '--init={1, 0}' ],
    [ '--only=scan',   qw(--type=uint8 --out-type=int64 --counted=int64 --exclusive --op=max) ],
    [ '--only=argmin', qw(--type=rows:float --index-type=int32), '--map=fabsf(x)' ],
    [ '--only=merge',  '--type=struct record { int id, rest[11]; }', '--less=a.id < b.id' ],
);

# The same for the sorts and their kin: comparators, items that go through indices, bit ranges and rows.
my @RANKED = ('--type=struct ranked { float score; int id; }', '--less=a.score < b.score');
my @ORDERS = (
    [ '--only=sort_pairs',  @RANKED, '--value-type=struct wide { double x[5]; }', '--descending' ],
    [ '--only=sort_pairs',  '--type=int16', '--value-type=struct colour { unsigned char part[3]; }', '--counted=int32' ],
    [ '--only=merge_pairs', @RANKED, '--value-type=double' ],
    [ qw(--only=segmented_argsort --type=rows:uint64 --offset-type=none --index-type=int32 --bits=8:40) ],
    [ '--only=sort', '--type=struct big { int x, rest[11]; }', '--values=k:int', '--less=(a.x ^ k) < (b.x ^ k)' ],
    [ qw(--only=segmented_top_k --type=rows:double --offset-type=none --index-type=int32 --smallest --unsorted) ],
    [ qw(--only=segmented_sort --type=float --counted=int32) ],
);

# The same for selections, runs, segments and histograms.
my @GROUPS = (
    [   qw(--only=select --type=half+rows:int64 --out-type=float+int64 --counted=int32 --values=limit:float),
        '--where=x0 > limit', '--map=x0 * 2, x1 + i',
    ],
    [ qw(--only=segmented_reduce --offset-type=none), @AFFINE, $COMPOSE, '--init={1, 0}' ],
    [ qw(--only=reduce_by_key --value-type=half --out-type=none+float --index-type=int32 --op=max), $RANKED[0] ],
    [ qw(--only=segmented_scan --type=rows:uint8 --out-type=int64 --offset-type=none --exclusive) ],
    [ '--only=partition_flagged', '--type=struct record { int id, rest[11]; }', '--value-type=uint8' ],
    [ qw(--only=scan_by_key --type=int64 --value-type=double --exclusive --init=1 --op=product), '--equal=b - a < 2' ],
    [ '--only=run_length_decode', '--type=struct colour { unsigned char part[3]; }', '--offset-type=uint32' ],
    [ qw(--only=histogram_even --type=rows:uint8 --out-type=uint64 --channels=4 --active=3 --accumulate) ],
    [ qw(--only=histogram --type=int64 --edge-type=half --out-type=float --counted=int32), '--map=x / 3' ],
);

# Counts as one test: a skip, or a failure where none is allowed.
sub absent {
    my ($reason) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    return $ENV{PRIMGEN_TEST_NO_SKIP} ? fail $reason : Test::More->builder->skip($reason);
}

# A path under PRIMGEN_TOOLS, or nothing if it is not there.
sub tool {
    my ($path) = @_;
    return grep { -e } map {"$_/$path"} grep {$_} $ENV{PRIMGEN_TOOLS};
}

# The command that compiles CUDA with Clang. If there is none, this counts as one test.
# Clang cannot read CUDA 13's headers, and wants a toolkit's usual layout, which conda-forge's lacks.
sub clang_for_cuda {
    my ($clang) = grep { my $name = $_; grep { -x "$_/$name" } split /:/, $ENV{PATH} } map {"clang++-$_"} 19, 20, 18;
    my @parts = map { tool "cuda12/$_" } qw(bin lib nvvm targets/x86_64-linux/include);
    if (!$clang || @parts != 4) {
        absent $clang ? 'there is no cuda12 under PRIMGEN_TOOLS' : 'clang++-19 is not installed';
        return;
    }
    my $toolkit = folder();
    symlink $_, $toolkit . s{.*/}{/}r or die "$_: $!" for @parts;
    return $clang, "--cuda-path=$toolkit", '-Wno-unknown-cuda-version';
}

sub run_compiler {
    my $result = run(@_);
    # About how Clang calls it, not about the source.
    $result->{err} =~ s/^fatbinary warning : option 'image' has been deprecated\n//mg;
    return $result;
}

# The values to try for PRIMGEN_NVRTC or PRIMGEN_HIPRTC. The empty one leaves the search to primgen.
sub libraries {
    my ($variable) = @_;
    my %extra = (PRIMGEN_NVRTC => 'cuda12/lib/libnvrtc.so.12', PRIMGEN_HIPRTC => 'hip6/lib/libhiprtc.so.6');
    return $ENV{$variable} // '', tool $extra{$variable};
}

# Lists of flags: one primitive of each family with one type, and five extras. Successive rounds move on through all of
# these, so that together they cover much more. With PRIMGEN_TEST_STRESS=1, each round has everything.
sub requests {
    my ($round) = @_;
    my @primitives = primgen('list')->{out} =~ /^(\w+) /mg or die "primgen lists no primitives\n";
    my $stress = $ENV{PRIMGEN_TEST_STRESS};
    my (%families, @requests);
    for my $primitive (@primitives) {
        my ($family) = grep { !$stress && $primitive =~ $_ } @FAMILIES;
        push @{ $families{ $family // $primitive } }, $primitive;
    }
    my @families = @families{ sort keys %families };
    for my $index (0 .. $#families) {
        my $primitive = $families[$index][ $round % @{ $families[$index] } ];
        my @types     = $stress ? @TYPES : $TYPES[ ($round + 5 * $index) % @TYPES ];
        push @requests, map { [ "--only=$primitive", "--type=$_", @{ $NEEDS{$primitive} // [] } ] } @types;
    }
    return @requests, @EXTRAS, @ORDERS, @GROUPS if $stress;
    return @requests, $ORDERS[ $round % @ORDERS ],
        map { ($EXTRAS[ $_ % @EXTRAS ], $GROUPS[ $_ % @GROUPS ]) } 2 * $round, 2 * $round + 1;
}

# On CUDA, all but the simplest primitives cap their registers so that more blocks are resident, at the price of a few spills.
sub may_spill {
    my ($request) = @_;
    return $request->[0] !~ /=(transform|reduce|scan|argmin|argmax)$/;
}

sub check_report {
    my ($result, $arch, $request) = @_;
    my $allowed = $arch =~ /^sm_/ && may_spill($request) ? 192 : 0;
    # NVRTC 12.9 warns of old GPUs themselves, with no way to stop it, and that brings its statistics along.
    $result->{err} =~ s/^(nvrtc: warning: Architectures prior to|ptxas info +:|ptxas +\.) .*\n//mg;
    my @lines  = split /\n/, $result->{out};
    my $silent = $result->{status} == 0 && $result->{err} eq '';
    ok $silent && @lines && !grep({ !(/ [1-9]\d* registers, (\d+) spilled bytes$/ && $1 <= $allowed) } @lines),
        "$arch: @$request"
        or diag "status $result->{status}\n$result->{out}$result->{err}";
}

# Compiles a round of requests for each architecture, with the first library that knows it.
sub compile_everything {
    my ($variable, @architectures) = @_;
    my $round = 0;
    for my $arch (@architectures) {
        my ($first, @rest) = requests($round++);
        my ($result, $found);
        for my $library (libraries $variable) {
            local $ENV{$variable} = $library;
            $result = primgen('compile', "--arch=$arch", @$first);
            # Messages about a library that is missing or unfit name its variable. A newer GPU would get PTX.
            next if $result->{status} == 1 && $result->{err} =~ /$variable/ || $result->{out} =~ /left for the driver/;
            $found = 1;
            check_report $result, $arch, $first;
            check_report primgen('compile', "--arch=$arch", @$_), $arch, $_ for @rest;
            last;
        }
        absent "no compiler for $arch: " . ("$result->{err}$result->{out}" =~ s/\n.*//sr) unless $found;
    }
}

1;
