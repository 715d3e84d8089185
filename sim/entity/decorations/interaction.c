// An interaction entity is an invisible box that notes who last hit it and who last clicked it.
//
// Unverified: no recording of the game that simctl was checked against has one.
#include "sim/entity/decorations/decorations.h"
#include "sim/level/entity_refs.h"

// A larger box would make every search for entities near it wrong, since those look only so far.
#define MAX_SIZE 64.0

// The last attack or the last click.
typedef struct {
    sc_entity_ref player;
    int64_t game_time;
} action;

typedef struct {
    action attack, click;
    float width, height;
    bool responds; // an attack on it sounds and swings as on any entity
} interaction_state;

static interaction_state *as_interaction(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_INTERACTION);
    return entity->state;
}

static void record(sc_level *level, sc_entity *entity, action *last, const sc_entity *player) {
    *last = (action){sc_ref_to(player), level->game_time};
    if (entity->live_chunk)
        sc_mark_chunk_dirty(level, entity->live_chunk);
}

static bool takes_attack(sc_level *level, sc_entity *entity, sc_entity *player) {
    record(level, entity, &as_interaction(entity)->attack, player);
    return !as_interaction(entity)->responds;
}

static bool interact(sc_level *level, sc_entity *entity, const sc_click *click) {
    record(level, entity, &as_interaction(entity)->click, click->player);
    return true;
}

static void resize(sc_entity *entity) {
    const interaction_state *state = as_interaction(entity);
    entity->width = (float)fmin(fabsf(state->width), MAX_SIZE);
    entity->height = (float)fmin(fmax(state->height, 0), MAX_SIZE);
    sc_entity_set_pos(entity->level, entity, entity->pos);
}

static void start(sc_entity *entity) {
    as_interaction(entity)->width = as_interaction(entity)->height = 1;
    entity->passes_through_blocks = true;
    resize(entity);
}

static void action_field(const sc_codec *codec, const char *name, action *last) {
    sc_codec inner = *codec;
    if (codec->is_reading) {
        *last = (action){0};
        inner.tag = sc_field_take(codec, name);
    } else {
        inner.tag = last->player.is_set
                        ? sc_nbt_set(codec->tag, name, sc_nbt_new(codec->arena, SC_NBT_COMPOUND))
                        : NULL;
    }
    if (!inner.tag || inner.tag->type != SC_NBT_COMPOUND)
        return;
    sc_field_entity_ref(&inner, "player", &last->player);
    sc_field_long(&inner, "timestamp", &last->game_time);
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    interaction_state *state = as_interaction(entity);
    sc_field_float(codec, "width", &state->width);
    sc_field_float(codec, "height", &state->height);
    action_field(codec, "attack", &state->attack);
    action_field(codec, "interaction", &state->click);
    sc_field_flag(codec, "response", &state->responds);
    if (codec->is_reading)
        resize(entity);
}

const sc_entity_rules sc_interaction_entity_rules = {.state_bytes = sizeof(interaction_state),
                                                     .start = start,
                                                     .fields = fields,
                                                     .takes_attack = takes_attack,
                                                     .interact = interact};
