#include "sim/level/clicks.h"

#include "sim/level/drops.h"
#include "sim/level/player_drops.h"

void sc_give_to_clicker(sc_level *level, const sc_click *click, sc_stack stack) {
    if (!stack.count || sc_inventory_add(click->inventory, &stack))
        return;
    if (click->player)
        sc_throw_stack(click->player, stack, SC_THROW_AHEAD);
    else
        sc_pop_item_from_face(level, click->pos, click->face, stack);
}

// In creative mode the held item stays, and the result is given only to a player who has none.
void sc_exchange_held(sc_level *level, const sc_click *click, sc_stack result) {
    sc_use_up_held(click);
    if (sc_is_creative(click)) {
        if (!sc_inventory_contains(click->inventory, result))
            sc_inventory_add(click->inventory, &result);
    } else if (sc_held_stack(click)->count) {
        sc_give_to_clicker(level, click, result);
    } else {
        *sc_held_stack(click) = result;
    }
}

void sc_wear_held(sc_level *level, const sc_click *click, int32_t amount) {
    if (!sc_is_creative(click))
        level->rules.wear_stack(level, sc_held_stack(click), amount, click->player);
}
