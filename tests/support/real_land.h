// Compares georeferenced worlds with tables of reference values, laid out as in tests/data/geo.
#pragma once

// Checks each row of kind "land" in the folder's index.csv, and returns how many there were. The path ends in a slash.
int check_real_land(const char *folder);
