// A stonecutter's menu. A button chooses among the recipes for its input, in the order of their
// ids.
#include "sim/blocks/containers/menus/workstations.h"

static sc_stack cut(sc_menu_view *view, sc_stack stack, int32_t choice) {
    return sc_stonecut(&view->level->server->recipes, stack.item, choice, &view->level->error);
}

static sc_slot_range destination(sc_menu_view *view, sc_stack stack) {
    return (sc_slot_range){0, cut(view, stack, 0).count > 0};
}

static void changed(sc_menu_view *view, int slot, sc_stack old) {
    if (view->menu->grid[slot].item != old.item)
        view->menu->choice = -1;
}

static sc_stack result(sc_menu_view *view) {
    return cut(view, view->menu->grid[0], view->menu->choice);
}

static void taken(sc_menu_view *view) {
    sc_use_up_input(view, 0, 1);
    sc_play_result_sound(view, "ui.stonecutter.take_result");
}

static void press(sc_menu_view *view, int32_t button) {
    if (cut(view, view->menu->grid[0], button).count)
        view->menu->choice = button;
}

const sc_workstation sc_stonecutter_menu = {.input_count = 1,
                                            .drops_overflow = true,
                                            .guards_result = true,
                                            .needs_recipes = true,
                                            .destination = destination,
                                            .changed = changed,
                                            .result = result,
                                            .taken = taken,
                                            .press = press,
                                            .data = sc_show_choice};
