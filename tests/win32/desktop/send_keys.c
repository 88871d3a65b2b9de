// usage: send-keys KEY...
// Types into whichever window has the focus, and prints the wall time just before each key. A key
// is
// + for down or - for up, and a scan code in hex, such as +20 or -e01d. Keys are 20 ms apart, and
// it waits 100 ms after the last.
#include "os/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        const unsigned long code = strtoul(argv[i] + 1, NULL, 16);
        INPUT input = {.type = INPUT_KEYBOARD};
        input.ki.wVk = (WORD)MapVirtualKeyW(code, MAPVK_VSC_TO_VK_EX);
        input.ki.wScan = code & 0xFF;
        input.ki.dwFlags =
            (code > 0xFF ? KEYEVENTF_EXTENDEDKEY : 0) | (*argv[i] == '-' ? KEYEVENTF_KEYUP : 0);
        nf_sleep(20 * NF_MS);
        const int64_t wall_us = nf_wall_us();
        if (SendInput(1, &input, sizeof input) != 1) {
            return 1;
        }
        printf("%" PRId64 "\n", wall_us);
    }
    nf_sleep(100 * NF_MS);
    return 0;
}
