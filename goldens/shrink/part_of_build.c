#include "goldens/shrink/part_of_build.h"

#include "corpus/compression.h"
#include "goldens/process/scratch.h"
#include "sim/data/game/presence.h"
#include "sim/data/state_nbt.h"
#include "sim/data/upgrades/state_text.h"

static void put_pos(GString *out, const char *name, sc_pos pos) {
    sc_nbt_begin_list(out, name, SC_NBT_INT, 3);
    sc_nbt_put_integer(out, NULL, SC_NBT_INT, pos.x);
    sc_nbt_put_integer(out, NULL, SC_NBT_INT, pos.y);
    sc_nbt_put_integer(out, NULL, SC_NBT_INT, pos.z);
}

static size_t count_kept(const bool *kept, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += kept[i];
    return total;
}

// The data of blocks and entities is copied as it is, so the file keeps the build's own version.
// A later one is needed only for blocks which that version lacks.
static const sc_game *game_of(const sc_build *build) {
    const sc_game *game = build->game ? build->game : sc_default_game();
    for (size_t i = 0; i < build->blocks.count; i++)
        while (build->blocks.items[i].state != SC_STAND_IN &&
               !sc_game_has_state(game, build->blocks.items[i].state))
            game++;
    return game;
}

static const sc_nbt *state_of(const sc_build *build, sc_build_block block, const sc_game *game,
                              sc_arena *arena) {
    if (block.state == SC_STAND_IN)
        return sc_state_of_text(&(sc_upgrade){.arena = arena},
                                build->foreign_names.items[block.foreign]);
    return sc_state_to_compound(arena, game, block.state);
}

static void put_blocks(GString *out, const sc_build *build, const sc_game *game, const bool *kept,
                       sc_arena *arena) {
    // For each state and then each foreign one, 1 + its index in the palette, or 0 if it is not
    // there yet.
    int32_t *places = SC_ARENA_NEW(arena, int32_t, SC_STATE_COUNT + build->foreign_names.count);
    SC_AUTO SC_LIST(const sc_nbt *) palette = {0};
    sc_nbt_begin_list(out, "blocks", SC_NBT_COMPOUND, count_kept(kept, build->blocks.count));
    for (size_t i = 0; i < build->blocks.count; i++) {
        sc_build_block block = build->blocks.items[i];
        if (!kept[i])
            continue;
        int32_t *place =
            &places[block.state == SC_STAND_IN ? SC_STATE_COUNT + block.foreign : block.state];
        if (!*place) {
            SC_PUSH(palette, state_of(build, block, game, arena));
            *place = (int32_t)palette.count;
        }
        put_pos(out, "pos", block.pos);
        sc_nbt_put_integer(out, "state", SC_NBT_INT, *place - 1);
        if (block.data)
            sc_nbt_put_tree(out, "nbt", block.data, NULL);
        sc_nbt_end_compound(out);
    }
    sc_nbt_begin_list(out, "palette", SC_NBT_COMPOUND, palette.count);
    for (size_t i = 0; i < palette.count; i++)
        sc_nbt_put_tree(out, NULL, palette.items[i], NULL);
}

static void put_entities(GString *out, const sc_build *build, const bool *kept, sc_arena *arena) {
    sc_nbt_begin_list(out, "entities", SC_NBT_COMPOUND, count_kept(kept, build->entities.count));
    for (size_t i = 0; i < build->entities.count; i++) {
        sc_build_entity entity = build->entities.items[i];
        if (!kept[i])
            continue;
        sc_nbt_begin_list(out, "pos", SC_NBT_DOUBLE, 3);
        for (int axis = 0; axis < 3; axis++)
            sc_nbt_put_tree(out, NULL, sc_nbt_new_number(arena, SC_NBT_DOUBLE, entity.pos.at[axis]),
                            NULL);
        put_pos(out, "blockPos", sc_pos_at(entity.pos));
        if (entity.data)
            sc_nbt_put_tree(out, "nbt", entity.data, NULL);
        sc_nbt_end_compound(out);
    }
}

bool sc_write_part_of_build(const sc_build *build, const bool *kept, const char *path,
                            sc_error *error) {
    g_autoptr(GString) out = g_string_new("");
    const sc_game *game = game_of(build);
    sc_arena arena = {0};
    sc_nbt_begin_compound(out, "");
    sc_nbt_put_integer(out, "DataVersion", SC_NBT_INT, game->data_version);
    put_pos(out, "size", build->size);
    put_blocks(out, build, game, kept, &arena);
    put_entities(out, build, kept + build->blocks.count, &arena);
    sc_nbt_end_compound(out);
    sc_arena_free(&arena);
    g_autoptr(GString) packed = sc_compress(SC_GZIP, out);
    return sc_write_file_atomically(path, packed, error);
}
