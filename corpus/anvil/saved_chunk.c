#include "corpus/anvil/saved_chunk.h"

#include "corpus/anvil/chunk_nbt.h"
#include "corpus/anvil/region.h"
#include "sim/data/identifier.h"

#define DEEPENING "below_zero_retrogen"

static bool can_upgrade(int32_t version, const sc_game *game, sc_error *error) {
    const sc_game *own = sc_game_of_data_version(version);
    if (version <= game->last_data_version)
        return true;
    if (own)
        return sc_fail(error, "it is of Minecraft %s, and the session is of %s", own->name,
                       game->name);
    return sc_fail(error,
                   "its DataVersion, %d, is newer than the session's Minecraft %s, which has %d",
                   version, game->name, game->last_data_version);
}

sc_nbt *sc_read_upgraded(sc_upgrade *upgrade, GString *data, sc_data_kind kind, sc_error *error) {
    sc_nbt *root = data ? sc_nbt_read(upgrade->arena, data, error) : NULL;
    if (data)
        sc_arena_own(upgrade->arena, g_string_free(data, false));
    if (!root || (kind == SC_DATA_CHUNK && !sc_check_chunk_age(root, error)))
        return NULL;
    upgrade->from = (int32_t)sc_nbt_integer(root, "DataVersion", upgrade->game->data_version);
    return can_upgrade(upgrade->from, upgrade->game, error) ? sc_upgrade_tag(upgrade, kind, root)
                                                            : NULL;
}

static void name_file(const sc_stored_part *part, sc_chunk_pos pos, sc_error *error) {
    g_autofree char *path = sc_save_file_path(part->files, part->path);
    sc_fail_within(error, "%s: chunk (%d, %d)", path, pos.x, pos.z);
}

// Reads one part, and returns it parsed. What is unknown at no one block is put in a corner.
static sc_chunk *read_part(sc_saved_chunk *saved, const sc_source_entry *entry, sc_data_kind kind,
                           const sc_game *game, sc_error *error) {
    const sc_stored_part *part = kind == SC_DATA_CHUNK ? &entry->terrain : &entry->entities;
    sc_chunk_pos pos = entry->place.pos;
    if (!part->bytes || sc_failed(error))
        return NULL;
    sc_upgrade upgrade = {
        .arena = &saved->arena,
        .game = game,
        .chunk = {.is_in_overworld = sc_names_vanilla(entry->place.dimension, "overworld"),
                  .is_flat = saved->is_flat}};
    sc_nbt *root = sc_read_upgraded(&upgrade, sc_region_unpack(part, pos, error), kind, error);
    *(kind == SC_DATA_CHUNK ? &saved->terrain : &saved->entities) = root;
    g_autoptr(sc_chunk) chunk = root ? sc_chunk_from_tree(root, pos, error) : NULL;
    if (!chunk || !sc_region_can_hold(chunk, error)) {
        name_file(part, pos, error);
        return NULL;
    }
    if (!sc_nbt_child(root, "DataVersion"))
        chunk->data_version = game->data_version;
    for (size_t i = 0; i < upgrade.chunk.unknown_places.count; i++)
        SC_PUSH_IN(&saved->arena, saved->unknown, upgrade.chunk.unknown_places.items[i]);
    for (size_t i = 0; i < upgrade.unknown.count; i++)
        SC_PUSH_IN(
            &saved->arena, saved->unknown,
            (sc_unknown_place){{pos.x * 16, chunk->min_y, pos.z * 16}, upgrade.unknown.items[i]});
    return g_steal_pointer(&chunk);
}

void sc_chunk_add_entities(sc_chunk *chunk, const sc_nbt *more) {
    sc_nbt *added = sc_nbt_copy(&chunk->arena, more);
    if (!sc_nbt_children(chunk->entities)) {
        chunk->entities = added;
    } else if (sc_nbt_children(added)) {
        sc_nbt *last = chunk->entities->first;
        while (last->next)
            last = last->next;
        last->next = added->first;
        chunk->entities->count += added->count;
    }
}

bool sc_saved_chunk_read(sc_saved_chunk *saved, const sc_source_entry *entry, const sc_game *game,
                         sc_error *error) {
    g_autoptr(sc_chunk) entities = read_part(saved, entry, SC_DATA_ENTITY_CHUNK, game, error);
    saved->chunk = read_part(saved, entry, SC_DATA_CHUNK, game, error);
    // A chunk that was finished before 1.17 has entities of its own, and the game loads both sets.
    if (saved->chunk && entities)
        sc_chunk_add_entities(saved->chunk, entities->entities);
    if (saved->chunk)
        saved->chunk->knows_entities |= entry->has_entity_files;
    return !sc_failed(error);
}

void sc_saved_chunk_clear(sc_saved_chunk *saved) {
    sc_chunk_free(saved->chunk);
    sc_arena_free(&saved->arena);
    *saved = (sc_saved_chunk){.is_flat = saved->is_flat};
}

void sc_keep_deepening(sc_arena *arena, sc_nbt *root) {
    sc_nbt *deepening = sc_nbt_get_to_edit(root, DEEPENING, SC_NBT_COMPOUND);
    const char *status = sc_nbt_text(root, "Status", "");
    if (!deepening)
        return;
    sc_nbt_set(
        deepening, "target_status",
        sc_nbt_new_id(arena, sc_names_vanilla(status, "full") ? "spawn" : sc_short_name(status)));
    sc_nbt_set(root, "Status", sc_nbt_new_id(arena, "empty"));
}
