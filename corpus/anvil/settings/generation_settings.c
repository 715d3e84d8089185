#include "corpus/anvil/settings/generation_settings.h"

#include "corpus/anvil/settings/dat_file.h"
#include "corpus/anvil/settings/settings_json.h"
#include "sim/data/game/save_changes.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/upgrade.h"

// Returns the settings in Bukkit's own world for the dimension, or NULL. They stay in the save when
// it is moved to the newer layout.
static const sc_nbt *read_bukkits(const sc_save_files *files, sc_arena *arena,
                                  const char *dimension, sc_error *error) {
    const sc_game *older = &sc_games[SC_SETTINGS_OUTSIDE_LEVEL_DAT - 1];
    g_autofree char *folder = sc_save_dimension_folder(NULL, dimension, older);
    g_autofree char *name = g_strconcat(folder, SC_BUKKIT_FOLDER "level.dat", NULL);
    sc_nbt *root = files && *folder ? sc_dat_read(arena, files, name, "Data", error) : NULL;
    sc_nbt *level = sc_nbt_child_to_edit(root, "Data");
    int64_t version = sc_nbt_integer(level, "DataVersion", 0);
    sc_upgrade upgrade = {
        .arena = arena, .from = (int32_t)CLAMP(version, 0, INT32_MAX), .game = older};
    return sc_nbt_child(sc_upgrade_tag(&upgrade, SC_DATA_LEVEL, level), "WorldGenSettings");
}

static const sc_nbt *find_definition(const sc_nbt *settings, const char *dimension) {
    SC_NBT_EACH (listed, sc_nbt_get(settings, "dimensions", SC_NBT_COMPOUND)) {
        if (strcmp(sc_short_name(listed->name), sc_short_name(dimension)) == 0)
            return listed;
    }
    return NULL;
}

// Each setting that is there replaces what was read before.
static void read_over(sc_generation_settings *into, const sc_nbt *settings, const char *dimension) {
    const sc_nbt *seed = sc_nbt_child(settings, "seed");
    if (seed && seed->type <= SC_NBT_LONG) {
        into->has_seed = true;
        into->seed = seed->integer;
    }
    into->omits_structures =
        !sc_nbt_integer(settings, "generate_structures",
                        sc_nbt_integer(settings, "generate_features", !into->omits_structures));
    into->has_bonus_chest = sc_nbt_integer(settings, "bonus_chest", into->has_bonus_chest);
    const sc_nbt *definition = find_definition(settings, dimension);
    if (!definition)
        return;
    cJSON_Delete(into->definition);
    into->definition = sc_nbt_as_json(definition);
}

sc_generation_settings sc_read_generation_settings(const sc_save_files *files, sc_world_data *data,
                                                   const char *dimension, sc_error *error) {
    sc_generation_settings settings = {0};
    read_over(&settings, sc_world_saved_data(data, NULL, SC_GENERATION_SETTINGS, error), dimension);
    read_over(&settings, read_bukkits(files, sc_world_data_arena(data), dimension, error),
              dimension);
    read_over(&settings, sc_world_saved_data(data, dimension, SC_GENERATION_SETTINGS, error),
              dimension);
    return settings;
}
