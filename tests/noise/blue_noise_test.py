"""Checks the ranks and the spectrum of blue noise."""
import numpy as np


def check_ranks():
    for i in range(6):
        volume = np.load(f"{i}.npy")
        for image in volume:
            ranks = np.float32((np.arange(image.size) + 0.5) / image.size)
            assert (np.sort(image.ravel()) == ranks).all(), i
    # The slices of the last and largest volume must be unrelated.
    assert abs(np.corrcoef(volume[0].ravel(), volume[1].ravel())[0, 1]) < 0.1


def check_spectra():
    for i in range(3):
        image = np.load(f"{i}.npy")
        frequency = np.hypot(*np.meshgrid(*map(np.fft.fftfreq, image.shape), indexing="ij"))
        for share in (0.1, 0.3, 0.5, 0.9) + (0.002, 0.02, 0.98, 0.998) * (i == 2):
            power = abs(np.fft.fft2(image < share)) ** 2
            edge = min(share, 1 - share, 0.25) ** 0.5
            low = power[(frequency > 0) & (frequency < edge / 2)].mean()
            high = power[frequency > edge].mean()
            assert low < high / 8, (image.shape, share, high / low)
            assert power[frequency > 0].max() < 40 * high, (image.shape, share)
