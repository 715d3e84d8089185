// Item entities fall, float, slide, merge, and despawn after five minutes.
#include "sim/data/item_classes.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/move.h"
#include "sim/item/components.h"
#include "sim/level/damage.h"
#include "sim/level/drops.h"
#include "sim/level/entities.h"
#include "sim/level/entity_states.h"
#include "sim/level/game_events.h"
#include "sim/level/living/living.h"
#include "sim/level/player_state.h"
#include "sim/level/reads.h"

enum {
    LIFE_TICKS = 6000,
    AGELESS = -32768,        // an age that never goes up
    NEVER_PICKED_UP = 32767, // a pickup delay that never goes down
    FULL_HEALTH = 5,
    LARGEST_MERGE = 64
};

// How many ticks lie between its searches for items to merge with.
enum { MERGE_TICKS_MOVING = 2, MERGE_TICKS_RESTING = 40 };

static bool can_merge(const sc_entity *entity) {
    if (entity->kind != SC_KIND_ITEM || entity->is_removed)
        return false;
    const sc_item_state *item = sc_as_item(entity);
    return item->pickup_delay != NEVER_PICKED_UP && item->age != AGELESS &&
           item->age < LIFE_TICKS && item->stack.count < sc_max_stack_size(item->stack);
}

// Merges it with the items beside it. The larger stack takes the smaller. If they are of one size,
// the other entity takes this one.
static void merge(sc_level *level, sc_entity *entity) {
    SC_EACH_ENTITY (other, level, sc_box_grow(entity->box, 0.5, 0, 0.5)) {
        if (entity->is_removed || other == entity || !can_merge(other))
            continue;
        sc_stack own = sc_as_item(entity)->stack, theirs = sc_as_item(other)->stack;
        if (!sc_same_item_and_components(own, theirs) ||
            own.count + theirs.count > sc_max_stack_size(theirs) ||
            !sc_nbt_equal(sc_nbt_child(entity->rest, "Owner"), sc_nbt_child(other->rest, "Owner")))
            continue;
        sc_entity *taker = theirs.count < own.count ? entity : other,
                  *giver = taker == entity ? other : entity;
        sc_item_state *to = sc_as_item(taker), *from = sc_as_item(giver);
        int32_t room = MIN(sc_max_stack_size(own), LARGEST_MERGE) - to->stack.count;
        to->stack.count += sc_stack_split(&from->stack, room).count;
        to->pickup_delay = MAX(to->pickup_delay, from->pickup_delay);
        to->age = MIN(to->age, from->age);
        taker->is_random |= giver->is_random;
        if (other->live_chunk)
            sc_mark_chunk_dirty(level, other->live_chunk);
        if (!from->stack.count)
            sc_entity_discard(level, giver);
    }
}

// An item that is inside something heads for the nearest open side, but never down, and up if none
// is open (the game's moveTowardsClosestSpace).
void sc_squeeze_out(sc_level *level, sc_entity *entity) {
    static const sc_direction sides[] = {SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST, SC_UP};
    sc_vec centre = sc_vec_of(entity->pos.x, (entity->box.min[SC_Y] + entity->box.max[SC_Y]) / 2,
                              entity->pos.z);
    sc_pos pos = sc_pos_at(centre);
    sc_direction way = SC_UP;
    double nearest = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        double within = sc_vec_subtract(centre, sc_corner_of(pos)).at[sc_axis_of(sides[i])],
               distance = sc_sign_of(sides[i]) > 0 ? 1 - within : within;
        if (distance < nearest &&
            !sc_state_has(sc_get_beside(level, pos, sides[i]), SC_IS_FULL_CUBE)) {
            nearest = distance;
            way = sides[i];
        }
    }
    sc_vec velocity = sc_vec_scale(entity->velocity, 0.75);
    velocity.at[sc_axis_of(way)] =
        (float)sc_sign_of(way) * (sc_random_float(&entity->random) * 0.2F + 0.1F);
    sc_set_velocity(entity, velocity);
    entity->is_random = true;
}

static void slide(sc_level *level, sc_entity *entity) {
    sc_move(level, entity, entity->velocity);
    sc_apply_block_effects(level, entity);
    float drag = entity->is_on_ground ? sc_ground_friction(level, entity) * 0.98F : 0.98F;
    sc_scale_velocity(entity, drag, 0.98F, drag);
    if (entity->is_on_ground && entity->velocity.y < 0)
        sc_scale_velocity(entity, 1, -0.5, 1);
}

// A fluid slows it, and lifts it gently in place of gravity.
static void float_in_fluid(sc_entity *entity, float drag) {
    sc_vec velocity = entity->velocity;
    float lift = velocity.y < 0.06F ? 5e-4F : 0;
    sc_set_velocity(entity, sc_vec_of(velocity.x * drag, velocity.y + lift, velocity.z * drag));
}

static void tick(sc_level *level, sc_entity *entity) {
    sc_item_state *item = sc_as_item(entity);
    if (!item->stack.count) {
        sc_entity_discard(level, entity);
        return;
    }
    sc_base_tick(level, entity);
    if (item->pickup_delay > 0 && item->pickup_delay != NEVER_PICKED_UP)
        item->pickup_delay--;
    if (entity->fluid_depth[SC_WATER] > 0.1F)
        float_in_fluid(entity, 0.99F);
    else if (entity->fluid_depth[SC_LAVA] > 0.1F)
        float_in_fluid(entity, 0.95F);
    else
        sc_apply_gravity(entity);
    entity->passes_through_blocks =
        !sc_is_clear(level, entity, sc_box_inflate(entity->box, -SC_EPSILON));
    if (entity->passes_through_blocks)
        sc_squeeze_out(level, entity);
    // An item at rest moves only in every fourth tick, and its id says which.
    if (!entity->is_on_ground || sc_vec_horizontal_squared(entity->velocity) > 1e-5F ||
        sc_wrap_add32(entity->ticks, entity->id) % 4 == 0)
        slide(level, entity);
    else
        sc_apply_block_effects(level, entity);
    bool is_in_same_block = sc_pos_equal(sc_pos_at(entity->old_pos), sc_pos_at(entity->pos));
    int32_t merge_ticks = is_in_same_block ? MERGE_TICKS_RESTING : MERGE_TICKS_MOVING;
    if (entity->ticks % merge_ticks == 0 && can_merge(entity))
        merge(level, entity);
    if (item->age != AGELESS)
        item->age++;
    sc_update_fluid_contact(level, entity);
    if (item->age >= LIFE_TICKS)
        sc_entity_discard(level, entity);
}

// A shulker box or a bundle that is destroyed drops what it holds.
static void spill(sc_level *level, const sc_entity *entity, sc_stack stack) {
    sc_component_pool *pool = &level->server->components;
    sc_stack contents[SC_MAX_SLOTS] = {0};
    if (sc_items[stack.item].block)
        sc_contents_from_nbt(pool, sc_component(pool, stack, "container"), contents, &level->error);
    for (int slot = 0; slot < SC_MAX_SLOTS; slot++)
        if (contents[slot].count)
            sc_spawn_item(level, entity->pos, contents[slot]);
    if (sc_item_classes[stack.item] != SC_CLASS_BUNDLE)
        return;
    SC_NBT_EACH (each, sc_component(pool, stack, "bundle_contents")) {
        sc_stack held = sc_stack_from_nbt(pool, each, &level->error);
        if (held.count)
            sc_spawn_item(level, entity->pos, held);
    }
}

// Its health is whole, and what is left is rounded toward zero. So any damage takes a point.
static bool hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    sc_item_state *item = sc_as_item(entity);
    bool is_spared = source.attacker && sc_is_mob(source.attacker) &&
                     !level->server->game_rules[SC_RULE_MOB_GRIEFING];
    if (is_spared || sc_stack_resists(level, item->stack, source))
        return false;
    item->health = sc_to_int((float)item->health - damage);
    sc_entity_game_event(entity, SC_GAME_EVENT_ENTITY_DAMAGE, source.attacker);
    if (item->health <= 0) {
        spill(level, entity, item->stack);
        sc_entity_discard(level, entity);
    }
    return true;
}

static void start(sc_entity *entity) {
    sc_as_item(entity)->health = FULL_HEALTH;
    // The first draw sets how it bobs, which only a client shows.
    sc_random_float(&entity->random);
    entity->yaw = sc_random_float(&entity->random) * 360;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_item_state *item = sc_as_item(entity);
    sc_field_int(codec, "Age", SC_NBT_SHORT, &item->age);
    sc_field_int(codec, "PickupDelay", SC_NBT_SHORT, &item->pickup_delay);
    sc_field_int(codec, "Health", SC_NBT_SHORT, &item->health);
    sc_field_stack(codec, "Item", &item->stack);
}

static void player_touch(sc_level *level, sc_entity *entity, sc_entity *player) {
    sc_item_state *item = sc_as_item(entity);
    int32_t owner[SC_UUID_PARTS];
    if (item->pickup_delay != 0 || (sc_read_uuid(sc_nbt_child(entity->rest, "Owner"), owner) &&
                                    memcmp(owner, player->uuid, sizeof owner) != 0))
        return;
    if (sc_inventory_add(&player->player->inventory, &item->stack))
        sc_entity_discard(level, entity);
}

const sc_entity_rules sc_item_entity_rules = {.player_touch = player_touch,
                                              .state_bytes = sizeof(sc_item_state),
                                              .start = start,
                                              .fields = fields,
                                              .tick = tick,
                                              .hurt = hurt};
