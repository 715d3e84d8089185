// A trident with Loyalty flies back to its owner, through blocks, once it has hit something.
#include "sim/entity/living/living.h"
#include "sim/entity/projectiles/kinds.h"
#include "sim/loot/enchantments/enchantments.h"

// A trident that has been in a block for longer than this counts as having hit.
enum { SETTLING_TICKS = 4 };

int32_t sc_loyalty_of(sc_entity *arrow) {
    sc_stack stack = sc_as_projectile(arrow)->stack;
    if (arrow->type != SC_ENTITY_TRIDENT || !stack.components)
        return 0;
    sc_loot_situation flight = {.level = arrow->level, .origin = arrow->pos, .entity = arrow};
    float loyalty = sc_enchanted_value(&flight, stack, "trident_return_acceleration", 0);
    return CLAMP(sc_to_int(loyalty), 0, INT8_MAX);
}

// A mob has no way to pick a trident up, so it vanishes when it comes near.
static void fly_back(sc_level *level, sc_entity *trident, const sc_entity *owner, int32_t loyalty) {
    sc_arrow_state *state = sc_as_arrow(trident);
    sc_vec eyes = sc_vec_add(owner->pos, sc_vec_of(0, sc_eye_height(owner), 0));
    sc_vec way = sc_vec_subtract(eyes, trident->pos);
    if (!owner->player && sqrt(sc_vec_length_squared(way)) < owner->width + 1.0) {
        sc_entity_discard(level, trident);
        return;
    }
    trident->passes_through_blocks = true;
    sc_entity_set_pos(level, trident,
                      sc_vec_add(trident->pos, sc_vec_of(0, way.y * 0.015 * loyalty, 0)));
    sc_set_velocity(trident, sc_vec_add(sc_vec_scale(trident->velocity, 0.95),
                                        sc_vec_scale(sc_vec_normalise(way), 0.05 * loyalty)));
    if (!state->is_returning)
        sc_entity_sound(trident, "item.trident.return", 10, 1);
    state->is_returning = true;
}

void sc_return_trident(sc_level *level, sc_entity *trident) {
    sc_arrow_state *state = sc_as_arrow(trident);
    state->has_dealt_damage |= state->ticks_in_ground > SETTLING_TICKS;
    int32_t loyalty =
        state->has_dealt_damage || trident->passes_through_blocks ? sc_loyalty_of(trident) : 0;
    const sc_entity *owner = loyalty > 0 ? sc_projectile_owner(trident) : NULL;
    if (!owner)
        return;
    if (sc_is_alive(owner) && !sc_is_player_in(owner, SC_SPECTATOR)) {
        fly_back(level, trident, owner, loyalty);
        return;
    }
    if (state->pickup == SC_PICKUP_ALLOWED)
        sc_drop_from(trident, state->projectile.stack, 0.1F);
    sc_entity_discard(level, trident);
}
