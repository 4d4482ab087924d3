// Drops files on a window of the X server, as a file manager would, by the XDND protocol.
// Usage: drop_file WINDOW ABSOLUTE_PATH...
#include <X11/Xlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Atom atom(Display *display, const char *name) {
    return XInternAtom(display, name, False);
}

static void send_message(Display *display, Window to, const char *type, const long data[5]) {
    XEvent event = {
        .xclient = {.type = ClientMessage, .window = to, .message_type = atom(display, type), .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(display, to, False, NoEventMask, &event);
}

static void send_uri(Display *display, XSelectionRequestEvent request, char **paths) {
    char uri[4096] = "";
    for (; *paths && strlen(uri) + 16 < sizeof uri; paths++) {
        snprintf(uri + strlen(uri), 10, "%sfile://", *uri ? "\r\n" : "");
        for (const char *c = *paths; *c && strlen(uri) + 8 < sizeof uri; c++)
            snprintf(uri + strlen(uri), 4, *c == '/' ? "/" : "%%%02X", (unsigned char)*c);
    }
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    (unsigned char *)uri, (int)strlen(uri));
    XEvent answer = {.xselection = {.type = SelectionNotify,
                                    .requestor = request.requestor,
                                    .selection = request.selection,
                                    .target = request.target,
                                    .property = request.property,
                                    .time = request.time}};
    XSendEvent(display, request.requestor, False, NoEventMask, &answer);
}

int main(int argc, char **argv) {
    Display *display = argc >= 3 ? XOpenDisplay(NULL) : NULL;
    if (!display)
        return EXIT_FAILURE;
    const Window target = strtoul(argv[1], NULL, 0);
    const Window own = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom(display, "XdndSelection"), own, CurrentTime);
    send_message(display, target, "XdndEnter", (long[5]){(long)own, 5L << 24, (long)atom(display, "text/uri-list")});
    send_message(display, target, "XdndPosition",
                 (long[5]){(long)own, 0, 9 << 16 | 9, 0, (long)atom(display, "XdndActionCopy")});
    send_message(display, target, "XdndDrop", (long[5]){(long)own});
    XEvent event;
    do {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest)
            send_uri(display, event.xselectionrequest, argv + 2);
    } while (event.type != ClientMessage || event.xclient.message_type != atom(display, "XdndFinished"));
    XCloseDisplay(display);
    return EXIT_SUCCESS;
}
