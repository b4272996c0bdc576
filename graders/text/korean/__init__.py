"""The grammar of Korean replies, read from syllables and endings, with no morphological analyser."""
