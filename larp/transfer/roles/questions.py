"""What an import of roles asks about the words in a file, and what has been answered."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from larp.foundation.text import fold

MOST_QUESTIONS = 200


@dataclass(frozen=True)
class WordQuestion:
    text: str
    question: str
    options: Mapping[str, str]
    chosen: str


class Questions:
    """`asked` has each question by the key of its answer. An answer may also be given under the text alone."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = {fold(key): answer for key, answer in answers.items()}
        self.asked: dict[str, WordQuestion] = {}

    def ask(
        self,
        text: str,
        question: str,
        options: Callable[[], Mapping[str, str]],
        understand: Callable[[str], str | None],
        about: str,
        likely: str | None = None,
    ) -> str | None:
        """The answer as `understand` reads it, or `likely`. `about` tells apart one text in two kinds of column."""
        key = f"{about}: {text}"
        answer = self._answers.get(fold(key)) or self._answers.get(fold(text))
        chosen = understand(answer) if answer else likely
        if key not in self.asked and len(self.asked) < MOST_QUESTIONS:
            self.asked[key] = WordQuestion(text, question, options(), chosen or "")
        return chosen

    def confirm(self, text: str, question: str, options: Mapping[str, str], likely: str) -> str:
        """The answer to a question that has a likely one, which holds until another is given."""
        answer = self._answers.get(fold(text), "")
        self.asked[text] = WordQuestion(text, question, options, answer if answer in options else likely)
        return self.asked[text].chosen
