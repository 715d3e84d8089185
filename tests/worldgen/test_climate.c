#include "sim/base/random.h"
#include "sim/data/game/terrain_changes.h"
#include "sim/data/identifier.h"
#include "tests/game_reports.h"
#include "worldgen/biome/source.h"

static void the_overworlds_rows_equal_the_games(void **unused) {
    g_auto(GStrv) lines = capture_lines("data/biome_parameters_overworld.txt");
    SC_AUTO sc_climate_parameter_list rows = sc_overworld_climate(sc_default_game());
    assert_int_equal(g_strv_length(lines), 1 + rows.count);
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < rows.count; i++) {
        const sc_climate_range *ranges = rows.items[i].ranges;
        g_string_printf(text, "row.%zu minecraft:%s", i, sc_short_name(rows.items[i].biome));
        for (int axis = 0; axis < SC_CLIMATE_AXES; axis++)
            g_string_append_printf(text, " %d,%d", ranges[axis].min, ranges[axis].max);
        g_string_append_printf(text, " %d", ranges[SC_CLIMATE_OFFSET].min);
        assert_string_equal(text->str, lines[1 + i]);
    }
}

static void assert_rows_equal(sc_climate_parameter_list rows, const sc_game *game,
                              const char *preset) {
    g_autofree char *name = g_strdup_printf("reports/biome_parameters/minecraft/%s.json", preset);
    g_autoptr(cJSON) report = game_report(game, name);
    sc_error error = {0};
    const cJSON *entries = sc_json_get(report, "biomes"), *entry;
    assert_int_equal(cJSON_GetArraySize(entries), rows.count);
    const sc_climate_row *row = rows.items;
    cJSON_ArrayForEach (entry, entries) {
        sc_climate_row wanted =
            sc_doc_climate_row(&SC_DOC(name, report, &error), sc_json_get(entry, "parameters"));
        assert_string_equal(row->biome, sc_short_name(sc_json_get(entry, "biome")->valuestring));
        assert_memory_equal(row->ranges, wanted.ranges, sizeof wanted.ranges);
        row++;
    }
    assert_string_equal(error.message, "");
}

static void each_versions_rows_equal_its_report(void **unused) {
    g_free(capture_path("")); // Skips the test before anything is allocated.
    for (int i = 0; i < SC_GAMES; i++) {
        SC_AUTO sc_climate_parameter_list overworld = sc_overworld_climate(&sc_games[i]);
        SC_AUTO sc_climate_parameter_list nether = sc_nether_climate();
        assert_rows_equal(overworld, &sc_games[i], "overworld");
        assert_rows_equal(nether, &sc_games[i], "nether");
    }
}

static int64_t distance_to(const sc_climate_row *row, const int32_t *sample) {
    int64_t sum = 0;
    for (int axis = 0; axis < SC_ROW_AXES; axis++) {
        int64_t gap =
            MAX(0, MAX(row->ranges[axis].min - sample[axis], sample[axis] - row->ranges[axis].max));
        sum += gap * gap;
    }
    return sum;
}

// Samples on a coarse grid fall on the rows' borders, so many of them are ties.
static void compare_with_a_walk(const sc_game *game, size_t branching) {
    SC_AUTO sc_climate_parameter_list rows = sc_overworld_climate(game);
    SC_AUTO sc_climate_rtree tree = sc_climate_rtree_build(&rows, branching);
    sc_climate_index *index = sc_climate_index_create(&rows, game);
    g_autofree sc_climate_column *column = sc_climate_column_create(index);
    sc_random random = sc_random_seeded(SC_RANDOM_XOROSHIRO, 7);
    int32_t sample[SC_ROW_AXES] = {0}, previous = SC_NO_ROW;
    for (int trial = 0; trial < 1000; trial++) {
        sample[sc_random_below(&random, SC_CLIMATE_AXES)] =
            500 * sc_random_inclusive(&random, -24, 24);
        int32_t best = previous;
        for (size_t i = 0; i < tree.count; i++) {
            int32_t row = tree.items[i].row;
            if (row >= 0 && (best == SC_NO_ROW || distance_to(&rows.items[row], sample) <
                                                      distance_to(&rows.items[best], sample)))
                best = row;
        }
        assert_int_equal(sc_climate_nearest(index, column, sample, previous), best);
        previous = trial % 3 ? best : SC_NO_ROW;
    }
    sc_climate_index_free(index);
}

static void the_search_agrees_with_a_walk_over_every_leaf(void **unused) {
    compare_with_a_walk(sc_default_game(), SC_NARROW_BRANCHING);
    compare_with_a_walk(&sc_games[SC_WIDE_BIOME_TREE], SC_WIDE_BRANCHING);
}

RUN_TESTS(cmocka_unit_test(each_versions_rows_equal_its_report),
          cmocka_unit_test(the_overworlds_rows_equal_the_games),
          cmocka_unit_test(the_search_agrees_with_a_walk_over_every_leaf))
