// A firework rocket climbs, flies straight, or speeds up a gliding entity, until its time is up or
// it hits something. One that has stars then hurts the living entities that it can see.
//
// Unverified: no recording of the game that simctl was checked against has this.
#include "sim/entity/projectiles/kinds.h"
#include "sim/item/components.h"
#include "sim/level/living/equipment.h"

// How far, in blocks, the stars reach.
enum { REACH = 5 };

static const sc_nbt *fireworks_of(const sc_entity *rocket) {
    return sc_component(&rocket->level->server->components, sc_as_projectile(rocket)->stack,
                        "fireworks");
}

static uint32_t stars_in(const sc_entity *rocket) {
    const sc_nbt *stars = sc_nbt_get(fireworks_of(rocket), "explosions", SC_NBT_LIST);
    return stars ? stars->count : 0;
}

// It looks for the entity's feet, and then for its middle.
static bool can_see(sc_level *level, const sc_entity *rocket, const sc_entity *target) {
    for (int half = 0; half < 2; half++) {
        sc_vec to = sc_vec_add(target->pos, sc_vec_of(0, target->height * (0.5 * half), 0));
        if (!sc_clip(level, (sc_ray){.from = rocket->pos, .to = to, .entity = rocket}).is_hit)
            return true;
    }
    return false;
}

static void hurt_entities(sc_level *level, sc_entity *rocket, float damage) {
    sc_entity *carrier = sc_entity_of_ref(level->server, &sc_as_firework(rocket)->carrier);
    sc_damage_source source = sc_projectile_damage("fireworks", rocket);
    if (carrier)
        sc_entity_hurt(carrier->level, carrier, damage, source);
    SC_EACH_ENTITY (other, level, sc_box_inflate(rocket->box, REACH)) {
        sc_vec apart = sc_vec_subtract(rocket->pos, other->pos);
        if (!other->living || other == carrier || sc_vec_length_squared(apart) > REACH * REACH ||
            !can_see(level, rocket, other))
            continue;
        // The game works this distance out in floats.
        float x = (float)apart.x, y = (float)apart.y, z = (float)apart.z;
        double distance = sqrtf(x * x + y * y + z * z);
        sc_entity_hurt(level, other, damage * (float)sqrt(fmax(REACH - distance, 0) / REACH),
                       source);
    }
}

static void explode(sc_level *level, sc_entity *rocket) {
    sc_entity_game_event(rocket, SC_GAME_EVENT_EXPLODE, sc_projectile_owner(rocket));
    if (stars_in(rocket) > 0)
        hurt_entities(level, rocket, 5 + 2 * (float)stars_in(rocket));
    sc_entity_discard(level, rocket);
}

static void hit_entity(sc_level *level, sc_entity *rocket, sc_entity *target) {
    explode(level, rocket);
}

static void before_block(sc_level *level, sc_entity *rocket, const sc_block_hit *hit) {
    sc_state state = sc_get_block(level, hit->pos);
    if (sc_rules_of(level, state)->entity_inside)
        sc_rules_of(level, state)->entity_inside(level, hit->pos, state, rocket, true);
    if (stars_in(rocket) > 0)
        explode(level, rocket);
}

static const sc_hit_rules hit_rules = {.hit_entity = hit_entity, .before_block = before_block};

// Returns where a gliding player holds the rocket: in its right hand, unless only the left has one.
static sc_vec hand_offset(const sc_entity *carrier) {
    if (!carrier->player)
        return (sc_vec){0};
    bool is_left = sc_equipment(carrier, SC_OFFHAND)->item == SC_ITEM_FIREWORK_ROCKET &&
                   sc_equipment(carrier, SC_MAINHAND)->item != SC_ITEM_FIREWORK_ROCKET;
    return sc_vec_scale(sc_view_vector(carrier->yaw + (is_left ? -80.0F : 80.0F), 0), 0.5);
}

static void follow(sc_level *level, sc_entity *rocket, sc_entity *carrier) {
    sc_vec offset = {0};
    if (carrier->living && carrier->living->is_gliding) {
        sc_vec look = sc_view_vector(carrier->yaw, carrier->pitch), velocity = carrier->velocity;
        for (int axis = 0; axis < 3; axis++)
            velocity.at[axis] +=
                look.at[axis] * 0.1 + (look.at[axis] * 1.5 - velocity.at[axis]) * 0.5;
        sc_set_velocity(carrier, velocity);
        offset = hand_offset(carrier);
    }
    sc_entity_set_pos(level, rocket, sc_vec_add(carrier->pos, offset));
    rocket->velocity = carrier->velocity;
}

// A rocket that is let go speeds up, unless a wall is in its way.
static void climb(sc_entity *rocket) {
    double gain = rocket->collision.has_horizontal_collision ? 1 : 1.15;
    sc_scale_velocity(rocket, gain, 1, gain);
    sc_add_velocity(rocket, 0, 0.04, 0);
}

static void fly(sc_level *level, sc_entity *rocket) {
    sc_firework_state *state = sc_as_firework(rocket);
    sc_entity *carrier = sc_entity_of_ref(level->server, &state->carrier);
    if (carrier)
        follow(level, rocket, carrier);
    else if (!state->carrier.is_set && !state->is_shot_at_angle)
        climb(rocket);
    if (!sc_has_supported_speed(level, rocket))
        return;
    sc_hit hit = sc_find_hit(level, rocket, &hit_rules);
    if (!state->carrier.is_set) {
        sc_vec velocity = rocket->velocity;
        sc_move(level, rocket, velocity);
        sc_apply_block_effects(level, rocket);
        rocket->velocity = velocity;
    }
    if (!rocket->is_removed)
        sc_hit_or_deflect(level, rocket, &hit_rules, &hit);
}

static void tick(sc_level *level, sc_entity *rocket) {
    sc_firework_state *state = sc_as_firework(rocket);
    sc_projectile_base_tick(level, rocket);
    fly(level, rocket);
    sc_turn_with_flight(rocket);
    if (state->life == 0 && !rocket->is_silent)
        sc_send_broadcast(level, (sc_broadcast){.pos = rocket->pos,
                                                .sound = "entity.firework_rocket.launch",
                                                .category = "ambient",
                                                .volume = 3,
                                                .pitch = 1});
    state->life = sc_wrap_add32(state->life, 1);
    // As in the game, one that hits something in its last tick explodes twice.
    if (state->life > state->lifetime)
        explode(level, rocket);
}

static void made_from_item(sc_level *level, sc_entity *rocket) {
    int32_t flight = (uint8_t)sc_nbt_integer(fireworks_of(rocket), "flight_duration", 0);
    rocket->velocity.x = sc_random_triangle(&rocket->random, 0, 0.002297);
    rocket->velocity.y = 0.05;
    rocket->velocity.z = sc_random_triangle(&rocket->random, 0, 0.002297);
    int32_t lifetime = 10 * (1 + flight) + sc_random_below(&rocket->random, 6);
    sc_as_firework(rocket)->lifetime = lifetime + sc_random_below(&rocket->random, 7);
    rocket->is_random = true;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *rocket) {
    sc_firework_state *state = sc_as_firework(rocket);
    sc_projectile_fields(codec, rocket);
    sc_field_int(codec, "Life", SC_NBT_INT, &state->life);
    sc_field_int(codec, "LifeTime", SC_NBT_INT, &state->lifetime);
    sc_projectile_item_field(codec, "FireworksItem", rocket, SC_ITEM_FIREWORK_ROCKET);
    sc_field_flag(codec, "ShotAtAngle", &state->is_shot_at_angle);
    if (codec->is_snapshot)
        sc_field_entity_ref(codec, "simctl:carrier", &state->carrier);
}

const sc_entity_rules sc_firework_entity_rules = {.state_bytes = sizeof(sc_firework_state),
                                                  .made_from_item = made_from_item,
                                                  .fields = fields,
                                                  .tick = tick};
