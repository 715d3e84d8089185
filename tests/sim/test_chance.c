// Rules that show only in the numbers that they draw, or over many draws.
#include "replay/simulation/simulation.h"
#include "sim/blocks/fire/fire.h"
#include "sim/blocks/growth/growth.h"
#include "sim/environment/chunk_ticks.h"
#include "sim/environment/lightning.h"
#include "sim/explosion/explosion.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/players.h"
#include "sim/level/tickets.h"
#include "sim/tick/tick.h"
#include "tests/unit.h"

typedef struct {
    sc_session *session;
    sc_simulation *simulation;
    sc_level *level;
} fixture;

static void run(const fixture *self, const char *command) {
    sc_error error = {0};
    if (!sc_apply_input(self->simulation, &(sc_input){.command = command}, &error))
        fail_msg("%s: %s", command, error.message);
}

static int set_up(void **state) {
    static const char *const packs[] = {NULL};
    fixture *self = *state = g_new(fixture, 1);
    self->session = sc_session_create("");
    self->simulation = sc_simulation_open(self->session, packs, NULL, 1, &(sc_error){0});
    self->level = self->simulation->level;
    run(self, "forceload add 0 0");
    return 0;
}

static int tear_down(void **state) {
    fixture *self = *state;
    sc_simulation_free(self->simulation);
    sc_session_free(self->session);
    g_free(self);
    return 0;
}

static void authored_rule_random_tick_positions_follow_their_own_generator(void **state) {
    sc_level *level = ((fixture *)*state)->level;
    level->position_random = 1;
    sc_pos pos = sc_random_tick_pos(level, (sc_chunk_pos){2, -1}, 32);
    assert_int_equal(level->position_random, 3 + 1013904223);
    // A quarter of that is 0xF1BBCD8.
    assert_true(sc_pos_equal(pos, (sc_pos){32 + 8, 32 + 11, -16 + 12}));
}

static int32_t steps_between(int32_t from, int32_t to) {
    int32_t steps = 0;
    for (; from != to; steps++)
        from = sc_wrap_add32(sc_wrap_mul32(from, 3), 1013904223);
    return steps;
}

static void authored_rule_three_draws_go_to_each_section_that_can_use_them(void **state) {
    const fixture *self = *state;
    run(self, "fill 0 0 0 15 15 15 stone");
    run(self, "setblock 0 20 0 ice");
    run(self, "setblock 0 40 0 ice");
    int32_t before = self->level->position_random;
    sc_random weather = self->level->random;
    int32_t for_weather = 0;
    for (int i = 0; i < 3; i++)
        for_weather += sc_random_below(&weather, 48) == 0;
    sc_tick_chunks(self->level);
    assert_int_equal(steps_between(before, self->level->position_random), 2 * 3 + for_weather);
}

static void authored_rule_fire_ticks_30_to_39_apart(void **state) {
    const fixture *self = *state;
    run(self, "fill 0 0 0 15 0 15 netherrack");
    run(self, "fill 0 1 0 15 1 15 fire");
    const sc_ticks *ticks =
        &sc_loaded_chunk(self->level, (sc_chunk_pos){0, 0})->ticks[SC_BLOCK_TICKS].heap;
    uint64_t delays = 0;
    for (size_t i = 0; i < ticks->count; i++)
        delays |= 1ULL << ticks->items[i].trigger;
    assert_int_equal(delays, 0x3FFULL << 30);
}

enum { TRIALS = 6000 };

// How often one tick of a young fire on netherrack changes the block at `target`.
static double fire_rate(const fixture *self, sc_pos fuel, sc_pos target) {
    sc_level *level = self->level;
    const sc_pos fire = {8, 1, 8};
    run(self, "gamerule fire_spread_radius_around_player -1");
    run(self, "setblock 8 0 8 netherrack");
    int changes = 0;
    for (int trial = 0; trial <= TRIALS; trial++) {
        for (size_t i = level->changes.writes.count; i-- > 1;)
            sc_set_block(level, level->changes.writes.items[i].pos, SC_AIR,
                         SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
        sc_level_forget_changes(level);
        sc_set_block(level, sc_below(fire), sc_default_state(SC_BLOCK_STONE),
                     SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
        sc_level_forget_changes(level);
        sc_set_block(level, sc_below(fire), sc_default_state(SC_BLOCK_NETHERRACK),
                     SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
        if (trial == TRIALS)
            break;
        sc_set_block(level, fire, sc_default_state(SC_BLOCK_FIRE), SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
        sc_set_block(level, fuel, sc_default_state(SC_BLOCK_WHITE_WOOL),
                     SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
        sc_state old = sc_get_block(level, target);
        sc_fire_rules.tick(level, fire, sc_default_state(SC_BLOCK_FIRE));
        changes += sc_get_block(level, target) != old;
    }
    return (double)changes / TRIALS;
}

// Within three standard deviations. The seed is fixed, so this never fails by chance.
static void assert_rate(double rate, double expected) {
    if (fabs(rate - expected) > 3 * sqrt(expected * (1 - expected) / TRIALS))
        fail_msg("a rate of %g, not %g", rate, expected);
}

static void authored_rule_fire_burns_against_300_sideways_and_250_upward(void **state) {
    assert_rate(fire_rate(*state, (sc_pos){9, 1, 8}, (sc_pos){9, 1, 8}), 60.0 / 300);
    assert_rate(fire_rate(*state, (sc_pos){8, 2, 8}, (sc_pos){8, 2, 8}), 60.0 / 250);
}

// Wool's odds are (30 + 40 + 7 * difficulty) / 30: 2 on normal and 3 on hard, and a draw up to that
// wins.
static void authored_rule_fire_spreads_by_difficulty_and_less_the_higher_it_leaps(void **state) {
    assert_rate(fire_rate(*state, (sc_pos){10, 2, 8}, (sc_pos){9, 2, 8}), 3.0 / 100);
    assert_rate(fire_rate(*state, (sc_pos){10, 5, 8}, (sc_pos){9, 5, 8}), 3.0 / 400);
    assert_rate(fire_rate(*state, (sc_pos){10, 6, 8}, (sc_pos){9, 6, 8}), 0);
    run(*state, "difficulty hard");
    assert_rate(fire_rate(*state, (sc_pos){10, 2, 8}, (sc_pos){9, 2, 8}), 4.0 / 100);
}

static sc_local_climate humid(void *context, sc_level *level, sc_pos pos) {
    return (sc_local_climate){.is_humid = true};
}

static void authored_rule_a_humid_biome_burns_faster_and_spreads_half_as_well(void **state) {
    ((fixture *)*state)->level->host.climate = humid;
    assert_rate(fire_rate(*state, (sc_pos){9, 1, 8}, (sc_pos){9, 1, 8}), 60.0 / 250);
    assert_rate(fire_rate(*state, (sc_pos){10, 2, 8}, (sc_pos){9, 2, 8}), 2.0 / 100);
}

static void authored_rule_a_blast_keeps_one_drop_in_its_radius(void **state) {
    const fixture *self = *state;
    SC_AUTO sc_stacks loot = {0};
    for (int trial = 0; trial < TRIALS; trial++)
        sc_list_loot(self->level, (sc_pos){0}, sc_default_state(SC_BLOCK_DIRT),
                     (sc_breaker){.explosion_radius = 4}, &loot);
    assert_rate((double)loot.count / TRIALS, 0.25);
}

static float damage_to_a_boat(const fixture *self, double distance) {
    sc_entity *boat =
        sc_entity_spawn(self->level, SC_ENTITY_OAK_BOAT, sc_vec_of(8.5 + distance, 1, 8.5));
    sc_explode(
        self->level,
        (sc_explosion){.center = sc_vec_of(8.5, 1, 8.5), .radius = 3, .spares_blocks = true});
    return sc_as_vehicle(boat)->damage / 10;
}

static void authored_rule_a_creepers_blast_does_43_at_most_and_1_behind_a_wall(void **state) {
    assert_true(damage_to_a_boat(*state, 0) == 43);
    run(*state, "fill 10 0 5 10 4 12 obsidian");
    assert_true(damage_to_a_boat(*state, 4) == 1);
}

static void authored_rule_a_tenth_of_chunks_have_slimes(void **state) {
    int count = 0;
    for (int32_t i = 0; i < TRIALS; i++)
        count += sc_is_slime_chunk(42, (sc_chunk_pos){i % 100 - 50, i / 100 - 30});
    assert_rate((double)count / TRIALS, 0.1);
}

static void authored_rule_a_portal_brings_piglins_at_difficulty_in_2000(void **state) {
    enum { TICKS = 100 * TRIALS };
    const fixture *self = *state;
    run(self, "setblock 8 0 8 obsidian");
    run(self, "setblock 8 1 8 nether_portal strict");
    self->level->view.dimension.portals_spawn_piglins = true;
    sc_state portal = sc_get_block(self->level, (sc_pos){8, 1, 8});
    for (int i = 0; i < 2 * TICKS; i++) {
        if (i == TICKS)
            sc_player_spawn(self->level, "Alex", sc_vec_of(100, 1, 8));
        sc_random_tick(self->level, (sc_pos){8, 1, 8}, portal);
    }
    assert_in_range(self->level->entities->all.count - 1, 530,
                    670); // of 600, and none before the player
}

static void lightning_goes_for_an_open_rod_within_128_blocks(void **state) {
    const fixture *self = *state;
    run(self, "forceload add 128 0");
    run(self, "setblock 0 0 0 stone");
    run(self, "setblock 129 1 0 lightning_rod");
    assert_true(sc_pos_equal(sc_lightning_target(self->level, (sc_pos){0}), (sc_pos){0, 1, 0}));
    run(self, "setblock 128 1 0 lightning_rod");
    assert_true(sc_pos_equal(sc_lightning_target(self->level, (sc_pos){0}), (sc_pos){128, 2, 0}));
    run(self, "setblock 128 9 0 glass");
    assert_true(sc_pos_equal(sc_lightning_target(self->level, (sc_pos){0}), (sc_pos){0, 1, 0}));
}

static int ticks_lived(sc_level *level, sc_ticket_type type, int32_t ticket_level) {
    const sc_chunk_pos far = {100, 100};
    int ticks = 0;
    sc_add_ticket(level, sc_ticket_at(type, far));
    assert_int_equal(sc_ticket_level(level, far), ticket_level);
    for (; sc_ticket_level(level, far) == ticket_level; ticks++)
        sc_run_tick(level->server);
    return ticks - 1;
}

static void authored_rule_each_ticket_has_its_level_and_timeout(void **state) {
    sc_level *level = ((fixture *)*state)->level;
    assert_int_equal(ticks_lived(level, SC_TICKET_PLAYER_SPAWN, 30), 20);
    assert_int_equal(ticks_lived(level, SC_TICKET_SPAWN_SEARCH, 33), 1);
    assert_int_equal(ticks_lived(level, SC_TICKET_PORTAL, 30), 300);
    assert_int_equal(ticks_lived(level, SC_TICKET_ENDER_PEARL, 31), 40);
    assert_int_equal(ticks_lived(level, SC_TICKET_UNKNOWN, 33), 1);
}

static void a_read_loads_a_chunk_and_it_soon_goes_again(void **state) {
    sc_level *level = ((fixture *)*state)->level;
    const sc_pos far = {1000, 0, 0};
    sc_set_block(level, far, sc_default_state(SC_BLOCK_STONE), 0);
    assert_int_equal(sc_ticket_level(level, sc_chunk_of(far)), 33);
    for (int i = 0; i < 3; i++)
        sc_run_tick(level->server);
    assert_null(sc_loaded_chunk(level, sc_chunk_of(far)));
    assert_true(sc_state_is(sc_get_block(level, far), SC_BLOCK_STONE));
}

static void every_block_that_ticks_at_random_has_a_rule(void **state) {
    sc_level *level = ((fixture *)*state)->level;
    for (int i = 0; i < SC_STATE_COUNT; i++) {
        if (!sc_state_has((sc_state)i, SC_TICKS_RANDOMLY))
            continue;
        sc_set_block(level, (sc_pos){8, 8, 8}, (sc_state)i, SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
        sc_random_tick(level, (sc_pos){8, 8, 8}, (sc_state)i);
    }
    for (size_t i = 0; i < level->server->unsupported.count; i++)
        assert_null(strstr(level->server->unsupported.items[i].what, "random tick"));
}

#define ON_A_BENCH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

RUN_TESTS(ON_A_BENCH(authored_rule_random_tick_positions_follow_their_own_generator),
          ON_A_BENCH(authored_rule_three_draws_go_to_each_section_that_can_use_them),
          ON_A_BENCH(authored_rule_fire_ticks_30_to_39_apart),
          ON_A_BENCH(authored_rule_fire_burns_against_300_sideways_and_250_upward),
          ON_A_BENCH(authored_rule_fire_spreads_by_difficulty_and_less_the_higher_it_leaps),
          ON_A_BENCH(authored_rule_a_humid_biome_burns_faster_and_spreads_half_as_well),
          ON_A_BENCH(authored_rule_a_blast_keeps_one_drop_in_its_radius),
          ON_A_BENCH(authored_rule_a_creepers_blast_does_43_at_most_and_1_behind_a_wall),
          ON_A_BENCH(authored_rule_a_tenth_of_chunks_have_slimes),
          ON_A_BENCH(authored_rule_a_portal_brings_piglins_at_difficulty_in_2000),
          ON_A_BENCH(lightning_goes_for_an_open_rod_within_128_blocks),
          ON_A_BENCH(authored_rule_each_ticket_has_its_level_and_timeout),
          ON_A_BENCH(a_read_loads_a_chunk_and_it_soon_goes_again),
          ON_A_BENCH(every_block_that_ticks_at_random_has_a_rule))
