// A bell hangs from a floor, a ceiling, or one or two walls. It rings when it is powered or struck.
// If a raider is near, it then resonates, and makes the raiders around it glow.
//
// Unverified: a recording checks only which clicks ring it, and its sound and block event.
#include "sim/blocks/families.h"
#include "sim/level/living/effects.h"
#include "sim/level/projectiles.h"

// The values of `attachment`.
enum { FLOOR, CEILING, ONE_WALL, TWO_WALLS };

// The action of the block event.
enum { RING = 1 };

// It starts to resonate once it has swung for RESONANCE_DELAY_TICKS. It looks for raiders when it
// rings, unless it did so within SEARCH_TICKS.
enum {
    SWING_TICKS = 50,
    RESONANCE_DELAY_TICKS = 5,
    RESONANCE_TICKS = 40,
    SEARCH_TICKS = 60,
    GLOW_TICKS = 60
};

// How near, in blocks, a raider must be to make it resonate, and to be found and made to glow.
enum { HEARING_RANGE = 32, SEARCH_RANGE = 48 };

// The game's BellBlockEntity. It saves none of this.
typedef struct {
    SC_LIST(sc_entity_ref) raiders; // those that the last search found
    int64_t searched_at;
    int32_t swing_ticks, resonance_ticks;
    bool has_searched, is_swinging, is_resonating;
} bell_state;

SC_OWN_STATE(bell_state, bell_of)

static sc_direction support_side(sc_state state) {
    int attachment = sc_state_get(state, SC_PROPERTY_ATTACHMENT);
    if (attachment == FLOOR)
        return SC_DOWN;
    return attachment == CEILING ? SC_UP : sc_facing(state);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    return support_side(state) == SC_UP ? sc_has_center_support(view, pos, SC_UP)
                                        : sc_has_sturdy_support(view, pos, support_side(state));
}

// A bell between two walls that loses one hangs from the other, and one that gains a second wall
// hangs from both.
static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_state state = change.state;
    int attachment = sc_state_get(state, SC_PROPERTY_ATTACHMENT);
    if (attachment != TWO_WALLS && change.toward == support_side(state) &&
        !can_survive(view, change.pos, state))
        return SC_AIR;
    if (attachment == TWO_WALLS && sc_same_axis(change.toward, sc_facing(state)) &&
        !sc_face_sturdy(change.neighbour, change.toward))
        return sc_state_facing(sc_state_with(state, SC_PROPERTY_ATTACHMENT, ONE_WALL),
                               sc_opposite(change.toward));
    if (attachment == ONE_WALL && sc_opposite(change.toward) == sc_facing(state) &&
        sc_face_sturdy(change.neighbour, sc_facing(state)))
        return sc_state_with(state, SC_PROPERTY_ATTACHMENT, TWO_WALLS);
    return state;
}

static void ring(sc_level *level, sc_pos pos, sc_direction side, const sc_entity *player) {
    sc_block_entity *entity = sc_block_entity_at(level, pos);
    if (!entity || sc_family_of(entity->state) != SC_FAMILY_BELL)
        return;
    bell_of(entity)->is_swinging = true;
    bell_of(entity)->swing_ticks = 0;
    sc_queue_block_event(level, (sc_block_event){pos, SC_BLOCK_BELL, RING, (uint8_t)side});
    sc_block_sound(level, pos, NULL, "block.bell.use", 2, 1);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, pos, player, SC_AIR);
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    bool is_powered = sc_is_powered(level, pos);
    if (is_powered && !sc_state_is_powered(state))
        ring(level, pos, sc_facing(state), NULL);
    sc_set_block(level, pos, sc_state_with_powered(state, is_powered), SC_UPDATE_NEIGHBOURS);
}

// Only a hit on a side toward which the bell can swing rings it, and only below the bar, which
// starts 13 sixteenths up.
static bool strike(sc_level *level, sc_pos pos, sc_state state, sc_direction face, double height,
                   const sc_entity *player) {
    int attachment = sc_state_get(state, SC_PROPERTY_ATTACHMENT);
    bool swings =
        sc_is_horizontal(face) && height <= 0.8124F &&
        (attachment == CEILING || (attachment == FLOOR) == sc_same_axis(face, sc_facing(state)));
    if (swings)
        ring(level, pos, face, player);
    return swings;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    return strike(level, click->pos, state, click->face, click->cursor.y, click->player);
}

static void on_projectile_hit(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                              const sc_entity *projectile) {
    const sc_entity *owner = sc_projectile_owner(projectile);
    strike(level, pos, state, face, sc_as_projectile(projectile)->hit.point.y - pos.y,
           owner && owner->player ? owner : NULL);
}

static void on_explosion_hit(sc_level *level, sc_pos pos, sc_state state,
                             const sc_explosion *explosion, bool triggers) {
    if (triggers)
        ring(level, pos, sc_facing(state), NULL);
}

static void search_for_raiders(sc_level *level, sc_block_entity *entity) {
    bell_state *bell = bell_of(entity);
    bell->has_searched = true;
    bell->searched_at = level->game_time;
    bell->raiders.count = 0;
    SC_EACH_ENTITY (other, level, sc_box_inflate(sc_box_of_block(entity->pos), SEARCH_RANGE)) {
        if (other->living && sc_entity_type_is_in(other, "raiders"))
            SC_PUSH_IN(&entity->arena, bell->raiders, sc_ref_to(other));
    }
}

static void trigger_event(sc_level *level, sc_block_event event, sc_state state) {
    sc_block_entity *entity = sc_block_entity_at(level, event.pos);
    bell_state *bell = bell_of(entity);
    if (!bell->has_searched || level->game_time - SEARCH_TICKS > bell->searched_at)
        search_for_raiders(level, entity);
    bell->swing_ticks = bell->resonance_ticks = 0;
    bell->is_swinging = true;
    sc_broadcast_block_event(level, event);
}

// Returns one of the raiders that it found, or NULL if that is no longer alive and within range.
static sc_entity *raider_within(sc_level *level, sc_block_entity *entity, size_t index,
                                double range) {
    sc_entity *raider = sc_entity_of_ref(level->server, &bell_of(entity)->raiders.items[index]);
    if (!raider || raider->level != level || !sc_is_alive(raider))
        return NULL;
    sc_vec apart = sc_vec_subtract(sc_centre_of(entity->pos), raider->pos);
    return sc_vec_length_squared(apart) < range * range ? raider : NULL;
}

static bool hears_a_raider(sc_level *level, sc_block_entity *entity) {
    for (size_t i = 0; i < bell_of(entity)->raiders.count; i++)
        if (raider_within(level, entity, i, HEARING_RANGE))
            return true;
    return false;
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    bell_state *bell = bell_of(entity);
    if (bell->is_swinging && ++bell->swing_ticks >= SWING_TICKS) {
        bell->is_swinging = false;
        bell->swing_ticks = 0;
    }
    if (bell->swing_ticks >= RESONANCE_DELAY_TICKS && bell->resonance_ticks == 0 &&
        hears_a_raider(level, entity)) {
        bell->is_resonating = true;
        sc_block_sound(level, entity->pos, NULL, "block.bell.resonate", 1, 1);
    }
    if (!bell->is_resonating || bell->resonance_ticks++ < RESONANCE_TICKS)
        return;
    bell->is_resonating = false;
    for (size_t i = 0; i < bell->raiders.count; i++) {
        sc_entity *raider = raider_within(level, entity, i, SEARCH_RANGE);
        if (raider)
            sc_add_effect(raider, (sc_effect){.type = SC_EFFECT_GLOWING, .ticks = GLOW_TICKS});
    }
}

static void raiders_field(const sc_codec *codec, bell_state *bell) {
    sc_codec each = *codec;
    if (codec->is_reading) {
        SC_NBT_EACH (tag, sc_field_take(codec, "simctl:raiders")) {
            sc_entity_ref raider;
            each.tag = sc_nbt_copy(codec->arena, tag);
            sc_field_entity_ref(&each, "UUID", &raider);
            SC_PUSH_IN(codec->arena, bell->raiders, raider);
        }
        return;
    }
    sc_nbt *tags = sc_nbt_set(codec->tag, "simctl:raiders", sc_nbt_new(codec->arena, SC_NBT_LIST));
    for (size_t i = bell->raiders.count; i-- > 0;) {
        each.tag = sc_nbt_prepend(tags, sc_nbt_new(codec->arena, SC_NBT_COMPOUND));
        sc_field_entity_ref(&each, "UUID", &bell->raiders.items[i]);
    }
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    bell_state *bell = bell_of(entity);
    // The list of raiders goes with the old arena.
    if (codec->is_reading)
        *bell = (bell_state){0};
    if (!codec->is_snapshot)
        return;
    raiders_field(codec, bell);
    sc_field_long(codec, "simctl:searched_at", &bell->searched_at);
    sc_field_int(codec, "simctl:swing_ticks", SC_NBT_INT, &bell->swing_ticks);
    sc_field_int(codec, "simctl:resonance_ticks", SC_NBT_INT, &bell->resonance_ticks);
    sc_field_flag(codec, "simctl:searched", &bell->has_searched);
    sc_field_flag(codec, "simctl:swinging", &bell->is_swinging);
    sc_field_flag(codec, "simctl:resonating", &bell->is_resonating);
}

const sc_block_rules sc_bell_rules = {
    .neighbour_changed = neighbour_changed,
    .update_shape = update_shape,
    .can_survive = can_survive,
    .trigger_event = trigger_event,
    .use = use,
    .on_projectile_hit = on_projectile_hit,
    .on_explosion_hit = on_explosion_hit,
    .block_entity_fields = fields,
    .block_entity_tick = block_entity_tick,
};
