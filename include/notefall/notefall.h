// Notefall's public C API.
#pragma once
#include "notefall/position.h"
#include "notefall/version.h"
