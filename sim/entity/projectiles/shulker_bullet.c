// A shulker bullet homes in on its target along one axis at a time, and makes what it hits float.
// With no target it falls.
//
// Unverified: no recording of the game that simctl was checked against has this.
#include "sim/entity/projectiles/kinds.h"
#include "sim/world/shapes.h"

enum { LEVITATION_TICKS = 200, DAMAGE = 4, BLIND_ATTEMPTS = 5 };

// The speed with which it starts each leg.
#define LEG_SPEED 0.15

static bool is_open(sc_level *level, sc_pos pos, sc_direction side) {
    return sc_state_has(sc_get_beside(level, pos, side), SC_IS_AIR);
}

// Returns how far `to` lies from `from` in that direction.
static double progress(sc_pos from, sc_pos to, sc_direction side) {
    int axis = sc_axis_of(side);
    return (sc_corner_of(to).at[axis] - sc_corner_of(from).at[axis]) * sc_sign_of(side);
}

// Chooses an open direction that leads nearer the goal, and is not along the axis of its last leg.
// If there is none, it tries a few at random.
static sc_direction choose_direction(sc_level *level, sc_entity *bullet, sc_pos goal) {
    static const sc_direction sides[] = {SC_EAST, SC_WEST, SC_UP, SC_DOWN, SC_SOUTH, SC_NORTH};
    sc_direction last = (sc_direction)sc_as_shulker_bullet(bullet)->direction, useful[3];
    sc_pos pos = sc_pos_at(bullet->pos);
    int32_t count = 0;
    for (int i = 0; i < SC_DIRECTIONS; i++)
        if (!sc_same_axis(sides[i], last) && progress(pos, goal, sides[i]) > 0 &&
            is_open(level, pos, sides[i]))
            useful[count++] = sides[i];
    sc_direction blind = (sc_direction)sc_random_below(&bullet->random, SC_DIRECTIONS);
    if (count > 0)
        return useful[sc_random_below(&bullet->random, count)];
    for (int left = BLIND_ATTEMPTS; left > 0 && !is_open(level, pos, blind); left--)
        blind = (sc_direction)sc_random_below(&bullet->random, SC_DIRECTIONS);
    return blind;
}

// Within two blocks of its target, it flies straight at it.
static void start_leg(sc_level *level, sc_entity *bullet, const sc_entity *target) {
    sc_shulker_bullet_state *state = sc_as_shulker_bullet(bullet);
    sc_vec waist = sc_vec_of(0, target->height * 0.5, 0);
    sc_pos goal = sc_pos_at(sc_vec_add(target->pos, waist));
    sc_vec aim = sc_vec_add(sc_bottom_centre_of(goal), waist);
    if (sc_vec_length_squared(sc_vec_subtract(sc_centre_of(goal), bullet->pos)) < 4) {
        state->direction = SC_DIRECTIONS;
    } else {
        state->direction = choose_direction(level, bullet, goal);
        aim = sc_vec_add(bullet->pos, sc_vec_toward((sc_direction)state->direction, 1));
    }
    sc_vec way = sc_vec_subtract(aim, bullet->pos);
    double length = sqrt(sc_vec_length_squared(way));
    for (int axis = 0; axis < 3; axis++)
        state->wanted.at[axis] = length == 0 ? 0 : way.at[axis] / length * LEG_SPEED;
    state->turn_ticks = 10 + sc_random_below(&bullet->random, 5) * 10;
}

// A leg ends when its time is up, when a block is in the way, or when it is level with its target.
static void steer(sc_level *level, sc_entity *bullet, const sc_entity *target) {
    sc_shulker_bullet_state *state = sc_as_shulker_bullet(bullet);
    if (state->turn_ticks > 0 && --state->turn_ticks == 0)
        start_leg(level, bullet, target);
    sc_direction side = (sc_direction)state->direction;
    sc_pos pos = sc_pos_at(bullet->pos);
    if (side != SC_DIRECTIONS &&
        (sc_face_covers(sc_get_beside(level, pos, side), SC_UP, (sc_rectangle){{0, 0}, {1, 1}}) ||
         progress(pos, sc_pos_at(target->pos), side) == 0))
        start_leg(level, bullet, target);
}

static void speed_up(sc_entity *bullet) {
    sc_vec *wanted = &sc_as_shulker_bullet(bullet)->wanted;
    for (int axis = 0; axis < 3; axis++)
        wanted->at[axis] = sc_clamp(wanted->at[axis] * 1.025, -1, 1);
    sc_vec gain = sc_vec_scale(sc_vec_subtract(*wanted, bullet->velocity), 0.2);
    sc_add_velocity(bullet, gain.x, gain.y, gain.z);
}

static bool can_hit(const sc_entity *bullet, const sc_entity *target, bool usual) {
    return usual && !target->passes_through_blocks;
}

static void hit_entity(sc_level *level, sc_entity *bullet, sc_entity *target) {
    sc_damage_source source = {
        .type = "mob_projectile", .direct = bullet, .attacker = sc_living_owner(bullet)};
    if (!sc_entity_hurt(level, target, DAMAGE, source))
        return;
    sc_after_projectile_attack(target, source);
    if (target->living)
        sc_add_effect(target, (sc_effect){.type = SC_EFFECT_LEVITATION, .ticks = LEVITATION_TICKS});
}

static void hit_block(sc_level *level, sc_entity *bullet, const sc_block_hit *hit) {
    sc_entity_sound(bullet, "entity.shulker_bullet.hit", 1, 1);
}

static void burst(sc_level *level, sc_entity *bullet, const sc_hit *hit) {
    sc_entity_discard(level, bullet);
    sc_entity_game_event(bullet, SC_GAME_EVENT_ENTITY_DAMAGE, bullet);
}

// Unlike other projectiles, it makes its whole move before it hits.
static void fly(sc_level *level, sc_entity *bullet) {
    static const sc_hit_rules rules = {
        .can_hit = can_hit, .hit_entity = hit_entity, .hit_block = hit_block, .finish = burst};
    sc_hit hit = sc_find_hit(level, bullet, &rules);
    // Blocks act on it although it passes through them.
    bullet->passes_through_blocks = false;
    sc_fly_to(level, bullet, sc_vec_add(bullet->pos, bullet->velocity));
    bullet->passes_through_blocks = true;
    sc_fly_through_portal(level, bullet);
    if (!bullet->is_removed)
        sc_hit_or_deflect(level, bullet, &rules, &hit);
    sc_turn_as_fireball(bullet, 0.5F);
}

static void tick(sc_level *level, sc_entity *bullet) {
    sc_shulker_bullet_state *state = sc_as_shulker_bullet(bullet);
    if (level->server->difficulty == SC_PEACEFUL) {
        sc_entity_discard(level, bullet);
        return;
    }
    sc_projectile_base_tick(level, bullet);
    const sc_entity *target = sc_entity_of_ref(level->server, &state->target);
    state->target = sc_ref_to(target);
    if (target && sc_is_alive(target) && !sc_is_player_in(target, SC_SPECTATOR))
        speed_up(bullet);
    else
        sc_apply_gravity(bullet);
    if (sc_has_supported_speed(level, bullet))
        fly(level, bullet);
    if (target)
        steer(level, bullet, target);
}

static bool hurt(sc_level *level, sc_entity *bullet, float damage, sc_damage_source source) {
    sc_entity_sound(bullet, "entity.shulker_bullet.hurt", 1, 1);
    burst(level, bullet, NULL);
    return true;
}

static void start(sc_entity *bullet) {
    sc_as_shulker_bullet(bullet)->direction = SC_DIRECTIONS;
    bullet->passes_through_blocks = true;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *bullet) {
    sc_shulker_bullet_state *state = sc_as_shulker_bullet(bullet);
    sc_projectile_fields(codec, bullet);
    sc_field_entity_ref(codec, "Target", &state->target);
    if (codec->is_reading ? sc_nbt_child(codec->tag, "Dir") != NULL
                          : state->direction != SC_DIRECTIONS) {
        sc_field_int(codec, "Dir", SC_NBT_BYTE, &state->direction);
        state->direction = abs(state->direction % SC_DIRECTIONS);
    }
    sc_field_int(codec, "Steps", SC_NBT_INT, &state->turn_ticks);
    sc_field_double(codec, "TXD", &state->wanted.x);
    sc_field_double(codec, "TYD", &state->wanted.y);
    sc_field_double(codec, "TZD", &state->wanted.z);
}

const sc_entity_rules sc_shulker_bullet_entity_rules = {.state_bytes =
                                                            sizeof(sc_shulker_bullet_state),
                                                        .start = start,
                                                        .fields = fields,
                                                        .tick = tick,
                                                        .hurt = hurt};
