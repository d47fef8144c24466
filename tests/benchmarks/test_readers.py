"""The benchmarks' readers and metrics, on small made-up samples."""

import json

import pytest

from benchmarks import assistant_chats, conversations, longmemeval, recall

PARTS = {
    "session_2": [{"speaker": "Bob", "dia_id": "D2:1", "text": "Look", "blip_caption": "a cello"}],
    "session_2_date_time": "1:56 pm on 8 May, 2023",
    "session_1": [{"speaker": "Ann", "dia_id": "D1:1", "text": "The ferry is late"}],
    "session_1_date_time": "9:00 am on 1 May, 2023",
    "session_1_summary": "never indexed",
}
QUESTIONS = [
    {"question": "cello", "category": 4, "evidence": ["D2:1; D1:1", "D9:9"]},
    {"question": "no evidence", "category": 1, "evidence": ["D9:9"]},
    {"question": "adversarial", "category": 5, "evidence": ["D1:1"]},
]


@pytest.mark.parametrize(
    "content", [{**PARTS, "qa": QUESTIONS}, [{"conversation": PARTS, "qa": QUESTIONS}]]
)
@pytest.mark.parametrize("nightly", [False, True])
def test_locomo_in_both_layouts(tmp_path, content, nightly):
    (tmp_path / "sample.json").write_text(json.dumps(content))
    [read] = conversations.read(tmp_path)
    assert [turn.text for turn in read.turns] == ["The ferry is late", "Look [image: a cello]"]
    column = recall.Column("LoCoMo", 10, [recall.store(read, tmp_path, nightly=nightly)])
    assert column.shares() == [0.5]


def test_beam_and_prefeval_are_read_and_scored(tmp_path):
    said = [
        {"role": "user", "id": 0, "time_anchor": "March-15-2024", "content": "A cello ->-> 1,1"},
        {"role": "assistant", "id": 1, "content": "Fine"},
    ]
    files = {
        "beam/1.chat.json": [{"batch_number": 1, "turns": [said]}],
        "beam/1.questions.json": {
            "update": [{"question": "cello", "source_chat_ids": {"old": [0], "new": [[7]]}}],
            "abstention": [{"question": "ferry"}],
        },
        "topics/food.json": [{"preference": "I am vegan", "question": "Any vegan cafe?"}],
        "filler.json": [{"conversation": said}],
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps(content))
    sets = {
        "BEAM": assistant_chats.read_beam(tmp_path / "beam"),
        "PrefEval": assistant_chats.read_prefeval(tmp_path / "topics", tmp_path / "filler.json", 1),
    }
    turns = [(turn.text, f"{turn.at:%F %R}") for turn in sets["BEAM"][0].turns]
    assert turns == [("A cello", "2024-03-15 00:00"), ("Fine", "2024-03-15 00:01")]
    columns = recall.columns(sets, tmp_path, nightly=False)
    assert [column.shares() for column in columns] == [[0.5], [0.5], [1.0]]


def test_longmemeval_reports_all_and_any():
    sample = {
        "question_id": "q1",
        "question_type": "multi-session",
        "question": "Which cello?",
        "question_date": "2023/05/30 (Tue) 23:40",
        "haystack_session_ids": ["a", "b"],
        "haystack_dates": ["2023/05/20 (Sat) 02:21", "2023/05/21 (Sun) 02:21"],
        "haystack_sessions": [
            [{"role": "user", "content": "My cello"}, {"role": "assistant", "content": ""}],
            [{"role": "user", "content": "The ferry"}],
        ],
        "answer_session_ids": ["a", "b"],
    }
    results = longmemeval.evaluate([sample, {**sample, "question_id": "q2_abs"}])
    assert results["all"] == results["multi-session"] == [[False, True, False, True]]


def test_an_unknown_category_is_refused(tmp_path):
    (tmp_path / "a.json").write_text(
        json.dumps({**PARTS, "qa": [{**QUESTIONS[0], "category": "n/a"}]})
    )
    with pytest.raises(SystemExit, match="unknown category"):
        conversations.read(tmp_path)
