#include "sim/data/game/presence.h"

sc_state sc_pattern_state_in(const sc_game *game, sc_state_pattern pattern) {
    const sc_block_info *block = sc_state_info(pattern.state);
    sc_state state = sc_default_states[game->id][sc_state_block[pattern.state]];
    for (int i = 0; i < block->property_count; i++) {
        sc_property property = block->properties[i].property;
        if (pattern.named >> i & 1)
            state = sc_state_with(state, property, sc_state_get(pattern.state, property));
    }
    return state;
}

static bool require(const sc_game *game, int since, const char *name, sc_error *error) {
    return sc_game_has(game, since) || sc_fail(error, "Minecraft %s has no %s, which came in %s",
                                               game->name, name, sc_games[since].name);
}

bool sc_require_state(const sc_game *game, sc_state state, sc_error *error) {
    if (sc_game_has_state(game, state) || state == SC_STAND_IN)
        return true;
    if (!require(game, sc_block_since[sc_state_block[state]], sc_state_info(state)->name, error))
        return false;
    const sc_game *first = game;
    while (!sc_game_has_state(first, state))
        first++;
    g_autoptr(GString) name = g_string_new("");
    sc_state_append_name(name, state);
    return require(game, (int)first->id, name->str, error);
}

bool sc_require_item(const sc_game *game, sc_item item, sc_error *error) {
    return require(game, sc_item_since[item], sc_items[item].name, error);
}

bool sc_require_entity_type(const sc_game *game, sc_entity_type type, sc_error *error) {
    return require(game, sc_entity_since[type], sc_entity_types[type].name, error);
}
