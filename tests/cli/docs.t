#!/usr/bin/env perl
# The examples build by the line at their top and give right results, and the reference page is up to date.
use strict;
use warnings;
use File::Temp 'tempdir';
use Test::More;

my $folder = tempdir(CLEANUP => 1);
sub slurp { local (@ARGV, $/) = @_; return scalar <> }

for my $example (glob 'examples/*.c') {
    my ($line) = slurp($example) =~ m{\A// (cc .*) -o \S+\n};
    is system("$line -Wall -Wextra -Werror -o $folder/example"), 0, "$example builds";
    my $output = qx{$folder/example 2>&1};
    is $?, 0, "$example is right" or diag $output;
}
is slurp('docs/primitives.md'), scalar qx{build/primgen help reference}, 'docs/primitives.md is `primgen help reference`';
done_testing;
