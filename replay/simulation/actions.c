#include "replay/simulation/actions.h"

#include "replay/simulation/player_inputs.h"
#include "sim/blocks/building/sleeping.h"
#include "sim/blocks/interaction/hand.h"
#include "sim/command/selector.h"
#include "sim/entity/player/player.h"
#include "sim/item/components.h"

static void put_item(sc_level *level, const sc_click *click, const sc_input *input,
                     sc_error *error) {
    if (!input->item)
        return;
    sc_stack stack = sc_parse_item(input->item, &level->server->components, error);
    sc_stack *slot =
        input->item_slot >= 0 ? &click->inventory->slots[input->item_slot] : sc_held_stack(click);
    if (!sc_failed(error))
        *slot = sc_stack_with_count(stack, input->count);
}

static void work_in_menu(sc_level *level, const sc_click *user, const sc_input *input) {
    if (input->rename)
        sc_rename_in_menu(level, user, input->rename);
    if (input->slot_click)
        sc_click_slot(level, user, *input->slot_click);
    if (input->menu_button)
        sc_press_menu_button(level, user, *input->menu_button);
    if (input->closes_menu)
        sc_close_menu(level, user);
}

// Returns what the player acts on: the entity that the line names, or else what it looks at.
static sc_sight find_target(sc_command_source source, sc_entity *entity, const sc_input *input,
                            sc_error *error) {
    if (!input->player->target)
        return sc_aim(entity, input->click.is_offhand);
    sc_arena arena = {0};
    source.level = entity->level;
    source.self = entity;
    source.pos = entity->pos;
    source.has_position = true;
    sc_targets targets = sc_read_targets(&(sc_command_call){
        .rest = input->player->target, .source = source, .arena = &arena, .error = error});
    sc_sight sight = {.click = sc_click_of(entity, input->click.is_offhand)};
    if (targets.count == 1) {
        sight.entity = targets.items[0];
        sight.click.cursor.y = sight.entity->height / 2;
    } else {
        sc_fail(error, "%s finds %zu entities, and not one", input->player->target, targets.count);
    }
    sc_arena_free(&arena);
    return sight;
}

// A right click goes to the entity or the block in sight, and to the item if that does not take it.
static void right_click(sc_entity *entity, const sc_sight *sight) {
    bool is_taken = sight->entity ? sc_interact(entity, sight->entity, &sight->click)
                                  : sight->is_on_block && sc_use_on_block(entity, &sight->click);
    if (!is_taken)
        sc_use_item(entity, sight->click.is_offhand);
}

static void left_click(sc_entity *entity, const sc_sight *sight) {
    sc_stack weapon = entity->player->inventory.slots[entity->player->inventory.selected];
    if (sc_component(&entity->level->server->components, weapon, "piercing_weapon"))
        sc_stab(entity);
    else if (sight->entity)
        sc_attack(entity, sight->entity);
    else
        sc_swing(entity);
}

// A client cannot click in the world while it has a menu open.
static void click_in_world(sc_entity *entity, sc_player_action action, const sc_sight *sight) {
    if (entity->player->inventory.menu.kind != SC_MENU_INVENTORY)
        sc_close_menu(entity->level, &sight->click);
    if (action == SC_USE_ACTION)
        right_click(entity, sight);
    else if (action == SC_ATTACK_ACTION)
        left_click(entity, sight);
    else if (action == SC_INTERACT_ACTION && sight->entity)
        sc_interact(entity, sight->entity, &sight->click);
    else if (action == SC_DIG_ACTION && sight->is_on_block)
        entity->player->digging.is_held = sc_start_digging(entity, sight->click.pos);
    else if (action == SC_BREAK_ACTION && sight->is_on_block && sc_is_alive(entity))
        sc_break_at_once(entity->level, &sight->click);
}

static void act(sc_command_source source, sc_entity *entity, const sc_input *input,
                sc_error *error) {
    switch (input->player->action) {
    case SC_NO_ACTION: break;
    case SC_STOP_DIGGING_ACTION: entity->player->digging.is_held = false; break;
    case SC_USE_ITEM_ACTION: sc_use_item(entity, input->click.is_offhand); break;
    case SC_RELEASE_ACTION: sc_release_item(entity); break;
    case SC_DROP_ACTION: sc_drop_held(entity, false); break;
    case SC_DROP_STACK_ACTION: sc_drop_held(entity, true); break;
    case SC_SWAP_HANDS_ACTION: sc_swap_hands(entity); break;
    case SC_WAKE_ACTION: sc_wake_up(entity); break;
    case SC_RESPAWN_ACTION: entity = sc_respawn(entity); break;
    default: {
        sc_sight sight = find_target(source, entity, input, error);
        if (!sc_failed(error))
            click_in_world(entity, input->player->action, &sight);
    }
    }
    // What it has just done may have taken it to another level.
    if (!entity || entity->is_removed || !sc_is_alive(entity))
        return;
    sc_click user = sc_click_of(entity, false);
    work_in_menu(entity->level, &user, input);
}

void sc_act_as_player(sc_command_source source, const sc_input *input, sc_error *error) {
    sc_entity *entity = sc_require_player(source.level->server, input->player->name, error);
    if (!entity)
        return;
    sc_apply_player_controls(entity, input->player);
    if (input->game_mode >= 0)
        sc_set_game_mode(entity, (sc_game_mode)input->game_mode);
    sc_select_slot(entity, input->slot);
    sc_click hand = sc_click_of(entity, input->click.is_offhand);
    put_item(entity->level, &hand, input, error);
    if (!sc_failed(error))
        act(source, entity, input, error);
}

// The hand's menu stays open until it is closed, or the hand clicks another block.
static void close_hand_menu(sc_server *server, const sc_click *hand) {
    SC_EACH_LEVEL (level, server) {
        if ((int32_t)level->role == hand->inventory->menu.dimension)
            sc_close_menu(level, hand);
    }
}

void sc_act_by_hand(sc_level *level, const sc_input *input, sc_error *error) {
    sc_click click = input->click;
    sc_inventory *hand = click.inventory = &level->server->inventory;
    if (input->slot >= 0)
        hand->selected = input->slot;
    if (input->game_mode >= 0)
        hand->game_mode = (sc_game_mode)input->game_mode;
    put_item(level, &click, input, error);
    if (sc_failed(error))
        return;
    if (input->kind == SC_INPUT_USE || input->kind == SC_INPUT_BREAK)
        close_hand_menu(level->server, &click);
    if (input->kind == SC_INPUT_USE)
        sc_use_block(level, &click);
    else if (input->kind == SC_INPUT_BREAK)
        sc_break_at_once(level, &click);
    if (input->kind >= SC_INPUT_CLICK && input->kind <= SC_INPUT_CLOSE)
        click.pos = hand->menu.pos[0];
    work_in_menu(level, &click, input);
}
