#include "audit/findings.h"
