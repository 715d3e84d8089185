// A decorated pot takes items one at a time, up to a stack. A cracked one drops its sherds.
#include "sim/blocks/containers/containers.h"
#include "sim/item/components.h"
#include "sim/level/kept_data.h"
#include "sim/loot/enchantments/enchantments.h"

// The block event of a wobble, and its two styles.
enum { WOBBLE = 1 };
enum { ACCEPTS, REFUSES };

static void wobble(sc_level *level, sc_pos pos, uint8_t style) {
    sc_queue_block_event(level, (sc_block_event){pos, SC_BLOCK_DECORATED_POT, WOBBLE, style});
}

static void trigger_event(sc_level *level, sc_block_event event, sc_state state) {
    sc_broadcast_block_event(level, event);
}

// The fuller it is, the higher it sounds.
static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_container pot = sc_block_container(level, click->pos);
    sc_stack *inside = sc_slot(&pot, 0), held = *sc_held_stack(click);
    if (!held.count || (inside->count && (!sc_same_item_and_components(*inside, held) ||
                                          inside->count >= sc_max_stack_size(*inside))))
        return SC_USE_TRY_EMPTY_HAND;
    wobble(level, click->pos, ACCEPTS);
    *inside = sc_stack_with_count(sc_take_one_held(click), inside->count + 1);
    float fullness = (float)inside->count / (float)sc_max_stack_size(*inside);
    sc_block_sound(level, click->pos, NULL, "block.decorated_pot.insert", 1,
                   0.7F + 0.5F * fullness);
    sc_container_changed(&pot);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, SC_AIR);
    return SC_USE_DONE;
}

static bool use(sc_level *level, const sc_click *click, sc_state state) {
    sc_block_sound(level, click->pos, NULL, "block.decorated_pot.insert_fail", 1, 1);
    wobble(level, click->pos, REFUSES);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, SC_AIR);
    return true;
}

// Where a pot's sides have names, the bricks of a plain one are saved like any sherd.
static void set_placed_by(sc_level *level, sc_pos pos, sc_state state) {
    sc_block_entity *pot = sc_block_entity_at(level, pos);
    const sc_nbt *plain = sc_component(&level->server->components,
                                       sc_stack_of(SC_ITEM_DECORATED_POT, 1), "pot_decorations");
    if (plain->type != SC_NBT_COMPOUND || sc_nbt_child(pot->rest, "sherds"))
        return;
    sc_keep_copy(sc_block_data(pot), "sherds", plain);
    sc_block_data_changed(level, pot);
}

static void crack(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_CRACKED, true),
                 SC_UPDATE_KEEP_CONTENTS);
}

static void player_will_destroy(sc_level *level, const sc_click *click, sc_state state) {
    sc_stack tool = *sc_held_stack(click);
    if (sc_item_has_tag(level->server->packs, tool.item, "breaks_decorated_pots", &level->error) &&
        !sc_has_enchantment_in(level, tool, "prevents_decorated_pot_shattering"))
        crack(level, click->pos, state);
}

static void on_projectile_hit(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                              const sc_entity *projectile) {
    if (!sc_projectile_may_interact(level, projectile) ||
        !sc_projectile_may_break(level, projectile))
        return;
    crack(level, pos, state);
    sc_destroy_block_by(level, pos, true,
                        sc_entity_of_handle(&level->server->entity_handles, projectile->handle));
}

const sc_block_rules sc_decorated_pot_rules = {.affect_neighbours_after_removal =
                                                   sc_container_removed,
                                               .trigger_event = trigger_event,
                                               .analog_output = sc_container_analog_output,
                                               .use_item_on = use_item_on,
                                               .use = use,
                                               .player_will_destroy = player_will_destroy,
                                               .set_placed_by = set_placed_by,
                                               .on_projectile_hit = on_projectile_hit,
                                               .block_entity_fields = sc_container_fields,
                                               .pre_remove_side_effects = sc_container_ending};
