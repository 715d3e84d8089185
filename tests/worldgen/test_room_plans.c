#include "tests/unit.h"
#include "worldgen/structures/built/mansion_floors.h"
#include "worldgen/structures/built/plan.h"

static const char *const plan_names[] = {"room", NULL}, *const flag_names[] = {"a", "b", NULL};

static void assert_boxes(const char *text, const char *expected) {
    sc_arena arena = {0};
    sc_error error = {0};
    const sc_room_plan *plan = sc_read_plans(&arena, text, plan_names, flag_names, &error);
    assert_string_equal(error.message, "");
    g_autoptr(GString) boxes = g_string_new("");
    for (size_t i = 0; i < plan->count; i++) {
        sc_block_box box = plan->actions[i].box;
        g_string_append_printf(boxes, "%d:%d %d:%d %d:%d;", box.low.x, box.high.x, box.low.y,
                               box.high.y, box.low.z, box.high.z);
    }
    assert_string_equal(boxes->str, expected);
    sc_arena_free(&arena);
}

static void lists_run_z_then_x_then_y(void **unused) {
    assert_boxes("plan room\nstone 0,2:3 -1 5,4", "0:0 -1:-1 5:5;2:3 -1:-1 5:5;"
                                                  "0:0 -1:-1 4:4;2:3 -1:-1 4:4;");
    assert_boxes("plan room\nstone 1:4/3 0,1 0",
                 "1:1 0:0 0:0;1:1 1:1 0:0;4:4 0:0 0:0;4:4 1:1 0:0;");
}

static void a_repeat_moves_the_marked_bounds(void **unused) {
    assert_boxes("plan room\nstone 0+:9- -1- 0++ *2", "0:9 -1:-1 0:0;1:8 -2:-2 2:2;");
}

static void a_use_moves_a_plan_and_adds_its_conditions(void **unused) {
    const char *text = "# A note.\nlet rail oak_fence\nplan post\n  !b rail.ne 0 0:2 0\n\n"
                       "plan room\n  ?a use post 3,5 1 0\n";
    assert_boxes(text, "3:3 1:3 0:0;5:5 1:3 0:0;");
    sc_arena arena = {0};
    sc_plan_action post =
        sc_read_plans(&arena, text, plan_names, flag_names, &(sc_error){0})->actions[1];
    assert_int_equal(post.needs, 1);
    assert_int_equal(post.forbids, 2);
    assert_true(sc_state_test(post.selector->states[0], SC_PROPERTY_EAST));
    assert_false(sc_state_test(post.selector->states[0], SC_PROPERTY_WEST));
    sc_arena_free(&arena);
}

static void a_mistake_names_its_line(void **unused) {
    static const char *const mistakes[][2] = {
        {"plan room\nstoen 0 0 0", "line 2: "},
        {"plan room\n\nstone 0 0", "line 3: \"\" is not a list of coordinates"},
        {"plan room\nstone 0 0;1 0", "line 2: \"0;1\" is not a list of coordinates"},
        {"plan room\nstone 0 0 0 0", "line 2: \"0\" is left over"},
        {"plan room\n?c stone 0 0 0", "line 2: no flag is called c"},
        {"plan room\nladder>nort 0 0 0", "line 2: nort is not a direction"},
        {"plan room\nuse hall 0 0 0", "line 2: no plan is called hall"},
        {"plan hall\nstone 0 0 0", "no plan is called room"}};
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        sc_arena arena = {0};
        sc_error error = {0};
        sc_read_plans(&arena, mistakes[i][0], plan_names, flag_names, &error);
        assert_non_null(strstr(error.message, mistakes[i][1]));
        sc_arena_free(&arena);
    }
}

static void a_room_starts_at_its_doorway_whichever_way_it_faces(void **unused) {
    sc_block_box first = {{-3, 20, 40}, {5, 30, 48}};
    SC_EACH_HORIZONTAL (side) {
        sc_doorway doorway = sc_doorway_in(first, side, 2, 1);
        sc_structure_piece next = {.box = sc_box_beyond(doorway, 4, 3, (sc_pos){10, 9, 11}),
                                   .orientation = side};
        sc_piece_writer writer = sc_piece_writer_for(&next, &(sc_piece_context){.clip = next.box});
        assert_false(sc_block_boxes_intersect(first, next.box));
        assert_true(sc_block_box_contains(first, sc_step(doorway.foot, sc_opposite(side))));
        assert_true(sc_pos_equal(sc_piece_writer_world(&writer, (sc_pos){4, 3, 0}), doorway.foot));
        assert_true(sc_pos_equal(writer.clip.high, (sc_pos){9, 8, 10}));
    }
}

static void assert_rooms_are_whole(const sc_mansion_floor *floor) {
    int cells[SC_MANSION_CELLS * SC_MANSION_CELLS] = {0}, anchors[G_N_ELEMENTS(cells)] = {0};
    SC_EACH_CELL (at) {
        cells[sc_mansion_cell_at(floor, at).room]++;
        anchors[sc_mansion_cell_at(floor, at).room] += sc_mansion_cell_at(floor, at).is_anchor;
    }
    SC_EACH_CELL (at) {
        sc_mansion_cell cell = sc_mansion_cell_at(floor, at);
        assert_int_equal(cell.use == SC_CELL_ROOM, cell.room != 0);
        assert_true(!cell.room || (cells[cell.room] == cell.room_cells && anchors[cell.room] == 1));
        assert_true(!cell.has_door || sc_sides_with(floor, at, SC_CELL_CORRIDOR));
    }
}

static void a_mansion_has_whole_rooms_and_stairs_to_its_attic(void **unused) {
    for (int64_t seed = 0; seed < 200; seed++) {
        sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
        sc_mansion_floor floors[SC_MANSION_FLOORS];
        sc_draw_mansion_floors(floors, &random);
        int staircases = 0, attic_cells = 0;
        SC_EACH_CELL (at) {
            staircases += sc_mansion_cell_at(&floors[1], at).has_stairs;
            attic_cells += sc_is_indoors(&floors[2], at);
            assert_true(sc_is_indoors(&floors[1], at) || !sc_is_indoors(&floors[2], at));
        }
        assert_int_equal(staircases, attic_cells > 0);
        for (int i = 0; i < SC_MANSION_FLOORS; i++)
            assert_rooms_are_whole(&floors[i]);
    }
}

RUN_TESTS(cmocka_unit_test(lists_run_z_then_x_then_y),
          cmocka_unit_test(a_repeat_moves_the_marked_bounds),
          cmocka_unit_test(a_use_moves_a_plan_and_adds_its_conditions),
          cmocka_unit_test(a_mistake_names_its_line),
          cmocka_unit_test(a_room_starts_at_its_doorway_whichever_way_it_faces),
          cmocka_unit_test(a_mansion_has_whole_rooms_and_stairs_to_its_attic))
