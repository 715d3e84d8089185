#include "sim/blocks/containers/menus/menu.h"

#include "sim/blocks/building/beacon.h"
#include "sim/blocks/containers/lectern.h"
#include "sim/blocks/containers/menus/openers.h"
#include "sim/blocks/containers/menus/workstations.h"
#include "sim/data/nbt_json.h"
#include "sim/level/interaction_range.h"
#include "sim/level/player_drops.h"
#include "sim/loot/predicates/predicates.h"

// How far beyond its reach a player may be before its menu closes.
#define REACH_ALLOWANCE 4.0

static sc_block_entity *block_entity_of(sc_level *level, const sc_menu *menu, int half) {
    if (menu->dimension != (int32_t)level->role ||
        !sc_loaded_chunk(level, sc_chunk_of(menu->pos[half])))
        return NULL;
    sc_block_entity *entity = sc_find_block_entity(level, menu->pos[half]);
    return entity && entity->arrival == menu->arrival[half] ? entity : NULL;
}

static sc_entity *vehicle_of(sc_level *level, const sc_menu *menu) {
    const sc_entities *all = &level->entities->all;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->id == menu->vehicle_id && !all->items[i]->is_removed &&
            sc_entity_slot_count(all->items[i]))
            return all->items[i];
    return NULL;
}

sc_container sc_menu_container(sc_level *level, const sc_menu *menu) {
    sc_entity *vehicle = menu->kind == SC_MENU_VEHICLE ? vehicle_of(level, menu) : NULL;
    if (vehicle)
        return sc_vehicle_container(level, vehicle);
    if (menu->kind != SC_MENU_BLOCK || !block_entity_of(level, menu, 0))
        return (sc_container){0};
    sc_container container = sc_block_container(level, menu->pos[0]);
    if (menu->block_count == 2 && container.size == SC_MAX_SLOTS &&
        (container.owners[1] = block_entity_of(level, menu, 1)))
        container.size *= 2;
    return container;
}

bool sc_is_opener(const sc_inventory *inventory, const sc_level *level,
                  const sc_block_entity *container) {
    const sc_menu *menu = &inventory->menu;
    for (int half = 0; half < menu->block_count; half++)
        if (menu->dimension == (int32_t)level->role && menu->arrival[half] == container->arrival &&
            sc_pos_equal(menu->pos[half], container->pos))
            return inventory->game_mode != SC_SPECTATOR;
    return false;
}

static void count_openers(sc_level *level, const sc_click *user, const sc_menu *menu, bool opens) {
    for (int half = 0; half < menu->block_count; half++) {
        sc_block_entity *entity = block_entity_of(level, menu, half);
        if (entity && user->inventory->game_mode != SC_SPECTATOR)
            sc_count_opener(level, entity, user->player, opens);
    }
    const sc_entity *vehicle = menu->kind == SC_MENU_VEHICLE ? vehicle_of(level, menu) : NULL;
    if (vehicle && vehicle->type != SC_ENTITY_HOPPER_MINECART)
        sc_entity_game_event(vehicle,
                             opens ? SC_GAME_EVENT_CONTAINER_OPEN : SC_GAME_EVENT_CONTAINER_CLOSE,
                             user->player);
}

static void give_back(sc_level *level, const sc_click *user, sc_stack stack) {
    if (!user->player)
        sc_give_to_clicker(level, user, stack);
    else if (sc_is_alive(user->player))
        sc_return_to_inventory(user->player, stack);
    else
        sc_throw_stack(user->player, stack, SC_THROW_AHEAD);
}

void sc_close_menu(sc_level *level, const sc_click *user) {
    sc_menu menu = user->inventory->menu;
    user->inventory->menu = (sc_menu){.opened_count = menu.opened_count};
    give_back(level, user, menu.carried);
    // A beacon's payment is dropped.
    if (menu.kind == SC_MENU_BEACON && user->player)
        sc_throw_stack(user->player, sc_stack_split(menu.grid, SC_MAX_STACK), SC_THROW_AHEAD);
    for (int slot = 0; slot < SC_MENU_GRID_SLOTS; slot++)
        give_back(level, user, menu.grid[slot]);
    count_openers(level, user, &menu, false);
}

static sc_block_entity *lectern_of(sc_level *level, const sc_menu *menu) {
    sc_block_entity *entity = menu->block_count ? block_entity_of(level, menu, 0) : NULL;
    return entity && sc_family_of(entity->state) == SC_FAMILY_LECTERN ? entity : NULL;
}

static bool is_still_valid(sc_level *level, const sc_click *user) {
    const sc_menu *menu = &user->inventory->menu;
    if (menu->kind == SC_MENU_VEHICLE) {
        const sc_entity *vehicle = vehicle_of(level, menu);
        return vehicle &&
               (!user->player || sc_reaches_entity(user->player, vehicle, REACH_ALLOWANCE));
    }
    for (int half = 0; half < menu->block_count; half++) {
        sc_pos pos = menu->pos[half];
        if (menu->dimension != (int32_t)level->role ||
            (user->player && !sc_reaches_block(user->player, pos, REACH_ALLOWANCE)))
            return false;
        if (sc_workstation_of(menu->kind))
            return sc_menu_kind_of(level, sc_get_block(level, pos)) == menu->kind;
        // A block with no block entity is remembered by its own number.
        if (menu->arrival[half] < 0
                ? sc_state_block[sc_get_block(level, pos)] != -(menu->arrival[half] + 1)
                : !block_entity_of(level, menu, half))
            return false;
    }
    const sc_block_entity *lectern = lectern_of(level, menu);
    return !lectern || sc_lectern_has_book(level, lectern);
}

void sc_check_menu(sc_level *level, const sc_click *user) {
    if (!is_still_valid(level, user))
        sc_close_menu(level, user);
}

bool sc_may_work_in_menu(sc_level *level, const sc_click *user) {
    bool is_valid = is_still_valid(level, user);
    if (!is_valid && !user->player)
        sc_close_menu(level, user);
    return is_valid && user->inventory->game_mode != SC_SPECTATOR;
}

static void open_menu(sc_level *level, const sc_click *user, sc_menu menu) {
    sc_close_menu(level, user);
    menu.opened_count = user->inventory->menu.opened_count % 100 + 1;
    menu.dimension = (int32_t)level->role;
    user->inventory->menu = menu;
    count_openers(level, user, &menu, true);
}

// A spectator would roll the loot by looking, and so may not open a container that has some.
void sc_open_vehicle(sc_level *level, const sc_click *user, sc_entity *vehicle) {
    if (user->inventory->game_mode == SC_SPECTATOR && sc_vehicle_has_loot_table(vehicle))
        return;
    sc_unpack_vehicle_loot(vehicle, user->player);
    open_menu(level, user, (sc_menu){.kind = SC_MENU_VEHICLE, .vehicle_id = vehicle->id});
}

// The key must be in the main hand.
static bool can_unlock(sc_level *level, const sc_click *user, const sc_block_entity *container) {
    const sc_nbt *lock = sc_nbt_get(container->rest, "lock", SC_NBT_COMPOUND);
    if (user->inventory->game_mode == SC_SPECTATOR)
        return !container->has_loot_table;
    if (!lock)
        return true;
    g_autofree char *text = sc_nbt_to_json(lock);
    g_autoptr(cJSON) predicate =
        sc_json_parse(text, strlen(text), "a container's lock", 1, &level->error);
    g_auto(sc_loot_run) run;
    sc_loot_situation situation = {.level = level, .origin = sc_centre_of(container->pos)};
    sc_loot_context context = sc_loot_start(&run, &situation);
    context.doc = SC_DOC("a container's lock", predicate, &level->error);
    return predicate &&
           sc_item_matches(&context, predicate, user->inventory->slots[user->inventory->selected]);
}

static void open_container(sc_level *level, const sc_click *click, sc_state state) {
    sc_container container = sc_sealed_container_at(level, click->pos);
    sc_block_entity *const *halves = container.owners;
    sc_menu menu = {.kind = SC_MENU_BLOCK, .block_count = halves[1] ? 2 : 1};
    sc_vec middle = {0};
    bool is_locked = false;
    for (int half = 0; half < menu.block_count; half++) {
        menu.pos[half] = halves[half]->pos;
        menu.arrival[half] = halves[half]->arrival;
        if (sc_family_of(state) == SC_FAMILY_CHEST && sc_is_chest_blocked(level, menu.pos[half]))
            return;
        is_locked |= !can_unlock(level, click, halves[half]);
        middle = sc_vec_add(middle, sc_centre_of(menu.pos[half]));
    }
    if (is_locked) {
        if (click->inventory->game_mode != SC_SPECTATOR)
            sc_send_broadcast(level,
                              (sc_broadcast){.pos = sc_vec_scale(middle, 1.0 / menu.block_count),
                                             .sound = "block.chest.locked",
                                             .category = "block",
                                             .volume = 1,
                                             .pitch = 1});
        return;
    }
    for (int half = 0; half < menu.block_count; half++)
        sc_unpack_loot(level, halves[half], click->player);
    open_menu(level, click, menu);
}

static void open_at_block(sc_level *level, const sc_click *click, sc_menu_kind kind) {
    const sc_block_entity *entity = sc_block_entity_at(level, click->pos);
    int64_t arrival =
        entity ? entity->arrival : -1 - sc_state_block[sc_get_block(level, click->pos)];
    open_menu(level, click,
              (sc_menu){.kind = kind, .block_count = 1, .pos = {click->pos}, .arrival = {arrival}});
}

bool sc_opens_menu(const sc_level *level, sc_state state) {
    switch (sc_family_of(state)) {
    case SC_FAMILY_CHEST:
    case SC_FAMILY_BARREL:
    case SC_FAMILY_SHULKER_BOX:
    case SC_FAMILY_ENDER_CHEST:
    case SC_FAMILY_HOPPER:
    case SC_FAMILY_DISPENSER:
    case SC_FAMILY_FURNACE:
    case SC_FAMILY_CRAFTER:
    case SC_FAMILY_BREWING_STAND:
    case SC_FAMILY_BEACON:
    case SC_FAMILY_WORKSTATION: return true;
    case SC_FAMILY_LECTERN: return sc_state_test(state, SC_PROPERTY_HAS_BOOK);
    default: return sc_tagged(&level->view, SC_TAG_ANVIL, state);
    }
}

bool sc_open_screen(sc_level *level, const sc_click *click, sc_state state) {
    sc_family family = sc_family_of(state);
    // Only an operator in creative mode sees these editors, and seeing one changes nothing.
    if (family == SC_FAMILY_COMMAND_BLOCK || family == SC_FAMILY_TEST_BLOCK ||
        family == SC_FAMILY_STRUCTURE_BLOCK || family == SC_FAMILY_OPERATOR_BLOCK)
        return sc_is_creative(click);
    if (!sc_opens_menu(level, state)) {
        sc_note_unsupported(level, click->pos, "using a %s", sc_state_info(state)->name);
    } else if (family == SC_FAMILY_ENDER_CHEST) {
        if (!sc_state_has(sc_get_beside(level, click->pos, SC_UP), SC_IS_CONDUCTOR))
            open_at_block(level, click, SC_MENU_ENDER_CHEST);
    } else if (family == SC_FAMILY_BEACON) {
        if (can_unlock(level, click, sc_block_entity_at(level, click->pos)))
            open_at_block(level, click, SC_MENU_BEACON);
        else
            sc_block_sound(level, click->pos, NULL, "block.chest.locked", 1, 1);
    } else if (!sc_block_slot_count(state)) {
        open_at_block(level, click, sc_menu_kind_of(level, state));
    } else if (family != SC_FAMILY_SHULKER_BOX ||
               sc_shulker_box_can_open(level, click->pos, state)) {
        open_container(level, click, state);
    }
    return true;
}

void sc_set_crafter_slot(sc_level *level, const sc_click *user, int32_t slot, bool is_enabled) {
    sc_container container = sc_menu_container(level, &user->inventory->menu);
    if (sc_family_of(container.state) != SC_FAMILY_CRAFTER || slot < 0 || slot >= container.size ||
        sc_slot(&container, slot)->count || user->inventory->game_mode == SC_SPECTATOR)
        return;
    int32_t *disabled = &container.owners[0]->crafter.disabled_slots;
    *disabled = is_enabled ? *disabled & ~(1 << slot) : *disabled | 1 << slot;
    sc_container_changed(&container);
}

void sc_press_menu_button(sc_level *level, const sc_click *user, int32_t button) {
    const sc_menu *menu = &user->inventory->menu;
    if (!sc_may_work_in_menu(level, user))
        return;
    sc_menu_view view = sc_view_menu(level, user);
    sc_block_entity *lectern = lectern_of(level, menu);
    if (lectern)
        sc_press_lectern_button(level, user, lectern, button);
    else if (view.workstation && view.workstation->press)
        view.workstation->press(&view, button);
}

void sc_pay_beacon(sc_level *level, const sc_click *user, int primary, int secondary) {
    sc_menu *menu = &user->inventory->menu;
    sc_block_entity *beacon = menu->kind == SC_MENU_BEACON ? block_entity_of(level, menu, 0) : NULL;
    if (!beacon || sc_family_of(beacon->state) != SC_FAMILY_BEACON || !is_still_valid(level, user))
        return;
    if (menu->grid[0].count && sc_set_beacon_effects(level, beacon, primary, secondary))
        sc_stack_split(menu->grid, 1);
    else
        sc_note_unsupported(level, beacon->pos, "disconnecting a player who cheats at a beacon");
}

void sc_menu_fields(const sc_codec *codec, sc_menu *menu) {
    int32_t kind = (int32_t)menu->kind;
    double dragged[SC_MAX_MENU_SLOTS];
    for (int slot = 0; slot < SC_MAX_MENU_SLOTS; slot++)
        dragged[slot] = menu->is_dragged_over[slot];
    sc_field_int(codec, "simctl:menu", SC_NBT_INT, &kind);
    sc_field_int(codec, "simctl:menus_opened", SC_NBT_INT, &menu->opened_count);
    sc_field_int(codec, "simctl:menu_dimension", SC_NBT_INT, &menu->dimension);
    sc_field_int(codec, "simctl:menu_blocks", SC_NBT_INT, &menu->block_count);
    sc_field_pos(codec, "simctl:menu_pos", &menu->pos[0]);
    sc_field_pos(codec, "simctl:menu_second_pos", &menu->pos[1]);
    sc_field_long(codec, "simctl:menu_arrival", &menu->arrival[0]);
    sc_field_long(codec, "simctl:menu_second_arrival", &menu->arrival[1]);
    sc_field_int(codec, "simctl:menu_vehicle", SC_NBT_INT, &menu->vehicle_id);
    sc_field_stack(codec, "simctl:carried", &menu->carried);
    sc_field_slots(codec, "simctl:grid", menu->grid, SC_MENU_GRID_SLOTS);
    sc_field_flag(codec, "simctl:dragging", &menu->is_dragging);
    sc_field_int(codec, "simctl:drag_kind", SC_NBT_INT, &menu->drag_kind);
    sc_field_numbers(codec, "simctl:dragged", SC_NBT_BYTE, dragged, SC_MAX_MENU_SLOTS);
    for (int slot = 0; slot < SC_MAX_MENU_SLOTS; slot++)
        menu->is_dragged_over[slot] = dragged[slot] != 0;
    menu->kind = (sc_menu_kind)CLAMP(kind, SC_MENU_INVENTORY, SC_MENU_LOOM);
    if (sc_workstation_of(menu->kind))
        sc_workstation_fields(codec, menu);
    menu->block_count = CLAMP(menu->block_count, 0, 2);
}
