// For unshare. NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _GNU_SOURCE
#include "bench/bad_link.h"

#include "os/clock.h"
#include "support/sandbox.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/if.h>
#include <linux/if_tun.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { SOURCE = 12, DESTINATION = 16, ADDRESS = 4 }; // In an IPv4 header.
enum { DELAY_MS = 200, LOSS_PERCENT = 5, CUT_FROM_SECOND = 12, QUEUE = 4096 };

typedef struct packet {
    int64_t due_us;
    ssize_t size;
    uint8_t bytes[1500];
} packet;

// With its addresses swapped, a packet comes back as from the far side. Its checksums still hold.
static void swap_addresses(packet *p)
{
    uint8_t source[ADDRESS];
    memcpy(source, p->bytes + SOURCE, ADDRESS);
    memcpy(p->bytes + SOURCE, p->bytes + DESTINATION, ADDRESS);
    memcpy(p->bytes + DESTINATION, source, ADDRESS);
}

static bool is_for_cut_address(const packet *p)
{
    const in_addr_t address = inet_addr(BAD_LINK_CUT_ADDRESS);
    return memcmp(p->bytes + DESTINATION, &address, ADDRESS) == 0;
}

static bool receive(bad_link *link, nf_random *random, packet *p)
{
    p->size = read(link->device, p->bytes, sizeof p->bytes);
    if (p->size < DESTINATION + ADDRESS || p->bytes[0] >> 4 != 4 ||
        (link->is_cut && is_for_cut_address(p))) {
        return false;
    }
    const bool is_lost = nf_random_between(random, 0, 99) < LOSS_PERCENT;
    link->lost += is_lost;
    link->passed += !is_lost;
    p->due_us = nf_wall_us() + DELAY_MS * NF_MS;
    swap_addresses(p);
    return !is_lost;
}

static void relay(void *context)
{
    bad_link *link = context;
    packet *queue = nf_alloc(QUEUE, sizeof *queue);
    nf_random random = {(uint64_t)nf_wall_us()};
    for (size_t first = 0, end = 0; !link->is_stopping;) {
        if (poll(&(struct pollfd){link->device, POLLIN, 0}, end - first < QUEUE, 1) > 0) {
            end += receive(link, &random, &queue[end % QUEUE]);
        }
        for (; first < end && queue[first % QUEUE].due_us <= nf_wall_us(); first++) {
            link->lost += write(link->device, queue[first % QUEUE].bytes,
                                (size_t)queue[first % QUEUE].size) < 0;
        }
    }
    free(queue);
}

bool bad_link_start(bad_link *link)
{
    *link = (bad_link){
        .device = unshare(CLONE_NEWNET) == 0 ? open("/dev/net/tun", O_RDWR | O_CLOEXEC) : -1};
    struct ifreq request = {.ifr_name = "bad", .ifr_flags = IFF_TUN | IFF_NO_PI};
    if (link->device < 0 || ioctl(link->device, TUNSETIFF, &request) != 0 ||
        run("sh", "-c",
            "ip link set lo up && ip address add " BAD_LINK_HOST
            "/24 dev bad && ip link set bad up")
                .status != 0) {
        puts("The bad link needs root, for a network namespace and a TUN device.");
        return false;
    }
    link->thread = nf_thread_start(relay, link);
    return true;
}

void bad_link_follow_match(bad_link *link, double second)
{
    link->is_cut = second >= CUT_FROM_SECOND && second < CUT_FROM_SECOND + BAD_LINK_CUT_SECONDS;
}

void bad_link_stop(bad_link *link)
{
    link->is_stopping = true;
    nf_thread_join(link->thread);
    close(link->device);
}
