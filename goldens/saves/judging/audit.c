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
#include "goldens/saves/judging/doubt.h"

// A doubtful block can change what is written this far from it, as for a plant that stands on it.
enum { DOUBT_REACH = 1 };

// What is heard of a placement while the run goes on. The first stands for what precedes any.
typedef struct {
    sc_pos origin;
    size_t first_write;
    // How many writes the run had made at the first doubt that can change its draws, or SIZE_MAX.
    size_t first_doubt;
    size_t first_box;   // where its boxes begin among the run's
    bool doubts_height; // the whole placement may lie higher or lower
    int32_t confirmed;  // how many of its writes the save has
} heard_placement;

typedef struct {
    sc_audit *found;
    const sc_feature_run *in_progress;
    sc_reading_run reader;
    int index;           // of the run in progress
    size_t writes_known; // how many of its writes the reader has been told of
    SC_LIST(heard_placement) placements;
    SC_LIST(sc_block_box) boxes; // where that run's doubts can change a write
} auditor;

static void begin_placement(void *context, sc_pos origin) {
    auditor *self = context;
    SC_PUSH(self->placements, (heard_placement){origin, self->in_progress->writes.count, SIZE_MAX,
                                                .first_box = self->boxes.count});
}

static heard_placement *current_placement(const auditor *self) {
    return &self->placements.items[self->placements.count - 1];
}

static bool has_fixed_draws(const auditor *self) {
    return self->in_progress->placed && sc_has_fixed_draws(self->in_progress->placed);
}

static void doubt_draws(const auditor *self) {
    heard_placement *placement = current_placement(self);
    placement->first_doubt = MIN(placement->first_doubt, self->in_progress->writes.count);
}

// A run with fixed draws keeps a box for each doubt. Any other may read thousands of blocks, and
// keeps one box for each placement.
static void note_doubt(auditor *self, sc_block_box box) {
    if (!has_fixed_draws(self))
        doubt_draws(self);
    if (has_fixed_draws(self) || self->boxes.count == current_placement(self)->first_box) {
        SC_PUSH(self->boxes, box);
        return;
    }
    sc_block_box *last = &self->boxes.items[self->boxes.count - 1];
    *last = sc_block_box_with(sc_block_box_with(*last, box.low), box.high);
}

static void doubt_block(auditor *self, sc_pos pos) {
    note_doubt(self, sc_block_box_grow((sc_block_box){pos, pos}, DOUBT_REACH));
}

static void doubt_column(auditor *self, sc_pos pos) {
    note_doubt(self, (sc_block_box){{pos.x, INT16_MIN, pos.z}, {pos.x, INT16_MAX, pos.z}});
}

static const sc_reading_run *reader_now(auditor *self) {
    for (; self->writes_known < self->in_progress->writes.count; self->writes_known++)
        sc_pos_set_add(&self->reader.written,
                       self->in_progress->writes.items[self->writes_known].pos);
    return &self->reader;
}

static void read_block(void *context, sc_pos pos, sc_state state) {
    auditor *self = context;
    if (current_placement(self)->doubts_height)
        doubt_column(self, pos);
    else if (sc_block_is_in_doubt(reader_now(self), pos, state))
        doubt_block(self, pos);
}

static void read_height(void *context, sc_heightmap_kind kind, sc_pos first_free) {
    auditor *self = context;
    if (!sc_height_is_in_doubt(reader_now(self), kind, first_free))
        return;
    doubt_column(self, first_free);
    current_placement(self)->doubts_height = true;
    if (has_fixed_draws(self) && sc_biome_depends_on_height(&self->reader, first_free))
        doubt_draws(self);
}

static void read_ground(void *context, sc_pos pos) {
    auditor *self = context;
    if (sc_ground_is_in_doubt(&self->reader, pos))
        doubt_block(self, pos);
}

// How far the lighting had got is an accident of timing.
static void read_light(void *context, sc_pos pos) {
    auditor *self = context;
    if (!self->reader.level->view.dimension.has_sky_light)
        return;
    note_doubt(self, (sc_block_box){pos, pos});
    SC_PUSH_IN(&self->found->arena, self->found->light_reads, pos);
}

// This is heard after a piece is placed, but bears on all of it.
static void read_history(void *context) {
    auditor *self = context;
    if (self->reader.varies)
        current_placement(self)->first_doubt = current_placement(self)->first_write;
}

static const sc_decoration *record_of(const auditor *self) {
    return self->reader.basis->run->decorations[self->reader.cell];
}

static void begin_run(auditor *self) {
    self->reader.varies =
        (size_t)self->index < record_of(self)->features.count &&
        sc_run_varies(self->reader.basis->evidence, self->reader.cell, (size_t)self->index);
    self->placements.count = self->boxes.count = self->writes_known = 0;
    sc_pos_set_clear(&self->reader.written);
    SC_PUSH(self->placements, (heard_placement){.first_doubt = SIZE_MAX});
}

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
    bool is_lost, has_parted;
} progress;

static sc_placement name_placement(const auditor *self, size_t number) {
    return (sc_placement){self->reader.cell, self->index, (int32_t)number,
                          self->placements.items[number].origin};
}

static size_t end_of_boxes(const auditor *self, size_t number) {
    return number + 1 < self->placements.count ? self->placements.items[number + 1].first_box
                                               : self->boxes.count;
}

// Tells whether a run with fixed draws had a doubt close to one of a placement's writes.
static bool is_in_doubtful_box(const auditor *self, size_t number, sc_pos pos) {
    for (size_t i = self->placements.items[number].first_box; i < end_of_boxes(self, number); i++)
        if (sc_block_box_contains(self->boxes.items[i], pos))
            return has_fixed_draws(self);
    return false;
}

static void move_anchor(const auditor *self, progress *so_far, size_t last) {
    int32_t confirmed = 0;
    for (size_t i = last + 1; i-- > MAX(so_far->agreeing, so_far->anchor);) {
        confirmed += self->placements.items[i].confirmed;
        if (confirmed >= SC_TELLING_BLOCKS) {
            so_far->anchor = i;
            return;
        }
    }
}

static void judge_placement(auditor *self, size_t number, progress *so_far) {
    const sc_feature_run *run = self->in_progress;
    heard_placement *placement = &self->placements.items[number];
    size_t end = number + 1 < self->placements.count ? placement[1].first_write : run->writes.count;
    for (size_t i = placement->first_write; i < end; i++) {
        sc_watched_write write = run->writes.items[i];
        write_outcome outcome = outcome_of(self->reader.basis->run->tile, write);
        placement->confirmed += outcome == CONFIRMED;
        if (outcome != PARTED)
            continue;
        so_far->is_lost |= so_far->after_doubt > so_far->anchor || placement->first_doubt <= i;
        so_far->has_parted = true;
        so_far->agreeing = number + 1;
        SC_PUSH_IN(&self->found->arena, self->found->partings,
                   (sc_parting){write.pos, name_placement(self, number),
                                so_far->is_lost || is_in_doubtful_box(self, number, write.pos)});
    }
    if (placement->first_doubt != SIZE_MAX)
        so_far->after_doubt = number + 1;
    if (placement->confirmed)
        move_anchor(self, so_far, number);
}

// If the run's draws are in doubt at its end, it may have written anywhere. Otherwise each doubt
// can have changed only its own placement.
static void add_boxes(auditor *self, const sc_footprint *footprint, progress so_far) {
    sc_audit *found = self->found;
    if (so_far.is_lost || so_far.after_doubt > so_far.anchor) {
        SC_PUSH_IN(&found->arena, found->boxes,
                   (sc_doubtful_box){sc_footprint_box(footprint, self->in_progress->chunk),
                                     footprint, name_placement(self, 0), so_far.is_lost});
        found->doubts += (int64_t)(1 + so_far.is_lost) << 32;
        if (!has_fixed_draws(self))
            return;
    }
    for (size_t number = 0; number < self->placements.count; number++)
        for (size_t i = self->placements.items[number].first_box; i < end_of_boxes(self, number);
             i++)
            SC_PUSH_IN(&found->arena, found->boxes,
                       (sc_doubtful_box){self->boxes.items[i], footprint,
                                         .placement = name_placement(self, number)});
    found->doubts += (int64_t)self->boxes.count;
}

static void end_run(void *context, const sc_feature_run *run) {
    auditor *self = context;
    const sc_footprint *footprint = sc_footprint_of(&self->reader.basis->evidence->footprints,
                                                    &record_of(self)->features.items[self->index]);
    progress so_far = {0};
    for (size_t i = 0; i < self->placements.count; i++)
        judge_placement(self, i, &so_far);
    add_boxes(self, footprint, so_far);
    if (so_far.has_parted)
        SC_PUSH(self->reader.parted, footprint);
    self->index++;
    begin_run(self);
}

void sc_audit_turn(sc_audit *found, const sc_audit_basis *basis, int cell,
                   sc_decoration_worker *worker) {
    auditor self = {
        .found = found,
        .in_progress = &worker->region->run,
        .reader = {.basis = basis, .level = &worker->region->level, .cell = cell, .so_far = found}};
    sc_turn_listener listener = {{.placement = begin_placement, .context = &self}, end_run};
    if (basis->audits)
        listener.reader =
            (sc_worldgen_reader){read_block,   read_height,     read_ground,     read_light,
                                 read_history, begin_placement, .context = &self};
    begin_run(&self);
    sc_decoration_free(sc_decorate_cell(basis->run, cell, worker, &listener));
    SC_LIST_FREE(self.placements);
    SC_LIST_FREE(self.boxes);
    SC_LIST_FREE(self.reader.parted);
}
