"""The two courses. docs/lessons.md says how to add a page."""

from commands.kit import N_
from commands.learn.courses import coins, curves, peaks, quizzes, tables
from commands.learn.pages import Course

COURSES = (
    Course(
        "winrate",
        N_("What is a win rate?"),
        peaks.CHAPTERS + curves.CHAPTERS,
        quizzes.WIN_RATE,
        quizzes.win_rate_figures,
    ),
    Course(
        "predicting",
        N_("How well can anyone predict?"),
        coins.CHAPTERS + tables.CHAPTERS,
        quizzes.PREDICTION,
        quizzes.prediction_figures,
    ),
)


def course_called(key: str) -> Course:
    return next((course for course in COURSES if course.key == key), COURSES[0])
