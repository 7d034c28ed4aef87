"""The site's two languages. Chinese comes first."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml
from fastapi import Request

LANGUAGES = ("zh", "en")
LANGUAGE_COOKIE = "winnow_language"


@cache
def catalogue(name: str) -> dict[str, str]:
    path = Path(__file__).parent / "locales" / f"{name}.yaml"
    return dict(yaml.load(path.read_bytes(), yaml.BaseLoader))


@dataclass(frozen=True)
class Language:
    code: str

    def __call__(self, key: str, **values: object) -> str:
        words = catalogue(self.code)
        singular = values.get("count") == 1 and words.get(f"{key}.one")
        return (singular or words[key]).format(**values)

    def message(self, english: str) -> str:
        """A message from elsewhere in Winnow, in this language. One that has no translation stays in English."""
        if self.code == "zh":
            for pattern, chinese in catalogue("messages.zh").items():
                if found := re.fullmatch(pattern, english, re.DOTALL):
                    inner = {name: self.message(text) for name, text in found.groupdict().items()}
                    return chinese.format(*found.groups(), **inner)
        return english


def language_of(request: Request) -> Language:
    asked = (request.query_params.get("lang"), request.cookies.get(LANGUAGE_COOKIE))
    return Language(next((code for code in asked if code and code in LANGUAGES), LANGUAGES[0]))
