// The block rolls its loot table at the first stroke, and keeps one stack of it. Ten strokes, at
// least ten ticks apart, bring that out.
#include "sim/blocks/terrain/brushable.h"

#include "sim/loot/container_loot.h"
#include "sim/loot/rolls.h"

enum { STROKES = 10, STROKE_TICKS = 10, IDLE_TICKS = 40, SETTLING_TICKS = 4, STROKES_LOST = 2 };
enum { CHECK_TICKS = 2, EVENT_BRUSHED = 3008 };

// The game saves none of this.
typedef struct {
    int64_t settles_at, next_stroke_at;
    int32_t strokes;
    int32_t face; // one more than the direction, so that 0 is none
} brushing;

SC_OWN_STATE(brushing, brushing_of)

void sc_brushable_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    brushing *state = brushing_of(entity);
    sc_field_stack(codec, "item", entity->slots);
    if (codec->is_reading) {
        const sc_nbt *face = sc_field_take(codec, "hit_direction");
        state->face = sc_nbt_is_number(face)
                          ? sc_floor_mod(sc_to_int(sc_nbt_number(face)), SC_DIRECTIONS) + 1
                          : 0;
        if (sc_nbt_child(codec->tag, "LootTable"))
            entity->slots[0] = (sc_stack){0};
    }
    if (!codec->is_snapshot || (!codec->is_reading && !state->strokes && !state->face))
        return;
    sc_field_long(codec, "simctl:settles_at", &state->settles_at);
    sc_field_long(codec, "simctl:next_stroke_at", &state->next_stroke_at);
    sc_field_int(codec, "simctl:strokes", SC_NBT_INT, &state->strokes);
    sc_field_int(codec, "simctl:face", SC_NBT_INT, &state->face);
    state->strokes = CLAMP(state->strokes, 0, STROKES);
    state->face = CLAMP(state->face, 0, SC_DIRECTIONS);
}

static int dustiness(int32_t strokes) {
    return (strokes >= 1) + (strokes >= 3) + (strokes >= 6);
}

static void set_strokes(sc_level *level, sc_block_entity *entity, int32_t strokes) {
    int before = dustiness(brushing_of(entity)->strokes);
    brushing_of(entity)->strokes = strokes;
    if (dustiness(strokes) != before)
        sc_set_block(level, entity->pos,
                     sc_state_with(entity->state, SC_PROPERTY_DUSTED, dustiness(strokes)),
                     SC_UPDATE_NEIGHBOURS);
}

static void unpack(sc_level *level, sc_block_entity *entity, sc_entity *brusher, sc_stack brush) {
    sc_loot_situation situation = {
        .level = level, .origin = sc_centre_of(entity->pos), .entity = brusher, .tool = &brush};
    const char *table =
        entity->has_loot_table ? sc_take_loot_table(entity->rest, &situation) : NULL;
    if (!table)
        return;
    SC_AUTO sc_stacks loot = {0};
    sc_roll_loot(&situation, table, &loot);
    entity->slots[0] = loot.count ? loot.items[0] : (sc_stack){0};
    entity->has_loot_table = false;
    sc_block_entity_revise(level, entity);
    sc_block_entity_changed(level, entity);
}

// No more than 10 to 30 items come out, at rest beside the face that was brushed first.
static void finish(sc_level *level, sc_block_entity *entity) {
    sc_pos pos = entity->pos;
    sc_state state = entity->state;
    if (entity->slots[0].count) {
        sc_vec at = sc_centre_of(sc_step(pos, (sc_direction)(brushing_of(entity)->face - 1)));
        at.y += sc_entity_types[SC_ENTITY_ITEM].height / 2;
        int32_t most = sc_random_below(&level->random, 21) + 10;
        sc_spawn_moving_item(level, at, sc_stack_split(entity->slots, most), (sc_vec){0});
    }
    sc_state_level_event(level, pos, NULL, EVENT_BRUSHED, state);
    sc_block plain = sc_state_is(state, SC_BLOCK_SUSPICIOUS_SAND) ? SC_BLOCK_SAND : SC_BLOCK_GRAVEL;
    sc_set_block(level, pos, sc_default_state(plain), SC_UPDATE_NEIGHBOURS);
}

bool sc_brush_block(sc_level *level, sc_pos pos, sc_direction face, sc_entity *brusher,
                    sc_stack brush) {
    if (!sc_is_brushable(sc_get_block(level, pos)))
        return false;
    sc_block_entity *entity = sc_block_entity_at(level, pos);
    brushing *state = brushing_of(entity);
    if (!state->face)
        state->face = (int32_t)face + 1;
    state->settles_at = level->game_time + IDLE_TICKS;
    if (level->game_time < state->next_stroke_at)
        return false;
    state->next_stroke_at = level->game_time + STROKE_TICKS;
    unpack(level, entity, brusher, brush);
    if (state->strokes + 1 >= STROKES) {
        finish(level, entity);
        return true;
    }
    sc_schedule_block(level, pos, entity->state, CHECK_TICKS);
    set_strokes(level, entity, state->strokes + 1);
    return false;
}

void sc_let_dust_settle(sc_level *level, sc_pos pos) {
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    if (!entity)
        return;
    brushing *state = brushing_of(entity);
    if (state->strokes && level->game_time >= state->settles_at) {
        set_strokes(level, entity, MAX(state->strokes - STROKES_LOST, 0));
        state->settles_at = level->game_time + SETTLING_TICKS;
    }
    if (state->strokes)
        sc_schedule_block(level, pos, entity->state, CHECK_TICKS);
    else
        *state = (brushing){0};
}
