#pragma once

#define NF_VERSION "0.1.0"
