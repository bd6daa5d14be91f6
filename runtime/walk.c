#include "runtime/walk.h"

#include "runtime/error.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/random.h>

enum { SCRATCH_ALIGNMENT = 256 };

static uint64_t process_entropy;
static int entropy_error;

static void draw_entropy(void)
{
    entropy_error = getentropy(&process_entropy, sizeof process_entropy) ? errno : 0;
}

static int take_entropy(struct word *top)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, draw_entropy);
    *top = (struct word){NULL, (int64_t)(process_entropy >> 2)};
    return entropy_error ? fail(PRIM_ERROR_MISSING, "getentropy: %s", strerror(entropy_error)) : PRIM_OK;
}

static int64_t calculate(char operation, int64_t a, int64_t b)
{
    const uint64_t x = (uint64_t)a, y = (uint64_t)b;
    // clang-format off
    switch (operation) {
    case '+': return (int64_t)(x + y);
    case '-': return (int64_t)(x - y);
    case '*': return (int64_t)(x * y);
    case '/': return a / b;
    case '%': return a % b;
    case 'd': return a / b + (a % b > 0);
    case '&': return a & b;
    case '|': return a | b;
    case '^': return a ^ b;
    case 'l': return (int64_t)(x << (b & 63));
    case 'r': return a >> (b & 63);
    case 'm': return a < b ? a : b;
    case 'M': return a > b ? a : b;
    case '<': return a < b;
    default: return a == b;
    }
    // clang-format on
}

// The compiler has checked that the stack holds what each instruction takes.
// NOLINTBEGIN(clang-analyzer-core.*)

static int launch(struct walk *walk, int64_t index, const struct word *stack)
{
    const int64_t blocks = stack[0].number;
    if (blocks <= 0)
        return PRIM_OK;
    if (blocks > INT32_MAX)
        return fail(PRIM_ERROR_ARGUMENT, "a launch of %jd blocks is too large", (intmax_t)blocks);
    walk->kernels_used |= UINT64_C(1) << index;
    if (!walk->functions)
        return PRIM_OK;
    return walk->link->backend->launch(walk->link, &walk->plan->kernels[index], walk->functions[index], blocks,
                                       stack + 1);
}

static int take_scratch(struct walk *walk, struct word *top)
{
    const int64_t bytes = top->number;
    if (bytes < 0 || bytes > (INT64_C(1) << 60) - walk->scratch_used)
        return fail(PRIM_ERROR_ARGUMENT, "cannot have %jd bytes of scratch", (intmax_t)bytes);
    *top = (struct word){walk->scratch.memory, walk->scratch.number + walk->scratch_used};
    walk->scratch_used += (bytes + SCRATCH_ALIGNMENT - 1) / SCRATCH_ALIGNMENT * SCRATCH_ALIGNMENT;
    return PRIM_OK;
}

int walk_run(struct walk *walk, struct word *slots)
{
    const struct plan *plan = walk->plan;
    struct word stack[WALK_STACK + 1], *top = stack;
    int status = PRIM_OK;
    walk->scratch_used = 0;
    for (const struct instruction *next = plan->code; !status;) {
        const char operation = next->operation;
        const int64_t argument = next++->argument;
        switch (operation) {
        case 'n': // number
            *++top = (struct word){NULL, argument};
            break;
        case 'g': // get
            *++top = slots[argument];
            break;
        case 'p': // put
            slots[argument] = *top--;
            break;
        case 'z': // jump if zero
            next = top--->number ? next : plan->code + argument;
            break;
        case 'j':
            next = plan->code + argument;
            break;
        case '!':
            top->number = !top->number;
            break;
        case 'P':
            *++top = (struct word){NULL, walk->link->device.processors};
            break;
        case 'E':
            status = take_entropy(++top);
            break;
        case 'B':
            top--;
            *top =
                (struct word){NULL, (intptr_t)top[0].memory + top[0].number == (intptr_t)top[1].memory + top[1].number};
            break;
        case 'q': // require
            status = top--->number ? PRIM_OK : fail(PRIM_ERROR_ARGUMENT, "%s", plan->messages[argument]);
            break;
        case 's':
            status = take_scratch(walk, top);
            break;
        case 'S':
            *top = (struct word){walk->state.memory, walk->state.number + top->number};
            walk->state_used = true;
            break;
        case 'F':
            *++top = (struct word){walk->fault_word, 0};
            walk->can_fault = true;
            break;
        case 'c':
            top -= 2;
            if (walk->functions && top[2].number > 0)
                status = walk->link->backend->clear(walk->link, top[1], (size_t)top[2].number);
            break;
        case 'k':
            top -= plan->kernels[argument].parameters + 1;
            status = launch(walk, argument, top + 1);
            break;
        case 'x':
            return PRIM_OK;
        default:
            top--;
            if (top[1].number <= 0 && (operation == '/' || operation == '%' || operation == 'd'))
                return fail(PRIM_ERROR_ARGUMENT, "the host logic divides by %jd", (intmax_t)top[1].number);
            top->number = calculate(operation, top->number, top[1].number);
        }
    }
    return status;
}
// NOLINTEND(clang-analyzer-core.*)
