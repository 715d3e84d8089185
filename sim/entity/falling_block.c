// A falling block lands as a block where it can, and as an item where it cannot. An anvil or a
// stalactite hurts what it lands on.
#include "sim/blocks/terrain/falling.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/living/living.h"
#include "sim/entity/move.h"
#include "sim/level/block_entities.h"
#include "sim/level/broadcasts.h"
#include "sim/level/clip.h"
#include "sim/level/damage.h"
#include "sim/level/game_events.h"

// How long it may fall, outside the world's height and inside it, before it becomes an item.
enum { TICKS_OUTSIDE_THE_WORLD = 100, LIFE_TICKS = 600 };

// The level events of its landing.
enum { ANVIL_BROKE = 1029, ANVIL_LANDED = 1031, DRIPSTONE_LANDED = 1045, SULFUR_LANDED = 1052 };

static bool is_anvil(sc_level *level, sc_state state) {
    return sc_tagged(&level->view, SC_TAG_ANVIL, state);
}

// The further an anvil fell, the likelier it is to be damaged by one stage.
static void wear_anvil(sc_entity *entity, int32_t blocks) {
    sc_falling_block_state *falling = sc_as_falling_block(entity);
    if (sc_random_float(&entity->random) >= 0.05F + (float)blocks * 0.05F)
        return;
    sc_state worn = sc_worn_anvil(falling->block);
    if (sc_state_has(worn, SC_IS_AIR))
        falling->cancels_drop = true;
    else
        falling->block = worn;
}

static const char *damage_type_of(sc_level *level, sc_state state) {
    if (is_anvil(level, state))
        return "falling_anvil";
    return sc_family_of(state) == SC_FAMILY_SPELEOTHEM ? "falling_stalactite" : "falling_block";
}

static bool cause_fall_damage(sc_level *level, sc_entity *entity, double distance, float multiplier,
                              sc_damage_source fall) {
    const sc_falling_block_state *falling = sc_as_falling_block(entity);
    int32_t blocks = sc_to_int(ceil(distance - 1));
    if (!falling->hurts || blocks < 0)
        return false;
    int32_t uncapped = sc_floor((float)blocks * falling->damage_per_block);
    float damage = (float)MIN(uncapped, falling->max_damage);
    sc_damage_source source = sc_damage_by(damage_type_of(level, falling->block), entity);
    SC_EACH_ENTITY (other, level, entity->box) {
        bool is_spared =
            sc_is_player_in(other, SC_CREATIVE) || sc_is_player_in(other, SC_SPECTATOR);
        if (other->living && sc_is_alive(other) && !is_spared)
            sc_entity_hurt(level, other, damage, source);
    }
    if (damage > 0 && is_anvil(level, falling->block))
        wear_anvil(entity, blocks);
    return false;
}

static void make_noise(sc_level *level, const sc_entity *entity, sc_pos pos, int32_t event) {
    if (!entity->is_silent)
        sc_level_event(level, pos, NULL, event, 0);
}

// Shows that it broke, and did not become a block (the game's onBrokenAfterFall).
static void show_breaking(sc_level *level, const sc_entity *entity, sc_pos pos) {
    sc_state state = sc_as_falling_block(entity)->block;
    if (is_anvil(level, state)) {
        make_noise(level, entity, pos, ANVIL_BROKE);
    } else if (sc_family_of(state) == SC_FAMILY_SPELEOTHEM) {
        make_noise(level, entity, pos,
                   sc_state_is(state, SC_BLOCK_SULFUR_SPIKE) ? SULFUR_LANDED : DRIPSTONE_LANDED);
    } else if (sc_has_property(state, SC_PROPERTY_DUSTED)) {
        sc_vec centre = sc_vec_add(entity->pos, sc_vec_of(0, entity->height / 2, 0));
        sc_block_broken_event(level, sc_pos_at(centre), NULL, state);
        sc_post_game_event(
            level, (sc_game_event){SC_GAME_EVENT_BLOCK_DESTROY, centre, entity, SC_AIR, NULL});
    }
}

static bool may_drop(const sc_level *level, const sc_entity *entity) {
    return sc_as_falling_block(entity)->drops && level->server->game_rules[SC_RULE_ENTITY_DROPS];
}

static void drop_item(sc_entity *entity, sc_state state) {
    sc_drop_from(entity, sc_stack_of(sc_state_info(state)->item, 1), 0);
}

// Each field of its TileEntityData replaces that of the new block entity.
static void restore_block_entity(sc_level *level, const sc_entity *entity, sc_pos pos) {
    const sc_nbt *given = sc_nbt_get(entity->rest, "TileEntityData", SC_NBT_COMPOUND);
    sc_block_entity *placed = given ? sc_block_entity_at(level, pos) : NULL;
    if (!placed)
        return;
    sc_arena arena = {0};
    sc_nbt *data = sc_block_entity_save(level, placed, &arena, false);
    SC_NBT_EACH (field, given) {
        sc_nbt_set(data, field->name, sc_nbt_copy(&arena, field));
    }
    sc_block_entity_load(level, placed, data, false);
    sc_block_entity_changed(level, placed);
    sc_arena_free(&arena);
}

// Returns whether it became a block.
static bool place(sc_level *level, sc_entity *entity, sc_pos pos, sc_state there) {
    sc_falling_block_state *falling = sc_as_falling_block(entity);
    sc_fluid fluid = sc_state_fluid[there];
    if (fluid.kind == SC_WATER && fluid.source)
        falling->block = sc_state_with_flag(falling->block, SC_PROPERTY_WATERLOGGED, true);
    sc_state state = falling->block;
    if (!sc_set_block(level, pos, state, SC_UPDATE_NEIGHBOURS))
        return false;
    sc_entity_discard(level, entity);
    if (is_anvil(level, state))
        make_noise(level, entity, pos, ANVIL_LANDED);
    if (sc_family_of(state) == SC_FAMILY_CONCRETE_POWDER &&
        (fluid.kind == SC_WATER || sc_touches_water(&level->view, pos)))
        sc_set_block(level, pos, sc_hardened_concrete(state), SC_UPDATE_NEIGHBOURS);
    restore_block_entity(level, entity, pos);
    return true;
}

// `is_soaked` says that it is concrete powder in water, which hardens there with no support.
// `first` is the block that it was before this tick's fall could damage it, which is what it drops.
static void land(sc_level *level, sc_entity *entity, sc_pos pos, bool is_soaked, sc_state first) {
    const sc_falling_block_state *falling = sc_as_falling_block(entity);
    sc_state there = sc_get_block(level, pos);
    sc_scale_velocity(entity, 0.7, -0.5, 0.7);
    // It stays an entity until a moving block has come to rest.
    if (sc_family_of(there) == SC_FAMILY_MOVING_PISTON)
        return;
    if (falling->cancels_drop) {
        sc_entity_discard(level, entity);
        show_breaking(level, entity, pos);
        return;
    }
    bool is_held = is_soaked || !sc_can_fall_into(&level->view, sc_get_beside(level, pos, SC_DOWN));
    // Snow can be replaced only while it has one layer.
    bool has_room =
        sc_state_has(there, SC_IS_REPLACEABLE) && sc_state_get(there, SC_PROPERTY_LAYERS) == 0;
    bool fits = has_room && is_held && sc_can_survive(level, pos, falling->block);
    // One that fits but cannot be set, as above the world, tries again unless it may drop.
    if (fits && (place(level, entity, pos, there) || !may_drop(level, entity)))
        return;
    sc_entity_discard(level, entity);
    if (may_drop(level, entity)) {
        show_breaking(level, entity, pos);
        drop_item(entity, first);
    }
}

// Returns where concrete powder counts as being. If it falls more than a block in a tick, that is
// the first water source that it passed, so that it cannot skip one.
static sc_pos powder_pos(sc_level *level, const sc_entity *entity) {
    if (sc_vec_length_squared(entity->velocity) > 1) {
        sc_block_hit hit = sc_clip(level, (sc_ray){.from = entity->old_pos,
                                                   .to = entity->pos,
                                                   .fluids = SC_CLIP_SOURCES,
                                                   .entity = entity});
        if (hit.is_hit && sc_state_fluid[sc_get_block(level, hit.pos)].kind == SC_WATER)
            return hit.pos;
    }
    return sc_pos_at(entity->pos);
}

static void land_or_expire(sc_level *level, sc_entity *entity, sc_state first) {
    bool is_powder = sc_family_of(first) == SC_FAMILY_CONCRETE_POWDER;
    sc_pos pos = is_powder ? powder_pos(level, entity) : sc_pos_at(entity->pos);
    bool is_soaked = is_powder && sc_state_fluid[sc_get_block(level, pos)].kind == SC_WATER;
    bool is_outside = pos.y == level->view.dimension.min_y || !sc_level_contains_y(level, pos.y);
    if (entity->is_on_ground || is_soaked) {
        land(level, entity, pos, is_soaked, first);
    } else if (sc_as_falling_block(entity)->time >
               (is_outside ? TICKS_OUTSIDE_THE_WORLD : LIFE_TICKS)) {
        if (may_drop(level, entity))
            drop_item(entity, first);
        sc_entity_discard(level, entity);
    }
}

// It goes through a portal in the tick in which it enters. If that leads to or from the End, what
// is left behind still lands: this is the duplication of sand, which the game keeps on purpose.
static void tick(sc_level *level, sc_entity *entity) {
    sc_falling_block_state *falling = sc_as_falling_block(entity);
    sc_state first = falling->block;
    if (sc_state_has(first, SC_IS_AIR)) {
        sc_entity_discard(level, entity);
        return;
    }
    falling->time++;
    sc_apply_gravity(entity);
    sc_move(level, entity, entity->velocity);
    sc_apply_block_effects(level, entity);
    bool is_duplicated =
        level->rules.use_portal(entity) && entity->portal.kind == SC_BLOCK_END_PORTAL;
    if (!entity->is_removed || is_duplicated)
        land_or_expire(level, entity, first);
    sc_scale_velocity(entity, 0.98F, 0.98F, 0.98F);
}

static void start(sc_entity *entity) {
    sc_falling_block_state *falling = sc_as_falling_block(entity);
    falling->block = sc_default_state(SC_BLOCK_SAND);
    falling->drops = true;
    falling->max_damage = SC_MAX_FALLING_DAMAGE;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_falling_block_state *falling = sc_as_falling_block(entity);
    sc_field_state(codec, "BlockState", &falling->block);
    if (codec->is_reading)
        falling->hurts = is_anvil(level, falling->block);
    sc_field_int(codec, "Time", SC_NBT_INT, &falling->time);
    sc_field_flag(codec, "DropItem", &falling->drops);
    sc_field_flag(codec, "CancelDrop", &falling->cancels_drop);
    sc_field_flag(codec, "HurtEntities", &falling->hurts);
    sc_field_float(codec, "FallHurtAmount", &falling->damage_per_block);
    sc_field_int(codec, "FallHurtMax", SC_NBT_INT, &falling->max_damage);
}

const sc_entity_rules sc_falling_block_entity_rules = {.state_bytes =
                                                           sizeof(sc_falling_block_state),
                                                       .start = start,
                                                       .fields = fields,
                                                       .tick = tick,
                                                       .cause_fall_damage = cause_fall_damage};
