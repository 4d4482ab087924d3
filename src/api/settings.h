// Converts landview_options to lv_open_options, with the same validation as the command line and scene files.
#pragma once

#include "landview.h"
#include "scene/options.h"

// Sets the options that are given, and leaves the rest of `options` unchanged.
bool lv_public_settings(const landview_options *given, lv_open_options *options, lv_error *err);
