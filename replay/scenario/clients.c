// The verbs of a scenario that stand for the packets of a player's client.
#include "replay/scenario/subjects.h"

#include "sim/blocks/building/sleeping.h"
#include "sim/blocks/containers/menus/menu.h"
#include "sim/entity/player/player.h"
#include "sim/level/living/effects.h"
#include "sim/level/player_drops.h"

static bool take_hand(sc_scenario *self) {
    sc_take_flag(self, "main");
    return sc_take_flag(self, "off");
}

// Runs a verb that takes only a player.
static void ask(sc_scenario *self, void (*action)(sc_entity *)) {
    sc_entity *player = sc_take_player(self);
    if (player)
        action(player);
}

static void release(sc_scenario *self) {
    ask(self, sc_release_item);
}

static void swap(sc_scenario *self) {
    ask(self, sc_swap_hands);
}

static void stab(sc_scenario *self) {
    ask(self, sc_stab);
}

static void swing(sc_scenario *self) {
    ask(self, sc_swing);
}

static void select_slot(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    if (player)
        sc_select_slot(player, sc_take_int(self));
}

static void use(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    if (!player)
        return;
    player->yaw = (float)sc_wrap_degrees(player->yaw);
    sc_use_item(player, take_hand(self));
}

static void drop(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    if (player)
        sc_drop_held(player, sc_take_flag(self, "all"));
}

// Without a cursor, it clicks the middle of the face.
static void use_on(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    bool is_inside = sc_take_flag(self, "inside");
    if (!player)
        return;
    sc_click click = sc_click_of(player, take_hand(self));
    click.is_inside = is_inside;
    click.pos = sc_take_pos(self);
    click.face = (sc_direction)sc_take_choice(self, "down up north south west east");
    click.cursor = self->words.count > 0
                       ? sc_take_vec(self)
                       : sc_vec_add(sc_vec_of(0.5, 0.5, 0.5), sc_vec_toward(click.face, 0.5));
    sc_vec off_centre = sc_vec_subtract(click.cursor, sc_vec_of(0.5, 0.5, 0.5));
    if (sc_scenario_is_ok(self) && fabs(off_centre.x) <= 1 && fabs(off_centre.y) <= 1 &&
        fabs(off_centre.z) <= 1)
        sc_use_on_block(player, &click);
}

// It runs ticks until the client would say that the block is dug, or as many as are given.
static void dig(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    sc_pos pos = sc_take_pos(self);
    int32_t limit = self->words.count > 0 ? sc_take_int(self) : -1, ticks = 0;
    if (!sc_scenario_is_ok(self))
        return;
    sc_start_digging(player, pos);
    bool is_done = sc_is_player_in(player, SC_CREATIVE) ||
                   (!sc_state_has(sc_get_block(self->level, pos), SC_IS_AIR) &&
                    sc_dig_progress(player, pos) >= 1);
    for (float progress = 0; !is_done && sc_scenario_is_ok(self);) {
        ticks++;
        progress += sc_dig_progress(player, pos);
        is_done = limit >= 0 ? ticks >= limit : progress >= 1;
        if (is_done)
            sc_finish_digging(player, pos);
        sc_scenario_tick(self);
    }
    sc_print_line(self, "DIG %s ticks=%d broken=%s", sc_name_of(self, player), ticks,
                  sc_state_has(sc_get_block(self->level, pos), SC_IS_AIR) ? "true" : "false");
}

static void attack(sc_scenario *self) {
    sc_entity *player = sc_take_player(self), *target = sc_take_entity(self);
    if (sc_scenario_is_ok(self))
        sc_attack(player, target);
}

static void interact(sc_scenario *self) {
    sc_entity *player = sc_take_player(self), *target = sc_take_entity(self);
    if (!sc_scenario_is_ok(self))
        return;
    player->player->keys &= ~(uint32_t)SC_KEY_SNEAK;
    player->player->keys |= sc_take_flag(self, "sneak") ? SC_KEY_SNEAK : 0;
    sc_click click = sc_click_of(player, take_hand(self));
    if (sc_take_flag(self, "center"))
        click.cursor.y = (double)target->height / 2;
    if (sc_take_flag(self, "at"))
        click.cursor = sc_take_vec(self);
    if (sc_scenario_is_ok(self))
        sc_interact(player, target, &click);
}

static void respawn(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    if (!player || player->living->health > 0)
        return;
    sc_named_entity *named = sc_named_entity_of(self, player);
    sc_entity *again = sc_respawn(player);
    if (!again)
        return;
    named->entity = again;
    named->has_sent_health = false;
    sc_send_experience(self, again);
}

static void input(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    sc_unpack_words(self, sc_take_word(self));
    uint32_t keys = 0;
    for (int key = 0; key < SC_KEY_COUNT; key++)
        keys |= (uint32_t)sc_take_flag(self, sc_key_names[key]) << key;
    sc_take_flag(self, "none");
    if (player)
        player->player->keys = keys;
}

static void move_packet(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    sc_vec to = sc_take_vec(self);
    bool is_on_ground = sc_take_bool(self);
    if (!sc_scenario_is_ok(self))
        return;
    if (self->words.count > 0) {
        player->yaw = (float)sc_wrap_degrees(sc_take_double(self));
        player->pitch = (float)sc_clamp(sc_wrap_degrees(sc_take_double(self)), -90, 90);
    }
    sc_receive_move(player, to, is_on_ground);
}

static void end_client_tick(sc_entity *player) {
    if (!player->player->has_reported_move)
        player->player->known_movement = (sc_vec){0};
    player->player->has_reported_move = false;
}

static void client_tick_end(sc_scenario *self) {
    ask(self, end_client_tick);
}

static void track_movement(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    if (!player)
        return;
    player->player->tracks_movement = true;
    player->player->last_good_pos = player->pos;
}

// simctl does not wait for a client to confirm a teleport.
static void accept_teleport(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    if (player)
        player->player->last_good_pos = player->pos;
}

static void player_command(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    const char *action = sc_take_word(self);
    if (!sc_scenario_is_ok(self))
        return;
    if (!g_ascii_strcasecmp(action, "start_sprinting") ||
        !g_ascii_strcasecmp(action, "stop_sprinting"))
        sc_set_sprinting(player, !g_ascii_strcasecmp(action, "start_sprinting"));
    else if (!g_ascii_strcasecmp(action, "start_fall_flying"))
        sc_try_gliding(player);
    else if (!g_ascii_strcasecmp(action, "stop_sleeping"))
        sc_wake_up(player);
    else
        sc_fail_unsupported(self->error, "the player command %s is not supported", action);
}

// Returns whether a packet's option `cid`, which may be NULL, names the menu that is open.
static bool is_open(const sc_click *user, const char *menu_id) {
    const sc_menu *menu = &user->inventory->menu;
    int32_t open_id = menu->kind == SC_MENU_INVENTORY ? 0 : menu->opened_count;
    return !menu_id || g_ascii_strtoll(menu_id, NULL, 10) == open_id;
}

// The other options say what the client believes, which changes only what it is sent.
static void click(sc_scenario *self) {
    const char *menu_id = sc_take_option(self, "cid");
    sc_take_option(self, "state");
    sc_take_option(self, "changed");
    sc_take_option(self, "carried");
    sc_entity *player = sc_take_player(self);
    sc_slot_click what = {.slot = sc_take_int(self)};
    what.button = sc_take_int(self);
    what.kind = (sc_slot_click_kind)sc_take_choice(
        self, "PICKUP QUICK_MOVE SWAP CLONE THROW QUICK_CRAFT PICKUP_ALL");
    if (!sc_scenario_is_ok(self))
        return;
    sc_click user = sc_click_of(player, false);
    if (is_open(&user, menu_id))
        sc_click_slot(player->level, &user, what);
}

static void close_menu(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    if (!player)
        return;
    sc_click user = sc_click_of(player, false);
    sc_close_menu(player->level, &user);
}

static void menu_button(sc_scenario *self) {
    const char *menu_id = sc_take_option(self, "cid");
    sc_entity *player = sc_take_player(self);
    int32_t button = sc_take_int(self);
    if (!sc_scenario_is_ok(self))
        return;
    sc_click user = sc_click_of(player, false);
    if (is_open(&user, menu_id))
        sc_press_menu_button(player->level, &user, button);
}

// The name may be in quotes.
static void rename_item(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    const char *word = sc_take_word(self);
    if (!sc_scenario_is_ok(self))
        return;
    size_t length = strlen(word);
    bool is_quoted = length > 1 && word[0] == '"' && word[length - 1] == '"';
    g_autofree char *name = is_quoted ? g_strndup(word + 1, length - 2) : g_strdup(word);
    sc_click user = sc_click_of(player, false);
    sc_rename_in_menu(player->level, &user, name);
}

// A dash stands for no effect.
static void set_beacon(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    const char *primary = sc_take_word(self);
    const char *secondary = sc_take_word(self);
    if (!sc_scenario_is_ok(self))
        return;
    sc_click user = sc_click_of(player, false);
    sc_pay_beacon(player->level, &user, sc_effect_find(primary), sc_effect_find(secondary));
}

static void slot_state(sc_scenario *self) {
    sc_entity *player = sc_take_player(self);
    int32_t slot = sc_take_int(self);
    bool is_enabled = sc_take_bool(self);
    if (!sc_scenario_is_ok(self))
        return;
    sc_click user = sc_click_of(player, false);
    sc_set_crafter_slot(player->level, &user, slot, is_enabled);
}

static const sc_scenario_verb verbs[] = {
    {"accept_teleport", accept_teleport},
    {"attack", attack},
    {"button", menu_button},
    {"click", click},
    {"client_tick_end", client_tick_end},
    {"close_menu", close_menu},
    {"dig", dig},
    {"drop", drop},
    {"input", input},
    {"interact", interact},
    {"menu_button", menu_button},
    {"move_packet", move_packet},
    {"pcommand", player_command},
    {"release", release},
    {"rename", rename_item},
    {"respawn", respawn},
    {"select", select_slot},
    {"set_beacon", set_beacon},
    {"slot_state", slot_state},
    {"stab", stab},
    {"swap", swap},
    {"swing", swing},
    {"track_movement", track_movement},
    {"use", use},
    {"use_on", use_on},
    {0},
};

const sc_scenario_subject sc_client_subject = {.verbs = verbs};
