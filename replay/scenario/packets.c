// What the server sends to players: the broadcasts of the dump `events`, and the few types of
// packet that simctl knows for the dump `packets`.
#include "replay/scenario/subjects.h"

#include "sim/data/identifier.h"
#include "sim/level/broadcasts.h"

// How far a sound of volume 1 carries, in blocks, and how many broadcasts may wait to be printed.
enum { SOUND_RANGE = 16, MAX_WAITING = 1 << 20 };

static void add_waiting(sc_scenario *self, sc_names *waiting, const char *text) {
    if (waiting->count == MAX_WAITING)
        sc_fail(self->error, "more than the limit of %d broadcasts or packets", MAX_WAITING);
    else
        SC_PUSH_IN(&self->arena, *waiting, sc_arena_text(&self->arena, text));
}

static const char *sound_text(sc_scenario *self, const sc_broadcast *sound) {
    float range = sound->volume > 1 ? SOUND_RANGE * sound->volume : SOUND_RANGE;
    const char *place = sc_scenario_text(self, "at=%s r=%s ex=%d", sc_vec_text(self, sound->pos),
                                         sc_double_text(self, range), sound->except != NULL);
    if (sound->follows_entity)
        return sc_scenario_text(self, "EV packet %s id=minecraft:sound_entity", place);
    g_autofree char *id = sc_identifier(sound->sound);
    return sc_scenario_text(self, "EV sound %s event=%s source=%s vol=%s pitch=%s", place, id,
                            sound->category, sc_float_text(self, sound->volume),
                            sc_float_text(self, sound->pitch));
}

void sc_record_broadcast(void *context, sc_level *level, const sc_broadcast *broadcast) {
    sc_scenario *self = context;
    sc_pos pos = sc_pos_at(broadcast->pos);
    const char *text;
    // The game sends a global event to each player apart, so that it is no broadcast.
    if (broadcast->is_global && level->server->game_rules[SC_RULE_GLOBAL_SOUND_EVENTS])
        return;
    if (broadcast->sound)
        text = sound_text(self, broadcast);
    else if (broadcast->block)
        text = sc_scenario_text(
            self, "EV block_event r=64.0 ex=0 pos=%d,%d,%d block=minecraft:%s b0=%d b1=%d", pos.x,
            pos.y, pos.z, sc_blocks[broadcast->block].name, broadcast->event, broadcast->data);
    else
        text = sc_scenario_text(
            self, "EV level_event r=64.0 ex=%d type=%d pos=%d,%d,%d data=%d global=0",
            broadcast->except != NULL, broadcast->event, pos.x, pos.y, pos.z, broadcast->data);
    add_waiting(self, &self->events, text);
}

static void dump_events(sc_scenario *self) {
    for (size_t i = 0; i < self->events.count; i++)
        sc_print_line(self, "%s", self->events.items[i]);
    self->events.count = 0;
}

void sc_send_packet(sc_scenario *self, const sc_entity *player, const char *type, const char *hex) {
    sc_named_entity *named = sc_named_entity_of(self, player);
    if (named)
        add_waiting(self, &named->packets, sc_scenario_text(self, "%s %s", type, hex));
}

uint32_t sc_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Returns whether the text starts with that word.
static bool is_of_type(const char *packet, const char *type) {
    return g_str_has_prefix(packet, type) && strchr(" ", packet[strlen(type)]);
}

static bool is_known_packet(const char *packet) {
    for (size_t i = 0; sc_scenario_subjects[i]; i++)
        for (const char *const *type = sc_scenario_subjects[i]->packets; type && *type; type++)
            if (is_of_type(packet, *type))
                return true;
    return false;
}

bool sc_gap_covers(const sc_printed_line *gap, const char *text) {
    return g_str_has_prefix(text, gap->text) &&
           !(g_str_has_prefix(gap->text, "PKT ") && is_known_packet(text + strlen(gap->text)));
}

// The argument is NAME, NAME:TYPE,TYPE for only those types, or NAME:!TYPE,TYPE for all the others.
static void dump_packets(sc_scenario *self) {
    char *name = sc_arena_text(&self->scratch, sc_take_word(self)), *filter = strchr(name, ':');
    bool excludes = !filter || filter[1] == '!', has_unknown = excludes;
    if (filter) {
        *filter = '\0';
        sc_unpack_words(self, filter + 1 + excludes);
    }
    sc_named_entity *named = sc_named_entity_of(self, sc_entity_named(self, name));
    if (!named)
        return;
    const sc_names types = self->words;
    for (size_t i = 0; i < types.count; i++)
        has_unknown |= !is_known_packet(types.items[i]) && strcmp(types.items[i], "none") != 0;
    if (has_unknown)
        sc_print_gap(self, sc_scenario_text(self, "PKT %s minecraft:", name),
                     "that type of packet");
    for (size_t i = 0; i < named->packets.count; i++) {
        bool is_listed = false;
        for (size_t j = 0; j < types.count; j++)
            is_listed |= is_of_type(named->packets.items[i], types.items[j]);
        if (is_listed != excludes)
            sc_print_line(self, "PKT %s minecraft:%s", name, named->packets.items[i]);
    }
    named->packets.count = 0;
}

static void send_weather_event(sc_scenario *self, int event, float value) {
    const char *hex = sc_scenario_text(self, "27%02x%08x", event, sc_float_bits(value));
    const sc_entities *players = &self->level->entities->players;
    for (size_t i = 0; i < players->count; i++)
        sc_send_packet(self, players->items[i], "game_event", hex);
}

// Players hear of each change in the strength of rain and thunder, and of both again when the rain
// becomes strong enough to count, or too weak.
static void send_weather(sc_scenario *self) {
    enum { RAIN_BEGINS = 1, RAIN_ENDS = 2, RAIN_LEVEL = 7, THUNDER_LEVEL = 8 };
    sc_weather before = self->weather, now = self->server->weather;
    bool is_outdoors = self->level->role == SC_OVERWORLD;
    if (is_outdoors && now.rain != before.rain)
        send_weather_event(self, RAIN_LEVEL, now.rain);
    if (is_outdoors && now.thunder != before.thunder)
        send_weather_event(self, THUNDER_LEVEL, now.thunder);
    if ((before.rain > 0.2) == (now.rain > 0.2))
        return;
    send_weather_event(self, now.rain > 0.2 ? RAIN_BEGINS : RAIN_ENDS, 0);
    send_weather_event(self, RAIN_LEVEL, now.rain);
    send_weather_event(self, THUNDER_LEVEL, now.thunder);
}

static const sc_scenario_verb dumps[] = {{"events", dump_events}, {"packets", dump_packets}, {0}};
static const char *const packets[] = {"game_event", NULL};

const sc_scenario_subject sc_packet_subject = {
    .dumps = dumps, .after_tick = send_weather, .packets = packets};
