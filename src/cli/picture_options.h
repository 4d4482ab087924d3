// The options that `view` and `shot` share.
#pragma once

#include "cli/command.h"
#include "draw/camera.h"
#include "viewer/stage.h"

typedef struct lv_picture_request {
    lv_stage_options stage; // its size is that of the picture
    lv_camera camera;
    lv_kinds hidden;
    bool no_nudge;
} lv_picture_request;

// Checks the options, opens the call's world, and places the camera in it.
bool lv_picture_request_read(lv_call *call, lv_picture_request *request, lv_error *err);
