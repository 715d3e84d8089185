// A wind charge bursts on what it hits. The burst breaks nothing and hurts nobody, but it throws
// entities and works doors and switches. fireball.c has its flight.
#include "sim/entity/projectiles/kinds.h"
#include "sim/explosion/explosion.h"

// How far in front of a block's face the burst is.
#define STAND_OFF 0.25

void sc_burst_wind_charge(sc_level *level, sc_entity *charge, sc_vec centre) {
    bool is_a_breezes = charge->type == SC_ENTITY_BREEZE_WIND_CHARGE;
    sc_explode(level, (sc_explosion){.center = centre,
                                     .radius = is_a_breezes ? 3 : 1.2F,
                                     .triggers = true,
                                     .source = charge,
                                     .deals_no_damage = true,
                                     .has_own_knockback = !is_a_breezes,
                                     .knockback = 1.22F,
                                     .is_wind = true});
}

static bool can_hit(const sc_entity *charge, const sc_entity *target, bool usual) {
    return usual && !target->passes_through_blocks && !sc_is_wind_charge(target) &&
           target->kind != SC_KIND_END_CRYSTAL;
}

static void hit_entity(sc_level *level, sc_entity *charge, sc_entity *target) {
    sc_damage_source source = {
        .type = "wind_charge", .direct = charge, .attacker = sc_living_owner(charge)};
    if (sc_entity_hurt(level, target, 1, source) && target->living)
        sc_after_projectile_attack(target, source);
    sc_burst_wind_charge(level, charge, charge->pos);
}

static void hit_block(sc_level *level, sc_entity *charge, const sc_block_hit *hit) {
    sc_burst_wind_charge(level, charge,
                         sc_vec_add(hit->point, sc_vec_toward(hit->face, STAND_OFF)));
}

static void finish(sc_level *level, sc_entity *charge, const sc_hit *hit) {
    sc_entity_discard(level, charge);
}

const sc_hit_rules sc_wind_charge_hit_rules = {
    .can_hit = can_hit, .hit_entity = hit_entity, .hit_block = hit_block, .finish = finish};
