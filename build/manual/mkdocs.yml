site_name: ZenBrain manual
docs_dir: ../../docs
site_dir: ../../dist/site/docs
use_directory_urls: false
hooks: [public_names.py]

theme:
  name: material
  custom_dir: theme
  font: false # A web font would come from another origin.
  icon:
    logo: material/brain
  features: [navigation.sections, navigation.footer, content.code.copy, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
extra:
  generator: false

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search:
      separator: '[\s\-_.,:()\[\]="/]+'
  - mkdocstrings:
      handlers:
        python:
          paths: [../..]
          options:
            filters: ["!^_", "!^engine$"]
            inherited_members: true
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

nav:
  - Start here: index.md
  - Guides:
      - Try it in the browser: guide-browser.md
      - Give an assistant a memory: guide-assistant.md
      - Connect a coding agent: guide-coding-agent.md
      - Run it for a team: guide-team.md
      - Coming from mem0: mem0.md
  - How it works:
      - model.md
      - recall.md
      - profile.md
      - mechanisms.md
      - benchmarks.md
      - trials.md
      - architecture.md
  - Reference:
      - In Python:
          - reference.md
          - api.md
          - applications.md
          - frameworks.md
          - langgraph.md
          - openai-agents.md
          - notebooks.md
          - fitting.md
      - Commands and agents:
          - cli.md
          - settings.md
          - agents.md
          - mcp.md
      - Data in and out:
          - import.md
          - import-notes.md
          - documents.md
          - meetings.md
          - export.md
      - Running a store:
          - postgres.md
          - server.md
          - doctor.md
      - The site:
          - playground.md
          - course.md
          - site.md
      - development.md
