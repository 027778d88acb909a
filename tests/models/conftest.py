"""Shipped tables as DataFrames, with their real gaps and unbalanced cells."""

import pandas as pd
import pytest

from sitegen.storage.folders import built_in


@pytest.fixture(scope="session")
def penguins():
    return pd.read_csv(built_in("datasets") / "penguins.csv")


@pytest.fixture(scope="session")
def cars():
    return pd.read_csv(built_in("datasets") / "cars.csv")
