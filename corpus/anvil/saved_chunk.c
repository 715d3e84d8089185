#include "corpus/anvil/saved_chunk.h"

#include "corpus/anvil/chunk_nbt.h"
#include "corpus/anvil/region.h"

sc_nbt *sc_read_upgraded(sc_arena *arena, GString *data, sc_data_kind kind, const sc_game *game,
                         sc_error *error) {
    sc_nbt *root = data ? sc_nbt_read(arena, data, error) : NULL;
    if (data)
        sc_arena_own(arena, g_string_free(data, false));
    int32_t version = (int32_t)sc_nbt_integer(root, "DataVersion", game->data_version);
    sc_upgrade_tag(&(sc_upgrade){.arena = arena, .from = version, .game = game}, kind, root);
    if (root && version < game->data_version)
        sc_nbt_set(root, "DataVersion", sc_nbt_new_integer(arena, SC_NBT_INT, game->data_version));
    return root;
}

bool sc_saved_chunk_read(sc_saved_chunk *saved, const sc_source_entry *entry, const sc_game *game,
                         sc_error *error) {
    sc_chunk_pos pos = entry->place.pos;
    if (entry->entities.bytes)
        saved->entities =
            sc_read_upgraded(&saved->arena, sc_region_unpack(&entry->entities, pos, error),
                             SC_DATA_ENTITY_CHUNK, game, error);
    if (entry->terrain.bytes)
        saved->terrain =
            sc_read_upgraded(&saved->arena, sc_region_unpack(&entry->terrain, pos, error),
                             SC_DATA_CHUNK, game, error);
    if (!saved->terrain)
        return !sc_failed(error);
    g_autoptr(GString) data = g_string_new("");
    sc_nbt_put_tree(data, "", saved->terrain, NULL);
    saved->chunk = sc_chunk_from_nbt(data, pos, error);
    return !sc_failed(error);
}

void sc_saved_chunk_clear(sc_saved_chunk *saved) {
    sc_chunk_free(saved->chunk);
    sc_arena_free(&saved->arena);
    *saved = (sc_saved_chunk){0};
}
