// The smash of a mace, which turns a fall into damage and throws back those who stand near.
#include "sim/entity/move.h"
#include "sim/entity/player/attack.h"

// The falls that make a smash and a heavy one, and how far from the target it is felt.
#define LEAST_FALL 1.5
#define HEAVY_FALL 5.0
#define RADIUS 3.5

bool sc_would_smash(const sc_entity *entity, sc_stack weapon) {
    return weapon.item == SC_ITEM_MACE && entity->fall_distance > LEAST_FALL &&
           !entity->living->is_gliding;
}

// The first three blocks of the fall add 4 each, the next five 2, and the rest 1.
float sc_smash_damage(const sc_blow *blow) {
    double fall = blow->player->fall_distance, damage = 22 + fall - 8;
    if (fall <= 3)
        damage = 4 * fall;
    else if (fall <= 8)
        damage = 12 + 2 * (fall - 3);
    return (float)(damage +
                   sc_enchanted_for(blow, blow->target, "smash_damage_per_fallen_block", 0) * fall);
}

static void throw_back(const sc_blow *blow, bool is_heavy) {
    const sc_entity *target = blow->target;
    SC_EACH_ENTITY (other, target->level, sc_box_inflate(target->box, RADIUS)) {
        if (!other->living || other == target || other == blow->player ||
            sc_entity_is_intangible(other))
            continue;
        sc_vec way = sc_vec_subtract(other->pos, target->pos);
        double power = (RADIUS - sqrt(sc_vec_length_squared(way))) * 0.7F * (is_heavy ? 2 : 1) *
                       (1 - sc_attribute_value(other, SC_ATTRIBUTE_KNOCKBACK_RESISTANCE));
        sc_vec push = sc_vec_scale(sc_vec_normalise(way), power);
        if (power > 0)
            sc_add_velocity(other, push.x, 0.7F, push.z);
    }
}

void sc_smash(const sc_blow *blow) {
    enum { SMASH_EVENT = 2013, PARTICLES = 750 };
    sc_entity *entity = blow->player;
    const sc_living *living = entity->living;
    bool is_heavy = entity->fall_distance > HEAVY_FALL;
    entity->velocity.y = 0.01F;
    sc_ignore_fall_to(entity, living->has_impulse && living->impulse_pos.y <= entity->pos.y
                                  ? living->impulse_pos
                                  : entity->pos);
    const char *sound = is_heavy ? "item.mace.smash_ground_heavy" : "item.mace.smash_ground";
    sc_player_sound(entity, blow->target->is_on_ground ? sound : "item.mace.smash_air", "player", 1,
                    1);
    sc_level_event(entity->level, sc_ground_of(entity->level, blow->target, 1e-5F), NULL,
                   SMASH_EVENT, PARTICLES);
    throw_back(blow, is_heavy);
}
