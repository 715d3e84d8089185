// A llama's spit hurts each entity that it passes through, and ends on a block or in water.
//
// Unverified: no recording of the game that simctl was checked against has one.
#include "sim/entity/projectiles/kinds.h"

static void hit_entity(sc_level *level, sc_entity *spit, sc_entity *target) {
    sc_damage_source source = sc_projectile_damage("spit", spit);
    if (sc_living_owner(spit) && sc_entity_hurt(level, target, 1, source))
        sc_after_projectile_attack(target, source);
}

static void hit_block(sc_level *level, sc_entity *spit, const sc_block_hit *hit) {
    sc_entity_discard(level, spit);
}

static bool touches_air(sc_level *level, const sc_entity *spit) {
    sc_block_box around = sc_blocks_in(spit->box);
    SC_EACH_POS (pos, around) {
        if (sc_state_has(sc_get_block(level, pos), SC_IS_AIR))
            return true;
    }
    return false;
}

// It moves by the velocity that it had before its hit, so a deflection does not turn it back.
static void tick(sc_level *level, sc_entity *spit) {
    static const sc_hit_rules rules = {.hit_entity = hit_entity, .hit_block = hit_block};
    sc_projectile_base_tick(level, spit);
    if (!sc_has_supported_speed(level, spit))
        return;
    sc_vec move = spit->velocity;
    sc_hit hit = sc_find_hit(level, spit, &rules);
    sc_hit_or_deflect(level, spit, &rules, &hit);
    sc_turn_with_flight(spit);
    if (!touches_air(level, spit) || sc_is_in_water(spit)) {
        sc_entity_discard(level, spit);
        return;
    }
    sc_set_velocity(spit, sc_vec_scale(move, 0.99F));
    sc_apply_gravity(spit);
    sc_entity_set_pos(level, spit, sc_vec_add(spit->pos, move));
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *spit) {
    sc_projectile_fields(codec, spit);
}

const sc_entity_rules sc_llama_spit_entity_rules = {
    .state_bytes = sizeof(sc_projectile_state), .fields = fields, .tick = tick};
