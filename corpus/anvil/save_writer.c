#include "corpus/anvil/save_writer.h"

#include "corpus/anvil/chunk_nbt.h"
#include "corpus/anvil/level_dat.h"
#include "corpus/anvil/region.h"
#include "corpus/compression.h"
#include "corpus/corpus_files/provenance.h"
#include "sim/data/nbt_edit.h"

struct sc_save_writer {
    sc_output *output;
    sc_spool *terrain, *entities;
};

sc_save_writer *sc_save_writer_create(sc_output *output, sc_error *error) {
    sc_save_writer *writer = g_new0(sc_save_writer, 1);
    writer->output = output;
    writer->terrain = sc_spool_create(output, error);
    writer->entities = sc_spool_create(output, error);
    if (!sc_failed(error))
        return writer;
    sc_save_writer_free(writer);
    return NULL;
}

void sc_save_writer_free(sc_save_writer *writer) {
    if (!writer)
        return;
    sc_spool_free(writer->terrain);
    sc_spool_free(writer->entities);
    g_free(writer);
}

// Compresses `nbt` into the spool, and frees it.
static bool add_packed(sc_spool *spool, sc_place place, GString *nbt, sc_error *error) {
    g_autoptr(GString) owned = nbt;
    return sc_spool_add(spool, place, sc_compress(SC_ZLIB, owned), error);
}

// The game keeps players in files of their own, so they must not be among a chunk's entities.
static GString *entities_but_players(const sc_chunk *chunk) {
    sc_arena arena = {0};
    sc_chunk without = *chunk;
    sc_nbt *list = sc_nbt_copy(&arena, chunk->entities);
    SC_NBT_EACH (entity, list) {
        if (strcmp(sc_nbt_text(entity, "id", ""), "minecraft:player") == 0)
            sc_nbt_remove(list, entity);
    }
    without.entities = list;
    GString *saved = sc_entities_to_nbt(&without);
    sc_arena_free(&arena);
    return saved;
}

bool sc_save_writer_add(sc_save_writer *writer, const char *dimension, const sc_chunk *chunk,
                        sc_error *error) {
    if (!sc_region_can_hold(chunk, error))
        return false;
    sc_place place = {dimension, chunk->pos};
    // The game keeps a full chunk's entities in the entities folder, and those of an unfinished
    // chunk (a ProtoChunk) in the chunk itself.
    bool entities_apart = chunk->status == SC_STATUS_FULL;
    if (entities_apart && chunk->knows_entities)
        add_packed(writer->entities, place, entities_but_players(chunk), error);
    if (chunk->section_count > 0)
        add_packed(writer->terrain, place, sc_chunk_to_nbt(chunk, !entities_apart), error);
    return !sc_failed(error);
}

static bool write_files(const char *folder, GHashTable *files, sc_error *error) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    for (void *name, *bytes; g_hash_table_iter_next(&each, &name, &bytes);)
        if (bytes)
            sc_write_file_in(folder, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                             error);
    return !sc_failed(error);
}

static bool write_provenance(const char *folder, const cJSON *provenance, sc_error *error) {
    g_autofree char *json = sc_json_print(provenance);
    return sc_write_file_in(folder, SC_PROVENANCE_FILE, json, strlen(json), error);
}

bool sc_save_writer_finish(sc_save_writer *writer, const cJSON *provenance, const cJSON *dimensions,
                           sc_save_base base, sc_error *error) {
    const sc_game *game = sc_provenance_game(provenance, error);
    const char *folder = game ? sc_output_open_folder(writer->output, error) : NULL;
    return folder && sc_regions_write(folder, game, "region", writer->terrain, error) &&
           sc_regions_write(folder, game, "entities", writer->entities, error) &&
           (base.files ? write_files(folder, base.files, error)
                       : sc_level_dat_write(folder, game, provenance, dimensions, error)) &&
           write_provenance(folder, provenance, error) && sc_output_commit(writer->output, error);
}
