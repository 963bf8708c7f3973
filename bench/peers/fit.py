"""The scikit-learn peer of `trainer fit`.

    python fit.py PAIRS.csv --policy neural|kernel [--predict OTHER.csv]

prints {"diagnostics": {"cv_rmse": ...}, "predictions": [...]}, as `trainer fit --format json` does.
"""

import argparse
import json
import warnings
from functools import partial

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler


def inputs(pairs):
    """The six factors, their margins, days out and hotel type."""
    sides = [
        (pairs.rooms_ty, pairs.rooms_ly, 1),
        (pairs.price_ty, pairs.price_ly, 0),
        (pairs.pickup_ly, pairs.pickup_ty, 0.5),
        (pairs.forecast_ty, pairs.final_ly, 1),
        (pairs.competitor_rate, pairs.base_bar, 0),
        (pairs.elasticity, 1, 0),
    ]
    margins = [(a - b) / ((abs(a) + abs(b)) / 2 + slack) for a, b, slack in sides]
    factors = [np.where(m.isna(), 0, np.where(m > 0, 1, -1)) for m in margins]
    return np.nan_to_num(np.column_stack([*factors, *margins, np.log(pairs.days_out + 7), pairs.hotel_type == "resort"]))


def gaussian(distances, bandwidth):
    squares = distances**2
    return np.exp(-(squares - squares.min(axis=1, keepdims=True)) / (2 * bandwidth**2))


def candidates(policy, count):
    if policy == "neural":
        return MLPRegressor(hidden_layer_sizes=(16,), early_stopping=True, random_state=0), {"alpha": [1e-4, 1e-2, 1]}
    weights = [partial(gaussian, bandwidth=h) for h in (0.5, 0.75, 1, 1.5)]
    return KNeighborsRegressor(n_neighbors=min(100, count // 2)), {"weights": weights}


def search(policy, x, y, dates):
    """Chooses settings by five folds of stay dates, and fits the best on everything."""
    grid = GridSearchCV(*candidates(policy, len(y)), cv=GroupKFold(5), scoring="neg_root_mean_squared_error", n_jobs=2)
    return grid.fit(x, y, groups=dates)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("pairs")
    parser.add_argument("--policy", choices=["neural", "kernel"], required=True)
    parser.add_argument("--predict")
    args = parser.parse_args()
    warnings.simplefilter("ignore")

    pairs = pd.read_csv(args.pairs)
    x = inputs(pairs)
    scaler, mean, deviation = StandardScaler().fit(x), pairs.adjustment.mean(), pairs.adjustment.std()
    model = search(args.policy, scaler.transform(x), (pairs.adjustment - mean) / deviation, pairs.date)

    predictions = []
    if args.predict:
        predictions = (mean + deviation * model.predict(scaler.transform(inputs(pd.read_csv(args.predict))))).tolist()
    print(json.dumps({"diagnostics": {"cv_rmse": -model.best_score_ * deviation}, "predictions": predictions}))


if __name__ == "__main__":
    main()
