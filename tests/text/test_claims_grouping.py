"""Which episodes one fact may cite. The texts are model-labelled."""

from itertools import permutations

import pytest

from zenbrain_core.text.claims import may_group, subject, topic

ONE_EVENT = """
The deploy failed because the migration timed out | Deploy failed: the migration timed out \
| The deployment failed since the migration timed out | Our deploy broke due to a migration timeout
I met Anna at the cafe | Met Anna at the cafe today | I had coffee with Anna at the cafe \
| I saw Anna at the cafe
The build server ran out of disk space | Build server is out of disk space again \
| The build server has run out of disk space | Disk space ran out on the build server
Payment service crashed during the nightly batch | Nightly batch crashed the payment service \
| The payment service crashed in the nightly batch run
On Monday the backup job failed | On Tuesday the backup job failed | The backup job failed today \
| Yesterday the backup job broke | Two days ago the backup job failed
Maria presented the roadmap to the board | Maria showed the board the roadmap \
| The roadmap was presented to the board by Maria | Maria presented our roadmap to the board members
Redis cache timed out during checkout | The Redis cache timed out at checkout \
| During checkout, Redis cache timed out | Checkout hit a Redis cache timeout
The nightly backup failed because the disk was full | A full disk broke the nightly backup \
| The nightly backup job crashed on a full disk
Ann called Bob about the lease | Bob was called by Ann about the lease
Der Server ist wegen eines Speicherlecks abgestürzt | Serverabsturz wegen eines Speicherlecks \
| Wegen eines Speicherlecks ist der Server abgestürzt \
| Der Server stürzte wegen eines Speicherlecks ab
Das Deployment ist am Timeout der Datenbank gescheitert \
| Das Deployment scheiterte am Timeout der Datenbank \
| Deployment wegen Timeout der Datenbank gescheitert \
| Wieder ist das Deployment am Datenbank-Timeout gescheitert
"""

TWO_EVENTS = """
The import failed after 3 retries | The import failed after 5 retries
The job took 5 minutes | The job took 5 hours
The standup began at 9am | The standup began at 9pm
I met Anna at the cafe | I met Maria at the cafe
Anna presented the roadmap | Maria presented the roadmap
Anna presented the roadmap to the board | Yesterday the roadmap was presented by Maria
db1 ran out of disk space | db2 ran out of disk space
The backup job failed | The backup job did not fail
The backup job failed | The backup job succeeded
We enabled the cache | We disabled the cache
Ann locked the door | Ann unlocked the door
Ann paid Bob | Bob paid Ann
Ann paid Bob | Ann was paid by Bob
The dog chased the cat | The cat chased the dog
We flew from Rome to Oslo | We flew from Oslo to Rome
I bought a red bike | I bought a blue bike
I had pizza for lunch | I had sushi for lunch
The payment service crashed | The search service crashed
Ich habe Anna im Café getroffen | Ich habe Maria im Café getroffen
Gestern habe ich Anna im Café getroffen | Ich traf Maria im Café
Das Deployment ist gescheitert | Das Deployment ist nicht gescheitert
Wir haben das Spiel gewonnen | Wir haben das Spiel verloren
Ich habe ein Fahrrad gekauft | Ich habe ein Auto gekauft
The billing export job timed out at night | The search index job timed out at night
The backup job timed out at night | The mail digest job timed out at night
The cook left the pan in the cellar | The cook left the knife in the garden
Lea ordered a salad for the intern | Lea ordered a cake for the client
Lea hat heute nach dem Preis für laptop und monitor gefragt \
| Lea hat heute nach dem Preis für laptop und headset gefragt
Lea cleaned the van at the depot | Lea signed a contract for the sale of the van at the depot
"""


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("one", "other"), [pair for row in rows(ONE_EVENT) for pair in permutations(row, 2)]
)
def test_wordings_of_one_event_group(one, other):
    assert may_group(one, other)


@pytest.mark.parametrize(("one", "other"), rows(TWO_EVENTS))
def test_different_events_stay_apart(one, other):
    assert not may_group(one, other)
    assert not may_group(other, one)


@pytest.mark.parametrize(
    ("old", "new", "crowd"),
    rows("""
The API rate limit is 100 | The API rate limit was raised to 500 | The search rate limit is 5
I live in Berlin | We moved to Lisbon | I use Vim
Dana lives in Berlin | Dana moved to Lisbon | Dana uses Vim
I work at Google | I joined Stripe | I use Vim
Ich arbeite bei Siemens | Ich bin zu Bosch gewechselt | Ich nutze Vim
Billing runs on port 80 | Billing moved to port 90 | Search runs on port 70
"""),
)
def test_the_subject_is_finer_than_the_topic(old, new, crowd):
    assert topic(old) == topic(new) == topic(crowd)
    assert subject(old) == subject(new) != subject(crowd)


def test_talk_has_no_subject():
    assert subject("Thanks, that helps!") is None
