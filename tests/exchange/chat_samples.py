"""Small exports, in the shapes that their programs write."""

import io
import json
import zipfile

START = 1_700_000_000  # 14 November 2023, 22:13:20 UTC


def message(role, text, **more):
    return {"author": {"role": role}, "content": {"content_type": "text", "parts": [text]}, **more}


def chatgpt(name, *said, title=None, **more):
    """Strings are said by the user and the assistant in turn, a minute apart."""
    mapping, parent = {"root": {"id": "root", "parent": None, "message": None}}, "root"
    for number, one in enumerate(said):
        body = message(("user", "assistant")[number % 2], one) if isinstance(one, str) else one
        body = {"create_time": START + 60 * number, "recipient": "all", **body}
        mapping[f"n{number}"] = {"id": f"n{number}", "parent": parent, "message": body}
        parent = f"n{number}"
    record = {"id": name, "title": title, "create_time": START, "mapping": mapping}
    return {**record, "current_node": parent, **more}


def claude(uuid, *said, **more):
    messages = [
        {"uuid": f"m{number}", "sender": ("human", "assistant")[number % 2], "created_at": None}
        | ({"text": one, "content": []} if isinstance(one, str) else one)
        for number, one in enumerate(said)
    ]
    return {"uuid": uuid, "created_at": "2024-05-01T10:00:00Z", "chat_messages": messages, **more}


def lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            is_ready = isinstance(content, str | bytes)
            archive.writestr(name, content if is_ready else json.dumps(content))
    return buffer.getvalue()


def take(brain, content, name="input", **options):
    data = content if isinstance(content, str | bytes) else json.dumps(content)
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return brain.import_file(stream, name=name, **options)


def texts(brain):
    return [memory.text for memory in brain.memories()]
