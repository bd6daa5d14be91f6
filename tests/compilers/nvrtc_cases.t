#!/usr/bin/perl
# What NVRTC is asked for when it, the driver and the GPU differ in age, and what it needs beside itself.
use strict;
use warnings;
use lib qw(tests/cli tests/compilers);
use Command;
use Compilers;
use File::Basename;
use File::Copy;
use List::Util 'min';
use Test::More;

my @SUM = qw(compile --only=reduce --type=int32);
my @THREE = qw(compile --only=scan --type=int32 --arch=sm_80 --without=progress);

# Runs the command on an empty cache, and adds the key and the code of the one kernel that it leaves there.
sub compile {
    local $ENV{PRIMGEN_CACHE_DIR} = folder();
    my $result  = primgen(@_);
    my ($entry) = glob "$ENV{PRIMGEN_CACHE_DIR}/*.kernel";
    @$result{qw(key code)} = $entry ? unpack 'x8 Q/a a*', read_file($entry) : ('', '');
    return $result;
}

sub is_cubin {
    my ($result, $name) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    return ok($result->{status} == 0 && $result->{code} =~ /\A\x7fELF/, $name) || diag "$result->{out}$result->{err}";
}

# The architecture that the kernel's PTX is for, or else what the command said.
sub ptx_target {
    my ($result) = @_;
    return $result->{code} =~ /^\.target (sm_\d+)$/m ? $1 : "$result->{out}$result->{err}";
}

# A driver refuses the PTX of a newer NVRTC, and loads its cubins.
sub check_known_gpus {
    is_cubin compile(@SUM, "--arch=$_"), "$_ gets a cubin" for qw(sm_75 sm_86 sm_90 sm_90a);
}

sub check_newer_gpus {
    my $result = compile(@SUM, '--arch=sm_299');
    succeeded $result, 'sm_299 compiles';
    like $result->{out}, qr/left for the driver/, 'and the command says what remains';
    my ($newest) = ptx_target($result) =~ /\Asm_(\d+)\z/;
    ok $newest, 'to PTX' or return;
    is_cubin compile(@SUM, "--arch=sm_$newest"), "for sm_$newest, which NVRTC knows";
    is ptx_target(compile(@SUM, "--arch=sm_$_")), "sm_$newest", "so does sm_$_" for grep { $_ > $newest } 121, 130;
}

# A folder with a library's copy, since primgen would follow a symbolic link back to the library's neighbours.
sub install {
    my ($library, @neighbours) = @_;
    my $folder = folder();
    my $copy   = "$folder/" . basename $library;
    link $library, $copy or copy $library, $copy or die "$copy: $!";
    symlink $_, "$folder/" . basename $_ or die "$_: $!" for @neighbours;
    return $copy;
}

sub check_older_nvrtc {
    my ($real, @builtins) = @_;
    my $shim = "$ROOT/build/tests/libolder_nvrtc.so";
    return absent 'make test-programs has not built libolder_nvrtc.so' unless -e $shim;
    local @ENV{qw(PRIMGEN_NVRTC OLDER_NVRTC_REAL OLDER_NVRTC_BEFORE)} = (install($shim, @builtins), $real, 86);
    is_cubin compile(@SUM, '--arch=sm_80'), 'an NVRTC that ends at sm_80 gives a cubin for that';
    is ptx_target(compile(@SUM, '--arch=sm_86')), 'sm_80', 'and its PTX for sm_86';
    is ptx_target(compile(@SUM, qw(--arch=sm_90), '--without=early_launch,prefetch')), 'sm_80', 'and for a plain sm_90';
    local $ENV{OLDER_NVRTC_TELL} = 1;
    my %threads = map { $_ => 1 } compile(@THREE)->{err} =~ /^thread (\w+)$/mg;
    is scalar(keys %threads), min(3, 0 + qx{nproc}), 'three kernels get a thread each, as far as there are cores';
}

sub check_several_kernels {
    local $ENV{PRIMGEN_CACHE_DIR} = folder();
    my @kernels = primgen(@THREE)->{out} =~ /: (\w+), \d+ registers/g;
    my @entries = map { read_file $_ } glob "$ENV{PRIMGEN_CACHE_DIR}/*.kernel";
    is scalar(@kernels), 3, 'three kernels are reported';
    for my $kernel (@kernels) {
        is scalar(grep {/void $kernel\(.*\x7fELF.*\.text\.$kernel\0/s} @entries), 1, "$kernel has an entry of its own";
    }
    refused 'an error in all of them', 1, [ @THREE, '--prelude=int f(int x) { return mistyped; }' ], qr/mistyped/;
}

sub check_builtins {
    my ($real, @builtins) = @_;
    # The loader may know of an installed copy. It gives up at an empty file that comes first.
    my $blind = folder();
    write_file "$blind/" . basename($_), '' for @builtins;
    local $ENV{LD_LIBRARY_PATH} = join ':', $blind, $ENV{LD_LIBRARY_PATH} || ();
    local $ENV{PRIMGEN_NVRTC}   = install($real);
    refused 'without its builtins', 1, [ @SUM, '--arch=sm_80' ], qr/libnvrtc-builtins\.so\.\d+\.\d+/;
    symlink $_, dirname($ENV{PRIMGEN_NVRTC}) . '/' . basename $_ or die "$_: $!" for @builtins;
    is_cubin compile(@SUM, '--arch=sm_80'), 'with its builtins beside it, where the loader does not look';
}

# NVRTC searches no include folder unless it is given one.
sub check_half_sum {
    my $result = compile(qw(compile --only=reduce --type=half --arch=sm_80));
    is_cubin $result, 'a half sum compiles';
    like $result->{key}, qr/\A(?!.*#\s*include).*__global__/s, 'from a source that includes nothing';
}

for my $library (libraries 'PRIMGEN_NVRTC') {
    local $ENV{PRIMGEN_NVRTC} = $library;
    my $first = compile(@SUM, '--arch=sm_80');
    if ($first->{err} =~ /(cannot find .*)/) {
        absent $1;
        next;
    }
    # A kernel's key ends with the compiler's path, size and time.
    my ($real) = $first->{key} =~ m{\0(/[^\0]+) \d+ [\d.]+\0?\z} or die "no compiler in the key\n$first->{err}";
    my @builtins = glob '"' . dirname($real) . '/libnvrtc-builtins.so.*"';
    subtest basename($real) => sub {
        check_known_gpus;
        check_newer_gpus;
        check_older_nvrtc $real, @builtins;
        check_builtins $real, @builtins;
        check_half_sum;
        check_several_kernels;
    };
}

done_testing;
