// Placing the structure starts that reach a chunk, and keeping what that changes in their pieces.
//
// A start is shared between threads and never changes, but the game's pieces do change as they are
// placed. So each piece is placed as a copy. If the copy then differs from the piece as it was laid
// out, it goes in a table of settled pieces, where the next chunk finds it.
#include "worldgen/structures/piece_context.h"

#include "sim/data/identifier.h"
#include "worldgen/structures/registry.h"

// Identifies a piece by its structure's index, its own index in the start, and the start's chunk.
typedef struct {
    int32_t structure, piece;
    sc_chunk_pos start;
} piece_key;

// A piece's box and data, as the last chunk to place it left them.
typedef struct {
    piece_key key;
    sc_block_box box;
    size_t bytes; // of the whole struct, with its data
    max_align_t data[];
} changed_piece;

struct sc_settled_pieces {
    GMutex lock;
    GHashTable *pieces;
    bool follows_save;
};

// The factors are arbitrary. Nothing depends on the order of the table.
static guint hash_key(const void *memory) {
    const piece_key *key = memory;
    guint hash = (guint)key->start.x * 0x9E3779B1U + (guint)key->start.z;
    hash = hash * 0x85EBCA6BU + (guint)key->piece;
    return hash * 31 + (guint)key->structure;
}

static gboolean keys_equal(const void *a, const void *b) {
    return memcmp(a, b, sizeof(piece_key)) == 0;
}

sc_settled_pieces *sc_settled_create(void) {
    sc_settled_pieces *settled = g_new0(sc_settled_pieces, 1);
    g_mutex_init(&settled->lock);
    settled->pieces = g_hash_table_new_full(hash_key, keys_equal, g_free, NULL);
    return settled;
}

void sc_settled_free(sc_settled_pieces *settled) {
    if (!settled)
        return;
    g_hash_table_unref(settled->pieces);
    g_mutex_clear(&settled->lock);
    g_free(settled);
}

void sc_settled_copy(sc_settled_pieces *into, const sc_settled_pieces *from, sc_chunk_pos chunk) {
    GHashTableIter pieces;
    g_hash_table_iter_init(&pieces, from->pieces);
    for (void *next; g_hash_table_iter_next(&pieces, &next, NULL);) {
        const changed_piece *changed = next;
        if (sc_block_boxes_intersect_xz(changed->box, sc_chunk_block_box(chunk, 0, 0)))
            g_hash_table_add(into->pieces, g_memdup2(changed, changed->bytes));
    }
}

sc_area sc_settling_area(sc_structure_finder *structure_finder, sc_chunk_pos chunk) {
    // Unless its type says otherwise, a piece that changes spans at most three chunks.
    sc_area area = sc_area_around(chunk, 2);
    const sc_structure_starts *starts = sc_starts_reaching(structure_finder, chunk);
    for (size_t i = 0; i < starts->count; i++) {
        const sc_structure_start *start = starts->items[i];
        if (!start->structure->type->settles_templates)
            continue;
        for (size_t piece = 0; piece < start->pieces.count; piece++) {
            sc_block_box box = start->pieces.items[piece]->box;
            area = sc_area_with(sc_area_with(area, sc_chunk_of(box.low)), sc_chunk_of(box.high));
        }
    }
    return area;
}

sc_random *sc_settling_random(sc_piece_context *context) {
    if (!context->is_patch)
        return context->random;
    context->spare = sc_random_of_world_pos(
        context->seed, (sc_pos){context->start->chunk.x * 16, 0, context->start->chunk.z * 16});
    return &context->spare;
}

int32_t sc_settling_height(const sc_piece_context *context, sc_heightmap_kind kind, int32_t x,
                           int32_t z) {
    if (context->is_patch)
        kind = kind == SC_OCEAN_FLOOR || kind == SC_OCEAN_FLOOR_WG ? SC_OCEAN_FLOOR_WG
                                                                   : SC_WORLD_SURFACE_WG;
    return sc_worldgen_height(context->level, kind, x, z);
}

// Gives the copy of a piece the changes that earlier chunks made to it.
static void load_changes(sc_settled_pieces *settled, piece_key key, sc_structure_piece *piece) {
    g_mutex_lock(&settled->lock);
    const changed_piece *changed = g_hash_table_lookup(settled->pieces, &key);
    if (changed) {
        piece->box = changed->box;
        memcpy(piece->data, changed->data, piece->kind->data_bytes);
    }
    g_mutex_unlock(&settled->lock);
}

static void store_changes(sc_settled_pieces *settled, piece_key key,
                          const sc_structure_piece *piece) {
    changed_piece *changed = g_malloc(sizeof *changed + piece->kind->data_bytes);
    changed->bytes = sizeof *changed + piece->kind->data_bytes;
    changed->key = key;
    changed->box = piece->box;
    memcpy(changed->data, piece->data, piece->kind->data_bytes);
    g_mutex_lock(&settled->lock);
    g_hash_table_add(settled->pieces, changed);
    g_mutex_unlock(&settled->lock);
}

// `saved` is the start as its chunk holds it. Another version of the game may have laid it out
// otherwise, so a piece counts only if it is of the same kind.
static void load_start(sc_settled_pieces *settled, const sc_structure_start *start,
                       const sc_nbt *saved) {
    const sc_nbt *child = sc_nbt_children(sc_nbt_get(saved, "Children", SC_NBT_LIST));
    for (size_t i = 0; child && i < start->pieces.count; i++, child = child->next) {
        sc_structure_piece piece = *start->pieces.items[i];
        if (!sc_names_vanilla(sc_nbt_text(child, "id", ""), piece.kind->id))
            continue;
        g_autofree void *data = g_memdup2(piece.data, piece.kind->data_bytes);
        piece.data = data;
        start->structure->type->load_piece(&piece, child);
        store_changes(settled, (piece_key){start->structure->index, (int32_t)i, start->chunk},
                      &piece);
    }
}

void sc_settled_load(sc_settled_pieces *settled, sc_structure_finder *structure_finder,
                     sc_chunk_pos chunk, sc_chunk *(*read)(void *context, sc_chunk_pos pos),
                     void *context) {
    settled->follows_save = true;
    const sc_structure_starts *starts = sc_starts_reaching(structure_finder, chunk);
    for (size_t i = 0; i < starts->count; i++) {
        const sc_structure_start *start = starts->items[i];
        g_autoptr(sc_chunk) home =
            start->structure->type->load_piece ? read(context, start->chunk) : NULL;
        const sc_nbt *saved = home ? sc_nbt_child(home->structures, "starts") : NULL;
        if (saved)
            load_start(settled, start, sc_nbt_child(saved, start->structure->id));
    }
}

// Sends a piece that has moved to the chunk of its start, to be saved with it. A turn reaches only
// the chunks next to its own, so a piece that lies further out is saved as it was laid out.
static void send_to_start(const sc_piece_context *context, int32_t index,
                          const sc_structure_piece *piece) {
    sc_worldgen_level *level = context->level;
    sc_pos home = {context->start->chunk.x * 16, 0, context->start->chunk.z * 16};
    if (sc_worldgen_can_write(level, home))
        SC_PUSH_IN(&level->arena, level->settled_pieces,
                   (sc_worldgen_tag){
                       home, sc_record_settled_piece(&level->arena, context->start, index, piece)});
}

static void report_history(const sc_worldgen_level *level) {
    if (level->reader && level->reader->history)
        level->reader->history(level->reader->context);
}

static void place_piece(sc_piece_context *context, int32_t index, sc_settled_pieces *settled) {
    const sc_structure_piece *laid_out = context->start->pieces.items[index];
    size_t bytes = laid_out->kind->data_bytes;
    piece_key key = {context->start->structure->index, index, context->start->chunk};
    sc_structure_piece piece = *laid_out;
    piece.data = sc_arena_copy(&context->level->arena, laid_out->data, bytes);
    if (settled)
        load_changes(settled, key, &piece);
    if (!sc_block_boxes_intersect(piece.box, context->clip))
        return;
    sc_worldgen_begin_placement(context->level, piece.box.low);
    piece.kind->place(&piece, context);
    if (memcmp(&piece.box, &laid_out->box, sizeof piece.box) == 0 &&
        memcmp(piece.data, laid_out->data, bytes) == 0)
        return;
    if (settled)
        store_changes(settled, key, &piece);
    if (sc_moves_to_ground(piece.kind->id))
        send_to_start(context, index, &piece);
    report_history(context->level);
}

static void place_start(sc_piece_context context, sc_settled_pieces *settled) {
    const sc_structure_start *start = context.start;
    // Settling moves a piece only up or down, so x and z can be tested as it was laid out.
    for (size_t i = 0; i < start->pieces.count; i++)
        if (sc_block_boxes_intersect_xz(start->pieces.items[i]->box, context.clip))
            place_piece(&context, (int32_t)i, settled);
    if (start->structure->type->finish)
        start->structure->type->finish(&context);
}

void sc_place_structures(sc_structure_finder *structure_finder, sc_worldgen_level *level,
                         sc_chunk_pos chunk, int64_t decoration_seed, int32_t step,
                         sc_settled_pieces *settled) {
    const sc_structure_world *world = &structure_finder->structures->world;
    const sc_structure_starts *starts = sc_starts_reaching(structure_finder, chunk);
    for (size_t first = 0, count; first < starts->count; first += count) {
        const sc_structure *structure = starts->items[first]->structure;
        count = sc_count_same_structure(starts, first);
        if (structure->step != step)
            continue;
        // A structure is seeded like a feature (setFeatureSeed), once for all its starts.
        int64_t seed = sc_wrap_add64(decoration_seed, structure->index_in_step + 10000 * step);
        sc_random random = sc_random_seeded(SC_RANDOM_XOROSHIRO_BITS, seed);
        sc_worldgen_begin(level, structure->id, seed);
        const sc_structure_start **in_order =
            sc_arena_copy(&level->arena, starts->items + first, count * sizeof *in_order);
        if (level->was_reloaded)
            sc_reload_references(in_order, count);
        if (count > 1)
            report_history(level);
        for (size_t i = 0; i < count; i++)
            place_start((sc_piece_context){.level = level,
                                           .random = &random,
                                           .chunk = chunk,
                                           .clip = sc_chunk_block_box(chunk, level->min_y + 1,
                                                                      level->end_y - 1),
                                           .start = in_order[i],
                                           .config = structure->config,
                                           .seed = world->seed,
                                           .sea_level = sc_sea_level_of(world),
                                           .is_patch = !settled,
                                           .follows_save = settled && settled->follows_save},
                        settled);
    }
}
