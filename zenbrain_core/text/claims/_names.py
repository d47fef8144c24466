"""Well-known names by kind, since a capital doesn't tell a city from a tool. Model-labelled."""

from functools import cache

from zenbrain_core.text.claims._nouns import REGIONS
from zenbrain_core.text.claims._reader import singular


def _keys(names: str) -> frozenset[str]:
    """The reader takes "Leeds" for a plural in English, and leaves it alone in German."""
    return frozenset(key for name in names.split() for key in (name, singular(name)))


# One word of each name is enough: "york", "francisco".
CITIES = _keys("""
    berlin hamburg munich munchen muenchen cologne koln koeln frankfurt stuttgart dusseldorf leipzig
    dortmund essen bremen dresden hannover hanover nuremberg nurnberg duisburg bochum wuppertal bonn
    bielefeld munster mannheim karlsruhe augsburg wiesbaden aachen kiel braunschweig chemnitz halle
    magdeburg freiburg mainz lubeck erfurt rostock kassel potsdam saarbrucken oldenburg osnabruck
    heidelberg darmstadt regensburg wurzburg ulm gottingen trier jena tubingen konstanz weimar
    passau bamberg koblenz erlangen vienna wien graz linz salzburg innsbruck klagenfurt zurich
    geneva genf basel bern lausanne luzern lucerne london manchester birmingham leeds liverpool
    bristol sheffield newcastle nottingham oxford cambridge brighton bath york edinburgh glasgow
    cardiff belfast dublin cork galway paris lyon marseille toulouse nice nizza nantes bordeaux
    lille strasbourg madrid barcelona valencia seville sevilla bilbao malaga granada palma lisbon
    lissabon lisboa porto faro braga coimbra rome rom milan mailand naples neapel turin florence
    florenz venice venedig bologna palermo genoa amsterdam rotterdam utrecht hague eindhoven leiden
    brussels brussel antwerp ghent luxembourg copenhagen kopenhagen aarhus oslo bergen trondheim
    stockholm gothenburg malmo helsinki tampere reykjavik tallinn riga vilnius warsaw warschau
    krakow krakau gdansk wroclaw prague prag brno bratislava budapest ljubljana zagreb belgrade
    sarajevo sofia bucharest athens athen thessaloniki istanbul ankara izmir kyiv kiev lviv moscow
    moskau petersburg minsk tbilisi yerevan baku angeles francisco diego jose chicago houston
    phoenix philadelphia dallas austin antonio seattle portland denver boulder boston washington
    atlanta miami orlando tampa nashville memphis detroit minneapolis pittsburgh baltimore cleveland
    columbus cincinnati charlotte raleigh oakland sacramento vegas orleans louis honolulu madison
    milwaukee indianapolis nyc sf la toronto vancouver montreal ottawa calgary edmonton quebec
    halifax guadalajara monterrey havana bogota medellin lima quito santiago aires montevideo paulo
    rio brasilia caracas tokyo tokio osaka kyoto yokohama nagoya sapporo fukuoka seoul busan beijing
    peking shanghai shenzhen guangzhou chengdu hangzhou kong taipei singapore singapur bangkok hanoi
    saigon nang jakarta manila lumpur delhi mumbai bangalore bengaluru chennai hyderabad kolkata
    pune karachi lahore dhaka colombo kathmandu dubai dhabi doha riyadh tehran aviv jerusalem beirut
    amman cairo kairo casablanca marrakech tunis lagos accra nairobi kigali kampala dakar cape
    kapstadt johannesburg durban sydney melbourne brisbane perth adelaide canberra auckland
    wellington christchurch
""")
EMPLOYERS = _keys("""
    google alphabet apple microsoft amazon meta netflix stripe shopify spotify uber airbnb tesla
    nvidia intel amd ibm oracle salesforce adobe cisco dell hp samsung sony openai anthropic
    deepmind mozilla canonical cloudflare datadog snowflake databricks palantir atlassian paypal
    klarna revolut ebay zalando booking siemens bosch sap bmw daimler mercedes volkswagen vw audi
    porsche basf bayer allianz telekom lufthansa dhl adidas nike ikea lidl aldi airbus boeing
    philips nokia ericsson toyota ford pfizer roche novartis nestle unilever deloitte pwc kpmg ey
    accenture mckinsey bcg goldman jpmorgan hsbc ubs walmart disney nasa spacex infineon continental
    inc ltd llc corp gmbh ag labs technologies
""")
# What is moved to at work: a department, a column on a board, a desk.
_AT_WORK = _keys("""
    marketing sale engineering finance accounting legal hr support operation ops product design
    research management security platform infrastructure backend frontend devops qa procurement
    vertrieb einkauf buchhaltung entwicklung controlling forschung done trash backlog archive inbox
    review progress room desk phase stage step sprint
""")
HOSTS = _keys("""
    aws gcp azure heroku fly fly.io render vercel netlify hetzner digitalocean linode ovh railway
    cloudflare ec2 lambda fargate scaleway
""")
_LANGUAGES = _keys("""
    python java javascript typescript rust go golang ruby php kotlin swift scala c c++ c# haskell
    elixir perl julia zig
""")
# The members of an entry do the same job, so a choice of one bears on the others.
_SOFTWARE = """
    linux window macos mac ubuntu debian fedora arch nixos freebsd centos, ios android iphone,
    postgresql mysql mariadb sqlite mongodb dynamodb cassandra cockroachdb,
    redis memcached valkey, kafka rabbitmq sqs nats pulsar, elasticsearch opensearch solr,
    vim neovim emacs vscode helix sublime intellij pycharm nano zed, pytest unittest nose,
    jest vitest mocha, react vue angular svelte, django flask fastapi rail, npm yarn pnpm bun,
    pip poetry uv conda, webpack vite rollup esbuild, jenkins buildkite circleci travis,
    github gitlab bitbucket, git mercurial svn, docker podman, kubernetes nomad swarm,
    terraform pulumi ansible, nginx apache caddy traefik, chrome firefox safari edge brave,
    slack discord mattermost, zoom webex skype, jira linear trello asana,
    notion obsidian confluence,
    bash zsh fish, rest graphql grpc, json yaml toml xml, gmail outlook fastmail protonmail,
    signal whatsapp telegram, figma sketch, pytorch tensorflow jax, node node.js deno,
    bing duckduckgo kagi
"""
_TASTES = """
    tea coffee espresso matcha cocoa tee kaffee kakao, beer wine cider bier wein,
    tab space tabs leerzeichen, train plane car bus bike flying driving zug bahn auto flugzeug
    fahrrad, jazz rock pop classical metal techno blue folk rap klassik, cat dog katzen hunde,
    email phone call chat text telefon, aisle window gang fenster, metric imperial,
    celsius fahrenheit, english german french spanish englisch deutsch franzosisch spanisch,
    pizza pasta sushi burger curry, beach mountain strand berge, cash card bargeld karte,
    short long brief detailed concise verbose kurze lange knappe ausfuhrliche,
    formal casual informal
"""
SOFTWARE = _keys(_SOFTWARE.replace(",", " ")) | HOSTS | _LANGUAGES
NO_PLACES = SOFTWARE | _AT_WORK
CITY, REGION = "city", "region"
_KINDS = {CITY: CITIES, REGION: REGIONS, "firm": EMPLOYERS, "host": HOSTS, "code": _LANGUAGES}


def kind_of(words: frozenset[str]) -> str:
    return next((kind for kind, names in _KINDS.items() if not names.isdisjoint(words)), "")


@cache
def _categories() -> list[frozenset[str]]:
    return [HOSTS, _LANGUAGES, *map(_keys, f"{_SOFTWARE}, {_TASTES}".split(","))]


def are_rivals(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether two phrases differ only in the member of a category that they name."""
    mine, theirs = one - other, other - one
    return bool(mine and theirs) and any(mine | theirs <= group for group in _categories())
