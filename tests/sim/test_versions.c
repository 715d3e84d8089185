// What each version has of the compiled-in tables, against that version's own reports.
#include "sim/data/game/presence.h"
#include "tests/game_reports.h"

static const sc_game *game_named(const char *name) {
    return sc_game_named(name, &(sc_error){0});
}

static void expect_state(const sc_game *game, const char *block, const cJSON *reported) {
    sc_error error = {0};
    sc_state_pattern pattern;
    int id = sc_json_get(reported, "id")->valueint;
    sc_pattern_start(&pattern, block, &error);
    const cJSON *property;
    cJSON_ArrayForEach (property, sc_json_get(reported, "properties")) {
        sc_pattern_set(&pattern, property->string, property->valuestring, &error);
    }
    const sc_block_info *info = sc_state_info(pattern.state);
    if (sc_failed(&error) || pattern.named != (1U << info->property_count) - 1 ||
        sc_wire_id(game, pattern.state) != id ||
        (sc_pattern_state_in(game, (sc_state_pattern){pattern.state, 0}) == pattern.state) !=
            cJSON_IsTrue(sc_json_get(reported, "default")))
        fail_msg("%s: state %d of %s differs %s", game->name, id, block, error.message);
}

static void each_version_has_exactly_the_states_of_its_report(void **unused) {
    for (const sc_game *game = sc_games; game < sc_games + SC_GAMES; game++) {
        cJSON *report = game_report(game, "reports/blocks.json");
        int reported = 0, present = 0;
        const cJSON *block, *state;
        cJSON_ArrayForEach (block, report) {
            cJSON_ArrayForEach (state, sc_json_get(block, "states")) {
                expect_state(game, block->string, state);
                reported++;
            }
        }
        for (int each = 0; each < SC_STATE_COUNT; each++)
            present += sc_game_has_state(game, (sc_state)each);
        assert_int_equal(present, reported);
        cJSON_Delete(report);
    }
}

static void expect_registry(const sc_game *game, const cJSON *registry, int (*find)(const char *),
                            const uint8_t *since, int count) {
    const cJSON *entries = sc_json_get(registry, "entries"), *entry;
    cJSON_ArrayForEach (entry, entries) {
        int found = find(entry->string);
        if (found < 0 || !sc_game_has(game, since[found]))
            fail_msg("%s lacks %s", game->name, entry->string);
    }
    int present = -1; // for the stand-in
    for (int i = 0; i < count; i++)
        present += sc_game_has(game, since[i]);
    assert_int_equal(present, cJSON_GetArraySize(entries));
}

static void each_version_has_exactly_the_names_of_its_registries(void **unused) {
    for (const sc_game *game = sc_games; game < sc_games + SC_GAMES; game++) {
        cJSON *report = game_report(game, "reports/registries.json");
        expect_registry(game, sc_json_get(report, "minecraft:block"), sc_block_find, sc_block_since,
                        SC_BLOCK_COUNT);
        expect_registry(game, sc_json_get(report, "minecraft:item"), sc_item_find, sc_item_since,
                        SC_ITEM_COUNT);
        expect_registry(game, sc_json_get(report, "minecraft:entity_type"), sc_entity_type_find,
                        sc_entity_since, SC_ENTITY_COUNT);
        cJSON_Delete(report);
    }
}

static void what_a_version_lacks_is_named_with_the_version_that_has_it(void **unused) {
    static const char *const rows[][3] = {
        {"26.2", "poplar_log", "Minecraft 26.2 has no poplar_log, which came in 26.3"},
        {"26.1.2", "sulfur", "Minecraft 26.1 has no sulfur, which came in 26.2"},
        {"1.21.11", "note_block[instrument=trumpet]",
         "Minecraft 1.21.11 has no minecraft:note_block[instrument=trumpet,note=0,powered=false], "
         "which came in 26.1"},
        {"1.21.11", "note_block", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        sc_error error = {0};
        sc_state_pattern pattern;
        sc_pattern_parse(&pattern, rows[i][1], &error);
        sc_require_state(game_named(rows[i][0]), pattern.state, &error);
        assert_string_equal(error.message, rows[i][2]);
    }
}

RUN_TESTS(cmocka_unit_test(each_version_has_exactly_the_states_of_its_report),
          cmocka_unit_test(each_version_has_exactly_the_names_of_its_registries),
          cmocka_unit_test(what_a_version_lacks_is_named_with_the_version_that_has_it))
