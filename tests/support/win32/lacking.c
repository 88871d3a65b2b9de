// Windows has no X server, and no way to count every library's allocations.
#include "support/allocations.h"
#include "support/desktop.h"

size_t allocations_so_far(void)
{
    return (size_t)skip_on_windows(0);
}

void start_desktop(void)
{
    skip();
}

screen screen_showing(void)
{
    skip();
    return NO_SCREEN;
}

uint32_t pixel_at(int x, int y)
{
    return (uint32_t)skip_on_windows(x, y);
}
