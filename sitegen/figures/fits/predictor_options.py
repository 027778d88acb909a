"""The options of a figure that shows each predictor's part, with an interval."""

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Column
from sitegen.figures.fits.against import read_predictor
from sitegen.figures.options import FitFigure, Level
from sitegen.problems import in_option
from sitegen.settings.schema import OneOrMore


class PredictorsFigure(FitFigure):
    predictors: OneOrMore[str] = ()
    level: Level = 0.95

    def chosen(self, model: DataModel) -> list[Column]:
        """Those that are named, each once, or else all."""
        with in_option("predictors"):
            named = [read_predictor(model, name) for name in self.predictors]
        return list(dict.fromkeys(named or model.predictors))
