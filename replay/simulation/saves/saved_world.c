#include "replay/simulation/saves/saved_world.h"

#include "corpus/anvil/settings/level_dat.h"
#include "corpus/corpus_files/provenance.h"
#include "replay/simulation/saves/saved_players.h"

bool sc_read_saved_pos(const sc_nbt *tag, sc_pos *pos) {
    double values[3];
    if (!sc_nbt_numbers(tag, values, 3))
        return false;
    for (int axis = 0; axis < 3; axis++)
        values[axis] = sc_clamp(values[axis], -SC_MAX_BLOCK_COORDINATE, SC_MAX_BLOCK_COORDINATE);
    *pos = (sc_pos){sc_to_int(values[0]), sc_to_int(values[1]), sc_to_int(values[2])};
    return true;
}

void sc_add_saved_data_caveats(sc_world_data *data, cJSON *provenance) {
    const GPtrArray *unknown = sc_world_data_unknown(data);
    for (guint i = 0; i < unknown->len; i++)
        sc_provenance_add_caveat(provenance, "%s is not supported", (char *)unknown->pdata[i]);
    const sc_nbt *scoreboard =
        sc_world_saved_data(data, NULL, "minecraft:scoreboard", &(sc_error){0});
    if (sc_nbt_children(sc_nbt_child(scoreboard, "Teams")))
        sc_provenance_add_caveat(
            provenance, "the save's teams have no effect on fights, pushing or predicates");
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
