// The disk cache, as processes in turn and at once see it. The job is to sum 1, 2 and 3.
#include <string.h>

#include "harness.h"
#include "process.h"

static const char *folder;
static char variable[4096];

static void empty_cache(void)
{
    folder = fresh_folder();
    snprintf(variable, sizeof variable, "PRIMGEN_CACHE_DIR='%s'", folder);
}

static long files(const char *test)
{
    return shell(text("find '%s' -type f %s | wc -l", folder, test));
}

static int require_miss(const char *variables, const char *arguments)
{
    outcome o = run_six(text("%s %s", variable, variables), arguments);
    REQUIRE(o.compiles > 0, "no compile: %s", o.output);
    return o.compiles;
}

static void require_hit(const char *variables, const char *arguments)
{
    outcome o = run_six(text("%s %s", variable, variables), arguments);
    REQUIRE(o.generates == 0 && o.compiles == 0 && o.hits > 0, "no hit: %s", o.output);
}

static void compiles_once_for_three_processes(void)
{
    empty_cache();
    int compiles = require_miss("", "sum");
    CHECK(files("-name '*.plan'") == 1 && files("-name '*.kernel'") == compiles);
    require_hit("", "sum");
    require_hit("", "sum");
}

static void sixteen_processes_start_at_once(void)
{
    FILE *children[16];
    static outcome outcomes[16];
    empty_cache();
    int compiles = require_miss("", "sum");
    empty_cache();
    for (int k = 0; k < COUNT(children); k++)
        children[k] = start_child(variable, "sum");
    for (int k = 0; k < COUNT(children); k++)
        outcomes[k] = finish_child(children[k]);
    for (int k = 0; k < COUNT(children); k++)
        require_six(outcomes[k]);
    CHECK(files("-name '*.plan'") == 1 && files("-name '*.kernel'") == compiles && files("-size +0") == 1 + compiles);
    require_hit("", "sum");
}

static void replaces_damaged_entries(void)
{
    static const char *const damage[] = {
        "truncate -s 0 \"$f\"",
        "truncate -s -1 \"$f\"",
        "printf 'damage' | dd of=\"$f\" bs=1 seek=$(($(wc -c <\"$f\") * 3 / 4)) conv=notrunc status=none",
        "yes | head -c 5000 >\"$f\"",
    };
    empty_cache();
    require_miss("", "sum");
    for (int k = 0; k < COUNT(damage); k++) {
        shell(text("for f in $(find '%s' -name '*.plan' -o -name '*.kernel'); do %s; done", folder, damage[k]));
        outcome o = run_six(variable, "sum");
        REQUIRE(o.generates > 0 && o.compiles > 0 && o.hits == 0, "after %s: %s", damage[k], o.output);
    }
    require_hit("", "sum");
}

// Whole and valid entries of another request, under this one's names.
static void ignores_foreign_entries(void)
{
    empty_cache();
    require_miss("", "sum");
    run_child(text("PRIMGEN_CACHE_DIR='%s/other'", folder), "sum init=1");
    shell(text(
        "cd '%s' && for kind in plan kernel; do for f in $(find . -path ./other -prune -o -name \"*.$kind\" -print);"
        " do cp \"$(find other -name \"*.$kind\" | head -1)\" \"$f\" || exit; done; done",
        folder));
    require_miss("", "sum");
}

static void works_when_entries_cannot_be_kept(void)
{
    static const char *const scenarios[] = {"vanishing", "full"};
    for (int k = 0; k < COUNT(scenarios); k++) {
        empty_cache();
        outcome o = run_six(variable, scenarios[k]);
        REQUIRE(strstr(o.output, "staged"), "the fault never came up: %s", o.output);
        CHECK(files("-size +0") == 0);
    }
    run_six(text("%s PRIMGEN_CACHE_SIZE=0", variable), "sum");
    CHECK(files("-size +0") == 0);
    shell(text("touch '%s/file'", folder));
    run_six(text("PRIMGEN_CACHE_DIR='%s/file/cache'", folder), "sum");
}

static void finds_and_makes_its_folder(void)
{
    empty_cache();
    run_six(text("PRIMGEN_CACHE_DIR='%s/a/b/c'", folder), "sum");
    CHECK(files("-path '*/a/b/c/*.plan'") == 1);
    run_six(text("env -u PRIMGEN_CACHE_DIR XDG_CACHE_HOME='%s/xdg' HOME='%s/home'", folder, folder), "sum");
    CHECK(files("-path '*/xdg/primgen/*.plan'") == 1);
    run_six(text("env -u PRIMGEN_CACHE_DIR -u XDG_CACHE_HOME HOME='%s/home'", folder), "sum");
    CHECK(files("-path '*/home/.cache/primgen/*.plan'") == 1);
    run_six("env -u PRIMGEN_CACHE_DIR -u XDG_CACHE_HOME -u HOME", "sum");
}

static void recovers_from_a_killed_process(void)
{
    empty_cache();
    outcome o = run_child(variable, "killed");
    REQUIRE(o.status != 0 && !strstr(o.output, "result"), "it was not killed: %s", o.output);
    require_miss("", "sum");
    require_hit("", "sum");
}

static void misses_when_the_prelude_changes(void)
{
    empty_cache();
    outcome o = run_child(variable, "sum 'map=f(x) prelude=int f(int v) { return v * 2; }'");
    REQUIRE(strstr(o.output, "result 12\n"), "%s", o.output);
    require_miss("", "sum 'map=f(x) prelude=int f(int v) { return v * 1; }'");
}

static void misses_when_a_template_changes(void)
{
    empty_cache();
    outcome o = run_child(variable, "template 'x[0] + x[1] - x[2]'");
    REQUIRE(strstr(o.output, "result 0\n"), "%s", o.output);
    require_miss("", "template 'x[0] + x[1] + x[2]'");
    require_hit("", "template 'x[0] + x[1] + x[2]'");
}

static void misses_when_the_compiler_changes(void)
{
    char compiler[4200];
    empty_cache();
    snprintf(compiler, sizeof compiler, "PRIMGEN_HIPRTC='%s/libhiprtc.so'", folder);
    shell(text("cp \"$PRIMGEN_HIPRTC\" '%s/libhiprtc.so'", folder));
    require_miss(compiler, "sum");
    require_hit(compiler, "sum");
    shell(text("echo newer >>'%s/libhiprtc.so'", folder));
    require_miss(compiler, "sum");
}

static void keeps_target_features_apart(void)
{
    empty_cache();
    require_miss("SIM_ARCH=gfx90a:sramecc+:xnack-", "sum");
    require_miss("SIM_ARCH=gfx90a:sramecc+:xnack+", "sum");
    require_hit("SIM_ARCH=gfx90a:sramecc+:xnack-", "sum");
}

static void stays_within_its_limit(void)
{
    empty_cache();
    outcome o = run_six(text("%s PRIMGEN_LOG=0 PRIMGEN_CACHE_SIZE=1M", variable), "many");
    long bytes = shell(text("find '%s' -type f -exec cat {} + | wc -c", folder)), plans = files("-name '*.plan'");
    REQUIRE(bytes <= 1 << 20 && plans > 1 && plans < 200, "%ld bytes, %ld plans: %s", bytes, plans, o.output);
    // The newest entries are the ones that stay.
    require_hit("", "sum");
}

int main(void)
{
    static const test tests[] = {
        TEST(compiles_once_for_three_processes, ONCE | LONG),
        TEST(sixteen_processes_start_at_once, ONCE | LONG),
        TEST(replaces_damaged_entries, ONCE | LONG),
        TEST(ignores_foreign_entries, ONCE | LONG),
        TEST(works_when_entries_cannot_be_kept, ONCE | LONG),
        TEST(finds_and_makes_its_folder, ONCE | LONG),
        TEST(recovers_from_a_killed_process, ONCE | LONG),
        TEST(misses_when_the_prelude_changes, ONCE | LONG),
        TEST(misses_when_a_template_changes, ONCE | LONG),
        TEST(misses_when_the_compiler_changes, SIMULATOR | ONCE | LONG),
        TEST(keeps_target_features_apart, SIMULATOR | ONCE | LONG),
        TEST(stays_within_its_limit, ONCE | LONG),
    };
    return run_suite(tests, COUNT(tests));
}
