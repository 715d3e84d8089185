// A smithing table's menu, whose inputs are a template, a base and an addition.
#include "sim/blocks/containers/menus/workstations.h"

enum { INPUTS = 3, EVENT_USED = 1044 };

static bool accepts(sc_menu_view *view, int slot, sc_stack stack) {
    return sc_is_smithing_ingredient(&view->level->server->recipes, slot, stack.item,
                                     &view->level->error);
}

static sc_slot_range destination(sc_menu_view *view, sc_stack stack) {
    for (int slot = 0; slot < INPUTS; slot++)
        if (!view->menu->grid[slot].count && accepts(view, slot, stack))
            return (sc_slot_range){0, INPUTS};
    return (sc_slot_range){0};
}

static sc_stack result(sc_menu_view *view) {
    return sc_smith(&view->level->server->recipes, view->menu->grid, &view->level->error);
}

static void taken(sc_menu_view *view) {
    for (int slot = 0; slot < INPUTS; slot++)
        sc_use_up_input(view, slot, 1);
    sc_level_event(view->level, view->menu->pos[0], NULL, EVENT_USED, 0);
}

// It shows whether three inputs make nothing.
static int data(sc_menu_view *view, int32_t *values) {
    const sc_stack *inputs = view->menu->grid;
    values[0] = inputs[0].count && inputs[1].count && inputs[2].count && !result(view).count;
    return 1;
}

const sc_workstation sc_smithing_table_menu = {.input_count = INPUTS,
                                               .guards_result = true,
                                               .needs_recipes = true,
                                               .accepts = accepts,
                                               .destination = destination,
                                               .result = result,
                                               .taken = taken,
                                               .data = data};
