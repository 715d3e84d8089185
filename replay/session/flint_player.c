// What a Flint test does with its player. A test that only clicks named blocks uses the hand that
// belongs to no player. Any other has a player, which hovers wherever it is put.
#include "replay/session/flint_reader.h"
#include "sim/data/identifier.h"
#include "sim/data/snbt.h"

// The slots after the hotbar, by Flint's names and by their paths in a player's NBT.
static const char *const worn_names[] = {"boots", "leggings", "chestplate", "helmet", "off_hand"},
                         *const worn_paths[] = {"feet", "legs", "chest", "head", "offhand"};

static sc_input hand_input(sc_flint_reader *in, sc_player_action action) {
    sc_input input =
        sc_default_input(in->has_player ? SC_INPUT_PLAYER : SC_INPUT_HOTBAR, (sc_pos){0});
    sc_player_input player = {.name = SC_FLINT_PLAYER, .action = action};
    if (in->has_player)
        input.player = sc_arena_copy(&in->session->arena, &player, sizeof player);
    return input;
}

// Flint counts the hotbar from 1.
static int32_t read_slot(const sc_doc *doc, const cJSON *json, const char *name) {
    const char *number = g_str_has_prefix(name, "hotbar") ? name + strlen("hotbar") : "";
    int worn = sc_find_name(name, worn_names, G_N_ELEMENTS(worn_names));
    if (worn >= 0)
        return SC_STORAGE_SLOTS + worn;
    if (cJSON_IsNumber(json) && !*name)
        return sc_doc_int(doc, json, NULL, 1, SC_HOTBAR_SLOTS) - 1;
    if (*number < '1' || *number > '9' || number[1])
        sc_doc_unsupported(doc, json, "the slot \"%s\" is not supported", name);
    return sc_failed(doc->error) ? 0 : *number - '1';
}

static int32_t slot_of(const sc_doc *doc, const cJSON *object) {
    const cJSON *slot = sc_doc_field(doc, object, "slot");
    return read_slot(doc, slot, cJSON_IsNumber(slot) ? "" : sc_doc_text(doc, slot, NULL));
}

// A stack is an item's name, or an object with its id, its count and its components. One that is
// missing or null is air.
static const char *name_of(const sc_doc *doc, const cJSON *stack) {
    if (!stack || cJSON_IsNull(stack))
        return "air";
    const char *name = sc_doc_text(doc, stack, cJSON_IsString(stack) ? NULL : "id");
    return sc_names_vanilla(name, "empty") || strcmp(name, "None") == 0 ? "air" : name;
}

static sc_item item_of(const sc_doc *doc, const cJSON *stack) {
    g_autofree char *name = g_strndup(name_of(doc, stack), strcspn(name_of(doc, stack), "["));
    int item = sc_item_find(name);
    if (item < 0)
        sc_doc_fail(doc, stack, "unknown item \"%s\"%s", name, sc_guess_item(name).hint);
    return (sc_item)MAX(item, 0);
}

static int32_t count_of(const sc_doc *doc, const cJSON *object, int32_t absent) {
    return sc_json_get(object, "count") ? sc_doc_int(doc, object, "count", 0, SC_MAX_STACK)
                                        : absent;
}

static bool is_component(const cJSON *member) {
    return strcmp(member->string, "id") != 0 && strcmp(member->string, "count") != 0;
}

// `slot` is -1 for the selected one.
static void add_stack(sc_flint_reader *in, int32_t slot, const cJSON *stack, int32_t count) {
    g_autoptr(GString) text = g_string_new(name_of(in->doc, stack));
    char separator = '[';
    for (const cJSON *each = cJSON_IsObject(stack) ? stack->child : NULL; each; each = each->next) {
        if (!is_component(each))
            continue;
        g_string_append_printf(text, "%c%s=%s", separator, each->string,
                               sc_doc_text(in->doc, each, NULL));
        separator = ',';
    }
    g_string_append(text, separator == ',' ? "]" : "");
    sc_input input = hand_input(in, SC_NO_ACTION);
    input.item_slot = slot;
    input.item = sc_arena_text(&in->session->arena, text->str);
    input.count = item_of(in->doc, stack) ? count_of(in->doc, stack, count) : 0;
    sc_flint_add_input(in, input);
}

static void add_selection(sc_flint_reader *in, int32_t slot) {
    sc_input input = hand_input(in, SC_NO_ACTION);
    input.slot = slot;
    if (slot >= SC_HOTBAR_SLOTS)
        sc_doc_fail(in->doc, in->doc->root, "only a slot of the hotbar can be selected");
    sc_flint_add_input(in, input);
}

static void add_join(sc_flint_reader *in) {
    sc_vec above = sc_bottom_centre_of(sc_step_by(in->region.high, SC_UP, 2));
    sc_player_input player = {
        .name = SC_FLINT_PLAYER,
        .has_point = true,
        .point = {above.x, in->has_region ? above.y : SC_FLINT_BASE_Y, above.z},
        .options = sc_move_defaults(SC_JAVA),
        .state =
            sc_arena_copy(&in->session->arena, &(sc_mover){.is_immobile = true}, sizeof(sc_mover))};
    for (int i = 0; sc_mover_fields[i].name; i++)
        if (sc_mover_fields[i].offset == offsetof(sc_mover, is_immobile))
            player.state_fields = UINT64_C(1) << i;
    in->session->activity.view_distance = in->session->activity.simulation_distance =
        SC_MIN_DISTANCE;
    sc_flint_add_input(
        in, (sc_input){.kind = SC_INPUT_JOIN,
                       .player = sc_arena_copy(&in->session->arena, &player, sizeof player)});
}

void sc_flint_add_player(sc_flint_reader *in, const cJSON *player) {
    const char *mode_key = sc_json_get(player, "gamemode") ? "gamemode" : "game_mode";
    const cJSON *inventory = sc_json_get(player, "inventory"),
                *selected = sc_json_get(player, "selected_hotbar");
    if (in->has_player)
        add_join(in);
    sc_input input = hand_input(in, SC_NO_ACTION);
    input.game_mode = sc_json_get(player, mode_key)
                          ? sc_doc_choice(in->doc, player, mode_key, "game mode",
                                          sc_game_mode_names, SC_GAME_MODES)
                          : SC_CREATIVE;
    input.slot = selected ? read_slot(in->doc, selected, "") : 0;
    sc_flint_add_input(in, input);
    for (const cJSON *entry = cJSON_IsObject(inventory) ? inventory->child : NULL; entry;
         entry = entry->next)
        add_stack(in, read_slot(in->doc, entry, entry->string), entry, 1);
}

void sc_flint_use_item_on(sc_flint_reader *in, const cJSON *action) {
    static const char *const faces[] = {"bottom", "top", "north", "south", "west", "east"};
    const sc_doc *doc = in->doc;
    if (in->has_player)
        sc_doc_unsupported(doc, action, "use_item_on in a test that has a player is not supported");
    if (sc_json_get(action, "item"))
        add_stack(in, -1, sc_json_get(action, "item"), count_of(doc, action, 1));
    sc_input input =
        sc_default_input(SC_INPUT_USE, sc_flint_position(doc, sc_doc_field(doc, action, "pos")));
    input.click.face =
        (sc_direction)sc_doc_choice(doc, action, "face", "face", faces, SC_DIRECTIONS);
    sc_flint_add_forceload(in, (sc_block_box){input.click.pos, input.click.pos});
    sc_flint_add_input(in, input);
}

void sc_flint_interact(sc_flint_reader *in, const cJSON *action) {
    const cJSON *item = sc_json_get(action, "item");
    if (item && !cJSON_IsNull(item)) {
        add_stack(in, 0, item, 1);
        add_selection(in, 0);
    }
    sc_flint_add_input(in, hand_input(in, SC_USE_ACTION));
}

void sc_flint_set_slot(sc_flint_reader *in, const cJSON *action) {
    add_stack(in, slot_of(in->doc, action), sc_json_get(action, "item"),
              count_of(in->doc, action, 1));
}

void sc_flint_select_hotbar(sc_flint_reader *in, const cJSON *action) {
    add_selection(in, slot_of(in->doc, action));
}

// Each component is a path in the player's NBT.
static void check_components(sc_flint_reader *in, int32_t slot, const cJSON *stack) {
    sc_arena *arena = &in->session->arena;
    sc_nbt *values = sc_nbt_new(arena, SC_NBT_COMPOUND);
    g_autofree char *place =
        slot < SC_STORAGE_SLOTS
            ? g_strdup_printf("Inventory[{Slot:%db}]", slot)
            : g_strconcat("equipment.", worn_paths[slot - SC_STORAGE_SLOTS], NULL);
    for (const cJSON *each = cJSON_IsObject(stack) ? stack->child : NULL; each; each = each->next) {
        if (!is_component(each))
            continue;
        g_autofree char *id = sc_identifier(each->string);
        g_autofree char *path = g_strdup_printf("%s.components.\"%s\"", place, id);
        const char *text = sc_arena_text(arena, sc_doc_text(in->doc, each, NULL));
        sc_error cause = {0};
        sc_nbt *value = sc_snbt_read(arena, &text, &cause);
        if (value)
            sc_nbt_set(values, sc_arena_text(arena, path), value);
        else
            sc_doc_fail(in->doc, each, "%s", cause.message);
    }
    sc_data_check data = {.selector = SC_FLINT_PLAYER, .count = 1, .type = -1, .values = values};
    if (values->count && !in->has_player)
        sc_doc_unsupported(in->doc, stack, "checking components with no player is not supported");
    if (values->count)
        sc_flint_add_expectation(
            in, (sc_expectation){.kind = SC_EXPECT_DATA,
                                 .data = sc_arena_copy(arena, &data, sizeof data)});
}

void sc_flint_check_slot(sc_flint_reader *in, const cJSON *check) {
    const cJSON *stack = sc_json_get(check, "is");
    int32_t slot = slot_of(in->doc, check);
    sc_item item = item_of(in->doc, stack);
    sc_flint_add_expectation(
        in, (sc_expectation){.kind = slot < SC_HOTBAR_SLOTS ? SC_EXPECT_HOTBAR : SC_EXPECT_SLOT,
                             .player = in->has_player ? SC_FLINT_PLAYER : NULL,
                             .slot = slot,
                             .item = item,
                             .number = item ? count_of(in->doc, stack, 1) : 0});
    check_components(in, slot, stack);
}
