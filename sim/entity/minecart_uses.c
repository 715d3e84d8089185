// What a click does to each type of minecart, and the command of a command block minecart.
//
// Unverified: no recording of the game that simctl was checked against has these.
#include "sim/blocks/containers/containers.h"
#include "sim/data/tags.h"
#include "sim/entity/riding.h"
#include "sim/entity/vehicle.h"
#include "sim/level/clicks.h"

enum { TICKS_PER_FUEL = 3600, MAX_FUEL_TICKS = 32000, COMMAND_TICKS = 4 };

// Fuel sends a furnace minecart away from whoever put it in.
static void refuel(sc_level *level, sc_entity *cart, const sc_click *click) {
    sc_minecart_state *state = sc_as_minecart(cart);
    sc_item held = sc_held_stack(click)->item;
    if (state->fuel > MAX_FUEL_TICKS - TICKS_PER_FUEL ||
        !sc_item_has_tag(level->server->packs, held, "furnace_minecart_fuel", &level->error))
        return;
    state->fuel += TICKS_PER_FUEL;
    if (state->fuel > 0)
        state->push = sc_vec_multiply(sc_vec_subtract(cart->pos, click->player->pos), 1, 0, 1);
    sc_use_up_held(click);
}

bool sc_use_minecart(sc_level *level, sc_entity *cart, const sc_click *click) {
    if (!click->player)
        return false;
    switch (cart->type) {
    case SC_ENTITY_MINECART:
        return !click->is_sneaking && !cart->passengers.count &&
               sc_start_riding(click->player, cart, false);
    case SC_ENTITY_FURNACE_MINECART: refuel(level, cart, click); return true;
    // Only the player's client opens the screen of a command block.
    case SC_ENTITY_COMMAND_BLOCK_MINECART: return sc_is_creative(click);
    default: return sc_entity_slot_count(cart) && sc_open_cargo(level, cart, click);
    }
}

// Sets a number among the fields that the minecart keeps as they were given.
static void keep_number(sc_entity *cart, const char *name, sc_nbt_type type, int64_t value) {
    sc_nbt *kept = sc_nbt_get_to_edit(cart->rest, name, type);
    if (kept)
        kept->integer = value;
    else
        sc_nbt_set(cart->rest, name, sc_nbt_new_integer(&cart->arena, type, value));
}

void sc_run_minecart_command(sc_level *level, sc_entity *cart) {
    sc_minecart_state *state = sc_as_minecart(cart);
    if ((int64_t)cart->ticks - state->commanded_at < COMMAND_TICKS || !cart->rest)
        return;
    state->commanded_at = cart->ticks;
    // The command may rewrite the minecart's own data.
    g_autofree char *text = g_strdup(sc_nbt_text(cart->rest, "Command", ""));
    int32_t successes = 0;
    if (*text && level->server->game_rules[SC_RULE_COMMAND_BLOCKS_WORK])
        successes = level->server->run_command(level->server->context, level, text,
                                               sc_pos_at(cart->pos), cart);
    keep_number(cart, "SuccessCount", SC_NBT_INT, successes);
    if (sc_nbt_integer(cart->rest, "UpdateLastExecution", 1))
        keep_number(cart, "LastExecution", SC_NBT_LONG, level->game_time);
}
