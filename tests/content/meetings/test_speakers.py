"""Who speaks, where a name is a role or stands above the words."""

import pytest

FORMS = {
    "plain": "{name}: {text}\n",
    "zoom": "[{name}] 10:00:1{at}\n{text}\n\n",
    "otter": "{name}  0:1{at}\n{text}\n\n",
    "srt": "{at}\n00:00:1{at},000 --> 00:00:1{at},900\n{name}: {text}\n\n",
}


def written(form, *turns):
    return "".join(
        FORMS[form].format(at=at, name=name, text=text) for at, (name, text) in enumerate(turns, 1)
    )


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("role", ["Product Owner", "User", "Note Taker", "Meeting Host"])
def test_a_role_is_a_speaker(brain, form, role):
    turns = [
        ("Ann", "Who has the plan?"),
        (role, "I'll send the plan by Friday."),
        ("Ann", "Good."),
    ]
    meeting = brain.add_meeting(written(form, *turns)).meeting
    assert meeting.speakers == ("Ann", role)
    assert [task.owner for task in meeting.tasks] == [role]


def test_a_field_is_no_speaker(brain):
    text = (
        "Note Taker: Bo Ray\nAnn: Log in like this.\nUser: admin\nDue Date: It is open.\nBo: Yes."
    )
    assert brain.add_meeting(text).meeting.speakers == ("Ann", "Bo")


@pytest.mark.parametrize("last", ["Ann Lee", "Bo Ray"])
def test_captions_are_a_meeting_though_one_person_does_the_talking(brain, write, last):
    turns = [("Ann Lee", text) for text in ("Sales rose", "in March", "and in April")]
    report = brain.import_file(write("captions.txt", written("zoom", *turns, (last, "Good"))))
    assert report.formats == {"meeting": 1}
    assert not any("[" in memory.text for memory in brain.memories())
