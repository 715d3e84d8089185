// Signs: dyeing, inking and waxing the side that faces whoever clicks. Their text is kept as the
// game saves it, and commands change it.
//
// Unverified: a recording checks how a sign is saved, but none checks clicking one.
#include "sim/blocks/building/attached.h"
#include "sim/data/identifier.h"
#include "sim/data/item_classes.h"
#include "sim/item/components.h"
#include "sim/level/kept_data.h"

enum { EVENT_WAX_ON = 3003 };

// With no player, the click comes from behind the way that it looks.
static const char *side_toward(const sc_click *click, sc_state state) {
    sc_vec front = sc_vec_toward(sc_facing(state), 1), from = sc_vec_of(0, 0, 0);
    if (sc_has_property(state, SC_PROPERTY_ROTATION)) {
        float angle =
            (float)sc_state_get(state, SC_PROPERTY_ROTATION) * 22.5F * SC_RADIANS_PER_DEGREE;
        front = sc_vec_of(-sc_sin(angle), 0, sc_cos(angle));
    }
    if (click->player) {
        // A wall sign's board is against the back of its block.
        double inset =
            sc_has_property(state, SC_PROPERTY_FACING) &&
                    !sc_tagged(&click->player->level->view, SC_TAG_WALL_HANGING_SIGNS, state)
                ? -7.0 / 16
                : 0;
        from = sc_vec_subtract(click->player->pos,
                               sc_vec_add(sc_centre_of(click->pos), sc_vec_scale(front, inset)));
    } else {
        from.x = sc_sin(click->yaw * SC_RADIANS_PER_DEGREE);
        from.z = -sc_cos(click->yaw * SC_RADIANS_PER_DEGREE);
    }
    return from.x * front.x + from.z * front.z >= 0 ? "front_text" : "back_text";
}

static bool has_message(const sc_nbt *side) {
    SC_NBT_EACH (line, sc_nbt_child(side, "messages")) {
        if (line->type != SC_NBT_STRING || *line->text)
            return true;
    }
    return false;
}

static bool has_command(const sc_nbt *side) {
    SC_NBT_EACH (line, sc_nbt_child(side, "messages")) {
        if (sc_names_vanilla(sc_nbt_text(sc_nbt_child(line, "click_event"), "action", ""),
                             "run_command"))
            return true;
    }
    return false;
}

// Returns whether the side has a command, which would have run.
static bool run_commands(sc_level *level, sc_pos pos, const sc_nbt *side) {
    if (has_command(side))
        sc_note_unsupported_everywhere(level, pos, "a command on a sign");
    return has_command(side);
}

// Applies a dye or an ink sac to one side. Returns its sound, or NULL if it changes nothing.
static const char *colour_side(sc_level *level, sc_block_entity *sign, const char *name,
                               sc_stack held) {
    const sc_nbt *side = sc_nbt_child(sign->rest, name);
    int dye = sc_dye_of(&level->server->components, held);
    bool glows = held.item == SC_ITEM_GLOW_INK_SAC;
    if (!has_message(side) || side->type != SC_NBT_COMPOUND)
        return NULL;
    if (dye >= 0 && strcmp(sc_nbt_text(side, "color", "black"), sc_dye_colours[dye].name) != 0) {
        sc_keep_text(sc_kept_child(sc_block_data(sign), name), "color", sc_dye_colours[dye].name);
        return "item.dye.use";
    }
    if ((!glows && held.item != SC_ITEM_INK_SAC) ||
        glows == (sc_nbt_integer(side, "has_glowing_text", 0) != 0))
        return NULL;
    sc_keep_integer(sc_kept_child(sc_block_data(sign), name), "has_glowing_text", SC_NBT_BYTE,
                    glows);
    return glows ? "item.glow_ink_sac.use" : "item.ink_sac.use";
}

// A hanging sign in the hand is hung under this one, or put beside its bar.
static bool chains_another(sc_level *level, const sc_click *click, sc_state state) {
    if (sc_item_classes[sc_held_stack(click)->item] != SC_CLASS_HANGING_SIGN)
        return false;
    if (sc_tagged(&level->view, SC_TAG_WALL_HANGING_SIGNS, state))
        return !sc_same_axis(click->face, sc_facing(state));
    return sc_tagged(&level->view, SC_TAG_CEILING_HANGING_SIGNS, state) && click->face == SC_DOWN;
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_block_entity *sign = sc_block_entity_at(level, click->pos);
    const char *side = side_toward(click, state);
    if (chains_another(level, click, state))
        return SC_USE_PASS;
    if (!sc_may_build(click) || sc_nbt_integer(sign->rest, "is_waxed", 0))
        return SC_USE_TRY_EMPTY_HAND;
    if (sc_held_stack(click)->item == SC_ITEM_HONEYCOMB) {
        sc_keep_integer(sc_block_data(sign), "is_waxed", SC_NBT_BYTE, 1);
        sc_level_event(level, click->pos, NULL, EVENT_WAX_ON, 0);
    } else {
        const char *sound = colour_side(level, sign, side, *sc_held_stack(click));
        if (!sound)
            return SC_USE_TRY_EMPTY_HAND;
        sc_block_sound(level, click->pos, NULL, sound, 1, 1);
    }
    sc_block_data_changed(level, sign);
    run_commands(level, click->pos, sc_nbt_child(sign->rest, side));
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, state);
    sc_use_up_held(click);
    return SC_USE_DONE;
}

// Opening the editor changes nothing, but it takes the click.
static bool use(sc_level *level, const sc_click *click, sc_state state) {
    const sc_nbt *data = sc_block_entity_at(level, click->pos)->rest;
    bool has_run = run_commands(level, click->pos, sc_nbt_child(data, side_toward(click, state))),
         is_waxed = sc_nbt_integer(data, "is_waxed", 0) != 0;
    if (is_waxed)
        sc_block_sound(level, click->pos, NULL,
                       sc_tagged(&level->view, SC_TAG_ALL_HANGING_SIGNS, state)
                           ? "block.hanging_sign.waxed_interact_fail"
                           : "block.sign.waxed_interact_fail",
                       1, 1);
    return is_waxed || has_run || sc_may_build(click);
}

static void fill_in_side(sc_kept_data side) {
    enum { LINES = 4 };
    if (!sc_nbt_child(side.tag, "color"))
        sc_keep_text(side, "color", "black");
    if (!sc_nbt_child(side.tag, "has_glowing_text"))
        sc_keep_integer(side, "has_glowing_text", SC_NBT_BYTE, 0);
    if (sc_nbt_child(side.tag, "messages"))
        return;
    sc_nbt *messages = sc_nbt_new(side.arena, SC_NBT_LIST);
    for (int i = 0; i < LINES; i++)
        sc_nbt_append(messages, sc_nbt_new_text(side.arena, ""));
    sc_nbt_set(side.tag, "messages", messages);
}

// The game saves every field of a sign, even those that it was not given.
static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    if (codec->is_reading || codec->is_snapshot)
        return;
    sc_kept_data saved = {codec->arena, codec->tag};
    fill_in_side(sc_kept_child(saved, "front_text"));
    fill_in_side(sc_kept_child(saved, "back_text"));
    if (!sc_nbt_child(saved.tag, "is_waxed"))
        sc_keep_integer(saved, "is_waxed", SC_NBT_BYTE, 0);
}

const sc_block_rules sc_sign_rules = {.update_shape = sc_update_attached_shape,
                                      .can_survive = sc_is_attached,
                                      .use_item_on = use_item_on,
                                      .use = use,
                                      .block_entity_fields = fields};
