#include "corpus/anvil/anvil.h"

#include "corpus/anvil/level_dat.h"
#include "corpus/anvil/region.h"
#include "sim/data/identifier.h"

// How many folders deep the search under dimensions/ goes. It also ends a loop of symlinks.
enum { MAX_DIMENSION_DEPTH = 8 };

static bool is_folder(const char *parent, const char *name) {
    g_autofree char *path = g_build_filename(parent, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool holds_regions(const char *folder) {
    g_autoptr(GPtrArray) names = sc_list_folder(folder);
    sc_chunk_pos region;
    for (guint i = 0; i < names->len; i++)
        if (sc_region_of_name(names->pdata[i], &region))
            return true;
    return false;
}

// Returns whether it is the folder of a world or of a dimension, and not a bare folder of regions.
static bool is_world_folder(const char *folder) {
    static const struct {
        const char *name;
        bool must_hold_regions;
    } signs[] = {{"level.dat", false},  {"region", true}, {"entities", true},
                 {"dimensions", false}, {"DIM-1", false}, {"DIM1", false}};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        g_autofree char *path = g_build_filename(folder, signs[i].name, NULL);
        if (signs[i].must_hold_regions ? holds_regions(path)
                                       : g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

bool sc_is_save(const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return is_world_folder(path) || holds_regions(path);
    g_autofree char *name = g_path_get_basename(path);
    sc_chunk_pos region;
    return strcmp(name, "level.dat") == 0 || sc_region_of_name(name, &region);
}

static bool list_regions(sc_source *source, const char *folder, const char *dimension,
                         sc_error *error) {
    if (!sc_check_listable(folder, error))
        return false;
    g_autoptr(GPtrArray) names = sc_list_folder(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        sc_chunk_pos region;
        if (sc_region_of_name(names->pdata[i], &region) &&
            !sc_region_list(source, path, dimension, region, error))
            return false;
    }
    return true;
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
        g_autofree char *path = g_strdup_printf("%s/r.%d.%d.mca", folder, region.x, region.z);
        entries[i].has_entity_region = g_file_test(path, G_FILE_TEST_EXISTS);
        last = region;
    }
}

static void list_dimension(sc_source *source, const char *folder, const char *dimension,
                           sc_error *error) {
    g_autofree char *terrain = g_build_filename(folder, "region", NULL);
    g_autofree char *entities = g_build_filename(folder, "entities", NULL);
    size_t first = source->entries.count;
    dimension = sc_arena_text(&source->arena, dimension);
    list_regions(source, terrain, dimension, error);
    size_t first_of_entities = source->entries.count;
    list_regions(source, entities, dimension, error);
    join_entities(source, first, first_of_entities, is_folder(folder, "entities"));
    find_entity_regions(source, first, entities);
}

// Returns what goes before the name of a folder, at that depth under dimensions/, in the name of a
// dimension: the folder a/b/c holds the dimension "a:b/c".
static const char *separator_at(int depth) {
    if (depth == 0)
        return "";
    return depth == 1 ? ":" : "/";
}

// Searches a folder under dimensions/ for dimensions. `name` is as much of a dimension's name as
// the folders so far spell.
static void find_dimensions(sc_source *source, const char *folder, const char *name, int depth,
                            sc_error *error) {
    if (depth >= 2 && (is_folder(folder, "region") || is_folder(folder, "entities"))) {
        if (sc_identifier_valid(name))
            list_dimension(source, folder, name, error);
        else
            sc_fail(error, "%s: not a valid name for a dimension", folder);
        return;
    }
    sc_check_listable(folder, error);
    g_autoptr(GPtrArray) names = sc_list_folder(folder);
    for (guint i = 0; i < names->len && depth < MAX_DIMENSION_DEPTH; i++) {
        g_autofree char *inner = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *longer = g_strconcat(name, separator_at(depth), names->pdata[i], NULL);
        find_dimensions(source, inner, longer, depth + 1, error);
    }
}

// Tells a dimension from the name of its folder alone. This serves the older layout, and a folder
// that is given without its world.
static const char *dimension_by_folder(const char *folder) {
    g_autofree char *full = g_canonicalize_filename(folder, NULL); // Only its name is used.
    if (g_str_has_suffix(full, "/DIM-1") || g_str_has_suffix(full, "/minecraft/the_nether"))
        return "minecraft:the_nether";
    if (g_str_has_suffix(full, "/DIM1") || g_str_has_suffix(full, "/minecraft/the_end"))
        return "minecraft:the_end";
    return "minecraft:overworld";
}

static void list_world(sc_source *source, const char *folder, sc_error *error) {
    g_autofree char *dimensions = g_build_filename(folder, "dimensions", NULL);
    find_dimensions(source, dimensions, "", 0, error);
    for (int i = 0; i < SC_OLD_DIMENSION_FOLDERS; i++) {
        g_autofree char *inner = g_build_filename(folder, sc_old_dimension_folders[i].folder, NULL);
        list_dimension(source, inner, dimension_by_folder(inner), error);
    }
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

static bool list_save(sc_source *source, sc_error *error) {
    bool is_file = !g_file_test(source->path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_file ? g_path_get_dirname(source->path) : g_strdup(source->path);
    g_autofree char *parent = g_build_filename(folder, "..", NULL);
    g_autofree char *name = g_path_get_basename(source->path);
    sc_chunk_pos region;
    if (is_file && sc_region_of_name(name, &region))
        return sc_region_list(source, source->path, dimension_by_folder(parent), region, error);
    if (!is_world_folder(folder))
        return list_regions(source, folder, dimension_by_folder(parent), error);
    list_world(source, folder, error);
    return !sc_failed(error) && sc_level_dat_read(folder, source->provenance, error);
}

bool sc_save_open(sc_source *source, sc_error *error) {
    source->read_chunk = read_chunk;
    source->provenance = cJSON_CreateObject();
    cJSON_AddStringToObject(source->provenance, "kind", "save");
    if (!list_save(source, error))
        return false;
    name_game_by_chunks(source);
    return true;
}
