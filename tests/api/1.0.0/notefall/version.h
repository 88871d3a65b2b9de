// A program built against one version runs with any later one of the same major number.
#ifndef NOTEFALL_VERSION_H
#define NOTEFALL_VERSION_H

#ifdef __cplusplus
extern "C" {
#endif

// Of these headers.
#define NOTEFALL_VERSION_MAJOR 1
#define NOTEFALL_VERSION_MINOR 0
#define NOTEFALL_VERSION_PATCH 0
#define NOTEFALL_VERSION "1.0.0"

const char *notefall_version(void); // Of the library that is running. The string lasts for ever.

#ifdef __cplusplus
}
#endif
#endif
