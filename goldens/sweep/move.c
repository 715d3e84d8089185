#include "goldens/sweep/move.h"

#include "corpus/builds/build.h"
#include "sim/command/call.h"
#include "sim/data/identifier.h"

typedef struct {
    sc_move move;
    sc_error *error;
    sc_arena arena;
} mover;

static sc_turn turn_of(sc_move move) {
    return (sc_turn){SC_NO_MIRROR, move.quarters};
}

static sc_pos move_pos(sc_move move, sc_pos pos) {
    return sc_pos_add(move.offset, sc_turn_pos(turn_of(move), pos));
}

sc_pos sc_unmove_pos(sc_move move, sc_pos pos) {
    return sc_turn_pos((sc_turn){SC_NO_MIRROR, -move.quarters & 3},
                       sc_pos_subtract(pos, move.offset));
}

static sc_vec move_point(sc_move move, sc_vec point) {
    return sc_vec_add(sc_turn_point(turn_of(move), point), sc_corner_of(move.offset));
}

// Any other name is left as it is.
static const char *turn_side(const char *name, int quarters) {
    int side = sc_find_name(name, sc_direction_names, SC_DIRECTIONS);
    for (int i = 0; i < quarters && side >= 0; i++)
        side = (int)sc_clockwise((sc_direction)side);
    return side < 0 ? name : sc_direction_names[side];
}

// Each as key=value.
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

// A command block's own command is not rewritten, so it must mean the same in the new place.
static void check_stored_command(mover *self, const char *text) {
    if (g_regex_match_simple("(\\s-?[\\d.]+){3}|[\\[,]\\s*[xyz]\\s*=", text, 0, 0) ||
        (self->move.quarters &&
         g_regex_match_simple("~-?[\\d.]+(\\s~\\S*){2}|(~\\S*\\s){2}~-?[\\d.]", text, 0, 0)))
        refuse(self, "a command block with coordinates, or turning one with relative ones,");
}

// A property that was left out is still left out, since the game fits those to the neighbours. But
// a block to place must face the new way even if it faced the old one by default.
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
    g_auto(GStrv) turned = properties_of_state(sc_turn_state(turn_of(self->move), pattern.state));
    g_auto(GStrv) usual = properties_of_state(sc_default_state(sc_state_block[pattern.state]));
    char separator = '[';
    g_string_assign(out, sc_state_info(pattern.state)->name);
    for (size_t i = 0; turned[i]; i++) {
        if (!was_named(named, turned[i], self->move.quarters) &&
            (!is_placed || strcmp(turned[i], usual[i]) == 0))
            continue;
        g_string_append(g_string_append_c(out, separator), turned[i]);
        separator = ',';
    }
    g_string_append_printf(out, "%s%s", separator == ',' ? "]" : "", text + strlen(name));
    return sc_arena_text(&self->arena, out->str);
}

// A command being read, and its moved form.
typedef struct {
    mover *mover;
    sc_call call;
    GString *out;
} rewriter;

static bool next_is_coordinate(rewriter *self) {
    return !sc_at_end(&self->call) && strchr("0123456789-.~^", *self->call.rest) &&
           (g_ascii_isdigit(self->call.rest[1]) || strchr(" .-", self->call.rest[1]) ||
            g_ascii_isdigit(self->call.rest[0]));
}

static void put_pos(rewriter *self, sc_pos pos) {
    g_string_append_printf(self->out, " %d %d %d", pos.x, pos.y, pos.z);
}

static void put_number(rewriter *self, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(self->out, " %s",
                           g_ascii_formatd(text, sizeof text, "%.10f", value + 0.0));
}

static void move_relative(rewriter *self) {
    for (int axis = 0; axis < 3; axis++) {
        const char *word = sc_read_word(&self->call, "a coordinate");
        if (*word != '~' || (self->mover->move.quarters && axis != SC_Y && word[1]))
            refuse(self->mover, "a position that is partly relative, or relative and turned");
        g_string_append_printf(self->out, " %s", word);
    }
}

static void move_place(rewriter *self, bool is_point) {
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

static sc_block_box move_region(sc_move move, sc_block_box region) {
    return sc_block_box_between(move_pos(move, region.low), move_pos(move, region.high));
}

// The copy's lowest corner is another one after a turn.
static void move_clone(rewriter *self) {
    sc_pos first = sc_read_pos(&self->call);
    sc_block_box from = sc_block_box_between(first, sc_read_pos(&self->call));
    sc_pos low = sc_read_pos(&self->call);
    sc_block_box to = {low, sc_pos_add(low, sc_pos_subtract(from.high, from.low))};
    put_pos(self, move_pos(self->mover->move, from.low));
    put_pos(self, move_pos(self->mover->move, from.high));
    put_pos(self, move_region(self->mover->move, to).low);
}

static sc_pos read_column(rewriter *self) {
    int32_t x = (int32_t)sc_read_coordinate(&self->call, SC_X, true);
    return (sc_pos){x, 0, (int32_t)sc_read_coordinate(&self->call, SC_Z, true)};
}

// Every block of the old chunks must be in the new ones.
static void move_forced_chunks(rewriter *self) {
    sc_pos first = read_column(self);
    sc_block_box old =
        sc_block_box_between(first, sc_at_end(&self->call) ? first : read_column(self));
    sc_block_box new =
        move_region(self->mover->move, (sc_block_box){{old.low.x & ~15, 0, old.low.z & ~15},
                                                      {old.high.x | 15, 0, old.high.z | 15}});
    g_string_append_printf(self->out, " %d %d %d %d", new.low.x, new.low.z, new.high.x, new.high.z);
}

static bool is_one_of(const char *word, const char *keywords) {
    return sc_take_keyword(&(sc_call){.rest = word}, keywords) >= 0;
}

static void check_build(mover *self, const char *path) {
    g_autoptr(sc_build) build = sc_build_read(path, self->error);
    for (size_t i = 0; build && i < build->blocks.count; i++)
        if (build->blocks.items[i].data)
            check_stored_command(self, sc_nbt_text(build->blocks.items[i].data, "Command", ""));
}

static void check_word(mover *self, const char *word) {
    if (strstr(word, "Command"))
        check_stored_command(self, word);
    if (*word == '@' && g_regex_match_simple("[\\[,]\\s*d?[xyz]\\s*=", word, 0, 0))
        refuse(self, "a selector with coordinates");
    if (g_regex_match_simple("\\bPos\\b", word, 0, 0) ||
        (self->move.quarters && g_regex_match_simple("\\b(Motion|Rotation)\\b", word, 0, 0)))
        refuse(self, "data with Pos, or turning data with Motion or Rotation,");
}

// What follows a word is known from it, the word before it, and the command that they are in.
static void move_arguments(rewriter *self, const char *command, const char *last,
                           const char *word) {
    bool is_first = word == command;
    if (is_first && is_one_of(word, "function tickingarea")) {
        refuse(self->mover, "a function or a ticking area");
    } else if (is_first && is_one_of(word, "setblock fill")) {
        for (int i = is_one_of(word, "fill"); i >= 0; i--)
            move_place(self, false);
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
    } else if (is_one_of(word, "block setworldspawn")) {
        move_place(self, false);
        if (is_one_of(last, "if unless"))
            move_block(self, false);
    } else if (is_one_of(word, "positioned") || is_one_of(command, "tp teleport summon")) {
        move_place(self, true);
        if (next_is_coordinate(self))
            refuse(self->mover, "a command with a rotation");
    }
}

static void move_command(mover *self, cJSON *holder, const char *key) {
    g_autoptr(GString) out = g_string_new("");
    rewriter words = {
        self, {sc_json_words(holder, key), .arena = &self->arena, .error = self->error}, out};
    for (const char *command = "execute", *last = "run";
         !sc_failed(self->error) && !sc_at_end(&words.call) && !is_one_of(command, "say");) {
        const char *word = sc_read_word(&words.call, "a word");
        if (is_one_of(command, "execute") && is_one_of(last, "run"))
            command = word = sc_short_name(word + (*word == '/'));
        check_word(self, word);
        g_string_append_printf(out, " %s", word);
        move_arguments(&words, command, last, word);
        last = word;
    }
    g_string_append(out, words.call.rest);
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

static void turn_blocks(mover *self, cJSON *json, bool is_placed) {
    for (cJSON *each = json->child; each; each = each->next)
        turn_blocks(self, each, is_placed);
    g_autofree char *turned =
        cJSON_IsString(json) ? g_strdup(turn_block(self, json->valuestring, is_placed)) : NULL;
    if (turned)
        cJSON_SetValuestring(json, turned);
}

static void turn_click(const mover *self, cJSON *line) {
    const cJSON *yaw = sc_json_get(line, "yaw"), *cursor = sc_json_get(line, "cursor");
    const char *face = sc_json_words(line, "face");
    double degrees = (yaw ? yaw->valuedouble : 0) + 90 * self->move.quarters;
    sc_json_put(line, "yaw", cJSON_CreateNumber(degrees > 360 ? degrees - 360 : degrees));
    if (face)
        sc_json_put(line, "face", cJSON_CreateString(turn_side(face, self->move.quarters)));
    sc_vec turned = sc_turn_point(turn_of(self->move), vector_of(cursor));
    if (cursor)
        sc_json_put(line, "cursor", cJSON_CreateDoubleArray(turned.at, 3));
}

static void turn_build(const mover *self, cJSON *line) {
    static const char *const names[] = {"none", "clockwise_90", "180", "counterclockwise_90"};
    const char *name = sc_json_words(line, "rotation");
    int quarters = name ? sc_find_name(name, names, 4) : sc_json_whole(line, "rotation") / 90;
    sc_json_put(line, "rotation", cJSON_CreateNumber(((quarters + self->move.quarters) & 3) * 90));
}

static void move_expectation(mover *self, cJSON *expect) {
    static const char *const placed[] = {"block", "block_light", "sky_light", "power"};
    for (size_t i = 0; i < G_N_ELEMENTS(placed); i++) {
        if (!sc_json_get(expect, placed[i]))
            continue;
        move_position(self, expect, placed[i]);
        turn_blocks(self, cJSON_GetObjectItem(expect, "is"), false);
        return;
    }
    if (sc_json_get(expect, "query"))
        move_command(self, expect, "query");
    else if (!sc_json_get(expect, "hotbar") || !sc_json_get(expect, "is"))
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
        turn_click(self, line);
    } else if (sc_json_get(line, "break")) {
        move_position(self, line, "break");
    } else if (sc_json_get(line, "build")) {
        move_position(self, line, "at");
        turn_build(self, line);
        check_build(self, sc_json_words(line, "build"));
    } else if (sc_json_get(line, "join") && sc_json_get(line, "at")) {
        sc_vec point = move_point(self->move, vector_of(sc_json_get(line, "at")));
        sc_json_put(line, "at", cJSON_CreateDoubleArray(point.at, 3));
    } else if (!sc_json_get(line, "hotbar") && !sc_json_get(line, "leave")) {
        refuse(self, "this kind of line");
    }
    if (sc_json_get(line, "player"))
        refuse(self, "a player's own input");
}

bool sc_move_script(sc_editable_session *script, sc_move move, sc_error *error) {
    mover self = {move, error, {0}};
    if (move.quarters == 0 && sc_pos_equal(move.offset, (sc_pos){0, 0, 0}))
        return true;
    const cJSON *world = sc_json_get(script->header, "world");
    if (world && !(cJSON_IsString(world) && is_one_of(world->valuestring, "void flat")))
        return sc_fail_unsupported(
            error,
            "%s: the terrain would stay behind; move it in a void or flat world, or "
            "vary only the seed with --positions 1 --rotations 0",
            script->path);
    for (size_t i = 0; i < script->lines.count && !sc_failed(error); i++) {
        move_line(&self, script->lines.items[i].json);
        if (sc_failed(error))
            sc_fail_within(error, "%s:%d", script->path, script->lines.items[i].number);
    }
    sc_arena_free(&self.arena);
    return !sc_failed(error);
}
