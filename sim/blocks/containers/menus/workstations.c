#include "sim/blocks/containers/menus/workstations.h"

#include "sim/level/player_state.h"

const sc_workstation *sc_workstation_of(sc_menu_kind kind) {
    switch (kind) {
    case SC_MENU_STONECUTTER: return &sc_stonecutter_menu;
    case SC_MENU_SMITHING_TABLE: return &sc_smithing_table_menu;
    case SC_MENU_GRINDSTONE: return &sc_grindstone_menu;
    case SC_MENU_ANVIL: return &sc_anvil_menu;
    case SC_MENU_ENCHANTING_TABLE: return &sc_enchanting_table_menu;
    case SC_MENU_LOOM: return &sc_loom_menu;
    default: return NULL;
    }
}

sc_menu_kind sc_menu_kind_of(const sc_level *level, sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_CRAFTING_TABLE: return SC_MENU_CRAFTING_TABLE;
    case SC_BLOCK_STONECUTTER: return SC_MENU_STONECUTTER;
    case SC_BLOCK_SMITHING_TABLE: return SC_MENU_SMITHING_TABLE;
    case SC_BLOCK_GRINDSTONE: return SC_MENU_GRINDSTONE;
    case SC_BLOCK_ENCHANTING_TABLE: return SC_MENU_ENCHANTING_TABLE;
    case SC_BLOCK_LOOM: return SC_MENU_LOOM;
    default:
        return sc_tagged(&level->view, SC_TAG_ANVIL, state) ? SC_MENU_ANVIL : SC_MENU_UNMODELLED;
    }
}

void sc_use_up_input(sc_menu_view *view, int slot, int count) {
    sc_stack stack = view->menu->grid[slot];
    sc_menu_set(view, slot, sc_stack_with_count(stack, stack.count - count));
}

void sc_play_result_sound(sc_menu_view *view, const char *sound) {
    int64_t now = view->level->game_time;
    if (view->menu->sounded_at != now)
        sc_block_sound(view->level, view->menu->pos[0], NULL, sound, 1, 1);
    view->menu->sounded_at = now;
}

int sc_show_choice(sc_menu_view *view, int32_t *values) {
    values[0] = view->menu->choice;
    return 1;
}

bool sc_can_afford(const sc_menu_view *view, int32_t levels) {
    const sc_entity *player = view->user->player;
    return sc_is_creative(view->user) || (player && player->player->experience.level >= levels);
}

sc_random *sc_user_random(const sc_menu_view *view) {
    return view->user->player ? &view->user->player->random : &view->level->random;
}

void sc_workstation_fields(const sc_codec *codec, sc_menu *menu) {
    const char *name = sc_arena_text(codec->arena, menu->name);
    sc_field_int(codec, "simctl:menu_choice", SC_NBT_INT, &menu->choice);
    sc_field_int(codec, "simctl:menu_bookshelves", SC_NBT_INT, &menu->bookshelves);
    sc_field_long(codec, "simctl:menu_sounded_at", &menu->sounded_at);
    sc_field_text(codec, "simctl:menu_name", &name);
    g_strlcpy(menu->name, name, sizeof menu->name);
}
