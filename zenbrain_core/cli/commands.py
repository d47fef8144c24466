"""Every command, by the module that has its `run_<name>(options)`.

Only the chosen command's module is imported. The decorators of `run_<name>` declare its arguments,
and its docstring ends its help.
"""

# heading -> name -> (module, summary)
GROUPS = {
    "Set up": {
        "init": ("init_command", "make this project's store, and connect its coding agents"),
        "status": ("inspect_commands", "show which stores are in use, and what they hold"),
        "doctor": ("doctor_command", "check a store, and rebuild its index"),
        "reembed": ("doctor_command", "make the vectors anew, after a change of embedder"),
    },
    "Remember": {
        "remember": ("store_commands", "store a text"),
        "decide": ("store_commands", "record a decision"),
        "capture": ("store_commands", "keep the decisions, rules and errors in a conversation"),
        "learn": ("learn_command", "draw lessons from git's history"),
        "watch": ("watch_command", "run a command, and remember it if it fails"),
        "share": ("store_commands", "copy a memory to the global store or another scope"),
    },
    "Find": {
        "recall": ("recall_commands", "find memories"),
        "context": ("recall_commands", "print a block of memories for a prompt"),
        "list": ("inspect_commands", "list memories"),
        "inspect": ("inspect_commands", "show a memory's schedule, sources and history"),
    },
    "Strengthen": {
        "review": ("schedule_commands", "list what is due for review, or grade a memory"),
        "fit": ("fit_command", "fit the forgetting curve of facts to a log of reviews"),
        "outcome": ("schedule_commands", "say whether what was recalled helped"),
        "sleep": ("schedule_commands", "consolidate, and report each change"),
        "pin": ("correction_commands", "keep a memory from fading"),
    },
    "Correct": {
        "edit": ("correction_commands", "mend a memory"),
        "conflicts": ("correction_commands", "list memories that may not both be true"),
        "resolve": ("correction_commands", "settle a conflict"),
        "invalidate": ("correction_commands", "mark what has a phrase as out of date"),
        "reinstate": ("correction_commands", "make a superseded memory current again"),
        "release": ("correction_commands", "let a memory out of quarantine"),
        "forget": ("forget_command", "destroy memories"),
        "forget-scope": ("forget_command", "destroy all that one user or project has"),
    },
    "Carry on": {
        "focus": ("continuity_commands", "show or change working memory"),
        "task": ("continuity_commands", "add, list and finish tasks"),
        "snapshot": ("continuity_commands", "note where the task in hand stands"),
        "handoff": ("continuity_commands", "leave a note for whoever comes next"),
        "resume": ("continuity_commands", "print where work stands"),
    },
    "In and out": {
        "import": ("import_command", "bring in chats, notes, tables, documents and meetings"),
        "document": ("document_command", "add, list, read and remove documents"),
        "meeting": ("meeting_command", "draw a summary, decisions and tasks from a transcript"),
        "export": ("export_commands", "write everything to a file"),
        "backup": ("export_commands", "commit a snapshot to a git repository"),
        "restore": ("export_commands", "put an export or a backup back"),
    },
    "Serve": {
        "mcp": ("mcp_command", "run the MCP server"),
        "token": ("token_command", "create, list and revoke a shared server's tokens"),
        "hook": (
            "hook_command",
            "what a coding agent runs at its start, prompts, failures and end",
        ),
        "playground": ("playground_command", "serve the playground, or a dashboard on a store"),
    },
}
COMMANDS = {name: entry for group in GROUPS.values() for name, entry in group.items()}
# Every other command takes --json and the options that choose a store.
WITH_OWN_OPTIONS = ("init", "doctor", "mcp", "token", "playground")
