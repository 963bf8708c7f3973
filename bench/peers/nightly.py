"""The peer of the nightly run: only the factors and two fits on 5,000 pairs.

    python nightly.py resort.csv AS_OF
"""

import sys
import warnings

import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler

from fit import inputs, search

LEADS = 372


def books(path, as_of):
    """Rooms, paid rooms and paid revenue by night (rows) and days out (columns), and the first night."""
    raw = pd.read_csv(path, skipinitialspace=True)
    days = lambda dates: dates.values.astype("datetime64[D]").astype(int)
    arrival = days(pd.to_datetime(raw.ArrivalDateYear.astype(str) + raw.ArrivalDateMonth + raw.ArrivalDateDayOfMonth.astype(str), format="%Y%B%d"))
    left = np.where(raw.IsCanceled == 1, days(pd.to_datetime(raw.ReservationStatusDate)), as_of)
    stays = pd.DataFrame({"night": arrival, "booked": arrival - raw.LeadTime, "left": left, "rate": raw.ADR})
    stays = stays.loc[stays.index.repeat(raw.StaysInWeekendNights + raw.StaysInWeekNights)].query("booked < @as_of")
    stays["night"] += stays.groupby(level=0).cumcount()
    first, gone = stays.night.min(), stays.query("left < @as_of")
    cube = np.zeros((3, as_of + 365 - first, LEADS + 1))
    for rows, day, sign in ((stays, stays.booked, 1), (gone, gone.left, -1)):
        place = (rows.night - first, (rows.night - day).clip(0, LEADS))
        for layer, value in zip(cube, (1, rows.rate > 0, rows.rate.clip(lower=0))):
            np.add.at(layer, place, sign * value)
    return cube[:, :, ::-1].cumsum(axis=2)[:, :, ::-1], first


def states(cube, night, out):
    rooms = lambda n, d: cube[0, n, np.minimum(d + 1, LEADS)]
    price = lambda n: cube[2, n, out + 1] / cube[1, n, out + 1]
    ly = night - 364
    final = cube[0, ly, 0]
    return pd.DataFrame({
        "date": night, "days_out": out, "hotel_type": "resort", "base_bar": price(ly), "competitor_rate": np.nan, "elasticity": np.nan,
        "rooms_ty": rooms(night, out), "rooms_ly": rooms(ly, out), "price_ty": price(night), "price_ly": price(ly),
        "pickup_ty": (rooms(night, out) - rooms(night, out + 7)) / 7, "pickup_ly": (rooms(ly, out) - rooms(ly, out + 7)) / 7,
        "forecast_ty": rooms(night, out) + final - rooms(ly, out), "final_ly": final,
    })


def main():
    warnings.simplefilter("ignore")
    as_of = np.datetime64(sys.argv[2], "D").astype(int)
    cube, first = books(sys.argv[1], as_of)
    random = np.random.default_rng(0)
    pairs = states(cube, random.integers(364, as_of - first, 5000), random.integers(0, 120, 5000))
    x = inputs(pairs)
    table = random.uniform(-0.2, 0.2, 16)  # the values of the cells do not change the work
    pairs["adjustment"] = table[(x[:, :4] > 0) @ [8, 4, 2, 1]] * np.exp(-pairs.days_out / 80)
    scaler = StandardScaler().fit(x)
    calendar = scaler.transform(inputs(states(cube, as_of - first + np.arange(365), np.arange(365))))
    for policy in ("neural", "kernel"):
        print(search(policy, scaler.transform(x), pairs.adjustment / pairs.adjustment.std(), pairs.date).predict(calendar).mean())


if __name__ == "__main__":
    main()
