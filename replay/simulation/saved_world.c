#include "replay/simulation/saved_world.h"

#include "corpus/anvil/level_dat.h"
#include "replay/simulation/saved_players.h"

bool sc_read_saved_pos(const sc_nbt *tag, sc_pos *pos) {
    double values[3];
    if (!sc_nbt_numbers(tag, values, 3))
        return false;
    for (int axis = 0; axis < 3; axis++)
        values[axis] = sc_clamp(values[axis], -SC_MAX_BLOCK_COORDINATE, SC_MAX_BLOCK_COORDINATE);
    *pos = (sc_pos){sc_to_int(values[0]), sc_to_int(values[1]), sc_to_int(values[2])};
    return true;
}

GHashTable *sc_saved_world_files(sc_simulation *simulation, sc_error *error) {
    const sc_chunk_provider *provider = simulation->provider;
    // The files are read afresh, since a simulation may be saved many times.
    g_autoptr(sc_world_data) data = sc_world_data_open(
        provider->save ? provider->save->files : NULL, provider->generator->game, error);
    if (!data)
        return NULL;
    if (!sc_world_stored_level(data)) {
        g_autoptr(cJSON) dimensions = sc_provider_dimensions(provider);
        sc_new_world world = {.has_seed = !provider->findings.lacks_seed,
                              .seed = provider->seed,
                              .dimensions = dimensions};
        sc_complete_new_world(data, world, error);
    }
    sc_save_settings(simulation->server, data, error);
    sc_save_loot_state(&simulation->server->loot, data, error);
    sc_save_command_data(&simulation->command_data, data, error);
    sc_save_players(simulation, data, error);
    SC_EACH_LEVEL (level, simulation->server) {
        sc_save_tickets(level, data, error);
    }
    return sc_world_data_changed_files(data, error);
}
