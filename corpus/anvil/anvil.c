#include "corpus/anvil/anvil.h"

#include "corpus/anvil/region.h"
#include "corpus/anvil/settings/level_dat.h"
#include "sim/data/identifier.h"

static void list_regions(sc_source *source, const GPtrArray *names, const char *folder,
                         const char *dimension, sc_error *error) {
    for (guint i = 0; i < names->len && !sc_failed(error); i++) {
        const char *name = names->pdata[i];
        sc_chunk_pos region;
        if (g_str_has_prefix(name, folder) && sc_region_of_name(name + strlen(folder), &region))
            sc_region_list(source, name, dimension, region, error);
    }
}

static int by_position(const void *a, const void *b, void *context) {
    return sc_chunk_pos_compare(((const sc_source_entry *)a)->place.pos,
                                ((const sc_source_entry *)b)->place.pos);
}

// Merges the two entries that a chunk has if it is in both a terrain file and an entities file. The
// entries from `first` on are one dimension's terrain, and those from `first_of_entities` on are
// its entities. The sort is stable, so a chunk's terrain comes just before its entities.
static void join_entities(sc_source *source, size_t first, size_t first_of_entities,
                          bool has_entity_files) {
    sc_source_entry *entries = source->entries.items;
    for (size_t i = first_of_entities; i < source->entries.count; i++) {
        entries[i].entities = entries[i].terrain;
        entries[i].terrain = (sc_stored_part){0};
    }
    if (source->entries.count > first)
        sc_sort(entries + first, source->entries.count - first, sizeof *entries, by_position, NULL);
    size_t kept = first;
    for (size_t i = first; i < source->entries.count; i++) {
        entries[i].has_entity_files = has_entity_files;
        if (kept > first && entries[i].entities.bytes &&
            by_position(&entries[kept - 1], &entries[i], NULL) == 0)
            entries[kept - 1].entities = entries[i].entities;
        else
            entries[kept++] = entries[i];
    }
    source->entries.count = kept;
}

// Notes which of the entries from `first` on have their region's file in the entities folder.
static void find_entity_regions(sc_source *source, size_t first, const char *folder) {
    sc_source_entry *entries = source->entries.items;
    sc_chunk_pos last = {0};
    for (size_t i = first; i < source->entries.count; i++) {
        sc_chunk_pos region = {entries[i].place.pos.x >> 5, entries[i].place.pos.z >> 5};
        if (i > first && sc_chunk_pos_equal(region, last)) {
            entries[i].has_entity_region = entries[i - 1].has_entity_region;
            continue;
        }
        g_autofree char *path = g_strdup_printf("%sr.%d.%d.mca", folder, region.x, region.z);
        entries[i].has_entity_region = sc_save_has_file(source->files, path);
        last = region;
    }
}

// `names` has the region files in the dimension's folder.
static void list_dimension(sc_source *source, const char *folder, const GPtrArray *names,
                           sc_error *error) {
    g_autofree char *terrain = g_strconcat(folder, "region/", NULL);
    g_autofree char *entities = g_strconcat(folder, "entities/", NULL);
    g_autofree char *id = sc_dimension_of_folder(folder);
    if (!id)
        return;
    if (!sc_identifier_valid(id)) {
        g_autofree char *name = g_strndup(folder, strlen(folder) - 1);
        g_autofree char *path = sc_save_file_path(source->files, name);
        sc_fail(error, "%s: not a valid name for a dimension", path);
    }
    const char *dimension = sc_arena_text(&source->arena, id);
    size_t first = source->entries.count;
    list_regions(source, names, terrain, dimension, error);
    size_t first_of_entities = source->entries.count;
    list_regions(source, names, entities, dimension, error);
    join_entities(source, first, first_of_entities, sc_save_has_folder(source->files, entities));
    find_entity_regions(source, first, entities);
}

// Returns the folder that holds the folder of a region file of terrain or entities, or NULL for any
// other file.
static char *folder_above_regions(const char *name) {
    g_autofree char *file = g_path_get_basename(name);
    g_autofree char *parent = g_path_get_dirname(name);
    g_autofree char *kind = g_path_get_basename(parent);
    sc_chunk_pos region;
    if (!sc_region_of_name(file, &region) || strstr(name, "/.") ||
        (strcmp(kind, "region") != 0 && strcmp(kind, "entities") != 0))
        return NULL;
    return g_strndup(parent, strlen(parent) - strlen(kind));
}

static void list_dimensions(sc_source *source, sc_error *error) {
    const GPtrArray *names = sc_save_file_names(source->files);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) regions =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *folder = folder_above_regions(names->pdata[i]);
        if (!folder || strstr(folder, "/" SC_BUKKIT_FOLDER "dimensions/"))
            continue;
        if (!g_hash_table_contains(regions, folder)) {
            g_ptr_array_add(folders, g_strdup(folder));
            g_hash_table_insert(regions, folders->pdata[folders->len - 1], g_ptr_array_new());
        }
        g_ptr_array_add(g_hash_table_lookup(regions, folder), names->pdata[i]);
    }
    for (guint i = 0; i < folders->len && !sc_failed(error); i++)
        list_dimension(source, folders->pdata[i], g_hash_table_lookup(regions, folders->pdata[i]),
                       error);
}

// Reads a chunk's terrain and its entities, and joins them. One that has only entities becomes a
// chunk with no sections.
static sc_chunk *read_chunk(const sc_source_entry *entry, sc_error *error) {
    g_autoptr(sc_chunk) entities =
        entry->entities.bytes ? sc_region_read_chunk(&entry->entities, entry->place.pos, error)
                              : NULL;
    if (!entry->terrain.bytes || sc_failed(error))
        return g_steal_pointer(&entities);
    sc_chunk *chunk = sc_region_read_chunk(&entry->terrain, entry->place.pos, error);
    if (chunk && entities)
        chunk->entities = sc_nbt_copy(&chunk->arena, entities->entities);
    if (chunk)
        chunk->knows_entities |= entry->has_entity_files;
    return chunk;
}

// Names the version in the provenance if level.dat did not. It is that of the first chunk that can
// be read, if simctl simulates that. A chunk that cannot be read is reported when it is used.
static void name_game_by_chunks(sc_source *source) {
    enum { MOST_TRIES = 16 };
    if (sc_json_get(source->provenance, "game"))
        return;
    g_autoptr(sc_chunk) chunk = NULL;
    for (size_t i = 0; i < MIN(source->entries.count, MOST_TRIES) && !chunk; i++)
        chunk = read_chunk(&source->entries.items[i], &(sc_error){0});
    const sc_game *game = chunk ? sc_game_of_data_version(chunk->data_version) : NULL;
    if (game)
        cJSON_AddStringToObject(source->provenance, "game", game->name);
}

bool sc_save_open(sc_source *source, sc_error *error) {
    source->read_chunk = read_chunk;
    source->provenance = cJSON_CreateObject();
    cJSON_AddStringToObject(source->provenance, "kind", "save");
    if (!(source->files = sc_save_files_open(source->path, error)))
        return false;
    const GPtrArray *paths = sc_save_paths(source->files);
    for (guint i = 0; i < paths->len; i++)
        sc_source_add_input(source, paths->pdata[i]);
    list_dimensions(source, error);
    if (sc_failed(error) || !sc_level_dat_read(source->files, source->provenance, error))
        return false;
    name_game_by_chunks(source);
    return true;
}
