// A grindstone's menu. It joins two items of a kind, and turns every enchantment but the curses
// into experience.
#include "sim/blocks/containers/menus/workstations.h"
#include "sim/level/experience.h"
#include "sim/loot/enchantments/selection.h"

enum { INPUTS = 2, BONUS_PERCENT = 5, EVENT_USED = 1042 };

static bool is_enchanted(sc_component_pool *pool, sc_stack stack) {
    return sc_nbt_children(sc_component(pool, stack, "enchantments")) ||
           sc_nbt_children(sc_component(pool, stack, "stored_enchantments"));
}

static bool is_curse(sc_level *level, const sc_enchantment *enchantment) {
    return sc_is_in_tag(level->server->packs, "enchantment", enchantment->id, "curse",
                        &level->error);
}

static bool accepts(sc_menu_view *view, int slot, sc_stack stack) {
    return sc_max_damage(sc_menu_pool(view), stack) || is_enchanted(sc_menu_pool(view), stack);
}

static sc_slot_range destination(sc_menu_view *view, sc_stack stack) {
    return (sc_slot_range){0, view->menu->grid[0].count && view->menu->grid[1].count ? 0 : INPUTS};
}

// Returns what two stacks make, with the enchantments of the first alone.
static sc_stack join(sc_component_pool *pool, sc_stack first, sc_stack second) {
    if (first.item != second.item)
        return (sc_stack){0};
    if (!sc_max_damage(pool, first))
        return sc_stack_with_count(
            first, sc_max_stack_size(first) > 1 && first.components == second.components ? 2 : 0);
    int32_t first_most = sc_max_damage(pool, first),
            second_most = sc_to_int(sc_component_number(pool, second, "max_damage", NULL, 0)),
            most = MAX(first_most, second_most);
    int64_t left = (int64_t)first_most - sc_stack_damage(pool, first) + second_most -
                   sc_stack_damage(pool, second) + (int64_t)most * BONUS_PERCENT / 100;
    return sc_with_damage(pool, sc_with_int_component(pool, first, "max_damage", most),
                          (int32_t)CLAMP(most - left, 0, most));
}

// Leaves `made` with only the curses of the inputs. Each counts as one visit to an anvil.
static sc_stack keep_curses(sc_menu_view *view, sc_stack made) {
    sc_component_pool *pool = sc_menu_pool(view);
    for (int slot = 0; slot < INPUTS; slot++) {
        SC_AUTO sc_enchantment_instances all =
            sc_list_enchantments(view->level, view->menu->grid[slot]);
        for (size_t i = 0; i < all.count; i++) {
            const char *id = all.items[i].enchantment->id;
            if (!is_curse(view->level, all.items[i].enchantment))
                made = sc_with_enchantment(pool, made, id, 0);
            else if (!sc_level_in_component(
                         sc_component(pool, made, sc_enchantments_component(made)), id))
                made = sc_with_enchantment(pool, made, id, all.items[i].level);
        }
    }
    int32_t cost = 0;
    SC_NBT_EACH (curse, sc_component(pool, made, sc_enchantments_component(made))) {
        cost = sc_next_repair_cost(cost);
    }
    if (made.item == SC_ITEM_ENCHANTED_BOOK && !cost)
        made = sc_transmute(pool, made, SC_ITEM_BOOK, made.count);
    return sc_with_int_component(pool, made, "repair_cost", cost);
}

static sc_stack result(sc_menu_view *view) {
    sc_stack first = view->menu->grid[0], second = view->menu->grid[1],
             made = first.count ? first : second;
    if (first.count > 1 || second.count > 1)
        return (sc_stack){0};
    if (first.count && second.count)
        made = join(sc_menu_pool(view), first, second);
    else if (!is_enchanted(sc_menu_pool(view), made))
        return (sc_stack){0};
    return made.count ? keep_curses(view, made) : made;
}

// Returns the least that the enchantments which are lost would cost at an enchanting table.
static int32_t worth(sc_menu_view *view) {
    g_auto(sc_loot_run) run;
    sc_loot_situation situation = {.level = view->level};
    sc_loot_context context = sc_loot_start(&run, &situation);
    int64_t sum = 0;
    for (int slot = 0; slot < INPUTS; slot++) {
        SC_AUTO sc_enchantment_instances all =
            sc_list_enchantments(view->level, view->menu->grid[slot]);
        for (size_t i = 0; i < all.count; i++)
            if (!is_curse(view->level, all.items[i].enchantment))
                sum += sc_least_cost(&context, all.items[i]);
    }
    return (int32_t)CLAMP(sum, 0, SC_MAX_LOOT_NUMBER);
}

static void taken(sc_menu_view *view) {
    sc_level *level = view->level;
    int32_t half = (worth(view) + 1) / 2;
    if (half)
        sc_award_experience(level, sc_centre_of(view->menu->pos[0]), (sc_vec){0},
                            half + sc_random_below(&level->random, half));
    sc_level_event(level, view->menu->pos[0], NULL, EVENT_USED, 0);
    for (int slot = 0; slot < INPUTS; slot++)
        sc_use_up_input(view, slot, SC_MAX_STACK);
}

const sc_workstation sc_grindstone_menu = {.input_count = INPUTS,
                                           .accepts = accepts,
                                           .destination = destination,
                                           .result = result,
                                           .taken = taken};
