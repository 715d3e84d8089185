#include "goldens/saves/layers/contents.h"

#include "goldens/saves/layers/block_entities.h"
#include "goldens/saves/layers/entities.h"
#include "goldens/saves/layers/saved_bonus_chest.h"
#include "goldens/saves/layers/settled_pieces.h"
#include "worldgen/ladder/world_spawn.h"

#include <inttypes.h>

struct sc_contents_judge {
    sc_outcomes block_entities, entities, settled_pieces;
    bool has_spawn; // it is searched for only once, and only for a bonus chest
    sc_pos spawn;
};

sc_contents_judge *sc_contents_judge_create(const sc_saved_dimension *dimension) {
    sc_contents_judge judge = {.block_entities = {dimension, .unit = "block entities"},
                               .entities = {dimension, .unit = "entities"},
                               .settled_pieces = {dimension, .unit = "settled pieces"}};
    return g_memdup2(&judge, sizeof judge);
}

void sc_contents_judge_free(sc_contents_judge *judge) {
    sc_arena_free(&judge->block_entities.arena);
    sc_arena_free(&judge->entities.arena);
    sc_arena_free(&judge->settled_pieces.arena);
    g_free(judge);
}

// The spawn in level.dat is of no use, since a command can move it.
void sc_add_saved_bonus_chest(sc_contents_judge *judge, sc_tile *tile) {
    if (!sc_should_have_bonus_chest(tile->dimension))
        return;
    if (!judge->has_spawn)
        judge->has_spawn = sc_find_world_spawn(tile->generator, tile->threads, &judge->spawn,
                                               tile->dimension->save->capture->error);
    if (judge->has_spawn)
        sc_adopt_bonus_chest(&judge->block_entities, tile, judge->spawn);
}

// Features write to a chunk once it has been carved, but only its own turn gives it entities.
void sc_count_contents(sc_contents_judge *judge, const sc_tile *tile) {
    for (const sc_tile_chunk *chunk = tile->chunks; chunk < tile->chunks + tile->count; chunk++) {
        if (!chunk->is_wanted || !chunk->generated)
            continue;
        sc_count_settled_pieces(&judge->settled_pieces, tile, chunk);
        if (chunk->saved->status >= SC_STATUS_CARVERS)
            sc_count_block_entities(&judge->block_entities, tile, chunk);
        if (chunk->saved->status >= SC_STATUS_FEATURES)
            sc_count_entities(&judge->entities, tile, chunk);
    }
}

// A region of entities that the save lacks is no part of the check, any more than one of blocks is.
// The case says what it could not look at.
static void note_unsaved_entities(sc_case *judged, int64_t chunks) {
    SC_PUSH(judged->tallies, (sc_tally){"chunks without a file of entities", .masked = chunks});
    SC_PUSH(judged->findings, sc_case_text(judged,
                                           "the entities of %" PRId64
                                           " full %s are not compared: the save lacks their file",
                                           chunks, chunks == 1 ? "chunk" : "chunks"));
}

// A layer that no chunk has gets no case.
void sc_report_contents(sc_contents_judge *judge) {
    sc_case *last = NULL;
    if (judge->block_entities.chunks > 0)
        last = sc_report_outcomes(&judge->block_entities);
    if (judge->entities.chunks > 0)
        last = sc_report_outcomes(&judge->entities);
    if (last && judge->entities.unsaved_chunks > 0)
        note_unsaved_entities(last, judge->entities.unsaved_chunks);
    if (judge->settled_pieces.chunks > 0)
        sc_report_outcomes(&judge->settled_pieces);
}
