// A build that was saved at rest is evidence: placed as it was, with no random ticks, none of its
// blocks may change, no item may move, and nothing may fall off a wall.
#include "goldens/captures/builds/saved_build.h"

#include "replay/simulation/results.h"
#include "sim/level/attached_entities.h"
#include "sim/level/block_entities.h"
#include "sim/level/foreign.h"

#define BLOCKS "blocks at rest"

// A container, with what it held at first.
typedef struct {
    sc_pos pos;
    sc_stack slots[SC_MAX_SLOTS];
} container;

// Something that hangs on a block.
typedef struct {
    sc_entity_handle handle;
    sc_entity_type type;
    sc_pos pos;
} hanging;

typedef struct {
    sc_placed_build placed;
    sc_level *level;
    sc_case *judged;
    sc_tally blocks;
    SC_LIST(container) containers;
    SC_LIST(hanging) hangings;
    sc_arena arena;
} watcher;

static void remember_start(watcher *self) {
    const sc_build *build = self->placed.build;
    for (size_t i = 0; i < build->blocks.count; i++) {
        container kept = {.pos = sc_pos_add(self->placed.at, build->blocks.items[i].pos)};
        const sc_block_entity *entity = sc_find_block_entity(self->level, kept.pos);
        if (!entity || sc_state_is(entity->state, SC_BLOCK_COMPARATOR))
            continue;
        memcpy(kept.slots, entity->slots, sizeof kept.slots);
        SC_PUSH_IN(&self->arena, self->containers, kept);
    }
    sc_block_box bounds = sc_paste_bounds(build, (sc_paste_options){.at = self->placed.at});
    SC_EACH_ENTITY (entity, self->level, sc_block_box_bounds(bounds)) {
        const sc_attached_state *state = sc_is_attached(entity) ? sc_as_attached(entity) : NULL;
        if (state &&
            sc_build_covers(build, sc_pos_subtract(sc_step(state->pos, sc_opposite(state->facing)),
                                                   self->placed.at)))
            SC_PUSH_IN(&self->arena, self->hangings,
                       (hanging){entity->handle, entity->type, state->pos});
    }
}

static void add_difference(watcher *self, sc_pos pos, const char *subject, const char *expected,
                           const char *actual) {
    sc_difference where = sc_difference_at("minecraft:overworld", pos);
    where.has_tick = true;
    where.tick = (int32_t)self->level->game_time;
    where.subject = subject;
    where.expected = expected;
    where.actual = actual;
    sc_case_add_difference(self->judged, where);
    self->blocks.differ++;
}

static void compare_blocks(watcher *self) {
    for (size_t i = 0; i < self->level->changes.writes.count; i++) {
        sc_write write = self->level->changes.writes.items[i];
        g_autoptr(GString) was = g_string_new("");
        g_autoptr(GString) now = g_string_new("");
        sc_append_block_name(was, self->level, write.pos, MIN(write.old, SC_STAND_IN));
        sc_append_block_name(now, self->level, write.pos, sc_get_block(self->level, write.pos));
        add_difference(self, write.pos, "block", was->str, now->str);
    }
}

static const char *describe_stack(const watcher *self, sc_stack stack) {
    return stack.count ? sc_case_text(self->judged, "%d %s", stack.count, sc_items[stack.item].name)
                       : "nothing";
}

static void compare_containers(watcher *self) {
    for (size_t i = 0; i < self->containers.count; i++) {
        const container *was = &self->containers.items[i];
        const sc_block_entity *now = sc_find_block_entity(self->level, was->pos);
        for (int slot = 0; now && slot < SC_MAX_SLOTS; slot++) {
            if (was->slots[slot].count == now->slots[slot].count &&
                sc_same_item_and_components(was->slots[slot], now->slots[slot]))
                continue;
            add_difference(self, was->pos,
                           sc_case_text(self->judged, "slot %d of the %s", slot,
                                        sc_state_info(now->state)->name),
                           describe_stack(self, was->slots[slot]),
                           describe_stack(self, now->slots[slot]));
            break;
        }
    }
}

static void compare_hangings(watcher *self) {
    for (size_t i = 0; i < self->hangings.count; i++) {
        hanging was = self->hangings.items[i];
        if (!sc_entity_of_handle(&self->level->server->entity_handles, was.handle))
            add_difference(self, was.pos, "entity", sc_entity_types[was.type].name, "none");
    }
}

// Only the first tick in which something changes is judged, since the rest follows from it. A
// hopper that can move an item does so in the first tick, so the containers are looked at then and
// in the last.
static void run(watcher *self, bool is_at_rest, sc_error *error) {
    if (is_at_rest)
        remember_start(self);
    for (int tick = 1; tick <= SC_REST_TICKS; tick++) {
        if (!sc_simulation_step(self->placed.simulation, 1, error))
            return;
        if (!is_at_rest || self->blocks.differ > 0)
            continue;
        compare_blocks(self);
        compare_hangings(self);
        if (tick == 1 || tick == SC_REST_TICKS)
            compare_containers(self);
    }
}

// Fails with all that was unsupported. The AI of mobs is not in that list.
static void fail_if_unsupported(const sc_server *server, sc_error *error) {
    g_autoptr(GString) all = g_string_new("");
    for (size_t i = 0; i < server->unsupported.count; i++) {
        g_autofree char *sentence = sc_describe_unsupported(server->unsupported.items[i]);
        g_string_append_printf(all, "%s%s", i > 0 ? ". " : "", sentence);
    }
    if (all->len > 0)
        sc_fail_unsupported(error, "%s", all->str);
}

bool sc_is_saved_build_case(const sc_case *judged) {
    size_t count = judged->tallies.count;
    return count > 0 && strcmp(judged->tallies.items[count - 1].unit, BLOCKS) == 0;
}

void sc_check_saved_build(const sc_capture *capture, sc_placed_build placed) {
    sc_case *judged = sc_report_add(capture->report, SC_BY_VANILLA, "%s", capture->path);
    watcher self = {placed, placed.simulation->level, judged, .blocks = {.unit = BLOCKS}};
    sc_compare_comparators(placed, judged);
    const char *motion = sc_sign_of_motion(placed.build, judged);
    sc_error error = {0};
    sc_input no_random_ticks = {.kind = SC_INPUT_COMMAND,
                                .command = "gamerule random_tick_speed 0"};
    if (sc_apply_input(placed.simulation, &no_random_ticks, &error))
        run(&self, !motion, &error);
    sc_arena_free(&self.arena);
    fail_if_unsupported(placed.simulation->server, &error);
    if (motion || sc_failed(&error))
        self.blocks.masked = (int64_t)placed.build->blocks.count;
    else
        self.blocks.compared = (int64_t)placed.build->blocks.count;
    SC_PUSH(judged->tallies, self.blocks);
    sc_capture_finish_case(capture, judged);
    if (sc_failed(&error))
        sc_case_fail(judged, &error);
    else if (motion && sc_case_was_measured(judged))
        SC_PUSH(judged->notes, sc_case_text(judged, "it was not saved at rest: %s", motion));
    else if (motion)
        judged->reason = sc_case_text(judged, "it runs, but was not saved at rest: %s", motion);
}
