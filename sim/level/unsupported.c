#include "sim/level/unsupported.h"

// The most unsupported things that a server names, and the most places that a level keeps. What
// does not fit reaches everywhere.
enum { MAX_UNSUPPORTED = 1000, MAX_PLACES = 4096 };

// The most ticked areas that a level keeps apart, and their margin, which is as far as an enderman
// teleports.
enum { MAX_TICKED_AREAS = 64, TICKED_MARGIN = 32 };

// How far a mob must have been able to go, in blocks, to count as having strayed.
#define STRAYING 0.5

static guint hash_uuid(const void *key) {
    const int32_t *parts = key;
    return (guint)(parts[0] ^ parts[1] ^ parts[2] ^ parts[3]);
}

static gboolean is_same_uuid(const void *a, const void *b) {
    return memcmp(a, b, SC_UUID_PARTS * sizeof(int32_t)) == 0;
}

void sc_level_unsupported_create(sc_level *level) {
    level->unsupported = SC_ARENA_NEW(&level->arena, sc_level_unsupported, 1);
    level->unsupported->mobs_by_uuid = g_hash_table_new(hash_uuid, is_same_uuid);
    SC_OWN(&level->arena, level->unsupported->places);
    SC_OWN(&level->arena, level->unsupported->areas);
    SC_OWN(&level->arena, level->unsupported->mobs);
    SC_OWN(&level->arena, level->unsupported->ticked_areas);
}

void sc_level_unsupported_free(sc_level *level) {
    g_hash_table_unref(level->unsupported->mobs_by_uuid);
}

// Returns the index of the server's entry of that name, which is added if it is new.
static size_t name_unsupported(sc_level *level, sc_pos pos, const char *what) {
    sc_server *server = level->server;
    for (size_t i = 0; i < server->unsupported.count; i++)
        if (strcmp(server->unsupported.items[i].what, what) == 0)
            return i;
    if (server->unsupported.count == MAX_UNSUPPORTED)
        server->unsupported.items[MAX_UNSUPPORTED - 1].is_local = false;
    else
        SC_PUSH(server->unsupported,
                (sc_unsupported){g_strdup(what), pos, sc_ticks_run(level), true});
    return server->unsupported.count - 1;
}

static void add_place(sc_level *level, sc_pos pos, const char *what) {
    sc_level_unsupported *all = level->unsupported;
    for (size_t i = all->places.count; i-- > 0;)
        if (sc_pos_equal(all->places.items[i].pos, pos) &&
            strcmp(level->server->unsupported.items[all->places.items[i].what].what, what) == 0)
            return;
    size_t index = name_unsupported(level, pos, what);
    if (all->places.count == MAX_PLACES)
        level->server->unsupported.items[index].is_local = false;
    else
        SC_PUSH(all->places, (sc_unsupported_place){(int32_t)index, pos, level->game_time});
}

void sc_note_unsupported(sc_level *level, sc_pos pos, const char *format, ...) {
    char what[sizeof level->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)g_vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    add_place(level, pos, what);
}

void sc_note_unsupported_area(sc_level *level, sc_block_box box, const char *what) {
    int32_t index = (int32_t)name_unsupported(level, box.low, what);
    SC_PUSH(level->unsupported->areas, (sc_unsupported_area){index, box});
}

void sc_note_unsupported_everywhere(sc_level *level, sc_pos pos, const char *what) {
    size_t index = name_unsupported(level, pos, what);
    level->server->unsupported.items[index].is_local = false;
}

char *sc_unsupported_of_error(const sc_error *error) {
    // The kind has decided. This only trims the words that a report adds again.
    const char *end = g_strrstr(error->message, " is not supported");
    return g_strndup(error->message, end ? (size_t)(end - error->message) : strlen(error->message));
}

void sc_level_record_error(sc_level *level, sc_pos pos, const sc_error *error) {
    if (error->kind == SC_UNSUPPORTED) {
        g_autofree char *what = sc_unsupported_of_error(error);
        add_place(level, pos, what);
    } else if (sc_failed(error) && !sc_failed(&level->error)) {
        level->error = *error;
    }
}

sc_roaming_mob *sc_find_roaming_mob(const sc_entity *mob) {
    return g_hash_table_lookup(mob->level->unsupported->mobs_by_uuid, mob->uuid);
}

sc_roaming_mob *sc_add_roaming_mob(sc_level *level, const sc_roaming_mob *mob) {
    sc_roaming_mob *copy = sc_arena_copy(&level->arena, mob, sizeof *mob);
    SC_PUSH(level->unsupported->mobs, copy);
    g_hash_table_insert(level->unsupported->mobs_by_uuid, copy->uuid, copy);
    return copy;
}

void sc_add_ticked_area(sc_level *level, sc_box box) {
    __auto_type areas = &level->unsupported->ticked_areas;
    // The box grows as it takes in an area, and may then touch one that it had passed.
    for (size_t i = 0; i < areas->count;) {
        bool is_last_chance = i + 1 == MAX_TICKED_AREAS;
        if (!is_last_chance && !sc_boxes_intersect(areas->items[i], box)) {
            i++;
            continue;
        }
        box = sc_box_union(box, areas->items[i]);
        areas->items[i] = areas->items[--areas->count];
        i = 0;
    }
    SC_PUSH(*areas, box);
}

void sc_note_entities_tick_in(sc_level *level, sc_chunk_pos pos) {
    sc_block_box column = {{pos.x * 16, -SC_MAX_BLOCK_COORDINATE, pos.z * 16},
                           {pos.x * 16 + 15, SC_MAX_BLOCK_COORDINATE, pos.z * 16 + 15}};
    sc_add_ticked_area(level, sc_box_inflate(sc_block_box_bounds(column), TICKED_MARGIN));
}

// Returns the box beyond which the mob could not have gone, however long it had.
static sc_box bounds_of(const sc_level *level, const sc_roaming_mob *mob) {
    if (!mob->is_free)
        return mob->cage;
    sc_box bounds = mob->trail;
    for (size_t i = 0; i < level->unsupported->ticked_areas.count; i++)
        if (sc_boxes_intersect(level->unsupported->ticked_areas.items[i], mob->trail))
            bounds = sc_box_union(bounds, level->unsupported->ticked_areas.items[i]);
    return bounds;
}

// One that has died here, and might not have in the game, goes on roaming.
static double range_of(const sc_level *level, const sc_roaming_mob *mob) {
    int64_t unseen_ticks = mob->is_life_in_doubt ? level->game_time - mob->last_seen : 0;
    return mob->speed * (double)(mob->ticks + MAX(unseen_ticks, 0));
}

sc_box sc_roaming_box(const sc_level *level, const sc_roaming_mob *mob) {
    sc_box box = sc_box_inflate(mob->trail, range_of(level, mob));
    return sc_box_union(sc_box_within(box, bounds_of(level, mob)), mob->trail);
}

bool sc_could_have_strayed(const sc_level *level, const sc_roaming_mob *mob) {
    sc_box box = sc_roaming_box(level, mob);
    for (int axis = 0; axis < 3; axis++)
        if (box.min[axis] < mob->trail.min[axis] - STRAYING ||
            box.max[axis] > mob->trail.max[axis] + STRAYING)
            return true;
    return false;
}

void sc_doubt_harm_to(const sc_entity *mob) {
    sc_roaming_mob *record = sc_find_roaming_mob(mob);
    if (record && sc_could_have_strayed(mob->level, record))
        record->is_life_in_doubt = true;
}

void sc_doubt_harm_in(sc_level *level, sc_box box) {
    for (size_t i = 0; i < level->unsupported->mobs.count; i++) {
        sc_roaming_mob *mob = level->unsupported->mobs.items[i];
        if (level->game_time - mob->last_seen <= 1 && sc_could_have_strayed(level, mob) &&
            sc_boxes_intersect(sc_roaming_box(level, mob), box))
            mob->is_life_in_doubt = true;
    }
}
