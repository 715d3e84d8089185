#include "replay/session/player_lines.h"

#include "replay/session/session_lines.h"
#include "sim/base/uuid.h"
#include "sim/data/identifier.h"

// The limit on velocities and on correction thresholds in a session.
#define MAX_SPEED 1000.0

// Returns whether the array is present. If it is not, `xyz` stays as it is.
static bool read_xyz(const sc_doc *doc, const cJSON *array, double limit, sc_xyz *xyz) {
    double *const parts[] = {&xyz->x, &xyz->y, &xyz->z};
    if (array && cJSON_GetArraySize(sc_doc_array(doc, array, NULL)) != 3)
        sc_doc_fail(doc, array, "expected three numbers");
    for (int axis = 0; array && axis < 3; axis++)
        *parts[axis] = sc_read_bounded(doc, cJSON_GetArrayItem(array, axis), -limit, limit);
    return array != NULL;
}

static void read_setting(const sc_doc *doc, const cJSON *json, const sc_mover_field *field,
                         sc_mover *mover) {
    enum { MAX_TICKS = 1 << 20 };
    void *value = (char *)mover + field->offset;
    switch (field->type) {
    case SC_MOVER_BOOL: *(bool *)value = sc_doc_bool(doc, json, NULL); break;
    case SC_MOVER_INT32:
        *(int32_t *)value =
            sc_doc_int(doc, json, NULL, 0,
                       g_str_has_suffix(field->name, "_ticks") ? MAX_TICKS : UINT8_MAX + 1);
        break;
    default: *(double *)value = sc_read_bounded(doc, json, 0, 10);
    }
}

// A line may set only the mover's settings. They are the members from movement_speed to is_flying,
// which lie together in sc_mover.
static void read_state(sc_session *session, const sc_doc *doc, sc_player_input *input) {
    const cJSON *state =
        sc_json_get(doc->root, "state") ? sc_doc_object(doc, doc->root, "state") : NULL;
    sc_mover *values = state ? SC_ARENA_NEW(&session->arena, sc_mover, 1) : NULL;
    input->state = values;
    for (const cJSON *json = state ? state->child : NULL; json; json = json->next) {
        int index = 0;
        while (sc_mover_fields[index].name &&
               !sc_names_vanilla(json->string, sc_mover_fields[index].name))
            index++;
        const sc_mover_field *field = &sc_mover_fields[index];
        if (!field->name || field->offset < offsetof(sc_mover, movement_speed) ||
            field->offset > offsetof(sc_mover, is_flying)) {
            sc_doc_fail(doc, json, "a player has no state \"%s\" that can be set", json->string);
            return;
        }
        read_setting(doc, json, field, values);
        input->state_fields |= UINT64_C(1) << index;
    }
}

static void read_look(const sc_doc *doc, sc_player_input *input) {
    const cJSON *look = sc_json_get(doc->root, "look");
    input->has_look = look != NULL;
    if (look && cJSON_GetArraySize(sc_doc_array(doc, look, NULL)) != 2)
        sc_doc_fail(doc, look, "expected a yaw and a pitch");
    input->yaw = (float)sc_read_bounded(doc, cJSON_GetArrayItem(look, 0), -1e6, 1e6);
    input->pitch = (float)sc_read_bounded(doc, cJSON_GetArrayItem(look, 1), -90, 90);
}

static void read_joining(const sc_doc *doc, sc_player_input *input) {
    static const char *const editions[] = {"java", "bedrock"};
    static const char *const modes[] = {"authoritative", "permissive", "passive"};
    const cJSON *position = sc_json_get(doc->root, "position_threshold"),
                *velocity = sc_json_get(doc->root, "velocity_threshold");
    sc_move_options *options = &input->options;
    input->has_point =
        read_xyz(doc, sc_json_get(doc->root, "at"), SC_MAX_BLOCK_COORDINATE, &input->point);
    *options = sc_move_defaults(
        (sc_edition)sc_read_option(doc, "edition", editions, G_N_ELEMENTS(editions), SC_JAVA));
    options->mode = (sc_correction_mode)sc_read_option(doc, "correction", modes,
                                                       G_N_ELEMENTS(modes), options->mode);
    input->has_uuid = sc_json_get(doc->root, "uuid") != NULL;
    if (input->has_uuid && !sc_parse_uuid(sc_doc_text(doc, doc->root, "uuid"), input->uuid))
        sc_doc_fail(doc, doc->root, "a UUID is 32 hex digits in five groups, with hyphens between");
    if (position)
        options->position_threshold = sc_read_bounded(doc, position, 0, MAX_SPEED);
    if (velocity)
        options->velocity_threshold = sc_read_bounded(doc, velocity, 0, MAX_SPEED);
}

static void read_controls(const sc_doc *doc, sc_player_input *input) {
    static const char *const actions[SC_PLAYER_ACTIONS] = {
        "none",     "use",     "break", "dig",        "stop_digging", "attack", "interact",
        "use_item", "release", "drop",  "drop_stack", "swap_hands",   "wake",   "respawn"};
    const cJSON *keys =
                    sc_json_get(doc->root, "keys") ? sc_doc_array(doc, doc->root, "keys") : NULL,
                *key;
    input->has_keys = keys != NULL;
    cJSON_ArrayForEach (key, keys) {
        input->keys |= 1U << sc_doc_choice(doc, key, NULL, "key", sc_key_names, SC_KEY_COUNT);
    }
    input->action = (sc_player_action)sc_read_option(doc, "action", actions, G_N_ELEMENTS(actions),
                                                     SC_NO_ACTION);
    input->report.has_position = read_xyz(doc, sc_json_get(doc->root, "reported"),
                                          SC_MAX_BLOCK_COORDINATE, &input->report.position);
    input->report.has_velocity = read_xyz(doc, sc_json_get(doc->root, "reported_velocity"),
                                          MAX_SPEED, &input->report.velocity);
    input->has_knockback =
        read_xyz(doc, sc_json_get(doc->root, "knockback"), MAX_SPEED, &input->knockback);
}

void sc_read_player_line(sc_session *session, const sc_doc *doc, sc_input *input) {
    sc_player_input *player = SC_ARENA_NEW(&session->arena, sc_player_input, 1);
    input->player = player;
    const char *key = "player";
    if (input->kind == SC_INPUT_JOIN)
        key = "join";
    else if (input->kind == SC_INPUT_LEAVE)
        key = "leave";
    player->name = sc_arena_text(&session->arena, sc_doc_text(doc, doc->root, key));
    if (!sc_is_player_name(player->name))
        sc_doc_fail(doc, doc->root, "a player's name is 1 to 16 letters, digits and underscores");
    read_joining(doc, player);
    read_look(doc, player);
    read_state(session, doc, player);
    read_controls(doc, player);
    if (!sc_json_get(doc->root, "target"))
        return;
    player->target = sc_read_selector(session, doc, "target");
    if (player->action != SC_ATTACK_ACTION && player->action != SC_INTERACT_ACTION)
        sc_doc_fail(doc, doc->root, "only the actions attack and interact have a target");
}
