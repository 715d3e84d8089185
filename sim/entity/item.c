// Loose items fall, float, slide, merge, and vanish after five minutes.
#include "sim/entity/kinds.h"
#include "sim/level/drops.h"

enum {
    LIFE_TICKS = 6000,
    AGELESS = -32768,
    NEVER_PICKED_UP = 32767,
    FULL_HEALTH = 5,
    LARGEST_MERGE = 64
};

static bool can_merge(const sc_entity *entity) {
    return entity->kind == SC_KIND_ITEM && !entity->is_removed &&
           sc_as_item(entity)->pickup_delay != NEVER_PICKED_UP &&
           sc_as_item(entity)->age != AGELESS && sc_as_item(entity)->age < LIFE_TICKS &&
           sc_as_item(entity)->stack.count < sc_stack_limit(sc_as_item(entity)->stack);
}

// The larger stack takes the smaller; of two alike, the one whose turn it is gives way.
static void merge(sc_level *level, sc_entity *entity) {
    SC_EACH_ENTITY (other, level, sc_box_grow(entity->box, 0.5, 0, 0.5)) {
        if (entity->is_removed || other == entity || !can_merge(other))
            continue;
        sc_stack own = sc_as_item(entity)->stack, theirs = sc_as_item(other)->stack;
        if (!sc_stacks_alike(own, theirs) || own.count + theirs.count > sc_stack_limit(theirs) ||
            !sc_nbt_equal(sc_nbt_child(entity->rest, "Owner"), sc_nbt_child(other->rest, "Owner")))
            continue;
        sc_entity *taker = theirs.count < own.count ? entity : other,
                  *giver = taker == entity ? other : entity;
        sc_as_item(taker)->stack.count +=
            sc_stack_split(&sc_as_item(giver)->stack,
                           MIN(sc_stack_limit(own), LARGEST_MERGE) - sc_as_item(taker)->stack.count)
                .count;
        sc_as_item(taker)->pickup_delay =
            MAX(sc_as_item(taker)->pickup_delay, sc_as_item(giver)->pickup_delay);
        sc_as_item(taker)->age = MIN(sc_as_item(taker)->age, sc_as_item(giver)->age);
        taker->is_random |= giver->is_random;
        if (other->home)
            sc_level_touch(level, other->home);
        if (!sc_as_item(giver)->stack.count)
            sc_entity_discard(level, giver);
    }
}

// One that is inside something heads for the nearest side that is open, or else up.
static void squeeze_out(sc_level *level, sc_entity *entity) {
    static const sc_direction sides[] = {SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST, SC_UP};
    sc_vec middle = sc_vec_of(entity->pos.x, (entity->box.min[SC_Y] + entity->box.max[SC_Y]) / 2,
                              entity->pos.z);
    sc_pos pos = sc_pos_at(middle);
    sc_direction way = SC_UP;
    double nearest = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        double within = sc_vec_subtract(middle, sc_corner_of(pos)).at[sc_axis_of(sides[i])],
               distance = sc_sign_of(sides[i]) > 0 ? 1 - within : within;
        if (distance < nearest &&
            !sc_state_has(sc_get_beside(level, pos, sides[i]), SC_IS_FULL_CUBE)) {
            nearest = distance;
            way = sides[i];
        }
    }
    sc_vec velocity = sc_vec_scale(entity->velocity, 0.75);
    velocity.at[sc_axis_of(way)] =
        (float)sc_sign_of(way) * (sc_random_float(&level->entity_random) * 0.2F + 0.1F);
    sc_set_velocity(entity, velocity);
    entity->is_random = true;
}

static void slide(sc_level *level, sc_entity *entity) {
    sc_move(level, entity, entity->velocity);
    sc_touch_blocks(level, entity);
    float drag = entity->is_on_ground ? sc_ground_friction(level, entity) * 0.98F : 0.98F;
    sc_scale_velocity(entity, drag, 0.98F, drag);
    if (entity->is_on_ground && entity->velocity.y < 0)
        sc_scale_velocity(entity, 1, -0.5, 1);
}

static void tick(sc_level *level, sc_entity *entity) {
    if (!sc_as_item(entity)->stack.count) {
        sc_entity_discard(level, entity);
        return;
    }
    sc_tick_body(level, entity);
    sc_as_item(entity)->pickup_delay -=
        sc_as_item(entity)->pickup_delay > 0 && sc_as_item(entity)->pickup_delay != NEVER_PICKED_UP;
    float drag = entity->fluid_depth[SC_WATER] > 0.1F  ? 0.99F
                 : entity->fluid_depth[SC_LAVA] > 0.1F ? 0.95F
                                                       : 0;
    if (drag > 0)
        sc_set_velocity(entity,
                        sc_vec_of(entity->velocity.x * drag,
                                  entity->velocity.y + (entity->velocity.y < 0.06F ? 5e-4F : 0),
                                  entity->velocity.z * drag));
    else
        sc_apply_gravity(entity);
    entity->passes_through_blocks =
        !sc_is_clear(level, entity, sc_box_inflate(entity->box, -SC_EPSILON));
    if (entity->passes_through_blocks)
        squeeze_out(level, entity);
    // One that is at rest moves only every fourth tick.
    if (!entity->is_on_ground || sc_vec_level_square(entity->velocity) > 1e-5F ||
        sc_wrap_add32(entity->ticks, entity->id) % 4 == 0)
        slide(level, entity);
    else
        sc_touch_blocks(level, entity);
    if (entity->ticks %
                (sc_pos_equal(sc_pos_at(entity->old_pos), sc_pos_at(entity->pos)) ? 40 : 2) ==
            0 &&
        can_merge(entity))
        merge(level, entity);
    sc_as_item(entity)->age += sc_as_item(entity)->age != AGELESS;
    sc_feel_fluids(level, entity);
    if (sc_as_item(entity)->age >= LIFE_TICKS)
        sc_entity_discard(level, entity);
}

static void hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    sc_stack stack = sc_as_item(entity)->stack;
    if (source == SC_DAMAGE_FIRE && (stack.item == SC_ITEM_ANCIENT_DEBRIS ||
                                     g_str_has_prefix(sc_items[stack.item].name, "netherite_")))
        return;
    if (source == SC_DAMAGE_EXPLOSION && stack.item == SC_ITEM_NETHER_STAR)
        return;
    sc_as_item(entity)->health -= (int32_t)damage;
    if (sc_as_item(entity)->health > 0)
        return;
    sc_entity_discard(level, entity);
    sc_stack contents[SC_MAX_SLOTS] = {0};
    sc_contents_from_nbt(&level->server->components,
                         sc_stack_component(&level->server->components, stack, "container"),
                         contents, &level->error);
    for (int slot = 0; slot < SC_MAX_SLOTS; slot++)
        if (contents[slot].count)
            sc_spawn_item(level, entity->pos, contents[slot]);
}

static void start(sc_entity *entity) {
    sc_as_item(entity)->health = FULL_HEALTH;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_field_int(codec, "Age", SC_NBT_SHORT, &sc_as_item(entity)->age);
    sc_field_int(codec, "PickupDelay", SC_NBT_SHORT, &sc_as_item(entity)->pickup_delay);
    sc_field_int(codec, "Health", SC_NBT_SHORT, &sc_as_item(entity)->health);
    sc_field_stack(codec, "Item", &sc_as_item(entity)->stack);
}

const sc_entity_rules sc_item_entity_rules = {.state_bytes = sizeof(sc_item_state),
                                              .start = start,
                                              .fields = fields,
                                              .tick = tick,
                                              .hurt = hurt};
