#!/usr/bin/perl
# Headers and objects of several primitives and all back ends go into one program.
use strict;
use warnings;
use lib 'tests/cli';
use Command;
use Test::More;

my $folder = folder();
succeeded run($folder, $PRIMGEN, '--type=float', '--only=reduce,scan', '.'), 'the files are generated';

# hipcc would choose nvcc where it finds it.
local $ENV{HIP_PLATFORM} = 'amd';
my @backends = grep { have $_->{compiler}[0] } (
    { name => 'opencl', source => 'c',   compiler => ['cc'],                             libraries => ['-lOpenCL'] },
    { name => 'cuda',   source => 'cu',  compiler => [qw(nvcc -Xcompiler)],              libraries => [] },
    { name => 'hip',    source => 'hip', compiler => [qw(hipcc --offload-arch=gfx1030)], libraries => ['-lamdhip64'] },
);

my ($includes, @symbols, @inputs);
for my $backend (@backends) {
    for my $name (qw(reduce_float scan_float)) {
        my $stem = "$backend->{name}/$name";
        succeeded run($folder, @{ $backend->{compiler} }, '-fPIC', '-c', "$stem.$backend->{source}", '-o', "$stem.o"),
            "$stem.$backend->{source} compiles";
        $includes .= qq{#include "$stem.h"\n};
        push @symbols, map {"${name}_$backend->{name}$_"} '', '_bytes', '_init';
        push @inputs, "$stem.o";
    }
    push @inputs, @{ $backend->{libraries} };
}

# nvcc knows where its runtime is.
my $linker    = (grep { $_->{name} eq 'cuda' } @backends) ? 'nvcc' : 'c++';
my $addresses = join ', ', map {"(function)$_"} @symbols;
for my $main (qw(main.c main.cpp)) {
    write_file "$folder/$main", <<"END";
$includes
typedef void (*function)(void);
function launchers[] = {$addresses};
int main(void) { return 0; }
END
    succeeded run($folder, qw(cc -Wall -Wextra -Wpedantic -c), $main, '-o', 'main.o'), "$main includes every header";
    succeeded run($folder, $linker, 'main.o', @inputs, '-o', 'main'), 'and links with every object';
}

done_testing;
