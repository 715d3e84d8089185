#include "sim/blocks/containers/menus/slots.h"

#include "sim/blocks/containers/brewing.h"
#include "sim/blocks/containers/menus/workstations.h"
#include "sim/blocks/containers/transfer.h"
#include "sim/level/living/equipment.h"
#include "sim/level/player_drops.h"
#include "sim/loot/enchantments/enchantments.h"

// The player's own screen has the result, a grid of 4, the armour from head to feet, the inventory
// and then the off hand. A crafter shows its result last.
enum { OWN_ARMOUR = 5, OWN_STORAGE = 9, LAST_SLOT = 45 };

enum { FURNACE_INPUT, FURNACE_FUEL, FURNACE_RESULT };

static sc_family family_of(const sc_menu_view *view) {
    return sc_family_of(view->container.state);
}

sc_menu_view sc_view_menu(sc_level *level, const sc_click *user) {
    sc_menu *menu = &user->inventory->menu;
    sc_menu_view view = {
        level, user, menu, sc_menu_container(level, menu), 0, 0, sc_workstation_of(menu->kind)};
    switch (menu->kind) {
    case SC_MENU_INVENTORY: view.storage = OWN_STORAGE; break;
    case SC_MENU_CRAFTING_TABLE: view.storage = 1 + SC_GRID_SLOTS; break;
    case SC_MENU_BEACON: view.storage = 1; break;
    case SC_MENU_ENDER_CHEST: view.storage = SC_ENDER_CHEST_SLOTS; break;
    default: view.storage = view.container.size;
    }
    if (view.workstation)
        view.storage = view.workstation->input_count + (view.workstation->result != NULL);
    bool has_one_more = menu->kind == SC_MENU_INVENTORY || family_of(&view) == SC_FAMILY_CRAFTER;
    view.count = view.storage + SC_STORAGE_SLOTS + has_one_more;
    return view;
}

static bool has_grid(const sc_menu_view *view) {
    return view->menu->kind == SC_MENU_INVENTORY || view->menu->kind == SC_MENU_CRAFTING_TABLE;
}

static bool is_crafter_result(const sc_menu_view *view, int slot) {
    return family_of(view) == SC_FAMILY_CRAFTER && slot == LAST_SLOT;
}

bool sc_is_result_slot(const sc_menu_view *view, int slot) {
    if (view->workstation)
        return view->workstation->result && slot == view->workstation->input_count;
    return (has_grid(view) && slot == 0) || is_crafter_result(view, slot);
}

static bool is_input(const sc_menu_view *view, int slot) {
    return view->workstation && slot < view->workstation->input_count;
}

// Returns the equipment slot that a slot of the player's own screen shows, or else the main hand.
static sc_equipment_slot worn_in(const sc_menu_view *view, int slot) {
    if (view->menu->kind != SC_MENU_INVENTORY)
        return SC_MAINHAND;
    if (slot >= OWN_ARMOUR && slot < OWN_STORAGE)
        return (sc_equipment_slot)(SC_HEAD - (slot - OWN_ARMOUR));
    return slot == LAST_SLOT ? SC_OFFHAND : SC_MAINHAND;
}

// The slot must not be a result's.
static sc_stack *place_of(sc_menu_view *view, int slot) {
    sc_inventory *inventory = view->user->inventory;
    sc_equipment_slot worn = worn_in(view, slot);
    if (worn != SC_MAINHAND)
        return &inventory->slots[worn == SC_OFFHAND ? SC_OFFHAND_SLOT
                                                    : SC_STORAGE_SLOTS + worn - SC_FEET];
    if (slot >= view->storage)
        return &inventory->slots[(slot - view->storage + SC_HOTBAR_SLOTS) % SC_STORAGE_SLOTS];
    if (view->workstation)
        return &view->menu->grid[slot];
    switch (view->menu->kind) {
    case SC_MENU_INVENTORY:
        return &view->menu->grid[(slot - 1) / 2 * SC_GRID_SIDE + (slot - 1) % 2];
    case SC_MENU_CRAFTING_TABLE: return &view->menu->grid[slot - 1];
    case SC_MENU_BEACON: return view->menu->grid;
    case SC_MENU_ENDER_CHEST: return &inventory->ender_chest[slot];
    default: return sc_slot(&view->container, slot);
    }
}

void sc_expect_recipes(sc_menu_view *view) {
    sc_level *level = view->level;
    sc_read_recipes(&level->server->recipes, &level->error);
    if (level->server->recipes.all.count == 0)
        sc_note_unsupported(level, view->user->pos, "crafting without a pack that has recipes");
}

static sc_crafted craft(sc_menu_view *view, const sc_stack *grid) {
    sc_level *level = view->level;
    sc_crafted crafted = sc_craft(&level->server->recipes, grid, &level->error);
    sc_expect_recipes(view);
    if (crafted.is_unsupported)
        sc_note_unsupported(level, view->user->pos,
                            "a recipe that needs what simctl does not keep");
    return crafted;
}

sc_stack sc_menu_stack(sc_menu_view *view, int slot) {
    if (!sc_is_result_slot(view, slot))
        return *place_of(view, slot);
    if (view->workstation)
        return view->workstation->result(view);
    return craft(view, has_grid(view) ? view->menu->grid : view->container.owners[0]->slots).result;
}

void sc_menu_set(sc_menu_view *view, int slot, sc_stack stack) {
    if (sc_is_result_slot(view, slot))
        return;
    if (slot < view->container.size) {
        // Putting a stack in would restart a furnace, which taking some out does not.
        sc_stack old = *place_of(view, slot);
        if (!stack.count || (sc_same_item_and_components(old, stack) && stack.count < old.count))
            sc_container_take(&view->container, slot, old.count - stack.count);
        else
            sc_container_put(&view->container, slot, stack);
        sc_container_changed(&view->container);
    } else if (view->user->player && worn_in(view, slot) != SC_MAINHAND) {
        sc_equip(view->user->player, worn_in(view, slot), stack);
    } else {
        sc_stack old = *place_of(view, slot);
        *place_of(view, slot) = stack;
        if (is_input(view, slot) && view->workstation->changed)
            view->workstation->changed(view, slot, old);
    }
}

static sc_equipment_slot slot_to_wear(const sc_menu_view *view, sc_stack stack) {
    const sc_entity *player = view->user->player;
    if (!player)
        return SC_MAINHAND;
    sc_equipment_slot slot = sc_slot_for(player, stack);
    return slot <= SC_HEAD && sc_is_equippable_in(player, stack, slot) ? slot : SC_MAINHAND;
}

static bool is_payment_slot(const sc_menu_view *view, int slot) {
    return view->menu->kind == SC_MENU_BEACON && slot == 0;
}

bool sc_menu_may_place(sc_menu_view *view, int slot, sc_stack stack) {
    if (sc_is_result_slot(view, slot))
        return false;
    if (worn_in(view, slot) >= SC_FEET)
        return slot_to_wear(view, stack) == worn_in(view, slot);
    if (is_input(view, slot) && view->workstation->accepts)
        return view->workstation->accepts(view, slot, stack);
    if (is_payment_slot(view, slot))
        return sc_item_has_tag(view->level->server->packs, stack.item, "beacon_payment_items",
                               &view->level->error);
    if (slot >= view->container.size)
        return true;
    if (family_of(view) == SC_FAMILY_CRAFTER)
        return !(view->container.owners[0]->crafter.disabled_slots >> slot & 1);
    // What a hopper may put in an empty slot, a player may put in any.
    sc_stack *place = place_of(view, slot), old = *place;
    *place = (sc_stack){0};
    bool accepts = sc_container_accepts(&view->container, slot, stack, SC_FROM_WITHIN);
    *place = old;
    return accepts;
}

bool sc_menu_may_take(sc_menu_view *view, int slot) {
    if (worn_in(view, slot) >= SC_FEET && !sc_is_creative(view->user))
        return !sc_has_enchantment_effect(view->level, *place_of(view, slot),
                                          "prevent_armor_change");
    if (view->workstation && view->workstation->may_take && sc_is_result_slot(view, slot))
        return view->workstation->may_take(view);
    return !is_crafter_result(view, slot);
}

int sc_menu_limit(const sc_menu_view *view, int slot, sc_stack stack) {
    bool holds_one = is_payment_slot(view, slot) || worn_in(view, slot) >= SC_FEET ||
                     (view->menu->kind == SC_MENU_ENCHANTING_TABLE && slot == 0) ||
                     (family_of(view) == SC_FAMILY_BREWING_STAND && slot < SC_BREWING_INGREDIENT) ||
                     (family_of(view) == SC_FAMILY_FURNACE && slot == FURNACE_FUEL &&
                      stack.item == SC_ITEM_BUCKET);
    return holds_one ? 1 : sc_max_stack_size(stack);
}

static void throw_stack(sc_menu_view *view, sc_stack stack, sc_throw_kind kind) {
    if (view->user->player)
        sc_throw_stack(view->user->player, stack, kind);
    else if (stack.count)
        sc_spawn_item(view->level, sc_centre_of(sc_above(view->menu->pos[0])), stack);
}

void sc_menu_throw(sc_menu_view *view, sc_stack stack) {
    throw_stack(view, stack, SC_THROW_FROM_HAND);
}

// What an ingredient leaves, such as a bucket, stays in its slot if there is room.
static void use_up_ingredients(sc_menu_view *view) {
    sc_stack *grid = view->menu->grid;
    sc_crafted crafted = craft(view, grid);
    for (int slot = 0; slot < SC_GRID_SLOTS; slot++) {
        sc_stack left = crafted.remainders[slot];
        sc_stack_split(&grid[slot], 1);
        if (!grid[slot].count || sc_same_item_and_components(grid[slot], left))
            grid[slot] = sc_stack_with_count(left, left.count + grid[slot].count);
        else
            sc_give_to_clicker(view->level, view->user, left);
    }
}

void sc_menu_taken(sc_menu_view *view, int slot) {
    if (has_grid(view) && slot == 0)
        use_up_ingredients(view);
    else if (view->workstation && sc_is_result_slot(view, slot))
        view->workstation->taken(view);
    else if (family_of(view) == SC_FAMILY_FURNACE && slot == FURNACE_RESULT)
        sc_furnace_pop_experience(view->level, view->container.owners[0],
                                  view->user->player ? view->user->player->pos
                                                     : sc_centre_of(view->container.pos));
}

// Moves the stack onto others like it among `count` slots from `first`, and what is left into the
// first empty one that takes it. Returns whether any moved.
static bool spread(sc_menu_view *view, sc_stack *stack, int first, int count, bool is_backward) {
    int before = stack->count;
    for (int i = 0; i < count && stack->count; i++) {
        int slot = is_backward ? first + count - 1 - i : first + i;
        sc_stack there = sc_menu_stack(view, slot);
        int room = sc_menu_limit(view, slot, there) - there.count;
        if (there.count && room > 0 && sc_same_item_and_components(there, *stack))
            sc_menu_set(
                view, slot,
                sc_stack_with_count(there, there.count + sc_stack_split(stack, room).count));
    }
    for (int i = 0; i < count && stack->count; i++) {
        int slot = is_backward ? first + count - 1 - i : first + i;
        if (!sc_menu_stack(view, slot).count && sc_menu_may_place(view, slot, *stack)) {
            sc_menu_set(view, slot, sc_stack_split(stack, sc_menu_limit(view, slot, *stack)));
            break;
        }
    }
    return stack->count != before;
}

static bool move_between_rows(sc_menu_view *view, int slot, sc_stack *stack) {
    int rows = SC_STORAGE_SLOTS - SC_HOTBAR_SLOTS, hotbar = view->storage + rows;
    return slot < hotbar ? spread(view, stack, hotbar, SC_HOTBAR_SLOTS, false)
                         : spread(view, stack, view->storage, rows, false);
}

static bool move_into_furnace(sc_menu_view *view, int slot, sc_stack *stack) {
    if (sc_recipe_for_cooking(&view->level->server->recipes, sc_cooking_kind(view->container.state),
                              stack->item, &view->level->error))
        return spread(view, stack, FURNACE_INPUT, 1, false);
    if (sc_is_fuel(&view->level->server->components, *stack))
        return spread(view, stack, FURNACE_FUEL, 1, false);
    return move_between_rows(view, slot, stack);
}

static bool move_into_brewing_stand(sc_menu_view *view, int slot, sc_stack *stack) {
    bool is_ingredient = sc_menu_may_place(view, SC_BREWING_INGREDIENT, *stack);
    if (sc_menu_may_place(view, SC_BREWING_FUEL, *stack))
        return spread(view, stack, SC_BREWING_FUEL, 1, false) ||
               (is_ingredient && spread(view, stack, SC_BREWING_INGREDIENT, 1, false));
    if (is_ingredient)
        return spread(view, stack, SC_BREWING_INGREDIENT, 1, false);
    if (sc_menu_may_place(view, 0, *stack))
        return spread(view, stack, 0, SC_BREWING_INGREDIENT, false);
    return move_between_rows(view, slot, stack);
}

static bool move_within_own_screen(sc_menu_view *view, int slot, sc_stack *stack) {
    sc_equipment_slot worn = slot_to_wear(view, *stack);
    int target = worn == SC_OFFHAND ? LAST_SLOT : OWN_ARMOUR + SC_HEAD - (int)worn;
    if (worn != SC_MAINHAND && !sc_menu_stack(view, target).count)
        return spread(view, stack, target, 1, false);
    if (slot == LAST_SLOT)
        return spread(view, stack, view->storage, SC_STORAGE_SLOTS, false);
    return move_between_rows(view, slot, stack);
}

static bool move_out_of(sc_menu_view *view, int slot, sc_stack *stack) {
    bool is_furnace = family_of(view) == SC_FAMILY_FURNACE;
    if (slot < view->storage) {
        bool is_ingredient = (has_grid(view) && slot > 0) ||
                             (is_furnace && slot != FURNACE_RESULT) ||
                             (is_input(view, slot) && view->workstation->result);
        return spread(view, stack, view->storage, SC_STORAGE_SLOTS, !is_ingredient);
    }
    if (view->workstation) {
        sc_slot_range inputs = view->workstation->destination(view, *stack);
        return inputs.count ? spread(view, stack, inputs.first, inputs.count, false)
                            : move_between_rows(view, slot, stack);
    }
    if (is_furnace)
        return move_into_furnace(view, slot, stack);
    if (family_of(view) == SC_FAMILY_BREWING_STAND)
        return move_into_brewing_stand(view, slot, stack);
    if (view->menu->kind == SC_MENU_BEACON)
        return (stack->count == 1 && spread(view, stack, 0, 1, false)) ||
               move_between_rows(view, slot, stack);
    if (view->menu->kind == SC_MENU_INVENTORY)
        return move_within_own_screen(view, slot, stack);
    if (view->menu->kind == SC_MENU_CRAFTING_TABLE)
        return spread(view, stack, 1, SC_GRID_SLOTS, false) || move_between_rows(view, slot, stack);
    return spread(view, stack, 0, view->storage, false);
}

bool sc_menu_quick_move(sc_menu_view *view, int slot) {
    sc_stack stack = sc_menu_stack(view, slot);
    if (!stack.count || !move_out_of(view, slot, &stack))
        return false;
    sc_menu_set(view, slot, stack);
    sc_menu_taken(view, slot);
    if (sc_is_result_slot(view, slot) && (!view->workstation || view->workstation->drops_overflow))
        throw_stack(view, stack, SC_THROW_AHEAD);
    return true;
}
