#include <initguid.h> // MinGW's libraries lack these interfaces' ids, so the headers define them.

#include "platform/audio/win32/endpoint.h"

#include "os/win32/wide.h"

#include <functiondiscoverykeys_devpkey.h>
#include <stdlib.h>
#include <string.h>

IMMDeviceEnumerator *nf_endpoints_open(void)
{
    void *endpoints = NULL;
    CoCreateInstance(&CLSID_MMDeviceEnumerator, NULL, CLSCTX_INPROC_SERVER,
                     &IID_IMMDeviceEnumerator, &endpoints);
    return endpoints;
}

IMMDevice *nf_endpoint_default(IMMDeviceEnumerator *endpoints)
{
    IMMDevice *endpoint = NULL;
    IMMDeviceEnumerator_GetDefaultAudioEndpoint(endpoints, eRender, eConsole, &endpoint);
    return endpoint;
}

char *nf_endpoint_name(IMMDevice *endpoint)
{
    IPropertyStore *properties = NULL;
    PROPVARIANT value = {0};
    if (SUCCEEDED(IMMDevice_OpenPropertyStore(endpoint, STGM_READ, &properties))) {
        IPropertyStore_GetValue(properties, &PKEY_Device_FriendlyName, &value);
    }
    char *name = nf_narrow(value.vt == VT_LPWSTR ? value.pwszVal : L"System default");
    PropVariantClear(&value);
    NF_RELEASE(properties);
    return name;
}

static bool has_name(IMMDevice *endpoint, const char *wanted)
{
    char *name = nf_endpoint_name(endpoint);
    const bool is_same = strcmp(name, wanted) == 0;
    free(name);
    return is_same;
}

IMMDevice *nf_endpoint_named(IMMDeviceEnumerator *endpoints, const char *name)
{
    IMMDeviceCollection *all = NULL;
    UINT count = 0;
    if (SUCCEEDED(IMMDeviceEnumerator_EnumAudioEndpoints(endpoints, eRender, DEVICE_STATE_ACTIVE,
                                                         &all))) {
        IMMDeviceCollection_GetCount(all, &count);
    }
    IMMDevice *found = NULL;
    for (UINT i = 0; i < count && !found; i++) {
        if (SUCCEEDED(IMMDeviceCollection_Item(all, i, &found)) && !has_name(found, name)) {
            IMMDevice_Release(found);
            found = NULL;
        }
    }
    NF_RELEASE(all);
    return found;
}

bool nf_endpoint_is_default(IMMDeviceEnumerator *endpoints, IMMDevice *endpoint)
{
    IMMDevice *usual = nf_endpoint_default(endpoints);
    wchar_t *ids[2] = {NULL, NULL};
    const bool is_same = usual && SUCCEEDED(IMMDevice_GetId(usual, &ids[0])) &&
                         SUCCEEDED(IMMDevice_GetId(endpoint, &ids[1])) &&
                         wcscmp(ids[0], ids[1]) == 0;
    CoTaskMemFree(ids[0]);
    CoTaskMemFree(ids[1]);
    NF_RELEASE(usual);
    return is_same;
}
