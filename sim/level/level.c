#include "sim/level/level.h"

#include "sim/data/identifier.h"
#include "sim/level/block_entities.h"
#include "sim/level/entities.h"
#include "sim/level/lighting.h"
#include "sim/level/neighbour_updates.h"
#include "sim/level/signals.h"
#include "sim/level/tickets.h"

enum { MAX_GAPS = 1000, MOST_LIGHT_CHANGES = 1 << 20 };

static sc_state view_get(sc_view *view, sc_pos pos) {
    return sc_get_block((sc_level *)view, pos);
}

static void view_schedule(sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                          int32_t delay_ticks) {
    sc_schedule_tick((sc_level *)view, kind, pos, type, delay_ticks, 0);
}

static bool view_has_tick(sc_view *view, sc_pos pos, sc_state state) {
    return sc_has_tick((sc_level *)view, pos, state);
}

static int view_brightness(sc_view *view, sc_pos pos) {
    return sc_brightness_at((sc_level *)view, pos, 0);
}

static int view_signal(sc_view *view, sc_pos pos, sc_direction side) {
    return sc_strong_signal((sc_level *)view, pos, view_get(view, pos), side);
}

// A piston's base stays where it is. Half way, a whole cube fills only the face that it is
// entering by, as the back of an open piston does.
static sc_state view_moving_support(sc_view *view, sc_pos pos) {
    const sc_block_entity *entity = sc_find_block_entity((sc_level *)view, pos);
    if (!entity || sc_family_of(entity->state) != SC_FAMILY_MOVING_PISTON)
        return SC_AIR;
    const sc_moving_block *moving = &entity->moving;
    if (moving->progress >= 1)
        return sc_family_of(moving->block) == SC_FAMILY_LEAVES ? sc_default_state(SC_BLOCK_GLASS)
                                                               : moving->block;
    if (moving->is_piston_part)
        return moving->is_extending ? SC_AIR
                                    : sc_state_with_flag(moving->block, SC_PROPERTY_EXTENDED, true);
    sc_state open =
        sc_state_with_flag(sc_default_state(SC_BLOCK_PISTON), SC_PROPERTY_EXTENDED, true);
    return moving->progress > 0 && sc_state_has(moving->block, SC_IS_FULL_CUBE)
               ? sc_state_facing(open, moving->is_extending ? moving->facing
                                                            : sc_opposite(moving->facing))
               : SC_AIR;
}

static void view_unsupported(sc_view *view, sc_pos pos, const char *what) {
    sc_note_unsupported((sc_level *)view, pos, "%s", what);
}

static void free_live_chunk(void *item) {
    sc_live_chunk *live = item;
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        sc_tick_queue_clear(&live->ticks[kind]);
    for (int32_t i = 0; live->block_entity_at && i < live->chunk->section_count; i++)
        g_free(live->block_entity_at[i]);
    sc_block_entities_free(&live->block_entities);
    sc_pending_index_clear(&live->events);
    sc_chunk_free(live->chunk);
    sc_arena_free(&live->packed);
    g_free(live->block_entity_at);
    sc_arena_free(&live->arena);
    g_free(live->growing);
    g_free(live);
}

static sc_dimension_role role_of(const char *dimension) {
    static const char *const names[] = {"overworld", "the_nether", "the_end"};
    int role = sc_find_name(dimension, names, SC_OTHER_DIMENSION);
    return role < 0 ? SC_OTHER_DIMENSION : (sc_dimension_role)role;
}

static int by_turn(const void *first, const void *second, void *context) {
    const sc_level *a = *(sc_level *const *)first, *b = *(sc_level *const *)second;
    return a->role != b->role ? SC_COMPARE(a->role, b->role) : strcmp(a->dimension, b->dimension);
}

void sc_level_forget_near(sc_level *level) {
    memset((void *)level->chunks.near, 0, sizeof level->chunks.near);
    for (int i = 0; i < SC_NEAR_SECTIONS; i++)
        level->chunks.near_sections[i].section.x = INT32_MAX;
}

sc_level *sc_level_create(sc_server *server, const sc_level_options *options) {
    sc_level *level = g_new0(sc_level, 1);
    level->view = (sc_view){
        view_get,        view_schedule,    view_has_tick,  view_signal,   view_moving_support,
        view_brightness, view_unsupported, &level->random, options->tags, options->type};
    level->rules = *options->rules;
    level->host = options->host;
    level->days = options->days;
    level->server = server;
    level->dimension = options->dimension;
    level->role = role_of(options->dimension);
    level->sea_level = options->sea_level;
    // The game seeds these from the clock.
    int64_t seed = sc_wrap_add64(
        server->seed, level->role == SC_OVERWORLD ? 0 : sc_string_hash(level->dimension));
    level->random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    level->entity_random = sc_random_seeded(SC_RANDOM_LEGACY, ~seed);
    level->position_random = sc_random_int(&level->entity_random);
    for (int i = 0; i < SC_SECTION_BLOCKS; i++)
        level->chunks.all_void[i] = sc_default_state(SC_BLOCK_VOID_AIR);
    sc_level_forget_near(level);
    level->chunks.by_position = sc_chunk_table_create(free_live_chunk);
    SC_OWN(&level->arena, level->chunks.active);
    SC_OWN(&level->arena, level->changes.writes);
    SC_OWN(&level->arena, level->changes.touched);
    SC_OWN(&level->arena, level->obstacles);
    sc_tickets_create(level);
    sc_queues_create(level);
    sc_neighbour_updater_create(level);
    sc_entity_store_create(level);
    sc_block_entity_store_create(level);
    sc_level_light_create(level);
    if (server->levels.count > 0) {
        level->game_time = server->levels.items[0]->game_time;
        level->watcher = server->levels.items[0]->watcher;
    }
    SC_PUSH(server->levels, level);
    SC_SORT(server->levels, by_turn);
    return level;
}

void sc_level_free(sc_level *level) {
    if (!level)
        return;
    sc_block_entity_store_free(level);
    sc_entity_store_free(level);
    sc_queues_free(level);
    g_hash_table_unref(level->chunks.by_position);
    sc_level_light_free(level);
    sc_arena_free(&level->arena);
    g_free(level);
}

void sc_level_sweep(sc_level *level) {
    sc_sweep_block_entities(level);
    sc_sweep_entities(level);
}

void sc_level_forget_changes(sc_level *level) {
    for (size_t i = 0; i < level->changes.touched.count; i++)
        level->changes.touched.items[i]->is_touched = level->changes.touched.items[i]->is_fresh =
            false;
    level->changes.touched.count = level->changes.writes.count = 0;
    if (level->light->changes.count > MOST_LIGHT_CHANGES)
        sc_settle_light(level);
    sc_forget_relighting(level);
}

void sc_tell_watcher(sc_level *level, sc_notice notice) {
    sc_watcher *watcher = level->watcher;
    watcher->level = level;
    notice.serial = ++watcher->last_serial;
    notice.cause = notice.kind < SC_DID_UPDATE ? 0 : watcher->cause;
    if (notice.kind < SC_DID_CHANGE)
        watcher->cause = notice.serial;
    watcher->notice(watcher->context, &notice);
}

void sc_note_unsupported(sc_level *level, sc_pos pos, const char *format, ...) {
    char what[sizeof level->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)g_vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < level->server->unsupported.count; i++)
        if (strcmp(level->server->unsupported.items[i].what, what) == 0)
            return;
    if (level->server->unsupported.count < MAX_GAPS)
        SC_PUSH(level->server->unsupported,
                (sc_unsupported){g_strdup(what), pos, level->game_time});
}

void sc_level_absorb(sc_level *level, sc_pos pos, const sc_error *error) {
    if (error->kind == SC_UNSUPPORTED) {
        const char *end = g_strrstr(error->message, " is not supported");
        sc_note_unsupported(level, pos, "%.*s",
                            (int)(end ? (size_t)(end - error->message) : strlen(error->message)),
                            error->message);
    } else if (sc_failed(error) && !sc_failed(&level->error)) {
        level->error = *error;
    }
}
