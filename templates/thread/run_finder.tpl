@-- Finds the run that an output item belongs to, among up to MOST runs of `values`.
typedef struct {
    ${values.handle}repeated;
    SHARED const i64 *end;
    i64 first; // the index of the first run
    int count;
} ${self}_t;

@local STEP = 1
@while 2 * STEP < MOST do STEP = 2 * STEP end
// The last run must end after item i.
DEVICE int $self(const ${self}_t runs, i64 i)
{
    int run = 0;
    UNROLLED for (int step = $STEP; step > 0; step /= 2)
        run += runs.end[(run + step < runs.count ? run + step : runs.count) - 1] <= i ? step : 0;
    return run;
}
