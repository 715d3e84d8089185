// Stored light that equals the computed light is right. Where they differ, the cause may lie
// outside the chunk, in a neighbour that the game has not lit yet or that the save lacks. Light
// still obeys one rule there: a block has the most that its own emission and its six neighbours
// give it. So a level that differs is right only if the levels that are stored around it give
// exactly that, with bounds in place of the levels that the save does not show. Every wrong patch
// of light has a block that breaks this rule: its brightest if it is too bright, and the one
// nearest to the light if it is too dark.
#include "goldens/saves/light/compare_light.h"

#include "goldens/saves/block_index.h"
#include "sim/data/light_traits.h"

// One kind of light in one chunk.
typedef struct {
    const sc_light_batch *batch;
    const sc_batch_chunk *chunk;
    sc_light_kind kind;
} comparison;

// The levels that a block may have, from `least` to `most`.
typedef struct {
    int least, most;
} level_range;

// Returns the chunk itself or a neighbour, or NULL if the save does not show that neighbour as it
// was when the chunk was saved. The region files of a copied world may be from different days.
static const sc_batch_chunk *known_chunk(const comparison *self, sc_chunk_pos pos) {
    const sc_batch_chunk *other = &self->batch->chunks[sc_batch_index(self->batch, pos)];
    const sc_chunk *own = self->chunk->computed;
    bool is_in_same_region = pos.x >> 5 == own->pos.x >> 5 && pos.z >> 5 == own->pos.z >> 5;
    if (!other->computed || (!is_in_same_region && other->stored.last_update != own->last_update))
        return NULL;
    return other;
}

static int32_t distance_to_chunk(int32_t block, int32_t chunk) {
    return ABS(block - CLAMP(block, chunk * 16, chunk * 16 + 15));
}

// Returns the most light that can reach a position from the neighbours that are not known.
static int most_from_unknown_chunks(const comparison *self, sc_pos pos) {
    int most = 0;
    SC_EACH_CHUNK_AROUND (other, self->chunk->computed->pos, 1) {
        int32_t distance = distance_to_chunk(pos.x, other.x) + distance_to_chunk(pos.z, other.z);
        if (!known_chunk(self, other))
            most = MAX(most, SC_FULL_LIGHT - distance);
    }
    return most;
}

// Returns the level of a block in the chunk or just outside it.
static level_range level_at(const comparison *self, sc_pos pos) {
    const sc_batch_chunk *chunk = known_chunk(self, sc_chunk_of(pos));
    if (!chunk)
        return (level_range){0, SC_FULL_LIGHT};
    int computed = sc_light_in(chunk->computed, self->kind, pos);
    // The light above and below the world is not compared, so it must not vouch for any other.
    if (!sc_chunk_contains_y(chunk->computed, pos.y))
        return (level_range){pos.y < chunk->computed->min_y ? 0 : computed, computed};
    if (!chunk->stored.light[self->kind]) {
        int from_beyond = most_from_unknown_chunks(self, pos);
        return (level_range){0, MAX(computed, from_beyond)};
    }
    int stored = sc_light_in(&chunk->stored, self->kind, pos);
    return (level_range){stored, stored};
}

static sc_state state_at(const comparison *self, sc_pos pos) {
    const sc_batch_chunk *chunk = known_chunk(self, sc_chunk_of(pos));
    return chunk ? sc_chunk_get(chunk->computed, pos.x, pos.y, pos.z) : SC_AIR;
}

// Returns what is left of a level when it goes from a block to the one at that side.
static int level_passed_on(const comparison *self, sc_pos from, sc_direction side, int level) {
    sc_state to = state_at(self, sc_step(from, side));
    if (sc_light_is_occluded(state_at(self, from), side, to))
        return 0;
    bool is_direct = self->kind == SC_LIGHT_LAYER_SKY && side == SC_DOWN && level == SC_FULL_LIGHT;
    return level - MAX(sc_state_light[to].dampening, is_direct ? 0 : 1);
}

static bool is_in_chunk(const comparison *self, sc_pos pos) {
    return sc_chunk_pos_equal(sc_chunk_of(pos), self->chunk->computed->pos);
}

// Returns the level that a block has whatever is around it. A stale column is open sky too.
static int source_level(const comparison *self, sc_pos pos) {
    if (self->kind == SC_LIGHT_LAYER_BLOCK)
        return sc_state_light[state_at(self, pos)].emission;
    return sc_light_in(self->chunk->computed, self->kind, pos) == SC_FULL_LIGHT ? SC_FULL_LIGHT : 0;
}

// Holds one block of the chunk to the rule. No chunk has been unloaded by the game time 0.
static sc_light_verdict judge_block(const comparison *self, sc_pos pos) {
    int stored = sc_light_in(&self->chunk->stored, self->kind, pos), most = source_level(self, pos);
    sc_light_verdict verdict = stored < most ? SC_LIGHT_IS_WRONG : SC_LIGHT_IS_RIGHT;
    SC_EACH_SIDE (side) {
        sc_pos from = sc_step(pos, side);
        level_range there = level_at(self, from);
        int given = level_passed_on(self, from, sc_opposite(side), there.most);
        most = MAX(most, given);
        if (stored >= level_passed_on(self, from, sc_opposite(side), there.least))
            continue;
        if (is_in_chunk(self, from) || self->chunk->stored.last_update == 0)
            return SC_LIGHT_IS_WRONG;
        verdict = MAX(verdict, SC_LIGHT_IS_CUT_OFF);
    }
    return stored > most ? SC_LIGHT_IS_WRONG : verdict;
}

// A level that differs must also agree with those around it that do not differ, which are not
// judged on their own.
static sc_light_verdict judge_difference(const comparison *self, sc_pos pos) {
    const sc_batch_chunk *chunk = self->chunk;
    SC_EACH_SIDE (side) {
        sc_pos next = sc_step(pos, side);
        if (is_in_chunk(self, next) && sc_chunk_contains_y(chunk->computed, next.y) &&
            sc_light_in(&chunk->stored, self->kind, next) ==
                sc_light_in(chunk->computed, self->kind, next) &&
            judge_block(self, next) == SC_LIGHT_IS_WRONG)
            return SC_LIGHT_IS_WRONG;
    }
    return judge_block(self, pos);
}

sc_light_verdict sc_judge_light(const sc_light_batch *batch, const sc_batch_chunk *chunk,
                                sc_light_kind kind, sc_light_difference *found) {
    comparison self = {batch, chunk, kind};
    sc_light_verdict worst = SC_LIGHT_IS_RIGHT;
    uint8_t stored[SC_SECTION_BLOCKS], computed[SC_SECTION_BLOCKS];
    if (!sc_has_light_to_compare(chunk, kind))
        return worst;
    for (int32_t section = 0; section < chunk->stored.section_count; section++) {
        if (worst == SC_LIGHT_IS_WRONG || sc_section_light_matches(chunk, kind, section))
            continue;
        sc_chunk_read_light(&chunk->stored, kind, section, stored);
        sc_chunk_read_light(chunk->computed, kind, section, computed);
        for (int32_t i = 0; i < SC_SECTION_BLOCKS && worst != SC_LIGHT_IS_WRONG; i++) {
            if (stored[i] == computed[i])
                continue;
            sc_pos pos = sc_pos_at_index(chunk->computed, (uint32_t)(section << 12 | i));
            sc_light_verdict verdict = judge_difference(&self, pos);
            if (verdict > worst)
                *found = (sc_light_difference){pos, kind, stored[i], computed[i]};
            worst = MAX(worst, verdict);
        }
    }
    return worst;
}
