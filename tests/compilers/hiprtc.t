#!/usr/bin/perl
# hiprtc compiles every primitive with no warnings and no spills.
use strict;
use warnings;
use lib 'tests/compilers';
use Compilers;
use Test::More;

compile_everything PRIMGEN_HIPRTC => qw(gfx803 gfx906 gfx90a gfx90c:xnack- gfx942 gfx1030 gfx1031 gfx1100 gfx1201);
done_testing;
