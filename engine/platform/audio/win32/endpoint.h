// Windows' sound devices, by the names that SDL lists. The calling thread must have started COM.
#pragma once
#include "base/basics.h"

#define COBJMACROS
#include <mmdeviceapi.h>

#define NF_RELEASE(object) ((object) ? (void)IUnknown_Release((IUnknown *)(object)) : (void)0)

// Each is NULL if there is none. The caller releases it.
IMMDeviceEnumerator *nf_endpoints_open(void);
IMMDevice *nf_endpoint_default(IMMDeviceEnumerator *endpoints);
IMMDevice *nf_endpoint_named(IMMDeviceEnumerator *endpoints, const char *name);

char *nf_endpoint_name(IMMDevice *endpoint); // The caller frees it.
bool nf_endpoint_is_default(IMMDeviceEnumerator *endpoints, IMMDevice *endpoint);
