// What a splash or a lingering potion does when it breaks. thrown.c has its flight.
//
// Unverified: no recording of the game that simctl was checked against has this.
#include "sim/entity/projectiles/kinds.h"
#include "sim/item/components.h"
#include "sim/level/living/living_rules.h"
#include "sim/level/living/potions.h"
#include "sim/level/writes.h"

// The level events of a bottle that breaks, and of a fire that is put out.
enum {
    SPLASH_EVENT = 2002,
    INSTANT_SPLASH_EVENT = 2007,
    SPLASH_SOUND_EVENT = 1053,
    INSTANT_SPLASH_SOUND_EVENT = 1054,
    EXTINGUISH_EVENT = 1009,
};

// A splash reaches this far, in blocks, and gives no effect that would last this few ticks.
enum { REACH = 4, SHORTEST_TICKS = 20 };

enum { LINGERING_TICKS = 600, LINGERING_WAIT_TICKS = 10, REHYDRATION_TICKS = 1800 };

static const sc_nbt *contents_of(const sc_entity *potion) {
    return sc_component(&potion->level->server->components, sc_as_projectile(potion)->stack,
                        "potion_contents");
}

// Returns whether the potion is in a tag, and has no effects of its own added. Before the packs had
// these tags, each of them meant water.
static bool acts_as(const sc_entity *potion, const char *tag) {
    sc_level *level = potion->level;
    const char *name = sc_potion_name(contents_of(potion));
    if (!name || sc_nbt_children(sc_nbt_child(contents_of(potion), "custom_effects")))
        return false;
    if (!sc_packs_has(level->server->packs, "tags/potion", tag))
        return strcmp(name, "water") == 0;
    return sc_is_in_tag(level->server->packs, "potion", name, tag, &level->error);
}

static void douse(sc_level *level, const sc_entity *potion, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    if (sc_family_of(state) == SC_FAMILY_FIRE)
        sc_destroy_block(level, pos, false);
    else if (!sc_state_test(state, SC_PROPERTY_LIT))
        return;
    if (sc_tagged(&level->view, SC_TAG_CAMPFIRES, state)) {
        sc_level_event(level, pos, NULL, EXTINGUISH_EVENT, 0);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, sc_projectile_owner(potion),
                            SC_AIR);
        sc_set_block(level, pos, sc_state_toggle(state, SC_PROPERTY_LIT), SC_UPDATE_NEIGHBOURS);
    } else if (sc_tagged(&level->view, SC_TAG_CANDLES, state) ||
               sc_tagged(&level->view, SC_TAG_CANDLE_CAKES, state)) {
        sc_set_block(level, pos, sc_state_toggle(state, SC_PROPERTY_LIT), SC_UPDATE_NEIGHBOURS);
        sc_block_sound(level, pos, NULL, "block.candle.extinguish", 1, 1);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, NULL, SC_AIR);
    }
}

// Water reaches the block in front of the face, the block itself, and the four around the first.
static void hit_block(sc_level *level, sc_entity *potion, const sc_block_hit *hit) {
    if (!acts_as(potion, "douses_fire"))
        return;
    sc_pos front = sc_step(hit->pos, hit->face);
    douse(level, potion, front);
    douse(level, potion, hit->pos);
    SC_EACH_HORIZONTAL (side) {
        douse(level, potion, sc_step(front, side));
    }
}

static void wet_entities(sc_level *level, sc_entity *potion) {
    bool hurts = acts_as(potion, "hurts_water_sensitive_entities"),
         extinguishes = acts_as(potion, "extinguishes_entities"),
         rehydrates = acts_as(potion, "rehydrates_axolotls");
    SC_EACH_ENTITY (other, level, sc_box_grow(potion->box, REACH, REACH / 2.0, REACH)) {
        bool is_near =
            other->living &&
            sc_vec_length_squared(sc_vec_subtract(other->pos, potion->pos)) < REACH * REACH;
        if (is_near && hurts && other->living->rules->is_hurt_by_water)
            sc_entity_hurt(level, other, 1, sc_projectile_damage("indirect_magic", potion));
        if (is_near && extinguishes && sc_is_on_fire(other) && sc_is_alive(other))
            sc_extinguish(other);
        if (rehydrates && other->type == SC_ENTITY_AXOLOTL)
            other->air_ticks =
                MIN(sc_wrap_add32(other->air_ticks, REHYDRATION_TICKS), sc_max_air(other));
    }
}

bool sc_is_affected_by_potions(const sc_entity *entity) {
    return entity->living && sc_is_alive(entity) && entity->type != SC_ENTITY_ARMOR_STAND &&
           !sc_is_player_in(entity, SC_SPECTATOR);
}

static bool has_fixed_duration(sc_effect effect) {
    return effect.ticks == SC_ENDLESS || effect.ticks == 0;
}

void sc_list_scaled_effects(sc_level *level, sc_stack stack, float scale, sc_effects *effects) {
    size_t first = effects->count;
    sc_list_potion_effects(sc_component(&level->server->components, stack, "potion_contents"),
                           effects);
    for (sc_effect *each = effects->items; first < effects->count; first++)
        if (!has_fixed_duration(each[first]))
            each[first].ticks = MAX(sc_floor((float)each[first].ticks * scale), 1);
}

static float duration_scale_of(const sc_entity *potion) {
    return (float)sc_component_number(&potion->level->server->components,
                                      sc_as_projectile(potion)->stack, "potion_duration_scale",
                                      NULL, 1);
}

static void splash_on(sc_entity *potion, sc_entity *target, sc_effect effect, double strength) {
    if (sc_is_instant_effect(effect.type)) {
        sc_apply_instant_effect(target, effect, strength, potion, sc_projectile_owner(potion));
        return;
    }
    if (!has_fixed_duration(effect))
        effect.ticks = sc_to_int(strength * effect.ticks * duration_scale_of(potion) + 0.5);
    effect.hides_icon = effect.hides_particles;
    if (effect.ticks == SC_ENDLESS || effect.ticks > SHORTEST_TICKS)
        sc_add_effect(target, effect);
}

static double gap_squared(sc_box a, sc_box b) {
    sc_vec gap;
    for (int axis = 0; axis < 3; axis++)
        gap.at[axis] = fmax(fmax(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]), 0);
    return sc_vec_length_squared(gap);
}

// The strength falls off with the gap between the potion's box and the entity's.
static void splash(sc_level *level, sc_entity *potion, const sc_effects *effects) {
    SC_EACH_ENTITY (other, level, sc_box_grow(potion->box, REACH, REACH / 2.0, REACH)) {
        double gap = gap_squared(potion->box, sc_box_inflate(other->box, sc_hit_margin_of(potion)));
        if (!sc_is_affected_by_potions(other) || gap >= REACH * REACH)
            continue;
        for (size_t i = 0; i < effects->count; i++)
            splash_on(potion, other, effects->items[i], 1 - sqrt(gap) / REACH);
    }
}

static void linger(sc_level *level, const sc_entity *potion, const sc_hit *hit) {
    sc_entity *cloud = sc_spawn_effect_cloud(level, hit->entity ? hit->entity->pos : potion->pos,
                                             contents_of(potion), sc_living_owner(potion));
    sc_effect_cloud_state *state = sc_as_effect_cloud(cloud);
    state->radius_on_use = -0.5F;
    state->duration = LINGERING_TICKS;
    state->wait_ticks = LINGERING_WAIT_TICKS;
    state->radius_per_tick = -state->radius / LINGERING_TICKS;
    state->duration_scale = duration_scale_of(potion);
}

void sc_announce_splash(const sc_entity *bottle, int32_t colour, bool is_instant) {
    sc_level *level = bottle->level;
    sc_pos pos = sc_pos_at(bottle->pos);
    sc_level_event(level, pos, NULL, is_instant ? INSTANT_SPLASH_EVENT : SPLASH_EVENT, colour);
    if (!bottle->is_silent && sc_view_has_change(&level->view, SC_SPLASH_SOUND_EVENTS))
        sc_level_event(level, pos, NULL,
                       is_instant ? INSTANT_SPLASH_SOUND_EVENT : SPLASH_SOUND_EVENT, 0);
}

static void finish(sc_level *level, sc_entity *potion, const sc_hit *hit) {
    const sc_nbt *contents = contents_of(potion);
    SC_AUTO sc_effects effects = {0};
    // The potion's own effects come first, and only they decide how the splash looks.
    sc_list_potion_effects(sc_nbt_get(contents, "potion", SC_NBT_STRING), &effects);
    bool is_instant = effects.count && sc_is_instant_effect(effects.items[0].type);
    effects.count = 0;
    sc_list_potion_effects(contents, &effects);
    if (sc_potion_name(contents))
        wet_entities(level, potion);
    if (effects.count && potion->type == SC_ENTITY_LINGERING_POTION)
        linger(level, potion, hit);
    else if (effects.count)
        splash(level, potion, &effects);
    sc_announce_splash(potion, sc_potion_colour(contents), is_instant);
    sc_entity_discard(level, potion);
}

const sc_hit_rules sc_potion_hit_rules = {.hit_block = hit_block, .finish = finish};
