#!/usr/bin/perl
# examples/group_by_graph.cu builds by the line at its top. It is run if there is an NVIDIA GPU.
use strict;
use warnings;
use lib 'tests/cli';
use Command;
use Test::More;

my $program = folder() . '/group_by_graph';
my ($line) = read_file('examples/group_by_graph.cu') =~ m{\A// (nvcc .*) -o \S+\n};
if (have 'nvcc' and succeeded run($ROOT, 'sh', '-c', "$line -Xcompiler -Wall,-Wextra -o $program"), 'it builds') {
    succeeded run($ROOT, $program), 'and is right' if run($ROOT, $PRIMGEN, 'devices')->{out} =~ /^cuda/m;
}

done_testing;
