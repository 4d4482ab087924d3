# Tests of landview.h and of the installed copy.
