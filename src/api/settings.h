// The public options as a world's settings, held to the same rules as the command line and scene files.
#pragma once

#include "landview.h"
#include "scene/options.h"

// Sets those that are given, and leaves the rest of `options` alone.
bool lv_public_settings(const landview_options *given, lv_open_options *options, lv_error *err);
