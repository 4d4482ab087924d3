# The libraries behind landview.h.
