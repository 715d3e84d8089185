// Structure starts and references, in the form in which a chunk saves them.
#include "worldgen/structures/registry.h"

#include "worldgen/structures/jigsaw/jigsaw.h"

sc_nbt *sc_block_box_to_nbt(sc_arena *arena, sc_block_box box) {
    const int64_t corners[] = {box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z};
    return sc_nbt_new_array(arena, SC_NBT_INT_ARRAY, corners, 6);
}

static sc_nbt *piece_to_nbt(sc_arena *arena, const sc_structure_piece *piece, bool is_reloaded) {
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
        sc_nbt_prepend(children, piece_to_nbt(&scratch, start->pieces.items[i], is_reloaded));
    // The pieces' texts belong to the start and the generator, which a chunk may outlive.
    sc_nbt *copy = sc_nbt_copy(arena, record.compound);
    sc_arena_free(&scratch);
    return copy;
}

static void record_starts(sc_structure_finder *structure_finder, sc_chunk *chunk, sc_nbt *saved) {
    const sc_structure_starts *starts =
        sc_starts_in(structure_finder, sc_area_around(chunk->pos, 0));
    for (size_t i = 0; i < starts->count; i++)
        sc_nbt_set(saved, sc_arena_text(&chunk->arena, starts->items[i]->structure->id),
                   sc_start_to_nbt(&chunk->arena, starts->items[i], false));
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
