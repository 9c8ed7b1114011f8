/* Fits overlapping peaks to noisy spectra, by Levenberg and Marquardt's method.
 * Usage: minpack SPECTRA [SEED]
 */
#include "cminpack.h"
#include "input.h"

enum { POINTS = 1000, PEAKS = 20, UNKNOWNS = 3 * PEAKS }; /* a height, a centre and a width each */

static unsigned state = 1;

static double noise(void) {
    state = state * 1664525 + 1013904223;
    return (state >> 8) / 16777216.0 - 0.5;
}

/* With flag 1, the model's distance from the spectrum; with 2, its derivatives. */
static int model(void *data, int points, int unknowns, const double *peaks, double *residuals,
                 double *jacobian, int stride, int flag) {
    const double *spectrum = data;
    for (int x = 0; x < points; x++) {
        double sum = 0;
        for (int k = 0; k < unknowns; k += 3) {
            double offset = (x - peaks[k + 1]) / peaks[k + 2], shape = 1 / (1 + offset * offset);
            sum += peaks[k] * shape;
            if (flag == 2) {
                double slope = 2 * peaks[k] * shape * shape * offset / peaks[k + 2];
                jacobian[k * stride + x] = shape;
                jacobian[(k + 1) * stride + x] = slope;
                jacobian[(k + 2) * stride + x] = slope * offset;
            }
        }
        if (flag == 1)
            residuals[x] = sum - spectrum[x];
    }
    return 0;
}

static void fit_one_spectrum(void) {
    static double jacobian[UNKNOWNS * POINTS], work[5 * UNKNOWNS + POINTS];
    double truth[UNKNOWNS], guess[UNKNOWNS], spectrum[POINTS], residuals[POINTS];
    int pivots[UNKNOWNS];
    for (int k = 0; k < UNKNOWNS; k++) {
        guess[k] = k % 3 == 1 ? (k + 0.5) * POINTS / UNKNOWNS : 12;
        truth[k] = guess[k] + 10 * noise();
    }
    for (int x = 0; x < POINTS; x++)
        spectrum[x] = noise();
    model(spectrum, POINTS, UNKNOWNS, truth, spectrum, NULL, 0, 1);
    int outcome = lmder1(model, spectrum, POINTS, UNKNOWNS, guess, residuals, jacobian, POINTS,
                         1e-10, pivots, work, sizeof work / sizeof *work);
    require(outcome >= 1 && outcome <= 3, "converging");
    for (int k = 0; k < UNKNOWNS; k++)
        printf("%.17g\n", guess[k]);
}

int main(int argc, char **argv) {
    require(argc == 2 || argc == 3, "usage");
    if (argc == 3)
        state = (unsigned)strtoul(argv[2], NULL, 10);
    for (long count = strtol(argv[1], NULL, 10); count > 0; count--)
        fit_one_spectrum();
}
