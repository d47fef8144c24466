"""Reads a review log: a CSV file, or rows, with card_id, review_time and review_rating."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from zenbrain_core._support import inputs, times
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import date_values, decoding
from zenbrain_core.model import Grade
from zenbrain_core.model.reviews import Review

Log = str | os.PathLike[str] | Iterable[Any]
_Row = tuple[str, Any, Any, Any]  # its place, and its three cells

_COLUMNS = ", ".join(Review._fields)
_RATINGS = {word: number for number, grade in enumerate(Grade, 1) for word in (grade, str(number))}


def read(log: Log, date_order: str | None = None) -> list[Review]:
    """Oldest first. A review that is listed twice counts once."""
    date_values.check_order(date_order)
    is_file = isinstance(log, str | os.PathLike)
    rows = _file_rows(Path(log)) if isinstance(log, str | os.PathLike) else _given_rows(log)
    if is_file and not rows:
        raise InvalidInputError(f"{log} has no reviews")
    dates = date_values.FileDates(UTC, date_order)
    for place, _, at, _ in rows:
        dates.survey(place, at)
    dates.settle()
    reviews = []
    for place, card, at, rating in rows:
        try:
            reviews.append(Review(_card(card), _time(at, dates), _rating(rating)))
        except InvalidInputError as error:
            raise InvalidInputError(f"{place}: {error}") from None
    if reviews and reviews[0].review_time > reviews[-1].review_time:
        reviews.reverse()  # so that reviews with one time, such as a bare date, keep their order
    return sorted(dict.fromkeys(reviews), key=lambda review: review.review_time)


def _given_rows(log: Any) -> list[_Row]:
    rows = []
    listed = log.to_dict("records") if hasattr(log, "to_dict") else log  # a pandas DataFrame
    for number, row in enumerate(inputs.several(listed, "the reviews"), 1):
        try:
            named = isinstance(row, Mapping)
            card, at, rating = map(row.__getitem__, Review._fields) if named else row
        except (KeyError, TypeError, ValueError):
            raise InvalidInputError(f"review {number} must have {_COLUMNS}") from None
        rows.append((f"review {number}", card, at, rating))
    return rows


def _file_rows(path: Path) -> list[_Row]:
    try:
        data = path.expanduser().read_bytes()
        # Only three columns matter, so a card's text in another encoding does no harm.
        text = data.decode(decoding.declared_encoding(data[:4096]) or "utf-8", "surrogateescape")
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"can't read {path}: {error}") from None
    for delimiter in ",;\t|":
        lines = csv.reader(io.StringIO(text, ""), delimiter=delimiter, skipinitialspace=True)
        try:
            # Titles and blank lines may come before the header.
            header = next((row for row in map(_names, lines) if {*Review._fields} <= {*row}), None)
            if header is None:
                continue
            if any(header.count(name) > 1 for name in Review._fields):
                raise InvalidInputError("the header has a column twice")
            return [
                (f"{path}, line {lines.line_num}", *_cells(row, header))
                for row in lines
                if "".join(row).strip()
            ]
        except (InvalidInputError, csv.Error) as error:
            raise InvalidInputError(f"{path}, line {lines.line_num}: {error}") from None
    raise InvalidInputError(f"{path} is no CSV file with the columns {_COLUMNS}")


def _names(row: list[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in row]


def _cells(row: list[str], header: list[str]) -> tuple[str, str, str]:
    card, at, rating = places = [header.index(name) for name in Review._fields]
    if len(row) <= max(places) or "".join(row[len(header) :]).strip():
        raise InvalidInputError(f"it has {len(row)} cells, but the header has {len(header)}")
    return row[card], row[at], row[rating]


def _card(value: object) -> str:
    card = "" if value is None or value != value else str(value).strip()  # NaN is not itself
    if not card:
        raise InvalidInputError("card_id is empty")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", card, re.IGNORECASE):
        raise InvalidInputError(
            f"card_id {card!r} was rounded by a spreadsheet: save the column as text"
        )
    return card


def _time(value: object, dates: date_values.FileDates) -> datetime:
    if not isinstance(value, datetime) or value != value:  # nor is pandas' NaT
        value = dates.read(value)
    return times.moment(times.instant(value if value.tzinfo else value.replace(tzinfo=UTC)))


def _rating(value: object) -> int:
    if rating := _RATINGS.get(re.sub(r"[.,]0+$", "", str(value).strip().lower())):
        return rating
    raise InvalidInputError(f"review_rating is {value!r:.60}, not 1 (again) to 4 (easy)")
