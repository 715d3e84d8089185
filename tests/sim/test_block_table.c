// The compiled-in block table, against the tables that were captured from 26.2.
#include "sim/data/game/presence.h"
#include "sim/data/light_traits.h"
#include "tests/unit.h"

typedef struct {
    GStrv names, cells;
} row;

static const char *cell(row state, const char *column) {
    int index = 0;
    while (strcmp(state.names[index], column) != 0)
        index++;
    return state.cells[index];
}

static void expect_number(row state, const char *column, int64_t actual) {
    if (g_ascii_strtoll(cell(state, column), NULL, 10) != actual)
        fail_msg("%s[%s]: %s is %s, not %d", cell(state, "block"), cell(state, "properties"),
                 column, cell(state, column), (int)actual);
}

static void expect_shape(row state, const char *column, GStrv shapes, sc_shape shape) {
    g_auto(GStrv) numbers =
        g_strsplit_set(shapes[1 + g_ascii_strtoll(cell(state, column), NULL, 10)], "\t,;", -1);
    bool same = g_ascii_strtoll(numbers[1], NULL, 10) == shape.box_count;
    for (int i = 0; same && i < shape.box_count * 6; i++) {
        const sc_box *box = &sc_boxes[shape.first_box + i / 6];
        same = g_ascii_strtod(numbers[2 + i], NULL) == (i % 6 < 3 ? box->min : box->max)[i % 3];
    }
    if (!same)
        fail_msg("%s[%s]: %s differs", cell(state, "block"), cell(state, "properties"), column);
}

static void expect_state(row expected, sc_state state, GStrv shapes) {
    const sc_block_info *block = sc_state_info(state);
    g_autoptr(GString) name = g_string_new("");
    g_autofree char *wanted =
        g_strdup_printf(block->property_count ? "minecraft:%s[%s]" : "minecraft:%s",
                        cell(expected, "block"), cell(expected, "properties"));
    sc_state_append_name(name, state);
    assert_string_equal(name->str, wanted);
    assert_string_equal(block->block_entity ? block->block_entity : "-",
                        cell(expected, "block_entity_type"));
    expect_number(expected, "is_default", block->default_state == state);
    expect_number(expected, "is_air", sc_state_has(state, SC_IS_AIR));
    expect_number(expected, "has_fluid", sc_state_has(state, SC_HAS_FLUID));
    expect_number(expected, "has_fluid", sc_state_fluid[state].kind != SC_NO_FLUID);
    expect_number(expected, "solid", sc_state_has(state, SC_IS_SOLID));
    expect_number(expected, "blocks_motion", sc_state_has(state, SC_BLOCKS_MOTION));
    expect_number(expected, "replaceable", sc_state_has(state, SC_IS_REPLACEABLE));
    expect_number(expected, "collision_full_block", sc_state_has(state, SC_IS_FULL_CUBE));
    expect_number(expected, "sturdy_full", sc_state_traits[state].sturdy_faces);
    expect_number(expected, "sturdy_center_down",
                  sc_has_support_type(state, SC_SUPPORT_CENTER_DOWN));
    expect_number(expected, "sturdy_center_up", sc_has_support_type(state, SC_SUPPORT_CENTER_UP));
    expect_number(expected, "redstone_conductor", sc_state_has(state, SC_IS_CONDUCTOR));
    expect_number(expected, "random_ticks", sc_state_has(state, SC_TICKS_RANDOMLY));
    expect_number(expected, "ignited_by_lava", sc_state_has(state, SC_IGNITED_BY_LAVA));
    expect_number(expected, "light_emission", sc_state_light[state].emission);
    expect_number(expected, "light_dampening", sc_state_light[state].dampening);
    expect_number(expected, "needs_tool", block->needs_tool);
    static const char *const reactions[] = {"normal", "destroy", "block", "push_only"};
    assert_string_equal(reactions[sc_state_traits[state].push_reaction],
                        cell(expected, "push_reaction"));
    expect_shape(expected, "collision_shape", shapes, sc_shapes[sc_state_collision[state]]);
    expect_shape(expected, "outline_shape", shapes, sc_shapes[sc_state_outline[state]]);
}

static void expect_faces(row expected, sc_state state, GStrv masks) {
    g_auto(GStrv) faces = g_strsplit(cell(expected, "occlusion_face_masks"), ",", -1);
    assert_true(g_strv_length(faces) == SC_DIRECTIONS || sc_state_light[state].faces == 0);
    for (int side = 0; side < SC_DIRECTIONS && g_strv_length(faces) == SC_DIRECTIONS; side++) {
        const char *rows = strchr(masks[1 + g_ascii_strtoll(faces[side], NULL, 10)], '\t') + 1;
        for (int v = 0; v < 16; v++) {
            g_autofree char *digits = g_strndup(rows + 4 * v, 4);
            assert_int_equal(
                g_ascii_strtoull(digits, NULL, 16),
                sc_light_faces[sc_state_light[state].faces][side][v / 4] >> v % 4 * 16 & 0xFFFF);
        }
    }
}

static void every_state_equals_the_games(void **unused) {
    g_auto(GStrv) states = capture_lines("data/states.tsv");
    g_auto(GStrv) shapes = capture_lines("data/shapes.tsv");
    g_auto(GStrv) names = g_strsplit(states[0], "\t", -1);
    g_auto(GStrv) masks = capture_lines("data/face_masks.tsv");
    int count = (int)g_strv_length(states) - 1;
    for (int state = 0; state < SC_STATE_COUNT; state++)
        assert_int_equal(sc_wire_id(sc_default_game(), (sc_state)state),
                         state < count ? state : SC_NO_WIRE_ID);
    for (int state = 0; state < count; state++) {
        g_auto(GStrv) cells = g_strsplit(states[1 + state], "\t", -1);
        expect_state((row){names, cells}, (sc_state)state, shapes);
        expect_faces((row){names, cells}, (sc_state)state, masks);
    }
}

static void every_block_equals_the_games(void **unused) {
    g_auto(GStrv) blocks = capture_lines("data/blocks.tsv");
    g_auto(GStrv) names = g_strsplit(blocks[0], "\t", -1);
    const char *const *instruments =
        sc_state_property(sc_default_state(SC_BLOCK_NOTE_BLOCK), SC_PROPERTY_INSTRUMENT)->values;
    for (int i = 0; blocks[1 + i]; i++) {
        g_auto(GStrv) cells = g_strsplit(blocks[1 + i], "\t", -1);
        row expected = {names, cells};
        const sc_block_info *block = &sc_blocks[i];
        if (strcmp(instruments[block->instrument], cell(expected, "instrument")) != 0 ||
            block->friction != (float)g_ascii_strtod(cell(expected, "friction"), NULL) ||
            block->speed_factor != (float)g_ascii_strtod(cell(expected, "speed_factor"), NULL) ||
            block->blast_resistance !=
                (float)g_ascii_strtod(cell(expected, "blast_resistance"), NULL) ||
            block->ignite_odds != g_ascii_strtod(cell(expected, "ignite_odds"), NULL) ||
            block->burn_odds != g_ascii_strtod(cell(expected, "burn_odds"), NULL) ||
            block->is_unbreakable != (*cell(expected, "hardness") == '-'))
            fail_msg("%s differs", block->name);
    }
}

static void every_name_reads_back_in_any_case(void **unused) {
    g_autoptr(GString) name = g_string_new("");
    for (int state = 0; state < SC_STAND_IN; state++) {
        sc_state_pattern pattern;
        sc_state_append_name(g_string_truncate(name, 0), (sc_state)state);
        assert_true(sc_pattern_parse(
            &pattern, state % 2 ? name->str : g_string_ascii_up(name)->str + strlen("minecraft:"),
            &(sc_error){0}));
        assert_int_equal(pattern.state, state);
    }
}

RUN_TESTS(cmocka_unit_test(every_block_equals_the_games),
          cmocka_unit_test(every_state_equals_the_games),
          cmocka_unit_test(every_name_reads_back_in_any_case))
