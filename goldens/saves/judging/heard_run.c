#include "goldens/saves/judging/heard_run.h"

#include "goldens/saves/differences.h"

// A doubtful block can change what is written this far from it, as for a plant that stands on it.
enum { DOUBT_REACH = 1 };

static sc_heard_placement *current_placement(const sc_heard_run *self) {
    return &self->placements.items[self->placements.count - 1];
}

static void begin_placement(void *context, sc_pos origin) {
    sc_heard_run *self = context;
    bool is_fixed = self->run->placed && sc_has_fixed_draws(self->run->placed);
    SC_PUSH(
        self->placements,
        (sc_heard_placement){origin, is_fixed ? SC_DRAWS_FIXED : SC_DRAWS_VARY,
                             self->run->writes.count, self->boxes.count, .first_doubt = SIZE_MAX,
                             .is_vein = is_fixed && sc_is_plain_vein(self->run->placed->feature)});
}

// Where two starts overlap, which of their templates is on top depends on their order.
static void begin_template(void *context) {
    sc_heard_run *self = context;
    if (!self->has_history)
        current_placement(self)->kind = SC_OF_TEMPLATE;
}

static void doubt_draws(const sc_heard_run *self) {
    sc_heard_placement *placement = current_placement(self);
    placement->first_doubt = MIN(placement->first_doubt, self->run->writes.count);
}

// Where the draws vary, the doubts of a placement share one box, since all that follows the first
// is in doubt anyway.
static void note_doubt(sc_heard_run *self, sc_block_box box) {
    const sc_heard_placement *placement = current_placement(self);
    if (placement->kind == SC_DRAWS_VARY)
        doubt_draws(self);
    if (placement->kind != SC_DRAWS_VARY || self->boxes.count == placement->first_box) {
        SC_PUSH(self->boxes, box);
        return;
    }
    sc_block_box *last = &self->boxes.items[self->boxes.count - 1];
    *last = sc_block_box_with(sc_block_box_with(*last, box.low), box.high);
}

static void doubt_block(sc_heard_run *self, sc_pos pos) {
    note_doubt(self, sc_blocks_around(pos, DOUBT_REACH));
}

static void doubt_column(sc_heard_run *self, sc_pos pos) {
    note_doubt(self, (sc_block_box){{pos.x, INT16_MIN, pos.z}, {pos.x, INT16_MAX, pos.z}});
}

static const sc_reading_run *reader_now(sc_heard_run *self) {
    for (; self->writes_known < self->run->writes.count; self->writes_known++)
        sc_pos_set_add(&self->reader.written, self->run->writes.items[self->writes_known].pos);
    return &self->reader;
}

// What a vein finds at a block changes that block alone, so it matters only where the save differs.
static void read_in_vein(sc_heard_run *self, sc_pos pos, sc_state state) {
    if (sc_find_difference_at(self->reader.basis->run->tile, pos) &&
        sc_block_is_in_doubt(reader_now(self), pos, state))
        note_doubt(self, (sc_block_box){pos, pos});
}

static void read_block(void *context, sc_pos pos, sc_state state) {
    sc_heard_run *self = context;
    if (current_placement(self)->is_vein)
        read_in_vein(self, pos, state);
    else if (current_placement(self)->doubts_height)
        doubt_column(self, pos);
    else if (sc_block_is_in_doubt(reader_now(self), pos, state))
        doubt_block(self, pos);
}

// A template that follows the ground asks for the height of each column apart.
static void read_height(void *context, sc_heightmap_kind kind, sc_pos first_free) {
    sc_heard_run *self = context;
    if (!sc_height_is_in_doubt(reader_now(self), kind, first_free))
        return;
    sc_heard_placement *placement = current_placement(self);
    doubt_column(self, first_free);
    placement->doubts_height = placement->kind != SC_OF_TEMPLATE;
    if (placement->is_vein || (placement->kind == SC_DRAWS_FIXED &&
                               sc_biome_depends_on_height(&self->reader, first_free)))
        doubt_draws(self);
}

static void read_ground(void *context, sc_pos pos) {
    sc_heard_run *self = context;
    if (!sc_ground_is_in_doubt(&self->reader, pos))
        return;
    doubt_draws(self);
    current_placement(self)->doubts_ground = true;
}

// How far the lighting had got is an accident of timing.
static void read_light(void *context, sc_pos pos) {
    sc_heard_run *self = context;
    if (!self->reader.level->view.dimension.has_sky_light)
        return;
    note_doubt(self, (sc_block_box){pos, pos});
    SC_PUSH(self->light_reads, pos);
}

// This may be heard after a piece is placed, but bears on all of it.
static void read_history(void *context) {
    sc_heard_run *self = context;
    if (!self->reader.varies)
        return;
    self->has_history = true;
    current_placement(self)->first_doubt = current_placement(self)->first_write;
}

sc_worldgen_reader sc_listen_to_run(sc_heard_run *heard) {
    if (!heard->reader.basis->audits)
        return (sc_worldgen_reader){.placement = begin_placement, .context = heard};
    return (sc_worldgen_reader){.block = read_block,
                                .height = read_height,
                                .ground = read_ground,
                                .light = read_light,
                                .history = read_history,
                                .fixed_blocks = begin_template,
                                .placement = begin_placement,
                                .context = heard};
}

void sc_heard_run_reset(sc_heard_run *heard, bool varies) {
    heard->reader.varies = varies;
    heard->has_history = false;
    heard->placements.count = heard->boxes.count = heard->light_reads.count = 0;
    heard->writes_known = 0;
    sc_pos_set_clear(&heard->reader.written);
    SC_PUSH(heard->placements, (sc_heard_placement){.first_doubt = SIZE_MAX});
}

void sc_heard_run_clear(sc_heard_run *heard) {
    SC_LIST_FREE(heard->placements);
    SC_LIST_FREE(heard->boxes);
    SC_LIST_FREE(heard->light_reads);
    sc_pos_set_clear(&heard->reader.written);
}
