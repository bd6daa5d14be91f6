#!/usr/bin/perl
# The command gives the same bytes every time, and touches only files that are its own and out of date.
use strict;
use warnings;
use lib 'tests/cli';
use Command;
use Test::More;

my @request = ('--type=float,int', '--values=limit:float,table:float[]', '--map=x > limit ? table[i] : x');
my $first   = generate(@request);
is_deeply generate(@request), $first, "run $_ gives the same bytes, in another folder" for 2 .. 4;

my $folder = folder();
my @scan   = ($PRIMGEN, qw(--type=float --only=scan --backend=cuda --name=total a/b));
my ($source, $header) = map {"$folder/a/b/cuda/total.$_"} qw(cu h);
succeeded run($folder, @scan), 'missing folders are made';

my $long_ago = 1_000_000_000;
my $original = files($folder);
utime $long_ago, $long_ago, $source, $header;
succeeded run($folder, @scan), 'the same request again';
is((stat)[9], $long_ago, 'leaves a file alone') for $source, $header;

succeeded run($folder, @scan, '--exclusive'), 'another request under the same name';
isnt read_file($source), $original->{'a/b/cuda/total.cu'}, 'replaces the source';
succeeded run($folder, @scan), 'the first one again';
is_deeply files($folder), $original, 'brings its files back, and leaves no others';

for my $foreign ($source, $header) {
    unlink $source, $header;
    write_file $foreign, "// Written by hand.\n";
    my $before = files($folder);
    my $result = run($folder, @scan);
    my ($name) = $foreign =~ m{([^/]+)$};
    is $result->{status}, 1, "a $name that the command did not write is a failure";
    like $result->{err}, qr/\Q$name/, 'that names it';
    is_deeply files($folder), $before, 'and nothing is written';
}

write_file "$folder/plain", '';
my $blocked = run($folder, $PRIMGEN, '--type=float', 'plain/out');
is $blocked->{status}, 1, 'a folder that cannot be made is a failure';
like $blocked->{err}, qr/plain/, 'that names it';

done_testing;
