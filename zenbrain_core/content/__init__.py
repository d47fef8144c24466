"""What is more than one text: documents, meetings, entries, tasks and notes."""
