// The upgrade of old blocks, items, texts, block entities, entities and players.
#include "sim/data/identifier.h"
#include "sim/data/nbt_json.h"
#include "sim/data/state_nbt.h"
#include "sim/data/upgrades/state_text.h"
#include "tests/unit.h"

static sc_data_kind kind_named(const char *name) {
    static const char *const names[SC_DATA_KINDS] = {[SC_DATA_BLOCK_NAME] = "BLOCK_NAME",
                                                     [SC_DATA_ITEM_NAME] = "ITEM_NAME",
                                                     [SC_DATA_BIOME_NAME] = "BIOME_NAME",
                                                     [SC_DATA_BLOCK_STATE] = "BLOCK_STATE",
                                                     [SC_DATA_TEXT] = "TEXT",
                                                     [SC_DATA_ITEM_STACK] = "ITEM_STACK",
                                                     [SC_DATA_BLOCK_ENTITY] = "BLOCK_ENTITY",
                                                     [SC_DATA_ENTITY] = "ENTITY",
                                                     [SC_DATA_PLAYER] = "PLAYER",
                                                     [SC_DATA_TEMPLATE] = "TEMPLATE"};
    sc_data_kind kind = 0;
    while (g_strcmp0(names[kind], name) != 0)
        assert_true(++kind < SC_DATA_KINDS);
    return kind;
}

static bool agrees(const sc_nbt *got, const sc_nbt *wanted, const char *what) {
    if (sc_nbt_equal(got, wanted))
        return true;
    g_autofree char *json = sc_nbt_to_json(got);
    print_error("%s\n  became %s\n", what, json);
    return false;
}

static bool passes(char *const *lines) {
    g_auto(GStrv) header = g_strsplit(lines[0], " ", 3);
    sc_arena arena = {0};
    sc_upgrade upgrade = {.arena = &arena,
                          .from = (int32_t)g_ascii_strtoll(header[1], NULL, 10),
                          .game = sc_game_named(header[2], &(sc_error){0})};
    const sc_nbt *got =
        sc_upgrade_tag(&upgrade, kind_named(header[0]), sc_constant_tag(&upgrade, lines[1]));
    bool is_right = agrees(got, sc_constant_tag(&upgrade, lines[2]), lines[1]);
    assert_in_range(upgrade.unknown.count, 0, 1);
    assert_string_equal(upgrade.unknown.count ? upgrade.unknown.items[0] : "",
                        lines[3] ? lines[3] : "");
    sc_arena_free(&arena);
    return is_right;
}

static void each_case_gives_its_new_tag(void **state) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents("tests/sim/upgrade_cases.txt", &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int cases = 0, passed = 0;
    for (char **line = lines; *line; line++) {
        if (!g_regex_match_simple("^[A-Z_]+ [0-9]+ ", *line, 0, 0))
            continue;
        cases++;
        passed += passes(line);
    }
    assert_true(cases > 50);
    assert_int_equal(passed, cases);
}

static void a_tree_that_grows_too_deep_is_named(void **state) {
    g_autoptr(GString) text = g_string_new("{id:stone}");
    for (int level = 0; level < 160; level++)
        g_string_append(g_string_prepend(text, "{id:bundle,Count:1b,tag:{Items:["), "]}}");
    g_string_replace(text, "{id:stone}", "{id:stone,Count:1b,tag:{display:{Name:'@'}}}", 1);
    for (int level = 0; level < 100; level++)
        g_string_replace(text, "@", "{\"text\":\"\",\"extra\":[@]}", 1);
    g_string_replace(text, "@", "\"a\"", 1);
    sc_arena arena = {0};
    sc_upgrade upgrade = {.arena = &arena, .from = 3465, .game = sc_default_game()};
    sc_upgrade_tag(&upgrade, SC_DATA_ITEM_STACK, sc_constant_tag(&upgrade, text->str));
    assert_int_equal(upgrade.unknown.count, 1);
    assert_string_equal(upgrade.unknown.items[0],
                        "old data whose new form is nested deeper than 512");
    sc_arena_free(&arena);
}

// The templates of 1.13.2 still have the versions of snapshots, of which the last stands here.
static int32_t data_version_of(const char *release) {
    static const struct {
        const char *name;
        int32_t version;
    } releases[] = {
        {"1.13", 1519},   {"1.13.2", 1482}, {"1.14", 1952},   {"1.14.4", 1976}, {"1.15", 2225},
        {"1.15.2", 2230}, {"1.16", 2566},   {"1.16.2", 2578}, {"1.16.5", 2586}, {"1.17", 2724},
        {"1.17.1", 2730}, {"1.18", 2860},   {"1.18.2", 2975}, {"1.19", 3105},   {"1.19.4", 3337},
        {"1.20", 3463},   {"1.20.1", 3465}, {"1.20.2", 3578}, {"1.20.3", 3698}, {"1.20.4", 3700},
        {"1.20.5", 3837}, {"1.21", 3953},   {"1.21.2", 4080}, {"1.21.3", 4082}, {"1.21.4", 4189},
        {"1.21.5", 4325}, {"1.21.7", 4438}, {"1.21.9", 4554}, {"1.21.11", 4671}};
    for (size_t i = 0; i < G_N_ELEMENTS(releases); i++)
        if (strcmp(releases[i].name, release) == 0)
            return releases[i].version;
    fail_msg("no DataVersion is known for %s", release);
    return 0;
}

// Returns what the default game makes of a state or a name that a release wrote.
static sc_nbt *upgraded(sc_arena *arena, sc_data_kind kind, const char *release, const char *text) {
    sc_upgrade upgrade = {
        .arena = arena, .from = data_version_of(release), .game = sc_default_game()};
    sc_nbt *tag = sc_nbt_new_text(arena, text);
    if (kind == SC_DATA_BLOCK_STATE)
        tag = *text == '{' ? sc_constant_tag(&upgrade, text) : sc_state_of_text(&upgrade, text);
    sc_upgrade_tag(&upgrade, kind, tag);
    sc_add_namespace(&upgrade, tag);
    assert_string_equal(upgrade.unknown.count ? upgrade.unknown.items[0] : "", "");
    return tag;
}

// In these rows the table has only what a proxy shows in the old state's place. For jigsaws, the
// game's own templates bear out the other result.
static bool is_stand_in(const char *old) {
    return g_regex_match_simple("torchflower_crop|creaking=|active=false|jigsaw.facing=(up|down)",
                                old, 0, 0);
}

static void listed_renames_are_made(void **state) {
    static const char *const registries[] = {"blocks", "items", "attributes", "blockstates"};
    static const sc_data_kind kinds[] = {SC_DATA_BLOCK_NAME, SC_DATA_ITEM_NAME,
                                         SC_DATA_ATTRIBUTE_NAME, SC_DATA_BLOCK_STATE};
    g_auto(GStrv) lines = capture_lines("values/upgrades/renames.tsv");
    sc_arena arena = {0};
    int rows = 0, passed = 0;
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) row = g_strsplit(*line, "\t", -1);
        int registry = sc_find_name(row[2], registries, G_N_ELEMENTS(registries));
        if (registry < 0 || is_stand_in(row[3]))
            continue;
        // The table files the renames of 1.14 under 1.13.2, and one of its states is cut short.
        const char *to = strcmp(row[1], "1.13.2") == 0 ? "1.14" : row[1];
        if (g_str_has_suffix(row[4], "["))
            *strchr(row[4], '[') = '\0';
        rows++;
        passed += agrees(upgraded(&arena, kinds[registry], row[0], row[3]),
                         upgraded(&arena, kinds[registry], to, row[4]), *line);
    }
    sc_arena_free(&arena);
    assert_true(rows > 1400);
    assert_int_equal(passed, rows);
}

// Returns whether the row is a change that was made to a template by hand, such as a door turned.
static bool is_edited(char *const *row) {
    static const char *const edits[][2] = {{"1.15.2", "jungle_door"},
                                           {"1.15.2", "oak_leaves"},
                                           {"1.16.5", "glass_pane"},
                                           {"1.16.5", "diorite_wall.*up:.true.*up:.false"},
                                           {"1.17.1", "cobblestone_stairs"}};
    g_autofree char *states = g_strconcat(row[3], row[4], NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        if (strcmp(row[1], edits[i][0]) == 0 && g_regex_match_simple(edits[i][1], states, 0, 0))
            return true;
    return false;
}

static void states_change_as_in_the_games_templates(void **state) {
    g_auto(GStrv) lines = capture_lines("values/upgrades/template_states.tsv");
    sc_arena arena = {0};
    int rows = 0, passed = 0;
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) row = g_strsplit(*line, "\t", -1);
        if (is_edited(row))
            continue;
        const sc_nbt *got = upgraded(&arena, SC_DATA_BLOCK_STATE, row[0], row[3]);
        assert_true(sc_state_from_nbt(got, &(sc_state){0}, &(sc_error){0}));
        rows++;
        passed += agrees(got, upgraded(&arena, SC_DATA_BLOCK_STATE, row[1], row[4]), *line);
    }
    sc_arena_free(&arena);
    assert_true(rows > 280);
    assert_int_equal(passed, rows);
}

RUN_TESTS(cmocka_unit_test(each_case_gives_its_new_tag),
          cmocka_unit_test(a_tree_that_grows_too_deep_is_named),
          cmocka_unit_test(listed_renames_are_made),
          cmocka_unit_test(states_change_as_in_the_games_templates))
