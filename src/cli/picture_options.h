// The options that `view` and `shot` share.
#pragma once

#include "cli/command.h"
#include "render/stage.h"

// Checks the options, opens the call's world, and places the camera in it.
bool lv_picture_request_read(lv_call *call, lv_picture_request *request, lv_error *err);
