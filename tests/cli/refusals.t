#!/usr/bin/perl
# Each kind of wrong call gets a short message that names the cause, and writes nothing.
use strict;
use warnings;
use lib 'tests/cli';
use Command;
use Test::More;

sub wrong { my ($name, $arguments, @patterns) = @_; return refused($name, 2, $arguments, @patterns) }
sub meant { my ($word) = @_; return qr/did you mean \W*\Q$word/i }

my @reduce = qw(--type=float --only=reduce);

wrong 'no type',               ['--block=256'],              qr/--type/;
wrong 'a flag with no value',  ['--type'],                   qr/type/;
wrong 'an unknown flag',       [ @reduce, '--colour=red' ],  qr/colour/;
wrong 'a misspelt flag',       [ @reduce, '--blokc=256' ],   qr/blokc/, meant 'block';
wrong 'a misspelt switch',     [qw(--type=float --exclusve)], qr/exclusve/, meant 'exclusive';
wrong 'a misspelt command',    ['lsit'],                     qr/lsit/, meant 'list';
wrong 'a misspelt primitive',  [qw(--type=float --only=scna)], qr/scna/, meant 'scan';
wrong 'a misspelt topic',      [qw(help redcue)],            qr/redcue/, meant 'reduce';
wrong 'a misspelt type',       ['--type=flaot'],             qr/flaot/, meant 'float';
wrong 'a misspelt back end',   [ @reduce, '--backend=cdua' ], qr/cdua/, meant 'cuda';
wrong 'a misspelt operator',   [ @reduce, '--op=prodcut' ],  qr/prodcut/, meant 'product';
wrong 'an unknown cache verb', [qw(cache burn)],             qr/burn/;
wrong 'two folders',           [ @reduce, 'one', 'two' ],    qr/two/;

wrong 'a wrong type late in a list', ['--type=float,quaternion'], qr/quaternion/;
wrong 'a wrong field',               [ '--type=struct s { string name; }', '--only=transform' ], qr/string/;
wrong 'a wrong index type',          [qw(--type=float --only=argmax --index-type=float)], qr/ind(ex|ices)/;
wrong 'a wrong counter type',        [ @reduce, '--counted=float' ], qr/count/;
wrong 'values for a reduction',      [ @reduce, '--value-type=int' ],   qr/reduce/, qr/value-type/;
wrong 'offsets for a reduction',     [ @reduce, '--offset-type=none' ], qr/reduce/, qr/offset-type/;
wrong 'a wrong value type',          [qw(--type=float --value-type=quaternion)], qr/quaternion/;
wrong 'a wrong offset type',         [qw(--type=float --only=segmented_sort --offset-type=half)], qr/offsets/, qr/half/;
wrong 'a sort into another type',    [qw(--type=float --only=sort --out-type=int)], qr/'sorted'.*'keys'/;
wrong 'values among the keys',       [qw(--type=float+int --only=sort_pairs)],      qr/--type/;
wrong 'edges for a reduction',       [ @reduce, '--edge-type=int' ], qr/reduce/, qr/edge-type/;
wrong 'one test for three parts',    [qw(--type=float --only=partition_three --where=x<0)], qr/where/;
wrong 'a count that is a float',     [qw(--type=float --only=unique --index-type=float)],   qr/count/;
wrong 'lengths that are floats',     [qw(--type=float --only=run_length_decode --offset-type=float)], qr/lengths/;
wrong 'a value with no type',        [ @reduce, '--values=limit' ],  qr/limit/;

wrong "block size '$_'", [ @reduce, "--block=$_" ], qr/block/ for 0, -64, 4096, 'big', '256x', '';
wrong 'a wrong block size late in a list', [ @reduce, '--block=256,4096' ], qr/4096/;
wrong 'no items per thread',               [ @reduce, '--items=0' ],        qr/items/;

wrong "architecture $_", [ @reduce, "--arch=$_" ], qr/\Q$_/ for qw(pentium sm_9 gfx1);
wrong 'an architecture of another back end', [ @reduce, qw(--backend=cuda --arch=gfx1030) ], qr/gfx1030/;
wrong 'compile with no architecture',        [ 'compile', @reduce ],                         qr/--arch/;

wrong 'an option of another primitive', [ @reduce, '--exclusive' ],  qr/exclusive/, qr/reduce/;
wrong 'a bitwise operator on floats',   [ @reduce, '--op=xor' ],     qr/xor/,       qr/float|integer/;
wrong 'an operator with no init',       [ @reduce, '--op=a + b' ],   qr/init/;
wrong 'a sum of structs', [ '--type=struct pair { int a, b; }', '--only=reduce' ], qr/pair|struct/;

wrong 'an unknown name in an expression', [ @reduce, '--map=x * gain' ],   qr/map/, qr/gain/;
wrong 'an expression that stops short',   [ @reduce, '--map=(x + 1' ],     qr/map/, qr/\(x \+ 1/;
wrong 'a field of a scalar',              [ @reduce, '--map=x.real' ],     qr/map/, qr/real/;
wrong 'an input that is not there',       [ @reduce, '--map=x0 * x1' ],    qr/map/, qr/x1/;
wrong 'an item in an operator', [ @reduce, '--op=a + x', '--init=0' ], qr/op/, qr/\bx\b/;

wrong 'one name for two primitives', [ '--type=float', '--only=reduce,scan', '--name=both' ], qr/both/;
wrong 'one name for two types',      [ '--type=float,int', '--only=scan', '--name=both' ],    qr/both/;
wrong "the name $_", [ @reduce, "--name=$_" ], qr/name/ for '2fast', 'a-b', '../up';

{
    my $absent = folder() . '/libnvrtc.so';
    local $ENV{PRIMGEN_NVRTC} = $absent;
    refused 'a missing compiler', 1, [ 'compile', '--arch=sm_90', @reduce ], qr/\Q$absent/;
}

done_testing;
