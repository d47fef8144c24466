"""The engine's terms in plain words, for the notebook and the playground."""

# Each part of a score: its name, and what it says of a memory. Others show under their own name.
PARTS = {
    "words": ("Words", "It has words of the question"),
    "meaning": ("Meaning", "It is close in meaning"),
    "related_words": ("Related words", "It has a longer form of one of the words"),
    "typos": ("Spelling", "It has a word that is one slip away"),
    "neighbours": ("Nearby turns", "The turns around it match"),
    "answers": ("An answer", "It follows a question that matches"),
    "conversation": ("Conversation", "Its conversation as a whole matches"),
    "time_routes": ("Time", "It is from the time asked about, or speaks of it"),
    "graph": ("Links", "A name or a link leads here from a better match"),
    "disputes": ("Dispute", "It may contradict a match"),
    "supersedes": ("Successor", "It replaced a memory that matches"),
    "date": ("Date", "It is from the dates asked about"),
    "speaker": ("Speaker", "The question names who said it"),
    "names": ("Names", "It has the names in the question"),
    "opening_turn": ("Opening", "It began a conversation"),
    "specifics": ("Specifics", "It has names or dates"),
    "trigger": ("Trigger", "It is the procedure for this"),
    "success": ("Success", "How often it has worked"),
    "importance": ("Importance", "How important it was marked"),
    "pinned": ("Pinned", "It is pinned"),
    "belief": ("Confidence", "How well other memories support it"),
    "retention": ("Freshness", "How little it has faded"),
    "dormant": ("Dormant", "It had gone dormant"),
    "emotion": ("Emotion", "How strongly it was felt"),
    "association": ("Association", "It tends to come up with the best match"),
    "outdated": ("Outdated", "Something said later corrects it"),
    "assistant": ("Assistant", "The assistant said it, not the user"),
    "surprise": ("Surprise", "It did better than expected"),
    "encoding_context": ("Setting", "It was learned in a like setting"),
}
# An action or an event that is not listed shows under its own name.
ACTIONS = {
    "replayed": "Replayed",
    "dormant": "Went dormant",
    "link_strengthened": "Links strengthened",
    "link_pruned": "Links pruned",
    "link_scaled": "Links scaled down",
    "link_weakened": "Links weakened",
    "strengthened": "Strengthened by their outcome",
    "weakened": "Weakened by their outcome",
    "consolidated": "Facts drawn from episodes",
    "merged": "Duplicates merged",
    "superseded": "Replaced by a newer fact",
    "conflict_opened": "Conflicts opened",
    "belief_moved": "Beliefs moved",
    "profile_refitted": "Forgetting profile refitted",
    "evicted": "Destroyed to fit the capacity",
}
EVENTS = {
    "stored": "Stored",
    "repeated": "Heard again",
    "recalled": "Recalled",
    "reviewed": "Reviewed",
    "replayed": "Replayed in sleep",
    "dormant": "Went dormant",
    "revived": "Revived",
    "edited": "Edited",
    "outcome": "Had an outcome",
    "selected": "Reweighed in sleep by its outcome",
    "superseded": "Superseded",
    "reinstated": "Made current again",
    "quarantined": "Put in quarantine",
    "released": "Released from quarantine",
}
MODELS = {"fsrs": "FSRS", "ebbinghaus": "Ebbinghaus"}


def term(name: str) -> str:
    return name.replace("_", " ")


def action(name: str) -> str:
    return ACTIONS.get(name, term(name).capitalize())


def part(name: str) -> tuple[str, str]:
    return PARTS.get(name, (term(name).capitalize(), ""))
