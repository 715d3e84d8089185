// A snapshot is the magic bytes, a four-byte version, and an NBT tree compressed with zstd.
//
// One set of functions both writes and reads the tree, so that the two cannot drift apart. Each
// takes an sc_codec, and each sc_field_ call copies a value into the tree or out of it, according
// to the codec's direction. A snapshot is untrusted input, so values are checked or clamped as they
// are read. The field names are a stored format, and must not change.
#include "replay/simulation/snapshots/snapshot.h"

#include "corpus/compression.h"
#include "replay/simulation/saves/saved_world.h"
#include "replay/simulation/snapshots/snapshot_fields.h"
#include "replay/simulation/structure_blocks.h"
#include "sim/base/uuid.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/edits.h"

#define MAGIC "SIMCTL\0S"
enum { MAGIC_BYTES = 8 };

// A run must keep the feature order that it began with. A snapshot that names none has the patch
// order.
static void feature_order_field(const sc_codec *codec, sc_simulation *simulation) {
    const sc_session *session = simulation->provider->session;
    const char *name = sc_order_names[simulation->provider->order];
    if (session->world <= SC_WORLD_FLAT)
        return;
    sc_field_text(codec, "order", &name);
    int kind = *name ? sc_find_name(name, sc_order_names, SC_ORDER_PATCH + 1) : SC_ORDER_PATCH;
    if (kind < 0 || (session->has_order && kind != (int)session->order))
        sc_fail(codec->error, "it is of the %s order, and the session is not",
                *name ? name : "patch");
    else
        sc_simulation_set_order(simulation, (sc_order_kind)kind);
}

// A snapshot that names no version is of the default one.
static void game_field(const sc_codec *codec, const sc_game *game) {
    const char *name = game->name;
    sc_field_text(codec, "game", &name);
    if (!*name)
        name = sc_default_game()->name;
    if (strcmp(name, game->name) != 0)
        sc_fail(codec->error, "it is of Minecraft %s, and the session is of %s", name, game->name);
}

// A snapshot that has no start time is of a run that began at 0.
static void game_time_fields(const sc_codec *codec, sc_level *level) {
    int64_t start = codec->is_reading ? 0 : level->server->start_time;
    sc_field_time(codec, "start_time", &start);
    sc_field_time(codec, "game_time", &level->game_time);
    level->server->start_time = MAX(start, 0);
    level->game_time = MAX(level->game_time, level->server->start_time);
}

static void simulation_fields(const sc_codec *codec, sc_simulation *simulation) {
    int64_t seed = simulation->server->seed;
    const char *dimension = simulation->level->dimension;
    game_field(codec, simulation->provider->generator->game);
    sc_field_long(codec, "seed", &seed);
    sc_field_text(codec, "dimension", &dimension);
    if (seed != simulation->server->seed || strcmp(dimension, simulation->level->dimension) != 0)
        sc_fail(codec->error, "it is of seed %" G_GINT64_FORMAT " in %s, and the session is not",
                seed, dimension);
    feature_order_field(codec, simulation);
    game_time_fields(codec, simulation->level);
    sc_level_fields(codec, simulation);
    sc_server_fields(codec, simulation->server);
    sc_reach_fields(codec, simulation->server);
    sc_saved_template_fields(codec, simulation);
}

GString *sc_snapshot_take(sc_simulation *simulation) {
    sc_arena arena = {0};
    sc_codec codec = sc_writing_codec(NULL, &arena, &simulation->server->components, true);
    codec.error = &(sc_error){0};
    simulation_fields(&codec, simulation);
    sc_nbt_set(codec.tag, "scores", sc_nbt_copy(&arena, simulation->command_data.scores));
    sc_nbt_set(codec.tag, "objectives", sc_nbt_copy(&arena, simulation->command_data.objectives));
    sc_nbt_set(codec.tag, "storage", sc_nbt_copy(&arena, simulation->command_data.storage));
    g_autoptr(GString) plain = g_string_new("");
    sc_nbt_put_tree(plain, "", codec.tag, NULL);
    g_autoptr(GString) packed = sc_compress(SC_ZSTD, plain);
    GString *file = g_string_new_len(MAGIC, MAGIC_BYTES);
    sc_put_big_endian(file, SC_SNAPSHOT_VERSION, 4);
    sc_put_bytes(file, packed->str, packed->len);
    sc_arena_free(&arena);
    return file;
}

static GString *decompress_snapshot(const GString *snapshot, sc_error *error) {
    if (snapshot->len < MAGIC_BYTES + 4 || memcmp(snapshot->str, MAGIC, MAGIC_BYTES) != 0)
        sc_fail(error, "not a snapshot");
    else if (sc_load_big_endian((const uint8_t *)snapshot->str + MAGIC_BYTES, 4) >
             SC_SNAPSHOT_VERSION)
        sc_fail(error, "it has a later format than this simctl's, which is version %d",
                SC_SNAPSHOT_VERSION);
    return sc_failed(error)
               ? NULL
               : sc_decompress(SC_ZSTD, snapshot->str + MAGIC_BYTES + 4,
                               snapshot->len - MAGIC_BYTES - 4, SC_MAX_TEXT_BYTES, error);
}

bool sc_snapshot_is_readable(const GString *snapshot, sc_error *error) {
    g_autoptr(GString) plain = decompress_snapshot(snapshot, error);
    sc_arena arena = {0};
    bool is_readable = plain && sc_nbt_read(&arena, plain, error);
    sc_arena_free(&arena);
    return is_readable || sc_fail_within(error, "the world is too large for a snapshot");
}

// An older snapshot spells an entity's UUID as "@" and its four parts.
static void respell_holders(sc_arena *arena, sc_nbt *objective) {
    SC_NBT_EACH_TO_EDIT (score, objective) {
        g_auto(GStrv) parts = g_strsplit(score->name, "-", SC_UUID_PARTS + 1);
        if (score->name[0] != '@' || g_strv_length(parts) != SC_UUID_PARTS)
            continue;
        int32_t uuid[SC_UUID_PARTS];
        for (int i = 0; i < SC_UUID_PARTS; i++)
            uuid[i] = (int32_t)g_ascii_strtoull(parts[i] + (i == 0), NULL, 16);
        score->name = sc_arena_text(arena, sc_spell_uuid(uuid).text);
    }
}

// A snapshot that lists no objectives is of a run that did not read its save's scores, storage or
// tickets. It gets them now, or a world that is written from it would lose them.
static void restore_command_data(sc_simulation *simulation, sc_nbt *root, sc_error *error) {
    sc_command_data *own = &simulation->command_data,
                    saved = {.scores = sc_nbt_get_to_edit(root, "scores", SC_NBT_COMPOUND),
                             .objectives = sc_nbt_get_to_edit(root, "objectives", SC_NBT_COMPOUND),
                             .storage = sc_nbt_get_to_edit(root, "storage", SC_NBT_COMPOUND)};
    if (saved.objectives) {
        sc_command_data_replace(own, &saved);
        return;
    }
    SC_NBT_EACH_TO_EDIT (objective, saved.scores) {
        respell_holders(&own->arena, objective);
        if (!sc_nbt_child(own->objectives, objective->name))
            sc_add_objective(own, objective->name);
    }
    sc_nbt_merge(&own->arena, own->scores, saved.scores);
    sc_nbt_merge(&own->arena, own->storage, saved.storage);
    sc_load_tickets(simulation, error);
}

bool sc_snapshot_restore(sc_simulation *simulation, const GString *snapshot, sc_error *error) {
    g_autoptr(GString) plain = decompress_snapshot(snapshot, error);
    sc_arena arena = {0};
    sc_nbt *root = plain ? sc_nbt_read(&arena, plain, error) : NULL;
    if (root) {
        sc_simulation_reset(simulation);
        // The trace listener is detached meanwhile, so that restoring does not show in a trace.
        sc_trace_listener *listener = g_steal_pointer(&simulation->level->trace_listener);
        simulation_fields(&(sc_codec){root, &arena, &simulation->server->components, error,
                                      .is_reading = true, .is_snapshot = true},
                          simulation);
        restore_command_data(simulation, root, error);
        sc_server_set_trace_listener(simulation->server, listener);
        if (!sc_failed(error) && sc_server_failure(simulation->server))
            *error = *sc_server_failure(simulation->server);
    }
    sc_arena_free(&arena);
    return !sc_failed(error);
}
