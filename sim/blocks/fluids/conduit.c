// A conduit in water, inside a frame of prismarine, gives its effect to wet players. With a whole
// frame it also attacks a wet monster.
#include "sim/blocks/families.h"
#include "sim/level/living/effects.h"
#include "sim/level/living/living_rules.h"

enum { LEAST_FRAME = 16, WHOLE_FRAME = 42, ATTACK_RANGE = 8, DAMAGE = 4 };
enum { PULSE_TICKS = 40, AMBIENT_TICKS = 80, EFFECT_TICKS = 260 };

typedef struct {
    sc_entity_ref target;
    int64_t next_sound; // the game time after which it plays its short sound
    bool is_active;
} conduit;
SC_OWN_STATE(conduit, conduit_of)

static bool is_frame(sc_level *level, sc_state state) {
    static const char tag[] = "conduit_effect_block";
    sc_packs *packs = level->server->packs;
    if (sc_view_has_change(&level->view, SC_CONDUIT_FRAME_TAG) &&
        sc_packs_has(packs, "tags/block", tag))
        return sc_is_in_tag(packs, "block", sc_state_info(state)->name, tag, &level->error);
    return sc_state_is(state, SC_BLOCK_PRISMARINE) || sc_state_is(state, SC_BLOCK_SEA_LANTERN) ||
           sc_state_is(state, SC_BLOCK_PRISMARINE_BRICKS) ||
           sc_state_is(state, SC_BLOCK_DARK_PRISMARINE);
}

// The frame is three rings, 5 blocks across, one about each axis. It counts for nothing unless all
// that it encloses is water.
static int count_frame(sc_level *level, sc_pos pos) {
    for (int i = 0; i < 27; i++) {
        sc_pos inside = sc_pos_add(pos, (sc_pos){i / 9 - 1, i / 3 % 3 - 1, i % 3 - 1});
        if (sc_state_fluid[sc_get_block(level, inside)].kind != SC_WATER)
            return 0;
    }
    int count = 0;
    for (int i = 0; i < 125; i++) {
        sc_pos by = {i / 25 - 2, i / 5 % 5 - 2, i % 5 - 2};
        if (by.x * by.y * by.z == 0 && (abs(by.x) == 2 || abs(by.y) == 2 || abs(by.z) == 2))
            count += is_frame(level, sc_get_block(level, sc_pos_add(pos, by)));
    }
    return count;
}

static bool is_wet(const sc_entity *entity) {
    return entity->fluid_depth[SC_WATER] > 0 || sc_is_in_rain(entity);
}

static bool is_within(const sc_entity *entity, sc_pos pos, int range) {
    sc_vec apart = sc_vec_subtract(sc_corner_of(sc_pos_at(entity->pos)), sc_corner_of(pos));
    return sc_vec_length_squared(apart) < range * range;
}

static void give_effect(sc_level *level, sc_pos pos, int frame) {
    const sc_entities *players = &level->entities->players;
    for (size_t i = 0; i < players->count; i++) {
        sc_entity *player = players->items[i];
        if (is_within(player, pos, frame / 7 * 16) && is_wet(player) &&
            !sc_is_player_in(player, SC_SPECTATOR))
            sc_add_effect(player,
                          (sc_effect){SC_EFFECT_CONDUIT_POWER, EFFECT_TICKS, .is_ambient = true});
    }
}

// These are the mobs of the game's interface Enemy.
static bool is_enemy(const sc_entity *entity) {
    switch (entity->type) {
    case SC_ENTITY_ENDER_DRAGON:
    case SC_ENTITY_GHAST:
    case SC_ENTITY_HOGLIN:
    case SC_ENTITY_MAGMA_CUBE:
    case SC_ENTITY_PHANTOM:
    case SC_ENTITY_SHULKER:
    case SC_ENTITY_SLIME: return true;
    default: return entity->living && entity->living->rules->is_monster;
    }
}

static sc_entity *draw_target(sc_level *level, sc_pos pos) {
    g_auto(sc_found_entities) near;
    sc_find_entities(level, sc_box_inflate(sc_box_of_block(pos), ATTACK_RANGE), &near);
    int32_t count = 0;
    for (size_t i = 0; i < near.count; i++)
        if (is_enemy(near.items[i]) && is_wet(near.items[i]))
            near.items[count++] = near.items[i];
    return count ? near.items[sc_random_below(&level->random, count)] : NULL;
}

// After it loses a target, it waits for its next pulse to choose another.
static void attack(sc_level *level, sc_block_entity *entity, bool hunts) {
    sc_entity_ref *ref = &conduit_of(entity)->target;
    sc_entity *target = sc_referred_entity(level, ref);
    if (hunts && !ref->is_set)
        target = draw_target(level, entity->pos);
    else if (!hunts || !target || !target->living || !sc_is_alive(target) ||
             !is_within(target, entity->pos, ATTACK_RANGE))
        target = NULL;
    if (ref->is_set != (target != NULL))
        sc_mark_chunk_dirty(level, entity->live_chunk);
    *ref = sc_ref_to(target);
    if (!target)
        return;
    sc_block_sound_at(level, target->pos, NULL, "block.conduit.attack.target");
    sc_entity_hurt(level, target, DAMAGE, sc_damage_of("magic"));
}

static void pulse(sc_level *level, sc_block_entity *entity) {
    conduit *self = conduit_of(entity);
    int frame = count_frame(level, entity->pos);
    if (self->is_active != (frame >= LEAST_FRAME))
        sc_block_sound(level, entity->pos, NULL,
                       self->is_active ? "block.conduit.deactivate" : "block.conduit.activate", 1,
                       1);
    self->is_active = frame >= LEAST_FRAME;
    if (!self->is_active)
        return;
    give_effect(level, entity->pos, frame);
    attack(level, entity, frame >= WHOLE_FRAME);
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    conduit *self = conduit_of(entity);
    int64_t now = level->game_time;
    if (now % PULSE_TICKS == 0)
        pulse(level, entity);
    if (!self->is_active)
        return;
    if (now % AMBIENT_TICKS == 0)
        sc_block_sound(level, entity->pos, NULL, "block.conduit.ambient", 1, 1);
    if (now > self->next_sound) {
        self->next_sound = sc_wrap_add64(now, 60 + sc_random_below(&level->random, 40));
        sc_block_sound(level, entity->pos, NULL, "block.conduit.ambient.short", 1, 1);
    }
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    conduit *self = conduit_of(entity);
    sc_field_entity_ref(codec, "Target", &self->target);
    if (!codec->is_snapshot)
        return;
    sc_field_long(codec, "simctl:next_sound", &self->next_sound);
    sc_field_flag(codec, "simctl:active", &self->is_active);
}

const sc_block_rules sc_conduit_rules = {.block_entity_fields = fields,
                                         .block_entity_tick = block_entity_tick};
