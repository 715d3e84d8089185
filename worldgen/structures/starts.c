// Finding the starts in an area, and those that reach a chunk.
#include "worldgen/structures/catalogue.h"

#include "worldgen/structures/jigsaw/jigsaw.h"

enum { MOST_REFERENCES = (2 * SC_FARTHEST_START + 1) * (2 * SC_FARTHEST_START + 1) };

sc_structure_finder *sc_structure_finder_create(sc_structures *structures) {
    const sc_structure_world *world = &structures->world;
    sc_structure_finder *structure_finder = g_new0(sc_structure_finder, 1);
    structure_finder->structures = structures;
    structure_finder->biomes = sc_biome_sampler_create(world->biomes, world->graph, world->simd);
    structure_finder->beard = sc_beard_create();
    return structure_finder;
}

static void release_starts(sc_structure_finder *structure_finder) {
    while (structure_finder->starts.count > 0)
        sc_start_release(structure_finder->starts.items[--structure_finder->starts.count]);
    structure_finder->are_references = false;
}

void sc_structure_finder_free(sc_structure_finder *structure_finder) {
    if (!structure_finder)
        return;
    release_starts(structure_finder);
    g_free(structure_finder->starts.items);
    g_free(structure_finder->candidates.items);
    g_clear_pointer(&structure_finder->columns, sc_columns_free);
    sc_beard_free(structure_finder->beard);
    sc_biome_sampler_free(structure_finder->biomes);
    g_free(structure_finder);
}

// Draws the set's structures by weight until one starts.
static sc_start *choose_start(sc_structure_finder *structure_finder, const sc_structure_set *set,
                              sc_chunk_pos chunk) {
    if (set->entry_count == 1)
        return sc_lay_out(structure_finder, set->entries[0].structure, chunk);
    g_autofree sc_set_entry *left =
        g_memdup2(set->entries, (size_t)set->entry_count * sizeof *left);
    sc_random random = sc_random_seeded(
        SC_RANDOM_LEGACY, sc_large_feature_seed(SC_RANDOM_LEGACY, set->seed, chunk.x, chunk.z));
    int32_t total = 0;
    for (int32_t i = 0; i < set->entry_count; i++)
        total += left[i].weight;
    sc_start *start = NULL;
    while (!start && total > 0) {
        sc_set_entry *entry = left;
        for (int32_t roll = sc_random_below(&random, total); roll >= entry->weight; entry++)
            roll -= entry->weight;
        start = sc_lay_out(structure_finder, entry->structure, chunk);
        total -= entry->weight;
        entry->weight = 0;
    }
    return start;
}

static bool set_holds(const sc_structure_set *set, const sc_structure *structure) {
    for (int32_t i = 0; i < set->entry_count; i++)
        if (set->entries[i].structure == structure)
            return true;
    return false;
}

static const sc_start *start_of(sc_structure_finder *structure_finder, const sc_structure_set *set,
                                sc_chunk_pos chunk);

// A set leaves a chunk alone if an earlier set has started one of its structures there.
static bool is_taken(sc_structure_finder *structure_finder, const sc_structure_set *set,
                     sc_chunk_pos chunk) {
    bool taken = false;
    for (const sc_structure_set *other = structure_finder->structures->sets; other < set && !taken;
         other++) {
        bool shares = false;
        for (int32_t i = 0; i < set->entry_count; i++)
            shares |= set_holds(other, set->entries[i].structure);
        sc_chunk_list tried = {0};
        if (shares)
            sc_find_candidates(other, structure_finder->biomes, sc_area_around(chunk, 0), &tried);
        const sc_start *start = tried.count ? start_of(structure_finder, other, chunk) : NULL;
        taken = start && set_holds(set, start->structure);
        sc_start_release(start);
        g_free(tried.items);
    }
    return taken;
}

static const sc_start *start_of(sc_structure_finder *structure_finder, const sc_structure_set *set,
                                sc_chunk_pos chunk) {
    sc_start_cache *cache = structure_finder->structures->cache;
    const sc_start *known;
    if (sc_start_cache_claim(cache, set->index, chunk, &known))
        return known;
    sc_start *start =
        is_taken(structure_finder, set, chunk) ? NULL : choose_start(structure_finder, set, chunk);
    sc_start_cache_fill(cache, set->index, chunk, start);
    return start;
}

// Keeps those that `reached` meets, or all if it is NULL.
static void gather(sc_structure_finder *structure_finder, const sc_structure_set *set, sc_area area,
                   const sc_block_box *reached) {
    structure_finder->candidates.count = 0;
    sc_find_candidates(set, structure_finder->biomes, area, &structure_finder->candidates);
    for (size_t i = 0; i < structure_finder->candidates.count; i++) {
        const sc_start *start =
            start_of(structure_finder, set, structure_finder->candidates.items[i]);
        if (start && (!reached || sc_block_boxes_intersect_xz(start->box, *reached)))
            SC_PUSH(structure_finder->starts, start);
        else
            sc_start_release(start);
    }
}

static int compare_starts(const void *first, const void *second, void *unused) {
    const sc_start *a = *(const sc_start *const *)first, *b = *(const sc_start *const *)second;
    return a->structure != b->structure ? SC_COMPARE(a->structure->index, b->structure->index)
                                        : sc_chunk_pos_compare(a->chunk, b->chunk);
}

const sc_starts *sc_starts_in(sc_structure_finder *structure_finder, sc_area area) {
    const sc_structures *structures = structure_finder->structures;
    release_starts(structure_finder);
    for (size_t i = 0; i < structures->set_count; i++)
        if (structures->sets[i].reach_chunks >= 0)
            gather(structure_finder, &structures->sets[i], area, NULL);
    SC_SORT(structure_finder->starts, compare_starts);
    return &structure_finder->starts;
}

// The game keeps a chunk's references in fastutil's LongOpenHashSet, and places them in its order:
// the key 0, then the table from its end down. Collisions probe upward.
typedef struct {
    const sc_start *slots[2 * 256], *at_origin;
    uint32_t size;
} reference_set;

static void add_reference(reference_set *set, const sc_start *start) {
    uint64_t hash = (uint64_t)sc_chunk_key(start->chunk) * SC_GOLDEN_RATIO_64;
    if (hash == 0) {
        set->at_origin = start;
        return;
    }
    hash ^= hash >> 32;
    uint32_t slot = (uint32_t)(hash ^ hash >> 16);
    while (set->slots[slot & (set->size - 1)])
        slot++;
    set->slots[slot & (set->size - 1)] = start;
}

static size_t list_references(reference_set *set, const sc_start **starts) {
    size_t count = 0;
    if (set->at_origin)
        starts[count++] = set->at_origin;
    for (uint32_t slot = set->size; slot-- > 0;)
        if (set->slots[slot])
            starts[count++] = g_steal_pointer(&set->slots[slot]);
    return count;
}

static void put_in_game_order(const sc_start **starts, size_t count, uint32_t first_size) {
    assert(count <= MOST_REFERENCES);
    reference_set set = {.size = first_size};
    for (size_t i = 0; i < count; i++) {
        add_reference(&set, starts[i]);
        if (i < set.size * 3 / 4)
            continue;
        list_references(&set, starts);
        set.size *= 2;
        for (size_t moved = 0; moved <= i; moved++)
            add_reference(&set, starts[moved]);
    }
    list_references(&set, starts);
}

void sc_reload_references(const sc_start **starts, size_t count) {
    uint32_t size = 2;
    while (size * 3 < count * 4)
        size *= 2;
    put_in_game_order(starts, count, size);
}

const sc_starts *sc_starts_reaching(sc_structure_finder *structure_finder, sc_chunk_pos chunk) {
    sc_starts *starts = &structure_finder->starts;
    if (structure_finder->are_references && sc_chunk_pos_equal(structure_finder->referrer, chunk))
        return starts;
    release_starts(structure_finder);
    sc_block_box reached = sc_chunk_block_box(chunk, 0, 0);
    for (size_t i = 0; i < structure_finder->structures->set_count; i++) {
        const sc_structure_set *set = &structure_finder->structures->sets[i];
        if (set->reach_chunks >= 0)
            gather(structure_finder, set, sc_area_around(chunk, set->reach_chunks), &reached);
    }
    SC_SORT(*starts, compare_starts);
    for (size_t first = 0, count; first < starts->count; first += count)
        if ((count = sc_starts_alike(starts, first)) > 1)
            put_in_game_order(starts->items + first, count, 32);
    structure_finder->are_references = true;
    structure_finder->referrer = chunk;
    return starts;
}

size_t sc_starts_alike(const sc_starts *starts, size_t first) {
    size_t end = first;
    while (end < starts->count && starts->items[end]->structure == starts->items[first]->structure)
        end++;
    return end - first;
}

static void add_junctions(sc_beard *beard, const sc_piece *piece, sc_block_box near) {
    for (const sc_junction *junction = sc_piece_junctions(piece); junction;
         junction = junction->next)
        if (sc_block_box_holds(sc_block_box_grow(near, -1), junction->ground))
            sc_beard_add(beard, SC_ADAPT_JUNCTION,
                         (sc_block_box){junction->ground, junction->ground}, junction->ground.y);
}

sc_beard *sc_beard_of(sc_structure_finder *structure_finder, sc_chunk_pos chunk) {
    const sc_starts *starts = sc_starts_reaching(structure_finder, chunk);
    sc_block_box near =
        sc_block_box_grow(sc_chunk_block_box(chunk, INT32_MIN / 2, INT32_MAX / 2), SC_BEARD_REACH);
    sc_beard_clear(structure_finder->beard);
    // The game sums all the pieces, and then all the junctions.
    for (size_t i = 0; i < 2 * starts->count; i++) {
        const sc_start *start = starts->items[i % starts->count];
        sc_adaptation adaptation = start->structure->adaptation;
        for (size_t j = 0; j < start->pieces.count && adaptation != SC_ADAPT_NONE; j++) {
            const sc_piece *piece = start->pieces.items[j];
            if (!sc_block_boxes_intersect_xz(piece->box, near))
                continue;
            if (i >= starts->count)
                add_junctions(structure_finder->beard, piece, near);
            else if (sc_piece_is_rigid(piece))
                sc_beard_add(structure_finder->beard, adaptation, piece->box,
                             sc_piece_ground_y(piece));
        }
    }
    return sc_beard_is_empty(structure_finder->beard) ? NULL : structure_finder->beard;
}
