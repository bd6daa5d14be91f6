// Ends a kernel that spins without ever calling the scheduler, after SIM_TIMEOUT seconds of processor time.
#ifndef SIM_WATCHDOG_H
#define SIM_WATCHDOG_H

void watchdog_start(const char *kernel);
void watchdog_stop(void);

#endif
