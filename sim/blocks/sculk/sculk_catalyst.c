// A sculk catalyst takes the experience of whatever dies near it, and sends it out as charge that
// spreads sculk. sculk_spreader.h has what one cursor of charge does.
#include "sim/base/open_hash_order.h"
#include "sim/blocks/families.h"
#include "sim/blocks/sculk/sculk_spreader.h"
#include "sim/data/game/feature_changes.h"
#include "sim/data/identifier.h"
#include "sim/level/living/living.h"

// A cursor that is more than MAX_DISTANCE blocks away along any axis is dropped.
enum { RADIUS = 8, BLOOM_TICKS = 8, MAX_CHARGE = 1000, MAX_DISTANCE = 1024, CHARGE_EVENT = 3006 };

typedef struct {
    sc_charge_cursor *items; // room for SC_MAX_CURSORS in its arena; NULL until it first has one
    int32_t count;
} cursor_list;

SC_OWN_STATE(cursor_list, cursors_of)

static void add_cursor(sc_block_entity *entity, sc_charge_cursor cursor) {
    cursor_list *list = cursors_of(entity);
    if (!list->items)
        list->items = SC_ARENA_NEW(&entity->arena, sc_charge_cursor, SC_MAX_CURSORS);
    if (list->count < SC_MAX_CURSORS)
        list->items[list->count++] = cursor;
}

static int listener_radius(sc_state state) {
    return RADIUS;
}

static sc_entity *killer_of(sc_entity *dead) {
    bool was_just_attacked = dead->living->last_attacked_at == dead->ticks;
    return was_just_attacked ? sc_referred_entity(dead->level, &dead->living->last_attacker) : NULL;
}

// Only the nearest catalyst gets the experience, and blooms even if there is none. The charge
// starts half a block above the feet, so that it is not inside a block such as soul sand.
static void on_game_event(sc_level *level, sc_block_entity *entity, const sc_game_event *event) {
    if (event->type != SC_GAME_EVENT_ENTITY_DIE || !event->source || !event->source->living)
        return;
    sc_entity *dead = sc_entity_of_handle(&level->server->entity_handles, event->source->handle);
    if (!dead || dead->living->skips_experience)
        return;
    sc_pos start = sc_pos_at(sc_vec_add(event->pos, sc_vec_of(0, 0.5, 0))), pos = entity->pos;
    // The reward is worked out, with its draws, even for a mob that drops none.
    int32_t charge = level->rules.experience_reward(level, dead, killer_of(dead));
    if (!sc_drops_experience(dead))
        charge = 0;
    for (; charge > 0 && cursors_of(entity)->count < SC_MAX_CURSORS; charge -= MAX_CHARGE)
        add_cursor(entity, sc_new_charge_cursor(start, MIN(charge, MAX_CHARGE)));
    dead->living->skips_experience = true;
    sc_block_entity_revise(level, entity);
    sc_mark_chunk_dirty(level, entity->live_chunk);
    sc_state blooming = sc_state_with_flag(entity->state, SC_PROPERTY_BLOOM, true);
    sc_set_block(level, pos, blooming, SC_UPDATE_NEIGHBOURS);
    sc_schedule_block(level, pos, blooming, BLOOM_TICKS);
    float pitch = 0.6F + sc_random_float(&level->random) * 0.4F;
    sc_block_sound(level, pos, NULL, "block.sculk_catalyst.bloom", 2, pitch);
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_BLOOM, false),
                 SC_UPDATE_NEIGHBOURS);
}

// The cursors that are left after a tick, and the blocks that they are on.
typedef struct {
    sc_charge_cursor cursors[SC_MAX_CURSORS];
    int32_t cursor_count, place_count;
    sc_pos places[SC_MAX_CURSORS];
    int32_t charges[SC_MAX_CURSORS]; // the total at each place
    int32_t weakest[SC_MAX_CURSORS]; // the cursor at each place that the next to arrive may join
} survivors;

// Cursors on the same block merge if their charge fits in one.
static void keep(survivors *kept, sc_charge_cursor cursor) {
    int32_t place = 0;
    while (place < kept->place_count && !sc_pos_equal(kept->places[place], cursor.pos))
        place++;
    kept->charges[place] += cursor.charge;
    sc_charge_cursor *other = &kept->cursors[kept->weakest[place]];
    if (place == kept->place_count) {
        kept->places[kept->place_count++] = cursor.pos;
        kept->weakest[place] = kept->cursor_count;
    } else if (cursor.charge + other->charge <= MAX_CHARGE) {
        other->charge += cursor.charge;
        other->update_delay = MIN(other->update_delay, cursor.update_delay);
        return;
    } else if (cursor.charge < other->charge) {
        kept->weakest[place] = kept->cursor_count;
    }
    kept->cursors[kept->cursor_count++] = cursor;
}

// The event's data has the faces, and above them a number of particles. That is
// log(1 + charge) / 2.3 + 1, which goes up by one at each of these charges.
static void show_charges(sc_level *level, const survivors *kept) {
    static const int32_t steps[] = {1, 9, 99, 992, 9897};
    uint8_t order[SC_MAX_CURSORS];
    sc_open_hash_order(kept->places, kept->place_count, order);
    for (int32_t i = 0; i < kept->place_count; i++) {
        int32_t faces = kept->cursors[kept->weakest[order[i]]].faces, particles = 0;
        for (size_t step = 0; step < G_N_ELEMENTS(steps); step++)
            particles += kept->charges[order[i]] >= steps[step];
        if (faces != SC_NO_FACES_YET)
            sc_level_event(level, kept->places[order[i]], NULL, CHARGE_EVENT,
                           particles << SC_DIRECTIONS | faces);
    }
}

static void set(sc_view *view, sc_pos pos, sc_state state) {
    sc_set_block((sc_level *)view, pos, state, SC_UPDATE_NEIGHBOURS);
}

static sc_block_set inhibitors_in(const sc_level *level) {
    if (sc_view_has_change(&level->view, SC_TAG_INHIBITS_SCULK))
        return level->view.tags->sets[SC_TAG_SCULK_GROWTH_INHIBITORS];
    sc_block_set growths = {0};
    sc_block_set_add(&growths, sc_default_state(SC_BLOCK_SCULK_SENSOR));
    sc_block_set_add(&growths, sc_default_state(SC_BLOCK_SCULK_SHRIEKER));
    return growths;
}

static bool is_within_reach(sc_pos cursor, sc_pos origin) {
    sc_pos apart = sc_pos_subtract(cursor, origin);
    return MAX(MAX(ABS(apart.x), ABS(apart.y)), ABS(apart.z)) <= MAX_DISTANCE;
}

// A cursor acts in every second tick.
static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    cursor_list *list = cursors_of(entity);
    if (list->count == 0)
        return;
    sc_block_set inhibitors = inhibitors_in(level);
    sc_sculk_spreader spreader = {.veins = sc_level_spreader(level, SC_BLOCK_SCULK_VEIN),
                                  .set = set,
                                  .level = level,
                                  .random = &level->random,
                                  .origin = entity->pos,
                                  .inhibitors = &inhibitors,
                                  .lays_veins = true};
    survivors kept = {0};
    for (int32_t i = 0; i < list->count; i++) {
        sc_charge_cursor cursor = list->items[i];
        if (!is_within_reach(cursor.pos, spreader.origin))
            continue;
        if (cursor.charge > 0 && cursor.update_delay-- == 0) {
            sc_update_charge_cursor(&spreader, &cursor);
            cursor.update_delay = 1;
        }
        if (cursor.charge > 0)
            keep(&kept, cursor);
        else
            sc_level_event(level, cursor.pos, NULL, CHARGE_EVENT, 0);
    }
    if (level->server->on_broadcast)
        show_charges(level, &kept);
    list->count = 0;
    for (int32_t i = 0; i < kept.cursor_count; i++)
        add_cursor(entity, kept.cursors[i]);
    sc_block_entity_revise(level, entity);
    sc_mark_chunk_dirty(level, entity->live_chunk);
}

// The game leaves out a number that has its default value, and reads one that is not from 0 to
// `most` as that value.
static void optional_int(const sc_codec *codec, const char *name, int32_t *value, int32_t usual,
                         int32_t most) {
    if (codec->is_reading || *value != usual)
        sc_field_int(codec, name, SC_NBT_INT, value);
    if (*value < 0 || *value > most)
        *value = usual;
}

static void faces_field(const sc_codec *codec, int32_t *faces) {
    if (codec->is_reading) {
        const sc_nbt *names = sc_nbt_get(codec->tag, "facings", SC_NBT_LIST);
        *faces = names ? 0 : SC_NO_FACES_YET;
        SC_NBT_EACH (name, names) {
            int side = name->type == SC_NBT_STRING
                           ? sc_find_name(name->text, sc_direction_names, SC_DIRECTIONS)
                           : -1;
            *faces |= side < 0 ? 0 : 1 << side;
        }
    } else if (*faces != SC_NO_FACES_YET) {
        sc_nbt *names = sc_nbt_set(codec->tag, "facings", sc_nbt_new(codec->arena, SC_NBT_LIST));
        SC_EACH_BIT (side, (guint64)*faces)
            sc_nbt_append(names, sc_nbt_new_text(codec->arena, sc_direction_names[side]));
    }
}

// Returns false for a cursor that has no position.
static bool cursor_fields(const sc_codec *codec, sc_charge_cursor *cursor) {
    int32_t decay_delay = !cursor->was_off_sculk;
    bool has_pos = sc_field_pos_array(codec, "pos", &cursor->pos);
    optional_int(codec, "charge", &cursor->charge, 0, MAX_CHARGE);
    optional_int(codec, "decay_delay", &decay_delay, 1, 1);
    optional_int(codec, "update_delay", &cursor->update_delay, 0, INT32_MAX);
    faces_field(codec, &cursor->faces);
    cursor->was_off_sculk = decay_delay == 0;
    return has_pos;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    cursor_list *list = cursors_of(entity);
    sc_codec each = *codec;
    if (codec->is_reading) {
        *list = (cursor_list){0};
        SC_NBT_EACH (tag, sc_field_take(codec, "cursors")) {
            sc_charge_cursor cursor = {0};
            each.tag = sc_nbt_copy(codec->arena, tag);
            if (tag->type == SC_NBT_COMPOUND && cursor_fields(&each, &cursor))
                add_cursor(entity, cursor);
        }
        return;
    }
    sc_nbt *tags = sc_nbt_set(codec->tag, "cursors", sc_nbt_new(codec->arena, SC_NBT_LIST));
    for (int32_t i = list->count; i-- > 0;) {
        each.tag = sc_nbt_prepend(tags, sc_nbt_new(codec->arena, SC_NBT_COMPOUND));
        cursor_fields(&each, &list->items[i]);
    }
}

const sc_block_rules sc_sculk_catalyst_rules = {
    .tick = tick,
    .block_entity_fields = fields,
    .block_entity_tick = block_entity_tick,
    .listener_radius = listener_radius,
    .on_game_event = on_game_event,
    .hears_by_distance = true,
};
