// Parses a chunk's NBT, whose layout is described in chunk_nbt.h.
#include "corpus/anvil/chunk_nbt.h"

#include "corpus/anvil/section_read.h"
#include "sim/data/dimension.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/chunks/chunk_steps.h"
#include "sim/world/status.h"

#include <simctl/version.h>

static int32_t int_in(const sc_nbt *compound, const char *name) {
    return (int32_t)sc_nbt_integer(compound, name, 0);
}

// In a saved tick, "i" is the block or the fluid, "t" the delay and "p" the priority.
static void read_scheduled_ticks(sc_chunk *chunk, const sc_nbt *root, sc_error *error) {
    for (int kind = 0; kind < SC_TICK_KINDS; kind++) {
        SC_NBT_EACH (tick, sc_nbt_get(root, kind == SC_BLOCK_TICKS ? "block_ticks" : "fluid_ticks",
                                      SC_NBT_LIST)) {
            g_autofree char *type =
                sc_checked_identifier(sc_nbt_text(tick, "i", ""), "scheduled tick", error);
            SC_PUSH(chunk->ticks[kind],
                    (sc_saved_tick){{int_in(tick, "x"), int_in(tick, "y"), int_in(tick, "z")},
                                    sc_arena_text(&chunk->arena, sc_short_name(type)),
                                    int_in(tick, "t"),
                                    int_in(tick, "p")});
        }
    }
}

// "PostProcessing" has a list for each section, of the blocks that generation marked to be updated
// once the chunk ticks. Each is a short that holds x, y and z in four bits each, from the low end.
static void read_post_processing(sc_chunk *chunk, const sc_nbt *root) {
    sc_pos corner = {chunk->pos.x * 16, chunk->min_y, chunk->pos.z * 16};
    SC_NBT_EACH (section, sc_nbt_get(root, "PostProcessing", SC_NBT_LIST)) {
        SC_NBT_EACH (mark, section) {
            int32_t packed = mark->type == SC_NBT_SHORT ? (int32_t)mark->integer : -1;
            if (packed >= 0 && corner.y < sc_chunk_end_y(chunk))
                SC_PUSH(chunk->post_processing,
                        (sc_pos){corner.x + (packed & 15), corner.y + (packed >> 4 & 15),
                                 corner.z + (packed >> 8 & 15)});
        }
        corner.y += 16;
    }
}

// Creates an empty chunk of the saved chunk's height. A chunk does not record the height of its
// dimension, so it is taken from the sections that have blocks or biomes. The sections beyond each
// end hold only light.
static sc_chunk *create_sized_chunk(const sc_nbt *root, sc_chunk_pos pos, sc_error *error) {
    int64_t lowest = sc_nbt_integer(root, "yPos", INT32_MAX), highest = INT32_MIN;
    SC_NBT_EACH (section, sc_nbt_get(root, "sections", SC_NBT_LIST)) {
        if (!sc_nbt_get(section, "block_states", SC_NBT_COMPOUND) &&
            !sc_nbt_get(section, "biomes", SC_NBT_COMPOUND))
            continue;
        lowest = MIN(lowest, sc_nbt_integer(section, "Y", 0));
        highest = MAX(highest, sc_nbt_integer(section, "Y", 0));
    }
    if (lowest == INT32_MAX)
        lowest = 0;
    highest = MAX(highest, lowest);
    if (lowest >= SC_LOWEST_Y / 16 && highest <= SC_HIGHEST_Y / 16)
        return sc_chunk_create(pos, (int32_t)lowest * 16, (int32_t)(highest - lowest + 1) * 16);
    sc_fail(error, "its sections reach outside the game's heights, %d to %d", SC_LOWEST_Y,
            SC_HIGHEST_Y);
    return NULL;
}

// Returns the status of that name, or -1. 1.18 and 1.19 had two more statuses, and each is read as
// the one before it.
static int find_status(const char *name) {
    if (sc_names_vanilla(name, "liquid_carvers"))
        return SC_STATUS_CARVERS;
    if (sc_names_vanilla(name, "heightmaps"))
        return SC_STATUS_SPAWN;
    return sc_status_find(name);
}

// `game` is the chunk's version, or NULL if simctl does not simulate that.
static sc_status read_status(const sc_nbt *root, const sc_game *game, sc_error *error) {
    const char *name = sc_nbt_text(root, "Status", "");
    int status = find_status(name);
    g_autofree char *shown = status < 0 ? g_strescape(name, NULL) : NULL;
    if (shown)
        sc_fail(error, "unknown Status \"%s\"", shown);
    else if (game && sc_status_find(name) == SC_STATUS_CARVERS &&
             strcmp(sc_status_spelt(name), sc_status_name_in(game, SC_STATUS_CARVERS)) != 0)
        sc_fail(error, "Minecraft %s has no Status \"%s\"; it calls that %s", game->name, name,
                sc_status_name_in(game, SC_STATUS_CARVERS));
    return (sc_status)MAX(status, 0);
}

// The game gives these fields only to a chunk that it has upgraded. It blends new terrain into
// chunks that have the first, still has to deepen those with the second, and still has to join up
// the blocks of those with the third.
static const char *find_upgrade_mark(const sc_nbt *root) {
    static const char *const marks[] = {"blending_data", "below_zero_retrogen", "UpgradeData"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (sc_nbt_children(sc_nbt_get(root, marks[i], SC_NBT_COMPOUND)))
            return marks[i];
    return NULL;
}

static void keep_entities(sc_chunk *chunk, const sc_nbt *list) {
    chunk->entities = sc_nbt_copy(&chunk->arena, list);
    chunk->knows_entities = list != NULL;
}

static void check_position(sc_chunk_pos found, sc_chunk_pos expected, sc_error *error) {
    if (!sc_chunk_pos_equal(found, expected))
        sc_fail(error, "it says that it is chunk (%d, %d)", found.x, found.z);
}

static sc_chunk *read_entity_chunk(const sc_nbt *root, sc_chunk_pos pos, sc_error *error) {
    const sc_nbt *position = sc_nbt_get(root, "Position", SC_NBT_INT_ARRAY);
    if (position && position->count == 2)
        check_position((sc_chunk_pos){(int32_t)sc_load_big_endian(position->bytes, 4),
                                      (int32_t)sc_load_big_endian(position->bytes + 4, 4)},
                       pos, error);
    sc_chunk *chunk = sc_chunk_create(pos, 0, 0);
    chunk->status = SC_STATUS_FULL;
    chunk->data_version = int_in(root, "DataVersion");
    keep_entities(chunk, sc_nbt_get(root, "Entities", SC_NBT_LIST));
    return chunk;
}

// A chunk is deepened by taking it through the statuses again, as far as the one that it had. For
// a finished chunk, the game names the last status but one.
static sc_status status_before_deepening(const sc_nbt *root) {
    int status = find_status(
        sc_nbt_text(sc_nbt_get(root, "below_zero_retrogen", SC_NBT_COMPOUND), "target_status", ""));
    return status == SC_STATUS_SPAWN ? SC_STATUS_FULL : (sc_status)MAX(status, 0);
}

static sc_chunk *read_terrain_chunk(const sc_nbt *root, sc_chunk_pos pos, sc_status least_status,
                                    sc_error *error) {
    int32_t version = (int32_t)sc_nbt_integer(root, "DataVersion", SC_DATA_VERSION);
    const sc_game *game = sc_game_of_data_version(version);
    sc_status status = read_status(root, game, error);
    check_position((sc_chunk_pos){int_in(root, "xPos"), int_in(root, "zPos")}, pos, error);
    sc_chunk *chunk = sc_failed(error) ? NULL : create_sized_chunk(root, pos, error);
    if (!chunk)
        return NULL;
    chunk->status = MAX(status, least_status);
    chunk->data_version = version;
    chunk->inhabited_ticks = sc_nbt_integer(root, "InhabitedTime", 0);
    chunk->last_update = sc_nbt_integer(root, "LastUpdate", 0);
    chunk->upgrade_mark = find_upgrade_mark(root);
    sc_read_sections(chunk, root, game, error);
    sc_read_heightmaps(chunk, sc_nbt_get(root, "Heightmaps", SC_NBT_COMPOUND), error);
    read_scheduled_ticks(chunk, root, error);
    read_post_processing(chunk, root);
    keep_entities(chunk, sc_nbt_get(root, "entities", SC_NBT_LIST));
    chunk->block_entities =
        sc_nbt_copy(&chunk->arena, sc_nbt_get(root, "block_entities", SC_NBT_LIST));
    chunk->structures = sc_nbt_copy(&chunk->arena, sc_nbt_get(root, "structures", SC_NBT_COMPOUND));
    chunk->knows_structures = chunk->structures != NULL;
    return chunk;
}

// Before 1.18, a chunk's fields were inside a compound "Level".
bool sc_check_chunk_age(const sc_nbt *root, sc_error *error) {
    return !sc_nbt_get(root, "Level", SC_NBT_COMPOUND) ||
           int_in(root, "DataVersion") >= SC_OLDEST_CHUNK_VERSION ||
           sc_fail(error, "it was saved before 1.13, the oldest version that simctl reads");
}

static sc_chunk *read_chunk(const sc_nbt *root, sc_chunk_pos pos, sc_status least_status,
                            sc_error *error) {
    g_autoptr(sc_chunk) chunk = sc_nbt_get(root, "Entities", SC_NBT_LIST)
                                    ? read_entity_chunk(root, pos, error)
                                    : read_terrain_chunk(root, pos, least_status, error);
    return sc_failed(error) ? NULL : g_steal_pointer(&chunk);
}

sc_chunk *sc_chunk_from_tree(const sc_nbt *root, sc_chunk_pos expected_pos, sc_error *error) {
    return read_chunk(root, expected_pos, status_before_deepening(root), error);
}

sc_chunk *sc_chunk_from_nbt(const GString *data, sc_chunk_pos expected_pos, sc_error *error) {
    sc_arena arena = {0};
    sc_nbt *root = sc_nbt_read(&arena, data, error);
    sc_chunk *chunk = NULL;
    if (root && sc_check_chunk_age(root, error)) {
        if (sc_nbt_get(root, "Level", SC_NBT_COMPOUND))
            sc_upgrade_chunk_layout(
                &(sc_upgrade){.arena = &arena, .from = int_in(root, "DataVersion")}, root);
        chunk = read_chunk(root, expected_pos, SC_STATUS_EMPTY, error);
    }
    sc_arena_free(&arena);
    return chunk;
}
