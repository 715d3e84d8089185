// Each chunk lists its listeners, from the lowest section up, and within a section in the order in
// which they came. That is the order in which the game tells them of an event.
#include "sim/level/game_events.h"

#include "sim/data/game_event_types.h"
#include "sim/level/block_entities.h"
#include "sim/level/chunks.h"

static int32_t section_y(const sc_block_entity *listener) {
    return listener->pos.y >> 4;
}

void sc_add_listener(sc_level *level, sc_block_entity *entity) {
    sc_block_entities *list = &entity->live_chunk->listeners;
    size_t index = list->count;
    SC_PUSH(*list, entity);
    for (; index > 0 && section_y(list->items[index - 1]) > section_y(entity); index--)
        list->items[index] = list->items[index - 1];
    list->items[index] = entity;
    level->listener_count++;
}

void sc_remove_listener(sc_level *level, const sc_block_entity *entity) {
    sc_block_entities *list = &entity->live_chunk->listeners;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] != entity)
            list->items[kept++] = list->items[i];
    level->listener_count -= (int32_t)(list->count - kept);
    list->count = kept;
}

// The range is measured between whole blocks.
static bool is_in_range(const sc_level *level, const sc_block_entity *listener, sc_pos from) {
    int32_t radius = sc_rules_of(level, listener->state)->listener_radius(listener->state);
    int32_t x = listener->pos.x - from.x, y = listener->pos.y - from.y,
            z = listener->pos.z - from.z;
    return x * x + y * y + z * z <= radius * radius;
}

// Tells those of a chunk's listeners that are in range, or adds them to `later` if they hear by
// distance. A listener that is told at once changes no block, so the list stays as it is.
static void tell_chunk(sc_level *level, const sc_live_chunk *live, const sc_game_event *event,
                       sc_block_entities *later) {
    const sc_block_entities *list = &live->listeners;
    sc_pos from = sc_pos_at(event->pos);
    int32_t reach = sc_game_event_radii[event->type];
    int32_t lowest = (from.y - reach) >> 4, highest = (from.y + reach) >> 4;
    if (section_y(list->items[list->count - 1]) < lowest)
        return;
    for (size_t i = 0; i < list->count && section_y(list->items[i]) <= highest; i++) {
        sc_block_entity *listener = list->items[i];
        if (section_y(listener) < lowest || !is_in_range(level, listener, from))
            continue;
        const sc_block_rules *rules = sc_rules_of(level, listener->state);
        if (rules->hears_by_distance)
            SC_PUSH(*later, listener);
        else
            rules->on_game_event(level, listener, event);
    }
}

static double distance_squared(const sc_block_entity *listener, const sc_game_event *event) {
    return sc_vec_length_squared(sc_vec_subtract(event->pos, sc_centre_of(listener->pos)));
}

static int by_distance(const void *a, const void *b, void *event) {
    return SC_COMPARE(distance_squared(*(sc_block_entity *const *)a, event),
                      distance_squared(*(sc_block_entity *const *)b, event));
}

void sc_post_game_event(sc_level *level, sc_game_event event) {
    // No chunk lies this far out, and the sums below must not overflow.
    if (level->listener_count == 0 ||
        !(fabs(event.pos.x) + fabs(event.pos.y) + fabs(event.pos.z) < 1e9))
        return;
    sc_pos from = sc_pos_at(event.pos);
    int32_t reach = sc_game_event_radii[event.type];
    SC_AUTO sc_block_entities later = {0};
    for (int32_t x = (from.x - reach) >> 4; x <= (from.x + reach) >> 4; x++) {
        for (int32_t z = (from.z - reach) >> 4; z <= (from.z + reach) >> 4; z++) {
            const sc_live_chunk *live = sc_loaded_chunk(level, (sc_chunk_pos){x, z});
            if (live && live->listeners.count > 0)
                tell_chunk(level, live, &event, &later);
        }
    }
    sc_sort((void *)later.items, later.count, sizeof(void *), by_distance, &event);
    for (size_t i = 0; i < later.count; i++)
        if (!later.items[i]->is_removed)
            sc_rules_of(level, later.items[i]->state)->on_game_event(level, later.items[i], &event);
}
