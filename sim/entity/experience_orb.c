// Experience orbs fall, float, merge, drift toward a player, and despawn after five minutes.
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/move.h"
#include "sim/item/components.h"
#include "sim/level/experience.h"
#include "sim/level/living/equipment.h"
#include "sim/level/players.h"
#include "sim/level/reads.h"
#include "sim/loot/enchantments/enchantments.h"

enum { LIFE_TICKS = 6000, MERGE_TICKS = 20, FULL_HEALTH = 5, FOLLOW_REACH = 8 };

#define GRAVITY 0.03

static void merge(sc_level *level, sc_entity *entity) {
    sc_orb_state *orb = sc_as_orb(entity);
    SC_EACH_ENTITY (other, level, sc_box_inflate(entity->box, 0.5)) {
        if (other == entity || !sc_is_orb_of_group(other, entity->id, orb->value))
            continue;
        orb->count = sc_wrap_add32(orb->count, sc_as_orb(other)->count);
        orb->age = MIN(orb->age, sc_as_orb(other)->age);
        sc_entity_discard(level, other);
    }
}

// An orb keeps to its player while that is in reach, even if another comes nearer.
static sc_entity *player_to_follow(sc_level *level, const sc_entity *entity) {
    const sc_orb_state *orb = sc_as_orb(entity);
    sc_entity *nearest = NULL;
    double least = FOLLOW_REACH * FOLLOW_REACH;
    for (size_t i = 0; i < level->entities->players.count; i++) {
        sc_entity *player = level->entities->players.items[i];
        double distance = sc_vec_length_squared(sc_vec_subtract(player->pos, entity->pos));
        if (!sc_is_present(player))
            continue;
        if (orb->is_following && player->id == orb->followed_id &&
            distance <= FOLLOW_REACH * FOLLOW_REACH)
            return player;
        if (distance < least) {
            least = distance;
            nearest = player;
        }
    }
    return nearest && sc_is_alive(nearest) ? nearest : NULL;
}

static void follow_a_player(sc_level *level, sc_entity *entity) {
    const sc_entity *player = player_to_follow(level, entity);
    sc_as_orb(entity)->is_following = player != NULL;
    if (!player)
        return;
    sc_as_orb(entity)->followed_id = player->id;
    sc_vec way = sc_vec_subtract(
        sc_vec_add(player->pos, sc_vec_of(0, sc_eye_height(player) / 2, 0)), entity->pos);
    double pull = 1 - sqrt(sc_vec_length_squared(way)) / FOLLOW_REACH;
    sc_set_velocity(entity, sc_vec_add(entity->velocity,
                                       sc_vec_scale(sc_vec_normalise(way), pull * pull * 0.1)));
}

static float draw_sideways_speed(sc_random *random) {
    float first = sc_random_float(random);
    return (first - sc_random_float(random)) * 0.2F;
}

static void slide(sc_level *level, sc_entity *entity, double gravity) {
    double fall = entity->velocity.y;
    sc_move(level, entity, entity->velocity);
    sc_apply_block_effects(level, entity);
    float drag = 0.98F;
    if (entity->is_on_ground)
        drag *=
            sc_state_info(sc_get_block(level, sc_ground_of(level, entity, 0.999999F)))->friction;
    sc_scale_velocity(entity, drag, drag, drag);
    if (entity->is_on_ground && fall < -gravity)
        entity->velocity.y = -fall * 0.4;
}

static void tick(sc_level *level, sc_entity *entity) {
    sc_orb_state *orb = sc_as_orb(entity);
    double gravity = entity->has_no_gravity ? 0 : GRAVITY;
    sc_base_tick(level, entity);
    bool is_stuck = !sc_is_clear(level, entity, entity->box);
    sc_vec velocity = entity->velocity;
    if (entity->has_eyes_in_water)
        velocity =
            sc_vec_of(velocity.x * 0.99F, fmin(velocity.y + 5e-4F, 0.06F), velocity.z * 0.99F);
    else if (!is_stuck)
        velocity.y -= gravity;
    if (sc_state_fluid[sc_get_block(level, sc_pos_at(entity->pos))].kind == SC_LAVA) {
        velocity.x = draw_sideways_speed(&entity->random);
        velocity.y = 0.2F;
        velocity.z = draw_sideways_speed(&entity->random);
    }
    sc_set_velocity(entity, velocity);
    if (entity->ticks % MERGE_TICKS == 1)
        merge(level, entity);
    follow_a_player(level, entity);
    if (!orb->is_following && is_stuck &&
        !sc_is_clear(level, entity, sc_box_move(entity->box, entity->velocity)))
        sc_squeeze_out(level, entity);
    slide(level, entity, gravity);
    orb->age = sc_wrap_add32(orb->age, 1);
    if (orb->age >= LIFE_TICKS)
        sc_entity_discard(level, entity);
}

static bool hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    sc_orb_state *orb = sc_as_orb(entity);
    orb->health = sc_to_int((float)orb->health - damage);
    if (orb->health <= 0)
        sc_entity_discard(level, entity);
    return true;
}

// Returns one of the damaged stacks with Mending that the player holds or wears, or NULL.
static sc_stack *choose_to_mend(sc_level *level, sc_entity *player) {
    sc_stack *damaged[SC_EQUIPMENT_SLOTS];
    int32_t count = 0;
    for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++) {
        sc_stack *stack = sc_equipment(player, slot);
        if (stack->count && sc_stack_damage(&level->server->components, *stack) > 0 &&
            sc_has_enchantment_effect(level, *stack, "repair_with_xp"))
            damaged[count++] = stack;
    }
    return count ? damaged[sc_random_below(&player->random, count)] : NULL;
}

// Spends experience on Mending, and returns what is left.
static int32_t mend(sc_level *level, sc_entity *player, int32_t points) {
    sc_component_pool *pool = &level->server->components;
    for (sc_stack *stack; (stack = choose_to_mend(level, player));) {
        sc_loot_situation situation = {.level = level, .origin = player->pos, .tool = stack};
        int32_t most =
            sc_to_int(sc_enchanted_value(&situation, *stack, "repair_with_xp", (float)points));
        int32_t damage = sc_stack_damage(pool, *stack), repaired = MIN(most, damage);
        if (repaired <= 0)
            return 0;
        *stack = sc_with_damage(pool, *stack, damage - repaired);
        points -= (int32_t)((int64_t)repaired * points / most);
        if (points <= 0)
            return 0;
    }
    return points;
}

static void player_touch(sc_level *level, sc_entity *entity, sc_entity *player) {
    enum { PICKUP_DELAY_TICKS = 2 };
    sc_orb_state *orb = sc_as_orb(entity);
    if (player->player->experience.pickup_delay != 0)
        return;
    player->player->experience.pickup_delay = PICKUP_DELAY_TICKS;
    int32_t left = mend(level, player, orb->value);
    if (left > 0)
        sc_give_experience(player, left);
    orb->count = sc_wrap_add32(orb->count, -1);
    if (orb->count == 0)
        sc_entity_discard(level, entity);
}

static void start(sc_entity *entity) {
    *sc_as_orb(entity) = (sc_orb_state){.count = 1, .health = FULL_HEALTH};
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_orb_state *orb = sc_as_orb(entity);
    sc_field_int(codec, "Health", SC_NBT_SHORT, &orb->health);
    sc_field_int(codec, "Age", SC_NBT_SHORT, &orb->age);
    sc_field_int(codec, "Value", SC_NBT_SHORT, &orb->value);
    sc_field_int(codec, "Count", SC_NBT_INT, &orb->count);
    orb->count = MAX(orb->count, 1);
    if (codec->is_snapshot) {
        sc_field_flag(codec, "simctl:following", &orb->is_following);
        sc_field_int(codec, "simctl:followed", SC_NBT_INT, &orb->followed_id);
    }
}

const sc_entity_rules sc_orb_entity_rules = {.state_bytes = sizeof(sc_orb_state),
                                             .start = start,
                                             .fields = fields,
                                             .tick = tick,
                                             .hurt = hurt,
                                             .player_touch = player_touch};
