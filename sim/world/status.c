#include "sim/world/status.h"

#include "sim/data/game/save_changes.h"
#include "sim/data/identifier.h"

static const char *const names[SC_STATUS_COUNT] = {
    "empty",   "structure_starts", "structure_references", "biomes", "noise", "surface",
    "carvers", "features",         "initialize_light",     "light",  "spawn", "full",
};
static const char terrain[] = "terrain";

const char *sc_status_name(sc_status status) {
    return names[status];
}

const char *sc_status_name_in(const sc_game *game, sc_status status) {
    if (status == SC_STATUS_CARVERS && sc_game_has(game, SC_TERRAIN_STATUS))
        return terrain;
    return names[status];
}

bool sc_game_has_status(const sc_game *game, sc_status status) {
    return !sc_game_has(game, SC_TERRAIN_STATUS) ||
           (status != SC_STATUS_NOISE && status != SC_STATUS_SURFACE);
}

int sc_status_find(const char *name) {
    if (sc_names_vanilla(name, terrain))
        return SC_STATUS_CARVERS;
    return sc_find_name(name, names, SC_STATUS_COUNT);
}

const char *sc_status_spelt(const char *name) {
    return sc_names_vanilla(name, terrain) ? terrain : names[sc_status_find(name)];
}

const sc_game *sc_chunk_format(const sc_chunk *chunk) {
    const sc_game *game = &sc_games[SC_GAMES - 1];
    while (game > sc_games && game->data_version > chunk->data_version)
        game--;
    return game;
}

const char *sc_chunk_status_name(const sc_chunk *chunk) {
    return sc_status_name_in(sc_chunk_format(chunk), chunk->status);
}
