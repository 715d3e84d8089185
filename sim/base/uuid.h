// UUIDs, which the game keeps as four ints and spells as 32 hex digits with four hyphens.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A UUID as it is spelt, in lower case.
typedef struct {
    char text[37];
} sc_uuid_text;

// Spells the UUID that has those four parts.
sc_uuid_text sc_spell_uuid(const int32_t *parts);

// Reads a UUID into four parts. Returns false, and leaves them alone, if the text is not one.
bool sc_parse_uuid(const char *text, int32_t *parts);

// Gives the four parts of the UUID that a server in offline mode gives a player of that name.
void sc_offline_uuid(const char *name, int32_t *parts);
