#!/usr/bin/perl
# The commands that generate no files: list, help, devices, compile and cache.
use strict;
use warnings;
use lib 'tests/cli';
use Command;
use Test::More;

sub output {
    my $result = primgen(@_);
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    succeeded $result, "primgen @_";
    is_deeply $result->{files}, {}, 'writes nothing where it runs';
    return $result->{out};
}

my ($version) = read_file('runtime/primgen.h') =~ /define PRIM_VERSION "(.+)"/;
is output('--version'), "primgen $version\n", 'the version is the header\'s';

my $usage = output('--help');
like $usage, qr/\Q$_/, "the usage has $_" for qw(--type --block --only --backend --arch compile list devices cache);
like output('help'), qr/--type/, 'help with no topic gives the flags';

my $bare = primgen();
is $bare->{status}, 2, 'no arguments is a wrong call';
like $bare->{err}, qr/--type|--help/, 'that says how to go on';

my $list = output('list');
is_deeply [ $list =~ /^\s*(\w+) +\S/mg ], \@PRIMITIVES, 'each primitive is listed and described';
like output('help', 'scan'),     qr/exclusive/, 'a primitive\'s help has its options';
unlike output('help', 'reduce'), qr/exclusive/, 'and not another\'s';

like output('devices'), qr/^\s*opencl:0\s+\S/m, 'devices are listed under the names that open them';
{
    my $absent = folder() . '/absent.so';
    local @ENV{qw(PRIMGEN_CUDA PRIMGEN_HIP)} = ($absent, $absent);
    like primgen('devices')->{out}, qr/^\s*opencl:0\s/m, 'a missing back end does not hide another';
}

my $cache = $ENV{PRIMGEN_CACHE_DIR};
like output('cache'), qr/\Q$cache/, 'cache tells where it is';

# NVRTC comes with nvcc.
if (have 'nvcc') {
    my $report = output(qw(compile --arch=sm_90 --type=float --only=reduce));
    like $report, qr/$_/, "compile reports $_" for qw(registers spill);
    ok scalar(grep {/\.kernel$/} keys %{ files($cache) }), 'and fills the cache';
}

write_file "$cache/notes.txt", "mine\n";
output('cache', 'clear');
is_deeply files($cache), { 'notes.txt' => "mine\n" }, 'clearing removes the entries and nothing else';

done_testing;
