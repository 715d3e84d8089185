#include "corpus/anvil/save_writer.h"

#include "corpus/anvil/changes/poi.h"
#include "corpus/anvil/changes/run_changes.h"
#include "corpus/anvil/chunk_nbt.h"
#include "corpus/anvil/files/extra_packs.h"
#include "corpus/anvil/region.h"
#include "corpus/anvil/region_write.h"
#include "corpus/anvil/settings/level_dat.h"
#include "corpus/corpus_files/provenance.h"
#include "corpus/output/paths.h"
#include "sim/data/nbt_edit.h"
#include "sim/data/upgrades/chunks/chunk_steps.h"
#include "sim/data/upgrades/edits.h"
#include "sim/level/entity_nbt.h"

#include <glib/gstdio.h>

struct sc_save_writer {
    sc_output *output;
    sc_chunk_spools chunks; // each as it would be in a new world
};

sc_save_writer *sc_save_writer_create(sc_output *output, sc_error *error) {
    sc_save_writer *writer = g_new0(sc_save_writer, 1);
    writer->output = output;
    if (!sc_chunk_spools_open(&writer->chunks, output, error))
        g_clear_pointer(&writer, sc_save_writer_free);
    return writer;
}

void sc_save_writer_free(sc_save_writer *writer) {
    if (writer)
        sc_chunk_spools_clear(&writer->chunks);
    g_free(writer);
}

// The game keeps players in files of their own, each with a vehicle that only it rides.
// It saves no chunk of entities that is empty, and for that this returns NULL.
static GString *entities_but_players(const sc_chunk *chunk) {
    sc_arena arena = {0};
    sc_chunk without = *chunk;
    sc_nbt *list = sc_nbt_copy(&arena, chunk->entities);
    SC_NBT_EACH_TO_EDIT (entity, list) {
        if (strcmp(sc_nbt_text(entity, "id", ""), "minecraft:player") == 0 ||
            sc_remove_saved_players(entity) == 1)
            sc_nbt_remove(list, entity);
    }
    without.entities = list;
    GString *saved = sc_nbt_children(list) ? sc_entities_to_nbt(&without) : NULL;
    sc_arena_free(&arena);
    return saved;
}

bool sc_save_writer_add(sc_save_writer *writer, const char *dimension, const sc_chunk *chunk,
                        sc_error *error) {
    // The game would look for the older layout under such a DataVersion.
    if (chunk->section_count > 0 && chunk->data_version < SC_CHUNK_LAYOUT_VERSION)
        return sc_fail(error, "chunk (%d, %d) is from before 1.18, and only a session upgrades one",
                       chunk->pos.x, chunk->pos.z);
    if (!sc_region_can_hold(chunk, error))
        return false;
    sc_place place = {dimension, chunk->pos};
    // The game keeps a full chunk's entities in the entities folder, and those of an unfinished
    // chunk (a ProtoChunk) in the chunk itself.
    bool entities_apart = chunk->status == SC_STATUS_FULL;
    sc_spool *const *spools = writer->chunks.of;
    if (entities_apart && chunk->knows_entities)
        sc_spool_chunk(spools[SC_ENTITIES_FOLDER], place, entities_but_players(chunk), error);
    if (chunk->section_count > 0)
        sc_spool_chunk(spools[SC_TERRAIN_FOLDER], place, sc_chunk_to_nbt(chunk, !entities_apart),
                       error);
    sc_arena arena = {0};
    if (sc_poi_differ(NULL, chunk))
        sc_spool_tree(spools[SC_POI_FOLDER], place, sc_poi_update(&arena, NULL, NULL, chunk),
                      error);
    sc_arena_free(&arena);
    return !sc_failed(error);
}

static bool write_bytes(const char *folder, const char *name, GBytes *bytes, sc_error *error) {
    return sc_write_file_in(folder, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                            error);
}

// A symlink in the input, or another world of a Bukkit server, may lie in what is to be replaced.
static bool spares(const sc_output *output, const sc_save_files *files, sc_error *error) {
    const GPtrArray *names = sc_save_file_names(files);
    if (!g_file_test(sc_output_path(output), G_FILE_TEST_EXISTS))
        return true;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = sc_save_file_path(files, names->pdata[i]);
        if (sc_path_within(path, sc_output_path(output)))
            return sc_fail(error, "%s: is an input, and the output %s would replace it", path,
                           sc_output_name(output));
    }
    return true;
}

// An empty folder goes where a file in it would.
static void copy_empty_folders(sc_save_folder save, sc_error *error) {
    g_autoptr(GPtrArray) folders = sc_save_empty_folders(save.input);
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *inside = g_strconcat(folders->pdata[i], "file", NULL);
        g_autofree char *moved = sc_save_file_name_in(save.input, inside, save.game);
        g_autofree char *name = g_path_get_dirname(moved);
        g_autofree char *path = g_build_filename(save.path, name, NULL);
        if (sc_check_inner_name(name, error) && g_mkdir_with_parents(path, 0777) != 0)
            sc_fail_errno(error, path);
    }
}

static bool copy_input(sc_save_folder save, sc_error *error) {
    const GPtrArray *names = sc_save_file_names(save.input);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < names->len && !sc_failed(error); i++) {
        g_autoptr(GBytes) bytes = sc_save_file_read(save.input, names->pdata[i], error);
        g_autofree char *moved = sc_save_file_name_in(save.input, names->pdata[i], save.game);
        // If two files would move to one name, the second stays where it is.
        const char *name = g_hash_table_add(taken, g_strdup(moved)) ? moved : names->pdata[i];
        if (bytes)
            write_bytes(save.path, name, bytes, error);
    }
    copy_empty_folders(save, error);
    return !sc_failed(error);
}

static bool write_files(const char *folder, GHashTable *files, sc_error *error) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    for (void *name, *bytes; g_hash_table_iter_next(&each, &name, &bytes);) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (bytes)
            write_bytes(folder, name, bytes, error);
        else if (sc_check_inner_name(name, error))
            (void)g_unlink(path);
    }
    return !sc_failed(error);
}

static bool write_regions(sc_save_folder save, const sc_chunk_spools *chunks, sc_error *error) {
    for (int i = 0; i < SC_REGION_FOLDERS; i++)
        sc_regions_write(save, sc_region_folder_names[i], chunks->of[i], error);
    return !sc_failed(error);
}

static bool write_provenance(const char *folder, const cJSON *provenance, sc_error *error) {
    g_autofree char *json = sc_json_print(provenance);
    return sc_write_file_in(folder, SC_PROVENANCE_FILE, json, strlen(json), error);
}

// simctl.json says that chunks are simctl's work and no longer evidence of the game's. So a copy in
// which no chunk has changed does not gain one. One that it has is replaced if anything has
// changed.
static bool needs_provenance(const sc_save_base *base, const sc_chunk_spools *changes) {
    for (int i = 0; i < SC_REGION_FOLDERS; i++)
        if (changes->of[i]->records.count > 0)
            return true;
    return sc_save_has_file(base->input->files, SC_PROVENANCE_FILE) && base->files &&
           g_hash_table_size(base->files) > 0;
}

static bool write_copy(sc_save_writer *writer, sc_save_folder save, const sc_save_base *base,
                       const cJSON *provenance, sc_error *error) {
    g_auto(sc_chunk_spools) changes = {0};
    return spares(writer->output, save.input, error) &&
           sc_chunk_spools_open(&changes, writer->output, error) &&
           sc_find_run_changes(base, save.game, &writer->chunks, &changes, error) &&
           copy_input(save, error) && write_regions(save, &changes, error) &&
           (!needs_provenance(base, &changes) || write_provenance(save.path, provenance, error));
}

// A session may also begin from a corpus or a run, which has chunks but no files to copy.
static bool add_other_chunks(sc_save_writer *writer, const sc_source *input, sc_error *error) {
    sc_spool *terrain = writer->chunks.of[SC_TERRAIN_FOLDER];
    SC_AUTO SC_LIST(const sc_source_entry *) others = {0};
    sc_spool_sort(terrain, sc_spool_record_by_place);
    for (size_t i = 0; input && i < input->entries.count; i++)
        if (!sc_spooled_record(terrain, input->entries.items[i].place))
            SC_PUSH(others, &input->entries.items[i]);
    for (size_t i = 0; i < others.count && !sc_failed(error); i++) {
        g_autoptr(sc_chunk) chunk = sc_source_chunk(input, others.items[i], error);
        if (chunk)
            sc_save_writer_add(writer, others.items[i]->place.dimension, chunk, error);
    }
    return !sc_failed(error);
}

bool sc_save_writer_finish(sc_save_writer *writer, const cJSON *provenance, const cJSON *dimensions,
                           sc_save_base base, sc_error *error) {
    sc_save_folder save = {.game = sc_provenance_game(provenance, error),
                           .input = base.input ? base.input->files : NULL};
    if (!save.game || !(save.path = sc_output_open_folder(writer->output, error)))
        return false;
    if (save.input)
        write_copy(writer, save, &base, provenance, error);
    else if (add_other_chunks(writer, base.input, error) &&
             write_regions(save, &writer->chunks, error))
        write_provenance(save.path, provenance, error);
    g_autoptr(GHashTable) files = base.files ? g_hash_table_ref(base.files) : NULL;
    if (!files && (!save.input || !sc_save_has_file(save.input, "level.dat")))
        files = sc_new_world_files(save.game, provenance, dimensions, error);
    if (files)
        write_files(save.path, files, error);
    sc_write_extra_packs(base.extra_packs, save.path, save.game, error);
    return sc_output_commit(writer->output, error);
}
