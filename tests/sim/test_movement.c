// Each move, through the public call alone. Speeds are in blocks a second.
#include "tests/unit.h"

#include <math.h>
#include <simctl/movement.h>

enum { W = SC_KEY_FORWARD, JUMP = SC_KEY_JUMP, SNEAK = SC_KEY_SNEAK, RUN = W | SC_KEY_SPRINT };
enum { FAR = 1000, MAX_FILLS = 8, BOX_COUNT = 100 };

// Stone lies under y = 0. The player starts on it, in the middle of a block, facing +z.
typedef struct {
    struct {
        int low_y, low_z, high_y, high_z;
        uint16_t state;
    } fills[MAX_FILLS];
    int fill_count;
    sc_mover mover;
    sc_move_input input;
    sc_move_options options;
    sc_move_world world;
    sc_move_result last;
} scene;

#define assert_near(actual, expected, slack)                                                       \
    do {                                                                                           \
        double value = (actual);                                                                   \
        if (!(fabs(value - (expected)) <= (slack)))                                                \
            fail_msg("%s is %.9g, not %.9g", #actual, value, (double)(expected));                  \
    } while (0)

static uint16_t named(const char *text) {
    uint16_t state = 0;
    sc_error error = {0};
    assert_true(sc_block_state_named(text, &state, &error));
    return state;
}

static uint16_t block_in(void *context, int32_t x, int32_t y, int32_t z) {
    const scene *s = context;
    for (int i = s->fill_count; i-- > 0;)
        if (y >= s->fills[i].low_y && y <= s->fills[i].high_y && z >= s->fills[i].low_z &&
            z <= s->fills[i].high_z)
            return s->fills[i].state;
    return 0;
}

static void fill(scene *s, int low_y, int low_z, int high_y, int high_z, const char *block) {
    s->fills[s->fill_count++] = (__typeof__(*s->fills)){low_y, low_z, high_y, high_z, named(block)};
}

static void hold(scene *s, uint32_t keys, int ticks) {
    s->input.keys = keys;
    s->world.context = s;
    for (int i = 0; i < ticks; i++)
        s->last = sc_mover_step(&s->mover, &s->input, &s->options, &s->world);
}

static scene plain(sc_edition edition) {
    scene s = {.mover = sc_mover_at(edition, (sc_xyz){0.5, 0, 0.5}),
               .options = sc_move_defaults(edition),
               .world.block = block_in};
    fill(&s, -FAR, -FAR, -1, FAR, "stone");
    hold(&s, 0, 2);
    return s;
}

static scene in_air(sc_edition edition, double height) {
    scene s = plain(edition);
    s.mover = sc_mover_at(edition, (sc_xyz){0.5, height, 0.5});
    return s;
}

static scene submerged(sc_edition edition, const char *liquid, double height) {
    scene s = in_air(edition, height);
    fill(&s, 0, -FAR, 199, FAR, liquid);
    return s;
}

static sc_xyz steady_velocity(scene s, uint32_t keys) {
    hold(&s, keys, 300);
    return (sc_xyz){s.last.movement.x * 20, s.last.movement.y * 20, s.last.movement.z * 20};
}

static double peak_height(scene s, uint32_t keys, int ticks) {
    double highest = -INFINITY;
    for (int i = 0; i < ticks; i++) {
        hold(&s, keys, 1);
        highest = fmax(highest, s.mover.position.y);
    }
    return highest;
}

static void walks_sprints_sneaks_and_turns(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        assert_near(steady_velocity(s, W).z, 4.317, 1e-3);
        assert_near(steady_velocity(s, RUN).z, 5.612, 1e-3);
        assert_near(steady_velocity(s, W | SNEAK).z, 1.295, 1e-3);
        assert_near(steady_velocity(s, SC_KEY_LEFT).x, 4.317, 1e-3);
        assert_near(steady_velocity(s, RUN | SC_KEY_CONSUME).z, 4.317 * (edition ? 0.1225 : 0.2),
                    1e-3);
        s.input.yaw = 90;
        assert_near(steady_velocity(s, W).x, -4.317, 1e-3);
        s.mover.is_hungry = true;
        assert_near(steady_velocity(s, RUN).x, -4.317, 1e-3);
        s.mover.swift_sneak = 3;
        assert_near(steady_velocity(s, W | SNEAK).x, -4.317 * 0.75, 1e-3);
    }
}

static void effects_change_speeds_and_jumps(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        assert_near(peak_height(s, JUMP, 30), 1.2522, 1e-3);
        s.mover.jump_boost = s.mover.speed = 2;
        assert_near(peak_height(s, JUMP, 30), 2.5168, 1e-3);
        assert_near(steady_velocity(s, W).z, 4.317 * 1.4, 1e-3);
        s.mover.slowness = s.mover.blindness = 1;
        assert_near(steady_velocity(s, RUN).z, 4.317 * 1.4 * 0.85, 1e-3);
        s.mover.levitation = 1;
        assert_near(steady_velocity(s, 0).y, edition ? 1 : 0.907, 1e-3);
        s = in_air(edition, 5000);
        assert_near(steady_velocity(s, 0).y, -78.4, 0.3);
        s.mover.slow_falling = 1;
        assert_near(steady_velocity(s, 0).y, -9.8, 0.05);
    }
}

static void steps_up_stairs_but_not_a_block(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        fill(&s, 0, 2, 0, 2, "oak_stairs[facing=south]");
        fill(&s, 0, 3, 0, 4, "stone");
        fill(&s, 0, 5, 1, 5, "stone");
        hold(&s, RUN, 40);
        assert_near(s.mover.position.y, 1, 1e-9);
        assert_near(s.mover.position.z, 4.7, 1e-7);
        assert_true(s.last.hit_z && s.last.is_on_ground && !s.last.hit_x);
        assert_true(s.mover.is_sprinting == (edition == SC_BEDROCK));
    }
}

static void cannot_jump_a_fence(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        fill(&s, 0, 2, 0, 2, "oak_fence[east=true,west=true]");
        hold(&s, W | JUMP, 60);
        assert_near(s.mover.position.z, 2.075, 1e-7);
    }
}

static void a_java_sprint_outlasts_a_graze(void **unused) {
    for (int angle = 5; angle <= 15; angle += 10) {
        scene s = plain(SC_JAVA);
        fill(&s, 0, 1, 2, 1, "stone");
        s.input.yaw = (float)(90 - angle);
        hold(&s, RUN, 1);
        hold(&s, W, 30);
        assert_true(s.last.hit_z && s.mover.is_sprinting == (angle < 8));
    }
}

static void a_sneaker_stops_at_an_edge(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        fill(&s, -9, 2, -1, FAR, "air");
        hold(&s, W | SNEAK, 80);
        assert_near(s.mover.position.z, 2.26, 0.04);
        assert_near(s.mover.position.y, 0, 0);
        assert_near(sc_mover_box(&s.mover, edition).max.y, 1.5, 0);
        assert_near(sc_mover_eye_height(&s.mover, edition), 1.27, 1e-7);
        do
            hold(&s, W, 1);
        while (s.mover.position.y > -9);
        assert_near(s.last.landed_from, 9, 1e-5);
    }
}

static void stays_crouched_under_a_slab(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        fill(&s, 1, 2, 1, FAR, "stone_slab[type=top]");
        assert_near(steady_velocity(s, W).z, 0, 0);
        hold(&s, W | SNEAK, 40);
        assert_near(steady_velocity(s, W).z, 1.295, 1e-3);
    }
}

static void climbs_clings_and_slides(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = in_air(edition, 100);
        fill(&s, 0, 0, FAR, 0, "ladder[facing=north]");
        fill(&s, 0, 1, FAR, 1, "stone");
        assert_near(steady_velocity(s, W).y, edition ? 4 : 2.352, 1e-3);
        assert_near(steady_velocity(s, JUMP).y, edition ? 4 : 2.352, 1e-3);
        assert_near(steady_velocity(s, SNEAK).y, 0, 0);
        assert_near(steady_velocity(s, 0).y, edition ? -4 : -3, 1e-3);
    }
}

static void java_climbs_scaffolding_and_a_trapdoor_over_a_ladder(void **unused) {
    scene s = plain(SC_JAVA);
    fill(&s, 0, 0, 3, 0, "scaffolding[distance=0]");
    hold(&s, JUMP, 34);
    hold(&s, 0, 20);
    assert_near(s.mover.position.y, 4, 0);
    hold(&s, SNEAK, 40);
    assert_near(s.mover.position.y, 0, 0);
    fill(&s, 0, 0, 1, 0, "ladder[facing=north]");
    fill(&s, 2, 0, 2, 0, "oak_trapdoor[facing=north,open=true]");
    assert_true(peak_height(s, JUMP, 60) > 3);
    fill(&s, 2, 0, 2, 0, "oak_trapdoor[facing=east,open=true]");
    assert_true(peak_height(s, JUMP, 60) < 2.5);
}

static void floors_slow_and_bounce(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        fill(&s, -1, -FAR, -1, FAR, "soul_sand");
        assert_near(steady_velocity(s, W).z, edition ? 4.317 * 0.543 : 2.508, 1e-3);
        const char *floors[] = {"slime_block", "red_bed", "stone"};
        const double least[] = {5, 2, 0}, most[] = {8, 5, 0};
        for (int i = 0; i < 3; i++) {
            s = in_air(edition, 10);
            fill(&s, -1, -FAR, -1, FAR, floors[i]);
            scene sneaker = s;
            hold(&s, 0, 18);
            hold(&sneaker, SNEAK, 18);
            assert_near(peak_height(s, 0, 40), (least[i] + most[i]) / 2, (most[i] - least[i]) / 2);
            assert_true(peak_height(sneaker, SNEAK, 40) <= 0);
        }
    }
}

// A Bedrock player at rest in the air, over a floor whose block is under y = 0.
static scene over(const char *floor, double height) {
    scene s = in_air(SC_BEDROCK, height);
    fill(&s, -1, -FAR, -1, FAR, floor);
    return s;
}

// The expected values of this test and the next two are from traces of the real server.
static void bedrock_bounces_as_the_server_does(void **unused) {
    scene s = over("slime_block", 5);
    hold(&s, 0, 78); // through four bounces
    assert_near(s.mover.velocity.y, -0.5136127, 5e-5);
    s = over("red_bed", -0.4375 + 1);
    hold(&s, 0, 6);
    assert_near(s.mover.velocity.y, 0.24382493, 5e-5);
    s = over("red_bed", 4);
    hold(&s, 0, 12);
    assert_near(s.mover.velocity.y, 0.5324077, 5e-5);
}

static void bedrock_walks_on_slime_as_the_server_does(void **unused) {
    scene s = plain(SC_BEDROCK);
    fill(&s, -1, -FAR, -1, FAR, "slime_block");
    hold(&s, W, 25);
    assert_near(s.mover.velocity.z, 0.017940227, 1e-7);
}

static void bedrock_starts_a_slow_fall_as_the_server_does(void **unused) {
    scene s = in_air(SC_BEDROCK, 10);
    s.mover.slow_falling = 1;
    hold(&s, 0, 4);
    assert_near(s.mover.position.y, 111.36028 - 101.62001, 5e-5);
}

static void authored_rule_slow_falling_does_not_lift_a_bedrock_bounce(void **unused) {
    scene s = over("slime_block", 0.2);
    s.mover.slow_falling = 1;
    s.mover.velocity.y = -0.3;
    scene gentle = s;
    hold(&s, 0, 1);
    double rise = (sqrt(0.3 * 0.3 + 2 * 0.08 * 0.2) - 0.08) * 0.98;
    assert_near(s.mover.velocity.y, rise, 1e-12);
    hold(&s, 0, 1);
    assert_near(s.mover.velocity.y, (rise - 0.08) * 0.98, 1e-12);
    gentle.mover.position.y = 0.05;
    gentle.mover.velocity.y = -0.079;
    hold(&gentle, 0, 1);
    assert_near(gentle.mover.velocity.y, -0.0784, 1e-12);
}

// Slime lies north of z = 1, and another block south of it.
static scene at_slimes_edge(const char *beside, double z) {
    scene s = over("slime_block", 0);
    fill(&s, -1, 1, -1, FAR, beside);
    s.mover.position.z = z;
    return s;
}

static bool bounces(scene s, double speed_z) {
    s.mover.position.y += 0.1;
    s.mover.velocity = (sc_xyz){0, -0.5, speed_z};
    hold(&s, 0, 1);
    assert_true(s.last.is_on_ground);
    return s.mover.velocity.y > 0;
}

// Friction alone leaves over half of the speed.
static bool is_slowed(scene s, double speed_z) {
    s.mover.is_on_ground = true;
    s.mover.velocity = (sc_xyz){0, -0.0784, speed_z};
    hold(&s, 0, 1);
    assert_true(s.last.is_on_ground);
    return s.mover.velocity.z < speed_z / 2;
}

static void authored_rule_bedrocks_ground_is_the_highest_block_then_the_nearest(void **unused) {
    assert_true(bounces(at_slimes_edge("stone", 0.95), 0));
    assert_false(bounces(at_slimes_edge("stone", 1.05), 0));
    assert_true(is_slowed(at_slimes_edge("stone", 0.9), 0.05));
    assert_false(is_slowed(at_slimes_edge("stone", 1), 0.05));
    assert_true(bounces(at_slimes_edge("dirt_path", 1.2), 0));
    assert_true(is_slowed(at_slimes_edge("dirt_path", 1.2), 0.05));
    assert_true(bounces(at_slimes_edge("air", 1.2), 0));
    scene by_a_wall = over("red_bed", -0.4375);
    fill(&by_a_wall, -1, 1, 1, 1, "stone");
    by_a_wall.mover.position.z = 0.7 + 1e-9;
    assert_true(bounces(by_a_wall, 0));
}

static void authored_rule_slime_just_left_bounces_in_bedrock_but_does_not_slow(void **unused) {
    assert_true(bounces(at_slimes_edge("air", 1.2), 0.2));
    assert_false(is_slowed(at_slimes_edge("air", 1.2), 0.2));
}

static void authored_rule_slime_acts_through_a_carpet_in_bedrock(void **unused) {
    scene s = over("slime_block", 0.0625);
    fill(&s, 0, -FAR, 0, FAR, "white_carpet");
    assert_true(bounces(s, 0) && is_slowed(s, 0.05));
}

static void authored_rule_bedrocks_body_is_in_a_liquid_however_shallow(void **unused) {
    const char *puddles[] = {"water[level=7]", "lava[level=7]"};
    for (int i = 0; i < 4; i++) {
        bool is_low = i < 2;
        scene s = in_air(SC_BEDROCK, is_low ? 0.59 : 0.61);
        fill(&s, 0, -FAR, 0, FAR, puddles[i % 2]);
        hold(&s, 0, 1);
        assert_true((i % 2 ? s.mover.is_in_lava : s.mover.is_in_water) == is_low);
    }
}

// The eyes are 0.62 into the upper block, between the surfaces of levels 3 and 4.
static void authored_rule_bedrock_swims_only_with_its_eyes_under_the_surface(void **unused) {
    for (int is_deep = 0; is_deep < 2; is_deep++) {
        scene s = plain(SC_BEDROCK);
        fill(&s, 0, -FAR, 0, FAR, "water");
        fill(&s, 1, -FAR, 1, FAR, is_deep ? "water[level=3]" : "water[level=4]");
        hold(&s, RUN, 5);
        assert_true(s.mover.is_swimming == is_deep);
    }
}

static void webs_and_bushes_hold_back(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        fill(&s, 0, -FAR, 0, FAR, "cobweb");
        assert_near(steady_velocity(s, W).z, 0.098 * 0.25 * 20, 1e-3);
        s.mover.weaving = 1;
        assert_near(steady_velocity(s, W).z, 0.098 * 0.5 * 20, 1e-3);
    }
    scene s = plain(SC_JAVA);
    fill(&s, 0, -FAR, 0, FAR, "sweet_berry_bush");
    assert_near(steady_velocity(s, W).z, 0.098 * 0.8 * 20, 1e-3);
}

static void java_slides_down_honey(void **unused) {
    scene s = in_air(SC_JAVA, 500);
    fill(&s, 0, 1, FAR, 1, "honey_block");
    assert_near(steady_velocity(s, W).y, -2.548, 1e-3);
}

static void java_powder_snow_swallows_all_but_boots(void **unused) {
    scene s = in_air(SC_JAVA, 3), shod;
    fill(&s, 0, -FAR, 2, FAR, "powder_snow");
    shod = s;
    shod.mover.has_leather_boots = true;
    assert_near(steady_velocity(shod, W).z, 4.317, 1e-3);
    hold(&s, 0, 200);
    assert_near(s.mover.position.y, 0, 0);
    assert_near(steady_velocity(s, W).z, 0.098 * 0.5 * 0.9 * 20, 1e-3);
    s.mover.has_leather_boots = true;
    assert_true(peak_height(s, JUMP, 60) >= 3);
}

static void java_bamboo_stands_off_centre(void **unused) {
    double stops[2];
    for (int i = 0; i < 2; i++) {
        scene s = plain(SC_JAVA);
        fill(&s, 0, 2 + i, 2, 2 + i, "bamboo");
        hold(&s, W, 30);
        stops[i] = s.mover.position.z - (2.5 + i - 1.5 / 16 - 0.3);
        assert_near(stops[i], 0, 0.2501);
    }
    assert_true(fabs(stops[0] - stops[1]) > 0.01);
}

static void sinks_rises_and_wades(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = submerged(edition, "water", 100);
        assert_near(steady_velocity(s, 0).y, -0.5, 1e-3);
        assert_near(steady_velocity(s, JUMP).y, 3.5, 1e-3);
        assert_near(steady_velocity(s, SNEAK).y, -4.5, 1e-3);
        assert_near(steady_velocity(s, W).z, 1.96, 1e-3);
        s = submerged(edition, "water", 0);
        s.mover.depth_strider = 3;
        assert_near(steady_velocity(s, W).z, 4.317, 1e-3);
        s = submerged(edition, "lava", 100);
        assert_near(steady_velocity(s, W).z, 0.784, 1e-3);
        assert_near(steady_velocity(s, 0).y, -0.8, 1e-3);
    }
}

static void swims_where_it_looks(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = submerged(edition, "water", 100);
        hold(&s, RUN, 20);
        assert_int_equal(s.mover.pose, SC_SWIMMING);
        assert_near(steady_velocity(s, RUN).z, 3.92, 1e-3);
        assert_near(steady_velocity(s, RUN).y, 0, 1e-3);
        s.input.pitch = 30;
        assert_near(steady_velocity(s, RUN).y, -0.5 * 0.085 / (1 - 0.8 * 0.915) * 20, 1e-3);
        s.input.pitch = -30;
        assert_near(steady_velocity(s, RUN).y, 0.5 * 0.06 / (1 - 0.8 * 0.94) * 20, 1e-3);
        s.mover.dolphin_ticks = 400;
        assert_near(steady_velocity(s, RUN).z, edition ? 3.92 * 1.4 : 9.8, 1e-3);
        s.mover.dolphin_ticks = 10;
        assert_near(steady_velocity(s, RUN).z, 3.92, 1e-3);
        s.input.pitch = -90;
        assert_near(peak_height(s, RUN, 900), 199.9, 0.7);
    }
}

static void climbs_out_over_a_ledge(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = in_air(edition, -2);
        fill(&s, -3, -FAR, -1, 1, "water");
        hold(&s, W | JUMP, 60);
        hold(&s, 0, 20);
        assert_true(s.mover.position.y == 0 && s.mover.position.z > 2);
    }
}

static void currents_carry(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        const char *liquids[] = {"water", "lava"};
        const double push[] = {0.014, edition ? 0.0035 : 0.0045};
        for (int i = 0; i < 2; i++) {
            scene s = plain(edition);
            g_autofree char *lower = g_strconcat(liquids[i], "[level=1]", NULL);
            fill(&s, 0, -FAR, 0, 0, liquids[i]);
            fill(&s, 0, 1, 0, 1, lower);
            hold(&s, 0, 1);
            assert_near(s.last.movement.z, push[i], 1e-9);
        }
    }
}

static void java_bubbles_lift_and_drag(void **unused) {
    assert_true(peak_height(submerged(SC_JAVA, "bubble_column[drag=false]", 0), 0, 100) > 60);
    assert_near(steady_velocity(submerged(SC_JAVA, "bubble_column[drag=true]", 190), 0).y, -6,
                1e-3);
}

static void glides_and_is_boosted(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = in_air(edition, 900);
        hold(&s, JUMP, 1);
        assert_false(s.mover.is_gliding);
        s.mover.has_elytra = true;
        hold(&s, 0, 1);
        hold(&s, JUMP, 1);
        assert_int_equal(s.mover.pose, SC_GLIDING);
        assert_near(steady_velocity(s, 0).z / steady_velocity(s, 0).y, -9.6, 0.5);
        s.mover.rocket_ticks = 400;
        assert_near(steady_velocity(s, 0).z, 33.6, 0.3);
    }
}

static void is_knocked_back_pushed_and_shoved(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        sc_mover_push(&s.mover, (sc_xyz){0, 0, 1});
        sc_mover_knock_back(&s.mover, (sc_xyz){0.5, 0.25, 0});
        hold(&s, 0, 1);
        assert_near(s.last.movement.x + s.last.movement.y + s.last.movement.z, 0.75, 1e-12);
        hold(&s, 0, 40);
        sc_mover_hit(&s.mover, 0.4, 0, -3);
        assert_near(s.mover.velocity.y, 0.3608, 1e-6);
        assert_near(s.mover.velocity.z, 0.4, 1e-12);
        fill(&s, 0, 1, 1, 1, "stone");
        assert_near(sc_mover_shove(&s.mover, (sc_xyz){0, 0, 0.51}, &s.options, &s.world).z, 0.2,
                    1e-7);
    }
}

static void leaves_a_block_that_it_is_in(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        fill(&s, 0, 1, 1, 1, "stone");
        s.mover.position.z = 0.9;
        hold(&s, 0, 10);
        assert_near(s.mover.position.z, 0.65, 0.1);
    }
}

static void teleports_at_once_or_in_parts(void **unused) {
    scene s = plain(SC_BEDROCK);
    sc_mover_teleport(&s.mover, (sc_xyz){8.5, 0, 0.5}, 4);
    for (int i = 1; i <= 4; i++) {
        hold(&s, W, 1);
        assert_int_equal(s.last.outcome, SC_TELEPORTED);
        assert_near(s.last.position.x, 0.5 + 2 * i, 1e-12);
    }
    sc_mover_teleport(&s.mover, (sc_xyz){-3, 0, 0}, 0);
    hold(&s, 0, 1);
    assert_true(s.last.outcome == SC_MOVED && s.last.position.x == -3);
}

static void each_mode_corrects_its_own_drift(void **unused) {
    for (sc_correction_mode mode = SC_AUTHORITATIVE; mode <= SC_PASSIVE; mode++) {
        scene s = plain(SC_BEDROCK);
        s.options.mode = mode;
        s.input.report = (sc_move_report){true, true, {0.9, 0, 0.5}, {0.4, 0, 0}};
        hold(&s, 0, 1);
        assert_false(s.last.needs_correction);
        assert_near(s.last.position_delta.x, -0.4, 1e-12);
        s.input.report.velocity.x = 0.6;
        hold(&s, 0, 1);
        assert_true(s.last.needs_correction == (mode == SC_AUTHORITATIVE));
        assert_near(s.last.velocity_delta.x, -0.6, 1e-12);
        for (int i = 0; i < 2; i++) {
            s.input.report.position.x = i ? NAN : 1.1;
            hold(&s, 0, 1);
            assert_true(s.last.needs_correction == (mode != SC_PASSIVE));
        }
        s.options.position_threshold = s.options.velocity_threshold = 0;
        hold(&s, 0, 1);
        assert_false(s.last.needs_correction);
    }
}

static void a_report_settles_a_bedrock_step(void **unused) {
    for (int settles = 0; settles < 2; settles++) {
        scene s = plain(SC_BEDROCK);
        fill(&s, 0, 1, 0, FAR, "stone_slab");
        s.options.report_settles_steps = settles;
        s.input.report = (sc_move_report){.has_position = true, .position = {0.5, 0, 0.7}};
        hold(&s, W, 5);
        assert_near(s.mover.position.y, settles ? 0 : 0.5, 1e-12);
    }
}

static bool nothing_is_loaded(void *context, int32_t x, int32_t z) {
    return false;
}

static uint16_t flooded(void *context, int32_t x, int32_t y, int32_t z) {
    return named("water");
}

static sc_move_outcome outcome_of(scene s) {
    s.input.report = (sc_move_report){.has_position = true, .position = {7, 0, 0.5}};
    hold(&s, W, 1);
    assert_near(s.mover.position.x, s.last.outcome == SC_UNRELIABLE ? 7 : 0.5, 1e-12);
    assert_true((s.last.velocity.z > 0) <= (s.last.outcome < SC_UNLOADED));
    return s.last.outcome;
}

static void names_a_tick_that_it_cannot_simulate(void **unused) {
    const scene start = plain(SC_BEDROCK);
    scene s = start;
    s.mover.is_immobile = true;
    assert_int_equal(outcome_of(s), SC_IMMOBILE);
    s.world.is_loaded = nothing_is_loaded;
    assert_int_equal(outcome_of(s), SC_UNLOADED);
    s.mover.is_flying = true;
    assert_int_equal(outcome_of(s), SC_UNRELIABLE);
    s = start;
    s.options.require_liquid_layer = true;
    assert_int_equal(outcome_of(s), SC_UNRELIABLE);
    s.world.liquid = flooded;
    assert_int_equal(outcome_of(s), SC_MOVED);
    fill(&s, -1, 0, -1, 0, "honey_block");
    assert_int_equal(outcome_of(s), SC_UNRELIABLE);
}

static void survives_numbers_that_make_no_sense(void **unused) {
    const double bad_numbers[] = {NAN, INFINITY, -1e300, 1e9};
    for (int i = 0; i < 16; i++) {
        scene s = submerged(i & 4 ? SC_JAVA : SC_BEDROCK, i & 8 ? "water" : "air", 0), lost = s;
        s.mover.velocity.x = lost.mover.position.z = bad_numbers[i % 4];
        hold(&s, W | SNEAK, 1);
        hold(&lost, W | SNEAK, 1);
        assert_true(s.last.outcome == SC_UNRELIABLE && lost.last.outcome == SC_UNRELIABLE);
        s.input.yaw = s.input.pitch = (float)bad_numbers[i % 2];
        hold(&s, W, 1);
        assert_true(s.last.outcome == SC_MOVED && s.last.movement.z > 0);
    }
}

static void sees_water_in_either_layer(void **unused) {
    scene s = in_air(SC_BEDROCK, 100);
    s.world.liquid = flooded;
    assert_near(steady_velocity(s, 0).y, -0.5, 1e-3);
    assert_near(steady_velocity(submerged(SC_BEDROCK, "rail[waterlogged=true]", 100), 0).y, -0.5,
                1e-3);
}

static void a_claim_to_swim_lasts_only_its_grace(void **unused) {
    for (int grace = -1; grace < 12; grace += 4) {
        scene s = submerged(SC_BEDROCK, "water", 100);
        s.options.swim_grace_ticks = grace;
        s.input = (sc_move_input){.has_packet = true, .flags = SC_START_SWIMMING};
        hold(&s, 0, 1);
        assert_int_equal(s.mover.pose, SC_STANDING);
        s.fill_count = 1;
        hold(&s, 0, MAX(grace, 0));
        assert_true(s.mover.velocity.y == 0 && (s.mover.pose == SC_SWIMMING) == (grace > 0));
        hold(&s, 0, 1);
        assert_true(s.mover.velocity.y < -0.07 && s.mover.pose == SC_STANDING);
    }
}

static void reads_a_bedrock_packet(void **unused) {
    scene s = plain(SC_BEDROCK);
    s.input = (sc_move_input){.has_packet = true, .forward = 5};
    assert_near(steady_velocity(s, 0).z, 4.317, 1e-3);
    assert_near(steady_velocity(s, SNEAK).z, 1.295, 1e-3);
    assert_near(peak_height(s, JUMP, 20), 0, 0);
    s.options.unclamped_impulse = true;
    assert_near(steady_velocity(s, SNEAK).z, 4.317, 1e-3);
    s.input.flags = SC_START_SPRINTING | SC_START_JUMPING;
    hold(&s, JUMP, 1);
    s.input.flags = 0;
    assert_near(peak_height(s, 0, 20), 1.2522, 1e-3);
    assert_near(steady_velocity(s, 0).z, 5.612, 1e-3);
    s = submerged(SC_BEDROCK, "water", 100);
    s.input = (sc_move_input){.has_packet = true, .flags = SC_AUTO_JUMPING_IN_WATER};
    assert_near(steady_velocity(s, 0).y, 3.5, 1e-3);
    s.input.flags = SC_WANT_DOWN_SLOW;
    assert_near(steady_velocity(s, 0).y, -4.5, 1e-3);
}

static void steps_on_state_alone(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition);
        hold(&s, W, 5);
        sc_mover alone = s.mover;
        alone.dolphin_ticks = 3;
        sc_move_result result = sc_mover_step_state(&alone, NULL, &s.options, &s.world);
        hold(&s, W, 1);
        assert_memory_equal(&result.position, &s.last.position, sizeof result.position);
        assert_int_equal(alone.dolphin_ticks, 3);
    }
}

// More than fit in a first call, and only the last is in the way.
static size_t many_boxes(void *context, sc_aabb area, sc_aabb *boxes, size_t capacity) {
    for (size_t i = 0; i < MIN(capacity, BOX_COUNT); i++)
        boxes[i] = i + 1 < BOX_COUNT ? (sc_aabb){{-9, -1, -9}, {9, 0, 9}}
                                     : (sc_aabb){{-9, 0, 3.25}, {9, 3, 4}};
    return BOX_COUNT;
}

static void as_ice(void *context, uint16_t state, sc_block_feel *feel) {
    feel->friction = state == named("stone") ? 0.98F : NAN;
}

static void the_caller_adds_boxes_and_friction(void **unused) {
    for (sc_edition edition = SC_JAVA; edition <= SC_BEDROCK; edition++) {
        scene s = plain(edition), icy = s;
        s.world.describe = as_ice;
        fill(&icy, -1, -FAR, -1, FAR, "ice");
        assert_near(steady_velocity(s, W).z, steady_velocity(icy, W).z, 0);
        fill(&s, -1, -FAR, -1, FAR, "dirt");
        assert_near(steady_velocity(s, W).z, 4.317, 1e-3);
        s.world.boxes = many_boxes;
        hold(&s, W, 30);
        assert_near(s.mover.position.z, 2.95, 1e-7);
    }
}

// Each field begins at the first aligned byte after the last, so none larger than padding is
// missed.
static void the_table_of_fields_covers_the_mover(void **unused) {
    const size_t sizes[] = {sizeof(bool), 4, 4, 8, 24};
    size_t end = 0;
    for (const sc_mover_field *field = sc_mover_fields; field->name; field++) {
        size_t alignment = MIN(sizes[field->type], _Alignof(double));
        assert_int_equal(field->offset, (end + alignment - 1) / alignment * alignment);
        end = field->offset + sizes[field->type];
    }
    assert_int_equal(end, sizeof(sc_mover));
    uint16_t state;
    sc_error error = {0};
    assert_false(sc_block_state_named("stone[lit=true]", &state, &error));
    assert_non_null(strstr(error.message, "lit"));
}

RUN_TESTS(
    cmocka_unit_test(walks_sprints_sneaks_and_turns),
    cmocka_unit_test(effects_change_speeds_and_jumps),
    cmocka_unit_test(steps_up_stairs_but_not_a_block), cmocka_unit_test(cannot_jump_a_fence),
    cmocka_unit_test(a_java_sprint_outlasts_a_graze), cmocka_unit_test(a_sneaker_stops_at_an_edge),
    cmocka_unit_test(stays_crouched_under_a_slab), cmocka_unit_test(climbs_clings_and_slides),
    cmocka_unit_test(java_climbs_scaffolding_and_a_trapdoor_over_a_ladder),
    cmocka_unit_test(floors_slow_and_bounce), cmocka_unit_test(bedrock_bounces_as_the_server_does),
    cmocka_unit_test(bedrock_walks_on_slime_as_the_server_does),
    cmocka_unit_test(bedrock_starts_a_slow_fall_as_the_server_does),
    cmocka_unit_test(authored_rule_slow_falling_does_not_lift_a_bedrock_bounce),
    cmocka_unit_test(authored_rule_bedrocks_ground_is_the_highest_block_then_the_nearest),
    cmocka_unit_test(authored_rule_slime_just_left_bounces_in_bedrock_but_does_not_slow),
    cmocka_unit_test(authored_rule_slime_acts_through_a_carpet_in_bedrock),
    cmocka_unit_test(authored_rule_bedrocks_body_is_in_a_liquid_however_shallow),
    cmocka_unit_test(authored_rule_bedrock_swims_only_with_its_eyes_under_the_surface),
    cmocka_unit_test(webs_and_bushes_hold_back), cmocka_unit_test(java_slides_down_honey),
    cmocka_unit_test(java_powder_snow_swallows_all_but_boots),
    cmocka_unit_test(java_bamboo_stands_off_centre), cmocka_unit_test(sinks_rises_and_wades),
    cmocka_unit_test(swims_where_it_looks), cmocka_unit_test(climbs_out_over_a_ledge),
    cmocka_unit_test(currents_carry), cmocka_unit_test(java_bubbles_lift_and_drag),
    cmocka_unit_test(glides_and_is_boosted), cmocka_unit_test(is_knocked_back_pushed_and_shoved),
    cmocka_unit_test(leaves_a_block_that_it_is_in), cmocka_unit_test(teleports_at_once_or_in_parts),
    cmocka_unit_test(each_mode_corrects_its_own_drift),
    cmocka_unit_test(a_report_settles_a_bedrock_step),
    cmocka_unit_test(names_a_tick_that_it_cannot_simulate),
    cmocka_unit_test(survives_numbers_that_make_no_sense),
    cmocka_unit_test(sees_water_in_either_layer),
    cmocka_unit_test(a_claim_to_swim_lasts_only_its_grace),
    cmocka_unit_test(reads_a_bedrock_packet), cmocka_unit_test(steps_on_state_alone),
    cmocka_unit_test(the_caller_adds_boxes_and_friction),
    cmocka_unit_test(the_table_of_fields_covers_the_mover))
