"""Writes the small files beside it, in the formats of ERA5 and SVHN, with made-up values.

Needs numpy, netCDF4 and scipy, so that the readers are tested on other programs' output.
"""
from pathlib import Path

import netCDF4
import numpy as np
import scipy.io

HERE = Path(__file__).parent
HOURS, ROWS, COLUMNS = 300, 16, 32
hour, row, column = np.ogrid[:HOURS, :ROWS, :COLUMNS]
KELVINS = 250.0 + hour % 24 + 2 * row + column // 2 / 4


def era5(name, kelvins, packed=False, area=(90, -90, 0, 359), version="NETCDF4"):
    with netCDF4.Dataset(HERE / name, "w", format=version) as file:
        time = "time" if packed else "valid_time"
        axes = (time, "latitude", "longitude")
        for axis, size in zip(axes, kelvins.shape):
            file.createDimension(axis, size)
        file.createVariable("latitude", "f8", "latitude")[:] = np.linspace(*area[:2], ROWS)
        file.createVariable("longitude", "f8", "longitude")[:] = np.linspace(*area[2:], COLUMNS)
        times = file.createVariable(time, "i4" if packed else "i8", time)
        if packed:
            times.units = "hours since 1900-01-01 00:00:00.0"
            times[:] = 1051896 + np.arange(len(kelvins))
            t2m = file.createVariable("t2m", "i2", axes, fill_value=-32767)
            t2m.scale_factor, t2m.add_offset = 0.25, 280.0
        else:
            times.setncattr_string("units", "seconds since 1970-01-01")
            times[:] = 1577836800 + 3600 * np.arange(len(kelvins))
            chunks = (min(128, len(kelvins)), 10, 20)
            t2m = file.createVariable("t2m", "f4", axes, zlib=True, chunksizes=chunks, fill_value=np.nan)
        t2m[:] = kelvins


era5("era5.nc", KELVINS)
era5("era5-packed.nc", KELVINS[:2], packed=True)
era5("era5-netcdf3.nc", KELVINS[:1], packed=True, version="NETCDF3_64BIT_OFFSET")
era5("era5-region.nc", KELVINS[:1], area=(58, 50, -10, 2))
era5("era5-land.nc", np.where(row < 3, np.nan, KELVINS[:1]))

y, x, channel, image = np.ogrid[:32, :32, :3, :10]
for part in "train", "test":
    digits = {"X": (4 * y + x + 40 * channel + image).astype("u1"), "y": np.arange(1, 11, dtype="u1")[:, None]}
    scipy.io.savemat(HERE / "svhn" / f"{part}_32x32.mat", digits, do_compression=True)
