#include "sim/data/game/presence.h"

static bool require(const sc_game *game, int since, const char *name, sc_error *error) {
    return sc_game_has(game, since) || sc_fail(error, "Minecraft %s has no %s, which came in %s",
                                               game->name, name, sc_games[since].name);
}

bool sc_require_state(const sc_game *game, sc_state state, sc_error *error) {
    if (sc_game_has_state(game, state))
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
