// Where each layout keeps a dimension, and how the game moves the files of an older save.
#include "corpus/anvil/files/save_files.h"
#include "sim/data/game/save_changes.h"

#include <string.h>

#define OVERWORLD_FOLDER "dimensions/minecraft/overworld/"
#define SETTINGS_FILE "data/minecraft/world_gen_settings.dat"

// The folders of the game's own dimensions in the older layout.
static const struct {
    const char *dimension, *folder;
} old_folders[] = {{"minecraft:overworld", ""},
                   {"minecraft:the_nether", "DIM-1/"},
                   {"minecraft:the_end", "DIM1/"}};

// A file or a folder that is moved. A "*" stands for the same text in both names.
typedef struct {
    const char *from, *to;
} move;

// These three tables have the moves that come with SC_ALL_IN_DIMENSIONS_FOLDER. The first two are
// within each dimension's folder. What the game does not know, such as a mod's data, stays.
static const move region_moves[] = {
    {"region/*", "region/*"}, {"entities/*", "entities/*"}, {"poi/*", "poi/*"}, {0}};

static const move dimension_moves[] = {{"data/chunks.dat", "data/minecraft/chunk_tickets.dat"},
                                       {"data/raids.dat", "data/minecraft/raids.dat"},
                                       {"data/raids_end.dat", "data/minecraft/raids.dat"},
                                       {"data/world_border.dat", "data/minecraft/world_border.dat"},
                                       {0}};

static const move world_moves[] = {
    {"playerdata/*", "players/data/*"},
    {"stats/*", "players/stats/*"},
    {"advancements/*", "players/advancements/*"},
    {"resources.zip", "resourcepacks/resources.zip"},
    {"data/scoreboard.dat", "data/minecraft/scoreboard.dat"},
    {"data/stopwatches.dat", "data/minecraft/stopwatches.dat"},
    {"data/random_sequences.dat", "data/minecraft/random_sequences.dat"},
    {"data/command_storage_*.dat", "data/*/command_storage.dat"},
    {"data/idcounts.dat", "data/minecraft/maps/last_id.dat"},
    {"data/map_*.dat", "data/minecraft/maps/*.dat"},
    {0}};

// Returns the name after the move, or NULL if the move is not for that name.
static char *after_move(const move *rule, const char *name) {
    const char *star = strchr(rule->from, '*');
    if (!star)
        return strcmp(name, rule->from) == 0 ? g_strdup(rule->to) : NULL;
    size_t before = (size_t)(star - rule->from), after = strlen(star + 1), length = strlen(name);
    if (length <= before + after || strncmp(name, rule->from, before) != 0 ||
        !g_str_has_suffix(name, star + 1))
        return NULL;
    g_autofree char *middle = g_strndup(name + before, length - before - after);
    // A part of one file's name must not become a way out of its folder.
    if (after > 0 && (middle[0] == '.' || strchr(middle, '/')))
        return NULL;
    GString *moved = g_string_new(rule->to);
    g_string_replace(moved, "*", middle, 1);
    return g_string_free(moved, false);
}

static char *after_moves(const move *moves, const char *name) {
    char *moved = NULL;
    for (; moves->from && !moved; moves++)
        moved = after_move(moves, name);
    return moved;
}

static char *new_folder(const char *dimension) {
    return g_strdelimit(g_strconcat("dimensions/", dimension, "/", NULL), ":", '/');
}

char *sc_dimension_of_folder(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(old_folders); i++)
        if (strcmp(name, old_folders[i].folder) == 0)
            return g_strdup(old_folders[i].dimension);
    g_auto(GStrv) parts = g_strsplit(name, "/", 3);
    if (g_strv_length(parts) < 3 || strcmp(parts[0], "dimensions") != 0 || !*parts[2])
        return NULL;
    return g_strdup_printf("%s:%.*s", parts[1], (int)strlen(parts[2]) - 1, parts[2]);
}

// Applies the moves within whichever dimension's folder holds the file.
static char *moved_in_dimension(const move *moves, const char *name) {
    for (const char *rest = name; rest; rest = strchr(rest, '/') ? strchr(rest, '/') + 1 : NULL) {
        g_autofree char *inner = after_moves(moves, rest);
        g_autofree char *old = inner ? g_strndup(name, (size_t)(rest - name)) : NULL;
        g_autofree char *dimension = old ? sc_dimension_of_folder(old) : NULL;
        g_autofree char *folder = dimension ? new_folder(dimension) : NULL;
        if (folder)
            return g_strconcat(folder, inner, NULL);
    }
    return NULL;
}

// The folder generated/NAMESPACE/structures has what structure blocks have saved.
static char *moved_structure(const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, "/", 4);
    if (g_strv_length(parts) < 4 || strcmp(parts[0], "generated") != 0 ||
        strcmp(parts[2], "structures") != 0)
        return NULL;
    return g_strconcat("generated/", parts[1], "/structure/", parts[3], NULL);
}

static char *moved_from_old_layout(const sc_save_files *files, const char *name) {
    // The End's raids are in the first file, and another beside it is left from older versions.
    if (strcmp(name, "DIM1/data/raids.dat") == 0 &&
        sc_save_has_file(files, "DIM1/data/raids_end.dat"))
        return NULL;
    char *moved = after_moves(world_moves, name);
    if (!moved)
        moved = moved_structure(name);
    return moved ? moved : moved_in_dimension(dimension_moves, name);
}

// Paper keeps the settings in the overworld's folder.
static bool has_new_layout(const sc_save_files *files) {
    return sc_save_has_file(files, SETTINGS_FILE) ||
           sc_save_has_file(files, OVERWORLD_FOLDER SETTINGS_FILE);
}

char *sc_save_file_name_in(const sc_save_files *files, const char *name, const sc_game *game) {
    if (!sc_game_has(game, SC_ALL_IN_DIMENSIONS_FOLDER))
        return g_strdup(name);
    // Regions are read from either layout's folders, so they are moved in any save.
    g_autofree char *moved = moved_in_dimension(region_moves, name);
    if (!moved && !has_new_layout(files))
        moved = moved_from_old_layout(files, name);
    return moved && !sc_save_has_file(files, moved) ? g_steal_pointer(&moved) : g_strdup(name);
}

char *sc_save_dimension_folder(const sc_save_files *files, const char *dimension,
                               const sc_game *game) {
    g_autofree char *folder = new_folder(dimension);
    g_autofree char *regions = g_strconcat(folder, "region/", NULL);
    bool is_new = sc_game_has(game, SC_ALL_IN_DIMENSIONS_FOLDER) ||
                  (files && sc_save_has_folder(files, regions));
    for (size_t i = 0; i < G_N_ELEMENTS(old_folders) && !is_new; i++)
        if (strcmp(dimension, old_folders[i].dimension) == 0)
            return g_strdup(old_folders[i].folder);
    return g_steal_pointer(&folder);
}
