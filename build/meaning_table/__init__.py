"""Makes the table of word vectors that ships in `zenbrain_core/meaning`."""
