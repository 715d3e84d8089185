// Blocks that hatch: turtle eggs, sniffer eggs and frogspawn.
//
// Unverified: no capture of the game checks hatching or trampling eggs. The evidence is this
// project's tests alone.
#include "sim/blocks/growth/growth.h"
#include "sim/blocks/plants/plants.h"
#include "sim/level/kept_data.h"
#include "sim/level/living/living.h"
#include "sim/level/mob_spawning.h"

enum { LAST_HATCH_STAGE = 2 };

// The level events of turtle eggs that are put on sand, and of a sniffer egg that is put on moss.
enum { EVENT_ON_SAND = 2012, EVENT_ON_MOSS = 3009 };

// The chance on a random tick, outside the hours for which the timeline raises it.
#define USUAL_HATCH_CHANCE 0.002F

static void play_shell_sound(sc_level *level, sc_pos pos, const char *sound) {
    float pitch = 0.9F + sc_random_float(&level->random) * 0.2F;
    sc_block_sound(level, pos, NULL, sound, 0.7F, pitch);
}

static bool is_on_sand(sc_level *level, sc_pos pos) {
    return sc_tagged(&level->view, SC_TAG_SAND, sc_get_beside(level, pos, SC_DOWN));
}

// Turtle eggs on sand crack twice and then hatch. The packs' timeline gives the chance by the time
// of day.
void sc_hatch_turtle_eggs(sc_level *level, sc_pos pos, sc_state state) {
    float chance =
        sc_timeline_track_at(&level->days->hatch_chance, level->server->day_clock.ticks, 0);
    if (sc_random_float(&level->random) >= fmaxf(chance, USUAL_HATCH_CHANCE) ||
        !is_on_sand(level, pos))
        return;
    int stage = sc_state_get(state, SC_PROPERTY_HATCH);
    if (stage < LAST_HATCH_STAGE) {
        play_shell_sound(level, pos, "entity.turtle.egg_crack");
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_HATCH, stage + 1), 0);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, NULL, state);
        return;
    }
    play_shell_sound(level, pos, "entity.turtle.egg_hatch");
    sc_remove_block(level, pos);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_DESTROY, pos, NULL, state);
    // Each egg gives a turtle. The index of `eggs` is one less than their number.
    for (int egg = 0; egg <= sc_state_get(state, SC_PROPERTY_EGGS); egg++) {
        sc_block_broken_event(level, pos, NULL, state);
        sc_entity *turtle = sc_spawn_baby(level, SC_ENTITY_TURTLE,
                                          sc_vec_of(pos.x + 0.3 + egg * 0.2, pos.y, pos.z + 0.3));
        sc_keep_pos(sc_entity_data(turtle), "home_pos", pos);
    }
}

static void break_one_egg(sc_level *level, sc_pos pos, sc_state state) {
    int others = sc_state_get(state, SC_PROPERTY_EGGS);
    play_shell_sound(level, pos, "entity.turtle.egg_break");
    if (others == 0) {
        sc_destroy_block(level, pos, false);
        return;
    }
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_EGGS, others - 1), 0);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_DESTROY, pos, NULL, state);
    sc_block_broken_event(level, pos, NULL, state);
}

static void trample(sc_level *level, sc_pos pos, sc_state state, const sc_entity *entity,
                    int32_t odds) {
    if (entity->type != SC_ENTITY_TURTLE && entity->type != SC_ENTITY_BAT &&
        sc_may_trample(entity) && sc_one_in(level, odds))
        break_one_egg(level, pos, state);
}

static void step_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity) {
    if (!sc_is_sneaking(entity))
        trample(level, pos, state, entity, 100);
}

// Zombies break eggs by their AI, and not by falling on them.
static void fall_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                    double fall_distance) {
    sc_entity_type type = entity->type;
    if (type != SC_ENTITY_ZOMBIE && type != SC_ENTITY_HUSK && type != SC_ENTITY_DROWNED &&
        type != SC_ENTITY_ZOMBIE_VILLAGER && type != SC_ENTITY_ZOMBIFIED_PIGLIN)
        trample(level, pos, state, entity, 3);
    sc_cause_fall_damage(level, entity, fall_distance, 1, sc_damage_of("fall"));
}

static void on_turtle_eggs_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (is_on_sand(level, pos))
        sc_level_event(level, pos, NULL, EVENT_ON_SAND, 15);
}

// The block has gone by now, and comes back with one egg fewer.
static void player_destroy(sc_level *level, const sc_click *click, sc_state state, sc_stack tool,
                           sc_block_entity *entity) {
    break_one_egg(level, click->pos, state);
}

const sc_block_rules sc_turtle_egg_rules = {.on_place = on_turtle_eggs_placed,
                                            .player_destroy = player_destroy,
                                            .step_on = step_on,
                                            .fall_on = fall_on};

// A sniffer egg takes a day over its three stages, or half a day on moss. Each new stage is a new
// state, which schedules the next.
static void on_sniffer_egg_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    enum { STAGE_TICKS = 8000, MOST_EXTRA_TICKS = 300 };
    bool is_boosted =
        sc_tagged(&level->view, SC_TAG_SNIFFER_EGG_HATCH_BOOST, sc_get_beside(level, pos, SC_DOWN));
    if (is_boosted)
        sc_level_event(level, pos, NULL, EVENT_ON_MOSS, 0);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_PLACE, pos, NULL, state);
    int32_t extra = sc_random_below(&level->random, MOST_EXTRA_TICKS);
    sc_schedule_block(level, pos, state, (is_boosted ? STAGE_TICKS / 2 : STAGE_TICKS) + extra);
}

static void tick_sniffer_egg(sc_level *level, sc_pos pos, sc_state state) {
    int stage = sc_state_get(state, SC_PROPERTY_HATCH);
    if (stage < LAST_HATCH_STAGE) {
        play_shell_sound(level, pos, "block.sniffer_egg.crack");
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_HATCH, stage + 1), 0);
        return;
    }
    play_shell_sound(level, pos, "block.sniffer_egg.hatch");
    sc_destroy_block(level, pos, false);
    sc_entity *sniffer = sc_spawn_baby(level, SC_ENTITY_SNIFFER, sc_centre_of(pos));
    sniffer->yaw = (float)sc_wrap_degrees(sc_random_float(&level->random) * 360);
    sniffer->old_yaw = sniffer->yaw;
}

const sc_block_rules sc_sniffer_egg_rules = {.on_place = on_sniffer_egg_placed,
                                             .tick = tick_sniffer_egg};

// Frogspawn hatches after three to ten minutes.
static void on_frogspawn_placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    sc_schedule_block(level, pos, state, 3600 + sc_random_below(&level->random, 8400));
}

static void tick_frogspawn(sc_level *level, sc_pos pos, sc_state state) {
    bool hatches = sc_can_survive(level, pos, state);
    sc_destroy_block(level, pos, false);
    if (!hatches)
        return;
    sc_block_sound(level, pos, NULL, "block.frogspawn.hatch", 1, 1);
    for (int32_t left = sc_random_inclusive(&level->random, 2, 5); left > 0; left--) {
        sc_vec at = sc_vec_of(pos.x, pos.y - 0.5, pos.z);
        // Each stays within the block by half its own width.
        at.x += sc_clamp(sc_random_double(&level->random), 0.2F, 1.0 - 0.2F);
        at.z += sc_clamp(sc_random_double(&level->random), 0.2F, 1.0 - 0.2F);
        sc_entity *tadpole = sc_entity_spawn(level, SC_ENTITY_TADPOLE, at);
        tadpole->yaw = tadpole->old_yaw = (float)sc_random_inclusive(&level->random, 1, 360);
        tadpole->living->is_persistent = true;
    }
}

static void enter_frogspawn(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                            bool is_there) {
    if (entity->kind == SC_KIND_FALLING_BLOCK)
        sc_destroy_block(level, pos, false);
}

const sc_block_rules sc_frogspawn_rules = {.on_place = on_frogspawn_placed,
                                           .update_shape = sc_update_plant_shape,
                                           .can_survive = sc_can_plant_survive,
                                           .tick = tick_frogspawn,
                                           .entity_inside = enter_frogspawn};
