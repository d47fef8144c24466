"""Finds "from X to Y" where X is a tool that was given up, and tells what that outdates.

The word lists are model-labelled.
"""

import re
from typing import NamedTuple

_TOOLS = """
    webpack vite rollup esbuild rspack turbopack browserify gulp babel swc tsc jest vitest mocha
    cypress playwright selenium puppeteer eslint tslint biome npm pnpm deno nodejs vue angular
    angularjs svelte preact jquery redux zustand mobx lodash ramda dayjs luxon axios fastify koa
    hono sass scss tailwind javascript typescript coffeescript python java kotlin scala golang php
    mysql mariadb postgres postgresql sqlite mongodb mongo dynamodb redis valkey memcached kafka
    rabbitmq sqs nats elasticsearch opensearch solr prisma drizzle typeorm sequelize sqlalchemy
    django fastapi httpx aiohttp urllib pytest unittest pipenv pip uv setuptools conda ruff flake8
    pylint isort mypy pyright pandas polars numpy tensorflow pytorch jax pydantic argparse typer
    maven gradle cmake bazel junit jenkins travis circleci gitlab github bitbucket svn docker podman
    kubernetes terraform opentofu pulumi ansible nginx apache caddy traefik heroku aws gcp azure
    vercel netlify graphql grpc sentry datadog prometheus auth0 keycloak sendgrid mailgun paypal
    bcrypt argon2 md5 sha1 openssl rustls tokio sphinx mkdocs gatsby nuxt astro hugo jekyll zod joi
"""
# Tools whose names are everyday words as well.
_AMBIGUOUS = """
    requests request moment make black express flask poetry yarn bun node react next go rust ruby
    swift less parcel grunt prettier karma jasmine enzyme nose click celery fetch rest soap chef
    puppet bootstrap underscore stripe ant spring rails flow hatch got solid remix render emotion
"""
_EVERYDAY = """
    left right top bottom up down here there old new one other another it this that them these
    those true false on off yes no light dark red green blue white grey gray public private local
    global sync async static dynamic start end front back first last header footer sidebar page
    button link icon image logo text label title list table grid map set array string int float
    number loop function method class file folder default manual automatic get post put main master
    dev test staging production prod user users data code placeholder todo all some scratch x y
    monday friday daily weekly hourly seconds minutes error errors warning debug info a an the
    save submit cancel ok close open delete remove login ascending descending horizontal vertical
    links rechts oben unten alt neu hell dunkel
"""
# What may be migrated without the change being confined to one part of the project.
_WHOLE = """
    the our all a of to from and in everything project app application repo repository codebase
    code build builds system tool tools tooling toolchain bundler bundling frontend backend test
    tests testing suite unit e2e runner framework ci cd pipeline database db storage package
    packages manager management dependency dependencies deps linter linting formatter formatting
    http client server library config configuration setup stack hosting deployment cache queue orm
    main primary whole entire over back completely fully away date dates handling usage
    das die den der wir projekt datenbank komplett
"""
_STOP = r"(?:to|with|by|from|for|in|on|as|and|because|since|so|due|zu|auf|nach|durch|von|für|wegen)"
_WORD = rf"(?!{_STOP}\b)[`'\"]?[\w@.][\w@./+#-]*[`'\"]?"
_OLD, _NEW = (rf"(?:the )?(?P<{name}>{_WORD}(?: {_WORD}){{0,2}}?)" for name in ("old", "new"))
_PART = r"(?P<part>(?:[\w/-]+ ){0,4}?)"
_END = rf"(?=$|[,;:!]| [(–—-]| {_STOP}\b| (?:umge|migri|gewechs|erset|umstel|portie|um$))"
_GO = (
    r"(?:we |finally |(?:complete|finish)(?:e?d)? (?:the )?)?(?P<verb>migrat\w+|port(?:ed)?"
    r"|switch\w*|mov(?:e[sd]?|ing)|upgrad\w+|convert\w*|chang\w+|transition\w*)"
)
_GEHEN = r"migri\w+|migration|umst\w+|umgestellt|(?:ge)?wechsel\w*|wechsle|portier\w+|stelle"
_WITHOUT_FROM = rf"(?P<verb>migrat\w+|switch\w*) {_OLD} (?:to|->|→) {_NEW}{_END}"
_FORMS = (
    rf"{_GO} {_PART}from {_OLD} (?:over )?(?:to|->|→) {_NEW}{_END}",
    rf"{_GO} {_PART}to {_NEW} from {_OLD}{_END}",
    _WITHOUT_FROM,
    rf"(?P<verb>drop|remove|ditch) {_OLD}(?:,| and) (?:switch|migrate|move) to {_NEW}{_END}",
    rf"(?P<verb>replac\w+|swap\w*(?: out)?|ersetze) {_OLD} (?:with|by|for|durch) {_NEW}{_END}",
    rf"(?P<verb>use|switch\w* to|nutze|verwende) {_NEW} (?:instead of|statt) {_OLD}{_END}",
    rf"(?P<verb>drop\w*|remov\w+|ditch\w*) {_OLD} in favou?r of {_NEW}{_END}",
    rf"(?P<verb>{_GEHEN}) {_PART}von {_OLD} (?:zu|auf|nach) {_NEW}{_END}",
    rf"{_PART}von {_OLD} (?:zu|auf|nach) {_NEW} (?P<verb>{_GEHEN})",
    rf"{_OLD} durch {_NEW} (?P<verb>ersetz\w+)",
)
_MIGRATING = ("migr", "port", "umst", "umgest")
_CODED = r"\w[-_./]\w|[a-z][A-Z\d]"  # as no everyday word is spelled
_USING = r"(?:us(?:es?|ed|ing)|with|via|runs?|install|import|prefer|is|mit|nutz\w+|verwend\w+)"
_AFTER_TOOL = r"(?:library|package|install|add|run|build|test)"
_OF_CHANGE = r"(?i)\b(?:migr|switch|mov|replac|instead|no longer|umge?st|wechsel|erset|statt)"


class Migration(NamedTuple):
    old: str
    new: str
    part: tuple[str, ...] = ()  # words for the part of the project that it is confined to
    is_word: bool = False  # the old name may be an everyday word too

    def reversed(self) -> "Migration":
        return Migration(self.new, self.old, self.part, not _is_in(_TOOLS, self.new))

    def outdates(self, text: str) -> bool:
        """Whether a text that has the old name is about what was given up."""
        old, new = re.escape(self.old), re.escape(self.new)
        if self.part and not any(re.search(_root(word), text) for word in self.part):
            return False
        tells_it = (
            rf"(?is){old}.*\b(?:to|with|by|zu|auf|durch) `?{new}|{new}.* (?:from|of|statt) {old}"
        )
        if re.search(_OF_CHANGE, text) and re.search(tells_it, text):
            return False
        as_tool = (
            rf"(?i:\b{_USING} (?:the )?{old}\b|`{old}\b|\b{old}(?:\.\w| {_AFTER_TOOL}\b)"
            rf"|^{old} (?:is|ist|has|needs|formats|handles|manages) )"
            rf"|(?<=\w ){re.escape(self.old.capitalize())}\b"
        )
        return not self.is_word or bool(re.search(as_tool, text))


def find(subject: str, commit_type: str = "") -> Migration | None:
    subject = subject.rstrip(". ")
    if commit_type.startswith("migrat"):
        subject = f"migrate {subject}" if " -> " in subject or " → " in subject else subject
    for form in _FORMS:
        if found := re.match(form, subject, re.IGNORECASE):
            old, new = (re.sub("[`'\"]", "", found[side]) for side in ("old", "new"))
            verb = found["verb"].lower()
            # In "migrate billing to Postgres", the first name is what moves, not what is left.
            if form == _WITHOUT_FROM and not _is_in(_TOOLS + _AMBIGUOUS, old):
                continue
            if _is_of_tools(verb, old, new, commit_type):
                old = _given_up(old, new)
                place = re.match(r" in ([\w /-]+)", subject[found.end() :])
                part = f"{found.groupdict().get('part', '')} {place[1] if place else ''}"
                words = [one for one in part.lower().split() if one not in _WHOLE.split()]
                is_word = old.lower() in _AMBIGUOUS.split() or not (
                    verb.startswith(_MIGRATING) or _is_in(_TOOLS, old) or re.search(_CODED, old)
                )
                return Migration(old, new, tuple(words), is_word)
    return None


def _is_of_tools(verb: str, old: str, new: str, commit_type: str) -> bool:
    """The more everyday the verb, the more the names must show."""
    everyday = _EVERYDAY.split()
    if old.lower() == new.lower() or not re.search(r"[^\W\d_]{2}", old):
        return False
    if any(all(word in everyday for word in name.lower().split()) for name in (old, new)):
        return False
    known = [_is_in(_TOOLS + _AMBIGUOUS, name) for name in (old, new)]
    named = [bool(re.search(f"[A-Z]|{_CODED}", name)) for name in (old, new)]
    if all(known) or verb.startswith(_MIGRATING):
        return True
    if verb.startswith(("mov", "chang", "convert")):
        return known[0] and named[1]
    is_switch = ("switch" in verb or "wechs" in verb) and " " not in old + new
    is_package = commit_type in ("build", "deps") or (named[0] and (named[1] or known[1]))
    return _is_in(_TOOLS, old) or is_package or is_switch


def _is_in(names: str, name: str) -> bool:
    """With or without a version or ".js"."""
    first = name.lower().partition(" ")[0]
    return not {first, re.sub(r"\.?js$", "", first)}.isdisjoint(names.split())


def _given_up(old: str, new: str) -> str:
    """Who leaves "webpack 5" for vite leaves webpack, but "Python 3.9" for 3.12 not Python."""
    name = re.sub(r" v?\d[\d.x]*$", "", old)
    is_upgrade = name.lower() in new.lower() or not re.search(r"[^\W\d_]{2}", new)
    return name if _is_in(_TOOLS + _AMBIGUOUS, name) and not is_upgrade else old


def _root(word: str) -> str:
    """So that "logging" finds "logs"."""
    root = re.sub(r"(?<=\w{3})(?:(?<=([gpnt]))\1)?ing$|(?<=\w{3})s$", "", word)
    return rf"(?i)\b{re.escape(root)}"
