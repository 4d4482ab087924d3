// Reads a model file with assimp, flattens its nodes, and sends it as the messages of wire.h.
// This runs in the isolated process.
#pragma once

#include "base/isolate.h"

void lv_assimp_read(const char *path, bool is_z_up, lv_allowance *allowance, FILE *out);
