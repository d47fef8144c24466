"""What a team's assistant is told and asked. All of it is made up and model-written.

In a template, {s} is the subject, {v} the value and {o} the value that it replaces.
"""

from typing import NamedTuple


def _list(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split("|"))


PEOPLE = _list(
    "Dana|Omar|Priya|Jonas|Mei|Tomas|Aisha|Lars|Ines|Kenji|Noor|Felix|Greta|Ravi|Sofia|Marek|Yara|"
    "Anton|Leila|Hugo|Nadia|Emil|Zoe|Tariq|Clara|Ivan|Amara|Bruno|Hana|Diego"
)
SERVICES = _list(
    "billing|search|checkout|gateway|inventory|mailer|payments|reporting|scheduler|shipping|login|"
    "catalog|analytics|export|pricing|ledger|upload|feedback|archive|translation|routing|audit"
)
PROJECTS = _list(
    "Atlas|Beacon|Cobalt|Dune|Ember|Falcon|Garnet|Harbor|Indigo|Juniper|Kestrel|Lantern|Meridian|"
    "Nimbus|Orchid|Pebble"
)
CITIES = _list(
    "Berlin|Lisbon|Oslo|Vienna|Madrid|Dublin|Prague|Zurich|Lyon|Turin|Ghent|Krakow|Porto|Riga"
)
TEAMS = _list("platform|mobile|security|data|design|support|growth|infrastructure")
LANGUAGES = _list("Polish|French|Spanish|Arabic|Hindi|Japanese|Swedish|Italian|Turkish|Dutch")
TOOLS = _list("Redis|Kafka|Elasticsearch|RabbitMQ|Vault|Consul|Memcached|Stripe|Sentry|MinIO")
MONTHS = _list("January|March|April|June|July|September|October|November")


class Topic(NamedTuple):
    subjects: tuple[str, ...]
    values: tuple[str, ...]
    changes_a_year: float
    statements: tuple[str, ...]
    changes: tuple[str, ...]
    """Ways to tell a change, beside stating the new value. The last needs common sense to read."""
    questions: tuple[str, ...]
    many_valued: bool = False


TOPICS = (
    Topic(
        PEOPLE,
        CITIES,
        0.5,
        _list("{s} lives in {v}|{s} is based in {v}|{s}'s home is in {v}"),
        _list(
            "{s} moved to {v}|{s} now lives in {v}|{s} has moved from {o} to {v}|"
            "The boxes are unpacked and {s} finally calls {v} home"
        ),
        _list("Where does {s} live?|Which city is {s} based in?|Where is {s} living these days?"),
    ),
    Topic(
        PEOPLE,
        TEAMS,
        0.8,
        _list("{s} is on the {v} team|{s} works in the {v} team|{s}'s team is {v}"),
        _list(
            "{s} joined the {v} team|{s} switched from the {o} team to the {v} team|"
            "{s} is now on the {v} team|After the reshuffle, the {v} team gets {s}"
        ),
        _list("Which team is {s} on?|What team does {s} work in?"),
    ),
    Topic(
        PEOPLE,
        _list("email|Slack|phone calls|Signal|video calls|text messages"),
        0.5,
        _list("{s} prefers {v} for updates|{s}'s preferred channel for updates is {v}"),
        _list(
            "{s} now prefers {v} for updates|{s} prefers {v} for updates instead of {o}|"
            "{s} is fed up with {o}, so updates should go by {v}"
        ),
        _list("How does {s} prefer to get updates?|Which channel does {s} want for updates?"),
    ),
    Topic(
        SERVICES,
        tuple(str(number) for number in range(100, 2000, 50)),
        2.0,
        _list(
            "The rate limit of the {s} service is {v} requests a minute|"
            "The {s} service's rate limit is {v}|{s} service rate limit: {v}"
        ),
        _list(
            "The rate limit of the {s} service is now {v} requests a minute|"
            "We changed the {s} service's rate limit from {o} to {v}|"
            "Correction: the {s} service's rate limit is {v}, not {o}|"
            "{o} was the wrong rate for {s}, so let's go with {v}"
        ),
        _list("What is the rate limit of the {s} service?|{s} rate limit"),
    ),
    Topic(
        SERVICES,
        PEOPLE,
        1.0,
        _list(
            "{v} owns the {s} service|The owner of the {s} service is {v}|"
            "The {s} service is owned by {v}"
        ),
        _list(
            "{v} now owns the {s} service|{v} took over the {s} service from {o}|"
            "The new owner of the {s} service is {v}|{o} handed the {s} service's keys to {v}"
        ),
        _list("Who owns the {s} service?|Who is the owner of the {s} service?"),
    ),
    Topic(
        SERVICES,
        _list("PostgreSQL 14|PostgreSQL 15|PostgreSQL 16|MySQL 8|MariaDB 11|MongoDB 7|SQLite 3"),
        0.8,
        _list("The {s} service's database is {v}|The {s} service uses {v} as its database"),
        _list(
            "We migrated the {s} service's database from {o} to {v}|"
            "The {s} service now uses {v} as its database|"
            "Database cutover done: {s} is happily on {v}"
        ),
        _list("Which database does the {s} service use?|What is the {s} service's database?"),
    ),
    Topic(
        PROJECTS,
        tuple(f"{day} {month} 2027" for month in MONTHS for day in (3, 12, 21)),
        2.5,
        _list("The deadline for project {s} is {v}|Project {s} is due on {v}"),
        _list(
            "The deadline for project {s} moved to {v}|The {s} deadline is now {v}|"
            "The deadline for project {s} was changed from {o} to {v}|"
            "Forget {o}: the client expects {s} on {v}"
        ),
        _list("When is the deadline for project {s}?|When is project {s} due?"),
    ),
    Topic(
        PROJECTS,
        tuple(f"{number},000 euros" for number in range(20, 200, 15)),
        1.2,
        _list("The budget for project {s} is {v}|Project {s} has a budget of {v}"),
        _list(
            "The budget for project {s} was set to {v}|Project {s} now has a budget of {v}|"
            "Finance had another look at the {s} budget and came back with {v}"
        ),
        _list("What is the budget for project {s}?|How big is the {s} budget?"),
    ),
    Topic(
        PEOPLE,
        tuple(f"{day} {month}" for month in MONTHS for day in (2, 9, 17, 26)),
        0.0,
        _list("{s}'s birthday is on {v}|{s} celebrates a birthday on {v}"),
        (),
        _list("When is {s}'s birthday?|{s} birthday"),
    ),
    Topic(
        PEOPLE,
        CITIES,
        0.0,
        _list("{s} was born in {v}|{s} was born and raised in {v}"),
        (),
        _list("Where was {s} born?|In which city was {s} born?"),
    ),
    Topic(
        SERVICES,
        _list("Go|Python|Rust|Java|Kotlin|TypeScript|Elixir"),
        0.0,
        _list("The {s} service is written in {v}|The {s} service's language is {v}"),
        (),
        _list("What language is the {s} service written in?"),
    ),
    Topic(
        PROJECTS,
        _list("Northwind|Contoso|Fabrikam|Globex|Initech|Vandelay|Hooli"),
        0.0,
        _list("The client of project {s} is {v}|Project {s} is for our client {v}"),
        (),
        _list("Who is the client of project {s}?|Which client is {s} for?"),
    ),
    Topic(
        PEOPLE,
        LANGUAGES,
        1.0,
        _list("{s} speaks {v}|{s} speaks fluent {v}"),
        _list("{s} also speaks {v}|It turns out that {s} speaks {v} too"),
        _list("Does {s} speak {v}?|Which languages does {s} speak?"),
        many_valued=True,
    ),
    Topic(
        SERVICES,
        TOOLS,
        1.5,
        _list("The {s} service depends on {v}|The {s} service uses {v}"),
        _list("The {s} service also depends on {v}|We added {v} to what {s} depends on"),
        _list("Does the {s} service depend on {v}?|Does {s} use {v}?"),
        many_valued=True,
    ),
)

# Nothing here answers a question, though it has the facts' names and words.
NOISE = _list(
    "Had a call with {person} about project {project}|"
    "{person} and {other} reviewed pull request {number} for the {service} service|"
    "Deployed build {number} of the {service} service|"
    "The {service} service hit its rate limit during load test {number}|"
    "{person} asked whether the {project} deadline is realistic|"
    "{person} spent the afternoon on the {project} budget spreadsheet|"
    "{person} is travelling to {city} this week|"
    "Lunch with {person} and the {team} team|"
    "Database backup {number} of the {service} service finished|"
    "{person} sent updates on ticket {number}|"
    "{person} brought cake to a friend's birthday party in {city}|"
    "Sent the slides for project {project} to the client, copying {person}|"
    "{person} will speak at a meetup in {city}|"
    "Alert {number}: {tool} latency was high for a few minutes|"
    "{person} thanked {other} for the help with {tool}|"
    "The live demo of {project} with {person} went well|"
    "Ticket {number} is about a typo in the {service} docs|"
    "Ran {number} tests, all green|"
    "Note to self: ask {person} about {tool}|"
    "{person} was annoyed that the train to {city} was late again|"
    "Translated a {language} email for {person}|"
    "Room {number} is booked for the {team} team's retro"
)
