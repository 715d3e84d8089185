// A scenario's dumps of blocks, scheduled ticks and light. subjects.h says how to add one.
#include "replay/scenario/subjects.h"

#include "sim/level/block_entities.h"
#include "sim/level/chunks.h"
#include "sim/level/lighting.h"

static void print_box(sc_scenario *self, void (*print)(sc_scenario *, sc_pos)) {
    sc_block_box box = sc_take_box(self);
    for (int32_t x = box.low.x; x <= box.high.x && sc_scenario_is_ok(self); x++)
        for (int32_t y = box.low.y; y <= box.high.y; y++)
            for (int32_t z = box.low.z; z <= box.high.z; z++)
                print(self, (sc_pos){x, y, z});
}

static void print_block(sc_scenario *self, sc_pos pos) {
    sc_state state = sc_get_block(self->level, pos);
    if (!sc_state_has(state, SC_IS_AIR) && sc_scenario_is_ok(self))
        sc_print_line(self, "B %d %d %d %s", pos.x, pos.y, pos.z, sc_state_text(self, state));
}

static void blocks(sc_scenario *self) {
    print_box(self, print_block);
}

static void print_light(sc_scenario *self, sc_pos pos) {
    sc_print_line(self, "LIGHT %d %d %d block=%d sky=%d", pos.x, pos.y, pos.z,
                  sc_light_at(self->level, SC_LIGHT_LAYER_BLOCK, pos),
                  sc_light_at(self->level, SC_LIGHT_LAYER_SKY, pos));
}

static void print_light_unless_dark(sc_scenario *self, sc_pos pos) {
    if (sc_brightness_at(self->level, pos, 0) > 0)
        print_light(self, pos);
}

static void light(sc_scenario *self) {
    print_light(self, sc_take_pos(self));
}

static void lights(sc_scenario *self) {
    print_box(self, print_light_unless_dark);
}

static void block_entity(sc_scenario *self) {
    sc_pos pos = sc_take_pos(self);
    sc_block_entity *entity = sc_block_entity_at(self->level, pos);
    sc_nbt *data = entity ? sc_block_entity_save(self->level, entity, &self->scratch, false) : NULL;
    if (data && !sc_nbt_child(data, "components"))
        sc_nbt_set(data, "components", sc_nbt_new(&self->scratch, SC_NBT_COMPOUND));
    sc_print_line(self, "BE %d %d %d %s", pos.x, pos.y, pos.z,
                  data ? sc_snbt_text(self, data, true) : "-");
}

typedef struct {
    sc_tick tick;
    sc_tick_kind kind;
} listed_tick;

static int by_running_order(const void *first, const void *second, void *context) {
    const sc_tick *a = first, *b = second;
    if (a->trigger != b->trigger)
        return SC_COMPARE(a->trigger, b->trigger);
    return a->priority != b->priority ? SC_COMPARE(a->priority, b->priority)
                                      : SC_COMPARE(a->order, b->order);
}

static void print_tick(sc_scenario *self, listed_tick listed) {
    sc_tick tick = listed.tick;
    bool is_block = listed.kind == SC_BLOCK_TICKS;
    sc_print_line(self, "TICK %s %d %d %d minecraft:%s delay=%" G_GINT64_FORMAT " prio=%d",
                  is_block ? "block" : "fluid", tick.pos.x, tick.pos.y, tick.pos.z,
                  is_block ? sc_blocks[tick.type].name : sc_fluid_type_names[tick.type],
                  tick.trigger - self->level->game_time, tick.priority);
}

// It lists only the ticks of the chunks that were preloaded.
static void ticks(sc_scenario *self) {
    bool has_box = self->words.count > 0;
    sc_pos corner = has_box ? sc_take_pos(self) : (sc_pos){0};
    sc_block_box box = sc_block_box_between(corner, has_box ? sc_take_pos(self) : corner);
    sc_area area = sc_area_around((sc_chunk_pos){0}, self->preload_radius);
    SC_AUTO SC_LIST(listed_tick) all = {0};
    for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++) {
        const sc_schedule *schedule = &self->level->queues->schedules[kind];
        for (size_t i = 0; i < schedule->waiting.count; i++) {
            const sc_ticks *heap = &schedule->waiting.items[i]->heap;
            for (size_t j = 0; j < heap->count; j++)
                if (sc_area_contains(area, sc_chunk_of(heap->items[j].pos)) &&
                    (!has_box || sc_block_box_contains(box, heap->items[j].pos)))
                    SC_PUSH(all, (listed_tick){heap->items[j], kind});
        }
    }
    SC_SORT(all, by_running_order);
    for (size_t i = 0; i < all.count; i++)
        print_tick(self, all.items[i]);
}

static const sc_scenario_verb dumps[] = {
    {"be", block_entity}, {"blocks", blocks}, {"light", light},
    {"lights", lights},   {"ticks", ticks},   {0},
};

const sc_scenario_subject sc_world_dumps = {.dumps = dumps};
