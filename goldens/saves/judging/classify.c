// A block that differs from the best run falls into the first of these classes that fits:
//
// 1. Explained by ticking: one of the transitions in ticking.c leads to the save's state.
// 2. Explained by order: another of the simulated orders gives the save's state there.
// 3. Unexplained. Such a block is also firm if no order is likely to be its cause, simulated or
//    not.
#include "goldens/saves/judging/classify.h"

#include "goldens/saves/decoration/final_chunk.h"
#include "sim/world/heightmap.h"

// Counts a chunk if it equals the saved one, or differs from it only where ticking explains it.
static void count_if_exact(sc_exact_chunks *count, const sc_tile *tile, int cell,
                           const sc_chunk *ours) {
    const sc_chunk *saved = tile->chunks[cell].saved;
    sc_readonly_view save;
    sc_readonly_view_of_save(&save, tile, cell);
    SC_EACH_DIFFERENCE (at, saved, ours)
        if (sc_find_transition(&save, ours, sc_pos_at_index(saved, at)) < 0)
            return;
    count->exact_but_for_ticks++;
    count->exact += sc_next_difference(saved, ours, 0) == UINT32_MAX;
}

static bool is_scored_as_full(const sc_tile_chunk *tile_chunk) {
    return sc_is_scored(tile_chunk) && tile_chunk->saved->status == SC_STATUS_FULL;
}

void sc_count_exact_chunks(sc_exact_chunks *count, const sc_decoration_run *run) {
    for (int cell = 0; cell < run->tile->count; cell++)
        if (is_scored_as_full(&run->tile->chunks[cell]))
            count_if_exact(count, run->tile, cell,
                           sc_assemble_final_chunk(run, cell, run->pool->workers[0], 0).chunk);
}

int64_t sc_count_mismatches(const sc_decoration_run *run) {
    int64_t count = 0;
    for (int cell = 0; cell < run->tile->count; cell++) {
        if (!sc_is_scored(&run->tile->chunks[cell]))
            continue;
        const sc_chunk *saved = run->tile->chunks[cell].saved,
                       *ours = sc_assemble_final_chunk(run, cell, run->pool->workers[0], 0).chunk;
        sc_readonly_view save;
        sc_readonly_view_of_save(&save, run->tile, cell);
        SC_EACH_DIFFERENCE (at, saved, ours)
            count += sc_find_transition(&save, ours, sc_pos_at_index(saved, at)) < 0;
    }
    return count;
}

void sc_score_shuffles(sc_save_scores *scores, const sc_decoration_run *first,
                       const sc_decoration_run *second) {
    sc_decoration_worker *worker = first->pool->workers[0];
    for (int cell = 0; cell < first->tile->count; cell++) {
        const sc_tile_chunk *tile_chunk = &first->tile->chunks[cell];
        if (!is_scored_as_full(tile_chunk))
            continue;
        const sc_chunk *a = sc_assemble_final_chunk(first, cell, worker, 0).chunk,
                       *b = sc_assemble_final_chunk(second, cell, worker, 1).chunk;
        sc_agreement_add(&scores->shuffled, &scores->kinds, tile_chunk->saved, a);
        sc_agreement_add(&scores->between_orders, &scores->kinds, b, a);
        count_if_exact(&scores->in_shuffled, first->tile, cell, a);
    }
}

// One chunk that is being scored.
typedef struct {
    sc_save_scores *scores;
    const sc_order_evidence *evidence;
    const sc_decoration_run *run;
    bool is_order_ruled_out; // no other order can be the cause of a difference
    int cell;
    sc_chunk_pair pair;       // the saved chunk is the expected one
    sc_final_chunk generated; // the actual one; it has no last writes if it is not yet carved
    sc_readonly_view save;
} scoring;

// Describes the difference at a position. Its text is kept in the comparison's arena.
static sc_difference describe(sc_comparison *comparison, sc_chunk_pair pair, sc_pos pos) {
    sc_difference where = sc_difference_at(pair.dimension, pos);
    g_autoptr(GString) name = g_string_new("");
    sc_chunk_append_state_name(name, pair.expected,
                               sc_chunk_get(pair.expected, pos.x, pos.y, pos.z));
    where.expected = sc_arena_text(&comparison->arena, name->str);
    sc_state_append_name(g_string_truncate(name, 0),
                         sc_chunk_get(pair.actual, pos.x, pos.y, pos.z));
    where.actual = sc_arena_text(&comparison->arena, name->str);
    where.subject = sc_aspect_name(SC_LAYER_BLOCKS);
    return where;
}

// Finds a structure's score, or adds one. Ids are compared by address, since all come from one
// generator.
static sc_structure_score *score_of(sc_save_scores *scores, const char *id) {
    for (size_t i = 0; i < scores->structures.count; i++)
        if (scores->structures.items[i].id == id)
            return &scores->structures.items[i];
    SC_PUSH_IN(&scores->arena, scores->structures, (sc_structure_score){.id = id});
    return &scores->structures.items[scores->structures.count - 1];
}

static void score_structure_block(scoring *self, sc_structure_score *score, uint32_t at) {
    score->blocks.tallies[SC_LAYER_BLOCKS].compared++;
    if (sc_state_at_index(self->pair.expected, at) == sc_state_at_index(self->pair.actual, at))
        return;
    sc_pos pos = sc_pos_at_index(self->pair.expected, at);
    sc_difference where = describe(&score->blocks, self->pair, pos);
    score->by_ticks += sc_find_transition(&self->save, self->pair.actual, pos) >= 0;
    sc_count_pair(&score->blocks, where.expected, where.actual, 1);
    if (sc_count_difference(&score->blocks, SC_LAYER_BLOCKS))
        sc_describe_first(&score->blocks, SC_LAYER_BLOCKS, where);
}

// Scores each block that a structure wrote to this chunk. A block belongs to the last structure
// that wrote it, so the writes are read from last to first.
static void score_structures(scoring *self) {
    size_t blocks = (size_t)self->pair.actual->section_count * SC_SECTION_BLOCKS;
    g_autofree bool *is_counted = NULL; // by block index; most chunks never need it
    int writers[SC_NEAR];
    for (int left = sc_list_writers(self->run, self->cell, INT32_MAX, writers); left > 0; left--) {
        const sc_decoration *decoration =
            sc_decoration_near(self->run, self->cell, writers[left - 1]);
        const sc_decoration_part *part =
            sc_part_written_by(self->run, self->cell, writers[left - 1]);
        for (size_t i = part->writes.count; i > 0; i--) {
            sc_logged_write write = part->writes.items[i - 1];
            const sc_logged_feature *feature = &decoration->features.items[write.feature];
            if (!feature->is_structure)
                continue;
            if (!is_counted)
                is_counted = g_new0(bool, blocks);
            if (!is_counted[write.at])
                score_structure_block(self, score_of(self->scores, feature->name), write.at);
            is_counted[write.at] = true;
        }
    }
}

static bool is_near_a_structure(const sc_chunk *saved) {
    SC_NBT_EACH (references, sc_nbt_get(saved->structures, "References", SC_NBT_COMPOUND)) {
        if (sc_nbt_is_array(references->type) && references->count)
            return true;
    }
    return false;
}

// Counts how well a full chunk agrees with the save, before any difference is explained.
static void score_full_chunk(scoring *self) {
    sc_save_scores *scores = self->scores;
    sc_tally before = scores->blocks.tallies[SC_LAYER_BLOCKS];
    sc_compare_blocks(&scores->blocks, self->pair);
    sc_tally after = scores->blocks.tallies[SC_LAYER_BLOCKS];
    if (!is_near_a_structure(self->pair.expected)) {
        scores->away.compared += after.compared - before.compared;
        scores->away.differ += after.differ - before.differ;
    }
    scores->chunks++;
    count_if_exact(&scores->in_recovered, self->run->tile, self->cell, self->pair.actual);
    sc_agreement_add(&scores->recovered, &scores->kinds, self->pair.expected, self->pair.actual);
    score_structures(self);
}

// Tells whether the order may decide where this kind of block stands in the chunk.
static bool is_order_dependent(const scoring *self, sc_state state) {
    sc_block block = sc_state_block[sc_known_state(state)];
    // Whether mushrooms are placed at all depends on how far the lighting had got.
    if (block == SC_BLOCK_BROWN_MUSHROOM || block == SC_BLOCK_RED_MUSHROOM)
        return true;
    return sc_block_is_order_dependent(self->evidence, self->cell, block);
}

// Tells whether a structure put a chest, a barrel or the like here. A structure's paths and trees
// may vary with the order, but its containers do not.
static bool is_structure_container(const scoring *self, uint32_t at) {
    sc_last_write last_write =
        self->generated.last_writes ? self->generated.last_writes[at] : (sc_last_write){0};
    sc_family family = sc_family_of(sc_state_at_index(self->pair.actual, at));
    return last_write.writer && (family == SC_FAMILY_CHEST || family == SC_FAMILY_STORAGE) &&
           sc_decoration_near(self->run, self->cell, last_write.writer - 1)
               ->features.items[last_write.feature]
               .is_structure;
}

static void note_unexplained(const scoring *self, sc_classified_blocks *classified, uint32_t at) {
    bool is_firm = self->is_order_ruled_out || is_structure_container(self, at) ||
                   (!is_order_dependent(self, sc_state_at_index(self->pair.expected, at)) &&
                    !is_order_dependent(self, sc_state_at_index(self->pair.actual, at)));
    if (!is_firm)
        return;
    if (classified->firm < SC_MAX_DIFFERENCES) {
        sc_pos pos = sc_pos_at_index(self->pair.actual, at);
        SC_PUSH_IN(&self->scores->arena, classified->first_firm,
                   describe(&classified->unexplained, self->pair, pos));
    }
    classified->firm++;
}

// Counts each difference under its class. The explained blocks are then copied from the save into
// the generated chunk, so that the comparison sees only the rest. That waits until all are
// classified, since a transition may look at other generated blocks.
static void classify_differences(scoring *self, sc_classified_blocks *classified) {
    const sc_chunk *saved = self->pair.expected;
    sc_chunk *ours = self->generated.chunk;
    SC_AUTO sc_positions explained = {0};
    SC_EACH_DIFFERENCE (at, saved, ours) {
        int transition = sc_find_transition(&self->save, ours, sc_pos_at_index(saved, at));
        if (transition < 0 && !sc_some_order_matches(self->evidence, self->cell, at)) {
            note_unexplained(self, classified, at);
            continue;
        }
        if (transition < 0)
            classified->by_order++;
        else
            classified->by_transition[transition]++;
        SC_PUSH(explained, sc_pos_at_index(saved, at));
    }
    for (size_t i = 0; i < explained.count; i++) {
        sc_pos pos = explained.items[i];
        sc_chunk_set(ours, pos.x, pos.y, pos.z, sc_chunk_get(saved, pos.x, pos.y, pos.z));
    }
    sc_compare_blocks(&classified->unexplained, self->pair);
    classified->chunks++;
}

// The two _WG heightmaps describe the bare terrain, so they are compared with the generated ones.
// The others are compared with what the save's own blocks give, and are masked if the chunk holds
// an unknown block.
static void score_heightmaps(sc_comparison *into, sc_chunk_pair pair, bool has_same_terrain) {
    const sc_chunk *saved = pair.expected;
    sc_chunk ours = {.pos = saved->pos,
                     .min_y = saved->min_y,
                     .section_count = saved->section_count,
                     .sections = saved->sections};
    for (sc_heightmap_kind kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        if (!saved->heightmaps[kind])
            continue;
        if (kind == SC_WORLD_SURFACE_WG || kind == SC_OCEAN_FLOOR_WG)
            ours.heightmaps[kind] = has_same_terrain ? pair.actual->heightmaps[kind] : NULL;
        else if (saved->foreign_names.count == 0)
            sc_heightmap_compute(&ours, kind);
    }
    sc_compare_heightmaps(into, (sc_chunk_pair){pair.dimension, saved, &ours});
    sc_arena_free(&ours.arena);
}

static bool has_blocks(const sc_chunk *chunk) {
    for (int32_t i = 0; i < chunk->section_count; i++)
        if (chunk->sections[i].blocks || chunk->sections[i].uniform != SC_AIR)
            return true;
    return false;
}

// Counts the layers that a chunk should have by its status, and lacks. The game keeps no sky light
// for a chunk of nothing but air.
static void count_missing_layers(sc_save_scores *scores, const sc_chunk *saved, bool has_sky) {
    scores->lacking[SC_LAYER_BIOMES] += !saved->biome_names;
    if (saved->status < SC_STATUS_FULL)
        return;
    const int16_t *const *heights = (const int16_t *const *)saved->heightmaps;
    scores->lacking[SC_LAYER_HEIGHTMAPS] += !heights[SC_MOTION_BLOCKING] ||
                                            !heights[SC_MOTION_BLOCKING_NO_LEAVES] ||
                                            !heights[SC_OCEAN_FLOOR] || !heights[SC_WORLD_SURFACE];
    scores->lacking[SC_LAYER_BLOCK_LIGHT] += !saved->light[SC_LIGHT_LAYER_BLOCK];
    scores->lacking[SC_LAYER_SKY_LIGHT] +=
        has_sky && !saved->light[SC_LIGHT_LAYER_SKY] && has_blocks(saved);
}

static void score_chunk(scoring *self) {
    const sc_tile *tile = self->run->tile;
    const sc_tile_chunk *tile_chunk = &tile->chunks[self->cell];
    sc_save_scores *scores = self->scores;
    sc_classified_blocks *classified =
        tile_chunk->saved->was_inhabited ? &scores->inhabited : &scores->uninhabited;
    self->pair = (sc_chunk_pair){scores->dimension->name, tile_chunk->saved, tile_chunk->terrain};
    count_missing_layers(scores, tile_chunk->saved, tile->generator->type.has_sky_light);
    if (tile_chunk->saved->biome_names)
        sc_compare_biomes(&scores->biomes, self->pair);
    score_heightmaps(&scores->heightmaps, self->pair, tile_chunk->is_comparable);
    if (!tile_chunk->is_comparable) {
        if (tile_chunk->saved->status >= SC_STATUS_NOISE)
            classified->unexplained.tallies[SC_LAYER_BLOCKS].masked +=
                tile_chunk->saved->section_count * SC_SECTION_BLOCKS;
        return;
    }
    if (sc_shows_order(tile_chunk))
        self->generated =
            sc_assemble_final_chunk(self->run, self->cell, self->run->pool->workers[0], 0);
    else
        self->generated = (sc_final_chunk){tile_chunk->terrain, NULL};
    self->pair.actual = self->generated.chunk;
    sc_readonly_view_of_save(&self->save, tile, self->cell);
    if (tile_chunk->saved->status == SC_STATUS_FULL)
        score_full_chunk(self);
    classify_differences(self, classified);
}

// Tells whether the chunk has a block that neither this run nor ticking explains, but another order
// gives.
static bool another_order_does_better(const sc_order_evidence *evidence,
                                      const sc_decoration_run *run, int cell) {
    const sc_chunk *saved = run->tile->chunks[cell].saved,
                   *ours = sc_assemble_final_chunk(run, cell, run->pool->workers[0], 0).chunk;
    sc_readonly_view save;
    sc_readonly_view_of_save(&save, run->tile, cell);
    SC_EACH_DIFFERENCE (at, saved, ours)
        if (sc_some_order_matches(evidence, cell, at) &&
            sc_find_transition(&save, ours, sc_pos_at_index(saved, at)) < 0)
            return true;
    return false;
}

// Even a search that tried every move may have missed the order. It is in doubt if another order
// does better anywhere, or if any decorated chunk is not scored: too little is known of a chunk
// that is in the margin, or that the save lacks.
static bool is_order_in_doubt(const sc_order_evidence *evidence, const sc_decoration_run *run) {
    for (int cell = 0; cell < run->tile->count; cell++) {
        const sc_tile_chunk *tile_chunk = &run->tile->chunks[cell];
        if (!sc_is_scored(tile_chunk) && tile_chunk->is_decorated)
            return true;
        if (sc_is_scored(tile_chunk) && another_order_does_better(evidence, run, cell))
            return true;
    }
    return false;
}

void sc_score_tile(sc_save_scores *scores, const sc_order_evidence *evidence,
                   const sc_decoration_run *run, sc_order_certainty certainty) {
    bool is_order_ruled_out =
        certainty == SC_ORDER_RECORDED ||
        (certainty == SC_ORDER_SEARCH_EXHAUSTED && !is_order_in_doubt(evidence, run));
    scoring next = {.scores = scores,
                    .evidence = evidence,
                    .run = run,
                    .is_order_ruled_out = is_order_ruled_out};
    for (; next.cell < run->tile->count; next.cell++) {
        if (!run->tile->chunks[next.cell].is_wanted)
            continue;
        scores->accidents += run->accidents[next.cell] != 0;
        score_chunk(&next);
    }
}
