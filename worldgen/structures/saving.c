// Structure starts and references, in the form in which a chunk saves them.
#include "worldgen/structures/registry.h"

#include "sim/data/dimension.h"
#include "sim/data/identifier.h"
#include "worldgen/structures/jigsaw/jigsaw.h"

sc_nbt *sc_block_box_to_nbt(sc_arena *arena, sc_block_box box) {
    const int64_t corners[] = {box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z};
    return sc_nbt_new_array(arena, SC_NBT_INT_ARRAY, corners, 6);
}

sc_nbt *sc_piece_to_nbt(sc_arena *arena, const sc_structure_piece *piece, bool is_reloaded) {
    static const int32_t orientations[] = {
        [SC_DOWN] = -1, [SC_UP] = -1, [SC_SOUTH] = 0, [SC_WEST] = 1, [SC_NORTH] = 2, [SC_EAST] = 3};
    sc_piece_record record = {arena, sc_nbt_new(arena, SC_NBT_COMPOUND)};
    sc_nbt_set(record.compound, "id", sc_nbt_new_id(arena, piece->kind->id));
    sc_nbt_set(record.compound, "BB",
               sc_block_box_to_nbt(arena, is_reloaded ? sc_reloaded_box(piece) : piece->box));
    sc_record_int(&record, "O", orientations[piece->orientation]);
    sc_record_int(&record, "GD", piece->depth);
    if (piece->kind->save)
        piece->kind->save(piece, &record);
    return record.compound;
}

sc_nbt *sc_start_to_nbt(sc_arena *arena, const sc_structure_start *start, bool is_reloaded) {
    sc_arena scratch = {0};
    sc_piece_record record = {&scratch, sc_nbt_new(&scratch, SC_NBT_COMPOUND)};
    sc_record_text(&record, "id", start->structure->id);
    sc_record_int(&record, "ChunkX", start->chunk.x);
    sc_record_int(&record, "ChunkZ", start->chunk.z);
    sc_record_int(&record, "references", 0);
    sc_nbt *children = sc_nbt_set(record.compound, "Children", sc_nbt_new(&scratch, SC_NBT_LIST));
    for (size_t i = start->pieces.count; i-- > 0;)
        sc_nbt_prepend(children, sc_piece_to_nbt(&scratch, start->pieces.items[i], is_reloaded));
    // The pieces' texts belong to the start and the generator, which a chunk may outlive.
    sc_nbt *copy = sc_nbt_copy(arena, record.compound);
    sc_arena_free(&scratch);
    return copy;
}

// These are the game's ids for the pieces of buried treasure, igloos, ocean ruins, shipwrecks,
// desert pyramids, jungle temples and swamp huts.
bool sc_moves_to_ground(const char *piece) {
    static const char *const pieces[] = {"btp", "iglu", "orp", "shipwreck", "tedp", "tejp", "tesh"};
    return sc_find_name(piece, pieces, G_N_ELEMENTS(pieces)) >= 0;
}

sc_nbt *sc_record_settled_piece(sc_arena *arena, const sc_structure_start *start, int32_t index,
                                const sc_structure_piece *piece) {
    sc_piece_record record = {arena, sc_nbt_new(arena, SC_NBT_COMPOUND)};
    sc_record_text(&record, "structure", start->structure->id);
    sc_record_int(&record, "index", index);
    sc_nbt_set(record.compound, "piece", sc_piece_to_nbt(arena, piece, false));
    return record.compound;
}

const sc_nbt *sc_settled_piece_in(const sc_nbt *record, const char *structure, int32_t index) {
    bool is_it = sc_nbt_integer(record, "index", -1) == index &&
                 strcmp(sc_nbt_text(record, "structure", ""), structure) == 0;
    return is_it ? sc_nbt_child(record, "piece") : NULL;
}

int32_t sc_saved_height(int64_t y) {
    return (int32_t)CLAMP(y, SC_LOWEST_Y, SC_HIGHEST_Y);
}

// Gives each piece of a saved start the fields that it was last left with.
static void settle_start(sc_arena *arena, sc_nbt *start, const sc_nbt *settled_pieces) {
    sc_nbt *children = sc_nbt_get_to_edit(start, "Children", SC_NBT_LIST);
    sc_nbt *piece = children ? children->first : NULL;
    for (int32_t index = 0; piece; index++, piece = piece->next) {
        SC_NBT_EACH (record, settled_pieces) {
            const sc_nbt *settled = sc_settled_piece_in(record, start->name, index);
            if (settled && sc_nbt_equal(sc_nbt_child(settled, "id"), sc_nbt_child(piece, "id"))) {
                sc_nbt_merge(arena, piece, settled);
                break;
            }
        }
    }
}

void sc_apply_settled_pieces(sc_arena *arena, sc_nbt *starts, const sc_nbt *settled_pieces) {
    for (sc_nbt *start = starts->first; start; start = start->next)
        settle_start(arena, start, settled_pieces);
}

static void record_starts(sc_structure_finder *structure_finder, sc_chunk *chunk, sc_nbt *saved) {
    const sc_structure_starts *starts =
        sc_starts_in(structure_finder, sc_area_around(chunk->pos, 0));
    for (size_t i = 0; i < starts->count; i++)
        sc_nbt_set(saved, sc_arena_text(&chunk->arena, starts->items[i]->structure->id),
                   sc_start_to_nbt(&chunk->arena, starts->items[i], false));
    sc_apply_settled_pieces(&chunk->arena, saved, chunk->settled_pieces);
}

static void record_references(sc_structure_finder *structure_finder, sc_chunk *chunk,
                              sc_nbt *saved) {
    const sc_structure_starts *starts = sc_starts_reaching(structure_finder, chunk->pos);
    for (size_t first = 0, count; first < starts->count; first += count) {
        count = sc_count_same_structure(starts, first);
        g_autofree int64_t *keys = g_new(int64_t, count);
        for (size_t i = 0; i < count; i++)
            keys[i] = sc_chunk_key(starts->items[first + i]->chunk);
        sc_nbt_set(saved, sc_arena_text(&chunk->arena, starts->items[first]->structure->id),
                   sc_nbt_new_array(&chunk->arena, SC_NBT_LONG_ARRAY, keys, count));
    }
}

void sc_record_structures(sc_structure_finder *structure_finder, sc_chunk *chunk,
                          sc_status status) {
    sc_arena *arena = &chunk->arena;
    sc_nbt *structures = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt *starts = sc_nbt_set(structures, "starts", sc_nbt_new(arena, SC_NBT_COMPOUND));
    sc_nbt *references = sc_nbt_set(structures, "References", sc_nbt_new(arena, SC_NBT_COMPOUND));
    record_starts(structure_finder, chunk, starts);
    if (status >= SC_STATUS_STRUCTURE_REFERENCES)
        record_references(structure_finder, chunk, references);
    chunk->structures = structures;
    chunk->knows_structures = true;
}
