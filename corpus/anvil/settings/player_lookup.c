#include "corpus/anvil/settings/player_lookup.h"

#include "corpus/anvil/settings/dat_file.h"
#include "corpus/compression.h"
#include "corpus/files.h"
#include "sim/base/uuid.h"
#include "sim/data/document.h"

#define USER_CACHE "usercache.json"

static bool has_player(sc_world_data *data, const int32_t *uuid, sc_error *error) {
    return sc_nbt_children(sc_world_player(data, sc_spell_uuid(uuid).text, error)) != NULL;
}

// The cache is beside a server's world, and beside the client's folder of saves. The game does
// without one that it cannot read.
static cJSON *read_user_cache(const sc_save_files *files) {
    g_autofree char *world = g_canonicalize_filename(sc_save_paths(files)->pdata[0], NULL);
    g_autofree char *parent = g_path_get_dirname(world);
    g_autofree char *path =
        g_build_filename(parent, g_str_has_suffix(parent, "/saves") ? ".." : ".", USER_CACHE, NULL);
    sc_error ignored = {0};
    g_autoptr(GBytes) inside = sc_save_file_read(files, USER_CACHE, &ignored);
    g_autoptr(GString) text = NULL;
    if (inside)
        text = g_string_new_len(g_bytes_get_data(inside, NULL), (gssize)g_bytes_get_size(inside));
    else if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        text = sc_read_file(path, SC_MAX_CHUNK_BYTES, &ignored);
    return text ? sc_json_parse(text->str, text->len, path, 1, &ignored) : NULL;
}

static bool find_in_user_cache(const sc_save_files *files, sc_world_data *data, const char *name,
                               int32_t *uuid, sc_error *error) {
    g_autoptr(cJSON) cache = read_user_cache(files);
    const cJSON *entry;
    cJSON_ArrayForEach (entry, cache) {
        const char *known = cJSON_GetStringValue(sc_json_get(entry, "name")),
                   *text = cJSON_GetStringValue(sc_json_get(entry, "uuid"));
        if (known && text && g_ascii_strcasecmp(known, name) == 0 && sc_parse_uuid(text, uuid) &&
            has_player(data, uuid, error))
            return true;
    }
    return false;
}

// Returns when the file's player last played if it had that name then, and otherwise -1. Another
// player's damaged file is no reason to refuse this one.
static int64_t last_played_as(const sc_save_files *files, const char *file, const char *name) {
    sc_arena arena = {0};
    const sc_nbt *bukkit =
        sc_nbt_child(sc_dat_read(&arena, files, file, NULL, &(sc_error){0}), "bukkit");
    bool has_name = g_ascii_strcasecmp(sc_nbt_text(bukkit, "lastKnownName", ""), name) == 0;
    int64_t time = MAX(sc_nbt_integer(bukkit, "lastPlayed", 0), 0);
    sc_arena_free(&arena);
    return has_name ? time : -1;
}

// A name can pass from one account to another, so the last to have played under it counts.
static bool find_by_bukkit_name(const sc_save_files *files, const char *name, int32_t *uuid) {
    const GPtrArray *names = sc_save_file_names(files);
    int64_t latest = -1;
    for (guint i = 0; i < names->len; i++) {
        const char *file = names->pdata[i];
        if (!g_str_has_suffix(file, ".dat") ||
            !(g_str_has_prefix(file, "playerdata/") || g_str_has_prefix(file, "players/data/")))
            continue;
        const char *base = strrchr(file, '/') + 1;
        g_autofree char *text = g_strndup(base, strlen(base) - strlen(".dat"));
        int64_t time = last_played_as(files, file, name);
        if (time > latest && sc_parse_uuid(text, uuid))
            latest = time;
    }
    return latest >= 0;
}

bool sc_find_saved_player(const sc_save_files *files, sc_world_data *data, const char *name,
                          int32_t *uuid, sc_error *error) {
    if (find_in_user_cache(files, data, name, uuid, error))
        return true;
    sc_offline_uuid(name, uuid);
    return has_player(data, uuid, error) || find_by_bukkit_name(files, name, uuid);
}
