"""Model-labelled cases. Keys are assembled here, so that none is written in the repository."""

import json
import re
import zlib
from base64 import b64encode, b85decode
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.text import credential_samples as samples
from zenbrain_core.text.credentials import redact


def noise(length, alphabet="aB3dE5gH7jK9mN1pQ"):
    return (alphabet * length)[:length]


def block(label, separator="\n", *, whole=True):
    lines = [f"-----BEGIN {label}-----", noise(64), noise(64), "Zm9v=="]
    return separator.join([*lines, f"-----END {label}-----"] if whole else lines[:3])


KEYS = [
    ("OpenAI key", "sk-" + noise(48)),
    ("OpenAI key", "sk-" + "proj-" + noise(30) + "_-" + noise(30)),
    ("Anthropic key", "sk-" + "ant-api03-" + noise(90)),
    ("API key", "gsk_" + noise(52)),
    ("AWS key id", "AKIA" + noise(16).upper()),
    ("GitHub token", "ghp_" + noise(36)),
    ("GitHub token", "github_" + "pat_" + noise(22) + "_" + noise(59)),
    ("GitLab token", "glpat-" + noise(20)),
    ("Slack token", "xoxb-" + "1234567890-" + noise(24)),
    ("Google key", "AIza" + noise(35)),
    ("Stripe key", "sk_" + "live_" + noise(24)),
    ("ZenBrain token", "zbt_" + "3fa9c07e" * 8 + "mfrw2zi"),
    ("Hugging Face token", "hf_" + noise(34)),
    ("npm token", "npm_" + noise(36)),
    ("API key", "sbp_" + "3fa9c07e" * 5),
    ("API key", "ATATT3" + noise(180) + "=6BDE7195"),
    ("API key", "dp." + "st.dev." + noise(43)),
    ("API key", "pat" + noise(14) + "." + "3fa9c07e" * 8),
    ("API key", "pat-" + "na1-3fa9c07e-1c2d-4e5f-8a9b-0c1d2e3f4a5b"),
    ("API key", "3fa9c07e" * 4 + "-us6"),
    ("API key", "NRAK-" + noise(27).upper()),
    ("API key", "oy2" + noise(43).lower()),
    ("Discord token", "M" + noise(25) + ".Gx1abc." + noise(38)),
    ("PyPI token", "pypi-" + "Ag" + noise(70)),
    ("SendGrid key", "SG." + noise(22) + "." + noise(43)),
    ("Telegram token", "123456789:" + "AA" + noise(33)),
    ("JWT", ".".join(["eyJ" + noise(17), "eyJ" + noise(30), noise(43)])),
    *[
        ("private key", block(f"{kind}PRIVATE KEY", separator, whole=whole))
        for kind in ("", "RSA ", "OPENSSH ")
        for separator in ("\n", "\r\n", "\\n", " ")
        for whole in (True, False)
    ],
    ("private key", block("PGP PRIVATE KEY BLOCK", "\n\n")),
]
WEAK = "hunter" + "2"
NAMED = [
    ("API_KEY={}", noise(12), "key"),
    ("export SERVICE_API_KEY='{}' # new", "abcdefgh", "key"),
    ("apiKey: {}", noise(400), "key"),
    ("Der API-Schlüssel lautet {}.", noise(20), "key"),
    ("Use {} as the API key", noise(32), "key"),
    ("`{}` is our new access token.", noise(24), "token"),
    ("Nimm {} als API-Schlüssel", noise(32), "key"),
    ("Log in with {} as the password", WEAK, "password"),
    ("mysql -u root -p{} shop", "SECRET", "password"),
    ("mysqldump -p'{}' shop > shop.sql", "two words", "password"),
    ("sshpass -p {} ssh ann@host", WEAK, "password"),
    ("redis-cli -h cache -a {} ping", WEAK, "password"),
    ("Use API key {} for staging", noise(20), "key"),
    ("GET /v1?access_token={}&page=2", noise(20), "token"),
    ("client_secret = {}", noise(32, "0a1b2c"), "secret"),
    ('{{"password": "{}", "user": "ann"}}', "two words", "password"),
    ('{{\\"password\\": \\"{}\\"}}', WEAK, "password"),
    ('config["password"] = "{}"', "letmein", "password"),
    ('"key": "password={}"', WEAK, "password"),
    ("DB_PASS={}\nDB_PORT=5432", "letmein", "password"),
    ("Server=db;Pwd={};Database=app", WEAK, "password"),
    ("db:\n  password: {}\n  port: 1", "letmein", "password"),
    ("<password>{}</password>", WEAK, "password"),
    ("**Password:** {}", WEAK, "password"),
    ("login --password {} --verbose", WEAK, "password"),
    ("my password is {}", WEAK + "!", "password"),
    ("The password for the staging database is {}, keep it safe", "Tr0ub4dor&3", "password"),
    ("I changed my password to {}.", WEAK, "password"),
    ("Log in with password {} today", WEAK, "password"),
    ('The passphrase is "{}".', "correct horse battery", "password"),
    ("Das Passwort lautet {}.", "Sommer2024!", "password"),
    ("Mein WLAN-Kennwort ist „{}“", "Blumenwiese", "password"),
    ("The passphrase is {}.", "maple tiger window seven", "password"),
    ("net user ann {} /add", "Tr0ub4dor&3", "password"),
    ("My PIN is {}.", "4821", "password"),
    ("postgresql://ann:{}@db.example:5432/app", "p@ss:w0rd", "password"),
    ("redis://:{}@cache.example", "letmein", "password"),
    ("curl -u ann:{} example.org", WEAK, "password"),
    ("Authorization: Bearer {}", noise(30), "token"),
    ("send Basic {} with it", b64encode(b"ann:" + WEAK.encode()).decode(), "token"),
    ("The AWS one: {}", noise(20) + "/" + noise(19), "AWS secret"),
    ("https://hooks.slack.com/services/{}", "T01/B02/" + noise(24), "Slack webhook"),
]
HARMLESS = """\
The password is stored in the vault
The token limit is 4096
mysql -u root -p shop
mysql -u root -p$DB_PASSWORD
docker run --name mysql -p 3306:3306 mysql
Use OPENAI_API_KEY as the API key
Use argon2id as the password hash
Use customer_id_2024 as the sort key
The API key is rotated monthly
The password is 12 characters long
The password is base64-encoded
The password is SHA-256 hashed
The password is case-sensitive.
My password is terrible!
The password is in 1Password
Password: see the vault
Das Passwort ist im Tresor gespeichert
Das Passwort ist abgelaufen.
The secret is patience
The key is consistency
The cache key is 3f2504e0-4f89-11d3-9a0c-0305e82c3301
The AWS fix is commit 9fceb02d0ae598e95dc970b74767f19372d61af8
API_KEY=$TOKEN
API_KEY=${API_KEY}
API_KEY=<your-key>
API_KEY=your-api-key-here
api_key = os.environ["API_KEY"]
password = getpass()
password: "{{ vault_password }}"
password: ********
connect(password=db_password)
def login(password: str) -> None:
PRIVATE_KEY=/etc/ssl/private/site2.pem
PWD=/home/ann/src
MAX_TOKENS=4096
SORT_KEY=created_at
Authorization: Bearer $TOKEN
Authorization: Bearer YOUR_TOKEN
We use Bearer authentication and Basic authentication
postgresql://ann:${PASSWORD}@db.example/app
http://example.org:8080/users/@ann
ssh://git@example.org:22/repo.git
Use sk-learn-compatible-estimators-everywhere
The file starts with -----BEGIN RSA PRIVATE KEY----- and is long
The first pass is 2024's data, and we pin python3.11
The laws of 我喜欢 🎉""".splitlines()


@pytest.mark.parametrize("frame", ["{}", "Use {}. It works.", 'KEY="{}"', "密钥是{}。"])
@pytest.mark.parametrize(("kind", "key"), KEYS, ids=[kind for kind, _ in KEYS])
def test_a_known_format_is_replaced_wherever_it_stands(kind, key, frame):
    expected = frame.format(f"[redacted {kind}]")
    assert redact(frame.format(key)) == expected
    assert redact(expected) == expected


@pytest.mark.parametrize(("frame", "secret", "kind"), NAMED, ids=[row[0] for row in NAMED])
def test_only_the_value_of_a_named_secret_is_replaced(frame, secret, kind):
    expected = frame.format(f"[redacted {kind}]")
    assert redact(frame.format(secret)) == expected
    assert redact(expected) == expected


@pytest.mark.parametrize("text", [*HARMLESS, "", "ghp_" + "x" * 36, block("PUBLIC KEY")])
def test_other_text_is_unchanged(text):
    assert redact(text) == text


@pytest.mark.parametrize("frame", samples.SECRETS)
def test_a_value_is_judged_by_its_look_and_its_place(frame):
    drawn = [samples.filled(frame, seed) for seed in range(10)]
    assert sum(value in redact(text) for text, value in drawn) <= 1  # chance can spell words


@pytest.mark.parametrize("frame", samples.ORDINARY)
def test_hashes_ids_and_talk_of_secrets_are_unchanged(frame):
    texts = [samples.filled(frame, seed)[0] for seed in range(10)]
    assert list(map(redact, texts)) == texts


def test_only_what_is_marked_is_replaced():
    """In the file, «» marks a made-up secret and ⏎ a line break."""
    for line in Path(__file__).with_name("marked_credentials.txt").read_text("utf-8").splitlines():
        marked = line.replace("⏎", "\n")
        stored = redact(re.sub("[«»]", "", marked))
        assert re.sub(r"\[redacted \w+]", "«»", stored) == re.sub("(?s)«.*»", "«»", marked)


def test_studied_texts():
    """Written by a model that saw no code, and packed so that secret scanners pass over it."""
    packed = Path(__file__).with_name("studied_credentials.b85").read_text()
    texts = json.loads(zlib.decompress(b85decode("".join(packed.split()))))
    left = [one["text"] for one in texts["secrets"] if one["value"] in redact(one["text"])]
    assert left == ["door code for the server room is 582047"]  # a door's code is meant to stay
    assert list(map(redact, texts["ordinary"])) == texts["ordinary"]


PIECES = ["password", "API_KEY", " is ", " for ", "Bearer ", "://a:", "\ud800", WEAK, *" =:@\"'\n]"]


@given(st.lists(st.sampled_from(PIECES + [key for _, key in KEYS[:8]]) | st.text(max_size=3)))
def test_redacting_twice_changes_nothing(pieces):
    once = redact("".join(pieces))
    assert redact(once) == once
