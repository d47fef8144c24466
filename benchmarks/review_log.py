"""Reads a log of flashcard reviews: a CSV with card_id, review_rating and review_time."""

import codecs
import csv
import io
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

COLUMNS = ("card_id", "review_rating", "review_time")


class LogError(ValueError):
    """The file can't be used. The message says why."""


class Review(NamedTuple):
    at: datetime
    card: str
    grade: int


def read(path: Path) -> list[Review]:
    """The reviews, oldest first."""
    text = _text(path)
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            # Titles and blank lines may come before the header.
            header = next((row for row in map(_names, rows) if set(COLUMNS) <= set(row)), None)
            if header is None:
                continue
            if any(header.count(name) > 1 for name in COLUMNS):
                raise LogError("the header has a column twice")
            reviews = [_review(row, header) for row in rows if "".join(row).strip()]
        except (LogError, csv.Error) as error:
            raise LogError(f"{path}, line {rows.line_num}: {error}") from None
        return _in_order(reviews, path)
    raise LogError(f"{path} has no header with the columns {', '.join(COLUMNS)}")


def _text(path: Path) -> str:
    try:
        data = path.read_bytes()
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except OSError as error:
        raise LogError(f"can't read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise LogError(f"{path} is not UTF-8 text: save it as a UTF-8 CSV") from None


def _names(row: list[str]) -> list[str]:
    return [cell.strip().lower().replace(" ", "_") for cell in row]


def _review(row: list[str], header: list[str]) -> Review:
    places = [header.index(name) for name in COLUMNS]
    if len(row) <= max(places) or "".join(row[len(header) :]).strip():
        raise LogError(f"{len(row)} cells, but the header has {len(header)}")
    card, grade, at = (row[place].strip() for place in places)
    if not card:
        raise LogError("card_id is empty")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", card, re.IGNORECASE):
        raise LogError(f"card_id {card!r} was rounded by a spreadsheet: save the column as text")
    if not re.fullmatch(r"[1-4](\.0+)?", grade):
        raise LogError(f"review_rating is {grade!r}, not 1 (again) to 4 (easy)")
    return Review(_time(at), card, int(grade[0]))


def _time(text: str) -> datetime:
    try:
        if re.fullmatch(r"\d{13}", text):
            return datetime.fromtimestamp(int(text) / 1000, UTC)
        # Without the time of day, same-day reviews would have no order.
        if re.match(r"\d{4}-\d\d-\d\d[T ]\d\d:", text):
            at = datetime.fromisoformat(text)
            return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        pass
    raise LogError(f"review_time is {text!r}: write it as 2024-03-29T20:32:00Z or in Unix ms")


def _in_order(reviews: list[Review], path: Path) -> list[Review]:
    if not reviews:
        raise LogError(f"{path} has no reviews")
    seen = set()
    for at, card, _ in reviews:
        if (at, card) in seen:
            raise LogError(f"{path} has two reviews of card {card} at {at}: remove one")
        seen.add((at, card))
    return sorted(reviews)
