// A beacon on a pyramid, with a clear way to the sky, gives effects to the players around it.
#include "sim/blocks/building/beacon.h"

#include "sim/data/light_traits.h"
#include "sim/level/living/effects.h"
#include "sim/level/sky.h"

enum { MAX_LEVELS = 4, BLOCKS_PER_TICK = 10, PULSE_TICKS = 80, OPAQUE = 15 };

typedef struct {
    int32_t levels;
    int32_t primary, secondary; // effects, or SC_NO_BEACON_EFFECT
    int32_t checked;            // how many blocks of the beam the check under way has passed
    bool has_beam;              // by the last check that ended
} beacon;
SC_OWN_STATE(beacon, beacon_of)

static void play(sc_level *level, const sc_block_entity *entity, const char *sound) {
    sc_block_sound(level, entity->pos, NULL, sound, 1, 1);
}

static int32_t count_levels(sc_level *level, sc_pos pos) {
    for (int32_t depth = 1; depth <= MAX_LEVELS; depth++)
        for (int32_t x = pos.x - depth; x <= pos.x + depth; x++)
            for (int32_t z = pos.z - depth; z <= pos.z + depth; z++) {
                sc_state state = sc_get_block(level, (sc_pos){x, pos.y - depth, z});
                if (!sc_is_in_tag(level->server->packs, "block", sc_state_info(state)->name,
                                  "beacon_base_blocks", &level->error))
                    return depth - 1;
            }
    return MAX_LEVELS;
}

// A whole pyramid also gives the second effect, or doubles the first if they are the same.
static void give_effects(sc_level *level, sc_pos pos, const beacon *self) {
    int32_t second = self->levels == MAX_LEVELS ? self->secondary : SC_NO_BEACON_EFFECT;
    sc_effect effect = {.ticks = (9 + self->levels * 2) * 20,
                        .amplifier = second == self->primary,
                        .is_ambient = true};
    sc_box reach = sc_box_inflate(sc_box_of_block(pos), self->levels * 10 + 10);
    reach.max[SC_Y] += level->view.dimension.height;
    const sc_entities *players = &level->entities->players;
    for (size_t i = 0; i < players->count; i++) {
        sc_entity *player = players->items[i];
        if (!sc_boxes_intersect(player->box, reach) || sc_is_player_in(player, SC_SPECTATOR))
            continue;
        effect.type = (sc_effect_type)self->primary;
        sc_add_effect(player, effect);
        if (second != SC_NO_BEACON_EFFECT && second != self->primary) {
            effect.type = (sc_effect_type)second;
            sc_add_effect(player, effect);
        }
    }
}

// Follows the beam a little further. Returns whether the check has ended, and if so sets
// `is_clear`.
static bool check_beam(sc_level *level, sc_block_entity *entity, bool *is_clear) {
    beacon *self = beacon_of(entity);
    int32_t length = sc_height_at(level, SC_WORLD_SURFACE, entity->pos) - entity->pos.y + 1;
    *is_clear = true;
    for (int i = 0; i < BLOCKS_PER_TICK && self->checked < length && *is_clear; i++) {
        sc_state state = sc_get_block(level, sc_step_by(entity->pos, SC_UP, self->checked++));
        *is_clear =
            sc_state_light[state].dampening < OPAQUE || sc_state_is(state, SC_BLOCK_BEDROCK);
    }
    return !*is_clear || self->checked >= length;
}

// It sounds a change only if a check of the beam ends in the tick in which it counts the pyramid.
static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    beacon *self = beacon_of(entity);
    bool is_clear, has_ended = check_beam(level, entity, &is_clear);
    int32_t old_levels = self->levels;
    if (level->game_time % PULSE_TICKS == 0 && self->has_beam) {
        self->levels = count_levels(level, entity->pos);
        if (self->levels != old_levels)
            sc_mark_chunk_dirty(level, entity->live_chunk);
        if (self->levels > 0 && self->primary != SC_NO_BEACON_EFFECT)
            give_effects(level, entity->pos, self);
        if (self->levels > 0)
            play(level, entity, "block.beacon.ambient");
    }
    if (!has_ended)
        return;
    self->checked = 0;
    self->has_beam = is_clear;
    if ((old_levels > 0) != (self->levels > 0))
        play(level, entity, old_levels > 0 ? "block.beacon.deactivate" : "block.beacon.activate");
}

// Returns the levels of pyramid that an effect needs, which are too many if no beacon offers it.
static int levels_for(int effect) {
    switch (effect) {
    case SC_NO_BEACON_EFFECT: return 0;
    case SC_EFFECT_SPEED:
    case SC_EFFECT_HASTE: return 1;
    case SC_EFFECT_RESISTANCE:
    case SC_EFFECT_JUMP_BOOST: return 2;
    case SC_EFFECT_STRENGTH: return 3;
    case SC_EFFECT_REGENERATION: return MAX_LEVELS;
    default: return MAX_LEVELS + 1;
    }
}

// The second effect is regeneration, or the first once more.
bool sc_set_beacon_effects(sc_level *level, sc_block_entity *entity, int primary, int secondary) {
    beacon *self = beacon_of(entity);
    if (levels_for(primary) > MIN(self->levels, MAX_LEVELS - 1) ||
        (secondary != SC_NO_BEACON_EFFECT &&
         (self->levels < MAX_LEVELS ||
          (secondary != primary && levels_for(secondary) != MAX_LEVELS))))
        return false;
    if (self->has_beam)
        play(level, entity, "block.beacon.power_select");
    self->primary = primary;
    self->secondary = secondary;
    sc_mark_chunk_dirty(level, entity->live_chunk);
    return true;
}

static void field_effect(const sc_codec *codec, const char *name, int32_t *effect) {
    if (codec->is_reading) {
        int found = sc_effect_find(sc_nbt_text(codec->tag, name, ""));
        *effect = levels_for(found) <= MAX_LEVELS ? found : SC_NO_BEACON_EFFECT;
        sc_field_take(codec, name);
    } else if (*effect != SC_NO_BEACON_EFFECT) {
        sc_nbt_set(codec->tag, name, sc_nbt_new_id(codec->arena, sc_effect_types[*effect].name));
    }
}

// The game saves the levels, but counts them afresh after loading.
static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    beacon *self = beacon_of(entity);
    int32_t levels = self->levels;
    sc_field_int(codec, "Levels", SC_NBT_INT, &levels);
    field_effect(codec, "primary_effect", &self->primary);
    field_effect(codec, "secondary_effect", &self->secondary);
    if (!codec->is_snapshot)
        return;
    sc_field_int(codec, "simctl:checked", SC_NBT_INT, &self->checked);
    sc_field_flag(codec, "simctl:has_beam", &self->has_beam);
    self->levels = CLAMP(levels, 0, MAX_LEVELS);
    self->checked = MAX(self->checked, 0);
}

static void start(sc_block_entity *entity) {
    beacon_of(entity)->primary = beacon_of(entity)->secondary = SC_NO_BEACON_EFFECT;
}

static void go_out(sc_level *level, sc_block_entity *entity) {
    play(level, entity, "block.beacon.deactivate");
}

const sc_block_rules sc_beacon_rules = {.use = sc_open_screen,
                                        .block_entity_init = start,
                                        .block_entity_fields = fields,
                                        .block_entity_tick = block_entity_tick,
                                        .pre_remove_side_effects = go_out};
