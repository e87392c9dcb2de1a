/* Sharing a suite among machines, and merging their results. */
#include "running.h"

TEST(shards_share_out_the_cases_and_merge_again) {
    put_text("s/a.yaml", PASSING "sweep: {seeds: 6}\n");
    put_text("s/b.yaml", FAILING);
    assert_exits(run("s", "--shard", "1/3", "--results", "out"), 1);
    assert_printed("(shard 1 of 3: 3 of 7 cases)");
    assert_exits(run("s/b.yaml", "s/a.yaml", "--shard", "2/3", "--results", "out"), 0);
    assert_exits(run("--merge", "out"), 2);
    assert_printed("shard 3 of 3 are missing");

    setenv("SLURM_PROCID", "2", 1);
    setenv("SLURM_STEP_NUM_TASKS", "3", 1);
    int status = run("s", "--shard", "auto", "--results", "out", "--junit", "j.xml");
    unsetenv("SLURM_PROCID");
    unsetenv("SLURM_STEP_NUM_TASKS");
    assert_exits(status, 0);
    assert_contains(text_of("j.3-of-3.xml"), "tests=\"2\"");

    assert_exits(run("--merge", "out", "--report", "page"), 1);
    assert_printed("6 passed, 1 failed");
    assert_int_equal(count_in(printed(), "pass     s/a.yaml[world.seed="), 6);
    assert_contains(text_of("page/index.html"), "<path class='actual' d='M");

    assert_exits(run("--merge", "out", "out/shard-1-of-3.jsonl"), 2);
    assert_printed("are both shard 1");
    assert_exits(run("s/a.yaml", "--shard", "3/3", "--results", "out"), 0);
    assert_exits(run("--merge", "out"), 2);
    assert_printed("not shards of one suite");
}

/* `settings` holds names and values by turns. */
static int list_under(const char *const *settings) {
    put_text("s.yaml", PASSING "sweep: {seeds: 12}\n");
    for (int i = 0; settings[i]; i += 2) {
        setenv(formatted("SLURM_%s", settings[i]), settings[i + 1], 1);
    }
    int status = run("s.yaml", "--list", "--shard", "auto");
    for (int i = 0; settings[i]; i += 2) {
        unsetenv(formatted("SLURM_%s", settings[i]));
    }
    return status;
}

#define list_in_slurm(...) list_under((const char *const[]){__VA_ARGS__, NULL})
#define ARRAY(index, first, last, stride, count)                                                   \
    "ARRAY_TASK_ID", #index, "ARRAY_TASK_MIN", #first, "ARRAY_TASK_MAX", #last, "ARRAY_TASK_STEP", \
        #stride, "ARRAY_TASK_COUNT", #count

TEST(a_batch_script_runs_every_case) {
    assert_exits(list_in_slurm("PROCID", "0", "NTASKS", "4"), 0);
    assert_int_equal(count_in(printed(), "s.yaml["), 12);
    assert_exits(list_in_slurm("PROCID", "1", "NTASKS", "4", "STEP_NUM_TASKS", "6"), 0);
    assert_string_equal(printed(), "s.yaml[world.seed=1]\ns.yaml[world.seed=7]\n");
}

TEST(the_tasks_of_a_job_array_share_the_cases) {
    assert_exits(list_in_slurm("PROCID", "0", "NTASKS", "1", ARRAY(0, 0, 5, 1, 6)), 0);
    assert_string_equal(printed(), "s.yaml[world.seed=0]\ns.yaml[world.seed=6]\n");
    assert_exits(list_in_slurm(ARRAY(6, 1, 6, 1, 6)), 0);
    assert_string_equal(printed(), "s.yaml[world.seed=5]\ns.yaml[world.seed=11]\n");
    assert_exits(list_in_slurm(ARRAY(14, 10, 20, 2, 6)), 0);
    assert_string_equal(printed(), "s.yaml[world.seed=2]\ns.yaml[world.seed=8]\n");
    assert_exits(list_in_slurm("PROCID", "1", "STEP_NUM_TASKS", "4", ARRAY(3, 1, 3, 1, 3)), 0);
    assert_string_equal(printed(), "s.yaml[world.seed=9]\n");

    assert_exits(list_in_slurm(ARRAY(2, 1, 7, 1, 3)), 2);
    assert_printed("not evenly spaced");
}

/* Only the first shard runs the scene that has the includes, the robot and the golden. */
static void put_suite(const char *folder) {
    static const char *const files[][2] = {
        {"a.yaml", "odeon: 1\ninclude: _drop.yaml\ngolden: {}\n"
                   "robots: [{name: r, urdf: parts/r.urdf, position: [5, 0, 1]}]\n"
                   "timeline: [{at: 0, replay: push.csv}]\n"},
        {"b.yaml", PASSING},
        {"_drop.yaml", PASSING},
        {"push.csv", "time,ball.force.x\n0,1\n"},
        {"parts/r.urdf", "<robot name='r'><link name='l'><collision><geometry>"
                         "<mesh filename='m.obj'/></geometry></collision></link></robot>\n"},
        {"parts/m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"},
    };
    for (int i = 0; i < OD_COUNT_OF(files); i++) {
        put_text(formatted("%s/%s", folder, files[i][0]), files[i][1]);
    }
    assert_exits(run(folder, "--accept"), 0);
}

static void run_shard(const char *folder, const char *shard) {
    assert_exits(run(folder, "--shard", shard, "--results", "out"), 0);
}

static void add_empty_line(const char *path) {
    put_text(path, formatted("%s\n", text_of(path)));
}

TEST(a_shard_is_stale_once_anything_that_it_read_has_changed) {
    static const char *const inputs[] = {"s/a.yaml",       "s/_drop.yaml",  "s/push.csv",
                                         "s/parts/r.urdf", "s/parts/m.obj", "s/a.trace"};
    put_suite("s");
    run_shard("s", "1/2");
    for (int i = 0; i < OD_COUNT_OF(inputs); i++) {
        add_empty_line(inputs[i]);
        run_shard("s", "2/2");
        assert_exits(run("--merge", "out"), 2);
        assert_printed(formatted("out/shard-1-of-2.jsonl is stale: %s has changed", inputs[i]));
        run_shard("s", "1/2");
        assert_exits(run("--merge", "out"), 0);
    }
    assert_int_equal(rename("s/a.trace", "kept"), 0);
    assert_exits(run("--merge", "out"), 2);
    assert_printed("s/a.trace has gone");
    assert_int_equal(rename("kept", "s/a.trace"), 0);

    put_text("s/c.yaml", FAILING);
    assert_int_equal(chdir("out"), 0);
    assert_exits(run("--merge", "."), 2);
    assert_printed("has gained or lost a scene");
}

TEST(shards_are_held_to_each_other_where_the_scenes_are_not) {
    put_suite("one");
    put_suite("two");
    run_shard("one", "1/2");
    run_shard("two", "2/2");
    assert_exits(run("--merge", "out"), 0);
    assert_int_equal(rename("one", "elsewhere"), 0);
    assert_exits(run("--merge", "out"), 0);
    assert_printed("cannot be read here");

    add_empty_line("two/_drop.yaml");
    run_shard("two", "2/2");
    assert_exits(run("--merge", "out"), 2);
    assert_printed("not shards of one suite");

    assert_exits(run("elsewhere/a.yaml", "--set", "sweep.seeds=2", "--set", "golden=null",
                     "--shard", "1/2", "--results", "swept"),
                 0);
    assert_int_equal(rename("elsewhere", "one"), 0);
    add_empty_line("one/parts/m.obj");
    assert_exits(run("one/a.yaml", "--set", "sweep.seeds=2", "--set", "golden=null", "--shard",
                     "2/2", "--results", "swept"),
                 0);
    assert_exits(run("--merge", "swept"), 2);
    assert_printed("different contents of one/parts/m.obj");
}

TEST(shards_with_other_options_do_not_merge) {
    static const char *const options[] = {"--set=world.seed=1", "--duration=0.4", "--accept"};
    put_text("s.yaml", PASSING "sweep: {bodies.ball.mass: [1, 2]}\n");
    run_shard("s.yaml", "1/2");
    for (int i = 0; i < OD_COUNT_OF(options); i++) {
        assert_exits(run("s.yaml", "--shard", "2/2", "--results", "out", options[i]), 0);
        assert_exits(run("--merge", "out"), 2);
    }
    assert_exits(run("s.yaml", "--shard", "2/2", "--results", "out", "--threads", "2"), 0);
    assert_exits(run("--merge", "out"), 0);
    assert_exits(run("--merge", "out", "--set", "world.seed=1"), 2);
}

TEST(shards_of_another_program_do_not_merge) {
    put_text("s.yaml", PASSING "sweep: {seeds: 2}\n");
    run_shard("s.yaml", "1/2");
    assert_int_equal(system("\"$ODEON_COMMAND\" test s.yaml --shard 2/2 --results out > log"), 0);
    assert_exits(run("--merge", "out"), 2);
    assert_printed("were made from different contents of");
}

TEST(a_shard_that_is_cut_short_does_not_merge) {
    put_text("s.yaml", PASSING "sweep: {seeds: 2}\n");
    run_shard("s.yaml", "1/1");
    const char *whole = text_of("out/shard-1-of-1.jsonl");
    for (const char *end = whole; end[1]; end += strcspn(end + 1, ",\n") + 1) {
        put_bytes("out/shard-1-of-1.jsonl", whole, (size_t)(end - whole));
        assert_exits(run("--merge", "out"), 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(shards_share_out_the_cases_and_merge_again),
        cmocka_unit_test_in_sandbox(a_batch_script_runs_every_case),
        cmocka_unit_test_in_sandbox(the_tasks_of_a_job_array_share_the_cases),
        cmocka_unit_test_in_sandbox(a_shard_is_stale_once_anything_that_it_read_has_changed),
        cmocka_unit_test_in_sandbox(shards_are_held_to_each_other_where_the_scenes_are_not),
        cmocka_unit_test_in_sandbox(shards_with_other_options_do_not_merge),
        cmocka_unit_test_in_sandbox(shards_of_another_program_do_not_merge),
        cmocka_unit_test_in_sandbox(a_shard_that_is_cut_short_does_not_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
