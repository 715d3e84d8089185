// A generated chunk knows where the turns of the 3 by 3 chunks around it left the pieces of its
// starts. The saved piece must be where one of those turns left it.
#include "goldens/saves/layers/settled_pieces.h"

#include "goldens/captures/structure_starts.h"
#include "goldens/saves/layers/chunk_history.h"
#include "sim/data/identifier.h"

// A saved piece that moves to the ground.
typedef struct {
    const sc_tile *tile;
    const sc_tile_chunk *chunk; // that of its start
    const sc_nbt *saved, *laid_out;
    sc_block_box box; // as it was laid out
} piece_check;

// Returns the first field that holds a height and differs, or NULL.
static const char *differing_height(const sc_nbt *saved, const sc_nbt *generated) {
    static const char *const fields[] = {"TPY", "HPos", "BB", "height_adjusted"};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (!sc_nbt_equal(sc_nbt_child(saved, fields[i]), sc_nbt_child(generated, fields[i])))
            return fields[i];
    return NULL;
}

static bool has_blocks_of_other_order(const sc_tile_chunk *chunk, sc_block_box box) {
    for (size_t i = 0; i < chunk->differences.count; i++) {
        const sc_block_difference *difference = &chunk->differences.items[i];
        sc_pos pos = sc_pos_at_index(chunk->saved, difference->at);
        pos.y = box.low.y;
        if ((difference->answer == SC_BY_ORDER || difference->answer == SC_UNDECIDED) &&
            sc_block_box_contains(box, pos))
            return true;
    }
    return false;
}

// The game may have settled the piece in a chunk whose turn is not known here, or on other ground.
// An ocean ruin settles again in each of its chunks, and any other piece only in the first.
static bool is_height_in_doubt(const piece_check *self, const sc_nbt *settled) {
    bool is_final = settled && !sc_names_vanilla(sc_nbt_text(settled, "id", ""), "orp");
    sc_area reached = {sc_chunk_of(self->box.low), sc_chunk_of(self->box.high)};
    SC_EACH_CHUNK_IN (pos, reached) {
        if (!sc_area_contains(sc_area_around(self->chunk->saved->pos, 1), pos)) {
            if (is_final)
                continue;
            return true;
        }
        const sc_tile_chunk *chunk = sc_tile_chunk_at(self->tile, pos);
        if (chunk->has_doubtful_turn || !chunk->is_comparable ||
            has_blocks_of_other_order(chunk, self->box))
            return true;
    }
    return false;
}

// Placing a piece does not make the game save its start again. So the start is sure to show a turn
// only if its chunk's status does.
static bool must_have_settled(const piece_check *self) {
    const sc_chunk *saved = self->chunk->saved;
    sc_area reached = {sc_chunk_of(self->box.low), sc_chunk_of(self->box.high)};
    return saved->status >= SC_STATUS_LIGHT ||
           (saved->status >= SC_STATUS_FEATURES && sc_area_contains(reached, saved->pos));
}

// Returns the piece as a turn left it, at the saved height if any did, or NULL if none moved it.
static const sc_nbt *find_settled(const piece_check *self, const char *structure, int32_t index) {
    const sc_nbt *found = NULL;
    SC_NBT_EACH (record, self->chunk->generated->settled_pieces) {
        const sc_nbt *piece = sc_settled_piece_in(record, structure, index);
        if (piece && (!found || differing_height(self->saved, found)))
            found = piece;
    }
    return found;
}

// `settled` is what find_settled gave.
//
// Unverified: no capture shows an igloo after it was placed. It goes back to where it was laid out,
// but the game may leave its box behind.
static sc_outcome judge_height(const piece_check *self, const sc_nbt *settled) {
    if (settled && !differing_height(self->saved, settled))
        return SC_OUTCOME_EQUAL;
    const char *moved = differing_height(self->saved, self->laid_out);
    if (!moved)
        return settled && must_have_settled(self) ? SC_OUTCOME_WRONG : SC_OUTCOME_EQUAL;
    if (sc_names_vanilla(sc_nbt_text(self->saved, "id", ""), "iglu"))
        return strcmp(moved, "BB") == 0 ? SC_OUTCOME_UNDECIDED : SC_OUTCOME_WRONG;
    return is_height_in_doubt(self, settled) ? SC_OUTCOME_UNDECIDED : SC_OUTCOME_WRONG;
}

// A start that differs in its layout is reported with the other starts.
static void count_start(sc_outcomes *outcomes, piece_check self, const sc_nbt *saved,
                        const sc_structure_start *start) {
    self.saved = sc_nbt_children(sc_nbt_get(saved, "Children", SC_NBT_LIST));
    for (size_t i = 0; i < start->pieces.count && self.saved; i++, self.saved = self.saved->next) {
        const sc_structure_piece *piece = start->pieces.items[i];
        if (!sc_moves_to_ground(piece->kind->id))
            continue;
        sc_arena scratch = {0};
        self.laid_out = sc_piece_to_nbt(&scratch, piece, false);
        self.box = piece->box;
        const sc_nbt *settled = find_settled(&self, start->structure->id, (int32_t)i);
        sc_counterparts pair = {piece->box.low, self.saved, settled ? settled : self.laid_out};
        sc_count_outcome(outcomes, judge_height(&self, settled), pair,
                         differing_height(pair.saved, pair.generated));
        sc_arena_free(&scratch);
    }
}

static bool has_piece_that_moves(const sc_nbt *start) {
    SC_NBT_EACH (piece, sc_nbt_get(start, "Children", SC_NBT_LIST))
        if (sc_moves_to_ground(sc_nbt_text(piece, "id", "")))
            return true;
    return false;
}

void sc_count_settled_pieces(sc_outcomes *outcomes, const sc_tile *tile,
                             const sc_tile_chunk *chunk) {
    SC_NBT_EACH (saved, sc_nbt_get(chunk->saved->structures, "starts", SC_NBT_COMPOUND)) {
        if (tile->generator->omits_structures || !has_piece_that_moves(saved))
            continue;
        sc_structure_finder *finder = sc_structure_finder_create(tile->generator->structures);
        const sc_structure_start *start =
            sc_find_start(sc_starts_in(finder, sc_area_around(chunk->saved->pos, 0)), saved->name);
        if (start) {
            outcomes->chunks++;
            count_start(outcomes, (piece_check){.tile = tile, .chunk = chunk}, saved, start);
        }
        sc_structure_finder_free(finder);
    }
}
