#include "corpus/anvil/settings/data_names.h"

#include "sim/base/list.h"
#include "sim/data/game/save_changes.h"
#include "sim/data/identifier.h"

#define OVERWORLD "minecraft:overworld"

sc_data_names sc_find_data_names(const sc_save_files *files, const sc_game *game) {
    bool is_new = sc_game_has(game, SC_SETTINGS_OUTSIDE_LEVEL_DAT);
    sc_data_names names = {files, game, is_new ? game : &sc_games[SC_SETTINGS_OUTSIDE_LEVEL_DAT],
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    const GPtrArray *all = files ? sc_save_file_names(files) : NULL;
    for (guint i = 0; all && i < all->len; i++) {
        char *name = all->pdata[i];
        if (g_str_has_suffix(name, ".dat") || g_str_has_suffix(name, ".dat_old"))
            g_hash_table_insert(names.stored, sc_save_file_name_in(files, name, names.newest),
                                name);
    }
    return names;
}

static char *name_in_dimension(const sc_data_names *names, const char *dimension, const char *id) {
    g_autofree char *folder =
        dimension ? sc_save_dimension_folder(NULL, dimension, names->newest) : g_strdup("");
    g_autofree char *path = g_strdelimit(g_strdup(id), ":", '/');
    return g_strconcat(folder, "data/", path, ".dat", NULL);
}

// Paper gives each dimension its own copy of some of the world's data. The overworld's stands for
// the world's.
char *sc_saved_data_name(const sc_data_names *names, const char *dimension, const char *id) {
    static const char *const own[] = {"game_rules", "weather", "world_clocks"};
    if (dimension)
        return name_in_dimension(names, dimension, id);
    g_autofree char *shared = name_in_dimension(names, NULL, id);
    g_autofree char *papers = name_in_dimension(names, OVERWORLD, id);
    g_autofree char *sign = name_in_dimension(names, OVERWORLD, "minecraft:world_gen_settings");
    bool is_papers = g_hash_table_contains(names->stored, papers) ||
                     (g_hash_table_contains(names->stored, sign) &&
                      !g_hash_table_contains(names->stored, shared) &&
                      sc_find_name(id, own, G_N_ELEMENTS(own)) >= 0);
    return is_papers ? g_steal_pointer(&papers) : g_steal_pointer(&shared);
}

char *sc_older_saved_data_name(const sc_data_names *names, const char *dimension, const char *id) {
    g_autofree char *folder =
        dimension ? sc_save_dimension_folder(names->files, dimension, names->game) : g_strdup("");
    const char *name = sc_short_name(id);
    if (g_str_has_suffix(id, ":command_storage"))
        return g_strdup_printf("data/command_storage_%.*s.dat", (int)strcspn(id, ":"), id);
    if (sc_names_vanilla(id, "chunk_tickets"))
        name = "chunks";
    else if (sc_names_vanilla(id, "maps/last_id"))
        name = "idcounts";
    return g_strconcat(folder, "data/", name, ".dat", NULL);
}

// Lists what `pick` makes of each file whose name ends so, without that end. It may give NULL.
static GPtrArray *list_files(const sc_data_names *names, const char *end,
                             char *(*pick)(const char *start)) {
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, names->stored);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
        g_autofree char *start =
            g_str_has_suffix(name, end) ? g_strndup(name, strlen(name) - strlen(end)) : NULL;
        char *picked = start ? pick(start) : NULL;
        if (picked)
            g_ptr_array_add(found, picked);
    }
    sc_sort_texts(found);
    return found;
}

static char *pick_dimension(const char *folder) {
    g_autofree char *dimension =
        g_str_has_prefix(folder, "dimensions/") ? sc_dimension_of_folder(folder) : NULL;
    return dimension && sc_identifier_valid(dimension) ? g_steal_pointer(&dimension) : NULL;
}

GPtrArray *sc_list_dimensions_with(const sc_data_names *names, const char *id) {
    g_autofree char *end = name_in_dimension(names, NULL, id);
    return list_files(names, end, pick_dimension);
}

static char *pick_namespace(const char *folder) {
    const char *space = g_str_has_prefix(folder, "data/") ? folder + strlen("data/") : "";
    return *space && !strpbrk(space, "/:") ? g_strdup(space) : NULL;
}

GPtrArray *sc_list_storage_namespaces(const sc_data_names *names) {
    return list_files(names, "/command_storage.dat", pick_namespace);
}
