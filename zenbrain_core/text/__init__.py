"""Words, stems and dates in English and German text."""
