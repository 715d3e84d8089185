// The public API from C, so that the sanitizers see who owns what. Each object here outlives the
// one that it came from. tests/python compares the results with the command line's.
#include "tests/unit.h"

#include "corpus/files.h"
#include "sim/data/nbt_edit.h"
#include "sim/data/nbt_json.h"

#include <math.h>
#include <simctl/simctl.h>

static void assert_text(char *given, const char *expected) {
    assert_non_null(given);
    assert_string_equal(given, expected);
    sc_free(given);
}

static void assert_holds(char *given, const char *part) {
    assert_non_null(given);
    assert_non_null(strstr(given, part));
    sc_free(given);
}

static void run(sc_simulation *world, const char *command) {
    sc_error error = {0};
    if (!sc_simulation_run(world, NULL, command, NULL, &error))
        fail_msg("%s", error.message);
}

static sc_simulation *loaded_void(void) {
    sc_simulation_options options = sc_default_simulation_options();
    sc_simulation *world = sc_simulation_create(&options, &(sc_error){0});
    run(world, "forceload add 0 0");
    return world;
}

static sc_location at(int32_t x, int32_t y, int32_t z) {
    return (sc_location){NULL, x, y, z};
}

static void a_simulation_keeps_nothing_of_its_callers(void **state) {
    static const char build[] =
        "{size:[1,1,1],palette:[{Name:\"chest\"}],blocks:[{pos:[0,0,0],state:0,nbt:{mark:\"box\"}}]"
        ","
        "entities:[{pos:[0.5d,1d,0.5d],blockPos:[0,1,0],nbt:{id:\"minecart\",mark:\"cart\"}}]}";
    sc_error error = {0};
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "build.snbt", NULL);
    assert_true(g_file_set_contents(path, build, -1, NULL));
    sc_simulation_options options = sc_default_simulation_options();
    char *dimension = g_strdup("The_Nether");
    options.dimension = dimension;
    sc_simulation *world = sc_simulation_create(&options, &error);
    g_free(dimension);
    char *line = g_strdup_printf("{\"build\": \"%s\", \"at\": [1, 64, 1]}", path);
    assert_true(sc_simulation_apply(world, line, &error));
    g_free(line);
    sc_remove_tree(folder);
    assert_true(sc_simulation_apply(world, "{\"join\": \"Alex\", \"at\": [3, 70, 3]}", &error));
    assert_true(sc_simulation_step(world, 3, &error));

    sc_entity_handle *handles;
    size_t count;
    assert_true(sc_simulation_entities(world, NULL, &handles, &count, &error));
    assert_int_equal(count, 2);
    assert_holds(sc_simulation_entity_data(world, handles[0]), "\"mark\":\"cart\"");
    assert_holds(sc_simulation_entity_data(world, handles[1]), "\"Alex\"");
    assert_holds(sc_simulation_block_entity(world, at(1, 64, 1), &error), "\"mark\":\"box\"");
    run(world, "summon bat 1 66 1");
    assert_true(sc_simulation_step(world, 1, &error));
    assert_holds(sc_simulation_caveats(world), "mobs have no AI");
    sc_free(handles);
    sc_simulation_free(world);
}

static void a_handle_goes_stale_though_its_slot_is_used_again(void **state) {
    sc_simulation *world = loaded_void();
    sc_entity_handle seen[3];
    sc_entity_view view;
    for (int i = 0; i < 3; i++) {
        run(world, "kill @e");
        run(world, "summon tnt 0 64 0");
        sc_entity_handle *handles;
        size_t count;
        assert_true(sc_simulation_entities(world, NULL, &handles, &count, &(sc_error){0}));
        assert_int_equal(count, 1);
        seen[i] = handles[0];
        sc_free(handles);
        assert_int_equal(seen[i].index, seen[0].index);
        for (int earlier = 0; earlier <= i; earlier++)
            assert_int_equal(sc_simulation_entity(world, seen[earlier], &view), earlier == i);
    }
    assert_string_equal(view.type, "tnt");
    assert_false(sc_simulation_entity(world, (sc_entity_handle){0}, &view));
    assert_null(sc_simulation_entity_data(world, (sc_entity_handle){UINT32_MAX, 1}));
    sc_simulation_free(world);
}

static void every_cut_of_a_snapshot_is_refused_and_loses_nothing(void **state) {
    sc_simulation *world = loaded_void();
    sc_error error = {0};
    size_t size;
    assert_true(sc_simulation_set_block(world, at(0, 64, 0), "stone", &error));
    void *snapshot = sc_simulation_snapshot(world, &size, &error);
    assert_true(sc_simulation_set_block(world, at(0, 64, 0), "dirt", &error));
    for (size_t cut = 0; cut < size; cut += size / 8) {
        sc_error refusal = {0};
        assert_false(sc_simulation_restore(world, snapshot, cut, &refusal));
        assert_int_equal(refusal.kind, SC_BAD_INPUT);
        assert_text(sc_simulation_block(world, at(0, 64, 0), &error), "minecraft:dirt");
    }
    assert_true(sc_simulation_restore(world, snapshot, size, &error));
    assert_text(sc_simulation_block(world, at(0, 64, 0), &error), "minecraft:stone");
    sc_free(snapshot);
    sc_simulation_free(world);
}

static void two_moments_are_compared_after_their_simulation_is_gone(void **state) {
    sc_simulation *world = loaded_void();
    sc_error error = {0};
    sc_source *before = sc_simulation_source(world, &error);
    run(world, "setblock 1 2 3 stone");
    sc_source *after = sc_simulation_source(world, &error);
    assert_text(sc_simulation_block(world, (sc_location){"the_end", 0, 0, 0}, &error),
                "minecraft:air");
    sc_simulation_free(world);
    sc_report *same = sc_compare_sources(before, before, NULL, &error);
    sc_report *changed = sc_compare_sources(before, after, NULL, &error);
    sc_source_free(before);
    sc_source_free(after);
    assert_int_equal(sc_report_result(same), SC_EXIT_OK);
    assert_int_equal(sc_report_result(changed), SC_EXIT_DIFFERS);
    assert_holds(sc_report_text(changed),
                 "(1, 2, 3): expected minecraft:air, actual minecraft:stone");
    assert_holds(sc_report_json_text(changed), "\"position\":[1,2,3]");
    sc_report_free(same);
    sc_report_free(changed);
}

static bool keep(void *kept, const sc_chunk *chunk, sc_error *error) {
    *(sc_chunk **)kept = sc_chunk_clone(chunk);
    return true;
}

static void chunks_outlive_their_generator_and_their_source(void **state) {
    sc_error error = {0};
    sc_generator_options options = sc_default_generator_options();
    sc_generator *generator = sc_generator_create(&options, &error);
    assert_true(sc_generator_set_seed(generator, 42, &error));
    sc_chunk *lent = NULL;
    sc_job job = sc_default_job();
    job.status = SC_STATUS_CARVERS;
    job.sink = keep;
    job.context = (void *)&lent;
    assert_true(sc_generate(generator, &job, &error));
    sc_source *source = sc_generate_source(generator, &job, &error);
    sc_generator_free(generator);
    sc_chunk *read = sc_source_read_chunk(source, sc_source_place(source, 0), &error);
    sc_source_free(source);

    assert_string_equal(sc_chunk_digest(lent).text, sc_chunk_digest(read).text);
    g_autofree uint16_t *biomes = g_new(uint16_t, (size_t)sc_chunk_height(lent) * 4);
    g_autofree uint16_t *blocks = g_new(uint16_t, (size_t)sc_chunk_height(lent) * 256);
    assert_true(sc_chunk_biomes(lent, biomes));
    assert_non_null(strchr(sc_chunk_biome_name(lent, biomes[0]), ':'));
    assert_null(sc_chunk_biome_name(lent, UINT16_MAX));
    sc_chunk_block_states(lent, blocks);
    assert_text(sc_chunk_state_name(lent, blocks[0]), "minecraft:bedrock");
    assert_null(sc_chunk_state_name(lent, UINT16_MAX));
    sc_chunk_free(lent);
    sc_chunk_free(read);
}

static void a_replays_report_outlives_its_run(void **state) {
    sc_session_options options = sc_default_session_options();
    sc_report *report = sc_replay_session("docs/examples/water.jsonl", &options, &(sc_error){0});
    assert_int_equal(sc_report_result(report), SC_EXIT_OK);
    assert_holds(sc_report_json_text(report), "\"ticks\":60");
    sc_report_free(report);
}

static void json_holds_what_only_java_can_write(void **state) {
    sc_arena arena = {0};
    sc_nbt *list = sc_nbt_new(&arena, SC_NBT_LIST);
    sc_nbt_append(list, sc_nbt_new_text(&arena, "a\xC0\x80\n\xED\xA0\xBD"));
    const double numbers[] = {NAN, -INFINITY, -0.0, 1e300};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sc_nbt_append(list, sc_nbt_new_number(&arena, SC_NBT_DOUBLE, numbers[i]));
    assert_text(sc_nbt_to_json(list),
                "[\"a\\u0000\\u000a\\ud83d\",\"NaN\",\"-Infinity\",-0.0,1.0000000000000001e+300]");
    sc_arena_free(&arena);
}

RUN_TESTS(cmocka_unit_test(a_simulation_keeps_nothing_of_its_callers),
          cmocka_unit_test(a_handle_goes_stale_though_its_slot_is_used_again),
          cmocka_unit_test(every_cut_of_a_snapshot_is_refused_and_loses_nothing),
          cmocka_unit_test(two_moments_are_compared_after_their_simulation_is_gone),
          cmocka_unit_test(chunks_outlive_their_generator_and_their_source),
          cmocka_unit_test(a_replays_report_outlives_its_run),
          cmocka_unit_test(json_holds_what_only_java_can_write))
