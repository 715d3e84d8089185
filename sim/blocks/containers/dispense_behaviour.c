// Each dispense behaviour is a function that returns what is left in the slot. An item with no
// behaviour of its own is thrown out, and so is a bucket, a boat or a minecart that cannot be used
// there.
//
// Unverified: captures of the game check only items that are thrown out, buckets and shulker boxes.
// The other behaviours are checked at most by tests that this project or others wrote.
#include "sim/blocks/containers/dispense_behaviour.h"

#include "sim/blocks/fire/fire.h"
#include "sim/blocks/fluids/buckets.h"
#include "sim/blocks/growth/growth.h"
#include "sim/blocks/interaction/placement.h"
#include "sim/blocks/rails/rail_shape.h"

// The game's spread of a velocity, in blocks per tick, for each unit of inaccuracy.
#define SPREAD_PER_INACCURACY 0.0172275
#define ITEM_SPREAD (SPREAD_PER_INACCURACY * 6)

void sc_eject_item(sc_level *level, sc_pos pos, sc_direction facing, sc_stack stack) {
    // The item starts 0.7 blocks from the centre, and a little low, since its position is its
    // bottom.
    sc_vec at = sc_vec_add(sc_centre_of(pos), sc_vec_toward(facing, 0.7));
    at.y -= sc_is_horizontal(facing) ? 0.15625 : 0.125;
    sc_entity *item = sc_spawn_item(level, at, stack);
    sc_vec aim = sc_vec_toward(facing, sc_random_double(&level->random) * 0.1 + 0.2);
    aim.y = 0.2;
    for (int axis = 0; axis < 3; axis++)
        item->velocity.at[axis] = sc_random_triangle(&level->random, aim.at[axis], ITEM_SPREAD);
}

// One use of a dispenser.
typedef struct {
    sc_container *dispenser;
    sc_level *level;
    sc_direction facing;
    sc_pos front;
    sc_stack *stack; // the stack in the chosen slot
} dispense_context;

static sc_stack less_one(const dispense_context *self) {
    return sc_stack_with_count(*self->stack, self->stack->count - 1);
}

static sc_stack throw_one(const dispense_context *self) {
    sc_eject_item(self->level, self->dispenser->pos, self->facing,
                  sc_stack_with_count(*self->stack, 1));
    return less_one(self);
}

// Uses up one item and gains another, as when a bucket is filled. The new item takes the slot if
// that has become empty, or else any other slot, or else is thrown out.
static sc_stack replace_one_with(const dispense_context *self, sc_item item) {
    sc_stack made = sc_stack_of(item, 1);
    *self->stack = less_one(self);
    if (!self->stack->count)
        return made;
    if (sc_insert_stack(NULL, self->dispenser, made, SC_FROM_WITHIN).count)
        sc_eject_item(self->level, self->dispenser->pos, self->facing, made);
    return *self->stack;
}

// A minecart needs a rail in front, or one under the air in front. It is placed half a block higher
// on a slope.
static sc_stack place_minecart(const dispense_context *self, sc_entity_type type) {
    sc_state front = sc_get_block(self->level, self->front),
             under = sc_get_beside(self->level, self->front, SC_DOWN);
    sc_vec at = sc_vec_add(sc_centre_of(self->dispenser->pos), sc_vec_toward(self->facing, 1.125));
    if (sc_is_rail(front))
        at.y = self->front.y + (sc_rail_slopes(sc_rail_shape(front)) ? 0.6 : 0.1);
    else if (sc_state_has(front, SC_IS_AIR) && sc_is_rail(under))
        at.y = self->front.y +
               (self->facing != SC_DOWN && sc_rail_slopes(sc_rail_shape(under)) ? -0.4 : -0.9);
    else
        return throw_one(self);
    sc_entity_spawn(self->level, type, at);
    return less_one(self);
}

static float yaw_of(sc_direction facing) {
    static const float yaws[] = {270, 270, 180, 0, 90, 270};
    return yaws[facing];
}

// A boat needs water in front, or water under the air in front.
static sc_stack place_boat(const dispense_context *self, sc_entity_type type) {
    sc_state front = sc_get_block(self->level, self->front);
    bool is_afloat = sc_state_fluid[front].kind == SC_WATER;
    if (!is_afloat &&
        !(sc_state_has(front, SC_IS_AIR) &&
          sc_state_fluid[sc_get_beside(self->level, self->front, SC_DOWN)].kind == SC_WATER))
        return throw_one(self);
    double reach =
        sc_is_horizontal(self->facing) ? 0.5625 + sc_entity_types[type].width / 2.0 : 1.125;
    sc_vec at = sc_vec_add(sc_centre_of(self->dispenser->pos), sc_vec_toward(self->facing, reach));
    at.y += is_afloat ? 1 : 0;
    sc_entity_spawn(self->level, type, at)->yaw = yaw_of(self->facing);
    return less_one(self);
}

// Places an armour stand, or the mob of a spawn egg. A mob stands on top of whatever is in the
// block, unless the dispenser faces up. The random yaw is drawn for an armour stand too.
static sc_stack spawn_entity(const dispense_context *self, sc_entity_type type) {
    sc_vec at = sc_bottom_centre_of(self->front);
    sc_shape shape = sc_shapes[sc_state_collision[sc_get_block(self->level, self->front)]];
    bool stands_on_block = type != SC_ENTITY_ARMOR_STAND && self->facing != SC_UP;
    for (int i = 0; i < shape.box_count && stands_on_block; i++)
        at.y = fmax(at.y, self->front.y + fmin(sc_boxes[shape.first_box + i].max[SC_Y], 1));
    float yaw = (float)sc_wrap_degrees(sc_random_float(&self->level->random) * 360);
    sc_entity_spawn(self->level, type, at)->yaw =
        type == SC_ENTITY_ARMOR_STAND ? yaw_of(self->facing) : yaw;
    return less_one(self);
}

static sc_stack shoot_projectile(const dispense_context *self, sc_entity_type type) {
    bool is_fire = type == SC_ENTITY_SMALL_FIREBALL;
    float inaccuracy = 6, speed = 1.1F;
    if (is_fire) {
        inaccuracy = 6.6666665F;
        speed = 1;
    } else if (type == SC_ENTITY_SPLASH_POTION) {
        inaccuracy = 3;
        speed = 1.1F * 1.25F;
    }
    // For a fireball the game draws an aim from the level's generator, and then replaces it.
    for (int axis = 0; axis < 3 && is_fire; axis++)
        sc_random_triangle(&self->level->random, 0, 1);
    sc_vec aim = sc_vec_toward(self->facing, 1),
           at =
               sc_vec_add(sc_centre_of(self->dispenser->pos), sc_vec_scale(aim, is_fire ? 1 : 0.7));
    at.y += is_fire ? 0 : 0.1;
    sc_entity *projectile = sc_entity_spawn(self->level, type, at);
    for (int axis = 0; axis < 3; axis++) {
        double error =
            sc_random_triangle(&projectile->random, 0, SPREAD_PER_INACCURACY * inaccuracy);
        projectile->velocity.at[axis] = (aim.at[axis] + error) * speed;
    }
    if (projectile->kind == SC_KIND_THROWN)
        sc_as_projectile(projectile)->stack = sc_stack_with_count(*self->stack, 1);
    projectile->is_random = true;
    return less_one(self);
}

// The box faces up if it has a block under it. One that cannot be placed stays in the dispenser.
static sc_stack place_shulker_box(const dispense_context *self) {
    bool is_over_air = sc_state_has(sc_get_beside(self->level, self->front, SC_DOWN), SC_IS_AIR);
    sc_state box = sc_state_facing(sc_default_state(sc_items[self->stack->item].block),
                                   is_over_air ? self->facing : SC_UP);
    if (!sc_state_has(sc_get_block(self->level, self->front), SC_IS_REPLACEABLE))
        return *self->stack;
    return sc_place_item(self->level, self->front, box, *self->stack) ? less_one(self)
                                                                      : *self->stack;
}

// Flint and steel loses durability only when it lights something.
static sc_stack use_flint_and_steel(const dispense_context *self) {
    enum { DURABILITY = 64 };
    sc_level *level = self->level;
    if (!sc_try_place_fire(level, self->front) && !sc_light_block(level, self->front))
        return *self->stack;
    const sc_nbt *old = sc_stack_component(&level->server->components, *self->stack, "damage");
    double damage = (sc_nbt_is_number(old) ? sc_nbt_number(old) : 0) + 1;
    sc_arena arena = {0};
    sc_nbt *components = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    sc_nbt_merge(&arena, components, sc_stack_components(&level->server->components, *self->stack));
    sc_nbt_set(components, "minecraft:damage", sc_nbt_new_number(&arena, SC_NBT_INT, damage));
    sc_stack worn = sc_stack_with_components(&level->server->components, *self->stack, components);
    sc_arena_free(&arena);
    return damage < DURABILITY ? worn : less_one(self);
}

static bool has_a_mob(const dispense_context *self) {
    SC_EACH_ENTITY (entity, self->level, sc_box_of_block(self->front)) {
        if (entity->kind == SC_KIND_LIVING)
            return true;
    }
    return false;
}

// Whether the game has a dispense behaviour for the item that simctl lacks. Any item that does not
// stack might be equipped on a mob in front. Eggs that are blocks, and milk, have no behaviour.
static bool is_unmodelled(const dispense_context *self) {
    static const char *const patterns[] = {"*arrow",
                                           "*egg",
                                           "experience_bottle",
                                           "*potion",
                                           "firework_rocket",
                                           "wind_charge",
                                           "*_bucket",
                                           "wither_skeleton_skull",
                                           "carved_pumpkin",
                                           "glass_bottle",
                                           "shears",
                                           "brush",
                                           "honeycomb"};
    sc_item item = self->stack->item;
    for (size_t i = 0; i < G_N_ELEMENTS(patterns) && item != SC_ITEM_MILK_BUCKET; i++)
        if (g_pattern_match_simple(patterns[i], sc_items[item].name) &&
            (!sc_items[item].block || !g_str_has_suffix(sc_items[item].name, "egg")))
            return true;
    return (sc_items[item].max_count == 1 && has_a_mob(self)) ||
           (item == SC_ITEM_GLOWSTONE &&
            sc_state_is(sc_get_block(self->level, self->front), SC_BLOCK_RESPAWN_ANCHOR));
}

sc_stack sc_dispense(sc_container *dispenser, int slot) {
    sc_level *level = dispenser->level;
    sc_direction facing = sc_facing(dispenser->state);
    dispense_context self = {dispenser, level, facing, sc_step(dispenser->pos, facing),
                             sc_slot(dispenser, slot)};
    sc_item item = self.stack->item;
    sc_entity_type type = sc_items[item].entity;
    if (type != SC_ENTITY_COUNT) {
        switch (sc_entity_types[type].kind) {
        case SC_KIND_MINECART: return place_minecart(&self, type);
        case SC_KIND_BOAT: return place_boat(&self, type);
        default: return spawn_entity(&self, type);
        }
    }
    if (sc_is_filled_bucket(item))
        return sc_empty_bucket(level, self.front, item) ? replace_one_with(&self, SC_ITEM_BUCKET)
                                                        : throw_one(&self);
    if (item == SC_ITEM_BUCKET) {
        sc_item filled = sc_fill_bucket(level, self.front);
        return filled ? replace_one_with(&self, filled) : throw_one(&self);
    }
    if (item == SC_ITEM_FLINT_AND_STEEL)
        return use_flint_and_steel(&self);
    if (item == SC_ITEM_BONE_MEAL)
        return sc_use_bone_meal(level, self.front) ? less_one(&self) : *self.stack;
    if (item == SC_ITEM_TNT)
        return sc_prime_tnt(level, self.front) ? less_one(&self) : *self.stack;
    if (item == SC_ITEM_FIRE_CHARGE)
        return shoot_projectile(&self, SC_ENTITY_SMALL_FIREBALL);
    if (item == SC_ITEM_SNOWBALL)
        return shoot_projectile(&self, SC_ENTITY_SNOWBALL);
    if (item == SC_ITEM_SPLASH_POTION)
        return shoot_projectile(&self, SC_ENTITY_SPLASH_POTION);
    if (sc_tagged(&level->view, SC_TAG_SHULKER_BOXES, sc_default_state(sc_items[item].block)))
        return place_shulker_box(&self);
    if (!is_unmodelled(&self))
        return throw_one(&self);
    sc_note_unsupported(level, dispenser->pos, "dispensing %s", sc_items[item].name);
    return *self.stack;
}
