"""Read subtitles. The lines of their cues are one text, and all else stays byte for byte."""
