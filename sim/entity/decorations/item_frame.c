// An item frame holds one item, which a click turns and a blow knocks out. A comparator reads how
// far the item is turned.
#include "sim/entity/decorations/decorations.h"
#include "sim/level/clicks.h"
#include "sim/level/drops.h"
#include "sim/level/neighbour_updates.h"

enum { ROTATIONS = 8 };

// Call this after its item or its rotation has changed. A map makes its box larger.
static void show_change(sc_level *level, sc_entity *frame) {
    sc_entity_set_pos(level, frame, frame->pos);
    sc_update_comparators(level, sc_as_attached(frame)->pos, SC_BLOCK_AIR);
}

static void empty(sc_level *level, sc_entity *frame, const sc_entity *cause, bool drops_frame) {
    sc_attached_state *state = sc_as_attached(frame);
    if (state->is_fixed)
        return;
    sc_stack item = state->item;
    state->item = (sc_stack){0};
    show_change(level, frame);
    if (!sc_leaves_drops(level, cause))
        return;
    sc_item own =
        frame->type == SC_ENTITY_GLOW_ITEM_FRAME ? SC_ITEM_GLOW_ITEM_FRAME : SC_ITEM_ITEM_FRAME;
    if (drops_frame)
        sc_drop_in_front(level, frame, sc_stack_named_after(frame, own));
    if (item.count && sc_random_float(&frame->random) < state->drop_chance)
        sc_drop_in_front(level, frame, item);
}

void sc_drop_item_frame(sc_level *level, sc_entity *frame, const sc_entity *cause) {
    sc_play_frame_sound(frame, "break");
    empty(level, frame, cause, true);
    sc_entity_game_event(frame, SC_GAME_EVENT_BLOCK_CHANGE, cause);
}

// Anything but an explosion only knocks the item out, if there is one.
static bool hurt(sc_level *level, sc_entity *frame, float damage, sc_damage_source source) {
    const sc_attached_state *state = sc_as_attached(frame);
    if (state->is_fixed) {
        bool prevails = sc_damage_is(level, source, "bypasses_invulnerability") ||
                        (source.attacker && sc_is_player_in(source.attacker, SC_CREATIVE));
        return prevails && sc_hurt_attached(level, frame, damage, source);
    }
    if (!state->item.count || sc_damage_is(level, source, "is_explosion"))
        return sc_hurt_attached(level, frame, damage, source);
    empty(level, frame, source.attacker, false);
    sc_entity_game_event(frame, SC_GAME_EVENT_BLOCK_CHANGE, source.attacker);
    sc_play_frame_sound(frame, "remove_item");
    return true;
}

static bool interact(sc_level *level, sc_entity *frame, const sc_click *click) {
    sc_attached_state *state = sc_as_attached(frame);
    if (state->is_fixed || (!state->item.count && !sc_held_stack(click)->count))
        return false;
    sc_play_frame_sound(frame, state->item.count ? "rotate_item" : "add_item");
    if (state->item.count) {
        state->rotation = (state->rotation + 1) % ROTATIONS;
    } else {
        state->item = sc_stack_with_count(*sc_held_stack(click), 1);
        sc_use_up_held(click);
    }
    show_change(level, frame);
    sc_entity_game_event(frame, SC_GAME_EVENT_BLOCK_CHANGE, click->player);
    return true;
}

static void start(sc_entity *frame) {
    sc_as_attached(frame)->drop_chance = 1;
    sc_set_facing(frame, SC_SOUTH);
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *frame) {
    sc_attached_state *state = sc_as_attached(frame);
    int32_t facing = codec->is_reading ? SC_DOWN : (int32_t)state->facing;
    sc_attached_fields(codec, frame);
    sc_field_stack(codec, "Item", &state->item);
    sc_field_int(codec, "ItemRotation", SC_NBT_BYTE, &state->rotation);
    sc_field_float(codec, "ItemDropChance", &state->drop_chance);
    sc_field_int(codec, "Facing", SC_NBT_BYTE, &facing);
    sc_field_flag(codec, "Fixed", &state->is_fixed);
    // Whether it is invisible changes nothing here, so that field stays among the rest.
    if (!codec->is_reading && !sc_nbt_child(codec->tag, "Invisible"))
        sc_field_flag(codec, "Invisible", &(bool){false});
    if (!codec->is_reading)
        return;
    state->item = sc_stack_with_count(state->item, 1);
    state->rotation %= ROTATIONS;
    sc_set_facing(frame, (sc_direction)abs(facing % SC_DIRECTIONS));
    if (state->item.count && !codec->is_snapshot)
        sc_play_frame_sound(frame, "add_item");
}

const sc_entity_rules sc_item_frame_entity_rules = {.state_bytes = sizeof(sc_attached_state),
                                                    .start = start,
                                                    .fields = fields,
                                                    .fit_box = sc_fit_attached,
                                                    .tick = sc_tick_attached,
                                                    .hurt = hurt,
                                                    .takes_attack = sc_attack_attached,
                                                    .interact = interact,
                                                    .thunder_hit = sc_strike_attached,
                                                    .pushed = sc_push_attached};
