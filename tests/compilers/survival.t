#!/usr/bin/perl
# hiprtc kills a process that gives it an unknown architecture, or shares its LLVM with PoCL. primgen prevents both.
use strict;
use warnings;
use lib qw(tests/cli tests/compilers);
use Command;
use Compilers;
use Test::More;

my $program = folder() . '/beside_opencl';
my @objects = map { s{(.*)\.c$}{build/objects/$1.o}r } glob 'gen/*.c runtime/*.c';
succeeded run('.', qw(cc -Wall -Wextra -I. tests/compilers/beside_opencl.c), @objects, qw(-pthread -ldl -o), $program),
    'the program builds';
my $has_opencl = primgen('devices')->{out} =~ /^opencl:/m;

for my $library (libraries 'PRIMGEN_HIPRTC') {
    local $ENV{PRIMGEN_HIPRTC} = $library;
    my $name    = $library =~ s{.*/}{}r || 'the default hiprtc';
    # The generator takes a newer GPU than it knows on trust.
    my @compile = qw(compile --arch=gfx1999 --type=float --only=transform);
    if (primgen(@compile)->{err} =~ /(cannot find .*)/) {
        absent $1;
        next;
    }
    refused "$name: an unknown architecture", 1, \@compile, qr/does not know gfx1999/;

    if (!$has_opencl) {
        absent 'there is no OpenCL device';
        next;
    }
    for my $case ([ 'opencl hiprtc opencl', 2, 'ELF', 4 ], [ 'hiprtc opencl hiprtc', 'ELF', 3, 'ELF' ]) {
        my ($order, @expected) = @$case;
        local @ENV{qw(PRIMGEN_CACHE_DIR POCL_CACHE_DIR)} = (folder(), folder());
        my $result = run('.', $program, split ' ', $order);
        succeeded $result, "$name: $order in one process";
        is_deeply [ $result->{out} =~ /gave (\w+)/g ], \@expected, 'with the right results';
    }
}

done_testing;
