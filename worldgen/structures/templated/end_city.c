// An End city (EndCityPieces).
//
// It grows recursively in sections: houses, towers, fat towers and bridges. A section is built
// whole, with all that grows from it, and is then thrown away if it runs into an earlier piece of
// the section that it grew from. Its draws stay spent. The offsets in this file are from the origin
// of the piece before, in that piece's rotation, and line the templates up.
#include "worldgen/structures/templated/types.h"

enum { DEEPEST_SECTION = 8, LOWEST_GROUND = 60 };

typedef enum {
    BASE_FLOOR,
    BASE_ROOF,
    SECOND_FLOOR_1,
    SECOND_FLOOR_2,
    SECOND_ROOF,
    THIRD_FLOOR_1,
    THIRD_FLOOR_2,
    THIRD_ROOF,
    TOWER_BASE,
    TOWER_PIECE,
    TOWER_TOP,
    FAT_TOWER_BASE,
    FAT_TOWER_MIDDLE,
    FAT_TOWER_TOP,
    BRIDGE_PIECE,
    BRIDGE_STEEP_STAIRS,
    BRIDGE_GENTLE_STAIRS,
    BRIDGE_END,
    SHIP,
    PARTS
} city_part;

static const char *const part_names[PARTS] = {"base_floor",
                                              "base_roof",
                                              "second_floor_1",
                                              "second_floor_2",
                                              "second_roof",
                                              "third_floor_1",
                                              "third_floor_2",
                                              "third_roof",
                                              "tower_base",
                                              "tower_piece",
                                              "tower_top",
                                              "fat_tower_base",
                                              "fat_tower_middle",
                                              "fat_tower_top",
                                              "bridge_piece",
                                              "bridge_steep_stairs",
                                              "bridge_gentle_stairs",
                                              "bridge_end",
                                              "ship"};

typedef struct {
    sc_template_handle *parts[PARTS];
} city_config;

typedef struct {
    sc_template_piece base;
    bool overwrites; // its air is placed too; saved as OW
} city_piece;

typedef struct {
    sc_layout *layout;
    sc_random *random;
    bool has_ship; // a city has at most one
} city;

// A section being built. Its pieces are the start's, from `first` on.
typedef struct {
    size_t first;
    int32_t depth;
} section;

// Adds the pieces of one kind of section after `parent`. Returns false if it cannot be built.
typedef bool builder(city *whole, section self, const sc_structure_piece *parent);

static void hang_elytra(sc_worldgen_level *level, sc_pos pos, sc_direction facing) {
    // An item frame's centre is 1/32 of a block from the wall behind it.
    sc_vec middle = sc_vec_add(sc_centre_of(pos), sc_vec_toward(facing, -0.46875));
    sc_piece_record frame = {&level->arena, sc_worldgen_add_entity(level, "item_frame", middle)};
    sc_record_number(&frame, "Facing", SC_NBT_BYTE, facing);
    sc_nbt_set(
        frame.compound, "block_pos",
        sc_nbt_new_array(frame.arena, SC_NBT_INT_ARRAY, (int64_t[]){pos.x, pos.y, pos.z}, 3));
    sc_piece_record item = {
        frame.arena, sc_nbt_set(frame.compound, "Item", sc_nbt_new(frame.arena, SC_NBT_COMPOUND))};
    sc_record_text(&item, "id", "minecraft:elytra");
    sc_record_int(&item, "count", 1);
}

static void on_marker(sc_structure_piece *piece, sc_piece_context *context, const char *marker,
                      sc_pos pos) {
    if (g_str_has_prefix(marker, "Chest") && sc_block_box_contains(context->clip, sc_below(pos)))
        sc_worldgen_set_loot(context->level, sc_below(pos), "minecraft:chests/end_city_treasure",
                             context->random);
    else if (g_str_has_prefix(marker, "Sentry"))
        sc_worldgen_add_entity(context->level, "shulker", sc_bottom_centre_of(pos));
    else if (g_str_has_prefix(marker, "Elytra"))
        hang_elytra(
            context->level, pos,
            sc_horizontal(2 + ((const sc_template_piece *)piece->data)->pose.turn.quarter_turns));
}

static void place(sc_structure_piece *piece, sc_piece_context *context) {
    bool overwrites = ((const city_piece *)piece->data)->overwrites;
    sc_place_template_piece(piece, context,
                            (sc_template_placement){.skips_structure_blocks = true,
                                                    .skips_air = !overwrites,
                                                    .skips_entities = true},
                            on_marker);
}

static void save(const sc_structure_piece *piece, const sc_piece_record *record) {
    sc_save_rotated_piece(piece, record);
    sc_record_flag(record, "OW", ((const city_piece *)piece->data)->overwrites);
}

static const sc_piece_kind kind = {"ecp", sizeof(city_piece), place, save};

static sc_structure_piece *add_at(city *whole, city_part part, sc_pose pose) {
    const city_config *config = whole->layout->config;
    sc_structure_piece *piece = sc_add_template_piece(
        whole->layout, &kind,
        (sc_template_piece){part_names[part], sc_template_of(config->parts[part]), pose});
    ((city_piece *)piece->data)->overwrites = part < SECOND_FLOOR_1 || part > THIRD_FLOOR_2;
    return piece;
}

static sc_structure_piece *add_turned(city *whole, const sc_structure_piece *parent, city_part part,
                                      sc_pos offset, int quarters) {
    const sc_pose *from = &((const sc_template_piece *)parent->data)->pose;
    return add_at(whole, part,
                  (sc_pose){sc_pose_pos(from, offset),
                            .turn.quarter_turns = (from->turn.quarter_turns + quarters) % 4});
}

static sc_structure_piece *add(city *whole, const sc_structure_piece *parent, city_part part,
                               int32_t x, int32_t y, int32_t z) {
    return add_turned(whole, parent, part, (sc_pos){x, y, z}, 0);
}

// Returns whether a new piece runs into one of the owner's pieces before `end`. The game keeps a
// random tag of a piece's section in its `depth`, and allows an overlap with a piece that has the
// parent's tag. Only the first piece that the new one meets is looked at.
static bool collides(const sc_structure_start *start, section owner, size_t end,
                     const sc_structure_piece *piece, int32_t parent_tag) {
    for (size_t i = owner.first; i < end; i++)
        if (sc_block_boxes_intersect(start->pieces.items[i]->box, piece->box))
            return start->pieces.items[i]->depth != parent_tag;
    return false;
}

// Builds a section and keeps it unless it collides, as the game's recursiveChildren does.
static bool grow(city *whole, section owner, builder *build, const sc_structure_piece *parent) {
    sc_structure_start *start = whole->layout->start;
    section self = {start->pieces.count, owner.depth + 1};
    bool stands = self.depth <= DEEPEST_SECTION && build(whole, self, parent);
    int32_t tag = stands ? sc_random_int(whole->random) : 0;
    for (size_t i = self.first; i < start->pieces.count && stands; i++) {
        start->pieces.items[i]->depth = tag;
        stands = !collides(start, owner, self.first, start->pieces.items[i], parent->depth);
    }
    if (!stands)
        start->pieces.count = self.first;
    return stands;
}

static builder build_tower;

// A house stands at the end of a bridge, and one storey higher if the last span is stairs.
static bool build_house(city *whole, section self, const sc_structure_piece *parent) {
    bool is_level = ((const sc_template_piece *)parent->data)->name == part_names[BRIDGE_PIECE];
    sc_structure_piece *last = add(whole, parent, BASE_FLOOR, -3, is_level ? 1 : 5, -11);
    int32_t upper_floors = sc_random_below(whole->random, 3);
    if (upper_floors == 0) {
        add(whole, last, BASE_ROOF, -1, 4, -1);
        return true;
    }
    last = add(whole, last, SECOND_FLOOR_2, -1, 0, -1);
    if (upper_floors == 2)
        last = add(whole, last, THIRD_FLOOR_2, -1, 4, -1);
    grow(whole, self, build_tower,
         add(whole, last, upper_floors == 2 ? THIRD_ROOF : SECOND_ROOF, -1, 8, -1));
    return true;
}

static city_part draw_span(sc_random *random) {
    if (sc_random_bool(random))
        return BRIDGE_PIECE;
    return sc_random_bool(random) ? BRIDGE_STEEP_STAIRS : BRIDGE_GENTLE_STAIRS;
}

// A bridge has one to four spans, and ends at a house or at the ship. The ship is likelier the
// deeper the section is.
static bool build_bridge(city *whole, section self, const sc_structure_piece *parent) {
    int32_t spans = sc_random_inclusive(whole->random, 1, 4), rise = 0;
    sc_structure_piece *last = add(whole, parent, BRIDGE_PIECE, 0, 0, -4);
    last->depth = -1;
    while (spans-- > 0) {
        city_part part = draw_span(whole->random);
        last = add(whole, last, part, 0, rise, part == BRIDGE_GENTLE_STAIRS ? -8 : -4);
        rise = part == BRIDGE_PIECE ? 0 : 4;
    }
    if (!whole->has_ship && sc_random_below(whole->random, 10 - self.depth) == 0) {
        int32_t x = sc_random_inclusive(whole->random, -8, -1);
        int32_t z = sc_random_inclusive(whole->random, -70, -61);
        add(whole, last, SHIP, x, rise, z);
        whole->has_ship = true;
    } else if (!grow(whole, self, build_house, last)) {
        return false;
    }
    add_turned(whole, last, BRIDGE_END, (sc_pos){4, rise, 0}, 2);
    return true;
}

// Gives each side of a tower's storey an even chance of a bridge. `across` is the tower's width
// less one, and each door is `along` blocks from a corner.
static void add_bridges(city *whole, section self, const sc_structure_piece *storey, int32_t across,
                        int32_t along) {
    static const int turns[] = {0, 1, 3, 2};
    const sc_pos doors[] = {
        {along, -1, 0}, {across, -1, along}, {0, -1, across - along}, {across - along, -1, across}};
    for (int i = 0; i < 4; i++)
        if (sc_random_bool(whole->random))
            grow(whole, self, build_bridge,
                 add_turned(whole, storey, BRIDGE_END, doors[i], turns[i]));
}

static bool build_fat_tower(city *whole, section self, const sc_structure_piece *parent) {
    sc_structure_piece *last = add(whole, parent, FAT_TOWER_BASE, -3, 4, -3);
    last = add(whole, last, FAT_TOWER_MIDDLE, 0, 4, 0);
    for (int i = 0; i < 2 && sc_random_below(whole->random, 3) != 0; i++) {
        last = add(whole, last, FAT_TOWER_MIDDLE, 0, 8, 0);
        add_bridges(whole, self, last, 12, 4);
    }
    add(whole, last, FAT_TOWER_TOP, -2, 8, -2);
    return true;
}

// A thin tower has bridges on one of its storeys, or else carries a fat tower.
static bool build_tower(city *whole, section self, const sc_structure_piece *parent) {
    int32_t x = sc_random_inclusive(whole->random, 3, 4),
            z = sc_random_inclusive(whole->random, 3, 4);
    sc_structure_piece *last = add(whole, parent, TOWER_BASE, x, -3, z);
    last = add(whole, last, TOWER_PIECE, 0, 7, 0);
    const sc_structure_piece *bridged = sc_random_below(whole->random, 3) == 0 ? last : NULL;
    for (int32_t storeys = sc_random_inclusive(whole->random, 1, 3); storeys > 0; storeys--) {
        last = add(whole, last, TOWER_PIECE, 0, 4, 0);
        if (storeys > 1 && sc_random_bool(whole->random))
            bridged = last;
    }
    if (bridged)
        add_bridges(whole, self, bridged, 6, 1);
    else if (self.depth != DEEPEST_SECTION - 1)
        return grow(whole, self, build_fat_tower, last);
    add(whole, last, TOWER_TOP, -1, 4, -1);
    return true;
}

static bool lay_out(sc_layout *layout) {
    city whole = {layout, &layout->random, false};
    sc_pose pose = {.turn.quarter_turns = sc_random_below(&layout->random, 4)};
    pose.origin = sc_layout_lowest_in_5_by_5(layout, pose.turn.quarter_turns);
    if (pose.origin.y < LOWEST_GROUND || !sc_layout_is_valid_biome(layout, pose.origin))
        return false;
    sc_structure_piece *last = add_at(&whole, BASE_FLOOR, pose);
    last = add(&whole, last, SECOND_FLOOR_1, -1, 0, -1);
    last = add(&whole, last, THIRD_FLOOR_1, -1, 4, -1);
    last = add(&whole, last, THIRD_ROOF, -1, 8, -1);
    grow(&whole, (section){0, 0}, build_tower, last);
    return true;
}

static const void *read_city(const sc_structure_reader *reader) {
    city_config *config = SC_ARENA_NEW(reader->arena, city_config, 1);
    for (int part = 0; part < PARTS; part++)
        config->parts[part] = sc_read_template(reader, "end_city/%s", part_names[part]);
    return config;
}

const sc_structure_type sc_end_city_type = {"end_city", read_city, lay_out,
                                            .biome_column = {true, 7, 7}};
