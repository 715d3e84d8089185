// Each kind of session line is rewritten field by field. Commands are not parsed in full: they are
// copied word by word, and the words that are known to be followed by a position or a block have
// that moved. What may hold coordinates that this cannot reach, such as a selector or a command
// block's command, is refused, since a session that is only partly moved would look locational.
#include "goldens/sweep/move.h"

#include "corpus/builds/build.h"
#include "sim/command/call.h"
#include "sim/data/identifier.h"

typedef struct {
    sc_session_move move;
    sc_error *error;
    sc_arena arena;
} mover;

static sc_transform turn_of(sc_session_move move) {
    return (sc_transform){SC_NO_MIRROR, move.quarters};
}

static sc_pos move_pos(sc_session_move move, sc_pos pos) {
    return sc_pos_add(move.offset, sc_transform_pos(turn_of(move), pos));
}

sc_pos sc_unmove_pos(sc_session_move move, sc_pos pos) {
    return sc_transform_pos((sc_transform){SC_NO_MIRROR, -move.quarters & 3},
                            sc_pos_subtract(pos, move.offset));
}

static sc_vec move_point(sc_session_move move, sc_vec point) {
    return sc_vec_add(sc_transform_point(turn_of(move), point), sc_corner_of(move.offset));
}

// Rotates the name of a direction. Any other name is returned as it is.
static const char *turn_side(const char *name, int quarters) {
    int side = sc_find_name(name, sc_direction_names, SC_DIRECTIONS);
    for (int i = 0; i < quarters && side >= 0; i++)
        side = (int)sc_clockwise((sc_direction)side);
    return side < 0 ? name : sc_direction_names[side];
}

// Splits a state such as `lever[face=wall,powered=true]` into its properties, each as key=value.
static GStrv properties_of(const GString *name) {
    const char *list = name->str + strcspn(name->str, "[");
    g_autofree char *inside = *list ? g_strndup(list + 1, strlen(list) - 2) : g_strdup("");
    return g_strsplit(inside, ",", -1);
}

static GStrv properties_of_state(sc_state state) {
    g_autoptr(GString) name = g_string_new("");
    sc_state_append_name(name, state);
    return properties_of(name);
}

// Tells whether a property of the rotated state was among those written before the rotation. A key
// that is a direction, as on a fence, has rotated too.
static bool was_named(GStrv named, const char *property, int quarters) {
    g_autofree char *key = g_strndup(property, strcspn(property, "="));
    g_autofree char *start = g_strconcat(turn_side(key, -quarters & 3), "=", NULL);
    while (*named && !g_str_has_prefix(*named, start))
        named++;
    return *named != NULL;
}

static void refuse(mover *self, const char *what) {
    sc_fail_unsupported(self->error, "moving %s is not supported", what);
}

// A command block's own command is not rewritten, so it must mean the same in the new place. The
// patterns look for what would not.
static void check_stored_command(mover *self, const char *text) {
    // Three plain numbers in a row, or a selector's x=, y= or z=.
    bool is_absolute = g_regex_match_simple("(\\s-?[\\d.]+){3}|[\\[,]\\s*[xyz]\\s*=", text, 0, 0);
    // A relative position with an offset in x or in z.
    bool is_relative =
        g_regex_match_simple("~-?[\\d.]+(\\s~\\S*){2}|(~\\S*\\s){2}~-?[\\d.]", text, 0, 0);
    if (is_absolute || (is_relative && self->move.quarters))
        refuse(self, "a command block with coordinates, or turning one with relative ones,");
}

// Rotates a block state that is written as text, and keeps any NBT after it. A property that was
// left out is still left out, since the game fits those to the neighbours. But a block that is to
// be placed must face the new way even if it faced the old one only by default, so it also gets
// each property that the rotation takes away from its default.
static const char *turn_block(mover *self, const char *text, bool is_placed) {
    g_autofree char *name = g_strndup(text, strcspn(text, "{"));
    sc_state_pattern pattern;
    if (strstr(text, "Command"))
        check_stored_command(self, text);
    if (self->move.quarters == 0 || *text == '#' || !sc_pattern_parse(&pattern, name, self->error))
        return text;
    g_autoptr(GString) out = g_string_new("");
    sc_pattern_append_name(out, pattern);
    g_auto(GStrv) named = properties_of(out);
    g_auto(GStrv) turned =
        properties_of_state(sc_transform_state(turn_of(self->move), pattern.state));
    g_auto(GStrv) defaults = properties_of_state(sc_default_state(sc_state_block[pattern.state]));
    char separator = '[';
    g_string_assign(out, sc_state_info(pattern.state)->name);
    for (size_t i = 0; turned[i]; i++) {
        if (!was_named(named, turned[i], self->move.quarters) &&
            (!is_placed || strcmp(turned[i], defaults[i]) == 0))
            continue;
        g_string_append(g_string_append_c(out, separator), turned[i]);
        separator = ',';
    }
    g_string_append_printf(out, "%s%s", separator == ',' ? "]" : "", text + strlen(name));
    return sc_arena_text(&self->arena, out->str);
}

// A command that is being read from `call`, and whose moved form is being written to `out`.
typedef struct {
    mover *mover;
    sc_command_call call;
    GString *out;
} rewriter;

// A word that begins with a sign, a point, ~ or ^ counts only if a number or nothing follows that.
static bool next_is_coordinate(rewriter *self) {
    if (sc_at_end(&self->call))
        return false;
    const char *word = self->call.rest;
    if (g_ascii_isdigit(word[0]))
        return true;
    return strchr("-.~^", word[0]) && (g_ascii_isdigit(word[1]) || strchr(" .-", word[1]));
}

static void put_pos(rewriter *self, sc_pos pos) {
    g_string_append_printf(self->out, " %d %d %d", pos.x, pos.y, pos.z);
}

// Adding 0.0 turns a negative zero into a plain one.
static void put_number(rewriter *self, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(self->out, " %s",
                           g_ascii_formatd(text, sizeof text, "%.10f", value + 0.0));
}

// A wholly relative position moves with the source of the command, so it is copied as it is.
static void move_relative(rewriter *self) {
    for (int axis = 0; axis < 3; axis++) {
        const char *word = sc_read_word(&self->call, "a coordinate");
        if (*word != '~' || (self->mover->move.quarters && axis != SC_Y && word[1]))
            refuse(self->mover, "a position that is partly relative, or relative and turned");
        g_string_append_printf(self->out, " %s", word);
    }
}

// Moves three coordinates: those of a point if `is_point`, and otherwise those of a block.
static void move_coordinates(rewriter *self, bool is_point) {
    if (!sc_at_end(&self->call) && *self->call.rest == '~') {
        move_relative(self);
    } else if (is_point) {
        sc_vec point = move_point(self->mover->move, sc_read_point(&self->call));
        for (int axis = 0; axis < 3; axis++)
            put_number(self, point.at[axis]);
    } else {
        put_pos(self, move_pos(self->mover->move, sc_read_pos(&self->call)));
    }
}

static void move_block(rewriter *self, bool is_placed) {
    g_string_append_printf(
        self->out, " %s", turn_block(self->mover, sc_read_word(&self->call, "a block"), is_placed));
}

static sc_block_box move_box(sc_session_move move, sc_block_box box) {
    return sc_block_box_between(move_pos(move, box.low), move_pos(move, box.high));
}

// `clone` names its destination by the lowest corner, which is another corner of the box after a
// rotation.
static void move_clone(rewriter *self) {
    sc_pos first = sc_read_pos(&self->call);
    sc_block_box from = sc_block_box_between(first, sc_read_pos(&self->call));
    sc_pos low = sc_read_pos(&self->call);
    sc_block_box to = {low, sc_pos_add(low, sc_pos_subtract(from.high, from.low))};
    put_pos(self, move_pos(self->mover->move, from.low));
    put_pos(self, move_pos(self->mover->move, from.high));
    put_pos(self, move_box(self->mover->move, to).low);
}

static sc_pos read_column(rewriter *self) {
    int32_t x = (int32_t)sc_read_coordinate(&self->call, SC_X, true);
    return (sc_pos){x, 0, (int32_t)sc_read_coordinate(&self->call, SC_Z, true)};
}

// A move need not be by whole chunks. So the range of `forceload` is widened to its whole chunks
// before it is moved, and every block that was loaded is still loaded.
static void move_forced_chunks(rewriter *self) {
    sc_pos first = read_column(self);
    sc_block_box old =
        sc_block_box_between(first, sc_at_end(&self->call) ? first : read_column(self));
    sc_block_box new =
        move_box(self->mover->move, (sc_block_box){{old.low.x & ~15, 0, old.low.z & ~15},
                                                   {old.high.x | 15, 0, old.high.z | 15}});
    g_string_append_printf(self->out, " %d %d %d %d", new.low.x, new.low.z, new.high.x, new.high.z);
}

// `keywords` are separated by spaces.
static bool is_one_of(const char *word, const char *keywords) {
    return sc_take_keyword(&(sc_command_call){.rest = word}, keywords) >= 0;
}

// A build is placed as it is, so the commands of its command blocks are checked too.
static void check_build(mover *self, const char *path) {
    g_autoptr(sc_build) build = sc_build_read(path, self->error);
    for (size_t i = 0; build && i < build->blocks.count; i++)
        if (build->blocks.items[i].data)
            check_stored_command(self, sc_nbt_text(build->blocks.items[i].data, "Command", ""));
}

// Refuses a word of a command that holds a position or a direction which is not rewritten.
static void check_word(mover *self, const char *word) {
    if (strstr(word, "Command"))
        check_stored_command(self, word);
    if (*word == '@' && g_regex_match_simple("[\\[,]\\s*d?[xyz]\\s*=", word, 0, 0))
        refuse(self, "a selector with coordinates");
    if (g_regex_match_simple("\\bPos\\b", word, 0, 0) ||
        (self->move.quarters && g_regex_match_simple("\\b(Motion|Rotation)\\b", word, 0, 0)))
        refuse(self, "data with Pos, or turning data with Motion or Rotation,");
}

// Moves the arguments that follow `word`, if they are positions or blocks. That is known from the
// word, from `last`, which is the word before it, and from the command that they are in.
static void move_arguments(rewriter *self, const char *command, const char *last,
                           const char *word) {
    bool is_first = word == command;
    if (is_first && is_one_of(word, "function tickingarea")) {
        refuse(self->mover, "a function or a ticking area");
    } else if (is_first && is_one_of(word, "setblock fill")) {
        move_coordinates(self, false);
        if (is_one_of(word, "fill"))
            move_coordinates(self, false);
        move_block(self, true);
    } else if (is_first && is_one_of(word, "clone")) {
        move_clone(self);
    } else if (is_one_of(command, "fill clone") && is_one_of(word, "replace filtered")) {
        if (!sc_at_end(&self->call) && (is_one_of(command, "fill") || is_one_of(word, "filtered")))
            move_block(self, false);
    } else if (!next_is_coordinate(self)) {
        return;
    } else if (is_one_of(command, "forceload")) {
        move_forced_chunks(self);
    } else if (is_one_of(word, "block setworldspawn") || is_one_of(command, "spawnpoint")) {
        move_coordinates(self, false);
        if (is_one_of(last, "if unless"))
            move_block(self, false);
    } else if (is_one_of(word, "positioned") || is_one_of(command, "tp teleport summon")) {
        move_coordinates(self, true);
        if (next_is_coordinate(self))
            refuse(self->mover, "a command with a rotation");
    }
}

// A command's name comes at the start, or after the `run` of an `execute`. So reading starts as if
// after `execute run`. The text of `say` is copied as it is.
static void move_command(mover *self, cJSON *holder, const char *key) {
    g_autoptr(GString) out = g_string_new("");
    rewriter reader = {
        self, {sc_json_get_text(holder, key), .arena = &self->arena, .error = self->error}, out};
    for (const char *command = "execute", *last = "run";
         !sc_failed(self->error) && !sc_at_end(&reader.call) && !is_one_of(command, "say");) {
        const char *word = sc_read_word(&reader.call, "a word");
        if (is_one_of(command, "execute") && is_one_of(last, "run")) {
            word = sc_short_name(*word == '/' ? word + 1 : word);
            command = word;
        }
        check_word(self, word);
        g_string_append_printf(out, " %s", word);
        move_arguments(&reader, command, last, word);
        last = word;
    }
    g_string_append(out, reader.call.rest);
    sc_json_put(holder, key, cJSON_CreateString(g_strchug(out->str)));
}

static sc_vec vector_of(const cJSON *array) {
    sc_vec point = {0};
    for (int axis = 0; axis < 3 && axis < cJSON_GetArraySize(array); axis++)
        point.at[axis] = cJSON_GetArrayItem(array, axis)->valuedouble;
    return point;
}

static void move_position(const mover *self, cJSON *holder, const char *key) {
    sc_pos pos = move_pos(self->move, sc_pos_at(vector_of(sc_json_get(holder, key))));
    sc_json_put(holder, key, cJSON_CreateIntArray((int[]){pos.x, pos.y, pos.z}, 3));
}

// Rotates every string in the JSON as a block state.
static void turn_blocks(mover *self, cJSON *json, bool is_placed) {
    for (cJSON *each = json->child; each; each = each->next)
        turn_blocks(self, each, is_placed);
    g_autofree char *turned =
        cJSON_IsString(json) ? g_strdup(turn_block(self, json->valuestring, is_placed)) : NULL;
    if (turned)
        cJSON_SetValuestring(json, turned);
}

// Rotates the player's yaw, the clicked face and the cursor of a `use` line.
static void turn_use(const mover *self, cJSON *line) {
    const cJSON *yaw = sc_json_get(line, "yaw"), *cursor = sc_json_get(line, "cursor");
    const char *face = sc_json_get_text(line, "face");
    double degrees = (yaw ? yaw->valuedouble : 0) + 90 * self->move.quarters;
    sc_json_put(line, "yaw", cJSON_CreateNumber(degrees > 360 ? degrees - 360 : degrees));
    if (face)
        sc_json_put(line, "face", cJSON_CreateString(turn_side(face, self->move.quarters)));
    sc_vec turned = sc_transform_point(turn_of(self->move), vector_of(cursor));
    if (cursor)
        sc_json_put(line, "cursor", cJSON_CreateDoubleArray(turned.at, 3));
}

// Adds the move's rotation to the build's own, which is given by name or in degrees.
static void turn_build(const mover *self, cJSON *line) {
    static const char *const names[] = {"none", "clockwise_90", "180", "counterclockwise_90"};
    const char *name = sc_json_get_text(line, "rotation");
    int quarters = name ? sc_find_name(name, names, 4) : sc_json_get_int(line, "rotation") / 90;
    sc_json_put(line, "rotation", cJSON_CreateNumber(((quarters + self->move.quarters) & 3) * 90));
}

// A player who joins with no look faces south, and so must be turned too.
static void turn_look(const mover *self, cJSON *line) {
    sc_vec look = vector_of(sc_json_get(line, "look"));
    look.x += 90 * self->move.quarters;
    if (self->move.quarters && (sc_json_get(line, "look") || sc_json_get(line, "join")))
        sc_json_put(line, "look", cJSON_CreateDoubleArray(look.at, 2));
}

static void move_player_line(mover *self, cJSON *line) {
    static const char *const velocities[] = {"knockback", "reported_velocity"};
    turn_look(self, line);
    if (sc_json_get_text(line, "target"))
        check_word(self, sc_json_get_text(line, "target"));
    sc_vec reported = move_point(self->move, vector_of(sc_json_get(line, "reported")));
    if (sc_json_get(line, "reported"))
        sc_json_put(line, "reported", cJSON_CreateDoubleArray(reported.at, 3));
    for (size_t i = 0; i < G_N_ELEMENTS(velocities); i++) {
        sc_vec velocity = vector_of(sc_json_get(line, velocities[i]));
        for (int turn = 0; turn < self->move.quarters; turn++)
            velocity = sc_vec_of(-velocity.z, velocity.y, velocity.x);
        if (sc_json_get(line, velocities[i]))
            sc_json_put(line, velocities[i], cJSON_CreateDoubleArray(velocity.at, 3));
    }
}

static void move_expectation(mover *self, cJSON *expect) {
    static const char *const positioned[] = {"block", "block_light", "sky_light", "power"};
    for (size_t i = 0; i < G_N_ELEMENTS(positioned); i++) {
        if (!sc_json_get(expect, positioned[i]))
            continue;
        move_position(self, expect, positioned[i]);
        turn_blocks(self, cJSON_GetObjectItem(expect, "is"), false);
        return;
    }
    if (sc_json_get(expect, "query"))
        move_command(self, expect, "query");
    else if (!sc_json_get(expect, "hotbar") && !sc_json_get(expect, "slot"))
        refuse(self, "this kind of expectation");
}

static void move_line(mover *self, cJSON *line) {
    if (sc_json_get(line, "expect")) {
        move_expectation(self, cJSON_GetObjectItem(line, "expect"));
    } else if (sc_json_get(line, "run")) {
        move_command(self, line, "run");
    } else if (sc_json_get(line, "set")) {
        move_position(self, line, "set");
        turn_blocks(self, cJSON_GetObjectItem(line, "block"), true);
    } else if (sc_json_get(line, "use")) {
        move_position(self, line, "use");
        turn_use(self, line);
    } else if (sc_json_get(line, "break")) {
        move_position(self, line, "break");
    } else if (sc_json_get(line, "build")) {
        move_position(self, line, "at");
        turn_build(self, line);
        check_build(self, sc_json_get_text(line, "build"));
    } else if (sc_json_get(line, "join") && sc_json_get(line, "at")) {
        sc_vec point = move_point(self->move, vector_of(sc_json_get(line, "at")));
        sc_json_put(line, "at", cJSON_CreateDoubleArray(point.at, 3));
        turn_look(self, line);
    } else if (sc_json_get(line, "player")) {
        move_player_line(self, line);
    } else if (!sc_json_get(line, "hotbar") && !sc_json_get(line, "leave") &&
               !sc_json_get(line, "click") && !sc_json_get(line, "close") &&
               !sc_json_get(line, "menu_button")) {
        refuse(self, "this kind of line");
    }
}

bool sc_move_session(sc_editable_session *session, sc_session_move move, sc_error *error) {
    mover self = {move, error, {0}};
    if (move.quarters == 0 && sc_pos_equal(move.offset, (sc_pos){0, 0, 0}))
        return true;
    const cJSON *world = sc_json_get(session->header, "world");
    if (world && !(cJSON_IsString(world) && is_one_of(world->valuestring, "void flat")))
        return sc_fail_unsupported(
            error,
            "%s: the terrain would stay behind; move it in a void or flat world, or "
            "vary only the seed with --positions 1 --rotations 0",
            session->path);
    for (size_t i = 0; i < session->lines.count && !sc_failed(error); i++) {
        move_line(&self, session->lines.items[i].json);
        if (sc_failed(error))
            sc_fail_within(error, "%s:%d", session->path, session->lines.items[i].number);
    }
    sc_arena_free(&self.arena);
    return !sc_failed(error);
}
