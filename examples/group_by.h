// The job of group_by.c and group_by_graph.cu:
// SELECT customer, SUM(amount) AS total FROM sales WHERE amount > 0 GROUP BY customer ORDER BY total DESC LIMIT 5
#include <primgen.h>
#include <stdio.h>

enum { SALES = 50000, CUSTOMERS = 3000, BEST = 5 };

typedef struct tables {
    prim_array customer, amount;                    // the input
    prim_array paid_customer, paid_amount, paid;    // its rows with a positive amount, and their count
    prim_array group_customer, group_total, groups; // a row for each customer among those, and their count
    prim_array best_total, best_group, best_customer;
} tables;

// Only the device learns the two counts, so nothing here waits for it.
static int group_by(prim_queue *q, const tables *t)
{
    const prim_array sales[] = {t->customer, t->amount}, selected[] = {t->paid_customer, t->paid_amount, t->paid};
    const prim_array keys = prim_counted(t->paid_customer, t->paid), values = prim_counted(t->paid_amount, t->paid);
    const prim_value table = {"customer", t->group_customer};
    const prim_options look_up = {"map=x < 0 ? -1 : customer[x]", &table, 1};
    return prim_run(q, "select", sales, 2, selected, 3, PRIM_OPTS("where=x1 > 0")) ||
           prim_sort_pairs(q, keys, values, keys, values, NULL) ||
           prim_reduce_by_key(q, keys, values, t->group_customer, t->group_total, t->groups, NULL) ||
           prim_top_k(q, prim_counted(t->group_total, t->groups), t->best_total, t->best_group, NULL) ||
           prim_transform(q, &t->best_group, 1, t->best_customer, &look_up);
}

static int allocate_tables(prim_queue *q, tables *t)
{
    return prim_alloc(q, &t->customer, PRIM_I32, SALES) || prim_alloc(q, &t->amount, PRIM_I32, SALES) ||
           prim_alloc(q, &t->paid_customer, PRIM_I32, SALES) || prim_alloc(q, &t->paid_amount, PRIM_I32, SALES) ||
           prim_alloc(q, &t->paid, PRIM_I32, 1) || prim_alloc(q, &t->group_customer, PRIM_I32, CUSTOMERS) ||
           prim_alloc(q, &t->group_total, PRIM_I64, CUSTOMERS) || prim_alloc(q, &t->groups, PRIM_I32, 1) ||
           prim_alloc(q, &t->best_total, PRIM_I64, BEST) || prim_alloc(q, &t->best_group, PRIM_I32, BEST) ||
           prim_alloc(q, &t->best_customer, PRIM_I32, BEST);
}

static void free_tables(prim_queue *q, const tables *t)
{
    const prim_array all[] = {t->customer,   t->amount,         t->paid_customer, t->paid_amount,
                              t->paid,       t->group_customer, t->group_total,   t->groups,
                              t->best_total, t->best_group,     t->best_customer};
    for (size_t k = 0; k < sizeof all / sizeof *all; k++)
        prim_free(q, all[k]);
}

static int32_t host_customer[SALES], host_amount[SALES];

// About `percent` of the amounts are positive.
static int upload_sales(prim_queue *q, const tables *t, int percent)
{
    uint64_t random = (uint64_t)percent;
    for (int i = 0; i < SALES; i++) {
        random = random * 6364136223846793005u + 1;
        host_customer[i] = (int32_t)((random >> 44) % CUSTOMERS);
        host_amount[i] = (int32_t)((random >> 20) % 10000) + 1 - 100 * (100 - percent);
    }
    return prim_upload(q, t->customer, host_customer) || prim_upload(q, t->amount, host_amount);
}

// Gives how many of the best rows are right, or -1 for an error. A tie goes to the lower customer.
static int count_right(prim_queue *q, const tables *t)
{
    int64_t total[CUSTOMERS] = {0}, best_total[BEST];
    int32_t best_customer[BEST];
    if (prim_download(q, best_total, t->best_total) || prim_download(q, best_customer, t->best_customer))
        return -1;
    for (int i = 0; i < SALES; i++)
        total[host_customer[i]] += host_amount[i] > 0 ? host_amount[i] : 0;
    int right = 0;
    for (int k = 0; k < BEST; k++) {
        int best = 0;
        for (int customer = 1; customer < CUSTOMERS; customer++)
            best = total[customer] > total[best] ? customer : best;
        right += total[best] ? best_customer[k] == best && best_total[k] == total[best] : best_customer[k] == -1;
        total[best] = 0;
    }
    return right;
}
