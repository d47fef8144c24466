"""Which layer a text goes to when no kind is given. The texts are model-labelled."""

import pytest

TEXTS = {
    "fact": """
The meeting is tomorrow at 3pm
The deadline is next Friday
The failed login limit is 3
Failed logins are logged
The lost property desk is in room 4
The cron job deletes expired sessions
Billing uses managed Postgres
I love fried rice
The date agreed with the client is 3 May
The API, which Bob built last year, runs on Heroku
The limit is 100 because the provider complained
The cache is enabled again
As of today the limit is 500
Last week I moved to Lisbon
Moved to Lisbon
The limit went up to 500
I got a new job at Stripe
We decided to use Postgres
We decided to hire a designer
We went with Postgres for billing
Python was created in 1991
The Berlin Wall fell in 1989
Hamlet was written by Shakespeare
I was born in Graz
I used to smoke
I have lived in Graz since 2019
I've been learning Spanish for years
Dana has a dog
Never deploy on Fridays
Das Meeting ist morgen um 15 Uhr
Die Frist ist nächsten Freitag
Der Laden ist geschlossen
Wir haben verschlüsselte Backups
Der Termin, den wir vereinbart haben, ist der 3. Mai
Wir haben uns für Postgres entschieden
Python wurde 1991 veröffentlicht
Ich wurde in Graz geboren
Ich bin nach Lissabon gezogen
Die Tickets kosten 20 Euro
我喜欢混合检索
""",
    "episode": """
The build server ran out of disk space
The build server has run out of disk space
Disk space ran out on the build server
The build server is out of disk space again
Maria presented the roadmap to the board
The roadmap was presented to the board by Maria
The deployment failed since the migration timed out
The nightly builds failed again
The tests failed
The deploy failed and the site is down
Users reported errors
On Monday the backup job failed with a timeout
Payment service crashed during the nightly batch
The server went down
The server was down for an hour
Fixed the login bug
Met Anna at the cafe today
I had coffee with Anna
I went with Anna to the lake
I visited Rome in 2019
I joined the call late
I moved the sofa
I updated the docs on Monday
I left my keys at the office
The VPN dropped during the demo
The printer stopped at noon
We shipped version 2
I'm tired today
Lunch with Bob tomorrow
That's great! I went hiking last week.
Der Server ist abgestürzt
Der Server stürzte wegen eines Speicherlecks ab
Das Deployment ist am Timeout der Datenbank gescheitert
Das Deployment scheiterte am Timeout der Datenbank
Deployment wegen Timeout der Datenbank gescheitert
Wieder ist das Deployment am Datenbank-Timeout gescheitert
Maria hat dem Vorstand die Roadmap präsentiert
Die Roadmap wurde von Maria vorgestellt
Gestern traf ich Anna im Café
Ich habe ein Fahrrad gekauft
""",
    "procedure": """
To deploy, run make release
How to reset the router: hold the button
First stop the service, then copy the files
Anleitung: Stecker ziehen und warten
""",
}


@pytest.mark.parametrize(
    ("text", "kind"),
    [(text, kind) for kind, table in TEXTS.items() for text in table.strip().splitlines()],
)
def test_the_main_verb_chooses_the_layer(brain, text, kind):
    assert brain.store(text).kind == kind
