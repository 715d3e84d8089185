// What a save says about the generation of one dimension (WorldGenSettings in the game).
//
// The game has one set of settings for the world. Paper since 26.1 has a set in each dimension's
// folder, and Bukkit before that in the level.dat of each dimension's own world. Each may have a
// seed of its own.
#pragma once

#include "corpus/anvil/settings/world_data.h"
#include "sim/data/document.h"

// The id of the saved data that holds the settings.
#define SC_GENERATION_SETTINGS "minecraft:world_gen_settings"

// The settings of one dimension.
typedef struct {
    bool has_seed;
    int64_t seed;
    bool omits_structures, has_bonus_chest;
    cJSON *definition; // its "type" and "generator", as a pack would have them, or NULL
} sc_generation_settings;

// Reads them. `data` was opened on `files`, which may be NULL.
sc_generation_settings sc_read_generation_settings(const sc_save_files *files, sc_world_data *data,
                                                   const char *dimension, sc_error *error);

// Frees what they hold.
static inline void sc_generation_settings_clear(sc_generation_settings *settings) {
    cJSON_Delete(settings->definition);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_generation_settings, sc_generation_settings_clear)
