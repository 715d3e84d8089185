// A run is a function of its seed and of what it reads. So a write that the save lacks is wrong,
// unless a doubtful read came before it (doubt.h). One doubtful read can change how many random
// numbers a placement draws, and so move every later placement.
//
// Nearly every long run reads something doubtful, but the save can show that this did no harm. If
// it has every block of a later placement, the game's run was at the same random number there, and
// only the reads from that placement on still matter. That placement is called the anchor.
//
// A run that parts from the save after such a read is lost: nothing more is known of it. A run
// whose draws do not depend on its reads is never lost. There a doubt matters only close by.
#include "goldens/saves/judging/audit.h"

#include "goldens/saves/decoration/take_turns.h"
#include "goldens/saves/differences.h"
#include "goldens/saves/judging/heard_run.h"

// A few blocks can agree with the save by chance, as in a meadow. So an anchor and the placements
// after it must have this many between them.
enum { ANCHORING_BLOCKS = 8 };

typedef struct {
    sc_heard_run heard; // first, since it is the context of the listener's hooks
    sc_audit *found;
    int index; // of the run in progress
    // The game draws Gaussians in pairs, and a spare one passes to the next run that draws any. So
    // a doubt about the draws of one such run passes on too.
    bool doubts_spare_gaussian;
} auditor;

// What the save says of one write.
typedef enum { NOT_SHOWN, CONFIRMED, PARTED } write_outcome;

// A write shows only if it changes the block and nothing is written over it.
static write_outcome outcome_of(const sc_tile *tile, sc_watched_write write) {
    const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, sc_chunk_of(write.pos));
    if (!sc_shows_order(chunk))
        return NOT_SHOWN;
    uint32_t at = sc_index_of_pos(chunk->saved, write.pos);
    if (write.state != sc_state_at_index(chunk->generated, at))
        return NOT_SHOWN;
    if (write.state == sc_state_at_index(chunk->saved, at))
        return write.state == write.old ? NOT_SHOWN : CONFIRMED;
    return sc_is_of_decoration(sc_find_difference(chunk, at)) ? PARTED : NOT_SHOWN;
}

// Where the judging of a run's placements has got to.
typedef struct {
    size_t anchor;      // reads before this placement no longer matter
    size_t agreeing;    // the first of the placements since the last one that parted
    size_t after_doubt; // the placement after the last whose draws were in doubt, or 0
    bool is_lost;
    // A vein that does or does not reach the ground shifts the draws by about as many as several
    // tries take. The run can then come to the same veins again, but with another count left.
    bool has_no_anchor;
    int32_t *confirmed; // by placement: how many of its writes the save has
} progress;

// Tells whether the draws are in doubt at the end of the placements so far.
static bool is_open(const progress *so_far) {
    return so_far->is_lost || so_far->after_doubt > so_far->anchor;
}

static sc_placement name_placement(const auditor *self, size_t number) {
    return (sc_placement){self->heard.reader.cell, self->index, (int32_t)number,
                          self->heard.placements.items[number].origin};
}

static size_t end_of_boxes(const sc_heard_run *heard, size_t number) {
    return number + 1 < heard->placements.count ? heard->placements.items[number + 1].first_box
                                                : heard->boxes.count;
}

static bool is_beside_doubt(const sc_heard_run *heard, size_t number, sc_pos pos) {
    for (size_t i = heard->placements.items[number].first_box; i < end_of_boxes(heard, number); i++)
        if (sc_block_box_contains(heard->boxes.items[i], pos))
            return true;
    return false;
}

static void move_anchor(progress *so_far, size_t last) {
    int32_t confirmed = 0;
    for (size_t i = last + 1; i-- > MAX(so_far->agreeing, so_far->anchor);) {
        confirmed += so_far->confirmed[i];
        if (confirmed >= ANCHORING_BLOCKS) {
            so_far->anchor = i;
            return;
        }
    }
}

// `write` is the index of a write of the placement that parts from the save.
static void add_parting(auditor *self, size_t number, size_t write, progress *so_far) {
    const sc_heard_placement *placement = &self->heard.placements.items[number];
    sc_pos pos = self->heard.run->writes.items[write].pos;
    bool is_doubtful =
        placement->kind != SC_DRAWS_VARY && is_beside_doubt(&self->heard, number, pos);
    if (placement->kind != SC_OF_TEMPLATE) {
        so_far->is_lost = is_open(so_far) || placement->first_doubt <= write;
        so_far->agreeing = number + 1;
        is_doubtful |= so_far->is_lost;
    }
    SC_PUSH_IN(&self->found->arena, self->found->partings,
               (sc_parting){pos, name_placement(self, number), is_doubtful});
}

static void judge_placement(auditor *self, size_t number, progress *so_far) {
    const sc_heard_run *heard = &self->heard;
    const sc_heard_placement *placement = &heard->placements.items[number];
    size_t end =
        number + 1 < heard->placements.count ? placement[1].first_write : heard->run->writes.count;
    for (size_t i = placement->first_write; i < end; i++) {
        write_outcome outcome =
            outcome_of(heard->reader.basis->run->tile, heard->run->writes.items[i]);
        so_far->confirmed[number] += outcome == CONFIRMED && placement->kind != SC_OF_TEMPLATE;
        if (outcome == PARTED)
            add_parting(self, number, i, so_far);
    }
    if (placement->first_doubt != SIZE_MAX)
        so_far->after_doubt = number + 1;
    so_far->has_no_anchor |= placement->doubts_ground;
    if (so_far->confirmed[number] && !so_far->has_no_anchor)
        move_anchor(so_far, number);
}

// Tells whether a doubt of a placement can make it write where it did not. A template writes to the
// same blocks whatever it finds, unless the ground moves them. A box for the whole run
// covers a placement whose draws vary.
static bool needs_box(sc_placement_kind kind, sc_block_box box, bool has_whole_box) {
    if (kind == SC_OF_TEMPLATE)
        return box.low.y == INT16_MIN;
    return kind == SC_DRAWS_FIXED || !has_whole_box;
}

// If the run's draws are in doubt at its end, it may have written anywhere. Otherwise each doubt
// can have changed only its own placement.
static void add_boxes(auditor *self, const sc_footprint *footprint, const progress *so_far) {
    const sc_heard_run *heard = &self->heard;
    sc_audit *found = self->found;
    if (is_open(so_far))
        SC_PUSH_IN(&found->arena, found->boxes,
                   (sc_doubtful_box){sc_footprint_box(footprint, heard->run->chunk), footprint,
                                     name_placement(self, 0), so_far->is_lost});
    if (so_far->is_lost)
        SC_PUSH_IN(&found->arena, found->lost, found->boxes.items[found->boxes.count - 1]);
    for (size_t number = 0; number < heard->placements.count; number++) {
        const sc_heard_placement *placement = &heard->placements.items[number];
        for (size_t i = placement->first_box; i < end_of_boxes(heard, number); i++)
            if (needs_box(placement->kind, heard->boxes.items[i], is_open(so_far)))
                SC_PUSH_IN(&found->arena, found->boxes,
                           (sc_doubtful_box){heard->boxes.items[i], footprint,
                                             .placement = name_placement(self, number)});
    }
    // A box for the whole run outweighs any number of small ones.
    found->doubts +=
        (int64_t)heard->boxes.count + ((int64_t)(is_open(so_far) + so_far->is_lost) << 32);
}

static const sc_decoration *record_of(const auditor *self) {
    return self->heard.reader.basis->run->decorations[self->heard.reader.cell];
}

static void begin_run(auditor *self) {
    const sc_reading_run *reader = &self->heard.reader;
    sc_heard_run_reset(&self->heard, (size_t)self->index < record_of(self)->features.count &&
                                         sc_run_varies(reader->basis->evidence, reader->cell,
                                                       (size_t)self->index));
}

static void end_run(void *context, const sc_feature_run *run) {
    auditor *self = context;
    sc_heard_run *heard = &self->heard;
    const sc_footprint *footprint = sc_footprint_of(&heard->reader.basis->evidence->footprints,
                                                    &record_of(self)->features.items[self->index]);
    g_autofree int32_t *confirmed = g_new0(int32_t, heard->placements.count);
    progress so_far = {.confirmed = confirmed};
    if (self->doubts_spare_gaussian && footprint->draws_gaussians)
        heard->placements.items[0].first_doubt = 0;
    for (size_t i = 0; i < heard->placements.count; i++)
        judge_placement(self, i, &so_far);
    add_boxes(self, footprint, &so_far);
    self->doubts_spare_gaussian |= footprint->draws_gaussians && is_open(&so_far);
    for (size_t i = 0; i < heard->light_reads.count; i++)
        SC_PUSH_IN(&self->found->arena, self->found->light_reads, heard->light_reads.items[i]);
    self->index++;
    begin_run(self);
}

void sc_audit_turn(sc_audit *found, const sc_audit_basis *basis, int cell,
                   sc_decoration_worker *worker) {
    sc_worldgen_region *region = worker->region;
    auditor self = {{&region->run, .reader = {basis, &region->level, cell, .so_far = found}},
                    .found = found};
    sc_turn_listener listener = {sc_listen_to_run(&self.heard), end_run};
    found->doubts = 1;
    begin_run(&self);
    sc_decoration_free(sc_decorate_cell(basis->run, cell, worker, &listener));
    sc_heard_run_clear(&self.heard);
}
