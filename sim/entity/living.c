// Armour stands, and mobs with physics only (the game's LivingEntity): they fall, drift in fluids,
// push other entities and take damage, but they have no AI.
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/move.h"
#include "sim/level/damage.h"
#include "sim/level/entities.h"
#include "sim/level/entity_states.h"
#include "sim/level/reads.h"

// Any part of a living entity's velocity that is smaller than this becomes 0.
#define MIN_SPEED 0.003

// How long a hit protects from further hits, and how long a dead mob stays.
enum { INVULNERABLE_TICKS = 10, DYING_TICKS = 20 };

static bool is_armour_stand(const sc_entity *entity) {
    return entity->type == SC_ENTITY_ARMOR_STAND;
}

// Returns its vertical speed after a tick of gravity in a fluid (the game's
// getFluidFallingAdjustedMovement).
static double sink(const sc_entity *entity, double rise, bool was_sinking) {
    double pull = sc_gravity_of(entity) / 16;
    if (pull == 0)
        return rise;
    return was_sinking && fabs(rise - 0.005) >= MIN_SPEED && fabs(rise - pull) < MIN_SPEED
               ? -MIN_SPEED
               : rise - pull;
}

// Moves it for a tick in water or lava.
static void travel_in_fluid(sc_level *level, sc_entity *entity) {
    bool was_sinking = entity->velocity.y <= 0, is_water = sc_is_in_water(entity);
    double old_y = entity->pos.y;
    sc_move(level, entity, entity->velocity);
    sc_vec velocity = sc_vec_scale(entity->velocity, is_water ? 0.8F : 0.5);
    if (is_water || entity->fluid_depth[SC_LAVA] <= 0.4)
        velocity.y = sink(entity, entity->velocity.y * 0.8F, was_sinking);
    if (!is_water)
        velocity.y -= sc_gravity_of(entity) / 4;
    // If it is pressing against a bank that it could stand on, it jumps out.
    sc_box raised = sc_box_move(
        entity->box, sc_vec_of(velocity.x, velocity.y + 0.6F - entity->pos.y + old_y, velocity.z));
    if (entity->collision.has_horizontal_collision && sc_vec_is_finite(velocity) &&
        sc_is_clear(level, entity, raised)) {
        bool is_dry = true;
        sc_block_box blocks = sc_blocks_in(sc_box_inflate(raised, -SC_EPSILON));
        SC_EACH_POS (pos, blocks) {
            is_dry &= !sc_state_has(sc_get_block(level, pos), SC_HAS_FLUID);
        }
        velocity.y = is_dry ? 0.3F : velocity.y;
    }
    sc_set_velocity(entity, velocity);
}

static bool is_on_climbable(sc_level *level, const sc_entity *entity) {
    return sc_tagged(&level->view, SC_TAG_CLIMBABLE, sc_get_block(level, sc_pos_at(entity->pos)));
}

// Moves it for a tick in air. A ladder limits its speed, and lifts it while it presses against a
// wall.
static void travel_in_air(sc_level *level, sc_entity *entity) {
    const float climb = 0.15F;
    float kept = (entity->is_on_ground ? sc_ground_friction(level, entity) : 1) * 0.91F;
    sc_vec velocity = entity->velocity;
    if (is_on_climbable(level, entity)) {
        entity->fall_distance = 0;
        sc_set_velocity(entity,
                        sc_vec_of(sc_clamp(velocity.x, -climb, climb), sc_max(velocity.y, -climb),
                                  sc_clamp(velocity.z, -climb, climb)));
    }
    sc_move(level, entity, entity->velocity);
    velocity = entity->velocity;
    if (entity->collision.has_horizontal_collision && is_on_climbable(level, entity))
        velocity.y = 0.2;
    sc_set_velocity(entity,
                    sc_vec_of(velocity.x * kept, (velocity.y - sc_gravity_of(entity)) * 0.98F,
                              velocity.z * kept));
}

// A mob pushes every pushable entity that it overlaps. An armour stand pushes only a plain minecart
// that is very close to it.
static bool pushes(sc_level *level, const sc_entity *entity, const sc_entity *other) {
    if (is_armour_stand(entity))
        return other->type == SC_ENTITY_MINECART &&
               sc_vec_length_squared(sc_vec_subtract(entity->pos, other->pos)) <= 0.2;
    return other != entity && sc_is_pushable(level, other);
}

static void push_entities(sc_level *level, sc_entity *entity) {
    SC_EACH_ENTITY (other, level, entity->box) {
        if (pushes(level, entity, other))
            sc_push_entity(level, other, entity);
    }
}

// Sets its size from its age and its flags.
static void resize(sc_level *level, sc_entity *entity) {
    const sc_living *living = entity->living;
    const sc_entity_info *adult = &sc_entity_types[entity->type];
    float scale = 1;
    if (living->is_marker)
        scale = 0;
    else if (living->is_small || living->age < 0)
        scale = 0.5F;
    // The babies of mobs that have a zombie's size are not simply half as large.
    bool is_humanoid_baby = scale == 0.5F && adult->width == 0.6F && adult->height == 1.95F;
    entity->width = is_humanoid_baby ? 0.49F : adult->width * scale;
    entity->height = is_humanoid_baby ? 0.98F : adult->height * scale;
    sc_entity_set_pos(level, entity, entity->pos);
}

static void tick(sc_level *level, sc_entity *entity) {
    sc_living *living = entity->living;
    if (!is_armour_stand(entity))
        level->server->has_mobs = true;
    sc_base_tick(level, entity);
    if (living->invulnerable_ticks > 0)
        living->invulnerable_ticks--;
    if (living->health <= 0 && ++living->dead_ticks >= DYING_TICKS)
        sc_entity_discard(level, entity);
    sc_vec velocity = entity->velocity;
    for (int axis = 0; axis < 3; axis++)
        if (fabs(velocity.at[axis]) < MIN_SPEED)
            velocity.at[axis] = 0;
    sc_set_velocity(entity, velocity);
    entity->passes_through_blocks =
        is_armour_stand(entity) && (living->is_marker || entity->has_no_gravity);
    if (!living->has_no_ai && !entity->passes_through_blocks) {
        if (sc_is_in_water(entity) || sc_is_in_lava(entity))
            travel_in_fluid(level, entity);
        else
            travel_in_air(level, entity);
    }
    sc_apply_block_effects(level, entity);
    if (!entity->is_removed)
        push_entities(level, entity);
    if (living->age < 0 && ++living->age == 0)
        resize(level, entity);
}

// During the invulnerable ticks after a hit, a harder hit deals only the difference. An armour
// stand ignores all damage but an explosion's, which removes it.
static bool hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    sc_living *living = entity->living;
    if (!is_armour_stand(entity) || !sc_damage_is(level, source, "is_explosion"))
        level->server->has_mobs = true;
    if (is_armour_stand(entity) && sc_damage_is(level, source, "is_explosion"))
        sc_entity_discard(level, entity);
    float already_dealt = living->invulnerable_ticks > 0 ? living->last_damage : 0;
    if (is_armour_stand(entity) || damage <= already_dealt)
        return true;
    living->health = fmaxf(living->health - (damage - already_dealt), 0);
    living->last_damage = damage;
    living->idle_ticks = 0;
    if (living->invulnerable_ticks == 0)
        living->invulnerable_ticks = INVULNERABLE_TICKS;
    return true;
}

static void start(sc_entity *entity) {
    entity->living = entity->state;
    entity->living->health = sc_entity_types[entity->type].health;
}

// Reads or writes a flag that the game leaves out of the NBT unless it is set.
static void optional_flag(const sc_codec *codec, const char *name, bool *flag) {
    if (codec->is_reading || *flag)
        sc_field_flag(codec, name, flag);
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_living *living = entity->living;
    if (is_armour_stand(entity)) {
        optional_flag(codec, "Small", &living->is_small);
        optional_flag(codec, "Marker", &living->is_marker);
    } else {
        optional_flag(codec, "IsBaby", &living->is_small);
        optional_flag(codec, "NoAI", &living->has_no_ai);
    }
    optional_flag(codec, "PersistenceRequired", &living->is_persistent);
    sc_field_float(codec, "Health", &living->health);
    sc_field_int(codec, "DeathTime", SC_NBT_SHORT, &living->dead_ticks);
    if (codec->is_snapshot) {
        sc_field_int(codec, "simctl:idle", SC_NBT_INT, &living->idle_ticks);
        sc_field_int(codec, "simctl:shielded", SC_NBT_INT, &living->invulnerable_ticks);
        sc_field_float(codec, "simctl:last_damage", &living->last_damage);
    }
    if (codec->is_reading || living->age)
        sc_field_int(codec, "Age", SC_NBT_INT, &living->age);
    if (codec->is_reading)
        resize(level, entity);
}

const sc_entity_rules sc_living_entity_rules = {.state_bytes = sizeof(sc_living),
                                                .start = start,
                                                .fields = fields,
                                                .tick = tick,
                                                .hurt = hurt,
                                                .pushed_by = sc_push_apart};
