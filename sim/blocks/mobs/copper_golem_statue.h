// What copper golems and their statues share.
#pragma once

// Copper goes through this many stages, and a statue has this many poses.
enum { SC_WEATHER_STATES = 4, SC_STATUE_POSES = 4 };

// The values of a copper golem's `weather_state`, from fresh to oxidised.
extern const char *const sc_weather_state_names[SC_WEATHER_STATES];
