"""Every command, by the module that has its `add_<name>(parser)` and `run_<name>(options)`.

Only the chosen command's module is imported. The docstring of `run_<name>` ends its help.
"""

# heading -> name -> (module, summary)
GROUPS = {
    "Set up": {
        "init": ("setup", "make this project's store, and connect its coding agents"),
        "status": ("reading", "show which stores are in use, and what they hold"),
        "doctor": ("doctor", "check a store, and rebuild its index"),
    },
    "Remember": {
        "remember": ("storing", "store a text"),
        "decide": ("storing", "record a decision"),
        "capture": ("storing", "keep the decisions, rules and errors in a conversation"),
        "learn": ("learning", "draw lessons from git's history"),
        "watch": ("watching", "run a command, and remember it if it fails"),
        "share": ("storing", "copy a memory to the global store or another scope"),
    },
    "Find": {
        "recall": ("finding", "find memories"),
        "context": ("finding", "print a block of memories for a prompt"),
        "list": ("reading", "list memories"),
        "inspect": ("reading", "show a memory's schedule, sources and history"),
    },
    "Strengthen": {
        "review": ("scheduling", "list what is due for review, or grade a memory"),
        "outcome": ("scheduling", "say whether what was recalled helped"),
        "sleep": ("scheduling", "consolidate, and report each change"),
        "pin": ("correcting", "keep a memory from fading"),
    },
    "Correct": {
        "edit": ("correcting", "mend a memory"),
        "conflicts": ("correcting", "list memories that may not both be true"),
        "resolve": ("correcting", "settle a conflict"),
        "invalidate": ("correcting", "mark what has a phrase as out of date"),
        "reinstate": ("correcting", "make a superseded memory current again"),
        "release": ("correcting", "let a memory out of quarantine"),
        "forget": ("forgetting", "destroy memories"),
    },
    "Carry on": {
        "focus": ("continuing", "show or change working memory"),
        "task": ("continuing", "add, list and finish tasks"),
        "snapshot": ("continuing", "note where the task in hand stands"),
        "handoff": ("continuing", "leave a note for whoever comes next"),
        "resume": ("continuing", "print where work stands"),
    },
    "In and out": {
        "import": ("importing", "bring in chats, notes, tables, documents and meetings"),
        "document": ("documents", "add, list, read and remove documents"),
        "meeting": ("meetings", "draw a summary, decisions and tasks from a transcript"),
        "export": ("exporting", "write everything to a file"),
        "backup": ("exporting", "commit a snapshot to a git repository"),
        "restore": ("exporting", "put an export or a backup back"),
    },
    "Serve": {
        "mcp": ("serving", "run the MCP server"),
        "token": ("tokens", "create, list and revoke a shared server's tokens"),
        "hook": ("hooks", "what a coding agent runs as a session starts and ends"),
        "playground": ("playground", "serve the playground, or a dashboard on a store"),
    },
}
COMMANDS = {name: entry for group in GROUPS.values() for name, entry in group.items()}
