"""What a program is: its sources, imports and language, and how submissions are found."""
