// A file is read and upgraded when it is first asked for, and a copy is kept, so that only a file
// that differs from its copy is written.
#include "corpus/anvil/settings/world_data.h"

#include "corpus/anvil/settings/dat_file.h"
#include "corpus/anvil/settings/level_forms.h"
#include "sim/base/uuid.h"
#include "sim/data/nbt_tables.h"
#include "sim/data/upgrades/edits.h"
#include "sim/level/entities.h"

// The game takes a file that has no DataVersion to be of 1.12.2.
enum { UNMARKED_VERSION = 1343 };

typedef struct {
    const char *id;         // that of saved data, or NULL for a player
    const char *older_name; // its name in the older layout
    sc_nbt *root;
    const sc_nbt *unchanged; // the root as it was handed out, or NULL if it must be written
} document;

struct sc_world_data {
    sc_data_names names;
    GHashTable *documents;     // by name
    const sc_nbt *stored_root; // of level.dat as it was read, or NULL if there is none
    bool is_from_backup;       // that was read from level.dat_old
    sc_nbt *root;              // of level.dat in the form of the simulated version
    // The compound "Data" in the newest form, and what that was when it was handed out. It is the
    // root's own unless that version keeps the older layout.
    sc_nbt *level;
    const sc_nbt *unchanged_level;
    const document *single_player;
    GPtrArray *unknown;
    sc_arena arena;
};

static bool has_older_layout(const sc_world_data *data) {
    return data->names.game != data->names.newest;
}

static sc_nbt *read_root(sc_world_data *data, const char *name, const char *key, sc_error *error) {
    const char *stored = g_hash_table_lookup(data->names.stored, name);
    return stored ? sc_dat_read(&data->arena, data->names.files, stored, key, error) : NULL;
}

// The game keeps the previous level.dat, and each player's previous file, and falls back on that if
// the file is missing or damaged. `is_from_backup` says whether it did.
static sc_nbt *read_root_or_backup(sc_world_data *data, const char *name, const char *key,
                                   bool *is_from_backup, sc_error *error) {
    sc_error failure = {0};
    sc_nbt *root = read_root(data, name, key, &failure);
    g_autofree char *backup = g_strconcat(name, "_old", NULL);
    sc_nbt *older = root ? NULL : read_root(data, backup, key, &(sc_error){0});
    *is_from_backup = older != NULL;
    if (sc_failed(&failure) && !older && !sc_failed(error))
        *error = failure;
    return root ? root : older;
}

static sc_upgrade upgrade_of(sc_world_data *data, const sc_nbt *marked, const sc_game *game) {
    int64_t version = sc_nbt_integer(marked, "DataVersion", UNMARKED_VERSION);
    return (sc_upgrade){
        .arena = &data->arena, .from = (int32_t)CLAMP(version, 0, INT32_MAX), .game = game};
}

static void keep_unknown(sc_world_data *data, const sc_upgrade *upgrade) {
    for (size_t i = 0; i < upgrade->unknown.count; i++)
        g_ptr_array_add(data->unknown, g_strdup(upgrade->unknown.items[i]));
}

// Returns whether it was older than that game.
static bool upgrade_level(sc_world_data *data, sc_nbt *level, const sc_game *game) {
    sc_upgrade upgrade = upgrade_of(data, level, game);
    if (upgrade.from >= game->data_version)
        return false;
    sc_upgrade_level(&upgrade, level);
    keep_unknown(data, &upgrade);
    return true;
}

// Makes a document of a root, which is upgraded first. `id` is NULL for a player.
static document *add_document(sc_world_data *data, const char *name, const char *older_name,
                              const char *id, sc_nbt *root) {
    sc_arena *arena = &data->arena;
    sc_upgrade upgrade = upgrade_of(data, root, data->names.game);
    document *added = SC_ARENA_NEW(arena, document, 1);
    *added = (document){id ? sc_arena_text(arena, id) : NULL, sc_arena_text(arena, older_name),
                        .root = root};
    if (root->count > 0 && upgrade.from < data->names.game->data_version) {
        const sc_nbt *mark = id ? sc_nbt_add(root, "id", sc_nbt_new_text(arena, added->id)) : NULL;
        sc_upgrade_tag(&upgrade, id ? SC_DATA_SAVED_DATA : SC_DATA_PLAYER, root);
        sc_nbt_remove(root, mark);
        sc_stamp_data_version(&upgrade, root);
        keep_unknown(data, &upgrade);
    }
    added->unchanged = sc_nbt_copy(arena, root);
    g_hash_table_insert(data->documents, g_strdup(name), added);
    return added;
}

// Returns a root that is of the simulated version already.
static sc_nbt *new_root(sc_world_data *data, sc_nbt *contents) {
    sc_nbt *root = sc_nbt_new(&data->arena, SC_NBT_COMPOUND);
    sc_nbt_set(root, "data", contents);
    sc_stamp_data_version(&(sc_upgrade){.arena = &data->arena, .game = data->names.game}, root);
    return root;
}

static document *add_saved_data(sc_world_data *data, const char *name, const char *dimension,
                                const char *id, sc_nbt *root) {
    g_autofree char *older_name = sc_older_saved_data_name(&data->names, dimension, id);
    return add_document(data, name, older_name, id, root);
}

static document *add_player(sc_world_data *data, const char *name, sc_nbt *root) {
    g_autofree char *older_name = g_strconcat("playerdata", strrchr(name, '/'), NULL);
    return add_document(data, name, older_name, NULL, root);
}

static char *player_file_name(const char *uuid) {
    return g_strconcat("players/data/", uuid, ".dat", NULL);
}

// The single player in level.dat counts for more than the file that it may have as well.
static void add_single_player(sc_world_data *data, sc_nbt *player) {
    int32_t parts[SC_UUID_PARTS] = {0};
    sc_read_uuid(sc_nbt_child(player, "UUID"), parts);
    sc_nbt_set(data->level, "singleplayer_uuid", sc_uuid_tag(&data->arena, parts));
    sc_stamp_data_version(&(sc_upgrade){.arena = &data->arena, .game = data->names.game}, player);
    g_autofree char *name = player_file_name(sc_spell_uuid(parts).text);
    document *added = add_player(data, name, player);
    if (!has_older_layout(data))
        added->unchanged = NULL;
    data->single_player = added;
}

// A file that the save has already is newer than a new world's default, or than a stale part.
static void add_parts(sc_world_data *data) {
    SC_AUTO sc_level_parts parts = sc_take_level_parts(&data->arena, data->level);
    for (size_t i = 0; i < parts.count; i++) {
        sc_level_part part = parts.items[i];
        g_autofree char *name = sc_saved_data_name(&data->names, part.dimension, part.id);
        if (g_hash_table_contains(data->names.stored, name))
            continue;
        document *added =
            add_saved_data(data, name, part.dimension, part.id, new_root(data, part.tag));
        if (!has_older_layout(data))
            added->unchanged = NULL;
    }
}

static void open_level(sc_world_data *data, sc_error *error) {
    sc_arena *arena = &data->arena;
    data->stored_root =
        read_root_or_backup(data, "level.dat", "Data", &data->is_from_backup, error);
    data->root =
        data->stored_root ? sc_nbt_copy(arena, data->stored_root) : sc_new_level_root(arena);
    sc_nbt *own = sc_nbt_get_to_edit(data->root, "Data", SC_NBT_COMPOUND);
    bool is_older = upgrade_level(data, own, data->names.game) || has_older_layout(data);
    data->level = has_older_layout(data) ? sc_nbt_copy(arena, own) : own;
    if (is_older) {
        sc_nbt *player = sc_take_typed(data->level, "Player", SC_NBT_COMPOUND);
        upgrade_level(data, data->level, data->names.newest);
        add_parts(data);
        if (player)
            add_single_player(data, player);
    }
    data->unchanged_level = sc_nbt_copy(arena, data->level);
}

sc_world_data *sc_world_data_open(const sc_save_files *files, const sc_game *game,
                                  sc_error *error) {
    g_autoptr(sc_world_data) data = g_new0(sc_world_data, 1);
    data->names = sc_find_data_names(files, game);
    data->documents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    data->unknown = g_ptr_array_new_with_free_func(g_free);
    open_level(data, error);
    return sc_failed(error) ? NULL : g_steal_pointer(&data);
}

void sc_world_data_free(sc_world_data *data) {
    if (!data)
        return;
    g_hash_table_unref(data->names.stored);
    g_hash_table_unref(data->documents);
    g_ptr_array_unref(data->unknown);
    sc_arena_free(&data->arena);
    g_free(data);
}

sc_arena *sc_world_data_arena(sc_world_data *data) {
    return &data->arena;
}

sc_nbt *sc_world_level(sc_world_data *data) {
    return data->level;
}

const sc_nbt *sc_world_stored_level(const sc_world_data *data) {
    return sc_nbt_get(data->stored_root, "Data", SC_NBT_COMPOUND);
}

sc_nbt *sc_world_saved_data(sc_world_data *data, const char *dimension, const char *id,
                            sc_error *error) {
    g_autofree char *name = sc_saved_data_name(&data->names, dimension, id);
    const document *found = g_hash_table_lookup(data->documents, name);
    sc_nbt *root = found ? found->root : read_root(data, name, "data", error);
    if (sc_failed(error))
        return NULL;
    if (!root)
        root = new_root(data, sc_nbt_new(&data->arena, SC_NBT_COMPOUND));
    if (!found)
        add_saved_data(data, name, dimension, id, root);
    return sc_nbt_get_to_edit(root, "data", SC_NBT_COMPOUND);
}

sc_nbt *sc_world_player(sc_world_data *data, const char *uuid, sc_error *error) {
    g_autofree char *name = player_file_name(uuid);
    const document *found = g_hash_table_lookup(data->documents, name);
    if (found)
        return found->root;
    sc_nbt *root = read_root_or_backup(data, name, NULL, &(bool){false}, error);
    if (sc_failed(error))
        return NULL;
    return add_player(data, name, root ? root : sc_nbt_new(&data->arena, SC_NBT_COMPOUND))->root;
}

const sc_data_names *sc_world_data_names(const sc_world_data *data) {
    return &data->names;
}

const GPtrArray *sc_world_data_unknown(const sc_world_data *data) {
    return data->unknown;
}

// In the older layout, a change may belong in level.dat.
static void add_to_older_layout(sc_world_data *data, const char *name, const document *changed,
                                GHashTable *files) {
    sc_nbt *level = sc_nbt_get_to_edit(data->root, "Data", SC_NBT_COMPOUND);
    if (changed == data->single_player)
        sc_nbt_set(level, "Player", sc_nbt_copy(&data->arena, changed->root));
    if (changed->id && sc_put_part_in_old_level(&data->arena, level, changed->id,
                                                sc_nbt_child(changed->root, "data")))
        return;
    const char *stored = g_hash_table_lookup(data->names.stored, name);
    g_hash_table_insert(files, g_strdup(stored ? stored : changed->older_name),
                        sc_dat_bytes(changed->root));
}

GHashTable *sc_world_data_changed_files(sc_world_data *data, sc_error *error) {
    if (sc_failed(error))
        return NULL;
    GHashTable *files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    GHashTableIter each;
    g_hash_table_iter_init(&each, data->documents);
    for (void *name, *value; g_hash_table_iter_next(&each, &name, &value);) {
        const document *next = value;
        if (sc_nbt_equal(next->root, next->unchanged))
            continue;
        if (!has_older_layout(data))
            g_hash_table_insert(files, g_strdup(name), sc_dat_bytes(next->root));
        else
            add_to_older_layout(data, name, next, files);
    }
    if (has_older_layout(data))
        sc_put_keys_in_old_level(&data->arena,
                                 sc_nbt_get_to_edit(data->root, "Data", SC_NBT_COMPOUND),
                                 data->level, data->unchanged_level);
    if (data->is_from_backup || !sc_nbt_equal(data->root, data->stored_root))
        g_hash_table_insert(files, g_strdup("level.dat"), sc_dat_bytes(data->root));
    return files;
}
