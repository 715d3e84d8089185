// Armour stands, and mobs as bodies: they fall, drift, jostle and get hurt, but have no will.
#include "sim/entity/kinds.h"

#define STILL 0.003

enum { INVULNERABLE_TICKS = 10, DYING_TICKS = 20 };

static bool is_stand(const sc_entity *entity) {
    return entity->type == SC_ENTITY_ARMOR_STAND;
}

static double sink(const sc_entity *entity, double rise, bool was_sinking) {
    double pull = sc_gravity_of(entity) / 16;
    if (pull == 0)
        return rise;
    return was_sinking && fabs(rise - 0.005) >= STILL && fabs(rise - pull) < STILL ? -STILL
                                                                                   : rise - pull;
}

static void drift(sc_level *level, sc_entity *entity) {
    bool was_sinking = entity->velocity.y <= 0, is_water = sc_is_in_water(entity);
    double old_y = entity->pos.y;
    sc_move(level, entity, entity->velocity);
    sc_vec velocity = sc_vec_scale(entity->velocity, is_water ? 0.8F : 0.5);
    if (is_water || entity->fluid_depth[SC_LAVA] <= 0.4)
        velocity.y = sink(entity, entity->velocity.y * 0.8F, was_sinking);
    if (!is_water)
        velocity.y -= sc_gravity_of(entity) / 4;
    // Against a bank that it could stand on, it hops out.
    sc_box raised = sc_box_move(
        entity->box, sc_vec_of(velocity.x, velocity.y + 0.6F - entity->pos.y + old_y, velocity.z));
    if (entity->collision.hit_a_wall && sc_vec_is_finite(velocity) &&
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

static bool is_on_a_ladder(sc_level *level, const sc_entity *entity) {
    return sc_tagged(&level->view, SC_TAG_CLIMBABLE, sc_get_block(level, sc_pos_at(entity->pos)));
}

static void fall(sc_level *level, sc_entity *entity) {
    const float climb = 0.15F;
    float kept = (entity->is_on_ground ? sc_ground_friction(level, entity) : 1) * 0.91F;
    sc_vec velocity = entity->velocity;
    if (is_on_a_ladder(level, entity)) {
        entity->fall_distance = 0;
        sc_set_velocity(entity,
                        sc_vec_of(sc_clamp(velocity.x, -climb, climb), sc_max(velocity.y, -climb),
                                  sc_clamp(velocity.z, -climb, climb)));
    }
    sc_move(level, entity, entity->velocity);
    velocity = entity->velocity;
    if (entity->collision.hit_a_wall && is_on_a_ladder(level, entity))
        velocity.y = 0.2;
    sc_set_velocity(entity,
                    sc_vec_of(velocity.x * kept, (velocity.y - sc_gravity_of(entity)) * 0.98F,
                              velocity.z * kept));
}

// An armour stand only nudges a minecart that it is nearly in.
static void push_entities(sc_level *level, sc_entity *entity) {
    SC_EACH_ENTITY (other, level, entity->box) {
        if (is_stand(entity) ? other->type == SC_ENTITY_MINECART &&
                                   sc_vec_square(sc_vec_subtract(entity->pos, other->pos)) <= 0.2
                             : other != entity && sc_is_pushable(level, other))
            sc_bump(level, other, entity);
    }
}

static void resize(sc_level *level, sc_entity *entity) {
    const sc_entity_info *adult = &sc_entity_types[entity->type];
    float scale = sc_as_living(entity)->is_marker                                   ? 0
                  : sc_as_living(entity)->is_small || sc_as_living(entity)->age < 0 ? 0.5F
                                                                                    : 1;
    bool is_child = scale == 0.5F && adult->width == 0.6F && adult->height == 1.95F;
    entity->width = is_child ? 0.49F : adult->width * scale;
    entity->height = is_child ? 0.98F : adult->height * scale;
    sc_entity_set_pos(level, entity, entity->pos);
}

static void tick(sc_level *level, sc_entity *entity) {
    level->server->has_mobs |= !is_stand(entity);
    sc_tick_body(level, entity);
    sc_as_living(entity)->invulnerable_ticks -= sc_as_living(entity)->invulnerable_ticks > 0;
    if (sc_as_living(entity)->health <= 0 && ++sc_as_living(entity)->dead_ticks >= DYING_TICKS)
        sc_entity_discard(level, entity);
    sc_vec velocity = entity->velocity;
    for (int axis = 0; axis < 3; axis++)
        if (fabs(velocity.at[axis]) < STILL)
            velocity.at[axis] = 0;
    sc_set_velocity(entity, velocity);
    entity->passes_through_blocks =
        is_stand(entity) && (sc_as_living(entity)->is_marker || entity->has_no_gravity);
    if (!sc_as_living(entity)->has_no_ai && !entity->passes_through_blocks)
        (sc_is_in_water(entity) || sc_is_in_lava(entity) ? drift : fall)(level, entity);
    sc_touch_blocks(level, entity);
    if (!entity->is_removed)
        push_entities(level, entity);
    if (sc_as_living(entity)->age < 0 && ++sc_as_living(entity)->age == 0)
        resize(level, entity);
}

// For a while after a blow, only what a harder one has over it counts.
static void hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    level->server->has_mobs |= !is_stand(entity) || source != SC_DAMAGE_EXPLOSION;
    if (is_stand(entity) && source == SC_DAMAGE_EXPLOSION)
        sc_entity_discard(level, entity);
    float borne =
        sc_as_living(entity)->invulnerable_ticks > 0 ? sc_as_living(entity)->last_damage : 0;
    if (is_stand(entity) || damage <= borne)
        return;
    sc_as_living(entity)->health = fmaxf(sc_as_living(entity)->health - (damage - borne), 0);
    sc_as_living(entity)->last_damage = damage;
    sc_as_living(entity)->idle_ticks = 0;
    if (sc_as_living(entity)->invulnerable_ticks == 0)
        sc_as_living(entity)->invulnerable_ticks = INVULNERABLE_TICKS;
}

static void start(sc_entity *entity) {
    sc_as_living(entity)->health = sc_entity_types[entity->type].health;
}

// As in the game, one that is not set is not written.
static void rare_flag(const sc_codec *codec, const char *name, bool *flag) {
    if (codec->is_reading || *flag)
        sc_field_flag(codec, name, flag);
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    rare_flag(codec, is_stand(entity) ? "Small" : "IsBaby", &sc_as_living(entity)->is_small);
    rare_flag(codec, is_stand(entity) ? "Marker" : "NoAI",
              is_stand(entity) ? &sc_as_living(entity)->is_marker
                               : &sc_as_living(entity)->has_no_ai);
    rare_flag(codec, "PersistenceRequired", &sc_as_living(entity)->is_persistent);
    sc_field_float(codec, "Health", &sc_as_living(entity)->health);
    sc_field_int(codec, "DeathTime", SC_NBT_SHORT, &sc_as_living(entity)->dead_ticks);
    if (codec->is_snapshot) {
        sc_field_int(codec, "simctl:idle", SC_NBT_INT, &sc_as_living(entity)->idle_ticks);
        sc_field_int(codec, "simctl:shielded", SC_NBT_INT,
                     &sc_as_living(entity)->invulnerable_ticks);
        sc_field_float(codec, "simctl:last_damage", &sc_as_living(entity)->last_damage);
    }
    if (codec->is_reading || sc_as_living(entity)->age)
        sc_field_int(codec, "Age", SC_NBT_INT, &sc_as_living(entity)->age);
    if (codec->is_reading)
        resize(level, entity);
}

const sc_entity_rules sc_living_entity_rules = {.state_bytes = sizeof(sc_living_state),
                                                .start = start,
                                                .fields = fields,
                                                .tick = tick,
                                                .hurt = hurt,
                                                .bumped = sc_push_apart};
