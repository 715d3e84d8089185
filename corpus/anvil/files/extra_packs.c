#include "corpus/anvil/files/extra_packs.h"

#include "corpus/anvil/files/save_packs.h"
#include "corpus/anvil/settings/dat_file.h"
#include "corpus/compression.h"
#include "corpus/files.h"
#include "sim/data/upgrades/edits.h"

static bool save_has_same_pack(const sc_packs *packs, const sc_archive *archive) {
    sc_hash digest = sc_archive_digest(archive);
    for (size_t i = 0; i < sc_packs_count(packs); i++) {
        if (sc_packs_role(packs, i) != SC_SAVED_PACK)
            continue;
        sc_hash other = sc_archive_digest(sc_packs_archive(packs, i));
        if (sc_hash_equal(&digest, &other))
            return true;
    }
    return false;
}

GPtrArray *sc_extra_pack_paths(const sc_packs *packs) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < sc_packs_count(packs); i++) {
        const sc_archive *archive = sc_packs_archive(packs, i);
        if (sc_packs_role(packs, i) == SC_EXTRA_PACK && !save_has_same_pack(packs, archive))
            g_ptr_array_add(paths, g_strdup(sc_archive_absolute_path(archive)));
    }
    return paths;
}

static bool is_taken(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, SC_PACKS_FOLDER, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

// Returns the pack's own name, with a number before it if another pack has that. The game takes a
// file only if its name ends with ".zip".
static char *choose_name(const char *folder, const sc_archive *archive) {
    g_autofree char *path = g_canonicalize_filename(sc_archive_name(archive), NULL);
    g_autofree char *own = g_strdelimit(g_filename_display_basename(path), "/\\", '_');
    if (g_str_has_suffix(own, ".zip") && own[0] != '.')
        own[strlen(own) - strlen(".zip")] = '\0';
    const char *suffix = sc_archive_is_plain_zip(archive) ? ".zip" : "";
    char *name = g_strconcat(own, suffix, NULL);
    for (int number = 2; is_taken(folder, name); number++) {
        g_free(name);
        name = g_strdup_printf("%d-%s%s", number, own, suffix);
    }
    return name;
}

// Writes a file of a pack, or with no `inner` the pack itself, and frees the bytes.
static void write_file(const char *folder, const char *pack, const char *inner, GString *bytes,
                       sc_error *error) {
    g_autoptr(GString) owned = bytes;
    g_autofree char *name = g_build_path("/", SC_PACKS_FOLDER, pack, inner, NULL);
    if (owned)
        sc_write_file_in(folder, name, owned->str, owned->len, error);
}

// simctl takes a pack that has no pack.mcmeta, and the game does not.
static GString *new_mcmeta(const sc_game *game) {
    GString *text = g_string_new("");
    g_string_printf(text,
                    "{\"pack\": {\"description\": \"\", \"min_format\": %d, \"max_format\": %d}}\n",
                    game->pack_major, game->pack_major);
    return text;
}

// Returns the name under which level.dat lists the copy, or NULL on failure.
static char *copy_pack(const char *path, const char *folder, const sc_game *game, sc_error *error) {
    g_autoptr(sc_archive) archive = sc_archive_open(path, error);
    if (!archive)
        return NULL;
    g_autofree char *name = choose_name(folder, archive);
    if (sc_archive_is_plain_zip(archive)) {
        write_file(folder, name, NULL, sc_read_file(path, SC_MAX_TEXT_BYTES, error), error);
    } else {
        write_file(folder, name, "pack.mcmeta", new_mcmeta(game), error);
        for (size_t i = 0; i < sc_archive_count(archive) && !sc_failed(error); i++)
            write_file(folder, name, sc_archive_path(archive, i),
                       sc_archive_read(archive, i, error), error);
    }
    return sc_failed(error) ? NULL : g_strconcat(SC_FILE_PACK_PREFIX, name, NULL);
}

// A name may be listed already, for a pack that the save had lost.
static void remove_from(sc_nbt *list, const GPtrArray *names) {
    SC_NBT_EACH_TO_EDIT (element, list) {
        bool is_kept = element->type == SC_NBT_STRING;
        for (guint i = 0; i < names->len && is_kept; i++)
            is_kept = strcmp(element->text, names->pdata[i]) != 0;
        if (!is_kept)
            sc_nbt_remove(list, element);
    }
}

static bool is_listed(const sc_nbt *list, const char *name) {
    SC_NBT_EACH (element, list) {
        if (strcmp(element->text, name) == 0)
            return true;
    }
    return false;
}

// The game would put the packs that are in neither list on top, so they are listed first.
static void list_found_packs(sc_arena *arena, sc_nbt *enabled, const sc_nbt *disabled,
                             const char *folder, const GPtrArray *names) {
    g_autofree char *packs = g_build_filename(folder, SC_PACKS_FOLDER, NULL);
    g_autoptr(GPtrArray) found = sc_list_folder(packs);
    for (guint i = 0; i < found->len; i++) {
        g_autofree char *id = g_strconcat(SC_FILE_PACK_PREFIX, found->pdata[i], NULL);
        g_autofree char *meta = g_build_filename(packs, found->pdata[i], "pack.mcmeta", NULL);
        bool is_pack = g_str_has_suffix(id, ".zip") || g_file_test(meta, G_FILE_TEST_EXISTS);
        if (is_pack && !is_listed(enabled, id) && !is_listed(disabled, id))
            sc_nbt_append(enabled, sc_nbt_new_text(arena, sc_arena_text(arena, id)));
    }
    remove_from(enabled, names);
}

static void enable(sc_arena *arena, sc_nbt *level, const char *folder, const GPtrArray *names) {
    sc_upgrade edit = {.arena = arena};
    sc_nbt *lists = sc_ensure_key(&edit, level, "DataPacks", SC_NBT_COMPOUND);
    sc_nbt *enabled = sc_ensure_key(&edit, lists, "Enabled", SC_NBT_LIST);
    remove_from(enabled, names);
    sc_nbt *disabled = sc_ensure_key(&edit, lists, "Disabled", SC_NBT_LIST);
    remove_from(disabled, names);
    if (enabled->count == 0)
        sc_nbt_append(enabled, sc_nbt_new_text(arena, "vanilla"));
    list_found_packs(arena, enabled, disabled, folder, names);
    for (guint i = 0; i < names->len; i++)
        sc_nbt_append(enabled, sc_nbt_new_text(arena, names->pdata[i]));
}

static bool enable_in_level_dat(const char *folder, const GPtrArray *names, sc_error *error) {
    g_autofree char *path = g_build_filename(folder, "level.dat", NULL);
    g_autoptr(GString) stored = sc_read_file(path, SC_MAX_CHUNK_BYTES, error);
    sc_arena arena = {0};
    sc_nbt *root = stored ? sc_dat_parse(&arena, (uint8_t *)stored->str, stored->len, error) : NULL;
    sc_nbt *level = sc_nbt_get_to_edit(root, "Data", SC_NBT_COMPOUND);
    if (level) {
        enable(&arena, level, folder, names);
        g_autoptr(GBytes) changed = sc_dat_bytes(root);
        sc_write_file_in(folder, "level.dat", g_bytes_get_data(changed, NULL),
                         g_bytes_get_size(changed), error);
    }
    sc_arena_free(&arena);
    return !sc_failed(error);
}

bool sc_write_extra_packs(const GPtrArray *paths, const char *folder, const sc_game *game,
                          sc_error *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; paths && i < paths->len && !sc_failed(error); i++)
        g_ptr_array_add(names, copy_pack(paths->pdata[i], folder, game, error));
    return !sc_failed(error) && (names->len == 0 || enable_in_level_dat(folder, names, error));
}
