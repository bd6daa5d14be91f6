#include "watchdog.h"

#include "support.h"

#include <signal.h>
#include <time.h>

static timer_t timer;
static const char *watched;

static void expire(int number)
{
    (void)number;
    fail("%s: still running after SIM_TIMEOUT seconds", watched);
}

void watchdog_start(const char *kernel)
{
    watched = kernel;
    struct sigaction action = {.sa_handler = expire};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGXCPU};
    struct itimerspec limit = {.it_value.tv_sec = (time_t)setting("SIM_TIMEOUT", 120)};
    if (sigaction(SIGXCPU, &action, NULL) != 0 || timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0 ||
        timer_settime(timer, 0, &limit, NULL) != 0)
        fail("cannot set a timer");
}

void watchdog_stop(void)
{
    timer_delete(timer);
}
