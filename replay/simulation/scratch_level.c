#include "replay/simulation/scratch_level.h"

#include "replay/simulation/level_settings.h"
#include "sim/entity/base_tick.h"
#include "sim/level/entities.h"
#include "sim/level/post_processing.h"
#include "sim/level/queues.h"
#include "sim/level/writes.h"
#include "sim/tick/tick.h"

// A block that is in the air.
typedef struct {
    sc_entity_handle entity;
    sc_pos from;
} falling_block;

struct sc_scratch_level {
    sc_scratch_options options;
    sc_server *server;
    sc_level *level;
    sc_block_rules still_fire; // fire's own rules without its tick, which goes by chance
    sc_day_timelines days;
    SC_LIST(falling_block) falling;
};

static void replace_foreign_states(sc_chunk *chunk) {
    sc_state barrier = sc_default_state(SC_BLOCK_BARRIER);
    for (int32_t i = 0; i < chunk->section_count; i++) {
        sc_section *section = &chunk->sections[i];
        if (section->uniform >= SC_STATE_COUNT)
            section->uniform = barrier;
        for (int index = 0; section->blocks && index < SC_SECTION_BLOCKS; index++)
            if (section->blocks[index] >= SC_STATE_COUNT)
                section->blocks[index] = barrier;
    }
}

static sc_chunk *solid_chunk(sc_chunk_pos pos, sc_dimension_type type) {
    sc_chunk *chunk = sc_chunk_create(pos, type.min_y, type.height);
    for (int32_t i = 0; i < chunk->section_count; i++)
        chunk->sections[i].uniform = sc_default_state(SC_BLOCK_BARRIER);
    return chunk;
}

static sc_chunk *copy_of(const sc_scratch_level *self, sc_chunk_pos pos) {
    const sc_chunk *source = self->options.find_chunk(self->options.context, pos);
    if (!source)
        return solid_chunk(pos, self->options.generator->type);
    sc_chunk bare = *source;
    bare.block_entities = bare.entities = bare.structures = NULL;
    bare.light[SC_LIGHT_LAYER_BLOCK] = bare.light[SC_LIGHT_LAYER_SKY] = NULL;
    if (!self->options.keeps_ticks)
        bare.ticks[SC_BLOCK_TICKS].count = bare.ticks[SC_FLUID_TICKS].count = 0;
    sc_chunk *copy = sc_chunk_copy(&bare);
    if (source->foreign_names.count)
        replace_foreign_states(copy);
    return copy;
}

static bool load_chunks(void *self, const sc_chunk_pos *positions, size_t count, sc_chunk **chunks,
                        sc_error *error) {
    for (size_t i = 0; i < count; i++)
        chunks[i] = copy_of(self, positions[i]);
    return true;
}

static sc_local_climate dry_climate(void *context, sc_level *level, sc_pos pos) {
    return (sc_local_climate){0};
}

static bool place_nothing(void *context, sc_level *level, const char *id, sc_pos pos) {
    return false;
}

static int32_t run_nothing(void *context, sc_level *level, const char *text, sc_pos pos,
                           sc_entity *minecart) {
    return 0;
}

static int owners_brightness(sc_view *view, sc_pos pos) {
    const sc_scratch_level *self = ((sc_level *)view)->host.context;
    return self->options.brightness(self->options.context, pos);
}

sc_scratch_level *sc_scratch_level_open(const sc_scratch_options *options) {
    const sc_generator *generator = options->generator;
    sc_scratch_level *self = g_new0(sc_scratch_level, 1);
    self->options = *options;
    self->server = sc_server_create(generator->seed, generator->packs);
    self->server->run_command = run_nothing;
    sc_read_level_settings(self->server, options->provenance);
    self->server->skips_loot = true;
    sc_rulebook rules = sc_vanilla_rules;
    self->still_fire = *rules.families[SC_FAMILY_FIRE];
    self->still_fire.tick = NULL;
    rules.families[SC_FAMILY_FIRE] = &self->still_fire;
    self->level =
        sc_level_create(self->server, &(sc_level_options){.dimension = generator->dimension,
                                                          .type = generator->type,
                                                          .days = &self->days,
                                                          .tags = &generator->world.tags,
                                                          .rules = &rules,
                                                          .host = {.load_chunks = load_chunks,
                                                                   .climate = dry_climate,
                                                                   .place_feature = place_nothing,
                                                                   .context = self}});
    self->level->view.brightness = owners_brightness;
    return self;
}

void sc_scratch_level_free(sc_scratch_level *scratch) {
    if (!scratch)
        return;
    sc_server_free(scratch->server);
    SC_LIST_FREE(scratch->falling);
    g_free(scratch);
}

// Keeps track of the blocks that have started to fall since there were `count` entities, and
// discards any other new entity.
static void sort_new_entities(sc_scratch_level *self, size_t count) {
    const sc_entities *all = &self->level->entities->all;
    for (size_t i = count; i < all->count; i++) {
        sc_entity *entity = all->items[i];
        if (entity->kind == SC_KIND_FALLING_BLOCK)
            SC_PUSH(self->falling, (falling_block){entity->handle, sc_pos_at(entity->pos)});
        else if (!entity->is_removed)
            sc_entity_discard(self->level, entity);
    }
}

// A block that an action has changed twice is reported twice, with its last state both times, since
// no save can hold the one between.
static void report_changes(sc_scratch_level *self, sc_action action) {
    sc_level *level = self->level;
    for (size_t i = 0; i < level->changes.writes.count; i++) {
        sc_write write = level->changes.writes.items[i];
        self->options.changed(
            self->options.context,
            &(sc_block_change){action, write.pos, write.old, sc_get_block(level, write.pos)});
    }
}

static void finish_action(sc_scratch_level *self, sc_action action, size_t entity_count) {
    report_changes(self, action);
    self->level->changes.writes.count = 0;
    sort_new_entities(self, entity_count);
}

static void run_tick_of(sc_level *level, sc_tick_kind kind, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    sc_run_scheduled_tick(level, kind, pos,
                          kind == SC_BLOCK_TICKS ? sc_state_block[state]
                                                 : sc_fluid_type_of(sc_state_fluid[state]));
}

static void undo_changes(sc_level *level) {
    for (size_t i = level->changes.writes.count; i-- > 0;) {
        sc_write write = level->changes.writes.items[i];
        sc_set_block(level, write.pos, write.old, SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
    }
    level->changes.writes.count = 0;
}

void sc_scratch_level_try(sc_scratch_level *scratch, sc_action action) {
    if (action.kind == SC_ACTION_MARK)
        sc_post_process_block(scratch->level, action.pos);
    else
        run_tick_of(scratch->level, (sc_tick_kind)action.kind, action.pos);
    report_changes(scratch, action);
    undo_changes(scratch->level);
}

sc_state sc_scratch_level_settle(sc_scratch_level *scratch, sc_pos pos, sc_state state) {
    sc_level *level = scratch->level;
    sc_set_block(level, pos, state, SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
    sc_set_or_destroy(level, pos, sc_update_from_neighbour_shapes(level, pos, state),
                      SC_UPDATE_KNOWN_SHAPE, 0);
    sc_update_block(level, pos, SC_BLOCK_AIR);
    run_tick_of(level, SC_FLUID_TICKS, pos);
    // Water joins a bubble column on the tick of a block below it, and has the same rule itself.
    state = sc_get_block(level, pos);
    if (sc_has_tick(level, pos, state) || sc_family_of(state) == SC_FAMILY_LIQUID)
        run_tick_of(level, SC_BLOCK_TICKS, pos);
    state = sc_get_block(level, pos);
    undo_changes(level);
    return state;
}

sc_state sc_scratch_level_get(sc_scratch_level *scratch, sc_pos pos) {
    return sc_get_block(scratch->level, pos);
}

void sc_scratch_level_put(sc_scratch_level *scratch, sc_pos pos, sc_state state) {
    sc_set_block(scratch->level, pos, state, SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
    scratch->level->changes.writes.count = 0;
}

void sc_scratch_level_post_process(sc_scratch_level *scratch, sc_chunk_pos pos) {
    const sc_live_chunk *live = sc_level_chunk(scratch->level, pos);
    if (!live)
        return;
    sc_chunk *chunk = live->chunk;
    sc_sort_marks(chunk);
    for (size_t i = 0; i < chunk->post_processing.count; i++) {
        sc_action mark = {SC_ACTION_MARK, chunk->post_processing.items[i]};
        size_t entity_count = scratch->level->entities->all.count;
        sc_post_process_block(scratch->level, mark.pos);
        finish_action(scratch, mark, entity_count);
    }
    chunk->post_processing.count = 0;
}

void sc_scratch_level_set_ticking(sc_scratch_level *scratch, sc_chunk_pos pos, bool ticks_blocks,
                                  bool ticks_entities) {
    sc_live_chunk *live = sc_level_chunk(scratch->level, pos);
    if (!live)
        return;
    live->ticks[SC_BLOCK_TICKS].is_running = live->ticks[SC_FLUID_TICKS].is_running = ticks_blocks;
    live->ticks_entities = ticks_entities;
}

static void ignore_taken(void *context, void *owner) {
}

static void run_scheduled(sc_scratch_level *self, sc_tick_kind kind) {
    sc_level *level = self->level;
    sc_schedule *schedule = &level->queues->schedules[kind];
    sc_schedule_collect(schedule, level->game_time, ignore_taken, NULL);
    for (const sc_tick *tick = sc_schedule_next(schedule); tick;
         tick = sc_schedule_next(schedule)) {
        size_t entity_count = level->entities->all.count;
        if (self->options.scheduled)
            self->options.scheduled(self->options.context, kind, tick->pos, tick->type);
        sc_run_scheduled_tick(level, kind, tick->pos, tick->type);
        finish_action(self, (sc_action){(sc_action_kind)kind, tick->pos}, entity_count);
    }
}

// Returns whether any block has moved.
static bool move_falling_blocks(sc_scratch_level *self) {
    bool has_moved = false;
    size_t kept = 0;
    for (size_t i = 0; i < self->falling.count; i++) {
        falling_block block = self->falling.items[i];
        sc_entity *entity = sc_entity_of_handle(&self->server->entity_handles, block.entity);
        if (!entity)
            continue;
        self->falling.items[kept++] = block;
        if (!entity->live_chunk->ticks_entities)
            continue;
        size_t entity_count = self->level->entities->all.count;
        sc_tick_entity(self->level, entity);
        finish_action(self, (sc_action){SC_ACTION_LANDING, block.from}, entity_count);
        has_moved = true;
    }
    self->falling.count = kept;
    return has_moved;
}

static bool has_ticks_to_run(const sc_level *level) {
    for (int kind = 0; kind < SC_TICK_KINDS; kind++) {
        const sc_schedule *schedule = &level->queues->schedules[kind];
        for (size_t i = 0; i < schedule->waiting.count; i++)
            if (schedule->waiting.items[i]->is_running && schedule->waiting.items[i]->heap.count)
                return true;
    }
    return false;
}

bool sc_scratch_level_tick(sc_scratch_level *scratch) {
    scratch->level->game_time++;
    run_scheduled(scratch, SC_BLOCK_TICKS);
    run_scheduled(scratch, SC_FLUID_TICKS);
    bool has_moved = move_falling_blocks(scratch);
    sc_level_free_removed(scratch->level);
    return has_moved || has_ticks_to_run(scratch->level);
}

void sc_scratch_level_list_ticks(sc_scratch_level *scratch) {
    for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++) {
        const sc_schedule *schedule = &scratch->level->queues->schedules[kind];
        for (size_t i = 0; i < schedule->waiting.count; i++) {
            const sc_ticks *heap = &schedule->waiting.items[i]->heap;
            for (size_t j = 0; j < heap->count; j++)
                scratch->options.scheduled(scratch->options.context, kind, heap->items[j].pos,
                                           heap->items[j].type);
        }
    }
}
