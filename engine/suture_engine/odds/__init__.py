"""Will they live? Answered by running the real rules over every way that the dice can fall."""

from .forecast import Forecast, forecast
from .question import MOST_STEPS, Question, Remedy, Unit

__all__ = ["MOST_STEPS", "Forecast", "Question", "Remedy", "Unit", "forecast"]
