// Fishing: casting a bobber, the wait for a bite, and reeling in.
//
// A bite comes in three stages: a wait, the approach of a fish, and the time for which it bites.
// Much of what is drawn here only places particles, but those draws decide when the next bite is.
//
// Unverified: no recording of the game that simctl was checked against has this.
#include "sim/entity/projectiles/kinds.h"
#include "sim/level/clicks.h"
#include "sim/level/drops.h"
#include "sim/level/experience.h"
#include "sim/level/lighting.h"
#include "sim/level/living/equipment.h"
#include "sim/level/sky.h"
#include "sim/loot/enchantments/enchantments.h"

// The length of the line, in blocks.
enum { LINE_LENGTH = 32 };

// The wear on the rod for reeling in each thing.
enum { FISH_WEAR = 1, GROUND_WEAR = 2, ITEM_WEAR = 3, ENTITY_WEAR = 5 };

bool sc_is_fishing_with(const sc_entity *player, const sc_entity *bobber) {
    return player && player->player && player->level == bobber->level && sc_is_alive(player) &&
           !sc_is_player_in(player, SC_SPECTATOR) &&
           (sc_equipment(player, SC_MAINHAND)->item == SC_ITEM_FISHING_ROD ||
            sc_equipment(player, SC_OFFHAND)->item == SC_ITEM_FISHING_ROD) &&
           sc_vec_length_squared(sc_vec_subtract(player->pos, bobber->pos)) <=
               LINE_LENGTH * LINE_LENGTH;
}

static bool has_water_at(sc_level *level, const sc_entity *bobber, double x, double z) {
    sc_pos pos = sc_pos_at(sc_vec_add(bobber->pos, sc_vec_of(x, 0, z)));
    return sc_state_is(sc_get_block(level, pos), SC_BLOCK_WATER);
}

// Splashes come more often as the wait nears its end.
static void splash_about(sc_level *level, sc_entity *bobber) {
    sc_bobber_state *state = sc_as_bobber(bobber);
    sc_random *random = &bobber->random;
    float left = (float)state->wait_ticks, chance = 0.15F;
    if (left < 20)
        chance += (20 - left) * 0.05F;
    else if (left < 40)
        chance += (40 - left) * 0.02F;
    else if (left < 60)
        chance += (60 - left) * 0.01F;
    if (sc_random_float(random) < chance) {
        float angle = sc_random_between(random, 0, 360) * SC_RADIANS_PER_DEGREE;
        float tenths = sc_random_between(random, 25, 60);
        if (has_water_at(level, bobber, sc_sin(angle) * tenths * 0.1, sc_cos(angle) * tenths * 0.1))
            sc_random_below(random, 2);
    }
    if (state->wait_ticks <= 0) {
        state->fish_angle = sc_random_between(random, 0, 360);
        state->approach_ticks = sc_random_inclusive(random, 20, 80);
    }
}

static void approach(sc_level *level, sc_entity *bobber) {
    sc_bobber_state *state = sc_as_bobber(bobber);
    state->fish_angle += (float)sc_random_triangle(&bobber->random, 0, 9.188);
    float angle = state->fish_angle * SC_RADIANS_PER_DEGREE, tenths = (float)state->approach_ticks;
    if (has_water_at(level, bobber, sc_sin(angle) * tenths * 0.1F, sc_cos(angle) * tenths * 0.1F))
        sc_random_float(&bobber->random);
}

static void bite(sc_entity *bobber, sc_random *shared) {
    float first = sc_random_float(&bobber->random);
    float pitch = 1 + (first - sc_random_float(&bobber->random)) * 0.4F;
    sc_entity_sound(bobber, "entity.fishing_bobber.splash", 0.25F, pitch);
    sc_as_bobber(bobber)->bite_ticks = sc_random_inclusive(&bobber->random, 20, 40);
    bobber->velocity.y = -0.4F * sc_random_between(shared, 0.6F, 1);
}

// Rain makes time pass faster, and a roof slower.
static int32_t pace_at(sc_level *level, sc_entity *bobber, sc_pos above) {
    int32_t pace = 1;
    if (sc_random_float(&bobber->random) < 0.25F && sc_is_raining_at(level, above))
        pace++;
    if (sc_random_float(&bobber->random) < 0.5F &&
        sc_light_at(level, SC_LIGHT_LAYER_SKY, above) < SC_FULL_LIGHT)
        pace--;
    return pace;
}

void sc_wait_for_fish(sc_level *level, sc_entity *bobber, sc_pos pos, sc_random *shared) {
    sc_bobber_state *state = sc_as_bobber(bobber);
    int32_t pace = pace_at(level, bobber, sc_above(pos));
    if (state->bite_ticks > 0) {
        if (--state->bite_ticks == 0)
            state->wait_ticks = state->approach_ticks = 0;
    } else if (state->approach_ticks > 0) {
        state->approach_ticks -= pace;
        if (state->approach_ticks > 0)
            approach(level, bobber);
        else
            bite(bobber, shared);
    } else if (state->wait_ticks > 0) {
        state->wait_ticks -= pace;
        splash_about(level, bobber);
    } else {
        state->wait_ticks = sc_random_inclusive(&bobber->random, 100, 600) - state->lure_ticks;
    }
}

static void cast(sc_level *level, sc_entity *player, sc_stack rod) {
    sc_loot_situation angler = {.level = level, .origin = player->pos, .entity = player};
    float lure = sc_enchanted_value(&angler, rod, "fishing_time_reduction", 0) * 20;
    float luck = sc_enchanted_value(&angler, rod, "fishing_luck_bonus", 0);
    float yaw = -player->yaw * SC_RADIANS_PER_DEGREE - SC_PI_FLOAT,
          pitch = -player->pitch * SC_RADIANS_PER_DEGREE;
    sc_vec way =
        sc_vec_of(-sc_sin(yaw), sc_clamp(sc_sin(pitch) / sc_cos(pitch), -5, 5), -sc_cos(yaw));
    sc_vec offset = sc_vec_of(way.x * 0.3, sc_eye_height(player), way.z * 0.3);
    sc_entity *bobber =
        sc_entity_spawn(level, SC_ENTITY_FISHING_BOBBER, sc_vec_add(player->pos, offset));
    sc_bobber_state *state = sc_as_bobber(bobber);
    state->projectile.owner = sc_ref_to(player);
    state->lure_ticks = CLAMP(sc_to_int(lure), 0, INT16_MAX);
    state->luck = CLAMP(sc_to_int(luck), 0, INT16_MAX);
    double length = sqrt(sc_vec_length_squared(way));
    for (int axis = 0; axis < 3; axis++)
        way.at[axis] *= 0.6 / length + sc_random_triangle(&bobber->random, 0.5, 0.0103365);
    sc_set_velocity(bobber, way);
    bobber->yaw = bobber->old_yaw = sc_yaw_of_flight(way);
    bobber->pitch = sc_pitch_of_flight(way);
    bobber->is_random = true;
}

// Each item flies to the player in an arc, and an orb appears beside the player.
static void land_catch(sc_level *level, sc_entity *bobber, const sc_entity *player, sc_stack rod) {
    float luck =
        (float)sc_as_bobber(bobber)->luck + (float)sc_attribute_value(player, SC_ATTRIBUTE_LUCK);
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot(
        &(sc_loot_situation){
            .level = level, .origin = bobber->pos, .entity = bobber, .tool = &rod, .luck = luck},
        "gameplay/fishing", &loot);
    sc_vec way = sc_vec_subtract(player->pos, bobber->pos), velocity = sc_vec_scale(way, 0.1);
    velocity.y += sqrt(sqrt(sc_vec_length_squared(way))) * 0.08;
    for (size_t i = 0; i < loot.count; i++) {
        sc_set_velocity(sc_spawn_item(level, bobber->pos, loot.items[i]), velocity);
        int32_t points = sc_random_below(&bobber->random, 6) + 1;
        sc_spawn_orb(level, sc_vec_add(player->pos, sc_vec_of(0, 0.5, 0.5)), (sc_vec){0}, points);
    }
}

// Returns the wear on the rod.
static int32_t reel_in(sc_level *level, sc_entity *bobber, const sc_entity *player, sc_stack rod) {
    sc_bobber_state *state = sc_as_bobber(bobber);
    sc_entity *hooked = sc_entity_of_ref(level->server, &state->hooked);
    int32_t wear = 0;
    if (!sc_is_fishing_with(player, bobber))
        return 0;
    if (hooked) {
        sc_vec pull = sc_vec_scale(sc_vec_subtract(player->pos, bobber->pos), 0.1);
        sc_add_velocity(hooked, pull.x, pull.y, pull.z);
        wear = hooked->kind == SC_KIND_ITEM ? ITEM_WEAR : ENTITY_WEAR;
    } else if (state->bite_ticks > 0) {
        land_catch(level, bobber, player, rod);
        wear = FISH_WEAR;
    }
    return bobber->is_on_ground ? GROUND_WEAR : wear;
}

static sc_entity *bobber_of(const sc_level *level, const sc_entity *player) {
    for (size_t i = 0; i < level->entities->all.count; i++) {
        sc_entity *each = level->entities->all.items[i];
        if (each->kind == SC_KIND_FISHING_BOBBER && !each->is_removed &&
            sc_ref_is_to(&sc_as_projectile(each)->owner, player))
            return each;
    }
    return NULL;
}

static void play_rod_sound(const sc_entity *player, const char *sound, float volume) {
    float pitch = 0.4F / (sc_random_float(&player->level->random) * 0.4F + 0.8F);
    sc_send_broadcast(player->level, (sc_broadcast){.pos = player->pos,
                                                    .sound = sound,
                                                    .category = "neutral",
                                                    .volume = volume,
                                                    .pitch = pitch});
}

void sc_use_fishing_rod(sc_level *level, const sc_click *click) {
    sc_entity *player = click->player, *bobber = bobber_of(level, player);
    if (!bobber) {
        play_rod_sound(player, "entity.fishing_bobber.throw", 0.5F);
        cast(level, player, *sc_held_stack(click));
        sc_entity_game_event(player, SC_GAME_EVENT_ITEM_INTERACT_START, player);
        return;
    }
    int32_t wear = reel_in(level, bobber, player, *sc_held_stack(click));
    sc_entity_discard(level, bobber);
    sc_wear_held(level, click, wear);
    play_rod_sound(player, "entity.fishing_bobber.retrieve", 1);
    sc_entity_game_event(player, SC_GAME_EVENT_ITEM_INTERACT_FINISH, player);
}
