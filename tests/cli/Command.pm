# Runs build/primgen and other programs for the tests of the command and of its files.
package Command;
use strict;
use warnings;

use Cwd 'abs_path';
use Exporter 'import';
use File::Find;
use File::Temp 'tempdir';
use POSIX ();
use Test::More;

our @EXPORT =
    qw(folder read_file write_file files run primgen succeeded generate refused have $ROOT $PRIMGEN @PRIMITIVES);

our $ROOT       = abs_path('.');
our $PRIMGEN    = "$ROOT/build/primgen";
our @PRIMITIVES = qw(argmax argmin argsort histogram histogram_even merge merge_pairs partition partition_flagged
    partition_three reduce reduce_by_key run_length_decode run_length_encode scan scan_by_key segmented_argmax
    segmented_argmin segmented_argsort segmented_reduce segmented_scan segmented_sort segmented_sort_pairs
    segmented_top_k select select_flagged select_indices sort sort_pairs top_k transform unique unique_by_key);

sub folder { return tempdir('primgen-test-XXXXXX', TMPDIR => 1, CLEANUP => 1) }

# The user's cache and settings stay out of it.
delete @ENV{qw(PRIMGEN_LOG PRIMGEN_CACHE_SIZE PRIMGEN_DEVICE)};
$ENV{PRIMGEN_CACHE_DIR} = folder();
my $captured = folder();

sub read_file {
    my ($path) = @_;
    open my $file, '<', $path or die "$path: $!";
    local $/;
    return scalar <$file>;
}

sub write_file {
    my ($path, $text) = @_;
    open my $file, '>', $path or die "$path: $!";
    print {$file} $text;
    close $file or die "$path: $!";
}

# The contents of every file under a folder, by relative path.
sub files {
    my ($root) = @_;
    my %files;
    find({ no_chdir => 1, wanted => sub { $files{ substr $_, length "$root/" } = read_file($_) if -f } }, $root)
        if -d $root;
    return \%files;
}

# Runs a program in a folder. A signal gives a status above 128, as in a shell.
sub run {
    my ($folder, @command) = @_;
    my $child = fork // die "fork: $!";
    if (!$child) {
        chdir $folder and open STDOUT, '>', "$captured/out" and open STDERR, '>', "$captured/err" and exec @command;
        POSIX::_exit(127);
    }
    waitpid $child, 0;
    my $status = $? & 127 ? 128 + ($? & 127) : $? >> 8;
    return { status => $status, out => read_file("$captured/out"), err => read_file("$captured/err") };
}

# Runs the command in a new folder, and adds the files that it leaves there.
sub primgen {
    my $folder = folder();
    return { %{ run($folder, $PRIMGEN, @_) }, folder => $folder, files => files($folder) };
}

# Passes if a program ended well and gave no warning.
sub succeeded {
    my ($result, $name) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    return ok($result->{status} == 0 && $result->{err} eq '', $name)
        || diag "status $result->{status}\n$result->{out}$result->{err}";
}

# The files that these flags give, which must be some.
sub generate {
    my $result = primgen(@_, 'made');
    my $files  = files("$result->{folder}/made");
    die "primgen @_: status $result->{status}\n$result->{err}" if $result->{status} || !%$files;
    return $files;
}

# Passes if the command gives this status and a short message that matches every pattern, and writes nothing.
sub refused {
    my ($name, $status, $arguments, @patterns) = @_;
    my $result = primgen(@$arguments);
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    return subtest $name => sub {
        is $result->{status}, $status, 'status';
        like $result->{err}, $_, 'the message names the cause' for @patterns;
        like $result->{err}, qr/\A(.{1,240}\n){1,6}\z/, 'in a few lines';
        is $result->{out}, '', 'on standard error alone';
        is_deeply [ glob "$result->{folder}/*" ], [], 'nothing is written';
    };
}

# Whether a tool is on the path. If not, this counts as one test: a skip, or a failure where none is allowed.
sub have {
    my ($tool) = @_;
    return 1 if grep { -x "$_/$tool" } split /:/, $ENV{PATH};
    $ENV{PRIMGEN_TEST_NO_SKIP} ? fail "$tool is not installed" : Test::More->builder->skip("$tool is not installed");
    return 0;
}

1;
