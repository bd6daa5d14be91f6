#!/usr/bin/perl
# NVRTC compiles every primitive with no warnings, and no spills but those that Compilers.pm allows.
use strict;
use warnings;
use lib 'tests/compilers';
use Compilers;
use Test::More;

compile_everything PRIMGEN_NVRTC => qw(sm_50 sm_61 sm_70 sm_75 sm_80 sm_90 sm_121);
done_testing;
